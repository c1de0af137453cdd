use super::{built_in, mean};

#[test]
fn an_oak_leafs_turns_and_falls_while_a_spruce_keeps_its_needles() {
    let (oak, spruce) = (built_in("oak"), built_in("spruce"));
    let leaves = &oak.parts[1];
    assert_eq!([0.0, 0.5, 0.75, 0.97].map(|season| leaves.at(season).share), [0.0, 1.0, 1.0, 0.0]);
    assert!((0.2..0.8).contains(&leaves.at(0.85).share));
    let [summer, autumn] = [0.5, 0.77].map(|season| leaves.at(season).colour);
    assert!(summer.y > summer.x && autumn.x > autumn.y);
    assert!(leaves.bare.is_some());
    assert!(spruce.parts.iter().all(|part| part.at(0.0).share == 1.0));
    assert_eq!(oak.parts[0].at(0.0), oak.parts[0].at(0.5));
}

#[test]
fn the_year_has_no_jump_even_at_its_end() {
    let maple = built_in("maple");
    for day in -400..800 {
        let [today, tomorrow] = [day, day + 1].map(|day| maple.parts[1].at(day as f32 / 365.0));
        assert!(today.colour.distance(tomorrow.colour) < 0.04, "day {day}");
        assert!((today.share - tomorrow.share).abs() < 0.04, "day {day}");
    }
    assert_eq!(maple.parts[1].at(f32::NAN), maple.parts[1].at(0.5));
}

#[test]
fn a_card_has_one_value_and_the_values_are_evenly_spread() {
    let willow = built_in("willow");
    let (mesh, values) = (&willow.model.levels()[0], willow.card_values(0));
    let mut of_cards = Vec::new();
    for group in &mesh.groups {
        for number in group.indices.start as usize / 3..group.indices.end as usize / 3 {
            let [a, b, c] = mesh.indices.triangle(number).unwrap().map(|k| values[k as usize]);
            assert!(a == b && b == c && (0.0..1.0).contains(&a));
            match willow.parts[group.slot as usize].is_cut_out {
                true => of_cards.push(a),
                false => assert_eq!(a, 0.0),
            }
        }
    }
    for share in [0.25, 0.5, 0.75] {
        let under = mean(of_cards.iter().map(|&value| f32::from(value < share)));
        assert!((under - share).abs() < 0.07, "{under} are under {share}");
    }
    assert!(willow.card_values(3).is_empty());
}
