//! Names that every file system can hold, so that a pack unzips anywhere and only downward.

const MOST_PART_BYTES: usize = 200;
const MOST_NAME_BYTES: usize = 1024;

pub fn is_safe(name: &str) -> bool {
    name.len() <= MOST_NAME_BYTES && name.split('/').all(|part| portable(part) == part)
}

/// One file's or folder's name, with `_` for whatever some system would refuse.
pub fn portable(part: &str) -> String {
    let is_refused = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    // A long name loses its start, so that it keeps its extension.
    let part = &part[part.ceil_char_boundary(part.len().saturating_sub(MOST_PART_BYTES))..];
    let mut part = part.replace(is_refused, "_");
    if part.is_empty() || part.ends_with(['.', ' ']) {
        part.pop();
        part.push('_');
    }
    let stem = part.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_windows_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    if is_windows_device {
        part.replace_range(..1, "_");
    }
    part
}

/// Two names that some file system takes for one have the same.
pub fn folded(name: &str) -> String {
    name.to_lowercase()
}
