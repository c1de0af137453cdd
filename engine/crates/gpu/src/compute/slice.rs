//! The commands of one submission.

use super::kernel::{Kernel, PARAMS_BYTES};

/// The most commands in a slice.
pub(super) const MOST_COMMANDS: usize = 96;

#[derive(Debug)]
pub(super) struct Dispatch {
    pub kernel: Kernel,
    pub bind_group: wgpu::BindGroup,
    pub params_offset: Option<u32>,
    pub workgroups: [u32; 2],
}

#[derive(Debug)]
pub(super) enum Command {
    Dispatch(Dispatch),
    Copy { from: wgpu::Buffer, to: wgpu::Buffer, bytes: u64 },
    Clear(wgpu::Buffer),
}

/// Commands that wait to be submitted together, and their parameter blocks.
#[derive(Debug, Default)]
pub(super) struct Slice {
    pub commands: Vec<Command>,
    pub params: Vec<u8>,
    /// The invocations and words copied so far: a rough measure of GPU time.
    pub work: u64,
}

impl Slice {
    /// Stores a parameter block and returns its offset. A repeat of the last one is shared.
    pub fn push_params(&mut self, block: &[u8]) -> u32 {
        let last = self.params.len().saturating_sub(PARAMS_BYTES);
        if self.params.is_empty() || !self.params[last..].starts_with(block) {
            self.params.extend_from_slice(block);
            self.params.resize(self.params.len().next_multiple_of(PARAMS_BYTES), 0);
        }
        (self.params.len() - PARAMS_BYTES) as u32
    }

    pub fn dispatches(&self) -> impl Iterator<Item = &Dispatch> {
        self.commands.iter().filter_map(|command| match command {
            Command::Dispatch(dispatch) => Some(dispatch),
            _ => None,
        })
    }

    /// Encodes each run of dispatches as one pass or, given `timestamps`, each dispatch as a pass
    /// between two of them.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, timestamps: Option<&wgpu::QuerySet>) {
        let mut pass = None;
        let mut next_query = 0;
        for command in &self.commands {
            if timestamps.is_some() || !matches!(command, Command::Dispatch(_)) {
                pass = None;
            }
            match command {
                Command::Copy { from, to, bytes } => {
                    encoder.copy_buffer_to_buffer(from, 0, to, 0, *bytes);
                }
                Command::Clear(buffer) => encoder.clear_buffer(buffer, 0, None),
                Command::Dispatch(Dispatch { kernel, bind_group, params_offset, workgroups }) => {
                    let pass = pass.get_or_insert_with(|| {
                        let timestamp_writes =
                            timestamps.map(|query_set| wgpu::ComputePassTimestampWrites {
                                query_set,
                                beginning_of_pass_write_index: Some(next_query),
                                end_of_pass_write_index: Some(next_query + 1),
                            });
                        let descriptor =
                            wgpu::ComputePassDescriptor { label: None, timestamp_writes };
                        encoder.begin_compute_pass(&descriptor).forget_lifetime()
                    });
                    pass.set_pipeline(&kernel.0.pipeline);
                    pass.set_bind_group(0, bind_group, params_offset.as_slice());
                    pass.dispatch_workgroups(workgroups[0], workgroups[1], 1);
                    next_query += 2;
                }
            }
        }
    }
}
