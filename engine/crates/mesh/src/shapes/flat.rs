//! Flat sheets: a level grid, and the cards that leaves are cut from.

use glam::{Vec2, Vec3};

use crate::vertex::square_to;
use crate::{GroupKind, Shape, Vertex, Writer};

const MOST_CELLS: u32 = 2048;

/// A level rectangle about the origin, facing up. Its `u` is east and its `v` is north.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    size_m: Vec2,
    cells: [u32; 2],
}

impl Plane {
    /// One quad, `width_m` along x and `depth_m` along z.
    pub fn new(width_m: f32, depth_m: f32) -> Self {
        Self { size_m: Vec2::new(width_m, depth_m), cells: [1, 1] }
    }

    /// Divides it into a grid, of 1 to 2,048 cells each way.
    #[must_use]
    pub fn cells(self, along_x: u32, along_z: u32) -> Self {
        Self { cells: [along_x, along_z], ..self }
    }
}

impl Shape for Plane {
    fn write(&self, writer: &mut Writer) {
        if !(writer.positive("a plane's width_m", self.size_m.x)
            && writer.positive("a plane's depth_m", self.size_m.y)
            && self.cells.iter().all(|&cells| {
                (1..=MOST_CELLS).contains(&cells)
                    || writer.refuse("a plane's cells", cells as f32, "from 1 to 2,048")
            }))
        {
            return;
        }
        let [columns, rows] = self.cells;
        let identity = writer.kind(GroupKind::Sheet).new_identities((columns + 1) * (rows + 1));
        for (x, y) in (0..=rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
            let share = Vec2::new(x as f32 / columns as f32, y as f32 / rows as f32);
            let uv_m = (share - 0.5) * self.size_m;
            let vertex = || Vertex::new(Vec3::new(uv_m.x, 0.0, -uv_m.y), Vec3::Y, Vec3::X, uv_m);
            let here = writer.put(identity + y * (columns + 1) + x, vertex);
            if x > 0 && y > 0 && !writer.has_failed() {
                let below = here - (columns + 1);
                writer.join([below - 1, below, here]);
                writer.join([below - 1, here, here - 1]);
            }
        }
    }
}

/// A rectangle that grows from the middle of its lower edge: a leaf, a spray of needles, a sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    size_m: Vec2,
    base_m: Vec3,
    up: Vec3,
    facing: Vec3,
    canopy: Option<(Vec3, f32)>,
    uvs_m: [Vec2; 2],
}

impl Card {
    /// A card that stands on the origin and faces +z, with UVs from zero to its size.
    pub fn new(width_m: f32, height_m: f32) -> Self {
        let size_m = Vec2::new(width_m, height_m);
        let uvs_m = [Vec2::ZERO, size_m];
        Self { size_m, base_m: Vec3::ZERO, up: Vec3::Y, facing: Vec3::Z, canopy: None, uvs_m }
    }

    /// Grows it from `base_m` along `up`, facing as nearly as it can towards `facing`.
    #[must_use]
    pub fn at(self, base_m: Vec3, up: Vec3, facing: Vec3) -> Self {
        Self { base_m, up, facing, ..self }
    }

    /// Bends its normals away from `centre_m` by `share`, from 0 to 1, so that many cards shade as
    /// one soft crown. Its front becomes the side away from that centre.
    #[must_use]
    pub fn canopy(self, centre_m: Vec3, share: f32) -> Self {
        Self { canopy: Some((centre_m, share)), ..self }
    }

    /// Sets the UVs of its lower left and upper right corners, to pick a part of an atlas.
    #[must_use]
    pub fn uvs_m(self, lower_left: Vec2, upper_right: Vec2) -> Self {
        Self { uvs_m: [lower_left, upper_right], ..self }
    }
}

impl Shape for Card {
    fn write(&self, writer: &mut Writer) {
        let (centre_m, share) = self.canopy.unwrap_or((self.base_m, 0.0));
        if !(writer.positive("a card's width_m", self.size_m.x)
            && writer.positive("a card's height_m", self.size_m.y)
            && writer.positive("the length of a card's up", self.up.length())
            && writer.not_negative("the length of a card's facing", self.facing.length())
            && ((0.0..=1.0).contains(&share)
                || writer.refuse("a card's canopy share", share, "from 0 to 1")))
        {
            return;
        }
        let up = self.up.normalize();
        let facing = square_to(up, self.facing);
        let right = up.cross(facing);
        let is_reversed = facing.dot(self.base_m - centre_m) < 0.0;
        let front = if is_reversed { -facing } else { facing };
        let uv_span_m = self.uvs_m[1] - self.uvs_m[0];

        let (identity, first) = (writer.new_identities(4), writer.next_index());
        for (corner, at) in (0..).zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]) {
            writer.put(identity + corner, || {
                let position_m =
                    self.base_m + right * (at.x - 0.5) * self.size_m.x + up * at.y * self.size_m.y;
                let normal = front.lerp((position_m - centre_m).normalize_or(front), share);
                let (tangent, uv_m) = (right * uv_span_m.x, self.uvs_m[0] + at * uv_span_m);
                let vertex = Vertex::new(position_m, normal.normalize_or(front), tangent, uv_m);
                if vertex.bitangent().dot(up) * uv_span_m.y < 0.0 {
                    vertex.mirrored()
                } else {
                    vertex
                }
            });
        }
        let [a, b, c, d] = if is_reversed { [0, 3, 2, 1] } else { [0, 1, 2, 3] }.map(|k| first + k);
        writer.kind(GroupKind::Sheet).join([a, b, c]);
        writer.join([a, c, d]);
    }
}
