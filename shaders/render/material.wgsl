// What a surface is made of, before it is lit.

struct Material {
    albedo: vec3f,
    normal: vec3f,
    gloss: f32,
    // The light that it gives off.
    glow: vec3f,
}
