//! Which parameters have no effect, given the others.

use landloom_engine::Recipe;
use landloom_engine::param::Value;
use landloom_engine::recipe::Edge;

const IMPORTED: &str = "An elevation file makes the ground, so this has no effect.";

/// Paths of parameters or whole sections, when they are idle, and why.
type Rule = (&'static [&'static str], fn(&Recipe) -> bool, &'static str);

const RULES: &[Rule] = &[
    (&["fractal.continental", "fractal.regional", "fractal.local"], imported, IMPORTED),
    (&["fractal.traits.trend_strength", "warp", "style", "erosion.lakes"], imported, IMPORTED),
    (&["world.peak_height_m", "world.edge", "world.land", "world.aspect"], imported, IMPORTED),
    (&["world.coast_roughness", "world.lowlands"], imported, IMPORTED),
    (
        &["world.size_m"],
        |recipe| imported(recipe) && recipe.import.keep_size,
        "The file's own size is kept. Switch off \"Keep size\" under Import to set another.",
    ),
    (
        &["world.resolution"],
        |recipe| imported(recipe) && recipe.import.keep_resolution,
        "The file's own samples are kept. Switch off \"Keep resolution\" under Import to resample.",
    ),
    (
        &["world.land", "world.coast_roughness"],
        |recipe| recipe.world.edge == Edge::Open,
        "A world with an open edge has no coast.",
    ),
    (
        &["warp.east", "warp.south"],
        |recipe| recipe.warp.strength == 0.0,
        "The warp's strength is 0.",
    ),
    (
        &["style.surreal", "style.mask_scale"],
        |recipe| recipe.style.surreal_share == 0.0,
        "Raise the surreal share to see this.",
    ),
];

fn imported(recipe: &Recipe) -> bool {
    recipe.import.is_used()
}

/// Why the parameter or section at `path` has no effect at present, if it has none.
pub fn idle_because(recipe: &Recipe, path: &str) -> Option<&'static str> {
    let within = |outer: &&str| {
        path.strip_prefix(*outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let rule = RULES.iter().find(|(paths, holds, _)| paths.iter().any(within) && holds(recipe));
    rule.map(|(.., reason)| *reason).or_else(|| idle_beside_its_neighbours(recipe, path))
}

/// The rules that hold in any section with parameters of these names.
fn idle_beside_its_neighbours(recipe: &Recipe, path: &str) -> Option<&'static str> {
    let (section, name) = path.rsplit_once('.')?;
    let neighbour = |name: &str| recipe.get(&format!("{section}.{name}"));
    let set = neighbour("set");
    match (name, set.as_ref().and_then(Value::as_str)) {
        _ if section == "shader" => None,
        ("enabled", _) | ("file", _) => None,
        _ if neighbour("enabled") == Some(Value::Toggle(false)) => {
            Some("This section is switched off.")
        }
        _ if section == "import" && !imported(recipe) => Some("No elevation file is open."),
        ("power", Some("mandelbrot")) => Some("The Mandelbrot set's power is always 2."),
        ("julia_constant", Some(set)) if set != "julia" => Some("Only a Julia set has a constant."),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use landloom_engine::param::Params;

    use super::*;

    #[test]
    fn every_rule_names_something_that_exists() {
        for path in RULES.iter().flat_map(|(paths, ..)| *paths) {
            assert!(Recipe::schema().entry(path).is_some(), "{path}");
        }
    }

    #[test]
    fn a_parameter_is_idle_only_while_another_rules_it_out() {
        for (cause, value, path) in [
            ("erosion.enabled", "false", "erosion.strength"),
            ("world.edge", "open", "world.land"),
            ("fractal.local.set", "mandelbrot", "fractal.local.power"),
            ("warp.east.set", "multibrot", "warp.east.julia_constant"),
            ("import.file", "hills.tif", "style.earth.ridges"),
        ] {
            let mut recipe = Recipe::default();
            assert_eq!(idle_because(&recipe, path), None, "{path}");
            recipe.set_text(cause, value).unwrap();
            assert!(idle_because(&recipe, path).is_some(), "{path}");
            assert_eq!(idle_because(&recipe, cause), None, "{cause}");
        }
    }
}
