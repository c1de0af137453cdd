// Changes the finished picture. Colours are linear, from 0 to 1; `uv` is 0 at the top left and 1
// at the bottom right; `picture_at(uv)` reads any other point. For example, a tinted vignette:
//
//     // @param vignette: f32 = 0.5 [0, 1]
//     // @param vignette_tint: color = #302040
//     fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {
//         let rim = smoothstep(0.3, 0.8, distance(uv, vec2f(0.5)));
//         return mix(colour, vignette_tint, vignette * rim);
//     }

fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {
    return colour;
}
