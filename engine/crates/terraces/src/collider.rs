//! The bare triangles over a rectangle, for colliders.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::World;

use crate::caps::Caps;
use crate::patch::Patch;
use crate::plan::{Plan, Point};

const TOLERANCE_M: f64 = 0.02;
const MOST_PROBES_A_SIDE: u32 = 64;

/// The caps, walls and sea's bed between two corners, anticlockwise from outside, with the surface
/// probed about `step_m` apart. There are none if no wall passes there.
pub fn triangles_between(
    world: &World,
    [low_m, high_m]: [DVec2; 2],
    step_m: f64,
) -> Option<Vec<[DVec3; 3]>> {
    let (land, layout) = (world.ground.terraces.as_deref()?, &world.ground.layout);
    let [low, high] =
        [low_m, high_m].map(|corner_m| DVec2::from(layout.grid_from_world(corner_m.into())));
    let probes = (DVec2::from(layout.spacing_m).max_element() / step_m) as u32;
    let patch = Patch {
        probes_a_side: probes.clamp(2, MOST_PROBES_A_SIDE).next_power_of_two(),
        least_tolerance_m: TOLERANCE_M,
        has_deep: true,
        ..Patch::new(world, land, low.as_uvec2(), high.ceil().as_uvec2().min(land.cells()))
    };
    let is_wall = |line: usize| line >= land.shore_lines();
    patch.cells().flat_map(|cell| land.chords_in(cell)).find(|chord| is_wall(chord.line))?;

    let plan = Plan::new(&patch);
    let corner_m =
        |point: &Point, band: usize| land.place_m(point.at).extend(point.height_m(band)).xzy();
    let caps = Caps::new(&patch, &plan);
    let level = caps
        .triangles
        .iter()
        .map(|&(band, corners)| corners.map(|it| corner_m(&caps.points[it], band)));
    let walls =
        plan.chords.iter().filter(|(chord, _)| is_wall(chord.line)).flat_map(|(chord, run)| {
            run.windows(2).flat_map(|ends| {
                let [[toe, top], [next_toe, next_top]] = [ends[0], ends[1]].map(|end| {
                    [chord.line, chord.line + 1].map(|band| corner_m(&plan.points[end], band))
                });
                [[top, next_toe, toe], [top, next_top, next_toe]]
            })
        });
    Some(level.chain(walls).flat_map(|triangle| clipped(triangle, [low_m, high_m])).collect())
}

/// The part of a triangle over a rectangle, as triangles that have some area.
fn clipped(triangle: [DVec3; 3], [low_m, high_m]: [DVec2; 2]) -> Vec<[DVec3; 3]> {
    const LEAST_M2: f64 = 1e-10;
    let mut polygon = triangle.to_vec();
    for (axis, side_m, inward) in
        [(0, low_m.x, 1.0), (0, high_m.x, -1.0), (2, low_m.y, 1.0), (2, high_m.y, -1.0)]
    {
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [from_m, to_m] = [from, to].map(|corner| (corner[axis] - side_m) * inward);
            kept.extend((from_m >= 0.0).then_some(from));
            kept.extend(
                (from_m * to_m < 0.0).then(|| from + (to - from) * (from_m / (from_m - to_m))),
            );
        }
        polygon = kept;
    }
    let fan = (2..polygon.len()).map(|last| [polygon[0], polygon[last - 1], polygon[last]]);
    fan.filter(|&[a, b, c]| (b - a).cross(c - a).length() > LEAST_M2).collect()
}
