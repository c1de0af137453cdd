// Numbers the invocations of `Recorder::dispatch`, which lays them out in rows of 65,536 because
// a dispatch has at most 65,535 workgroups a side. Some lie past the count that was asked for.

fn linear_index(global_invocation_id: vec3u) -> u32 {
    return (global_invocation_id.y << 16u) | global_invocation_id.x;
}
