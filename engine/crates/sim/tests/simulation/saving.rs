use landloom_recipe::WeatherKind;
use landloom_sim::{Simulation, SnapshotError};

use crate::{open, run};

fn in_mid_change() -> Simulation {
    let mut simulation = open(
        "weather.cycle=on weather.spell_s=17.3 weather.fog=0.1234567 wind.heading_degrees=-12.7 \
         sky.hour=7.77 climate.latitude_degrees=-33.3 weather.seed=4000000000",
    );
    simulation.tick(41.7);
    simulation.set_kind(WeatherKind::Storm);
    run(&mut simulation, 7.9, 30.0);
    simulation
}

#[test]
fn a_small_snapshot_restores_exactly_and_goes_on_alike() {
    for indoors in [false, true] {
        let mut original = in_mid_change();
        original.set_indoors(indoors);
        let bytes = original.snapshot();
        let mut restored = Simulation::restore(&bytes).unwrap();
        assert!(bytes.len() < 512, "{}", bytes.len());
        assert_eq!(restored, original);
        assert_eq!(run(&mut restored, 200.0, 3.0), run(&mut original, 200.0, 3.0));
    }
}

#[test]
fn any_flipped_bit_and_any_cut_is_refused_with_its_cause() {
    let bytes = in_mid_change().snapshot();
    let cause = |at| if at < 4 { SnapshotError::NotASnapshot } else { SnapshotError::Checksum };
    for at in 0..bytes.len() {
        assert_eq!(Simulation::restore(&bytes[..at]), Err(cause(at)));
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert_eq!(Simulation::restore(&flipped), Err(cause(at)));
    }
}
