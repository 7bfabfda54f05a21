//! The `fogline` command. Results go to stdout; progress, notes and errors go to stderr.

mod bake;
mod check;
mod demos;
mod export;
mod flags;
mod heatmap;
mod info;
mod input;
mod query;
mod server;
mod site;
mod table;
mod view;

use clap::{Parser, Subcommand};
use fogline::{Error, Result, import::flag};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

/// Line-of-sight fog of war: bake a level, ask what is seen, and tune the fog in a browser.
#[derive(Parser)]
#[command(name = "fogline", version, propagate_version = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Bake a heightmap, mesh or grid into a map
    Bake(bake::Args),
    /// Say which targets are seen, for a table of viewers and targets
    Query(query::Args),
    /// Serve the playground on localhost, with a level or map open
    View(view::Args),
    /// Describe a level or a map
    Info(info::Args),
    /// Measure a map against exact sight
    Check(check::Args),
    /// Write a map as the classic texture array, with shaders that read it
    Export(export::Args),
    /// Bake the playground's demo levels, for the site's build
    #[command(hide = true)]
    Demos(demos::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Bake(args) => bake::run(args),
        Command::Query(args) => query::run(args),
        Command::View(args) => view::run(args),
        Command::Info(args) => info::run(args),
        Command::Check(args) => check::run(args),
        Command::Export(args) => export::run(args),
        Command::Demos(args) => demos::run(args),
    };
    let (message, code) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Option { name, reason }) => (format!("{}: {reason}", flag(&name)), 2),
        Err(error) => (error.to_string(), 1),
    };
    tell(format!("error: {message}"));
    ExitCode::from(code)
}

/// Writes a line to stderr. Names from files cannot send escape codes to the terminal.
fn tell(text: impl AsRef<str>) {
    let text = text.as_ref().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    writeln!(std::io::stderr(), "{text}").ok();
}

/// Writes to stdout. A reader that has seen enough, such as `head`, is no error.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::Io(format!("stdout: {cause}"))),
        _ => Ok(()),
    }
}

fn failed(path: &Path) -> impl Fn(std::io::Error) -> Error {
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
fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes, |staged| std::fs::rename(staged, path))
}

/// Refuses a file that could not be written, before the work that fills it.
fn check_writable(path: &Path) -> Result<()> {
    stage(path, &[], |_| if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { Ok(()) })
}

fn mebibytes(bytes: usize) -> String {
    format!("{:.2} MiB", bytes as f64 / f64::from(1 << 20))
}
