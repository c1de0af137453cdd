//! What a walker finds under, over and beside it.
//!
//! It is an upright cylinder. Whatever is between its step's height and its head is a wall, and
//! any face that is lower and level enough is a floor.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{WalkerOptions, outline};
use crate::error::FARTHEST_M;
use crate::solid::Placed;
use crate::support::{Patch, extreme};
use crate::{Area, Colliders, Footprint, Proxy, ProxyKind, SupportQuery, triangle};

/// The ground's slope is felt this far each way, so that a short steep bit is only a step.
const FEEL_M: f64 = 0.4;
/// Floors and ceilings are felt under this share of the radius, and so never on a wall.
const SOLE: f64 = 0.9;
/// A wall that is entered by less than this is only touched.
const TOUCH_M: f64 = 1e-3;
const MOST_PUSHES: u32 = 8;
/// As a share of its height.
const HIPS: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub y_m: f64,
    pub normal: DVec3,
    pub kind: ProxyKind,
    pub friction: f64,
}

/// The side of something that stopped the walker.
#[derive(Clone, Copy)]
pub struct Wall {
    pub normal: DVec2,
    pub is_trunk: bool,
}

pub struct Senses<'a> {
    pub colliders: &'a Colliders,
    pub options: WalkerOptions,
    /// The least upward part of the normal of what it can walk on.
    pub least_up: f64,
    /// Where its middle may be.
    pub bounds: Area,
}

impl<'a> Senses<'a> {
    pub fn new(colliders: &'a Colliders, options: WalkerOptions) -> Self {
        let options = options.sound();
        let half_m = (Area::of(colliders.world()).max_m - options.radius_m).max(DVec2::ZERO);
        let least_up = libm::cos(options.slope_degrees.to_radians());
        Self { colliders, options, least_up, bounds: Area::about(DVec2::ZERO, half_m) }
    }

    pub fn ground(&self, place_m: DVec2) -> Floor {
        let (world, tile) = (Area::of(self.colliders.world()), self.colliders.tile_near(place_m));
        let cell = self.colliders.cell(tile);
        let height_m = |at_m: DVec2| match cell.field.area.contains(at_m.x, at_m.y) {
            true => cell.field.at(at_m).0,
            false => self.colliders.cell(self.colliders.tile_near(at_m)).field.at(at_m).0,
        };
        // A terrace's wall is no slope, so nothing beyond one is felt.
        let land = self.colliders.world().ground.terraces.as_deref();
        let is_own =
            |&at_m: &DVec2| land.is_none_or(|it| it.terrace_at(at_m) == it.terrace_at(place_m));
        let [east, south] = DVec2::AXES.map(|way| {
            let [from, to] = [-FEEL_M, FEEL_M].map(|m| {
                Some(world.nearest_to(place_m + way * m)).filter(is_own).unwrap_or(place_m)
            });
            (height_m(to) - height_m(from)) / from.distance(to).max(f64::MIN_POSITIVE)
        });
        Floor {
            y_m: cell.field.at(place_m).0,
            normal: DVec3::new(-east, 1.0, -south).normalize_or(DVec3::Y),
            kind: ProxyKind::Ground,
            friction: cell.ground.material.friction.into(),
        }
    }

    /// The ground, or the highest level face that it can step onto.
    pub fn floor(&self, feet: DVec3) -> Floor {
        let mut floor = self.land(feet);
        let most_m = feet.y + self.options.step_m;
        self.each_face(feet.xz(), [floor.y_m, most_m], 1.0, &mut |proxy, y_m, normal| {
            if floor.y_m < y_m && y_m <= most_m {
                let friction = proxy.material.friction.into();
                floor = Floor { y_m, normal, kind: proxy.kind, friction };
            }
        });
        floor
    }

    /// How high its feet can rise, up to `wanted_m`, before its head meets something.
    pub fn headroom_m(&self, feet: DVec3, wanted_m: f64) -> f64 {
        let WalkerOptions { step_m, height_m, .. } = self.options;
        let roof_m = self.cave_roof_m(feet, SOLE * self.options.radius_m);
        let mut most_m = wanted_m.min(roof_m - height_m);
        self.each_face(
            feet.xz(),
            [feet.y + step_m, wanted_m + height_m],
            -1.0,
            &mut |_, y_m, _| {
                if y_m > feet.y + step_m {
                    most_m = most_m.min(y_m - height_m);
                }
            },
        );
        most_m
    }

    /// The highest point over the sole of each near hull's floors, or the lowest of its ceilings.
    fn each_face(
        &self,
        place_m: DVec2,
        heights_m: [f64; 2],
        up: f64,
        visit: &mut dyn FnMut(&Proxy, f64, DVec3),
    ) {
        let radius_m = SOLE * self.options.radius_m;
        let patch = Patch::new(Footprint::Disc { radius_m }, place_m);
        let area = patch.area();
        self.each_solid(area, &mut |proxy| {
            // Roots would only trip it.
            for hull in
                Placed::all(proxy, area, heights_m).filter(|_| proxy.kind != ProxyKind::Trunk)
            {
                let level = hull.faces().filter(|&(_, normal, is_cut)| {
                    normal.y * up >= self.least_up - 1e-9 && !is_cut
                });
                if let Some((point, face)) = extreme(&patch, level.map(|(face, ..)| face), up) {
                    visit(proxy, point.y, triangle::normal(face));
                }
            }
        });
    }

