use landloom_base::param::Kind;
use tempfile::TempDir;

use super::*;

fn folder_with(files: &[(&str, &str)]) -> (TempDir, Shaders) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let shaders = Shaders::with_folder(folder.path());
    (folder, shaders)
}

/// The file's name, line, column and message of the error in `a.wgsl` or what it includes.
fn fault(files: &[(&str, &str)]) -> (String, usize, usize, String) {
    let (folder, shaders) = folder_with(files);
    let error = shaders.load("a.wgsl").and_then(|source| source.validate()).unwrap_err();
    let name = error.file.strip_prefix(folder.path()).unwrap().to_string_lossy().into_owned();
    let text = files.iter().find(|file| file.0 == name).unwrap().1.trim_start_matches('\u{feff}');
    assert_eq!(error.source_line, text.lines().nth(error.line - 1).unwrap_or_default());
    (name, error.line, error.column, error.message)
}

#[test]
fn every_built_in_shader_validates() {
    let names = Shaders::built_in_names();
    assert!(names.iter().any(|name| name == "render/terrain.wgsl"));
    for name in names {
        let source = Shaders::embedded().load(&name).unwrap_or_else(|error| panic!("{error}"));
        source.validate().unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_file_that_is_included_twice_appears_once() {
    let a = "#include \"b.wgsl\"\n#include \"base/scramble.wgsl\" // ours\nconst A = B;";
    let (_folder, shaders) =
        folder_with(&[("a.wgsl", a), ("b.wgsl", "#include \"base/scramble.wgsl\"\nconst B = 1;")]);
    let source = shaders.load("a.wgsl").unwrap();
    source.validate().unwrap();
    assert_eq!(source.text().matches("fn scramble(").count(), 1);
}

#[test]
fn errors_name_the_real_file_line_and_column() {
    let a = (
        "a.wgsl",
        "// @param gain: f32 = 1\n#include \"base/scramble.wgsl\"\n#include \"b.wgsl\"\n",
    );
    let place = |b| {
        let (name, line, column, _) = fault(&[a, ("b.wgsl", b)]);
        assert_eq!(name, "b.wgsl");
        (line, column)
    };
    assert_eq!(place("\u{feff}// é\r\nfn f() {\r\n  /* é */ let x = ;\r\n}\r\n"), (3, 19));
    assert_eq!(place("fn f() -> f32 {\n    return missing;\n}"), (2, 12));
    assert_eq!(place("fn f() -> f32 {\n\n    return vec2f(gain) + vec3f(gain);\n}").0, 3);
    assert_eq!(place("\n#include \"nowhere.wgsl\""), (2, 10));
    assert_eq!(place("#include \"../outside.wgsl\""), (1, 10));
    assert_eq!(place("\n\nfn scramble() {}"), (3, 4));
    assert_eq!(place(" \n"), (1, 1));
}

#[test]
fn a_circular_include_shows_its_circle() {
    let found = fault(&[("a.wgsl", "#include \"b.wgsl\""), ("b.wgsl", "\n#include \"a.wgsl\"")]);
    assert_eq!(
        found,
        ("b.wgsl".into(), 2, 10, "circular include: a.wgsl -> b.wgsl -> a.wgsl".into())
    );
}

const DECLARED: &str = "
// How much froth.
// @param foam: f32 = 0.5 [0, 2]
// @param tint: color = #ff8000 The froth's colour.
fn f() -> vec3f {
    // @param frothy: bool = true
    //     // @param example: f32 = 1
    return select(tint, tint / foam, frothy);
}";

#[test]
fn comments_declare_numbers_colours_and_toggles() {
    let (_folder, shaders) = folder_with(&[("hooks/ground.wgsl", DECLARED)]);
    let (mut params, built_in) = (shaders.params(), Shaders::embedded().params());
    params.retain(|param| built_in.iter().all(|other| other.path != param.path));
    let [foam, tint, frothy] = &params[..] else { panic!("{params:?}") };
    assert_eq!((foam.path.as_str(), foam.doc.as_str()), ("shader.foam", "How much froth."));
    assert_eq!((&foam.default, &foam.range), (&Value::Number(0.5), &Some(0.0..=2.0)));
    assert_eq!((tint.color, tint.doc.as_str()), (true, "The froth's colour."));
    assert_eq!(slot_of(&tint.default), [1.0, 0.2159, 0.0, 0.0]);
    assert_eq!((frothy.kind, &frothy.default), (Kind::Toggle, &Value::Toggle(true)));
}

#[test]
fn a_bad_declaration_is_pointed_at() {
    for (line, column) in [
        ("// @param foam = 1", 11),
        ("// @param 2foam: f32 = 1", 11),
        ("// @param foam: f64 = 1", 17),
        ("// @param foam: f32 = NaN", 23),
        ("// @param foam: f32 = 3 [0, 1]", 23),
        ("// @param foam: f32 = 1 [1, 0]", 25),
        ("// @param foam: color = #fff", 25),
        ("// @param foam: bool = maybe", 24),
    ] {
        let (_, found_line, found_column, _) =
            fault(&[("a.wgsl", &format!("const A = 1;\n{line}"))]);
        assert_eq!((found_line, found_column), (2, column), "{line}");
    }
}

#[test]
fn a_value_changes_the_key_of_just_the_sources_that_declare_it() {
    let (_folder, shaders) = folder_with(&[("hooks/field.wgsl", DECLARED)]);
    let zeroed = shaders.with_values(|param| match param.name() {
        "foam" => Value::Number(0.0),
        _ => param.default.clone(),
    });
    let keys = |name| [&shaders, &zeroed].map(|shaders| shaders.load(name).unwrap().key());
    let ([field, zeroed_field], [sky, zeroed_sky]) =
        (keys("hooks/field.wgsl"), keys("render/sky.wgsl"));
    assert!(field != zeroed_field && sky == zeroed_sky);
    zeroed.load("hooks/field.wgsl").unwrap().validate().unwrap();
}

#[test]
fn only_a_change_of_code_counts_as_an_edit() {
    let name = "base/scramble.wgsl";
    let original = Shaders::embedded().load(name).unwrap().text().to_owned();
    let is_edited = |text: &str| folder_with(&[(name, text)]).1.load(name).unwrap().is_edited();
    assert!(!is_edited(&format!("\u{feff}// Mine.\r\n{}", original.replace('\n', "  \r\n\r\n"))));
    assert!(is_edited(&format!("{original}const EXTRA = 1;")));
    assert!(!Shaders::embedded().load("hooks/field.wgsl").unwrap().is_edited());
}

#[test]
fn a_copy_changes_nothing_and_never_overwrites() {
    let hook = "fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f { return colour.bgr; }";
    let (folder, shaders) = folder_with(&[("hooks/picture.wgsl", hook)]);
    Shaders::copy_built_in_to(folder.path()).unwrap();
    assert!(folder.path().join("render/terrain.wgsl").is_file());
    assert_eq!(shaders.check_changes(&Shaders::embedded()).unwrap(), ["render/finish.wgsl"]);
}

#[test]
fn a_snapshot_outlives_a_broken_save() {
    let (folder, shaders) = folder_with(&[]);
    let before = shaders.snapshot();
    std::fs::create_dir(folder.path().join("hooks")).unwrap();
    std::fs::write(folder.path().join("hooks/picture.wgsl"), "").unwrap();
    assert_eq!(shaders.check_changes(&before).unwrap_err().message, "the file is empty");
    assert_eq!(before.check_changes(&Shaders::embedded()), Ok(Vec::new()));
}
