//! The dialog's sentences.

use landloom_engine::Recipe;
use landloom_engine::internal::Findings;
use landloom_engine::param::Params;

use crate::widgets::quantity::{distance, metres, place_on_earth};

/// What the file holds.
pub fn file_facts(findings: &Findings) -> String {
    let [width, height] = findings.size;
    let place = findings.georeference.as_ref();
    let voids = match findings.voids {
        0 => "no voids".to_owned(),
        1 => "1 void, hatched".to_owned(),
        voids => format!("{voids} voids, hatched"),
    };
    let facts = [
        Some(crate::widgets::capitalised(findings.format.name())),
        Some(format!("{width} × {height} samples")),
        Some(voids),
        place.and_then(|place| place.epsg).map(|code| format!("EPSG:{code}")),
        place.and_then(|place| place.longitude_latitude_at([0.5; 2])).map(place_on_earth),
    ];
    Vec::from_iter(facts.into_iter().flatten()).join("  ·  ")
}

/// The world that accepting would give.
pub fn result(findings: &Findings) -> String {
    let (layout, [low, high]) = (findings.layout, findings.world_extremes_m.map(metres));
    let [width, depth] = layout.size_m().map(distance);
    format!(
        "{width} × {depth}   ·   {} × {} samples   ·   {low} to {high}",
        layout.width, layout.height
    )
}

/// Whether a notice only says that a default was taken, as the mark on its field does.
pub fn is_marked_on_a_field(notice: &str) -> bool {
    ["to give the true", "has no header"].iter().any(|phrase| notice.contains(phrase))
        && !notice.contains("import.height_unit")
}

/// Rewords a message that names parameters by their paths, so that it names the dialog's fields.
pub fn in_labels(message: &str) -> String {
    let reword = |word: &str| {
        let bare = word.trim_matches(['`', '.', ',', ';', ':', '(', ')']);
        let (path, value) = bare.split_once('=').unwrap_or((bare, ""));
        let param = Recipe::schema().param(path).ok().filter(|_| path.contains('.'))?;
        // `MIN,MAX` and its like only show how to write a value on the command line.
        let is_figure = value.contains(|letter: char| letter.is_ascii_digit());
        let label = format!("“{}”", param.label);
        Some(
            word.replace('`', "")
                .replace(bare, &if is_figure { format!("{label} ({value})") } else { label }),
        )
    };
    let words = message
        .split(' ')
        .map(|word| word.contains('.').then(|| reword(word)).flatten().unwrap_or(word.to_owned()));
    Vec::from_iter(words).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_become_labels_and_only_real_values_stay() {
        let message = "Set import.height_range_m=MIN,MAX, or import.raw_size=600x400. The seed of a.tif is 1.5.";
        assert_eq!(
            in_labels(message),
            "Set “Height range”, or “Raw size” (600x400). The seed of a.tif is 1.5."
        );
    }
}
