// Changes the ground's colour before it is lit. Colours are linear.
//
// `Ground` is described at the top of render/ground.wgsl. For example, autumn on the high slopes:
//
//     // How far the leaves have turned.
//     // @param autumn: f32 = 0.6 [0, 1]
//     fn ground_colour(colour: vec3f, ground: Ground) -> vec3f {
//         let green = saturate(30.0 * (colour.g - max(colour.r, colour.b)));
//         let turned = autumn * green * smoothstep(0.0, 0.3, ground.altitude);
//         return mix(colour, colour.g * vec3f(2.2, 0.8, 0.15), turned);
//     }

fn ground_colour(colour: vec3f, ground: Ground) -> vec3f {
    return colour;
}
