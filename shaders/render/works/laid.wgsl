// Which roads and plots lie under a pixel, and how much of it each covers.

#include "render/rivers.wgsl"

// See `land/works.rs`, whose test holds these constants to its own.
@group(1) @binding(4) var<storage, read> work_words: array<u32>;

const WORK_SQUARES = 256u;
const WORK_BLOCK = 16u;
const WIDEST_FILTERS_M = vec4f(2.0, 6.0, 24.0, 96.0);

const TRACK = 0u;
const LANE = 1u;
const GRAVELLED = 2u;
const COBBLED = 3u;
const GRAIN = 4u;
const GREENS = 5u;
const PLOUGHED = 6u;
const PASTURE = 7u;
const SQUARE = 8u;
const YARD = 9u;
const GARDEN = 10u;
const DITCH = 11u;

// Trodden earth shows for this far round cobbles.
const DUST_M = 0.35;

// The unpaved road that a place lies deepest within.
struct Way {
    kind: u32,
    edge_m: f32,
    half_m: f32,
    // The way out from its middle, and the pixel's width that way.
    aside: vec2f,
    filter_m: f32,
    // From the edge of the next nearest.
    other_edge_m: f32,
}

// The field or garden that a place lies deepest within.
struct Rows {
    // From the side that its rows follow, and from the nearer end.
    across_m: f32,
    end_m: f32,
    aside: vec2f,
    filter_m: f32,
    is_garden: bool,
}

// Shares of a pixel, from 0 to 1.
struct Works {
    cobbles: f32,
    // Yards, and the dust round cobbles.
    trodden: f32,
    road: f32,
    ditch: f32,
    // Grain, greens, ploughland and pasture.
    crops: vec4f,
    // Their plots' luck, each times its share.
    luck: vec4f,
    way: Way,
    rows: Rows,
}

fn work_pair(at: u32) -> vec2f {
    return bitcast<vec2f>(vec2u(work_words[at], work_words[at + 1u]));
}

// The width that edges are filtered over, at most. At a grazing angle it is less than the footprint.
fn widest_filter_m(print: Footprint) -> f32 {
    let squares = vec2f(dot(print.across, print.across), dot(print.down, print.down));
    return sqrt(min(max(squares.x, squares.y), 36.0 * min(squares.x, squares.y)));
}

// False, in one read, for most of a world.
fn are_works_near(place_m: vec2f, level: u32) -> bool {
    let shares = max(place_m + land.half_size_m, vec2f(0.0)) / land.half_size_m;
    let square = min(vec2u(shares * (0.5 * f32(WORK_SQUARES))), vec2u(WORK_SQUARES - 1u));
    return ((work_words[min(square.y * WORK_SQUARES + square.x, arrayLength(&work_words) - 1u)] >> level) & 1u) != 0u;
}

// Where the list of what may cover a place starts and ends.
fn works_near(place_m: vec2f, widest_m: f32) -> vec2u {
    let level = u32(dot(step(WIDEST_FILTERS_M, vec4f(widest_m)), vec4f(1.0)));
    let from_corner_m = max(place_m + land.half_size_m, vec2f(0.0));
    if !are_works_near(place_m, level) {
        return vec2u(0u);
    }
    let header = WORK_SQUARES * WORK_SQUARES + 4u * level;
    let counts = vec2u(work_words[header + 1u], work_words[header + 2u]);
    let cell = min(vec2u(from_corner_m * bitcast<f32>(work_words[header + 3u])), counts * WORK_BLOCK - 1u);
    let block = cell / WORK_BLOCK;
    let first = work_words[work_words[header] + block.y * counts.x + block.x];
    if first == 0u {
        return vec2u(0u);
    }
    let list = first + cell.y % WORK_BLOCK * WORK_BLOCK + cell.x % WORK_BLOCK;
    return vec2u(work_words[list], work_words[list + 1u]);
}

fn filter_along_m(print: Footprint, toward: vec2f, widest_m: f32) -> f32 {
    return min(length(vec2f(dot(print.across, toward), dot(print.down, toward))), widest_m) + 1e-3;
}

// The share of a pixel within four sides, given its distance beyond each and its width across them.
fn share_of_quad(beyond_m: vec4f, filters_m: vec2f) -> f32 {
    let within = saturate(0.5 - beyond_m / filters_m.xyxy);
    let strips = saturate(within.xy + within.zw - 1.0);
    return strips.x * strips.y;
}

