//! One asynchronous copy from the GPU to the CPU.

use super::device::{Buffer, Gpu, Image};
use crate::{Error, Result};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    InFlight,
    Mapped,
    Failed,
}

#[derive(Default)]
struct Shared {
    state: State,
    waker: Option<Waker>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reports the outcome when it is dropped, so that an encoder that is never submitted fails its
/// copies instead of leaving them in flight for ever.
struct Outcome(Arc<Mutex<Shared>>, State);

impl Outcome {
    fn report(mut self, mapped: bool) {
        self.1 = if mapped { State::Mapped } else { State::Failed };
    }
}

impl Drop for Outcome {
    fn drop(&mut self) {
        let mut shared = lock(&self.0);
        shared.state = self.1;
        let waker = shared.waker.take();
        drop(shared);
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

/// A staging buffer that maps itself once the host has submitted the copy into it.
pub(crate) struct Download {
    staging: Buffer,
    shared: Arc<Mutex<Shared>>,
    length: u64,
}

impl Download {
    pub fn new(gpu: Gpu, label: &str, bytes: u64) -> Self {
        Self {
            staging: gpu.buffer(label, bytes, wgpu::BufferUsages::MAP_READ),
            shared: Arc::default(),
            length: 0,
        }
    }

    /// Bytes from one row of a copy of `image` to the next.
    pub fn stride(image: &Image) -> u32 {
        let texel = image.texture.format().block_copy_size(None).unwrap_or(4);
        (image.texture.width() * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    /// A download that holds all of `image`.
    pub fn for_image(gpu: Gpu, label: &str, image: &Image) -> Self {
        Self::new(gpu, label, u64::from(Self::stride(image)) * u64::from(image.texture.height()))
    }

    pub fn capacity(&self) -> u64 {
        self.staging.buffer.size()
    }

    /// Whether a copy may start: the last one, if any, has been taken.
    pub fn is_idle(&self) -> bool {
        lock(&self.shared).state == State::Idle
    }

    pub fn is_in_flight(&self) -> bool {
        lock(&self.shared).state == State::InFlight
    }

    /// Starts copying the first `bytes` of `source`, a multiple of 8.
    pub fn start(&mut self, encoder: &mut wgpu::CommandEncoder, source: &Buffer, bytes: u64) {
        encoder.copy_buffer_to_buffer(&source.buffer, 0, &self.staging.buffer, 0, bytes);
        self.map(encoder, bytes);
    }

    /// Starts copying `image`.
    pub fn start_image(&mut self, encoder: &mut wgpu::CommandEncoder, image: &Image) {
        let bytes_per_row = Some(Self::stride(image));
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let target = wgpu::TexelCopyBufferInfo { buffer: &self.staging.buffer, layout };
        encoder.copy_texture_to_buffer(image.texture.as_image_copy(), target, image.texture.size());
        self.map(encoder, self.capacity());
    }

    fn map(&mut self, encoder: &wgpu::CommandEncoder, length: u64) {
        self.length = length;
        lock(&self.shared).state = State::InFlight;
        let outcome = Outcome(self.shared.clone(), State::Failed);
        let report = move |result: Result<(), _>| outcome.report(result.is_ok());
        encoder.map_buffer_on_submit(&self.staging.buffer, wgpu::MapMode::Read, ..length, report);
    }

    /// Has `waker` woken when the copy ends.
    pub fn notify(&self, waker: &Waker) {
        lock(&self.shared).waker = Some(waker.clone());
    }

    /// Hands the bytes to `read`, once they have come.
    pub fn take<T>(&mut self, read: impl FnOnce(&[u8]) -> T) -> Option<Result<T>> {
        let state = lock(&self.shared).state;
        let value = match state {
            State::Idle | State::InFlight => return None,
            State::Failed => None,
            State::Mapped => {
                let value = self.staging.buffer.get_mapped_range(..self.length).map(|bytes| read(&bytes));
                value.ok().inspect(|_| self.staging.buffer.unmap())
            }
        };
        lock(&self.shared).state = State::Idle;
        let cause = "a readback failed: the device was lost, or the encoder was not submitted";
        Some(value.ok_or_else(|| Error::Gpu(cause.into())))
    }
}
