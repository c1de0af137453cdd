// Changes the finished picture. Colours are linear, from 0 to 1; `uv` is 0 at the top left and 1
// at the bottom right; `picture_at(uv)` reads any other point. For example, inked outlines:
//
//     // @param ink: f32 = 0.6 [0, 1]
//     // @param ink_colour: color = #302040
//     fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {
//         let edge = distance(sqrt(colour), sqrt(picture_at(uv + 1.0 / frame.size_px)));
//         return mix(colour, ink_colour, ink * smoothstep(0.0, 0.2, edge));
//     }

fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {
    return colour;
}