// `ragged_m` moves soft edges in and out.
fn laid_at(list: vec2u, print: Footprint, widest_m: f32, ragged_m: f32) -> Works {
    var laid: Works;
    laid.way = Way(LANE, 1e6, 1.0, vec2f(1.0, 0.0), 1.0, 1e6);
    var nearest_road = 0xffffffffu;
    var nearest_field_m = 1e6;
    // What a coarser level leaves out has faded by then.
    let kept = saturate(2.0 - 2.0 * widest_m / WIDEST_FILTERS_M);
    for (var entry = list.x; entry < list.y; entry++) {
        let kind = work_words[entry] & 15u;
        let at = work_words[entry] >> 4u;
        let from_first_m = print.at - work_pair(at);
        let second = work_pair(at + 2u);
        if kind <= COBBLED {
            let offset_m = from_first_m - second * saturate(dot(from_first_m, second) / (dot(second, second) + 1e-9));
            let away_m = length(offset_m);
            let half_m = bitcast<f32>(work_words[at + 4u]);
            let aside = (offset_m + vec2f(1e-5, 0.0)) / (away_m + 1e-5);
            let filter_m = filter_along_m(print, aside, widest_m);
            if kind == COBBLED {
                laid.cobbles = max(laid.cobbles, share_within(away_m, half_m + 0.25 * ragged_m, filter_m + 0.2));
                laid.trodden = max(laid.trodden, kept.y * share_within(away_m, half_m + DUST_M + ragged_m, filter_m + 0.3));
                continue;
            }
            let road = work_words[at + 5u];
            let edge_m = away_m - half_m;
            if road != nearest_road {
                laid.way.other_edge_m = min(laid.way.other_edge_m, max(edge_m, laid.way.edge_m));
            }
            if edge_m < laid.way.edge_m {
                laid.way = Way(kind, edge_m, half_m, aside, filter_m, laid.way.other_edge_m);
                nearest_road = road;
            }
            continue;
        }

        let aside = unpack2x16snorm(work_words[at + 4u]);
        let along = unpack2x16snorm(work_words[at + 5u]);
        let from_third_m = print.at - second;
        let beyond_m = vec4f(dot(from_first_m, aside), dot(from_third_m, along),
            dot(from_third_m, unpack2x16snorm(work_words[at + 6u])), dot(from_first_m, unpack2x16snorm(work_words[at + 7u])));
        let edge_m = max(max(beyond_m.x, beyond_m.y), max(beyond_m.z, beyond_m.w));
        if edge_m > 0.5 * widest_m + 1.0 {
            continue;
        }
        let filters_m = vec2f(filter_along_m(print, aside, widest_m), filter_along_m(print, along, widest_m));
        if kind == SQUARE || kind == YARD {
            // Neither shrinks, so that no crack opens between two that touch.
            laid.cobbles += f32(kind == SQUARE) * share_of_quad(beyond_m - 0.2 * abs(ragged_m), filters_m + 0.2);
            laid.trodden += kept.y * share_of_quad(beyond_m - max(DUST_M + ragged_m, 0.0), filters_m + 0.5);
        } else if kind == DITCH {
            laid.ditch = max(laid.ditch, kept.y * share_of_quad(beyond_m + 0.5 - 0.35 * ragged_m, filters_m + 0.25));
        } else {
            let is_garden = kind == GARDEN;
            let share = select(kept.w, kept.y, is_garden) * share_of_quad(beyond_m - select(1.0, 0.2, is_garden) * ragged_m + 0.2, filters_m + select(0.7, 0.2, is_garden));
            laid.crops += share * vec4f(vec4u(select(kind, GREENS, is_garden)) == vec4u(GRAIN, GREENS, PLOUGHED, PASTURE));
            laid.luck += share * unpack4x8unorm(work_words[at + 8u]);
            if edge_m < nearest_field_m {
                nearest_field_m = edge_m;
                laid.rows = Rows(-beyond_m.x, -max(beyond_m.y, beyond_m.w), -aside, filters_m.x, is_garden);
            }
        }
    }
    let way = laid.way;
    // A road narrower than a pixel is drawn bolder than it is, or it would vanish.
    let bold_half_m = min(max(way.half_m, sqrt(way.half_m * 0.45 * way.filter_m)), way.half_m + 0.25 * way.filter_m);
    let verge_m = min(0.3 * way.half_m, 1.0) * (ragged_m - 0.15);
    laid.road = kept.w * share_within(way.edge_m + way.half_m, bold_half_m + verge_m, way.filter_m + 0.14 * way.half_m);
    laid.cobbles = saturate(laid.cobbles) * kept.z;
    laid.trodden = saturate(laid.trodden);
    return laid;
}
