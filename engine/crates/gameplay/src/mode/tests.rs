use std::sync::mpsc::channel;

use super::message::MOST_MESSAGES;
use super::*;
use crate::{PlayerId, TeamId, Teams};

const ANN: PlayerId = PlayerId(7);
const BOB: PlayerId = PlayerId(3);

fn usual() -> GameModeBuilder {
    GameMode::builder(GameRules::default())
}

fn joined<T: 'static>(builder: GameModeBuilder<T>) -> GameMode<T> {
    let mut game = builder.build().unwrap();
    game.join(ANN);
    game.join(BOB);
    game
}

fn kinds<T>(game: &mut GameMode<T>) -> Vec<MessageKind> {
    game.messages().iter().map(|message| message.kind).collect()
}

fn standing(message: &GameMessage) -> &Standing {
    match &message.payload {
        Payload::Standard(standing) => standing,
        Payload::Custom(()) => panic!("{message:?} was replaced"),
    }
}

#[test]
fn the_default_match_keeps_its_timetable() {
    use GamePhase::*;
    let (mut game, mut entered) = (joined(usual()), Vec::new());
    for tick in 0..=250 * 60 {
        let before = game.phase();
        game.tick(if tick == 0 { 0.0 } else { 1.0 / 60.0 });
        if game.phase() != before {
            entered.push((f64::from(tick) / 60.0, game.phase(), game.round()));
        }
    }
    let first = [(0.0, WarmUp, 0), (5.0, Round, 1), (65.0, RoundEnd, 1), (69.0, Round, 2)];
    let last = [(129.0, RoundEnd, 2), (133.0, Round, 3), (193.0, RoundEnd, 3), (197.0, End, 3)];
    assert_eq!(entered, [first, last].concat());
}

#[test]
fn one_long_tick_sends_the_messages_of_many_short_ones() {
    use MessageKind::*;
    let (mut long, mut short) = (joined(usual()), joined(usual()));
    long.tick(200.0);
    (0..200 * 60).for_each(|_| short.tick(1.0 / 60.0));
    let messages = long.messages();
    assert_eq!(messages, short.messages());
    let rounds = [RoundStart, RoundEnd].repeat(3);
    let expected = [&[Lobby, WarmUp][..], &[Countdown; 5], &rounds, &[End]].concat();
    assert_eq!(messages.iter().map(|message| message.kind).collect::<Vec<_>>(), expected);
    let seconds: Vec<_> = messages[2..7].iter().flat_map(|m| standing(m).time_left_s).collect();
    assert_eq!(seconds, [5.0, 4.0, 3.0, 2.0, 1.0]);
}

#[test]
fn the_lobby_waits_for_players_and_takes_them_back() {
    let mut game = usual().build().unwrap();
    game.join(ANN);
    game.join(ANN);
    game.tick(100.0);
    assert_eq!((game.phase(), game.time_left_s()), (GamePhase::Lobby, None));
    game.join(BOB);
    game.tick(1.5);
    assert_eq!((game.phase(), game.time_left_s()), (GamePhase::WarmUp, Some(3.5)));
    game.leave(ANN);
    game.tick(9.0);
    assert_eq!((game.phase(), game.round()), (GamePhase::Lobby, 0));
}

#[test]
fn points_go_to_teams_if_there_are_any_and_otherwise_to_players() {
    let scores = |scoring, names: &[&str]| {
        let builder = GameMode::builder(GameRules { scoring, ..GameRules::default() });
        let mut game = joined(builder.teams(Teams::new(names.iter().copied())));
        game.add_point(ANN);
        game.add_score(BOB, 4);
        game.add_point(PlayerId(99));
        game.scores().iter().map(|score| (score.side, score.points)).collect::<Vec<_>>()
    };
    let by_player = [(Side::Player(BOB), 4), (Side::Player(ANN), 1)];
    let by_team = [(Side::Team(TeamId(1)), 4), (Side::Team(TeamId(0)), 1)];
    assert_eq!(scores(Scoring::Auto, &[]), by_player);
    assert_eq!(scores(Scoring::Auto, &["a", "b"]), by_team);
    assert_eq!(scores(Scoring::Players, &["a", "b"]), by_player);
    assert_eq!(scores(Scoring::Teams, &["a"]), [(Side::Team(TeamId(0)), 5)]);
    assert_eq!(scores(Scoring::None, &["a", "b"]), []);
}

#[test]
fn a_player_may_choose_a_team() {
    let mut game = usual().teams(Teams::new(["a", "b"])).build().unwrap();
    assert!(game.join_team(ANN, TeamId(1)) && !game.join_team(BOB, TeamId(2)));
    assert_eq!(game.players().collect::<Vec<_>>(), [ANN]);
    assert_eq!(game.teams().team_of(ANN), Some(TeamId(1)));
}

