// The surface of the sea, a lake or a pond.

#include "render/water/shine.wgsl"
#include "render/water/swell.wgsl"

// The share of the sea that is white with breakers, over a bed with this rise over run.
fn surf_at(crossing: Crossing, depth_m: f32, fall: f32, ripples: Ripples) -> f32 {
    let width_m = (2.0 + land.size_m / 420.0) * (1.0 + 1.2 * water_look.whitecaps);
    // From 0 at the shore to 1 where the surf ends.
    let out = depth_m / min((fall + 0.004) * width_m, land.shallows_m);
    if out >= 1.0 {
        return 0.0;
    }
    let gusts = noise(cloud_noise, crossing.print, 54.0 + land.size_m / 15.0, vec2f(0.6, -0.8));
    let lace = noise(cloud_noise, crossing.print, 2.6 + land.size_m / 320.0, vec2f(0.8, 0.6));
    // Each breaker runs in with a sharp front, and leaves its foam behind it.
    let behind = fract((out + 0.25 * gusts.r + 0.05 * lace.r) * 2.2 + cycle_of(state.clock_s, 0.11));
    let crests = (smoothstep(0.0, 0.06, behind) * (1.0 - behind) * (1.0 - behind) - 0.3) * saturate(1.5 - 7.0 * length(crossing.print.down) / width_m);
    let near = saturate(1.0 - 1.5 * crossing.pixel_m);
    let foam = 0.68 - 0.2 * near - (0.7 - 0.3 * near) * out + 0.7 * crests + (0.75 - 0.4 * near) * gusts.a + (0.4 - 0.2 * near) * lace.r + 0.1 * water_look.whitecaps;
    // Close up, thin foam draws together into threads.
    let threads = near * (0.27 - 1.3 * abs(ripples.lace) + 0.3 * ripples.patches);
    return 0.9 * smoothstep(0.35, 1.0, foam + threads) * saturate(3.0 - 3.0 * out);
}

// The foam that lines a shore or a rim, `column_m` deep.
fn edge_foam(column_m: f32, ripples: Ripples, pixel_m: f32, open: f32) -> f32 {
    let lapping = sin(TAU * (cycle_of(state.clock_s, 0.23) + 1.3 * ripples.patches));
    let out = column_m / (water_look.foam_m * max(1.0 + water_look.waver * (0.5 * ripples.patches + 0.2 * lapping - 0.2), 0.05) + 1e-9);
    // A bright line at the very edge, and lace behind it. From afar it is less than a pixel.
    let thick = saturate(1.0 - out);
    let line = thick * thick * thick * mix(thick * thick * thick, 1.0, open * open);
    return mix(0.5, 0.85, open) * smoothstep(0.0, 0.45, line + 0.3 * sqrt(thick) - 0.1 - 1.6 * abs(ripples.lace)) / (1.0 + 6.0 * pixel_m);
}

