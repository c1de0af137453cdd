//! The fractal field, uneroded.

use landloom_world::World;

use super::{difference_m, probe};

fn build(settings: &str) -> World {
    super::wild::build(&format!("erosion.enabled=false landforms.enabled=false {settings}"))
}

/// Each of the bands' modes. The world is a thin strip, so that a fine grid is cheap.
const MODES: [&str; 5] = [
    "",
    "fractal.continental.power=2.5",
    "fractal.continental.set=multibrot fractal.continental.power=3.3",
    "fractal.continental.set=mandelbrot fractal.continental.iterations=24",
    "style.surreal_share=0.6",
];

/// A tear is as tall on any grid, while the steps of continuous ground shrink with the spacing.
#[test]
fn the_field_has_no_tears() {
    for mode in MODES {
        let [coarse_m, fine_m] = [256, 4096].map(|resolution| {
            let strip = "world.edge=open world.aspect=16 world.lowlands=0";
            let world = build(&format!(
                "{strip} world.landform_size_m=8000 world.resolution={resolution} {mode}"
            ));
            let rows = world.ground.height_m.cells().chunks(resolution);
            let steps_m = rows.flat_map(|row| row.windows(2).map(|pair| (pair[0] - pair[1]).abs()));
            steps_m.fold(0.0, f32::max)
        });
        assert!(fine_m < coarse_m * 0.6, "{fine_m} m against {coarse_m} m with {mode}");
    }
}

#[test]
fn a_power_passes_smoothly_through_a_whole_number() {
    let [below, above, far] = ["2.999", "3.001", "3.4"]
        .map(|power| probe(&build(&format!("fractal.continental.power={power}")).ground));
    assert!(difference_m(&below, &above, 1.0) < 5.0);
    assert!(difference_m(&below, &far, 1.0) > 50.0);
}

#[test]
fn the_field_is_a_function_of_place_alone() {
    let [coarse, fine] = [129, 513]
        .map(|resolution| probe(&build(&format!("world.resolution={resolution}")).ground));
    assert_eq!(difference_m(&coarse, &fine, 1.0), 0.0);
}
