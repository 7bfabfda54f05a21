//! What the tests' apps have logged as warnings and errors, from every thread.

use bevy::log::{Level, tracing_subscriber};
use std::io::Write;
use std::sync::Mutex;

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Recorder;

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let line = String::from_utf8_lossy(bytes).into_owned();
        eprint!("{line}");
        LINES.lock().unwrap().push(line);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn record() {
    // Only the first test's call takes effect.
    tracing_subscriber::fmt().with_max_level(Level::WARN).with_writer(|| Recorder).try_init().ok();
}

/// The lines that hold all of `parts`. Tests share the log, so those must be particular to one.
pub fn count(parts: &[&str]) -> usize {
    LINES.lock().unwrap().iter().filter(|line| parts.iter().all(|part| line.contains(part))).count()
}
