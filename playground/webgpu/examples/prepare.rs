//! Trunk's pre-build hook: gets the site's npm package and bakes the demo levels.
//!
//! It is an example because `cargo install --git` needs `fogline` to be the only binary.

use std::{
    env,
    path::Path,
    process::{Command, ExitCode},
};

fn run(command: &mut Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?} ended with {status}")),
        Err(cause) => Err(format!("{command:?} could not start: {cause}")),
    }
}

/// The command that `FOGLINE_BIN` names, or else one that cargo builds.
fn fogline() -> Command {
    if let Some(built) = env::var_os("FOGLINE_BIN") {
        return Command::new(built);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--package", "fogline", "--no-default-features", "--features", "cli"]);
    cargo.args(["--profile", "demos", "--"]);
    cargo
}

fn prepare() -> Result<(), String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    env::set_current_dir(root).map_err(|cause| cause.to_string())?;

    if !Path::new("node_modules/lil-gui").exists() {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm).args(["ci", "--no-audit", "--no-fund"]))?;
    }

    run(fogline().args([
        "demos",
        "maps/levels.json",
        "--cache",
        "target/demos/cache",
        "-o",
        "target/demos/maps",
    ]))
}

fn main() -> ExitCode {
    match prepare() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
