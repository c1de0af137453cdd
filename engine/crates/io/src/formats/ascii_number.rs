//! Numbers as people and spreadsheets write them.

/// Reads a number that may have a decimal comma, thousands separators or a typographic minus.
/// A lone comma is a decimal one.
pub(super) fn parse<T: std::str::FromStr>(word: &str) -> Option<T> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    let word = word.replace('\u{2212}', "-").replace(['D', 'd'], "e");
    let decimal = word.rfind(['.', ',']).filter(|&at| word.matches(&word[at..=at]).count() == 1);
    let (whole, fraction) = decimal.map_or((&word[..], ""), |at| (&word[..at], &word[at + 1..]));
    let mut groups = whole.split(['.', ',', '\'', '\u{2019}', '\u{a0}', '\u{202f}']);
    let mut plain = groups.next()?.to_owned();
    for group in groups {
        if group.len() != 3 {
            return None;
        }
        plain += group;
    }
    if decimal.is_some() {
        plain = plain + "." + fraction;
    }
    plain.parse().ok()
}

/// Whether a word such as `2,569` could be a height in thousands as well as one with decimals.
pub(super) fn could_be_thousands(word: &str) -> bool {
    matches!(word.trim_start_matches('-').as_bytes(), [b'1'..=b'9', b',', _, _, _])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_local_spellings() {
        for word in ["-1680.5", "-1680,5", "\u{2212}1.680,5", "-1,680.5", "-1'680.5", "-1.6805D3"] {
            assert_eq!(parse(word), Some(-1680.5), "{word}");
        }
        assert_eq!(parse("4,380,220"), Some(4_380_220.0));
        for word in ["", "1,2,3", "1.2.3", "12m", "--1", ","] {
            assert_eq!(parse::<f64>(word), None, "{word}");
        }
    }
}
