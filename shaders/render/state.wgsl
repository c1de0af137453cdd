// The sky, the weather and the wind: one block, written once a frame before any pass reads it.

// Colours are linear, and exposed so that 1 is about white. Shares run from 0 to 1.
struct State {
    // Toward the sun by day and the moon by night.
    key_direction: vec3f,
    // 1 by day and 0 once the stars are out.
    dayness: f32,
    sun_direction: vec3f,
    // 0 is midwinter and 0.5 midsummer.
    season: f32,
    // The key light, where no cloud is in the way.
    key: vec3f,
    cloudiness: f32,
    // The whole sky's light on level ground.
    ambient: vec3f,
    // How dark and heavy the clouds are.
    gloom: f32,
    zenith: vec3f,
    fog: f32,
    horizon: vec3f,
    // How bright the lightning is.
    lightning: f32,
    rain: f32,
    snowfall: f32,
    wetness: f32,
    snow_cover: f32,
    // Where the wind blows toward, in x and z.
    wind_direction: vec2f,
    // How far it has blown, modulo `TRAVEL_WRAP_M`.
    wind_travel_m: vec2f,
    // The raw gust factor, from about 0.12 to 1.05; 0 while there is no wind.
    wind_strength: f32,
    wind_m_per_s: f32,
    // Both are modulo `CLOCK_WRAP_S`. The rain's stands still in dry weather.
    clock_s: f32,
    rain_clock_s: f32,
}

@group(0) @binding(12) var<uniform> state: State;
// As it was a tick earlier.
@group(0) @binding(13) var<uniform> previous_state: State;

const CLOCK_WRAP_S = 1024.0;
const TRAVEL_WRAP_M = 1024.0;

// The phase, from 0 to 1, of a cycle that runs at nearly this rate and does not jump when the clock wraps.
fn cycle_of(clock_s: f32, per_s: f32) -> f32 {
    return fract(clock_s / CLOCK_WRAP_S * round(per_s * CLOCK_WRAP_S));
}
