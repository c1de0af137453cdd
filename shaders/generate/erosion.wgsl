// Every erosion pass. `erosion/mod.rs` says in what order they run.

#include "generate/appraise.wgsl"
#include "generate/flow.wgsl"
#include "generate/grade.wgsl"
#include "generate/resample.wgsl"
#include "generate/sediment.wgsl"
