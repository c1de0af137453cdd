//! `landloom check`.

use landloom_engine::{Preset, Renderer, Shaders};
use serde_json::json;

use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::output::{Output, Report};
use crate::cli::source::Source;

pub fn run(world: &WorldName, flags: &Flags, output: &Output) -> Result<Report, CliError> {
    let source = Source::open(world, flags, output)?;
    source.check_import(output)?;
    drawing(&source)?;
    source.packed.iter().try_for_each(|packed| packed.pack.check_presets())?;
    let Source { recipe, shaders, .. } = source;
    let declared = shaders.params();
    for (name, _) in recipe.shader.iter() {
        if declared.iter().all(|param| param.name() != name) {
            output.note(&format!("no shader declares `shader.{name}`, so its value does nothing"));
        }
    }
    let name = world.name.as_deref().unwrap_or(Preset::DEFAULT_WORLD.as_ref()).display();
    Ok(Report { json: json!({ "faults": [] }), text: format!("{name} has no faults") })
}

/// Finds the first image or shader that a picture could not use. It needs no adapter.
pub fn drawing(source: &Source) -> Result<(), CliError> {
    match source.packed {
        Some(_) => Renderer::check_images_in(&source.recipe.look, &*source.files())?,
        None => Renderer::check_images(&source.recipe.look, &source.folder)?,
    }
    let (files, kinds) = (source.files(), source.recipe.decals.kinds.iter());
    for (name, kind) in kinds.filter(|(_, it)| !it.texture.is_empty() || !it.normal_map.is_empty())
    {
        if let Some(fault) = Renderer::decal_image(name, kind, &*files).1.into_iter().next() {
            return Err(fault.into());
        }
    }
    if !source.shaders.is_embedded() {
        source.shaders.check_changes(&Shaders::embedded())?;
    }
    Ok(())
}
