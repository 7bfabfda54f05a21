//! Exposure on a real device, against geometry and against rays that share no code with it.
#![cfg(all(feature = "backends", not(target_arch = "wasm32")))]

/// The device, or the end of a test that is skipped for want of one.
macro_rules! rig {
    () => {
        match crate::rig::Rig::new() {
            Some(rig) => rig,
            None => return,
        }
    };
}

macro_rules! assert_near {
    ($found:expr, $expected:expr, $tolerance:expr $(, $context:expr)?) => {{
        let (found, expected): (f32, f32) = ($found, $expected);
        let context = String::new() $(+ &format!("{:?}", $context))?;
        assert!((found - expected).abs() <= $tolerance, "{found} is not {expected} {context}");
    }};
}

mod batches;
mod frame;
mod levels;
mod looks;
mod meshes;
mod reference;
mod refusals;
mod rig;
mod share;
#[path = "../common/skip.rs"]
mod skip;
mod uvs;
