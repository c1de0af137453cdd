//! Paths, labels and units, as a field's name implies them.

/// Longer suffixes come before those they end in.
const UNIT_SUFFIXES: &[(&str, &str)] = &[
    ("_kg_per_m3", "kg/m³"),
    ("_m_per_s", "m/s"),
    ("_degrees", "degrees"),
    ("_percent", "%"),
    ("_seconds", "s"),
    ("_km2", "km²"),
    ("_m2", "m²"),
    ("_km", "km"),
    ("_ms", "ms"),
    ("_px", "px"),
    ("_ev", "EV"),
    ("_m", "m"),
    ("_mib", "MiB"),
    ("_s", "s"),
];

/// The path of `name` within the section at `parent`, which is empty for the root.
pub fn join_path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

pub(super) fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Gives "Peak height" and "m" for `peak_height_m`.
pub(super) fn label_and_unit(name: &str) -> (String, &'static str) {
    let (stem, unit) = (UNIT_SUFFIXES.iter())
        .find_map(|&(suffix, unit)| Some((name.strip_suffix(suffix)?, unit)))
        .unwrap_or((name, ""));
    let mut label = stem.replace('_', " ");
    if let Some(initial) = label.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    (label, unit)
}

/// The candidate that `typed` was most likely meant to be, unless none resembles it.
///
/// Besides slips of the finger, it recognises a path that lacks its section or its unit.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.5;
    const LONGEST_NAME: usize = 100;
    let typed: String = typed.chars().take(LONGEST_NAME).collect();
    let typed = typed.to_lowercase().replace(['-', ' '], "_");
    let likeness = |a: &str, b: &str| {
        let unfinished = if a.len() >= 3 && b.starts_with(a) { 0.8 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(a, b).max(unfinished)
    };
    let score = |candidate: &str| {
        let name = likeness(last_name(&typed), last_name(candidate));
        0.7 * name + 0.3 * likeness(&typed, candidate)
    };
    (candidates.into_iter())
        .map(|candidate| (score(candidate), candidate))
        .filter(|&(score, _)| score >= LEAST_LIKENESS)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}
