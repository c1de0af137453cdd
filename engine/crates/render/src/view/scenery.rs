//! The plants, rocks and buildings round a place, each as a stack of upright cylinders.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_recipe::{Flora, Leaf, Prop, PropForm, Species};
use landloom_world::{InstanceClass, SizeLayer, Structure, StructureKind, World};

use super::usual_sun;
use crate::Camera;

/// Bushes and boulders matter only this near.
const UNDERGROWTH_M: f64 = 28.0;
/// The kind of every structure, which no species has.
const BUILT: u16 = u16::MAX;

/// An upright cylinder, measured from the foot of its plant or rock.
#[derive(Clone, Copy)]
pub struct Tier {
    pub heights_m: [f64; 2],
    pub radius_m: f64,
}

/// From the ground up.
type Shape = [Tier; 4];

pub struct Thing {
    pub foot: DVec3,
    pub tiers: Shape,
    /// That of its widest tier.
    pub radius_m: f64,
    pub kind: u16,
    pub class: InstanceClass,
}

impl Thing {
    pub fn new(foot: DVec3, shape: Shape, scale: f64, kind: u16, class: InstanceClass) -> Self {
        let tiers = shape.map(|Tier { heights_m, radius_m }| Tier {
            heights_m: heights_m.map(|height_m| height_m * scale),
            radius_m: radius_m * scale,
        });
        let radius_m = tiers.iter().map(|tier| tier.radius_m).fold(0.0, f64::max);
        Self { foot, tiers, radius_m, kind, class }
    }

    /// A structure, as a row of as many as its length needs. What stands lower than an eye is left out.
    fn row_of(structure: &Structure) -> impl Iterator<Item = Self> {
        let size_m = structure.size_m.as_dvec3();
        let (length_m, width_m) = (size_m.x.max(size_m.z), size_m.x.min(size_m.z));
        let is_low = size_m.y < 1.5 || structure.kind == StructureKind::Bridge;
        let count =
            if is_low { 0 } else { (length_m / width_m.max(1.0)).round().clamp(1.0, 16.0) as u32 };
        // Under a roof about half as high as it is wide.
        let tier = |low: f64, high: f64, radius: f64| Tier {
            heights_m: [low, high].map(|share| size_m.y + share * width_m),
            radius_m: radius * width_m,
        };
        let walls = Tier { heights_m: [-2.0, size_m.y], radius_m: 0.62 * width_m };
        let shape = [walls, tier(0.0, 0.17, 0.58), tier(0.17, 0.34, 0.45), tier(0.34, 0.5, 0.3)];
        let along = structure.axes()[usize::from(size_m.z > size_m.x)] * length_m;
        (0..count).map(move |index| {
            let way = along * ((f64::from(index) + 0.5) / f64::from(count) - 0.5);
            let foot = structure.position_m + DVec3::new(way.x, 0.0, way.y);
            Self::new(foot, shape, 1.0, BUILT, InstanceClass::LargeRock)
        })
    }

    pub fn is_built(&self) -> bool {
        self.kind == BUILT
    }

    /// The way from a point to its side, which is negative from within.
    pub fn clearance_m(&self, point: DVec3) -> f64 {
        let (away_m, up_m) = (self.foot.xz().distance(point.xz()), point.y - self.foot.y);
        let to_tier = |&Tier { heights_m: [low_m, high_m], radius_m }: &Tier| {
            (away_m - radius_m).max(low_m - up_m).max(up_m - high_m)
        };
        self.tiers.iter().map(to_tier).fold(f64::MAX, f64::min)
    }
}

/// The shape of each of a world's kinds.
pub struct Shapes {
    shapes: Vec<Shape>,
    flowers: Vec<bool>,
}

impl Shapes {
    /// Views do not move when a species is reshaped, so these are the built-in species' shapes.
    pub fn of(world: &World) -> Self {
        let flora = Flora::default();
        let kinds = world.scatter.iter().flat_map(|scatter| &scatter.kinds);
        let shapes = kinds.clone().map(|kind| {
            let stand_in = match kind.class {
                InstanceClass::Tree => "oak",
                InstanceClass::LargeRock => "outcrop",
                _ => "bush",
            };
            let found = shape_of(&flora, &kind.species).or_else(|| shape_of(&flora, stand_in));
            found.unwrap_or([Tier { heights_m: [0.0; 2], radius_m: 0.0 }; 4])
        });
        let forms = kinds.map(|kind| flora.props.get(&kind.species).map(|prop| prop.form));
        let flowers = forms
            .map(|it| matches!(it, Some(PropForm::Daisies | PropForm::Cups | PropForm::Spikes)));
        Self { shapes: shapes.collect(), flowers: flowers.collect() }
    }

