//! What an overlay's colours mean, in words and as JSON.

use landloom_engine::Legend;
use serde_json::{Value, json};

use crate::cli::output::table;
use crate::widgets::percent;

pub fn describe(legend: &Legend) -> (String, Value) {
    let classes = legend.classes.iter().map(|it| (it.colour, it.label.clone(), Some(it.share)));
    let ticks = legend.ticks.iter().map(|(at, label)| (legend.colour_at(*at), label.clone(), None));
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for ([red, green, blue], label, share) in classes.chain(ticks) {
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        entries.push(json!({ "color": color, "label": label, "share": share }));
        rows.push([format!("  {color}"), label, share.map_or(legend.unit.to_owned(), percent)]);
    }
    let json = json!({ "title": legend.title, "unit": legend.unit, "entries": entries });
    (format!("{}\n{}", legend.title, table(rows)), json)
}
