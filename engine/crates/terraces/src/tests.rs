//! Properties that any terraced land has, checked on grounds that are made to be awkward.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;
use landloom_base::{Grid, Key, Layout};
use landloom_mesh::Check;
use landloom_world::{
    Beach, Ground, Places, Road, RoadPoint, TerracedLand, Works, World, nearest_on,
};

use super::*;

const SPACING_M: [f64; 2] = [2.0, 1.5];

fn world_of(source_m: Grid<f32>, levels_m: &[f32], sea_level_m: Option<f32>) -> World {
    let (key, layout) = (
        Key::builder("test").finish(),
        Layout::new(source_m.width(), source_m.height(), SPACING_M),
    );
    let mut source = Ground::new(key, layout, source_m.clone());
    source.sea_level_m = sea_level_m;
    let land = TerracedLand::new(source, levels_m, Beach::new(0.4, 0.35, 2.0), 6.0);
    let stepped_m =
        Grid::from_fn(layout.width, layout.height, |x, z| land.stepped_m(source_m[(x, z)]));
    let mut ground = Ground::new(key, layout, stepped_m);
    (ground.sea_level_m, ground.terraces) = (sea_level_m, Some(Arc::new(land)));
    World::new(Arc::new(ground))
}

/// Ground whose height depends on the distance from the world's middle.
fn round_world(height_m: impl Fn(f64) -> f64, levels_m: &[f32], sea_level_m: Option<f32>) -> World {
    let layout = Layout::new(71, 91, SPACING_M);
    let away_m = |x, z| DVec2::from(layout.world_from_grid([x as f64, z as f64])).length();
    world_of(Grid::from_fn(71, 91, |x, z| height_m(away_m(x, z)) as f32), levels_m, sea_level_m)
}

/// A cone whose shore is 50 m from its middle, with walls at 44, 32 and 20 m.
fn island() -> World {
    round_world(|away_m| 25.0 - away_m / 2.0, &[3.0, 9.0, 15.0], Some(0.0))
}

/// Noise in which many samples lie exactly on a level or the sea, and cells span several levels.
fn awkward(seed: u32) -> World {
    let (mut random, sea_level_m) = (mulberry32(seed), seed.is_multiple_of(2).then_some(0.0));
    let source_m = Grid::from_fn(13, 10, |_, _| match seed % 3 {
        0 => random.between(-4.0, 8.0) as f32,
        _ => (random.next_u32() % 9) as f32 - 3.0,
    });
    world_of(source_m, &[1.0, 2.0, 2.25, 4.0], sea_level_m)
}

fn meshed(world: &World, side: u32) -> Vec<TerraceChunk> {
    let mesher = TerraceMesher::new(world).unwrap();
    let counts = mesher.land.cells().map(|cells| cells.div_ceil(side));
    let corners =
        (0..counts.element_product()).map(|at| UVec2::new(at % counts.x, at / counts.x) * side);
    corners.filter_map(|low| mesher.mesh_cells(low, low + side)).collect()
}

fn triangles(chunks: &[TerraceChunk]) -> Vec<(TerraceSlot, [Vec3; 3])> {
    let mut all = Vec::new();
    for TerraceChunk { mesh, .. } in chunks {
        for (triangle, at) in mesh.indices.triangles().zip((0..).step_by(3)) {
            let slot = mesh.groups.iter().find(|group| group.indices.contains(&at)).unwrap().slot;
            let corners_m = triangle.map(|index| mesh.vertices[index as usize].position_m);
            all.push((TerraceSlot::ALL[slot as usize], corners_m));
        }
    }
    all
}

fn area_m2(chunks: &[TerraceChunk], is_counted: impl Fn(TerraceSlot, f32) -> bool) -> f64 {
    let counted = triangles(chunks).into_iter().filter(|(slot, [a, ..])| is_counted(*slot, a.y));
    counted.map(|(_, [a, b, c])| f64::from((b - a).cross(c - a).length()) / 2.0).sum()
}

