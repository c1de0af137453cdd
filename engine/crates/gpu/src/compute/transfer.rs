//! Moves bytes between the host and the GPU through a small ring of staging buffers.
//!
//! Host-visible memory is slow to allocate and counts as resident, so a transfer of any size goes
//! in pieces: the GPU copies one while all the host's cores copy another.

use std::collections::VecDeque;

use rayon::prelude::*;
use wgpu::{BufferUsages, COPY_BUFFER_ALIGNMENT, MapMode, WriteOnly};

use super::buffer::create;
use super::error::{ComputeError, checked, wait_for};
use crate::Gpu;

pub(super) const PIECE_BYTES: usize = 8 << 20;
pub(super) const RING: usize = 3;

/// What one host thread copies at a time.
const BLOCK_BYTES: usize = 128 << 10;

/// Staging buffers, made when first needed. All are unmapped between transfers.
#[derive(Debug, Default)]
pub(super) struct Staging {
    for_reads: Vec<wgpu::Buffer>,
    for_writes: Vec<wgpu::Buffer>,
}

impl Staging {
    pub fn read(
        &mut self,
        gpu: &Gpu,
        from: &wgpu::Buffer,
        to: &mut [u8],
    ) -> Result<(), ComputeError> {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        // Taken out, so that a failure leaves no half-mapped buffer behind.
        let ring = grown(gpu, std::mem::take(&mut self.for_reads), to.len(), usage)?;
        let mut pending = VecDeque::new();
        for (index, piece) in to.chunks_mut(PIECE_BYTES).enumerate() {
            if pending.len() == RING
                && let Some((submission, staging, piece)) = pending.pop_front()
            {
                collect(gpu, submission, staging, piece)?;
            }
            let (staging, bytes) = (&ring[index % RING], padded(piece.len()));
            let submission = checked(gpu, || {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                let offset = (index * PIECE_BYTES) as u64;
                encoder.copy_buffer_to_buffer(from, offset, staging, 0, bytes);
                // A failure to map shows when the range is asked for.
                encoder.map_buffer_on_submit(staging, MapMode::Read, ..bytes, drop);
                gpu.queue.submit([encoder.finish()])
            })?;
            pending.push_back((submission, staging, piece));
        }
        for (submission, staging, piece) in pending {
            collect(gpu, submission, staging, piece)?;
        }
        self.for_reads = ring;
        Ok(())
    }

    pub fn write(&mut self, gpu: &Gpu, to: &wgpu::Buffer, from: &[u8]) -> Result<(), ComputeError> {
        if from.len() <= BLOCK_BYTES {
            // The queue's own staging never waits for the GPU.
            let mut words = from.to_vec();
            words.resize(padded(from.len()) as usize, 0);
            return checked(gpu, || gpu.queue.write_buffer(to, 0, &words));
        }
        let usage = BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC;
        let ring = grown(gpu, std::mem::take(&mut self.for_writes), from.len(), usage)?;
        let mut free_after = vec![gpu.queue.submit([]); ring.len()];
        for (index, piece) in from.chunks(PIECE_BYTES).enumerate() {
            let (staging, bytes) = (&ring[index % RING], padded(piece.len()));
            checked(gpu, || staging.map_async(MapMode::Write, ..bytes, drop))?;
            wait_for(gpu, free_after[index % RING].clone())?;
            let mut mapped = staging.get_mapped_range_mut(..bytes).map_err(refused)?;
            mapped.slice(piece.len()..).fill(0);
            copy_in_parallel(piece, mapped.slice(..piece.len()));
            drop(mapped);
            free_after[index % RING] = checked(gpu, || {
                staging.unmap();
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                encoder.copy_buffer_to_buffer(staging, 0, to, (index * PIECE_BYTES) as u64, bytes);
                gpu.queue.submit([encoder.finish()])
            })?;
        }
        self.for_writes = ring;
        Ok(())
    }
}

/// A ring with as many buffers as a transfer of `bytes` can use.
fn grown(
    gpu: &Gpu,
    mut ring: Vec<wgpu::Buffer>,
    bytes: usize,
    usage: BufferUsages,
) -> Result<Vec<wgpu::Buffer>, ComputeError> {
    while ring.len() < bytes.div_ceil(PIECE_BYTES).min(RING) {
        ring.push(create(gpu, "staging", PIECE_BYTES as u64, usage)?);
    }
    Ok(ring)
}

/// Waits for a piece to reach its staging buffer, and copies it out.
fn collect(
    gpu: &Gpu,
    submission: wgpu::SubmissionIndex,
    staging: &wgpu::Buffer,
    piece: &mut [u8],
) -> Result<(), ComputeError> {
    wait_for(gpu, submission)?;
    let mapped = staging.get_mapped_range(..padded(piece.len())).map_err(refused)?;
    (piece.par_chunks_mut(BLOCK_BYTES).zip(mapped.par_chunks(BLOCK_BYTES)))
        .for_each(|(to, from)| to.copy_from_slice(&from[..to.len()]));
    drop(mapped);
    checked(gpu, || staging.unmap())
}

fn copy_in_parallel(from: &[u8], to: WriteOnly<[u8]>) {
    // Only write-only arrays, not slices, may go to other threads.
    let (to_blocks, mut to_rest) = to.into_chunks::<BLOCK_BYTES>();
    let (from_blocks, from_rest) = from.as_chunks::<BLOCK_BYTES>();
    (to_blocks.into_iter().collect::<Vec<_>>().into_par_iter().zip(from_blocks))
        .for_each(|(to, from)| WriteOnly::<[u8]>::from(to).copy_from_slice(from));
    to_rest.copy_from_slice(from_rest);
}

fn padded(bytes: usize) -> u64 {
    (bytes as u64).next_multiple_of(COPY_BUFFER_ALIGNMENT)
}

fn refused(error: wgpu::MapRangeError) -> ComputeError {
    ComputeError::Refused(error.to_string())
}
