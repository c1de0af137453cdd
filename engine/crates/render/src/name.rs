//! Reading a view's or an overlay's name.

/// A name that no view or overlay has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} \"{name}\"; choose from {}", choices.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    choices: Vec<&'static str>,
}

/// The one of `all` that has `name`, in any letter case.
pub(crate) fn find_by_name<T: Copy>(
    kind: &'static str,
    all: &[T],
    name_of: fn(T) -> &'static str,
    name: &str,
) -> Result<T, UnknownName> {
    all.iter().copied().find(|&item| name_of(item).eq_ignore_ascii_case(name)).ok_or_else(|| {
        UnknownName {
            kind,
            name: name.to_owned(),
            choices: all.iter().copied().map(name_of).collect(),
        }
    })
}
