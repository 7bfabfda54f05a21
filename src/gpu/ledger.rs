//! Counts what one fog or exposure holds on the GPU, and destroys what it has let go of.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Memory on the GPU.
#[derive(Clone)]
pub(crate) enum Allocation {
    Texture(wgpu::Texture),
    Buffer(wgpu::Buffer),
}

/// When memory that was let go of is destroyed. A browser would keep it until it next collects garbage.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Disposal {
    /// That is left to wgpu.
    #[default]
    Never,
    /// In [`Ledger::destroy_retired`].
    WhenTold,
    /// Then, and when the ledger is dropped.
    WhenToldOrDropped,
}

#[derive(Default)]
pub(crate) struct Ledger {
    disposal: Disposal,
    /// Bytes held now.
    pub bytes: AtomicU64,
    /// Objects ever created.
    pub objects: AtomicU64,
    /// What was let go of, while commands that are not yet submitted may still use it.
    retired: Mutex<Vec<Allocation>>,
}

impl Ledger {
    pub fn new(disposal: Disposal) -> Self {
        Self { disposal, bytes: 0.into(), objects: 0.into(), retired: Mutex::default() }
    }

    /// Every command that uses what was retired must have been submitted.
    pub fn destroy_retired(&self) {
        for allocation in self.retired.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match allocation {
                Allocation::Texture(texture) => texture.destroy(),
                Allocation::Buffer(buffer) => buffer.destroy(),
            }
        }
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        if self.disposal == Disposal::WhenToldOrDropped {
            self.destroy_retired();
        }
    }
}

/// One allocation's entry in the ledger, struck out when it is dropped.
pub(crate) struct Entry {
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
        if self.ledger.disposal != Disposal::Never {
            self.ledger.retired.lock().unwrap_or_else(PoisonError::into_inner).push(self.allocation.clone());
        }
    }
}
