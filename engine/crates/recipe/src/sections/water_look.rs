//! How water looks and moves.

use landloom_base::Params;

/// How water looks and moves. Changing these regenerates nothing.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterLook {
    /// How quickly water hides its bed. Lower is clearer.
    #[param(default = 1.3, range = 0.0..=50.0, slider = 0.0..=6.0, unit = "×")]
    pub absorption: f32,

    /// The share of the sky's colour that a deep lake gives back.
    #[param(default = [0.1, 0.16, 0.17], range = 0.0..=1.0, color)]
    pub lake_murk: [f32; 3],

    /// The same for a river.
    #[param(default = [0.22, 0.3, 0.32], range = 0.0..=1.0, color)]
    pub river_murk: [f32; 3],

    /// The sea over its shelves, and any still shallows with refraction off.
    #[param(default = [0.0497, 0.305, 0.3916], range = 0.0..=1.0, color)]
    pub shallow_color: [f32; 3],

    /// The open sea, and any deep still water with refraction off.
    #[param(default = [0.0056, 0.0782, 0.1878], range = 0.0..=1.0, color)]
    pub deep_color: [f32; 3],

    /// How far the swell rises above the sea's level in fair weather.
    #[param(default = 0.16, range = 0.0..=3.0, slider = 0.0..=1.5)]
    pub swell_m: f32,

    /// Shades still water as flat triangles.
    #[param(default = false)]
    pub faceted: bool,

    /// Freezes all water, from a few floes to a closed sheet. Cold biomes have ice of their own.
    #[param(default = 0.0, range = 0.0..=1.0)]
    pub ice: f32,

    /// Whether the bed is seen bent and tinted through the surface. Low quality has it off.
    #[param(default = true)]
    pub refraction: bool,

    /// The swell and the ripples of still water.
    #[params]
    pub waves: WaterWaves,

    /// What shows through the surface.
    #[params]
    pub depths: WaterDepths,

    /// What the surface mirrors.
    #[params]
    pub reflection: WaterReflection,

    /// The foam of still water.
    #[params]
    pub foam: WaterFoam,

    /// Running water.
    #[params]
    pub rivers: WaterFlow,
}

/// The swell and the ripples of still water.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterWaves {
    /// From one crest of the swell to the next. A gale adds waves up to seven times as long.
    #[param(default = 9.0, range = 0.5..=100.0, slider = 2.0..=40.0, log)]
    pub length_m: f32,

    /// How fast the swell runs. At 1 it keeps the pace of real waves in deep water.
    #[param(default = 0.7, range = 0.0..=4.0, slider = 0.0..=2.0, unit = "×")]
    pub speed: f32,

    /// How much the wind raises the waves.
    #[param(default = 1.0, range = 0.0..=3.0, unit = "×")]
    pub wind_growth: f32,

    /// How strongly small ripples ruffle the surface.
    #[param(default = 1.0, range = 0.0..=4.0, unit = "×")]
    pub ripples: f32,

    /// The share of the sea's waves that lakes and ponds have.
    #[param(default = 0.4, range = 0.0..=1.0, advanced)]
    pub lake_share: f32,
}

/// What shows through the surface.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterDepths {
    /// How much red, green and blue a metre of water takes, for each unit of absorption.
    #[param(default = [0.55, 0.24, 0.17], range = 0.0..=4.0)]
    pub absorbed: [f32; 3],

    /// The depth over which the shallow colour turns into the deep one, close by.
    #[param(default = 2.0, range = 0.05..=100.0, slider = 0.5..=20.0, log)]
    pub ramp_m: f32,

    /// How far down the shallow colour reaches on a coast. It also grows with the world's size.
    #[param(default = 1.0, range = 0.05..=10.0, slider = 0.2..=4.0, log, unit = "×")]
    pub shelves: f32,

    /// How strongly waves dapple a sunlit bed.
    #[param(default = 1.0, range = 0.0..=3.0, unit = "×")]
    pub caustics: f32,

    /// How thick the water is from within, against its absorption from above.
    #[param(default = 0.4, range = 0.0..=4.0, slider = 0.0..=2.0, unit = "×")]
    pub fog: f32,

    /// How far a tilted surface shifts the bed, as a share of the picture.
    #[param(default = 0.05, range = 0.0..=0.5, slider = 0.0..=0.2, advanced)]
    pub bend: f32,

    /// Beyond this distance the shift shrinks.
    #[param(default = 9.0, range = 0.0..=200.0, slider = 1.0..=40.0, advanced)]
    pub bend_near_m: f32,

    /// The share of the shift that is left at any distance.
    #[param(default = 0.04, range = 0.0..=1.0, advanced)]
    pub least_bend: f32,

    /// Whatever stands this far before the water is never shifted into it.
    #[param(default = 0.02, range = 0.0..=100.0, slider = 0.0..=0.5, advanced)]
    pub guard_m: f32,

    /// For placing a shore's foam, a view counts as at least this steep: the sine of its angle.
    #[param(default = 0.06, range = 0.0..=1.0, slider = 0.0..=0.3, advanced)]
    pub least_view: f32,
}