type Edge = [[u32; 3]; 2];

fn edge(ends_m: [Vec3; 2]) -> Edge {
    let mut ends = ends_m.map(|end_m| (end_m + 0.0).to_array().map(f32::to_bits));
    ends.sort_unstable();
    ends
}

/// The edges with one face. Any other has two, which run along it in opposite ways.
fn lone_edges(chunks: &[TerraceChunk]) -> Vec<Edge> {
    let mut ways = BTreeMap::<Edge, Vec<Vec3>>::new();
    for (_, [a, b, c]) in triangles(chunks) {
        for ends_m in [[a, b], [b, c], [c, a]] {
            ways.entry(edge(ends_m)).or_default().push(ends_m[0]);
        }
    }
    assert!(ways.values().all(|from| from.len() == 1 || (from.len() == 2 && from[0] != from[1])));
    ways.into_iter().filter(|(_, from)| from.len() == 1).map(|(edge, _)| edge).collect()
}

/// Each chunk is open only where it says, and together they are open only at the waterline and
/// the world's edges.
fn assert_watertight(world: &World, chunks: &[TerraceChunk]) {
    let (half_m, mut outer) =
        (DVec2::from(world.ground.layout.size_m()).as_vec2() / 2.0, Vec::new());
    for chunk in chunks {
        let mut declared: Vec<_> =
            chunk.open_edges.iter().map(|&(ends_m, _)| edge(ends_m)).collect();
        declared.sort_unstable();
        assert_eq!(lone_edges(std::slice::from_ref(chunk)), declared);
        let is_outer = |&&([a, b], opening): &&([Vec3; 2], Opening)| {
            opening == Opening::Waterline
                || (a.xz().cmpeq(b.xz()) & a.xz().abs().cmpeq(half_m)).any()
        };
        outer.extend(chunk.open_edges.iter().filter(is_outer).map(|&(ends_m, _)| edge(ends_m)));
    }
    outer.sort_unstable();
    assert_eq!(lone_edges(chunks), outer);
}

fn assert_follows_surface(world: &World, chunks: &[TerraceChunk], within_m: f64) {
    for (slot, [a, b, c]) in
        triangles(chunks).into_iter().filter(|it| it.0 != TerraceSlot::CliffWall)
    {
        let [a, b, c] = [a, b, c].map(|corner| corner.as_dvec3());
        let (middle, upward) = ((a + b + c) / 3.0, (b - a).cross(c - a).y);
        assert!(upward > 0.0, "a {slot:?} faces down at {middle}");
        // A sliver's middle may round to the other side of its outline.
        let is_sliver = upward < 1e-4 * a.distance(b).max(a.distance(c));
        let apart_m = (world.height_at(middle.x, middle.z) - middle.y).abs();
        assert!(is_sliver || apart_m < within_m, "a {slot:?} is {apart_m} m out at {middle}");
    }
}

#[test]
fn any_chunks_of_awkward_ground_are_watertight_and_level_where_queries_say() {
    for seed in 0..36 {
        let world = awkward(seed);
        for side in [1, 5, 64] {
            let chunks = meshed(&world, side);
            assert_watertight(&world, &chunks);
            if world.ground.sea_level_m.is_none() {
                assert_follows_surface(&world, &chunks, 1e-6);
                let flat_m2 = area_m2(&chunks, |slot, _| slot == TerraceSlot::Cap);
                assert!((flat_m2 - 12.0 * 9.0 * 3.0).abs() < 1e-3, "seed {seed}: {flat_m2} m2");
            }
        }
    }
}

