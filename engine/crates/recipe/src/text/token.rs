//! Splits text into tokens.

use super::fault::{Complaint, Span, excerpt};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Mark(char),
    Word(String),
    Number(f64),
    /// Something that starts like a number, such as `12km`. Its parameter explains what it wanted.
    Garbled,
    Text(String),
    End,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    pub saw_comment: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, saw_comment: false }
    }

    pub fn next(&mut self) -> Result<(Token, Span), Complaint> {
        self.skip_blanks()?;
        let (start, rest) = (self.at, self.rest());
        let token = match rest.chars().next() {
            None => Token::End,
            Some(mark @ ('(' | ')' | '[' | ']' | ':' | ',' | '=' | ';')) => {
                self.at += 1;
                Token::Mark(mark)
            }
            Some('"') => Token::Text(self.quoted()?),
            Some('r') if rest[1..].trim_start_matches('#').starts_with('"') => {
                Token::Text(self.raw_quoted()?)
            }
            Some('0'..='9' | '+' | '-' | '.') => {
                let digits = self.take_while(|c| c.is_alphanumeric() || "+-._".contains(c));
                number(&digits.replace('_', "")).map_or(Token::Garbled, Token::Number)
            }
            Some(first) if first.is_alphabetic() || first == '_' => {
                Token::Word(self.take_while(|c| c.is_alphanumeric() || c == '_').to_owned())
            }
            Some(other) => return Err(self.stray(other)),
        };
        Ok((token, start..self.at))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_blanks(&mut self) -> Result<(), Complaint> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("/*") {
                self.skip_block_comment()?;
                self.saw_comment = true;
            } else if self.rest().starts_with("//") {
                self.take_while(|c| c != '\n');
                self.saw_comment = true;
            } else if self.rest().starts_with("#![enable(") {
                // RON's extensions only permit shorthands that are always accepted here.
                self.take_while(|c| c != ']');
                self.take_while(|c| c == ']');
            } else {
                return Ok(());
            }
        }
    }

    /// Block comments nest, as in Rust.
    fn skip_block_comment(&mut self) -> Result<(), Complaint> {
        let (opening, mut depth) = (self.at..self.at + 2, 0usize);
        loop {
            match &self.text.as_bytes()[self.at..] {
                [] => return Err(Complaint::new(&opening, "this comment is never closed by `*/`")),
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn quoted(&mut self) -> Result<String, Complaint> {
        let (opening, mut text) = (self.at..self.at + 1, String::new());
        self.at += 1;
        loop {
            text += self.take_while(|c| !matches!(c, '"' | '\\' | '\n'));
            match self.rest().chars().next() {
                Some('"') => {
                    self.at += 1;
                    return Ok(text);
                }
                Some('\\') => text.push(self.escape()?),
                _ => return Err(Complaint::new(&opening, "this text has no closing `\"`")),
            }
        }
    }

    fn escape(&mut self) -> Result<char, Complaint> {
        let rest = &self.rest()[1..];
        let unicode = || {
            let (digits, _) = rest.strip_prefix("u{")?.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 3))
        };
        let escaped = match rest.chars().next() {
            Some(same @ ('"' | '\'' | '\\' | '/')) => Some((same, 1)),
            Some('n') => Some(('\n', 1)),
            Some('r') => Some(('\r', 1)),
            Some('t') => Some(('\t', 1)),
            _ => unicode(),
        };
        let (character, length) = escaped.ok_or_else(|| {
            let message = "this backslash starts no known escape; in a path, write `/` or `\\\\`";
            Complaint::new(&(self.at..self.at + 1), message)
        })?;
        self.at += 1 + length;
        Ok(character)
    }

    fn raw_quoted(&mut self) -> Result<String, Complaint> {
        let opening = self.at..self.at + 1;
        self.at += 1;
        let closing = format!("\"{}", self.take_while(|c| c == '#'));
        let (text, _) = self.rest()[1..].split_once(&closing).ok_or_else(|| {
            Complaint(opening, format!("this text has no closing `{}`", excerpt(&closing)))
        })?;
        self.at += 1 + text.len() + closing.len();
        Ok(text.to_owned())
    }

    fn stray(&self, character: char) -> Complaint {
        let message = match character {
            '<' if self.rest().starts_with("<<<<<<<") => {
                "a merge conflict is unresolved here".into()
            }
            '{' | '}' => "a recipe is RON, which groups values with `(` and `)`, not braces".into(),
            '#' => "a comment starts with `//`, not `#`".into(),
            '\'' | '‘' | '’' | '“' | '”' => {
                "text goes between straight double quotes: `\"`".into()
            }
            '−' | '–' => "this dash is not a minus sign: `-`".into(),
            char::REPLACEMENT_CHARACTER => NOT_UTF8.into(),
            other => format!("`{}` does not belong here", other.escape_debug()),
        };
        Complaint(self.at..self.at + character.len_utf8(), message)
    }
}

pub(super) const NOT_UTF8: &str = "this is not UTF-8; save the file with that encoding";

fn number(digits: &str) -> Option<f64> {
    let radix = |prefix, radix| u32::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
    (radix("0x", 16).or_else(|| radix("0o", 8)).or_else(|| radix("0b", 2)))
        .map(f64::from)
        .or_else(|| digits.parse().ok())
}
