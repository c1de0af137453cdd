// What a surface is made of, before it is lit.

struct Material {
    albedo: vec3f,
    normal: vec3f,
    gloss: f32,
    // The light that it gives off.
    glow: vec3f,
}

// The share of a light that a surface mirrors back along the camera's ray.
fn glint_of(material: Material, toward_light: vec3f, ray: vec3f) -> f32 {
    let halfway = toward_light - ray;
    let aligned = saturate(dot(material.normal, halfway) * inverseSqrt(dot(halfway, halfway) + 1e-8));
    return 0.3 * material.gloss * pow(aligned, 12.0 + 90.0 * material.gloss);
}