#[test]
fn a_sample_that_is_exactly_on_a_level_belongs_to_it() {
    for world in (0..12).map(awkward) {
        let land = world.ground.terraces.as_ref().unwrap();
        for (column, row) in (0..130).map(|at| (at % 13, at / 13)) {
            let place_m = world.ground.layout.world_from_grid([column as f64, row as f64]);
            let reached =
                land.levels_m().iter().filter(|&&m| land.source.height_m[(column, row)] >= m);
            assert_eq!(land.terrace_at(place_m.into()), reached.count());
        }
    }
}

#[test]
fn a_saddle_joins_its_high_corners_only_if_the_bilinear_surface_does() {
    let mut random = mulberry32(3);
    let mut tally = [0; 2];
    for _ in 0..300 {
        let [a, b, c, d] = [1.0, -1.0, -1.0, 1.0].map(|sign| sign * random.between(0.1, 5.0));
        let is_turned = random.next_u32().is_multiple_of(2);
        let corners = if is_turned { [b, a, d, c] } else { [a, b, c, d] };
        let world = world_of(Grid::from_vec(2, 2, corners.map(|m| m as f32).into()), &[0.0], None);
        // The high corners are joined if every row of the surface has some high ground.
        let has_high = |down: f64| (a + (c - a) * down).max(b + (d - b) * down) >= 0.0;
        let is_joined = (0..=4000).all(|row| has_high(f64::from(row) / 4000.0));
        let chunks = meshed(&world, 1);
        let high = triangles(&chunks)
            .into_iter()
            .filter(|(slot, [a, ..])| *slot == TerraceSlot::Cap && a.y == 0.0);
        assert_eq!(high.count(), if is_joined { 4 } else { 2 }, "{corners:?}");
        tally[usize::from(is_joined)] += 1;
    }
    assert!(tally.iter().all(|&count| count > 100));
}

#[test]
fn nested_holes_have_the_areas_of_their_rings() {
    // High within 10 m of the middle, and from 30 to 50 m: an island in a hole in a ring in a hole.
    let world = round_world(|away_m| 10.0 - away_m.min((away_m - 40.0).abs()), &[0.0], None);
    let chunks = meshed(&world, 16);
    assert_watertight(&world, &chunks);
    let (pi, land) = (std::f64::consts::PI, world.ground.terraces.as_ref().unwrap());
    let high_m2 = area_m2(&chunks, |slot, y_m| slot == TerraceSlot::Cap && y_m == 0.0);
    assert!((high_m2 / (pi * (100.0 + 2500.0 - 900.0)) - 1.0).abs() < 0.005, "{high_m2} m2");
    let wall_m2 = area_m2(&chunks, |slot, _| slot == TerraceSlot::CliffWall);
    assert!((wall_m2 / (2.0 * pi * 90.0 * -f64::from(land.floor_m())) - 1.0).abs() < 0.005);
    assert_eq!(TerraceMesher::new(&world).unwrap().borders().len(), 3);
}

#[test]
fn one_high_sample_is_an_island_even_on_a_chunks_corner_or_exactly_on_its_level() {
    for (peak_m, expected_m2) in [(4.0, 1.5), (2.0, 0.0)] {
        let source_m = Grid::from_fn(9, 9, |x, z| if (x, z) == (4, 4) { peak_m } else { 0.0 });
        let world = world_of(source_m, &[2.0], None);
        let chunks = meshed(&world, 4);
        assert_watertight(&world, &chunks);
        let cap_m2 = area_m2(&chunks, |slot, y_m| slot == TerraceSlot::Cap && y_m == 2.0);
        assert!(cap_m2 > 0.0 && (cap_m2 - expected_m2).abs() < 0.01, "{cap_m2} m2");
        let mesher = TerraceMesher::new(&world).unwrap();
        assert!(matches!(mesher.borders(), [one] if one.is_closed() && one.points.len() == 5));
        assert_eq!(world.height_at(0.0, 0.0), 2.0);
    }
}

