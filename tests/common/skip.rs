//! The one way in which a test is skipped: always in plain sight, and in CI only for levels that it was not given.
#![allow(dead_code, reason = "each binary uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says that a check did not run. The test harness hides what `eprintln!` prints in a passing test, but not this.
pub fn announce(reason: &str) {
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).ok();
}

/// Skips a test for want of something that CI must have, and so fails it there.
#[track_caller]
pub fn unless_in_ci<T>(reason: &str) -> Option<T> {
    assert!(std::env::var_os("CI").is_none(), "CI may not skip this test: {reason}");
    announce(reason);
    None
}

/// A file under ../shared/levels. Its absence is a skip, but a failure in CI if ../shared is there.
#[track_caller]
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = checkout().join("../shared");
    let file = folder.join("levels").join(path);
    if file.exists() {
        return Some(file);
    }
    let reason = format!("there is no ../shared/levels/{path}");
    if folder.exists() {
        return unless_in_ci(&reason);
    }
    announce(&reason);
    None
}

/// The workspace's root, whichever of its crates is being tested.
fn checkout() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap_or(package)
}
