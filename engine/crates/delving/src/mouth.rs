//! Entrances: the passage from the open ground to the first node that is buried.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::CaveNode;

use crate::rock::{Rock, node, onward, reach_m};

/// An entrance passage's least and greatest length.
const LENGTH_M: [u32; 2] = [6, 24];
/// The least rise over run that counts as a hillside.
pub const HILLSIDE: f64 = 0.22;
/// The steepest ground before a mouth, over this distance: a walker must be able to come to it.
const APRON: f64 = 0.46;
const APRON_M: f64 = 4.0;
/// How far the ground beside the floor may fall below it.
const LIP_M: f64 = 0.5;
/// The room left between a mouth's rough walls and anything built.
const BERTH_M: f64 = 1.0;

/// The first two nodes of a cave.
#[derive(Clone, Copy)]
pub struct Mouth {
    pub nodes: [CaveNode; 2],
    /// The slope of the ground before it.
    apron: f64,
}

impl Mouth {
    /// The shortest entrance from a place along a heading, with a floor that falls by `fall`.
    pub fn new(
        rock: Rock,
        place_m: DVec2,
        heading: DVec2,
        size_m: [f64; 2],
        fall: f64,
    ) -> Option<Self> {
        let outer = node(DVec3::new(place_m.x, rock.ground_m(place_m), place_m.y), size_m);
        let is_free = |place_m: DVec2| {
            let needed_m = (reach_m(&outer) + BERTH_M).min(7.0);
            rock.0.places.as_ref().is_none_or(|places| places.clearance_m(place_m) > needed_m)
                && rock.is_dry(place_m, reach_m(&outer) + 2.0)
        };
        let before_m = place_m - heading * APRON_M;
        let apron = (rock.ground_m(before_m) - outer.floor_m.y).abs() / APRON_M;
        if apron > APRON || !rock.is_dry(before_m, 1.0) {
            return None;
        }
        let side_m = heading.perp() * (size_m[0] / 2.0);
        for run_m in (0..=LENGTH_M[1]).step_by(2) {
            let inner = node(onward(outer.floor_m, heading, run_m.into(), fall), size_m);
            let (here_m, floor_m) = (inner.floor_m.xz(), inner.floor_m.y);
            let is_sunk = |at_m: &DVec2| rock.ground_m(*at_m) >= floor_m - LIP_M;
            if !is_free(here_m) || ![here_m - side_m, here_m, here_m + side_m].iter().all(is_sunk) {
                return None;
            }
            if run_m >= LENGTH_M[0] && rock.covers_node(&inner) {
                return Some(Self { nodes: [outer, inner], apron });
            }
        }
        None
    }

    /// The best entrance that leads uphill from any of some places. It is as nearly level as the
    /// hill allows: `falls` are tried in turn.
    pub fn in_hillside(
        rock: Rock,
        places_m: impl Iterator<Item = DVec2>,
        size_m: [f64; 2],
        falls: [f64; 2],
    ) -> Option<Self> {
        let mouths = places_m.filter_map(|place_m| {
            let heading = rock.rise(place_m).try_normalize()?;
            let ahead_m = place_m + heading * 8.0;
            (rock.rise(ahead_m).dot(heading) >= HILLSIDE).then_some(())?;
            let mouth = |fall| Self::new(rock, place_m, heading, size_m, fall);
            mouth(falls[0]).filter(|it| it.length_m() < 17.0).or_else(|| mouth(falls[1]))
        });
        mouths.min_by(|a, b| a.awkwardness().total_cmp(&b.awkwardness()))
    }

    pub fn place_m(&self) -> DVec2 {
        self.nodes[0].floor_m.xz()
    }

    pub fn heading(&self) -> DVec2 {
        (self.nodes[1].floor_m.xz() - self.place_m()).normalize()
    }

    fn length_m(&self) -> f64 {
        self.nodes[1].floor_m.xz().distance(self.place_m())
    }

    /// A short level way into a steep face, from gentle ground, has least.
    fn awkwardness(&self) -> f64 {
        self.length_m() + (self.nodes[0].floor_m.y - self.nodes[1].floor_m.y) + 14.0 * self.apron
    }
}
