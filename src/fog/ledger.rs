//! Counts what one [`Fog`](super::Fog) holds on the GPU, and destroys what it has let go of.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Memory on the GPU.
#[derive(Clone)]
pub(super) enum Allocation {
    Texture(wgpu::Texture),
    Buffer(wgpu::Buffer),
}

#[derive(Default)]
pub(super) struct Ledger {
    /// Bytes held now.
    pub bytes: AtomicU64,
    /// Objects ever created.
    pub objects: AtomicU64,
    /// What was let go of, while commands that are not yet submitted may still use it. `None` leaves it to wgpu.
    retired: Option<Mutex<Vec<Allocation>>>,
}

impl Ledger {
    pub fn new(destroys: bool) -> Self {
        Self { bytes: 0.into(), objects: 0.into(), retired: destroys.then(Mutex::default) }
    }

    /// Every command that uses what was retired must have been submitted.
    pub fn destroy_retired(&self) {
        let Some(retired) = &self.retired else { return };
        for allocation in retired.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match allocation {
                Allocation::Texture(texture) => texture.destroy(),
                Allocation::Buffer(buffer) => buffer.destroy(),
            }
        }
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        self.destroy_retired();
    }
}

/// One allocation's entry in the ledger, struck out when it is dropped.
pub(super) struct Entry {
    ledger: Arc<Ledger>,
    allocation: Allocation,
    bytes: u64,
}

impl Entry {
    pub fn new(ledger: &Arc<Ledger>, allocation: Allocation, bytes: u64) -> Self {
        ledger.bytes.fetch_add(bytes, Relaxed);
        ledger.objects.fetch_add(1, Relaxed);
        Self { ledger: ledger.clone(), allocation, bytes }
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.ledger.bytes.fetch_sub(self.bytes, Relaxed);
        if let Some(retired) = &self.ledger.retired {
            retired.lock().unwrap_or_else(PoisonError::into_inner).push(self.allocation.clone());
        }
    }
}
