//! The `fogline` command, run as a user runs it.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

mod art;
mod bake;
mod limits;
mod parts;
mod query;
mod reports;
#[path = "../common/skip.rs"]
mod skip;
mod view;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A wall down column 10, with a gap in the last row.
fn town() -> String {
    let rows = (0..8).map(|row| format!("{0}{1}{0}\n", ".".repeat(10), if row < 7 { '@' } else { '.' }));
    format!("type octile\nheight 8\nwidth 21\nmap\n{}", rows.collect::<String>())
}

/// A scratch folder that holds `town.map`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("town.map", town());
        desk
    }

    /// Also holds the bake of it, in `out`.
    fn baked() -> Self {
        let desk = Self::new();
        desk.ok("bake town.map -o out --range 15 --cell-size 1");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Arguments are split at spaces, and `~` stands for a space within one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogline"));
        command.current_dir(self.0.path()).env_remove("FOGLINE_SITE");
        command.args(line.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    /// The exit code, stdout and stderr.
    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let output = self.command(line).output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (code, out, errors) = self.run(line);
        assert_eq!(code, Some(0), "{line}: {errors}");
        out
    }

    #[track_caller]
    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    /// Expects a refusal that says `cause`, prints no result and changes no file.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.files("");
        let (code, out, errors) = self.run(line);
        assert!(
            matches!(code, Some(1 | 2)) && out.is_empty() && errors.contains(cause),
            "{line}: {code:?} {out} {errors}"
        );
        assert!(self.files("") == before, "{line} changed files");
    }

    /// The checksum of every file under `folder`, by relative path. Folders count as empty files.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, u32> {
        fn walk(root: &Path, folder: &Path, found: &mut BTreeMap<PathBuf, u32>) {
            for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let is_small = path.metadata().unwrap().len() < 1 << 24;
                let bytes = if is_small { std::fs::read(&path).unwrap_or_default() } else { Vec::new() };
                found.insert(path.strip_prefix(root).unwrap().into(), crc32fast::hash(&bytes));
                if path.is_dir() {
                    walk(root, &path, found);
                }
            }
        }
        let mut found = BTreeMap::new();
        walk(&self.path(folder), &self.path(folder), &mut found);
        found
    }
}
