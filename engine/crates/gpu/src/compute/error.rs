//! What can go wrong with compute work.

use crate::{Gpu, ShaderError};

/// Why compute work could not be done.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ComputeError {
    /// A shader does not compile, or does not fit the code that drives it.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// A kernel's entry point, buffers or parameters are not what its driver expects.
    #[error("{kernel}: {cause}")]
    Mismatch {
        /// The shader and entry point.
        kernel: String,
        /// What differs.
        cause: String,
    },
    /// A buffer is larger than the adapter can bind.
    #[error("{label} needs {} MiB in one buffer; this adapter allows {} MiB", bytes.div_ceil(1 << 20), limit_bytes >> 20)]
    OverLimit {
        /// What the buffer is for.
        label: String,
        /// The size asked for.
        bytes: u64,
        /// The adapter's limit.
        limit_bytes: u64,
    },
    /// The adapter's memory is full.
    #[error("the GPU is out of memory")]
    OutOfMemory,
    /// The driver has taken the device away.
    #[error("the GPU stopped responding and was reset")]
    DeviceLost,
    /// The device refused the work for some other reason.
    #[error("the GPU refused the work: {0}")]
    Refused(String),
}

/// Runs `work`, and returns the first error that it causes.
pub(super) fn checked<T>(gpu: &Gpu, work: impl FnOnce() -> T) -> Result<T, ComputeError> {
    match gpu.checked(work) {
        _ if gpu.is_lost() => Err(ComputeError::DeviceLost),
        Ok(made) => Ok(made),
        Err(wgpu::Error::OutOfMemory { .. }) => Err(ComputeError::OutOfMemory),
        Err(other) => Err(ComputeError::Refused(other.to_string())),
    }
}

/// Blocks until the GPU has finished a submission.
pub(super) fn wait_for(gpu: &Gpu, submission: wgpu::SubmissionIndex) -> Result<(), ComputeError> {
    let until = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
    // wgpu has no error for a device that is lost during a wait: it panics.
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| gpu.device.poll(until))) {
        Ok(Ok(_)) if !gpu.is_lost() => Ok(()),
        _ => Err(ComputeError::DeviceLost),
    }
}
