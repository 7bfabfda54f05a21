//! What the fog and exposure passes share of wgpu: counted resources, bind groups, pipelines and readback.

mod binding;
mod device;
mod download;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod layout_checks;
mod ledger;
mod pipelines;
mod table;
mod timings;

pub(crate) use binding::{Binder, Resource, Slot};
pub(crate) use device::{Buffer, Gpu, Image};
pub(crate) use download::Download;
pub(crate) use ledger::{Disposal, Ledger};
pub(crate) use pipelines::{Blend, Draw, Pipelines, ShaderSource, wgsl};
pub(crate) use table::Table;
pub(crate) use timings::{Recorder, Timings};
