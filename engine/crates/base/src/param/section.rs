//! The tree that declarations form.

use super::naming::{label_and_unit, last_name, nearest};
use super::{Param, ParamError};

/// A parameter or a nested section.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A parameter.
    Param(Param),
    /// A nested section.
    Section(Section),
}

impl Entry {
    /// Its place, such as `erosion` or `erosion.talus_degrees`.
    pub fn path(&self) -> &str {
        match self {
            Self::Param(param) => &param.path,
            Self::Section(section) => &section.path,
        }
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        last_name(self.path())
    }
}

/// A group of parameters, and of further groups.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its place, such as `fractal.regional`; empty for the root.
    pub path: String,
    /// Its name as the editor shows it.
    pub label: String,
    /// What it is about.
    pub doc: String,
    /// Whether the editor folds it away.
    pub advanced: bool,
    /// What it holds, in the order declared.
    pub entries: Vec<Entry>,
    /// If it is a table, the declarations of one row. A table has no entries: its rows vary.
    pub row: Option<&'static Section>,
}

impl Section {
    /// Declares a section, with the label that its name implies.
    pub fn new(path: String, doc: &str, entries: Vec<Entry>) -> Self {
        let (label, _) = label_and_unit(last_name(&path));
        Self { path, label, doc: doc.to_owned(), advanced: false, entries, row: None }
    }

    /// The tables within it.
    pub fn tables(&self) -> Vec<&Section> {
        (self.entries.iter())
            .flat_map(|entry| match entry {
                Entry::Section(table) if table.row.is_some() => vec![table],
                Entry::Section(section) => section.tables(),
                Entry::Param(_) => Vec::new(),
            })
            .collect()
    }

    /// If a path leads into a table: the table's path, and the rest.
    pub fn split_at_table<'a>(&self, path: &'a str) -> Option<(&'a str, &'a str)> {
        let mut splits = path.match_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
        splits.find(|(table, _)| self.section(table).is_some_and(|it| it.row.is_some()))
    }

    /// Every parameter in it and in the sections within it, in the order declared. Those in
    /// tables belong to a value, not to its type: see [`super::Params::values`].
    pub fn params(&self) -> Vec<&Param> {
        (self.entries.iter())
            .flat_map(|entry| match entry {
                Entry::Param(param) => vec![param],
                Entry::Section(section) => section.params(),
            })
            .collect()
    }

    /// The parameter with this whole path. The error names the nearest one.
    pub fn param(&self, path: &str) -> Result<&Param, ParamError> {
        if let Some(Entry::Param(param)) = self.entry(path) {
            return Ok(param);
        }
        let nearest = match self.section(path) {
            Some(section) => section.params().first().map(|param| param.path.as_str()),
            None => nearest(path, self.params().into_iter().map(|param| param.path.as_str())),
        };
        Err(ParamError::Unknown { path: path.to_owned(), nearest: nearest.map(str::to_owned) })
    }

    /// The section within it that has this whole path.
    pub fn section(&self, path: &str) -> Option<&Section> {
        match self.entry(path)? {
            Entry::Section(section) => Some(section),
            Entry::Param(_) => None,
        }
    }

    /// The parameter or section within it that has this whole path.
    pub fn entry(&self, path: &str) -> Option<&Entry> {
        self.entries.iter().find_map(|entry| match (path.strip_prefix(entry.path())?, entry) {
            ("", _) => Some(entry),
            (rest, Entry::Section(section)) if rest.starts_with('.') => section.entry(path),
            _ => None,
        })
    }
}