#[test]
fn an_island_has_every_slot_where_its_heights_say_and_uvs_in_metres() {
    let world = island();
    let mesher = TerraceMesher::new(&world).unwrap();
    let chunks: Vec<_> = mesher.chunks().filter_map(|at| mesher.chunk(at)).collect();
    assert!(chunks.len() > 1 && mesher.chunk(UVec2::MAX).is_none());
    assert_watertight(&world, &chunks);
    assert_follows_surface(&world, &chunks, 0.12);
    // The beach climbs 1.2 m, and 0.42 m of that is wet.
    let ranges_m = [[3.0, 15.0], [1.2, 15.0], [0.42, 1.2], [0.0, 0.42], [-2.0, 0.0]];
    for (wanted, [low_m, high_m]) in TerraceSlot::ALL.into_iter().zip(ranges_m) {
        let own = triangles(&chunks).into_iter().filter(|(slot, _)| *slot == wanted);
        let heights_m: Vec<f32> = own.flat_map(|(_, corners)| corners.map(|it| it.y)).collect();
        let [least_m, most_m] =
            [f32::min, f32::max].map(|pick| heights_m.iter().copied().reduce(pick).unwrap());
        assert!((least_m - low_m).abs() < 0.01 && (most_m - high_m).abs() < 0.01, "{wanted:?}");
    }
    for TerraceChunk { mesh, wall_vertices, .. } in &chunks {
        let report = mesh.validate();
        assert!(report.faults.iter().all(|fault| fault.check == Check::NoArea), "{report}");
        let (walls, caps) = mesh.vertices.split_at(*wall_vertices);
        assert!(caps.iter().all(|vertex| vertex.uv_m == vertex.position_m.xz()));
        assert!(walls.iter().all(|vertex| vertex.uv_m.y == vertex.position_m.y));
        // Round a sample that is exactly on a level, a tiny wall is turned by 45 degrees or so.
        let outward = walls.iter().map(|it| it.normal.xz().dot(it.position_m.xz().normalize()));
        assert!(outward.clone().all(|cosine| cosine > 0.5));
        assert!(10 * outward.filter(|&cosine| cosine < 0.995).count() <= walls.len());
    }
    // Round a circle, u grows with the angle from where the border starts, whatever the chunk.
    let top = mesher.borders().iter().find(|border| border.kind == BorderKind::Cliff(3)).unwrap();
    let walls = chunks.iter().flat_map(|chunk| &chunk.mesh.vertices[..chunk.wall_vertices]);
    for vertex in walls.filter(|vertex| vertex.position_m.y == 15.0) {
        let turned =
            glam::Vec2::from_angle(vertex.uv_m.x / 20.0).rotate(top.points[0].top_m.xz().as_vec2());
        assert!(turned.distance(vertex.position_m.xz()) < 0.2, "{vertex:?}");
    }
}

#[test]
fn a_road_ramps_through_the_walls_and_the_mesh_stays_closed() {
    let mut world = island();
    let (mut road, mut works) = (Road::default(), Works::default());
    let point = |step: u8| {
        RoadPoint::new(DVec3::new(44.0 - 3.0 * f64::from(step), 1.2 + f64::from(step), 1.0))
    };
    (road.width_m, road.points) = (4.0, (0..14).map(point).collect());
    works.roads.push(road);
    world.places = Some(Arc::new(Places::new(world.ground.key, &world, works)));
    let chunks = meshed(&world, 8);
    assert_watertight(&world, &chunks);
    assert_follows_surface(&world, &chunks, 0.45);
    let walls = triangles(&chunks).into_iter().filter(|(slot, _)| *slot == TerraceSlot::CliffWall);
    let is_on_road = |at: &Vec3| (6.0..43.0).contains(&at.x) && (at.z - 1.0).abs() < 1.0;
    assert!(!walls.into_iter().any(|(_, corners)| corners.iter().any(is_on_road)));
}