/// What the surface mirrors.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterReflection {
    /// How bright the mirrored sky is.
    #[param(default = 0.78, range = 0.0..=1.5)]
    pub sky: f32,

    /// The share of the surface that is mirror at a grazing angle.
    #[param(default = 0.5, range = 0.0..=1.0)]
    pub fresnel: f32,

    /// How brightly the sun and the moon glint.
    #[param(default = 1.0, range = 0.0..=8.0, slider = 0.0..=3.0, unit = "×")]
    pub glints: f32,

    /// How clearly calm water mirrors the land. Low quality has none.
    #[param(default = 1.0, range = 0.0..=1.0)]
    pub land: f32,

    /// Higher powers keep the mirror to flatter angles.
    #[param(default = 5.0, range = 1.0..=10.0, advanced)]
    pub fresnel_power: f32,

    /// The share of a wave's tilt that bends the mirror. Near 1, waves become a white sheet.
    #[param(default = 0.25, range = 0.0..=1.0, advanced)]
    pub tilt: f32,

    /// The surface, with its foam, is dimmed to this times the sky's luminance.
    #[param(default = 0.55, range = 0.0..=4.0, slider = 0.0..=2.0, advanced)]
    pub dimming: f32,

    /// The darkest that this makes it.
    #[param(default = 0.22, range = 0.0..=1.0, advanced)]
    pub darkest: f32,
}

/// The foam of still water.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterFoam {
    /// The colour of all foam.
    #[param(default = [0.855, 0.9387, 0.9216], range = 0.0..=1.0, color)]
    pub color: [f32; 3],

    /// Foam lines water shallower than this. At 0 shores and ponds' rims have none.
    #[param(default = 0.18, range = 0.0..=5.0, slider = 0.0..=1.0)]
    pub depth_m: f32,

    /// How much its edge wavers.
    #[param(default = 1.0, range = 0.0..=2.0, unit = "×")]
    pub waver: f32,

    /// How white the breakers on a coast are.
    #[param(default = 1.0, range = 0.0..=2.0, unit = "×")]
    pub surf: f32,

    /// How readily steep waves break.
    #[param(default = 1.0, range = 0.0..=4.0, unit = "×")]
    pub whitecaps: f32,

    /// Where a game's pond is clipped, unless it has a radius of its own.
    #[param(default = 21.0, range = 0.0..=2000.0, slider = 1.0..=100.0, advanced)]
    pub pond_radius_m: f32,
}

/// Running water.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct WaterFlow {
    /// Cycles of flow in a second. At 0.5, ripples and foam keep the river's own speed.
    #[param(default = 0.5, range = 0.0..=4.0, slider = 0.0..=2.0)]
    pub flow_speed: f32,

    /// Foam lines water shallower than this.
    #[param(default = 0.2, range = 0.0..=5.0, slider = 0.0..=1.0)]
    pub bank_foam_m: f32,

    /// How white the water is where it drops.
    #[param(default = 1.0, range = 0.0..=3.0, unit = "×")]
    pub drop_foam: f32,

    /// The share of the bed that a deep river hides, besides what it absorbs.
    #[param(default = 0.55, range = 0.0..=1.0)]
    pub opacity: f32,

    /// The shallows, from afar or with refraction off.
    #[param(default = [0.0578, 0.2961, 0.3712], range = 0.0..=1.0, color)]
    pub shallow_color: [f32; 3],

    /// The deeps, likewise.
    #[param(default = [0.0056, 0.0908, 0.1946], range = 0.0..=1.0, color)]
    pub deep_color: [f32; 3],

    /// The depth over which one turns into the other.
    #[param(default = 1.3, range = 0.05..=100.0, slider = 0.2..=10.0, log, advanced)]
    pub ramp_m: f32,

    /// The depths at which that opacity starts, and is whole.
    #[param(default = [0.1, 0.7], range = 0.0..=20.0, advanced)]
    pub opacity_depths_m: [f32; 2],

    /// The most of the surface that foam covers.
    #[param(default = 0.68, range = 0.0..=1.0, advanced)]
    pub most_foam: f32,

    /// How ripples drift along and across the river where it does not flow.
    #[param(default = [0.045, 0.03], range = -1.0..=1.0, advanced)]
    pub drift_m_per_s: [f32; 2],

    /// The ripples in a metre, for the broad ones and the fine ones.
    #[param(default = [0.9, 3.4], range = 0.05..=20.0, advanced)]
    pub ripple_scales: [f32; 2],

    /// The ripples' height on slack water.
    #[param(default = 0.007, range = 0.0..=0.2, advanced)]
    pub ripple_m: f32,

    /// The metres that they gain for each metre a second of flow.
    #[param(default = 0.028, range = 0.0..=0.2, advanced)]
    pub ripple_gain: f32,
}
