// The grade, and the one tone map.

#include "render/post/settings.wgsl"

const MIDDLE_GREY = 0.17;

// In dim light the eye's rods take over, which see no hue and favour blue. Lamps and lava keep theirs.
fn by_night(light: vec3f) -> vec3f {
    let dim = 1.0 - smoothstep(0.08, 0.35, max(light.r, light.g));
    return mix(light, luminance(light) * vec3f(0.66, 1.0, 1.9), finishing.night_tint * dim);
}

// It comes before the tone map, so that no grade can clip.
fn graded(light: vec3f) -> vec3f {
    let grey = luminance(light);
    let coloured = max(mix(vec3f(grey), light, finishing.saturation), vec3f(0.0));
    let gain = mix(finishing.shadow_gain, finishing.highlight_gain, grey / (grey + MIDDLE_GREY));
    return coloured * gain * pow(grey / MIDDLE_GREY + 1e-4, finishing.contrast - 1.0);
}

// Keeps hues below the knee, so that colours can be chosen by eye, and rolls the rest off toward
// white without ever reaching it.
fn rolled_off(light: vec3f, knee: f32) -> vec3f {
    let share = max(light - knee, vec3f(0.0)) / (1.0 - knee);
    return min(light, vec3f(knee)) + (1.0 - knee) * (1.0 - inverseSqrt(1.0 + share * (2.0 + 2.5 * share)));
}

fn tone_map(light: vec3f) -> vec3f {
    // A little contrast about a sunlit meadow's brightness undoes the haze's veil on near ground.
    let toed = light * pow(min(luminance(light), 0.3) / MIDDLE_GREY + 1e-3, 0.13);
    // A very bright colour pales, as on film; otherwise a pure one would flatten into a patch.
    let pallor = 0.04 * max(brightest(toed) - 1.5, 0.0);
    return rolled_off(toed + pallor, 0.5);
}
