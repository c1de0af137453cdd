//! Named rows that users change and add to.

use std::ops::Index;
use std::sync::Arc;

use landloom_base::Key;
use landloom_base::param::{Params, Rows, Section, Value};

/// Grids index a table with a byte, and keep one value for "no row".
const MOST_ROWS: usize = 255;
const LONGEST_NAME: usize = 40;

/// Ordered, named rows: the built-in ones, then those that were added. A clone shares its rows.
///
/// Add and remove rows with [`Params::copy_row`] and [`Params::remove_row`] on the recipe.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T> {
    rows: Arc<Vec<Row<T>>>,
    built_in: Arc<Vec<Row<T>>>,
    most_rows: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Row<T> {
    name: String,
    /// The index of the built-in row that it descends from.
    like: usize,
    values: T,
}

impl<T: Params + Clone> Table<T> {
    /// The table called `name` in one of the program's own assets.
    ///
    /// # Panics
    ///
    /// If the text has faults.
    #[doc(hidden)]
    pub fn built_in(text: &str, name: &str) -> Self {
        let rows = crate::text::read_rows::<T>(text, name)
            .unwrap_or_else(|faults| panic!("the built-in table `{name}` has faults:\n{faults}"));
        let rows =
            rows.into_iter().enumerate().map(|(like, (name, values))| Row { name, like, values });
        let rows = Arc::new(rows.collect::<Vec<_>>());
        Self { built_in: Arc::clone(&rows), rows, most_rows: MOST_ROWS }
    }

    /// Lowers the number of rows that it may grow to.
    #[doc(hidden)]
    #[must_use]
    pub fn at_most(self, rows: usize) -> Self {
        Self { most_rows: rows.min(MOST_ROWS), ..self }
    }

    /// Each row with its name, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|row| (row.name.as_str(), &row.values))
    }

    /// The number of rows: 255 at most.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A row's place in the order.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.name == name)
    }

    /// The name of the row at a place.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn name(&self, index: usize) -> &str {
        &self.rows[index].name
    }

    /// The row of this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.index_of(name).map(|index| &self[index])
    }

    /// The row of this name, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.index_of(name).map(|index| &mut Arc::make_mut(&mut self.rows)[index].values)
    }

    /// The built-in row that a row descends from: itself, if it is built in.
    pub fn like(&self, name: &str) -> Option<&str> {
        self.ancestor(name).map(|row| row.name.as_str())
    }

    /// A hash of every name and value, for a stage's cache key.
    pub fn key(&self) -> Key {
        let key = self.rows.iter().fold(Key::builder("table"), |key, row| {
            key.bytes(row.name.as_bytes()).number(row.like as u64).key(row.values.key())
        });
        key.finish()
    }

    fn ancestor(&self, name: &str) -> Option<&Row<T>> {
        self.index_of(name).map(|index| &self.built_in[self.rows[index].like])
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.rows[index].values
    }
}

impl<T: Params + Clone> Rows for Table<T> {
    fn row_schema(&self) -> &'static Section {
        T::schema()
    }

    fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| name).collect()
    }

    fn like(&self, name: &str) -> Option<&str> {
        Table::like(self, name)
    }

    fn value(&self, name: &str, field: &str) -> Option<Value> {
        self.get(name)?.get(field)
    }

    fn built_in_value(&self, name: &str, field: &str) -> Option<Value> {
        self.ancestor(name)?.values.get(field)
    }

    fn key(&self) -> Key {
        Table::key(self)
    }

    fn store(&mut self, name: &str, field: &str, value: &Value) -> Option<()> {
        self.get_mut(name)?.store(field, value)
    }

    fn copy_row(&mut self, name: &str, like: &str) -> Result<(), String> {
        let source = self.index_of(like).ok_or_else(|| format!("there is no row `{like}`"))?;
        let copy = Row { name: name.to_owned(), ..self.rows[source].clone() };
        match self.index_of(name) {
            // A later release may build in a row of the name that a user has added.
            Some(index) if index < self.built_in.len() => {
                Arc::make_mut(&mut self.rows)[index].values = copy.values;
            }
            Some(index) => Arc::make_mut(&mut self.rows)[index] = copy,
            None if self.len() >= self.most_rows => {
                return Err(format!("`{name}` does not fit: the table holds {} rows", self.len()));
            }
            None => {
                check_name(name)?;
                Arc::make_mut(&mut self.rows).push(copy);
            }
        }
        Ok(())
    }

    fn remove_row(&mut self, name: &str) {
        if let Some(index) = self.index_of(name).filter(|&index| index >= self.built_in.len()) {
            Arc::make_mut(&mut self.rows).remove(index);
        }
    }
}

/// A row's name as the editor shows it: "Sandy desert" for `sandy_desert`.
pub fn row_label(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The name for a row that a person calls `label`: `sandy_desert` for "Sandy Desert".
pub fn row_name(label: &str) -> String {
    let words = label.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// A name has to be a word in a recipe, a part of a path and a part of a file's name.
fn check_name(name: &str) -> Result<(), String> {
    let shown: String = name.chars().take(LONGEST_NAME).collect();
    let advice = match row_name(name) {
        _ if shown != name => format!("a name has {LONGEST_NAME} letters at most"),
        _ if !name.starts_with(char::is_alphabetic) => "a name starts with a letter".to_owned(),
        word if word != name => format!("write `{word}`"),
        word if ["none", "auto", "true", "false"].contains(&&*word) => "it is a value".to_owned(),
        _ => return Ok(()),
    };
    Err(format!("a row cannot be called `{shown}`: {advice}"))
}
