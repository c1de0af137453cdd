//! A patch's caps and walls, as one mesh.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec2, Vec3};
use landloom_mesh::{Group, GroupKind, Mesh, Vertex};

use crate::caps::Caps;
use crate::patch::Patch;
use crate::plan::{Plan, Point};
use crate::{BorderKind, BorderPoint};

/// A wall is shaded smoothly round a corner whose half angle has a greater cosine than this.
const SMOOTH_CORNER: f64 = 0.85;

/// What a triangle of terraced land is. A mesh's groups have these as their slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TerraceSlot {
    /// A terrace's top.
    Cap,
    /// A wall between two terraces.
    CliffWall,
    /// The upper part of a beach.
    DryBeach,
    /// The part of a beach next to the sea. It names the ground, and is not wet of itself.
    WetBeach,
    /// The sea's bed, from the shoreline out to the waterline.
    Seabed,
}

impl TerraceSlot {
    /// All of them, in the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::Cap, Self::CliffWall, Self::DryBeach, Self::WetBeach, Self::Seabed];

    /// Its name in exports.
    pub fn name(self) -> &'static str {
        ["cap", "cliff_wall", "dry_beach", "wet_beach", "seabed"][self as usize]
    }

    fn of(patch: &Patch, band: usize) -> Self {
        let shore = [Self::Seabed, Self::Seabed, Self::WetBeach, Self::DryBeach];
        shore.get(band).copied().filter(|_| patch.land.shore_lines() > 0).unwrap_or(Self::Cap)
    }
}

/// Why an edge has only one face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// The visible seabed ends there.
    Waterline,
    /// The next chunk has the other face, unless the world ends there.
    ChunkBorder,
}

/// A square of terraced land.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TerraceChunk {
    /// Its triangles, placed in the world, with a group for each [`TerraceSlot`] that it has. UVs
    /// are x and z or, on a wall, the distance along the border and the height.
    pub mesh: Mesh,
    /// The mesh's first so many vertices are the walls', in pairs: a toe, and the top above it.
    pub wall_vertices: usize,
    /// The ends of every edge that has one face. All others have two.
    pub open_edges: Vec<([Vec3; 2], Opening)>,
}

/// A chunk in the making.
struct Assembly<'a> {
    patch: &'a Patch<'a>,
    vertices: Vec<Vertex>,
    indices: [Vec<u32>; TerraceSlot::ALL.len()],
}

impl TerraceChunk {
    /// `stretch` gives the points of a border at the ends of a chord.
    pub(crate) fn new<'a>(
        patch: &Patch,
        stretch: impl Fn(&landloom_world::Chord) -> Option<&'a [BorderPoint]>,
    ) -> Self {
        let plan = Plan::new(patch);
        let mut assembly = Assembly { patch, vertices: Vec::new(), indices: Default::default() };
        for (chord, run) in plan.chords.iter().filter(|(it, _)| it.line >= patch.land.shore_lines())
        {
            if let Some([from, to]) = stretch(chord) {
                assembly.add_wall(run.iter().map(|&number| plan.points[number]), from, to);
            }
        }
        let wall_vertices = assembly.vertices.len();
        assembly.add_caps(&Caps::new(patch, &plan));

        let (mut indices, mut groups) = (Vec::new(), Vec::new());
        for (slot, own) in (0..).zip(assembly.indices).filter(|(_, own)| !own.is_empty()) {
            let first = indices.len() as u32;
            indices.extend(own);
            groups.push(Group::new(slot, GroupKind::Sheet, first..indices.len() as u32));
        }
        let mut mesh = Mesh::from_arrays(assembly.vertices, indices, groups);
        mesh.error_m = patch.least_tolerance_m as f32;
        Self { mesh, wall_vertices, open_edges: open_edges(patch, &plan) }
    }
}

fn position_m(patch: &Patch, point: &Point, height_m: f64) -> Vec3 {
    let place_m = patch.land.place_m(point.at);
    DVec3::new(place_m.x, height_m, place_m.y).as_vec3()
}

