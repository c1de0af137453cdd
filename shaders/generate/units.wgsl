// Heights during generation are integers; the twin of the constants in `erosion/level.rs`.

const UNITS_PER_PEAK: f32 = 524288.0;
// No ground lies further than this from the datum.
const LIMIT: i32 = 4194304;
// The pin of a cell that is not pinned.
const FREE: i32 = -LIMIT;

fn within_limit(units: i32) -> i32 {
    return clamp(units, 1 - LIMIT, LIMIT - 1);
}
