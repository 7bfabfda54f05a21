//! What the command writes: results, notes and files.

use fogline::{Error, Result};
use std::io::{ErrorKind, Write};
use std::path::Path;

/// Writes a line to stderr. Names from files cannot send escape codes to the terminal.
pub fn tell(text: impl AsRef<str>) {
    let text = text.as_ref().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    writeln!(std::io::stderr(), "{text}").ok();
}

/// Writes to stdout. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::Io(format!("stdout: {cause}"))),
        _ => Ok(()),
    }
}

pub fn failed(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::Io(format!("{}: {cause}", path.display()))
}

/// Writes `bytes` beside `path`, and hands that file to `finish`.
fn stage(path: &Path, bytes: &[u8], finish: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let staged = path.with_extension(format!("fogline-{}", std::process::id()));
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&staged, bytes));
    let finished = written.and_then(|()| finish(&staged));
    std::fs::remove_file(&staged).ok();
    finished.map_err(failed(path))
}

/// Replaces a file in one step, so that a failure leaves the earlier one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes, |staged| std::fs::rename(staged, path))
}

/// Refuses a file that could not be written, before the work that fills it.
pub fn check_writable(path: &Path) -> Result<()> {
    stage(path, &[], |_| if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { Ok(()) })
}

pub fn mebibytes(bytes: usize) -> String {
    format!("{:.2} MiB", bytes as f64 / f64::from(1 << 20))
}
