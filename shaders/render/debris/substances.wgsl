// The patterns of breakable props.

#include "render/debris/pottery.wgsl"

fn wood(stuff: Stuff) -> Finish {
    const NAIL = vec3f(0.035, 0.033, 0.033);
    // Each board comes from its own part of the tree, drawn out along the grain.
    let from_middle = stuff.place - stuff.middle;
    let along = dot(from_middle, stuff.grain);
    let across = from_middle - along * stuff.grain + 31.0 * stuff.middle;
    let growth = solid_noise(9.0 * across + 1.3 * along * stuff.grain);
    let fibre = solid_noise(120.0 * across + 6.0 * along * stuff.grain) * resolved(stuff, 120.0);
    let streak = solid_noise(42.0 * across + 2.2 * along * stuff.grain) * resolved(stuff, 42.0);
    let ring = fract(3.5 * growth + 0.1 * streak);
    let late_wood = (smoothstep(0.35, 0.85, ring) - smoothstep(0.85, 1.0, ring) - 0.3) * resolved(stuff, 55.0);
    var colour = stuff.colour * (1.0 + 0.1 * growth + 0.16 * streak + 0.14 * fibre);
    colour *= 1.0 - late_wood * vec3f(0.3, 0.36, 0.4);
    var finish = Finish(colour, 0.1, 0.0005 * (fibre + 2.0 * streak));

    if stuff.nailed > 0.0 && abs(dot(stuff.facing, stuff.grain)) < 0.3 {
        let aside = dot(from_middle, normalize(cross(stuff.grain, stuff.facing)));
        let from_nail = length(vec2f(abs(along) - stuff.nailed, aside));
        let head = inked(stuff, from_nail - 0.011);
        finish.colour = mix(finish.colour * mix(0.65, 1.0, smoothstep(0.01, 0.028, from_nail)), NAIL, head);
        finish.gloss = mix(finish.gloss, 0.6, head);
        finish.height += 0.003 * (1.0 - smoothstep(0.002, 0.013, from_nail)) * resolved(stuff, 50.0);
    }
    return finish;
}

fn iron(stuff: Stuff) -> Finish {
    const RUST = vec3f(0.15, 0.055, 0.02);
    let dents = mottle(stuff, 38.0);
    let rusted = smoothstep(0.2, 0.8, mottle(stuff, 9.0) + 0.35 * dents);
    let from_rivet = length(vec2f(from_the_motif(stuff, 14.0), stuff.place.y - stuff.middle.y));
    let rivet = (1.0 - smoothstep(0.005, 0.014, from_rivet)) * resolved(stuff, 40.0);
    let colour = mix(stuff.colour * (1.3 + 0.2 * dents), RUST, 0.6 * rusted) * (1.0 + 1.5 * rivet);
    return Finish(colour, mix(0.6, 0.15, rusted), 0.0008 * dents + 0.006 * rivet);
}

fn stone(stuff: Stuff) -> Finish {
    let broad = mottle(stuff, 3.5);
    let rough = mottle(stuff, 13.0) + 0.5 * mottle(stuff, 34.0);
    let flecks = mottle(stuff, 95.0);
    let bed = dot(stuff.place, vec3f(0.25, 0.95, 0.15)) + 0.05 * broad + 0.008 * rough;
    let beds = solid_noise(vec3f(0.5, 15.0 * bed, 0.5)) * resolved(stuff, 15.0);
    var colour = stuff.colour * (1.15 + 0.12 * rough + 0.2 * flecks + 0.2 * beds) * (1.0 + broad * vec3f(0.2, 0.15, 0.08));
    let lichen = smoothstep(0.62, 0.8, 0.75 * stuff.facing.y + 0.6 * broad + 0.25 * rough + 0.1 * flecks);
    colour = mix(colour, stuff.accent * (1.0 + 0.25 * rough + 0.2 * flecks), 0.85 * lichen);
    return Finish(colour, 0.03, 0.012 * broad + 0.006 * rough + 0.005 * beds + 0.0006 * flecks);
}

// The numbers are those of `substance_number` in `debris/geometry.rs`.
fn finish_of(substance: u32, stuff: Stuff) -> Finish {
    switch substance {
        case 1u: { return clay(stuff); }
        case 2u: { return earthenware(stuff); }
        case 3u: { return glazed(stuff); }
        case 4u: { return wood(stuff); }
        case 5u: { return iron(stuff); }
        case 6u: { return stone(stuff); }
        default: { return Finish(stuff.colour, 0.0, 0.0); }
    }
}
