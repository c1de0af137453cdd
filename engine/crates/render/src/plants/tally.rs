//! What the culling chose, read back from the GPU.

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use super::blocks::{MESH_LEVELS, VIEWS};
use super::culling::{TOTALS, buckets_a_view};
use super::library::Library;
use crate::plumbing::upload;
use crate::{RenderError, Renderer};

/// The plants and rocks that a frame drew. One that is cross-fading counts at both of its levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlantStats {
    /// Those in view as meshes, by level from the finest.
    pub meshes: [u32; 3],
    /// Those in view as impostors.
    pub impostors: u32,
    /// The triangles of all those in view.
    pub triangles: u64,
    /// Those that the shadow maps hold, counted once for each map.
    pub casters: u32,
    /// Their triangles. A map is drawn again only when it changes.
    pub caster_triangles: u64,
}

impl Renderer {
    /// Counts the plants of the last frame. Only the GPU knows them, so this waits for it, and
    /// [`FrameStats::triangles`](crate::FrameStats::triangles) leaves them out.
    pub fn plant_stats(&self) -> Result<PlantStats, RenderError> {
        let Some(garden) = &self.parts.plants.garden else { return Ok(PlantStats::default()) };
        Ok(PlantStats::of(&read_words(&self.gpu, &garden.culling.counts)?, &garden.library))
    }
}

impl PlantStats {
    fn of(counts: &[u32], library: &Library) -> Self {
        let mut stats = Self::default();
        let views = counts[TOTALS..].chunks(buckets_a_view(library.catalogue.models()));
        for (view, buckets) in views.take(VIEWS).enumerate() {
            let Some((meshes, &[impostors, blots])) = buckets.split_last_chunk() else { continue };
            let batches = library.batches.iter().map(|(_, batch)| {
                u64::from(batch.indices / 3) * u64::from(meshes[batch.mesh as usize])
            });
            let triangles = 2 * u64::from(impostors + blots) + batches.sum::<u64>();
            if view == 0 {
                let at_level = |level| meshes.iter().skip(level).step_by(MESH_LEVELS).sum();
                stats =
                    Self { meshes: std::array::from_fn(at_level), impostors, triangles, ..stats };
            } else {
                stats.casters += buckets.iter().sum::<u32>();
                stats.caster_triangles += triangles;
            }
        }
        stats
    }
}

/// Waits for all that a buffer holds.
pub fn read_words(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<Vec<u32>, RenderError> {
    let failed = |cause: &dyn ToString| RenderError::Device(cause.to_string());
    let copy = upload::buffer(gpu, "read back", buffer.size() as usize, BufferUsages::MAP_READ);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, None);
    gpu.queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    copy.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| failed(&cause))?;
    mapped.recv().map_err(|cause| failed(&cause))?.map_err(|cause| failed(&cause))?;
    let bytes = copy.get_mapped_range(..).map_err(|cause| failed(&cause))?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}
