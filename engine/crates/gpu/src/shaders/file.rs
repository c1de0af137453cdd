//! One WGSL file, before its includes are resolved.

use std::path::PathBuf;

use super::declaration::{self, Declaration, Misdeclared};

/// One file's text, without a byte-order mark or carriage returns.
#[derive(Debug)]
pub struct File {
    pub name: String,
    /// Where it is on disk; a built-in file's is its name.
    pub path: PathBuf,
    pub text: String,
    pub declarations: Vec<Result<Declaration, Misdeclared>>,
}

impl File {
    pub fn new(name: &str, path: PathBuf, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { name: name.to_owned(), path, declarations: declaration::find_all(&text), text }
    }

    /// The names in its well-formed `#include` lines.
    pub fn included(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(include_argument).filter_map(included_name)
    }

    /// Whether it is a hook that does more than hand back its first argument. A checkout's
    /// edited hook is built in after the next build, and must still count as edited.
    pub fn is_active_hook(&self) -> bool {
        self.name.starts_with("hooks/")
            && !matches!(
                tokens(&self.text)[..],
                ["fn", _, "(", first, ref between @ .., "{", "return", returned, ";", "}"]
                    if first == returned && !between.contains(&"{")
            )
    }
}

/// What follows `#include`, if the line starts with that.
pub fn include_argument(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("#include")
}

/// The quoted name after `#include`, if it stays inside the shader folder.
pub fn included_name(argument: &str) -> Option<&str> {
    let (name, rest) = argument.trim_start().strip_prefix('"')?.split_once('"')?;
    let plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']);
    let ends = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    (ends && name.split('/').all(plain)).then_some(name)
}

/// The words and signs of WGSL, without its line comments and spacing.
pub fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for line in text.lines() {
        let mut rest = line.split_once("//").map_or(line, |(code, _)| code).trim();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}
