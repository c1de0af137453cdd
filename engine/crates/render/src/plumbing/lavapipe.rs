//! Steers round a fault in the software Vulkan of older Mesa releases, such as Debian 12's.
//!
//! It notes which words of a uniform block a shader branches on, in a table that it indexes with
//! eight times the right stride. From a pipeline's fourth block on, that corrupts its memory. So
//! there all blocks but two become read-only storage, in layouts and in WGSL alike.

use landloom_gpu::Gpu;
use wgpu::{BindingType, BufferBindingType};

/// The bindings of group 0 that stay uniform: the frame and the state. The third is for a game.
const KEPT: [u32; 2] = [0, 12];

fn is_affected(gpu: &Gpu) -> bool {
    // The fault was seen in 22.3. The margin costs later releases only a little speed.
    const FIRST_TRUSTED_RELEASE: u32 = 25;
    let info = gpu.adapter().get_info();
    let release = info.driver_info.split([' ', '.']).find_map(|word| word.parse::<u32>().ok());
    info.driver == "llvmpipe" && release.is_none_or(|release| release < FIRST_TRUSTED_RELEASE)
}

/// A slot as this adapter needs it.
pub fn slot(gpu: &Gpu, is_group_zero: bool, binding: u32, mut kind: BindingType) -> BindingType {
    if let BindingType::Buffer { ty: ty @ BufferBindingType::Uniform, .. } = &mut kind
        && !(is_group_zero && KEPT.contains(&binding))
        && is_affected(gpu)
    {
        *ty = BufferBindingType::Storage { read_only: true };
    }
    kind
}

/// One of the renderer's shaders as this adapter needs it. Nothing in it moves, so errors keep
/// their places.
pub fn wgsl(gpu: &Gpu, text: &str) -> String {
    if !is_affected(gpu) {
        return text.to_owned();
    }
    let kept = KEPT.map(|binding| format!("@group(0) @binding({binding})"));
    let convert = |line: &str| match kept.iter().any(|start| line.contains(start)) {
        true => line.to_owned(),
        false => line.replace("var<uniform>", "var<storage>"),
    };
    text.split_inclusive('\n').map(convert).collect()
}
