//! Measuring exposure: what the page's scripts, photo mode and stealth share.

mod batches;
mod labels;
mod subjects;
mod surroundings;

pub use batches::{Batches, Purpose, Report};
pub use labels::{Label, Labels};
pub use subjects::Subjects;
pub use surroundings::{Surroundings, lights};
