//! What is wrong with a text, and where.

use std::fmt;
use std::ops::Range;

/// Bytes of the text.
pub(super) type Span = Range<usize>;

/// A file with more faults than this is not worth reading on in.
pub(super) const MAX_FAULTS: usize = 100;

/// A fault whose line and column are not yet worked out.
#[derive(Debug)]
pub(super) struct Complaint(pub Span, pub String);

impl Complaint {
    pub fn new(span: &Span, message: impl ToString) -> Self {
        Self(span.clone(), message.to_string())
    }
}

/// One thing that is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters, counted from 1.
    pub column: usize,
    /// The bytes of [`Faults::text`] that are at fault.
    pub span: Range<usize>,
    /// The cause.
    pub message: String,
}

/// Everything that is wrong with a text: at least one fault, in the order of their places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults {
    text: String,
    faults: Vec<Fault>,
}

impl Faults {
    pub(super) fn new(text: &str, mut complaints: Vec<Complaint>) -> Self {
        complaints.sort_by_key(|Complaint(span, _)| span.start);
        complaints.dedup_by_key(|Complaint(span, _)| span.start);
        let locate = |Complaint(span, message)| {
            let before = &text[..span.start];
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            Fault { line, column, span, message }
        };
        let faults = complaints.into_iter().take(MAX_FAULTS).map(locate).collect();
        Self { text: text.to_owned(), faults }
    }

    /// The text, with plain line feeds and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each fault.
    pub fn iter(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter()
    }

    /// One fault to a line, each as `LINE:COLUMN: cause` after a prefix.
    pub(crate) fn listing(&self, prefix: &str) -> String {
        let line =
            |fault: &Fault| format!("{prefix}{}:{}: {}", fault.line, fault.column, fault.message);
        self.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listing(""))
    }
}

impl std::error::Error for Faults {}

/// Enough of a piece of text to recognise it by in a message.
pub(super) fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let shown: String = text.chars().take_while(|&c| c != '\n').take(MOST_CHARS).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("{}{more}", shown.replace(char::is_control, " "))
}
