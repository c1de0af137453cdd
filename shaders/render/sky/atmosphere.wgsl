// Light scattered by the Earth's air, after Hillaire 2020: the twin of the simulation's
// `sky/atmosphere.rs`, which makes the two tables. Lengths are in kilometres.

@group(1) @binding(0) var transmittance: texture_2d<f32>;
@group(1) @binding(1) var multiple_scattering: texture_2d<f32>;

const GROUND_KM = 6360.0;
const DEPTH_KM = 80.0;
const EYE_KM = 0.8;
const RAYLEIGH_PER_KM = vec3f(5.802e-3, 13.558e-3, 33.1e-3);
const MIE_PER_KM = 14e-3;
const MIE_ALBEDO = 0.9;
const MIE_ASYMMETRY = 0.76;
const OZONE_PER_KM = vec3f(3.2e-3, 3.3e-3, 0.1e-3);
const VIEW_STEPS = 24;

// The tables hold whole floats, which not every adapter can filter.
fn read_logarithms(table: texture_2d<f32>, across: f32, height_km: f32) -> vec3f {
    let last = vec2f(textureDimensions(table)) - 1.0;
    let place = saturate(vec2f(across, sqrt(height_km / DEPTH_KM))) * last;
    let corner = vec2i(min(floor(place), last - 1.0));
    let share = place - vec2f(corner);
    let low = mix(textureLoad(table, corner, 0), textureLoad(table, corner + vec2i(1, 0), 0), share.x);
    let high = mix(textureLoad(table, corner + vec2i(0, 1), 0), textureLoad(table, corner + 1, 0), share.x);
    return exp(mix(low, high, share.y).rgb);
}

fn sunlight(height_km: f32, rise: f32) -> vec3f {
    const DISC = 0.01;
    let horizon = -sqrt(height_km * (2.0 * GROUND_KM + height_km)) / (GROUND_KM + height_km);
    let above = max((rise - horizon) / (1.0 - horizon), 0.0);
    return read_logarithms(transmittance, sqrt(above), height_km) * saturate((rise - horizon) / DISC + 0.5);
}

fn to_space_km(rise: f32) -> f32 {
    let along = (GROUND_KM + EYE_KM) * rise;
    return sqrt(along * along + (DEPTH_KM - EYE_KM) * (2.0 * GROUND_KM + DEPTH_KM + EYE_KM)) - along;
}

struct Scattering {
    light: vec3f,
    clear: vec3f,
}

fn scattering(ray: vec3f, sun: vec3f, length_km: f32) -> Scattering {
    const G = MIE_ASYMMETRY;
    const SPHERE = 12.566371;
    let cosine = dot(ray, sun);
    let spread = 1.0 + G * G - 2.0 * G * cosine;
    let turned = vec2f(0.75 * (1.0 + cosine * cosine), (1.0 - G * G) / (spread * sqrt(spread))) / SPHERE;
    var sum = Scattering(vec3f(0.0), vec3f(1.0));
    for (var index = 0; index < VIEW_STEPS; index++) {
        let ends = vec2f(f32(index), f32(index + 1)) / f32(VIEW_STEPS);
        let ends_km = ends * ends * length_km;
        let point = vec3f(0.0, GROUND_KM + EYE_KM, 0.0) + ray * (0.5 * (ends_km.x + ends_km.y));
        let height_km = max(length(point) - GROUND_KM, 0.0);
        let rayleigh = RAYLEIGH_PER_KM * exp(-height_km / 8.0);
        let mie = MIE_PER_KM * exp(-height_km / 1.2);
        let extinction = rayleigh + mie / MIE_ALBEDO + OZONE_PER_KM * max(1.0 - abs(height_km - 25.0) / 15.0, 0.0);

        let rise = dot(normalize(point), sun);
        let again = read_logarithms(multiple_scattering, 0.5 + 0.5 * sign(rise) * sqrt(abs(rise)), height_km);
        let source = (rayleigh * turned.x + mie * turned.y) * sunlight(height_km, rise) + (rayleigh + mie) * again;
        let through = exp(-extinction * (ends_km.y - ends_km.x));
        sum.light += sum.clear * source * (1.0 - through) / extinction;
        sum.clear *= through;
    }
    return sum;
}