// `sounding` is from the surface itself. `rim_m` is how far inside a pond's radius it lies.
fn still_sheen(crossing: Crossing, sounding: Sounding, is_sea: bool, rim_m: f32) -> Sheen {
    let print = crossing.print;
    let far = afar(crossing.distance_m);
    var sheen: Sheen;
    sheen.depth_m = max(sounding.seen_m, 0.0);
    let open = select(water_look.lake_share, 0.5 + 0.5 * smoothstep(0.0, 2.0 * land.shallows_m, sounding.floor_m), is_sea);
    let breeze = sliding_noise(cloud_noise, print, 0.43 * land.size_m, water_look.heading, 0.0);
    let ripples = ripples_at(print, crossing.pixel_m);
    let step_m = 2.0 * sqrt(crossing.pixel_m * length(print.down));
    var offset_m = crossing.offset_m.xz;
    if water_look.facet_m > 0.0 {
        offset_m += to_facet_m(print.at);
    }
    let shares = swell_shares(is_sea, sounding.floor_m);
    let swell = swell_at(offset_m, shares, step_m);
    let ruffle = water_look.ripples * open * (1.0 + 0.75 * breeze.r);
    // Facets are steepened, since they have nothing else to catch the light with.
    sheen.slope = select(swell.yz + ruffle * ripples.slope, 2.5 * swell.yz, water_look.facet_m > 0.0);
    sheen.rough = saturate(open * open * (1.0 + 0.7 * breeze.r) + water_look.whitecaps * open);

    var grain = 1.0 + 0.22 * breeze.a;
    var gusts = vec4f(0.0);
    var lanes = 0.0;
    if far > 0.0 || water_look.whitecaps > 0.0 {
        gusts = sliding_noise(cloud_noise, print, 23.0 + land.size_m / 45.0, off_wind(vec2f(0.96, 0.28)), 2.0);
        // Long crests, all from one quarter, give the sea a grain that shows from the air.
        let along = water_look.heading;
        let squeeze = mat2x2f(vec2f(along.x, -0.3 * along.y), vec2f(along.y, 0.3 * along.x));
        let squeezed = Footprint(squeeze * print.at, squeeze * print.across, squeeze * print.down);
        lanes = far * open * open * sliding_noise(cloud_noise, squeezed, land.size_m / 11.0, vec2f(1.0, 0.0), 3.0).g;
        sheen.slope += ruffle * (far * gusts.gb + 1.1 * lanes * along);
        grain += 0.2 * lanes;
    }

    // Only a little of the ramp's depth would show from afar, so there it spans the whole shelf.
    let shelf = exp(-max(sounding.floor_m, 0.0) / water_look.shelf_m * select(6.0, 1.0, is_sea));
    let spanned = select(far, 1.0, water_look.refracts > 0.0);
    sheen.ramp = grain * mix(water_look.deep, water_look.shallow, mix(saturate(1.0 - sounding.floor_m / water_look.ramp_m), 0.7 * shelf, spanned));
    if water_look.refracts > 0.0 && !is_sea {
        // Murk alone would grey a distant lake under the haze.
        let shoal = (0.3 + 0.2 * far) * shelf;
        sheen.murk = water_look.lake_murk * (1.0 - shoal) * (1.0 - 0.5 * far) * grain;
        sheen.ramp = mix(0.7 * far * water_look.deep, water_look.shallow, shoal);
    }
    // Light comes through a crest, and a trough lies in shade.
    let tallest_m = dot(shares.x * water_look.swell.height_m + shares.y * water_look.storm.height_m, vec4f(1.0));
    let crest = swell.x / (tallest_m + 1e-3);
    let sheer = saturate(tallest_m) * crest;
    sheen.ramp = sheen.ramp * (1.0 + 0.5 * min(sheer, 0.0)) + 0.5 * max(sheer, 0.0) * water_look.shallow;

    let rim = rim_m - water_look.waver * min(water_look.foam_m, 0.2) * (1.5 + 2.0 * ripples.patches);
    let column = column_m(sounding.seen_m, crossing.ray);
    sheen.foam = edge_foam(min(column, 0.2 * rim), ripples, crossing.pixel_m, open);
    if is_sea && sounding.floor_m < land.shallows_m {
        sheen.foam = max(sheen.foam, saturate(water_look.surf * surf_at(crossing, sounding.floor_m, sounding.fall, ripples)));
    }
    if water_look.whitecaps > 0.0 {
        let caps = water_look.whitecaps * open * open * saturate(0.5 * sounding.floor_m);
        // Where the waves are too small to see, their caps are flecks.
        let blurred = saturate(step_m / water_look.swell.length_m.w);
        // A crest spills down its front, which faces away from the wind.
        let front = clamp(-2.2 * dot(swell.yz, water_look.heading), -0.3, 0.25);
        let breaking = 0.8 * crest + 0.6 * front + 0.15 * gusts.a + blurred * (0.25 + 0.6 * gusts.r) + 0.42 * ripples.patches - 0.7 + 0.36 * caps;
        let streaks = 0.3 * (1.0 - smoothstep(0.0, 0.09, abs(ripples.patches + 0.35 * ripples.lace))) * saturate(1.0 - 4.0 * crossing.pixel_m) * saturate(0.8 + 2.0 * breaking);
        let spilling = smoothstep(-0.02, 0.3, breaking - 0.55 * abs(ripples.lace)) * max(0.8 - abs(ripples.lace) + 0.4 * ripples.patches, 0.2);
        var white = max(min(spilling, 1.0), caps * streaks);
        // And where those are too, they only pale the sea along the lanes of the wind.
        white = mix(white, caps * max(0.06 + 0.1 * breeze.r + 0.1 * lanes + 0.14 * gusts.r, 0.0), smoothstep(0.04, 0.3, crossing.pixel_m / water_look.swell.length_m.w));
        sheen.foam = max(sheen.foam, saturate(3.0 * caps) * white);
    }

    // The shore is feathered over the height that the ground rises in a pixel.
    let feather_m = min(crossing.pixel_m * sounding.fall / (sounding.fall + abs(crossing.ray.y) + 1e-4), land.shallows_m);
    sheen.cover = saturate((column + 0.3 * feather_m) / (feather_m + 0.02)) * saturate(rim / crossing.pixel_m);
    return sheen;
}