    /// One that reaches into several tiles may come more than once.
    pub(super) fn each_solid(&self, area: Area, visit: &mut dyn FnMut(&Proxy)) {
        for tile in self.colliders.tiles_near(area) {
            let cell = self.colliders.cell(tile);
            let solids = cell.solids.iter().chain(self.colliders.obstacles.in_tile(tile));
            solids.filter(|proxy| proxy.area.overlaps(&area)).for_each(&mut *visit);
        }
    }

    /// The wall that it is deepest in, and how deep.
    pub fn wall(&self, feet: DVec3) -> Option<(Wall, f64)> {
        let WalkerOptions { radius_m, step_m, height_m, .. } = self.options;
        let (area, mut places_m) = (Area::around(feet.x, feet.z, radius_m), Vec::new());
        let rock = self.cave_wall(feet, [feet.y + step_m, feet.y + height_m - TOUCH_M]);
        let mut deepest = (rock.filter(|&(_, away_m)| radius_m - away_m > TOUCH_M))
            .map(|(normal, away_m)| (Wall { normal, is_trunk: false }, radius_m - away_m));
        let mut meet = |places_m: &mut Vec<DVec2>, is_trunk: bool| {
            if !places_m.is_empty() {
                let (normal, away_m) = outline::way_out(places_m, feet.xz());
                if radius_m - away_m > deepest.map_or(TOUCH_M, |(_, depth_m)| depth_m) {
                    deepest = Some((Wall { normal, is_trunk }, radius_m - away_m));
                }
            }
            places_m.clear();
        };
        self.each_solid(area, &mut |proxy| {
            // A tree is taken whole and from the hips up, so that its roots neither catch the
            // walker in a notch nor keep it far off.
            let is_trunk = proxy.kind == ProxyKind::Trunk;
            let lowest_m = feet.y + step_m.max(if is_trunk { HIPS * height_m } else { 0.0 });
            let heights_m = [lowest_m, feet.y + height_m - TOUCH_M];
            for hull in Placed::all(proxy, if is_trunk { proxy.area } else { area }, heights_m) {
                hull.slice(heights_m, &mut places_m);
                if !is_trunk {
                    meet(&mut places_m, false);
                }
            }
            meet(&mut places_m, is_trunk);
        });
        deepest
    }

    /// Pushes it out of every wall and keeps it on the world, unless there is no room near.
    pub fn freed(&self, mut feet: DVec3) -> Option<(DVec3, Vec<Wall>)> {
        let mut walls = Vec::new();
        for _ in 0..MOST_PUSHES {
            let place_m = self.bounds.nearest_to(feet.xz());
            if let Some(normal) = (place_m - feet.xz()).try_normalize() {
                walls.push(Wall { normal, is_trunk: false });
            }
            feet = at_height(place_m, feet.y);
            let Some((wall, depth_m)) = self.wall(feet) else { return Some((feet, walls)) };
            feet += at_height(wall.normal * depth_m, 0.0);
            walls.push(wall);
        }
        None
    }

    /// The nearest place with room to stand on the ground or the ice.
    pub fn free_place_near(&self, place_m: DVec2) -> DVec3 {
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        const TRIES: u32 = 4000;
        let start_m = self.bounds.nearest_to(place_m);
        let stand = |turn: u32| {
            let (sine, cosine) = libm::sincos(GOLDEN_ANGLE * f64::from(turn));
            let away_m = self.options.radius_m.max(0.3) * f64::from(turn).sqrt();
            let place_m = self.bounds.nearest_to(start_m + DVec2::new(cosine, sine) * away_m);
            let top_m = self.colliders.world().top_at(place_m.x, place_m.y);
            let floor =
                Some(self.floor(at_height(place_m, top_m))).filter(|it| it.kind == ProxyKind::Ice);
            at_height(
                place_m,
                floor.unwrap_or_else(|| self.land(at_height(place_m, FARTHEST_M))).y_m,
            )
        };
        let is_free = |feet: &DVec3| self.wall(*feet).is_none() && self.floor(*feet).y_m <= feet.y;
        (0..TRIES).map(stand).find(is_free).unwrap_or_else(|| {
            let footprint = Footprint::Disc { radius_m: self.options.radius_m };
            let query = SupportQuery::at(at_height(start_m, FARTHEST_M), footprint, 0.0);
            self.colliders
                .support(&query)
                .map_or(stand(0), |top| at_height(start_m, top.position.y))
        })
    }
}

pub fn at_height(place_m: DVec2, y_m: f64) -> DVec3 {
    DVec3::new(place_m.x, y_m, place_m.y)
}

impl Colliders {
    /// The point on the ground, or on ice, that is about the nearest to a place and has room for a
    /// walker of this radius. It may be under water. With no room within 18 m, it is on top of
    /// what stands there. A place off the world counts as the nearest on it, and a NaN as 0.
    pub fn free_place_near(&self, x_m: f64, z_m: f64, radius_m: f64) -> DVec3 {
        let place_m = DVec2::new(x_m, z_m).map(|m| if m.is_nan() { 0.0 } else { m });
        let options = WalkerOptions { radius_m, ..WalkerOptions::default() };
        Senses::new(self, options).free_place_near(place_m)
    }
}
