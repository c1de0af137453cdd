use std::sync::mpsc::channel;

use landloom_base::maths::mulberry32;

use super::*;

type Log = Vec<String>;
type Logged = Machine<&'static str, &'static str, Log>;

fn log(state: &mut State<&'static str, &'static str, Log>) {
    let name = state.name;
    state.on_enter(move |log| log.push(format!("enter {name}")));
    state.on_exit(move |log| log.push(format!("exit {name}")));
    state.on_tick(move |log, dt_s| log.push(format!("{name} {dt_s}")));
}

fn lights() -> Logged {
    Machine::builder("red", Log::new())
        .state("red", |state| {
            log(state);
            state.after(3.0, "green");
            state.on("press", "green").action(|log| log.push("pressed".into()));
        })
        .state("green", |state| {
            log(state);
            state.after(2.0, "red");
            state.on("fail", "dark");
        })
        .state("dark", |state| {
            log(state.make_final());
            state.on("press", "red");
            state.after(1.0, "red");
        })
        .build()
        .unwrap()
}

#[test]
fn a_transition_exits_then_acts_then_enters() {
    let mut lights = lights();
    assert!(lights.is("red") && lights.can("press") && !lights.can("fail"));
    assert!(lights.send("press"));
    assert_eq!(lights.context(), &["enter red", "exit red", "pressed", "enter green"]);
    assert_eq!(*lights.state(), "green");
}

#[test]
fn an_unknown_event_does_nothing() {
    let mut lights = lights();
    lights.tick(1.0);
    assert!(!lights.send("sing") && !lights.send("fail"));
    assert_eq!(lights.context(), &["enter red", "red 1"]);
    assert_eq!(lights.time_in_state_s(), 1.0);
}

#[test]
fn a_long_tick_gives_each_state_its_own_share() {
    let mut lights = lights();
    lights.tick(6.5);
    let expected = "enter red,red 3,exit red,enter green,green 2,exit green,enter red,red 1.5";
    assert_eq!(lights.context().join(","), expected);
    assert_eq!(lights.time_in_state_s(), 1.5);
}

#[test]
fn any_cutting_of_time_ends_where_the_cycle_says() {
    let mut random = mulberry32(1);
    for _ in 0..50 {
        let (mut lights, mut total_s) = (lights(), 0.0);
        for _ in 0..40 {
            let dt_s = random.next_f64().powi(4) * 20.0;
            lights.tick(dt_s);
            total_s += dt_s;
        }
        let phase_s = total_s % 5.0;
        let (state, spent_s) =
            if phase_s < 3.0 { ("red", phase_s) } else { ("green", phase_s - 3.0) };
        assert!(lights.is(state) && (lights.time_in_state_s() - spent_s).abs() < 1e-7);
    }
}

#[test]
fn sixtieths_reach_a_whole_second_on_time() {
    let mut lights = lights();
    (0..179).for_each(|_| lights.tick(1.0 / 60.0));
    assert!(lights.is("red"));
    lights.tick(1.0 / 60.0);
    assert!(lights.is("green"));
}

#[test]
fn guards_and_actions_read_the_payload() {
    let mut till = MachineBuilder::new("open", 0)
        .state("open", |state| {
            state.on("pay", "rich").guard_with(|sum, coins: &u32| sum + coins >= 10);
            state
                .on("pay", "open")
                .guard_with(|_, coins| *coins > 0)
                .action_with(|sum, c| *sum += c);
        })
        .state("rich", |_| {})
        .build()
        .unwrap();
    till.tick(2.0);
    assert!(!till.can("pay") && till.can_with("pay", &4));
    assert!(till.send_with("pay", 4));
    assert_eq!((*till.state(), *till.context(), till.time_in_state_s()), ("open", 4, 0.0));
    assert!(till.send_with("pay", 6) && till.is("rich"));
}

#[test]
fn the_first_timed_candidate_that_passes_wins_and_failures_are_tried_again() {
    let fork = |number: i32| {
        let mut fork: Machine<_, (), _> = Machine::builder("wait", number)
            .state("wait", |state| {
                state.after(1.0, "big").guard(|number| *number > 10);
                state.after(1.0, "even").guard(|number| number % 2 == 0);
            })
            .state("big", |_| {})
            .state("even", |_| {})
            .build()
            .unwrap();
        fork.tick(4.0);
        fork
    };
    assert_eq!([12, 2, 3].map(|number| *fork(number).state()), ["big", "even", "wait"]);
    let mut late = fork(3);
    *late.context_mut() = 11;
    late.tick(0.5);
    assert_eq!((*late.state(), late.time_in_state_s()), ("big", 0.5));
}

#[test]
fn nothing_happens_after_a_final_state() {
    let mut lights = lights();
    assert!(lights.send("press") && lights.send("fail") && lights.is_done());
    lights.tick(9.0);
    assert!(!lights.can("press") && !lights.send("press"));
    assert_eq!(lights.context().last().unwrap(), "enter dark");
    assert_eq!(lights.time_in_state_s(), 0.0);
}

#[test]
fn a_stop_exits_once_and_ends_everything() {
    let mut lights = lights();
    lights.stop();
    lights.stop();
    lights.tick(9.0);
    assert!(lights.is_done() && !lights.send("press"));
    assert_eq!(lights.context(), &["enter red", "exit red"]);
}

#[test]
fn a_listener_hears_transitions_until_it_is_removed() {
    let (mut lights, (sender, heard)) = (lights(), channel());
    let id = lights.listen(move |from, to, _| sender.send((*from, *to)).unwrap());
    lights.tick(5.0);
    assert!(lights.remove_listener(id) && !lights.remove_listener(id));
    lights.tick(5.0);
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [("red", "green"), ("green", "red")]);
}

#[test]
fn faults_are_named_when_it_is_built() {
    let start = || Machine::<_, u8, _>::builder("a", ());
    let fault = |builder: MachineBuilder<&str, u8, ()>| builder.build().unwrap_err().to_string();
    assert_eq!(start().build().unwrap_err(), MachineError::NoStates);
    assert_eq!(fault(start().state("b", |_| {})), r#"the initial state "a" is not declared"#);
    let lost = r#"state "a" leads to "z", which is not declared"#;
    assert_eq!(fault(start().state("a", |state| _ = state.on(0, "z"))), lost);
    assert_eq!(fault(start().state("a", |state| _ = state.after(1.0, "z"))), lost);
    assert!(fault(start().state("a", |_| {}).state("a", |_| {})).contains("twice"));
    for delay_s in [-1.0, f64::NAN] {
        assert!(fault(start().state("a", |state| _ = state.after(delay_s, "a"))).contains("delay"));
    }
}

#[test]
fn cycles_of_no_length_and_vast_ticks_come_to_an_end() {
    for (delay_s, dt_s, hops) in [(0.0, 1.0, MOST_INSTANT_HOPS), (1.0, 1e300, MOST_HOPS)] {
        let mut spinner: Machine<_, (), _> = Machine::builder(0, 0)
            .state(0, |state| _ = state.after(delay_s, 0).action(|hops| *hops += 1))
            .build()
            .unwrap();
        spinner.tick(dt_s);
        assert_eq!(*spinner.context(), hops);
    }
}

#[test]
fn a_senseless_tick_passes_no_time() {
    let mut lights = lights();
    [f64::NAN, -1.0, f64::INFINITY, 0.0].into_iter().for_each(|dt_s| lights.tick(dt_s));
    assert_eq!(lights.context(), &["enter red"]);
}
