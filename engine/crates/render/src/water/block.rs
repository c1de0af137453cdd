//! The recipe's `water_look`, as the shaders read it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::swell::{SeaState, Waves};
use crate::sight::Sight;
use crate::uniforms::block;

block! {
    /// Its twin, in `shaders/render/water.wgsl`, documents each field.
    WaterBlock {
        swell: Waves, storm: Waves,
        extinction_per_m: Vec3, bed_m: f32,
        lake_murk: Vec3, ramp_m: f32,
        river_murk: Vec3, shelf_m: f32,
        shallow: Vec3, least_view: f32,
        deep: Vec3, caustics: f32,
        river_shallow: Vec3, river_ramp_m: f32,
        river_deep: Vec3, flow_phase: f32,
        foam: Vec3, foam_m: f32,
        bend: f32, bend_near_m: f32, least_bend: f32, guard_m: f32,
        sky: f32, fresnel: f32, fresnel_power: f32, mirror_tilt: f32,
        glints: f32, land: f32, dimming: f32, ice: f32,
        waver: f32, surf: f32, whitecaps: f32, ripples: f32,
        drift_m_per_s: Vec2, ripple_scales: Vec2,
        ripple_m: f32, ripple_gain: f32, bank_foam_m: f32, drop_foam: f32,
        most_foam: f32, opacity: f32, opacity_depths_m: Vec2,
        heading: Vec2, lake_share: f32, facet_m: f32,
        refracts: f32, swell_level_m: f32, sunk_m: f32, fog: f32,
    }
}

/// As in `surface.wgsl`.
const DRY_M: f32 = -1e9;

/// Whether water is drawn from a copy of the scene.
pub fn refracts(sight: &Sight) -> bool {
    sight.budget.fine && sight.scene.recipe.water_look.refraction
}

impl WaterBlock {
    /// `swell_level_m` is that of the water which the mesh draws round the camera, and `sunk_m` how
    /// far the camera is under any.
    pub fn of(sight: &Sight, swell_level_m: Option<f32>, sunk_m: Option<f32>) -> Self {
        /// A twentieth of the bed's light comes through this optical depth.
        const OPAQUE: f32 = 3.0;
        /// A shelf's colour is a third gone at this many times the depth that hides a bed.
        const SHELF: f32 = 1.7;
        const FACETS_A_SWELL: f32 = 6.0;
        let (recipe, state) = (sight.scene.recipe, sight.state);
        let look = &recipe.water_look;
        let (depths, mirror, rivers) = (&look.depths, &look.reflection, &look.rivers);
        let shallows_m = sight.land.profile.shallows_m;

        let heading = sight.scene.prevailing_radians();
        let sea = SeaState::of(look, &state.wind);
        let eye_m = sight.scene.camera.position.xz();
        let [swell, storm] = sea.waves(look, heading.into(), eye_m, state.clock_s);

        let extinction_per_m = look.absorption * Vec3::from(depths.absorbed);
        let seen_m = OPAQUE / extinction_per_m.min_element().max(1e-3);
        // With the key light in it, and over the whole dome: so an overcast day is not a night.
        let sky = state.sky.key + PI * state.sky.ambient;
        let sky_luminance = sky.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        Self {
            swell,
            storm,
            extinction_per_m,
            bed_m: sunk_m.map_or(seen_m + swell.height_m.element_sum(), |_| -DRY_M),
            lake_murk: look.lake_murk.into(),
            ramp_m: depths.ramp_m,
            river_murk: look.river_murk.into(),
            shelf_m: SHELF * shallows_m * depths.shelves,
            shallow: look.shallow_color.into(),
            least_view: depths.least_view,
            deep: look.deep_color.into(),
            caustics: depths.caustics,
            river_shallow: rivers.shallow_color.into(),
            river_ramp_m: rivers.ramp_m,
            river_deep: rivers.deep_color.into(),
            flow_phase: (state.clock_s * f64::from(rivers.flow_speed)).rem_euclid(1.0) as f32,
            foam: look.foam.color.into(),
            foam_m: look.foam.depth_m,
            bend: depths.bend,
            bend_near_m: depths.bend_near_m,
            least_bend: depths.least_bend,
            guard_m: depths.guard_m,
            sky: mirror.sky,
            fresnel: mirror.fresnel,
            fresnel_power: mirror.fresnel_power,
            mirror_tilt: mirror.tilt,
            glints: mirror.glints,
            land: mirror.land,
            dimming: (mirror.dimming * sky_luminance).max(mirror.darkest).min(1.0),
            ice: look.ice,
            waver: look.foam.waver,
            surf: look.foam.surf,
            whitecaps: sea.whitecaps,
            ripples: sea.ripples,
            drift_m_per_s: rivers.drift_m_per_s.into(),
            ripple_scales: rivers.ripple_scales.into(),
            ripple_m: rivers.ripple_m,
            ripple_gain: rivers.ripple_gain,
            bank_foam_m: rivers.bank_foam_m,
            drop_foam: rivers.drop_foam,
            most_foam: rivers.most_foam,
            opacity: rivers.opacity,
            opacity_depths_m: rivers.opacity_depths_m.into(),
            heading: Vec2::from_angle(heading),
            lake_share: look.waves.lake_share,
            facet_m: if look.faceted { look.waves.length_m / FACETS_A_SWELL } else { 0.0 },
            refracts: f32::from(refracts(sight)),
            swell_level_m: swell_level_m.unwrap_or(DRY_M),
            sunk_m: sunk_m.unwrap_or(0.0),
            fog: depths.fog,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uniforms::assert_twins;

    #[test]
    fn the_block_is_laid_out_as_naga_lays_out_its_twin() {
        let shader = "render/water.wgsl";
        assert_twins(shader, "Waves", Waves::FIELDS, size_of::<Waves>());
        assert_twins(shader, "WaterLook", WaterBlock::FIELDS, size_of::<WaterBlock>());
        let surface = include_str!("../../../../../shaders/render/surface.wgsl");
        assert!(surface.contains(&format!("DRY_M = {DRY_M:e};")));
    }
}