#[test]
fn a_border_keeps_its_id_when_the_land_changes_elsewhere() {
    let ids = |peaks: &[(usize, usize)]| {
        let source_m =
            Grid::from_fn(12, 12, |x, z| if peaks.contains(&(x, z)) { 5.0 } else { 0.0 });
        let mesher = TerraceMesher::new(&world_of(source_m, &[2.0, 4.0], None)).unwrap();
        mesher.borders().iter().map(|border| border.id).collect::<Vec<_>>()
    };
    let (before, after) = (ids(&[(8, 8)]), ids(&[(2, 3), (0, 6), (8, 8)]));
    assert!(before.len() == 2 && after.len() == 6 && after.is_sorted_by(|a, b| a < b));
    assert!(before.iter().all(|id| after.contains(id)));
}

#[test]
fn clearance_is_the_distance_to_the_nearest_border() {
    let world = island();
    let (mesher, mut random) = (TerraceMesher::new(&world).unwrap(), mulberry32(8));
    let walls =
        mesher.borders().iter().filter(|border| matches!(border.kind, BorderKind::Cliff(_)));
    let chords: Vec<_> = walls
        .flat_map(|it| it.points.windows(2).map(|it| [it[0].top_m.xz(), it[1].top_m.xz()]))
        .collect();
    for _ in 0..1500 {
        let place_m = DVec2::new(random.between(-70.0, 70.0), random.between(-67.0, 67.0));
        let true_m = chords
            .iter()
            .map(|&ends| nearest_on(ends, place_m).1.length())
            .fold(f64::MAX, f64::min);
        let over_m = world.ground.cliff_clearance_m(place_m) - true_m;
        assert!(
            (-1e-9..if true_m < 1.5 { 1e-9 } else { 3.0 }).contains(&over_m),
            "{over_m} m at {place_m}"
        );
    }
}

#[test]
fn anchors_stand_beside_their_borders_and_face_down_the_cone() {
    let world = island();
    let mesher = TerraceMesher::new(&world).unwrap();
    let mut counts = BTreeMap::new();
    for (kind, anchor) in mesher.anchors() {
        *counts.entry(kind.name()).or_insert(0) += 1;
        let (away_m, terrace) = (anchor.position_m.xz().length(), anchor.terrace);
        let expected_m = match kind {
            AnchorKind::CliffTop(_) => [0.0, 43.0, 31.0, 19.0][terrace],
            AnchorKind::CliffToe(_) => [45.0, 33.0, 21.0][terrace],
            AnchorKind::Shore(_) => 49.0,
            AnchorKind::Open => away_m,
        };
        assert!((away_m - expected_m).abs() < 0.1, "{kind:?} is {away_m} m out");
        assert_eq!(anchor.position_m.y, world.height_at(anchor.position_m.x, anchor.position_m.z));
        assert!(terrace == 0 || anchor.slope_degrees == 0.0);
        assert!(away_m < 12.0 || anchor.facing.xz().dot(anchor.position_m.xz() / away_m) > 0.8);
        assert!((anchor.frame().determinant() - 1.0).abs() < 1e-9);
    }
    // 603 m of walls and 314 m of shore, at one every 6 m.
    assert_eq!([counts["cliff_top"], counts["cliff_toe"], counts["shore"]], [101, 101, 52]);
    assert_eq!(world.anchor_at(1e6, 0.0), None);
}

#[test]
fn land_with_nothing_to_cut_has_one_cap_or_no_mesh() {
    let flat = |height_m, sea_level_m| {
        world_of(Grid::from_fn(5, 4, |_, _| height_m), &[f32::NAN, -9.0], sea_level_m)
    };
    assert_eq!(triangles(&meshed(&flat(7.0, None), 64)).len(), 2);
    assert!(meshed(&flat(-7.0, Some(0.0)), 64).is_empty());
    assert_eq!(flat(7.0, None).ground.cliff_clearance_m(DVec2::NAN), f64::INFINITY);
    assert_eq!(island().anchor_at(f64::NAN, 0.0), None);
}
