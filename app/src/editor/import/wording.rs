//! The dialog's sentences.

use landloom_engine::internal::Findings;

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
