//! Fuzz targets for the parsers. docs/limits.md says how to run them.

mod parsers;

use parsers::{PARSERS, Parser};

/// Defines the fuzz target for the parser that the binary is named after.
#[macro_export]
macro_rules! target {
    () => {
        libfuzzer_sys::fuzz_target!(init: $crate::seed(env!("CARGO_BIN_NAME")), |bytes: &[u8]| {
            $crate::run(env!("CARGO_BIN_NAME"), bytes);
        });
    };
}

fn parser(name: &str) -> &'static Parser {
    PARSERS.iter().find(|parser| parser.name == name).unwrap()
}

/// Puts a parser's seeds in its corpus.
pub fn seed(name: &str) {
    let corpus = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    std::fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in (parser(name).seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// Runs a parser, which may refuse the bytes.
pub fn run(name: &str, bytes: &[u8]) {
    (parser(name).run)(bytes).ok();
}