    /// What an eye within `roam_m` of a place could see within `reach_m` of itself.
    pub fn things(&self, world: &World, place: DVec3, reach_m: f64, roam_m: f64) -> Vec<Thing> {
        let structures = world.places.iter().flat_map(|places| &places.works().structures);
        let is_near = |it: &&Structure| it.position_m.xz().distance(place.xz()) < reach_m + roam_m;
        let built = structures.filter(is_near).flat_map(Thing::row_of);
        let Some(scatter) = &world.scatter else { return built.collect() };
        let near =
            |layer, reach_m: f64| world.instances_near(layer, place.x, place.z, reach_m + roam_m);
        let mut undergrowth = near(SizeLayer::Medium, UNDERGROWTH_M);
        undergrowth.retain(|it| world.water_at(it.position.x, it.position.z).is_none());
        let things = near(SizeLayer::Large, reach_m).into_iter().chain(undergrowth).map(|it| {
            let (shape, kind) =
                (self.shapes[usize::from(it.kind)], &scatter.kinds[usize::from(it.kind)]);
            Thing::new(it.position, shape, it.scale.into(), it.kind, kind.class)
        });
        things.chain(built).collect()
    }

    /// From 0 to 1: how well small plants and stones furnish the ground just before a camera.
    pub fn foreground(&self, world: &World, camera: &Camera) -> f64 {
        let ahead = camera.position + 9.0 * camera.forward();
        let found = world.instances_near(SizeLayer::Small, ahead.x, ahead.z, 4.0);
        let flowers = found.iter().filter(|it| self.flowers[usize::from(it.kind)]).count();
        0.5 * (found.len() as f64 / 20.0).min(1.0) + 0.5 * (flowers as f64 / 25.0).min(1.0)
    }
}

pub fn shape_of(flora: &Flora, name: &str) -> Option<Shape> {
    flora.species.get(name).map(plant_shape).or_else(|| flora.props.get(name).map(prop_shape))
}

fn plant_shape(species: &Species) -> Shape {
    let (crown, strands, height_m) = (&species.crown, &species.strands, species.height_m);
    let has_curtain = strands.count > 0 && !strands.creepers;
    let hem = if has_curtain { (crown.base - strands.length).max(0.05) } else { crown.base };
    // Bare boughs hide little.
    let width = crown.width * if species.leaf == Leaf::Leafless { 0.2 } else { 0.5 };
    let widest = crown.base + crown.widest * (1.0 - crown.base);
    let level = |share: f32| widest + share * (1.0 - widest);
    let narrowed =
        |share: f32| width * (1.0 - share.powf(crown.fullness)).powf(crown.fullness.recip());
    [
        (0.0, hem, species.trunk.radius),
        (hem, level(0.3), narrowed(0.1)),
        (level(0.3), level(0.65), narrowed(0.48)),
        (level(0.65), 1.0, narrowed(0.82)),
    ]
    .map(|tier| tier_of(height_m, tier))
}

fn prop_shape(prop: &Prop) -> Shape {
    [(0.0, 0.25, 0.5), (0.25, 0.5, 0.42), (0.5, 0.75, 0.32), (0.75, 1.0, 0.18)]
        .map(|(low, high, radius)| tier_of(prop.height_m, (low, high, radius * prop.width)))
}

fn tier_of(height_m: f32, (low, high, radius): (f32, f32, f32)) -> Tier {
    let [low_m, high_m, radius_m] = [low, high, radius].map(|share| f64::from(share * height_m));
    Tier { heights_m: [low_m, high_m], radius_m }
}

/// Whether one of the things keeps the usual sun off a point.
pub fn is_shaded_by(things: &[Thing], point: DVec3) -> bool {
    let sun = usual_sun();
    let (sunward, climb) = (sun.xz().normalize(), sun.y / sun.xz().length());
    things.iter().any(|thing| {
        let way = thing.foot - point;
        let DVec2 { x: on_m, y: aside_m } =
            DVec2::new(way.xz().dot(sunward), way.xz().perp_dot(sunward).abs());
        let is_crossed = |tier: &Tier| {
            let half_m = (tier.radius_m.powi(2) - aside_m.powi(2)).sqrt();
            let [low_m, high_m] = tier.heights_m.map(|height_m| height_m + way.y);
            (on_m - half_m) * climb < high_m && (on_m + half_m) * climb > low_m.max(0.0)
        };
        aside_m < thing.radius_m
            && thing.tiers.iter().filter(|tier| aside_m < tier.radius_m).any(is_crossed)
    })
}
