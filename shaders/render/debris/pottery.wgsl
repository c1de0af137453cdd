// Clay, slip and glaze. Heights follow the outlines in the shatter crate's `props/pottery.rs`.

#include "render/debris/stuff.wgsl"

fn clay(stuff: Stuff) -> Finish {
    let grit = mottle(stuff, 130.0);
    return Finish(stuff.colour * (1.0 + 0.12 * mottle(stuff, 9.0) + 0.1 * grit), 0.0, 0.0006 * grit);
}

// The ridges that fingers leave on the wheel.
fn throwing_rings(stuff: Stuff, wander: f32) -> f32 {
    return sin(150.0 * stuff.place.y + 2.5 * wander) * resolved(stuff, 60.0);
}

fn earthenware(stuff: Stuff) -> Finish {
    const SLIP = vec3f(0.66, 0.5, 0.3);
    const TEETH = 14.0;
    let up = stuff.place.y;
    let fired = mottle(stuff, 4.0);
    let rings = throwing_rings(stuff, fired);
    var body = clay(stuff);
    body.colour *= (1.0 + 0.14 * fired + 0.035 * rings) * mix(0.62, 1.0, smoothstep(0.0, 0.28, up + 0.05 * fired));

    // A row of dark teeth on a pale band, with a dot between each two.
    let painted = faces_outward(stuff) * (0.9 + 0.1 * fired);
    let dark = 0.2 * stuff.colour;
    let tooth = abs(fract(round_the_axis(stuff, TEETH)) - 0.5);
    let teeth = inked(stuff, 0.7 * (up - 0.385 - 0.22 * tooth)) * banded(stuff, 0.385, 0.5);
    let dots = inked(stuff, length(vec2f(from_the_motif(stuff, TEETH), up - 0.465)) - 0.017);
    let lines = banded(stuff, 0.345, 0.36) + banded(stuff, 0.52, 0.535) + banded(stuff, 0.3, 0.308);
    body.colour = mix(body.colour, SLIP, painted * banded(stuff, 0.36, 0.52));
    body.colour = mix(body.colour, dark, painted * saturate(teeth + dots + lines));

    // The pot was dipped, and the glaze ran in the kiln. It is dark where it lies thick.
    let bearing = unit_or(vec3f(stuff.place.x, 0.0, stuff.place.z), vec3f(1.0, 0.0, 0.0));
    let run = smoothstep(0.0, 0.9, solid_noise(9.0 * bearing + 0.5));
    let above = up - (0.69 + 0.025 * solid_noise(2.0 * bearing) - 0.12 * run);
    let streaks = solid_noise(vec3f(22.0, 5.0, 22.0) * stuff.place) * resolved(stuff, 22.0);
    var glaze = stuff.accent * mix(0.5, 1.0, smoothstep(0.0, 0.07, above)) * (1.0 + 0.25 * streaks);
    glaze = mix(glaze, 0.6 * (stuff.accent + SLIP), 0.6 * smoothstep(0.96, 1.0, up));
    let glazed = inked(stuff, -above);
    let height = 0.00035 * rings + mix(body.height, 0.004, smoothstep(0.0, 0.016, above));
    return Finish(mix(body.colour, glaze, glazed), mix(0.08, 0.95, glazed), height);
}

// A Greek key of 6 by 5 cells, as the bits of its rows from the bottom up.
fn key_cell(cell: vec2i) -> f32 {
    const KEY = 61u | (5u << 6u) | (29u << 12u) | (17u << 18u) | (31u << 24u);
    let bit = u32(6 * clamp(cell.y, 0, 4) + (cell.x + 6) % 6);
    return select(0.0, f32((KEY >> bit) & 1u), cell.y >= 0 && cell.y < 5);
}

fn greek_key(stuff: Stuff, low: f32, cell_size: f32, repeats: f32) -> f32 {
    let place = vec2f(round_the_axis(stuff, 6.0 * repeats), (stuff.place.y - low) / cell_size) - 0.5;
    let cell = vec2i(floor(place));
    let share = saturate((fract(place) - 0.5) * max(cell_size / stuff.pixel, 1.0) + 0.5);
    let lower = mix(key_cell(cell), key_cell(cell + vec2i(1, 0)), share.x);
    let upper = mix(key_cell(cell + vec2i(0, 1)), key_cell(cell + vec2i(1, 1)), share.x);
    return mix(0.55, mix(lower, upper, share.y), resolved(stuff, 0.5 / cell_size));
}

fn glazed(stuff: Stuff) -> Finish {
    let up = stuff.place.y;
    let cloud = mottle(stuff, 6.0);
    let streaks = solid_noise(vec3f(45.0, 6.0, 45.0) * stuff.place) * resolved(stuff, 45.0);
    let glaze = stuff.colour * (1.0 + 0.3 * cloud + 0.15 * streaks);

    let frieze = banded(stuff, 0.49, 0.66) * (1.0 - greek_key(stuff, 0.52, 0.022, 13.0));
    let rules = banded(stuff, 0.462, 0.472) + banded(stuff, 0.678, 0.688) + banded(stuff, 0.15, 0.17);
    let collar = banded(stuff, 0.835, 0.845) + banded(stuff, 0.858, 0.892) + banded(stuff, 0.905, 0.915);
    let beads = inked(stuff, length(vec2f(from_the_motif(stuff, 26.0), 1.4 * (up - 0.728))) - 0.013);
    let rise = (up - 0.185) / 0.22;
    let leaf = from_the_motif(stuff, 13.0) - 0.028 * sin(radians(180.0) * pow(saturate(rise), 1.4));
    let leaves = inked(stuff, leaf) * banded(stuff, 0.19, 0.403);
    let ends = banded(stuff, -1.0, 0.03) + banded(stuff, 0.972, 2.0);
    let painted = saturate(faces_outward(stuff) * (frieze + rules + collar + beads + leaves) + ends);
    let colour = mix(glaze, stuff.accent * (0.95 + 0.1 * cloud), painted);
    return Finish(colour, mix(0.95, 0.6, painted), 0.00015 * throwing_rings(stuff, cloud) + 0.002 * cloud);
}
