//! Holds no code. The page's modules, the npm package and the wasm tests are separate cargo runs,
//! and cargo compiles a dependency again for each set of features. Depending on this crate makes
//! the sets equal. `cargo tree --target wasm32-unknown-unknown -f '{p} {f}' -p CRATE` shows them.
