//! `landloom presets`.

use serde_json::json;

use crate::cli::output::{Output, Report, table};
use crate::cli::shelf::Shelf;
use crate::platform::Folders;

pub fn run(output: &Output) -> Report {
    let Shelf { presets, errors } = Shelf::read();
    errors.iter().for_each(|error| output.note(&format!("a preset was left out: {error}")));

    let (mut list, mut rows) = (Vec::new(), Vec::new());
    rows.push(["KIND", "NAME", "FROM", "DESCRIPTION"].map(str::to_owned));
    for preset in presets {
        let file = preset.path.map(|path| path.display().to_string());
        let source = if file.is_some() { "user" } else { "built-in" };
        list.push(json!({
            "kind": preset.kind,
            "name": preset.name,
            "description": preset.description,
            "source": source,
            "file": file,
        }));
        rows.push([preset.kind.to_owned(), preset.name, source.to_owned(), preset.description]);
    }
    let folder = Folders::find().presets();
    let text = format!("{}\nYour own presets live in {}", table(rows), folder.display());
    Report { json: list.into(), text }
}
