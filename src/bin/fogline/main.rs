//! The `fogline` command. Results go to stdout; progress, notes and errors go to stderr.

mod bake;
mod check;
mod demos;
mod export;
mod flags;
mod heatmap;
mod info;
mod input;
mod output;
mod query;
mod server;
mod site;
mod table;
mod view;

use clap::{Parser, Subcommand};
use fogline::{Error, import::flag};
use output::tell;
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
    /// Bake a heightmap, meshes and grids into a map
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
