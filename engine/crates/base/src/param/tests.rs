//! Tests of the derives and of what they generate.

use super::*;
use crate::scramble;

/// A whole.
#[derive(Clone, Debug, PartialEq, Params)]
struct Whole {
    /// Any number at all,
    /// on two lines.
    seed: u32,
    /// Near.
    #[params]
    near: Band,
    /// Far.
    #[params(default = Band { scale_m: 9000.0, ..Band::default() }, advanced)]
    far: Band,
    /// A size.
    #[param(range = 2..=4096)]
    raw_size: Option<[u32; 2]>,
    /// Files.
    #[param(file)]
    tiles: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Params)]
struct Band {
    /// How broad.
    #[param(default = 0.1, range = -1.5..=10000.0, slider = 1.0..=100.0, log)]
    scale_m: f32,
    /// Which set.
    #[param(default = Set::Julia)]
    set: Set,
    /// Whether ridged.
    ridged: bool,
}

#[derive(Clone, Debug, PartialEq, Choice)]
enum Set {
    Julia,
    BurningShip,
}

fn refusal(path: &str, text: &str) -> String {
    let mut whole = Whole::default();
    let error = whole.set_text(path, text).unwrap_err();
    assert_eq!(whole, Whole::default(), "a refused value changed something");
    error.to_string()
}

#[test]
fn a_field_declares_its_path_label_unit_and_ranges() {
    let param = Whole::schema().param("near.scale_m").unwrap();
    assert_eq!(
        (param.label.as_str(), param.unit, param.doc.as_str()),
        ("Scale", "m", "How broad.")
    );
    assert_eq!((&param.range, &param.slider), (&Some(-1.5..=10000.0), &Some(1.0..=100.0)));
    assert!(param.log && !param.advanced);
    assert_eq!(Whole::schema().param("seed").unwrap().doc, "Any number at all, on two lines.");
    assert!(Whole::schema().section("far").unwrap().advanced);
}

#[test]
fn one_struct_has_its_own_defaults_in_each_place() {
    let default = |path| Whole::schema().param(path).unwrap().default.clone();
    assert_eq!(default("near.scale_m"), Value::Number(0.1));
    assert_eq!(default("far.scale_m"), Value::Number(9000.0));
}

#[test]
fn typed_text_reaches_the_field() {
    let mut whole = Whole::default();
    for (path, text) in [
        ("seed", "4294967295"),
        ("near.scale_m", " -1 "),
        ("far.set", "Burning-SHIP"),
        ("far.ridged", "On"),
        ("raw_size", "513X257"),
        ("tiles", "a.hgt, b.hgt"),
    ] {
        whole.set_text(path, text).unwrap();
    }
    assert_eq!(
        (whole.seed, whole.near.scale_m, whole.raw_size),
        (u32::MAX, -1.0, Some([513, 257]))
    );
    assert_eq!((&whole.far.set, whole.far.ridged), (&Set::BurningShip, true));
    assert_eq!(whole.tiles, ["a.hgt", "b.hgt"]);

    for (param, value) in whole.values().into_iter().chain(Whole::default().values()) {
        assert_eq!(param.parse(&param.format(&value)), Ok(value));
    }
}

#[test]
fn a_refusal_says_what_would_do() {
    assert_eq!(refusal("far.scale_m", "-2"), "`far.scale_m` must be from -1.5 to 10000, not -2");
    assert_eq!(refusal("far.scale_m", "NaN"), "`far.scale_m` takes a number, not `NaN`");
    assert_eq!(refusal("seed", "1.5"), "`seed` takes a whole number, not `1.5`");
    assert_eq!(refusal("seed", "-1"), "`seed` must be from 0 to 4294967295, not -1");
    assert_eq!(refusal("far.set", "x"), "`far.set` takes one of julia, burning_ship, not `x`");
    assert!(refusal("raw_size", "513").contains("a width and a height, or auto"));
}

#[test]
fn an_unknown_path_gets_the_nearest_one() {
    for (typed, meant) in
        [("fra.ridged", "far.ridged"), ("near.scale", "near.scale_m"), ("Sede", "seed")]
    {
        assert!(refusal(typed, "1").ends_with(&format!("did you mean `{meant}`?")), "{typed}");
    }
    assert_eq!(refusal("qqq", "1"), "there is no parameter `qqq`");
}

#[test]
fn validation_finds_what_was_assigned_directly() {
    let mut whole = Whole::default();
    assert_eq!(whole.validate(), Ok(()));
    whole.far.scale_m = f32::NAN;
    assert!(whole.validate().unwrap_err().to_string().contains("far.scale_m"));
}

#[test]
fn the_key_follows_every_value_and_nothing_else() {
    let key_with = |path, text| {
        let mut whole = Whole::default();
        whole.set_text(path, text).unwrap();
        whole.key()
    };
    assert_eq!(key_with("near.scale_m", "0.1"), Whole::default().key());
    assert_eq!(key_with("near.scale_m", "-0"), key_with("near.scale_m", "0"));
    assert_ne!(key_with("near.ridged", "true"), key_with("far.ridged", "true"));
    assert_ne!(key_with("tiles", "a,b"), key_with("tiles", "ab"));
}

#[test]
fn every_f32_survives_its_dynamic_form() {
    // This one's shortest decimal, read as an f64 and then cast, rounds to its neighbour.
    let rounds_twice = 7.038531e-26_f32;
    let samples = (0..20_000).map(|index| f32::from_bits(scramble(index))).chain([rounds_twice]);
    for number in samples.filter(|number| number.is_finite()) {
        assert_eq!(f32::from_value(&number.to_value()).map(f32::to_bits), Some(number.to_bits()));
    }
}
