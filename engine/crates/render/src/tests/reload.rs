use landloom_base::param::Value;

use super::*;

const GROUND: &str = "hooks/ground.wgsl";
const PICTURE: &str = "hooks/picture.wgsl";

fn built_in(name: &str) -> String {
    let folder = TempDir::new().unwrap();
    Shaders::copy_built_in_to(folder.path()).unwrap();
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn picture_hook(body: &str) -> String {
    format!("fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {{\n    {body}\n}}\n")
}

fn hill() -> World {
    world(None, |x, z| 300.0 * (-(x * x + z * z) / 3e5).exp())
}

#[test]
fn an_edit_shows_a_broken_save_changes_nothing_and_a_mended_one_shows() {
    let (world, mut studio) = (hill(), Studio::new());
    let original = studio.shoot(&world, from_above()).rgba;

    assert_eq!(studio.save(PICTURE, &picture_hook("return colour.gbr;")), Ok(1));
    let edited = studio.shoot(&world, from_above()).rgba;
    assert!(edited != original);

    let error = studio.save(PICTURE, &picture_hook("return color;")).unwrap_err();
    assert_eq!(error.file, studio.folder.path().join(PICTURE));
    assert_eq!((error.line, error.column, error.source_line.trim()), (2, 12, "return color;"));
    assert!(studio.shoot(&world, from_above()).rgba == edited);

    assert_eq!(studio.save(PICTURE, &picture_hook("return colour;")), Ok(1));
    assert!(studio.shoot(&world, from_above()).rgba == original);
}

#[test]
fn a_good_edit_waits_while_another_shader_is_broken() {
    let (world, mut studio) = (hill(), Studio::new());
    let original = studio.shoot(&world, from_above()).rgba;
    studio.save(PICTURE, "").unwrap_err();
    let red =
        built_in(GROUND).replace("\n    return colour;", "\n    return vec3f(1.0, 0.0, 0.0);");
    studio.save(GROUND, &red).unwrap_err();
    assert!(studio.shoot(&world, from_above()).rgba == original);
    // The ground's two pipelines at this quality, and the one that colours its blades of grass.
    assert_eq!(studio.save(PICTURE, &built_in(PICTURE)), Ok(3));
    assert!(studio.shoot(&world, from_above()).rgba != original);
}

#[test]
fn a_binding_that_does_not_fit_is_refused_at_its_line() {
    let (name, mut studio) = ("render/bindings.wgsl", Studio::new());
    let text = built_in(name);
    for (from, to, blamed) in [
        ("@binding(8) var heights", "@binding(18) var heights", "var heights"),
        ("    light_texel_m: f32,", "    light_texel_m: f32, extra: mat4x4f,", "var<uniform> land"),
    ] {
        let error = studio.save(name, &text.replace(from, to)).unwrap_err();
        assert!(error.file.ends_with(name) && error.source_line.contains(blamed), "{error}");
    }
    studio.shoot(&hill(), from_above());
}

#[test]
fn parameters_reach_the_picture_with_no_new_pipeline() {
    let (world, mut studio) = (hill(), Studio::new());
    let declared = "// @param tint: color = #ff0000\n// @param gain: f32 = 1 [0, 1]\n// @param swap: bool = false\n";
    let hook = picture_hook("return select(tint, tint.bgr, swap) * gain;");
    studio.save(PICTURE, &format!("{declared}{hook}")).unwrap();
    let mut colour_with = |path: &str, value: Value| {
        studio.recipe.set(path, value).unwrap();
        let picture = studio.shoot(&world, from_above());
        assert_eq!(picture.stats.pipelines_created_after_warmup, 0);
        // Past the dithering.
        colour_at(&picture, SIZE_PX / 2.0).map(|channel| (channel + 8) / 17)
    };
    assert_eq!(colour_with("shader.unknown", Value::Number(3.0)), [15, 0, 0]);
    assert_eq!(colour_with("shader.swap", Value::Toggle(true)), [0, 0, 15]);
    // Half the light is 188 in sRGB.
    assert_eq!(colour_with("shader.gain", Value::Number(0.5)), [0, 0, 11]);
}

#[test]
fn each_hooks_example_changes_the_picture() {
    let (world, mut studio) = (hill(), Studio::new());
    for name in [GROUND, PICTURE] {
        let before = studio.shoot(&world, from_above()).rgba;
        let text = built_in(name);
        let example: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("//     ")).collect();
        studio.save(name, &example.join("\n")).unwrap_or_else(|error| panic!("{error}"));
        assert!(studio.shoot(&world, from_above()).rgba != before, "{name}");
    }
}

#[test]
fn every_built_in_parameter_changes_the_picture() {
    let world = world(None, |x, z| 1300.0 * (-(x * x + z * z) / 3e5).exp());
    let mut studio = Studio::new();
    let (table, beside) = (terraces::table(), Camera::new(DVec3::new(0.0, 90.0, 460.0), 0.0, -8.0));
    let params = Shaders::embedded().params();
    assert!(!params.is_empty());
    for param in params {
        let is_of_walls = param.path.starts_with("shader.cliff_");
        let (world, camera) = if is_of_walls { (&table, beside) } else { (&world, from_above()) };
        let usual = studio.shoot(world, camera);
        let end = Value::Number(*param.range.as_ref().unwrap().end());
        let value = if param.color { Value::List(vec![end; 3]) } else { end };
        studio.recipe.set(&param.path, value).unwrap();
        let picture = studio.shoot(world, camera);
        let changed = pixels().filter(|&at| colour_at(&picture, at) != colour_at(&usual, at));
        assert!(changed.count() > 500, "{}", param.path);
        studio.recipe.set(&param.path, Value::Unset).unwrap();
    }
}
