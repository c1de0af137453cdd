// What the sky is painted from. The twin is in `sky/heavens.rs`, and most fields are
// those of the simulation's `Palette`.

struct Heavens {
    stars_from_world: mat4x4f,
    night_zenith: vec3f,
    // Exposes the developed sky.
    gain: f32,
    night_horizon: vec3f,
    // How far the clouds have closed into one deck.
    closure: f32,
    deck_zenith: vec3f,
    veil_depth: f32,
    deck_horizon: vec3f,
    cloud_seed: u32,
    veil: vec3f,
    // The lit share of the moon's face.
    moon_lit: f32,
    sunward_veil: vec3f,
    cloud_key_direction: vec3f,
    cloud_key: vec3f,
    moon_direction: vec3f,
    // Toward what lights the moon.
    moon_lamp: vec3f,
    haze: vec3f,
    // Where lightning strikes, in x and z.
    strike_m: vec2f,
}

@group(0) @binding(25) var<uniform> heavens: Heavens;

// The colour of fog, rain and snow. `sunward` runs from 0 opposite the sun to 1 toward it.
fn veil_colour(sunward: f32) -> vec3f {
    return heavens.veil + heavens.sunward_veil * (sunward * sunward) * (sunward * sunward);
}
