//! Makes packs, with what only the importer and the shader loader know about a recipe's files.

use std::path::Path;

use landloom_gpu::Shaders;
use landloom_io::Importer;
use landloom_pack::{Extras, Pack, PackError};
use landloom_recipe::Recipe;
use landloom_world::World;

/// Packs a world with its recipe, the files that the recipe names, and the built-in presets that
/// a game can switch to. Paths in the recipe are relative to `folder`.
///
/// ```
/// use landloom_engine::pack::Pack;
/// use landloom_engine::{Backend, Generator, Recipe, Shaders, make_pack};
///
/// let mut recipe = Recipe::default();
/// recipe.world.resolution = 64;
/// let world = Generator::new(Backend::Cpu, Shaders::embedded()).build(&recipe, ".".as_ref())?.world;
/// let bytes = make_pack(&world, &recipe, ".".as_ref())?.to_bytes()?;
/// assert_eq!(Pack::from_bytes(&bytes)?.digest(), world.digest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn make_pack(world: &World, recipe: &Recipe, folder: &Path) -> Result<Pack, PackError> {
    let extras = Extras {
        beside_elevation: Importer::unnamed_files(recipe, folder),
        is_built_in_shader: Some(Shaders::is_built_in),
    };
    Pack::gather(world, recipe, folder, &extras)
}
