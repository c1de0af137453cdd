// What structures are made of, in the order of the `buildings` crate's `Stuff`.

const PLASTER = 0u;
const TIMBER = 1u;
const PLANKS = 2u;
const LOGS = 3u;
const RUBBLE = 4u;
const ASHLAR = 5u;
const BRICK = 6u;
const ADOBE = 7u;
const TILE = 8u;
const SLATE = 9u;
const SHINGLE = 10u;
const THATCH = 11u;
const TURF = 12u;
const CANE = 13u;
const COBBLE = 14u;
const CLOTH = 15u;
const SAIL = 16u;
const IRON = 17u;
const LEAVES = 18u;
const GLASS = 19u;
const FLAME = 20u;

// The slope that a texture's byte can hold.
const STEEPEST_COAT = 1.5;

// The side of a stuff's texture.
fn repeat_m(stuff: u32) -> f32 {
    switch stuff {
        case ASHLAR: { return 4.2; }
        case RUBBLE, PLASTER, ADOBE: { return 3.2; }
        case TIMBER, CLOTH, SAIL, IRON, LEAVES, GLASS, FLAME: { return 1.2; }
        default: { return 2.4; }
    }
}
