//! Every option's name, unit, range and default, declared once.

mod bake;
mod color;
mod fog;
mod schema;

pub use bake::{BakeOptions, Sampler};
pub use color::Color;
pub use fog::{Hiding, Look, Method, Settings};
pub use schema::{Field, Kind, Options, to_value};