impl Assembly<'_> {
    fn add_wall(&mut self, run: impl Iterator<Item = Point>, from: &BorderPoint, to: &BorderPoint) {
        let (onward_m, first) =
            (to.top_m.with_y(0.0) - from.top_m.with_y(0.0), self.vertices.len());
        let flat = -DVec2::new(onward_m.x, onward_m.z).perp().normalize_or_zero();
        let [first_facing, last_facing] = [from, to]
            .map(|end| if end.facing.dot(flat) > SMOOTH_CORNER { end.facing } else { flat });
        for point in run {
            let gone_m =
                self.patch.land.place_m(point.at).distance(DVec2::new(from.top_m.x, from.top_m.z));
            let facing = first_facing.lerp(last_facing, gone_m / onward_m.length()).as_vec2();
            for height_m in point.heights_m {
                let (normal, uv_m) = (
                    Vec3::new(facing.x, 0.0, facing.y),
                    DVec2::new(from.along_m + gone_m, height_m),
                );
                let position_m = position_m(self.patch, &point, height_m);
                self.vertices.push(
                    Vertex::new(position_m, normal, onward_m.as_vec3(), uv_m.as_vec2()).mirrored(),
                );
            }
        }
        for toe in (first as u32..self.vertices.len() as u32 - 2).step_by(2) {
            let [top, next_toe, next_top] = [toe + 1, toe + 2, toe + 3];
            // Where a ramp has worn the wall away, the caps meet each other.
            for (upright, triangle) in
                [(toe, [top, next_toe, toe]), (next_toe, [top, next_top, next_toe])]
            {
                let [toe_m, top_m] =
                    [0, 1].map(|end| self.vertices[upright as usize + end].position_m);
                if toe_m != top_m {
                    self.indices[TerraceSlot::CliffWall as usize].extend(triangle);
                }
            }
        }
    }

    fn add_caps(&mut self, caps: &Caps) {
        let mut numbers = BTreeMap::new();
        for &(band, corners) in &caps.triangles {
            for corner in corners {
                let number = *numbers.entry((corner, band)).or_insert_with(|| {
                    self.vertices.push(cap_vertex(self.patch, &caps.points[corner], band));
                    self.vertices.len() as u32 - 1
                });
                self.indices[TerraceSlot::of(self.patch, band) as usize].push(number);
            }
        }
    }
}

fn cap_vertex(patch: &Patch, point: &Point, band: usize) -> Vertex {
    const FEEL_M: f64 = 0.1;
    let (place_m, terrace) = (patch.land.place_m(point.at), patch.terrace_of(band));
    let height_m = |by_m: DVec2| patch.world.surface_of_terrace(terrace, place_m + by_m);
    let [east, south] = DVec2::AXES.map(|way| height_m(-way * FEEL_M) - height_m(way * FEEL_M));
    let normal = DVec3::new(east, 2.0 * FEEL_M, south).as_vec3();
    let position_m = position_m(patch, point, point.height_m(band));
    Vertex::new(position_m, normal, Vec3::X, Vec2::new(position_m.x, position_m.z)).mirrored()
}

fn open_edges(patch: &Patch, plan: &Plan) -> Vec<([Vec3; 2], Opening)> {
    let is_waterline = |line| BorderKind::of(patch.land, line) == BorderKind::Waterline;
    let waterlines = plan.chords.iter().filter(|(chord, _)| is_waterline(chord.line));
    let sides = plan.sides.iter().filter(|(band, _)| !patch.is_deep(*band));
    let runs = (waterlines.map(|(chord, run)| (chord.line + 1, run, Opening::Waterline)))
        .chain(sides.map(|(band, run)| (*band, run, Opening::ChunkBorder)));
    let level = runs.flat_map(|(band, run, opening)| {
        let corner_m = move |number: usize| {
            position_m(patch, &plan.points[number], plan.points[number].height_m(band))
        };
        run.windows(2).map(move |ends| ([corner_m(ends[0]), corner_m(ends[1])], opening))
    });
    let upright = (plan.points.iter().filter(|point| patch.is_on_border(point.at)))
        .map(|point| (point.heights_m.map(|m| position_m(patch, point, m)), Opening::ChunkBorder));
    level.chain(upright.filter(|([toe_m, top_m], _)| toe_m != top_m)).collect()
}
