//! A broken recipe gets the line, the column and the cause.

use landloom_recipe::{Recipe, RecipeFile};

use crate::random::Dice;

fn faults(text: &str) -> Vec<String> {
    Recipe::from_text(text).unwrap_err().to_string().lines().map(str::to_owned).collect()
}

#[test]
fn every_fault_is_reported_in_one_reading() {
    let text =
        "(\r\n  sede: 3,\r\n  sky: (hour: 25, haze: NaN)\r\n  rendr: (quality: low, a: 1),\r\n)";
    assert_eq!(
        faults(text),
        [
            "2:3: a recipe has no `sede`; did you mean `seed`?",
            "3:15: `sky.hour` must be from 0 to 24, not 25",
            "3:25: `sky.haze` takes a number, not `NaN`",
            "3:28: a `,` is missing after this",
            "4:3: a recipe has no `rendr`; did you mean `render`?",
        ]
    );
}

#[test]
fn each_common_slip_gets_its_own_cause() {
    for (text, fault) in [
        ("", "1:1: the file is empty"),
        ("(seed: 1", "1:1: the file ends before this is closed"),
        ("(seed: 1, seed: 2)", "1:11: `seed` is given twice"),
        ("(seed = 1)", "1:7: expected `:`, found `=`"),
        ("(seed: 1))", "1:10: expected nothing after"),
        ("(seed: (a: 1))", "1:2: `seed` takes a whole number"),
        ("(hour: 1)", "1:2: a recipe has no `hour`; did you mean `sky.hour`?"),
        ("(sky: 1)", "1:7: `sky` is a section"),
        ("(sky: (hour: 9,5))", "1:16: a number is written with a decimal point"),
        ("(sky: (hour: 9h))", "1:14: `sky.hour` takes a number, not `9h`"),
        ("(sky: (hour: 1e999))", "1:14: `sky.hour` takes a number, not `1e999`"),
        ("(sky: (hour: \"9\"))", "1:14: `sky.hour` takes a number, not `\"9\"`"),
        ("/*é*/(render: (quality: top))", "1:25: `render.quality` takes one of low, medium, high"),
        ("(import: (file: \"C:\\maps\"))", "1:20: this backslash starts no known escape"),
        ("(import: (file: \"a\\tile.tif\"))", "1:17: a backslash here made a control character"),
        ("(import: (file: None))", "1:17: `import.file` takes text"),
        ("{\"seed\": 1}", "1:1: a recipe is RON"),
        ("(\n<<<<<<< HEAD\n)", "2:1: a merge conflict"),
        ("(preset: sky)", "1:10: this is a preset for `sky`"),
        ("(format: 0)", "1:10: a version is a whole number from 1"),
    ] {
        let found = faults(text);
        assert!(found.len() == 1 && found[0].starts_with(fault), "{text} gave {found:?}");
    }
}

#[test]
fn a_newer_format_is_refused_by_its_number_whatever_else_it_holds() {
    for text in ["(format: 99, tides: {@})", "(tides: 1, format: 99)"] {
        let found = faults(text);
        assert!(found.len() == 1 && found[0].contains("format version 99"), "{found:?}");
    }
}

#[test]
fn another_generator_version_opens_with_a_notice() {
    let notice = RecipeFile::parse("(generator: 99)").unwrap().generator_notice().unwrap();
    assert!(notice.contains("generator version 99"));
    assert_eq!(RecipeFile::parse(&Recipe::default().to_text()).unwrap().generator_notice(), None);
}

#[test]
fn deep_nesting_and_endless_faults_are_cut_short() {
    for opening in ["(a:", "[", "Some("] {
        assert!(faults(&opening.repeat(100_000))[0].contains("nested far deeper"));
    }
    let endless: String = (0..10_000).map(|index| format!("x{index}: 1,\n")).collect();
    assert_eq!(faults(&format!("({endless})")).len(), 100);
}

#[test]
fn no_damage_to_a_file_panics_or_points_outside_it() {
    let pieces =
        ["", "(", ")", "[", "\"", "\\", "\\u{", "/*", ",", ":", "é", "r#\"", "-", "\r", "Some("];
    let mut dice = Dice(1);
    // Rows are alike and long, so only the added ones are kept.
    let text = dice.recipe().to_text();
    let lines = text.split_inclusive('\n').filter(|it| it.len() < 70 || it.contains("like:"));
    let whole: Vec<char> = lines.flat_map(str::chars).collect();
    for _ in 0..2000 {
        let start = dice.below(whole.len());
        let end = (start + [0, 1, 9, whole.len()][dice.below(4)]).min(whole.len());
        let (head, tail) = (String::from_iter(&whole[..start]), String::from_iter(&whole[end..]));
        let text = head + pieces[dice.below(pieces.len())] + &tail;
        if let Err(faults) = Recipe::from_text(&text) {
            assert!(faults.iter().all(|fault| faults.text().get(fault.span.clone()).is_some()));
        }
    }
}
