//! Names that no two caves share.

use landloom_recipe::{CaveNetwork, row_label};
use landloom_world::{Cave, PlaceId};

/// A first word, or `owner` in its place; the resource, if there is one; and a last word.
pub fn name(
    row: &CaveNetwork,
    id: PlaceId,
    owner: Option<&str>,
    resource: Option<&str>,
    others: &[Cave],
) -> String {
    let word = |words: &'_ [String], what: &str, skipped: usize| {
        let index = (id.child(what, 0).seed() >> 8) as usize + skipped;
        words.get(index % words.len().max(1)).map(|word| word.replace('_', " "))
    };
    let is_taken = |word: &String| others.iter().any(|cave| cave.name.starts_with(word));
    let mut firsts = (0..row.first_words.len()).filter_map(|n| word(&row.first_words, "first", n));
    let first = (owner.map(str::to_owned).or_else(|| firsts.find(|word| !is_taken(word))))
        .or_else(|| word(&row.first_words, "first", 0));
    let last = word(&row.last_words, "last", 0).unwrap_or_else(|| "Cave".to_owned());
    let words = [first, resource.map(row_label), Some(last)];
    let name = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let numbered = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name} {n}") });
    numbered
        .into_iter()
        .find(|name| others.iter().all(|cave| cave.name != *name))
        .unwrap_or(name.clone())
}
