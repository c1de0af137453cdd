use landloom_engine::Preset;
use landloom_engine::internal::scramble;
use landloom_engine::param::{Kind, Param};

use super::*;

fn labels(session: &Session) -> Vec<&str> {
    session.history().steps().iter().map(|step| &*step.label).collect()
}

/// A value of the parameter's kind. Some fall outside its range, as typed ones do.
fn any_value(param: &Param, random: &mut dyn FnMut() -> u32) -> Value {
    let (low, high) = param.range.clone().map_or((0.0, 1000.0), |range| range.into_inner());
    let (share, pick) = (f64::from(random() % 1100) / 1000.0, random() as usize);
    let number = low + (high - low) * share;
    match param.kind {
        _ if param.unset.is_some() && pick.is_multiple_of(4) => Value::Unset,
        Kind::Toggle => Value::Toggle(pick.is_multiple_of(2)),
        Kind::Whole => Value::Whole(number as i64),
        Kind::Number => Value::Number(number),
        Kind::Choice(variants) => Value::Text(variants[pick % variants.len()].name.into()),
        Kind::Wholes(count) => Value::List(vec![Value::Whole(number as i64); count]),
        Kind::Numbers(count) => Value::List(vec![Value::Number(number); count]),
        _ => Value::Text(format!("files/\"{pick}\".tif")),
    }
}

#[test]
fn any_sequence_of_commands_undone_gives_back_the_same_bytes() {
    let mut steps_undone = 0;
    for run in 0..12 {
        let mut drawn = run << 20;
        let mut random = || {
            drawn += 1;
            scramble(drawn)
        };
        let mut session = worldless(untitled(small_recipe()));
        session.declare_shader_params(vec![Param::new("shader.foam".into(), "Foam", &0.5f32)]);
        let params = session.params();
        // The twin: the text of every state that undo and redo should reach, and the present one.
        let (mut texts, mut at) = (vec![session.recipe().to_text()], 0);
        for _ in 0..60 {
            let param = &params[random() as usize % params.len()];
            let action = random() % 10;
            match action {
                0..4 => {
                    drop(session.apply(Command::set(&param.path, any_value(param, &mut random))))
                }
                4..6 => {
                    for _ in 0..=random() % 5 {
                        session.drag(Command::set(&param.path, any_value(param, &mut random))).ok();
                    }
                    session.end_gesture();
                }
                6 => {
                    let presets = Preset::built_in();
                    let mut recipe = session.recipe().clone();
                    presets[random() as usize % presets.len()].apply(&mut recipe);
                    session.apply(Command::replace("Preset", recipe)).unwrap();
                }
                7 => {
                    session.undo();
                    at = at.max(1) - 1;
                }
                8 => {
                    session.redo();
                    at = (at + 1).min(texts.len() - 1);
                }
                _ => {
                    at = random() as usize % texts.len();
                    session.go_to(at);
                }
            }
            let text = session.recipe().to_text();
            if action <= 6 && text != texts[at] {
                texts.truncate(at + 1);
                texts.push(text.clone());
                at += 1;
            }
            assert_eq!(text, texts[at], "run {run}");
        }
        for earlier in texts[..at].iter().rev() {
            session.undo();
            assert_eq!(session.recipe().to_text(), *earlier, "run {run}");
            steps_undone += 1;
        }
        assert!(session.history().undoable().is_none() && !session.is_dirty());
        for later in &texts[1..] {
            session.redo();
            assert_eq!(session.recipe().to_text(), *later, "run {run}");
        }
    }
    assert!(steps_undone > 40, "the runs made only {steps_undone} steps");
}

#[test]
fn a_gesture_is_one_step_named_after_its_parameter_and_last_value() {
    let mut session = worldless(untitled(small_recipe()));
    [31.0, 32.0, 33.0].into_iter().for_each(|degrees| session.drag(talus(degrees)).unwrap());
    session.end_gesture();
    assert_eq!(labels(&session), ["Open", "Erosion › Talus"]);
    assert_eq!(session.history().steps()[1].detail, "33°");
}

#[test]
fn a_gesture_that_ends_where_it_began_keeps_what_could_be_redone() {
    let mut session = worldless(untitled(small_recipe()));
    let start = session.recipe().erosion.talus_degrees.into();
    session.apply(seed(77)).unwrap();
    session.undo();
    [25.0, start].into_iter().for_each(|degrees| session.drag(talus(degrees)).unwrap());
    session.redo();
    assert_eq!((session.recipe().seed, labels(&session)), (77, vec!["Open", "Seed"]));
}

#[test]
fn a_refused_command_changes_nothing_and_says_why() {
    let mut session = worldless(untitled(small_recipe()));
    let refusal = |session: &mut Session, command| session.apply(command).unwrap_err().to_string();
    assert!(refusal(&mut session, talus(200.0)).contains("80"));
    assert!(refusal(&mut session, talus(f64::NAN)).contains("talus_degrees"));
    let misspelt = Command::set("erosion.strenght", Value::Number(1.0));
    assert!(refusal(&mut session, misspelt).contains("erosion.strength"));
    assert_eq!((session.recipe(), labels(&session)), (&small_recipe(), vec!["Open"]));
}

#[test]
fn the_history_forgets_its_oldest_steps_first() {
    let mut session = worldless(untitled(small_recipe()));
    (5001..=6200).for_each(|number| session.apply(seed(number)).unwrap());
    session.go_to(0);
    assert_eq!((session.history().steps().len(), session.recipe().seed), (1000, 5201));
}

#[test]
fn a_shader_parameter_put_back_to_its_default_leaves_no_trace_in_the_recipe() {
    let mut session = worldless(untitled(small_recipe()));
    let foam = Param::new("shader.foam".into(), "Foam", &0.5f32);
    session.declare_shader_params(vec![foam.clone()]);
    session.apply(Command::set("shader.foam", Value::Number(0.75))).unwrap();
    assert!(session.is_changed(&foam) && session.recipe().to_text().contains("foam"));
    session.apply(Command::set("shader.foam", foam.default.clone())).unwrap();
    assert!(!session.is_dirty());
}