#[test]
fn a_score_limit_ends_the_round_and_the_match() {
    let by_player = GameMode::builder(GameRules { score_limit: Some(3), ..GameRules::default() });
    let by_team = usual().teams(Teams::new(["a", "b"]).with_score_limit(3));
    for (builder, winner) in [(by_player, Side::Player(BOB)), (by_team, Side::Team(TeamId(1)))] {
        let mut game = joined(builder);
        game.tick(6.0);
        assert_eq!(game.leader(), None);
        game.add_score(BOB, 3);
        game.tick(4.0);
        assert_eq!((game.phase(), game.round()), (GamePhase::End, 1));
        assert_eq!(standing(game.messages().last().unwrap()).leader, Some(winner));
        game.add_score(ANN, 9);
        assert_eq!(game.scores()[1].points, 0);
    }
}

#[test]
fn a_win_condition_replaces_the_count_of_rounds() {
    let builder = (usual().on_exit(GamePhase::Round, |game| game.add_point(ANN)))
        .win_condition(|game| game.scores()[0].points == 5);
    let mut game = joined(builder);
    game.tick(1000.0);
    assert_eq!((game.phase(), game.round()), (GamePhase::End, 5));
}

#[test]
fn a_round_can_be_cut_short_but_only_while_it_runs() {
    let mut game = joined(usual());
    game.end_round();
    game.tick(6.0);
    assert_eq!(game.phase(), GamePhase::Round);
    game.end_round();
    game.tick(5.0);
    assert_eq!((game.round(), game.time_left_s()), (2, Some(59.0)));
}

#[test]
fn hooks_run_beside_the_built_in_behaviour() {
    let (sender, heard) = channel();
    let mut builder = usual();
    for phase in GamePhase::ALL {
        let (enter, tick) = (sender.clone(), sender.clone());
        builder = builder
            .on_enter(phase, move |game| enter.send(format!("#{}", game.round())).unwrap())
            .on_tick(phase, move |game, dt_s| {
                tick.send(format!("{} {dt_s}", game.phase().name())).unwrap();
            });
    }
    let mut game = joined(builder);
    game.tick(70.0);
    let heard = heard.try_iter().collect::<Vec<_>>().join(",");
    assert_eq!(heard, "#0,#0,warm-up 5,#1,round 60,#1,round end 4,#2,round 1");
    assert_eq!(kinds(&mut game).len(), 10);
}

#[test]
fn one_payload_can_be_replaced_and_the_rest_stay() {
    let builder = GameModeBuilder::new(GameRules::default())
        .payload(MessageKind::RoundStart, |game| format!("Round {}!", game.round()));
    let mut game = joined(builder);
    game.tick(5.0);
    let messages = game.messages();
    assert_eq!(messages[7].payload, Payload::Custom("Round 1!".to_owned()));
    assert!(messages[..7].iter().all(|message| matches!(message.payload, Payload::Standard(_))));
}

#[test]
fn phases_can_be_renamed_but_not_alike() {
    let mut game = usual().rename(GamePhase::Lobby, "tavern").build().unwrap();
    assert_eq!(game.phase_name(), "tavern");
    assert_eq!(standing(&game.messages()[0]).phase, "tavern");
    let fault = usual().rename(GamePhase::Lobby, "end").build().unwrap_err();
    assert_eq!(fault, GameModeError::RepeatedName("end".into()));
}

#[test]
fn senseless_rules_are_refused() {
    let fault = |rules| GameMode::builder(rules).build().unwrap_err().to_string();
    assert!(
        fault(GameRules { scoring: Scoring::Teams, ..Default::default() }).contains("no teams")
    );
    assert!(fault(GameRules { round_s: f64::NAN, ..Default::default() }).contains("Round waits"));
}

#[test]
fn phases_of_no_length_and_endless_matches_stay_bounded() {
    let (countdown_s, round_s, intermission_s) = (0.0, 0.0, 0.0);
    let instant = GameRules { countdown_s, round_s, intermission_s, ..GameRules::default() };
    let mut game = joined(GameMode::builder(instant));
    game.tick(0.0);
    assert_eq!((game.phase(), game.round()), (GamePhase::End, 3));
    for rules in [instant, GameRules { countdown_s: 1e15, ..GameRules::default() }] {
        let mut game = joined(GameMode::builder(rules).win_condition(|_| false));
        (0..5).for_each(|_| game.tick(1e300));
        assert_eq!(kinds(&mut game).len(), MOST_MESSAGES);
    }
}
