//! Reads the built-in rows of a table. Unlike a recipe's rows, they need no `like`.

use landloom_base::param::{LIKE, Params};

use super::assignment::{Assignment, flatten};
use super::fault::Complaint;
use super::read::checked_value;
use super::tree;
use crate::Faults;

/// The rows of the table called `table`, in order. Other tables in the text are passed over.
pub(crate) fn read_rows<T: Params + Clone>(
    text: &str,
    table: &str,
) -> Result<Vec<(String, T)>, Faults> {
    let (mut rows, mut complaints) = (Vec::new(), Vec::new());
    match tree::parse(text, &mut complaints) {
        Ok((fields, _)) => {
            let own = fields.into_iter().filter(|field| field.name == table).collect();
            for assignment in flatten(own, &mut complaints) {
                complaints.extend(assign(&mut rows, &assignment, text).err());
            }
        }
        Err(complaint) => complaints.push(complaint),
    }
    if rows.is_empty() {
        complaints.push(Complaint::new(&(0..0), format!("there are no rows under `{table}`")));
    }
    if complaints.is_empty() { Ok(rows) } else { Err(Faults::new(text, complaints)) }
}

fn assign<T: Params + Clone>(
    rows: &mut Vec<(String, T)>,
    assignment: &Assignment,
    text: &str,
) -> Result<(), Complaint> {
    let (node, mut parts) = (&assignment.value, assignment.path.splitn(3, '.').skip(1));
    let Some(name) = parts.next() else { return Ok(()) };
    let index = rows.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
        rows.push((name.to_owned(), T::default()));
        rows.len() - 1
    });
    match parts.next() {
        None => {}
        Some(LIKE) => {
            let like = node.to_value().map(|value| value.to_string());
            let earlier = rows[..index].iter().find(|(name, _)| Some(name) == like.as_ref());
            let missing = || Complaint::new(&node.span, "no earlier row has this name");
            rows[index].1 = earlier.ok_or_else(missing)?.1.clone();
        }
        Some(field) => {
            let param = T::schema().param(field);
            let param = param.map_err(|why| Complaint::new(assignment.name_span(2), why))?;
            rows[index].1.store(field, &checked_value(param, node, text)?);
        }
    }
    Ok(())
}
