//! What a walker finds of a cave's rock. Its features are hulls like any other.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::senses::{Floor, Senses};
use crate::support::Patch;
use crate::triangle::{self, Triangle};
use crate::{Area, Footprint, Proxy, ProxyShape, cave};

impl Senses<'_> {
    fn each_cave_face(&self, area: Area, visit: &mut dyn FnMut(&Proxy, Triangle)) {
        if self.colliders.world().underground.is_none() {
            return;
        }
        self.each_solid(area, &mut |proxy| {
            if let ProxyShape::Mesh(mesh) = &proxy.shape {
                mesh.faces_in(area).for_each(|face| visit(proxy, face));
            }
        });
    }

    /// The land under its feet: the ground, a cave's floor, or the rock round a mouth.
    pub fn land(&self, feet: DVec3) -> Floor {
        let (world, ground) = (self.colliders.world(), self.ground(feet.xz()));
        let Some(underground) = &world.underground else { return ground };
        let (mut under, mut over): (Option<Floor>, Option<Floor>) = (None, None);
        self.each_cave_face(Area::around(feet.x, feet.z, 0.0), &mut |proxy, face| {
            let Some(DVec3 { y: y_m, .. }) = triangle::point_over(face, feet.xz()) else { return };
            let normal = triangle::normal(face);
            // Where it is steeper, the rock above a step's height pushes the walker off.
            let shown = if normal.y >= self.least_up { normal } else { DVec3::Y };
            let floor = Floor {
                y_m,
                normal: shown,
                kind: proxy.kind,
                friction: proxy.material.friction.into(),
            };
            match y_m <= feet.y + self.options.step_m {
                true if normal.y > 0.0 && under.is_none_or(|it| it.y_m < y_m) => {
                    under = Some(floor)
                }
                false if normal.y > 0.0 && over.is_none_or(|it| y_m < it.y_m) => over = Some(floor),
                _ => {}
            }
        });
        match underground.is_hole_at(feet.x, feet.z) || cave::is_within(world, feet) {
            true => under.or(over).unwrap_or(ground),
            false => under.filter(|rock| rock.y_m > ground.y_m).unwrap_or(ground),
        }
    }

    /// The lowest of a cave's roof over a disc, above a step's height.
    pub fn cave_roof_m(&self, feet: DVec3, radius_m: f64) -> f64 {
        let (patch, mut roof_m) = (Patch::new(Footprint::Disc { radius_m }, feet.xz()), f64::MAX);
        self.each_cave_face(patch.area(), &mut |_, face| {
            if triangle::normal(face).y <= -self.least_up
                && let Some(point) = patch.extreme(face, -1.0)
                && point.y > feet.y + self.options.step_m
            {
                roof_m = roof_m.min(point.y);
            }
        });
        roof_m
    }

    /// The way out from the nearest of a cave's rock, or of a terrace's wall, between two heights, and how far off that is.
    pub fn cave_wall(&self, feet: DVec3, heights_m: [f64; 2]) -> Option<(DVec2, f64)> {
        let mut nearest: Option<(DVec2, f64)> = None;
        let area = Area::around(feet.x, feet.z, self.options.radius_m);
        let mut meet = |face: Triangle| {
            let Some(offset_m) = offset_from_slice_m(face, heights_m, feet.xz()) else { return };
            let away_m = offset_m.length();
            if nearest.is_none_or(|(_, nearest_m)| away_m < nearest_m) {
                let out = triangle::normal(face).xz().normalize_or(DVec2::X);
                nearest = Some((if away_m > 1e-6 { offset_m / away_m } else { out }, away_m));
            }
        };
        self.each_cave_face(area, &mut |_, face| meet(face));
        if self.colliders.world().ground.terraces.is_some() {
            for cell in self.colliders.tiles_near(area).map(|tile| self.colliders.cell(tile)) {
                let faces = cell.field.mesh.iter().flat_map(|mesh| mesh.faces_in(area));
                faces.filter(|&face| crate::ground::terraces::is_upright(face)).for_each(&mut meet);
            }
        }
        nearest
    }
}

/// The way on the map to a place from the outline of a triangle's slice between two heights.
fn offset_from_slice_m(face: Triangle, [low_m, high_m]: [f64; 2], place_m: DVec2) -> Option<DVec2> {
    let (mut outline_m, mut count) = ([DVec2::ZERO; 6], 0);
    for [from, to] in triangle::edges(face) {
        if from.y.max(to.y) >= low_m && from.y.min(to.y) <= high_m {
            for end in [from, to] {
                let y_m = end.y.clamp(low_m, high_m);
                let cut = if y_m == end.y {
                    end
                } else {
                    from.lerp(to, (y_m - from.y) / (to.y - from.y))
                };
                (outline_m[count], count) = (cut.xz(), count + 1);
            }
        }
    }
    let side = |at: usize| {
        landloom_world::nearest_on([outline_m[at], outline_m[(at + 1) % count]], place_m).1
    };
    (0..count).map(side).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}
