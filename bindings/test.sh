#!/usr/bin/env bash
# Builds every binding in the dev profile and runs its tests, or only those named: bindings/test.sh npm native
# The scene test needs the built site, in FOGLINE_DIST or dist/.
set -euo pipefail
source "$(dirname "$0")/../scripts/setup.sh"
need_binding_tools

cbindgen --verify --config bindings/c/cbindgen.toml --output bindings/c/include/fogline.h bindings/c/src/lib.rs ||
  { echo "error: fogline.h was out of date, and is now written anew" >&2; exit 1; }

# The whole workspace, so that this is the build that `cargo test --workspace` has already made.
native_cargo build --workspace --lib --example scene
FOGLINE_TARBALL=$(bindings/npm/pack.sh --dev)

FOGLINE_WORK=$(mktemp -d)
export FOGLINE_WORK FOGLINE_TARBALL
trap 'rm -rf "$FOGLINE_WORK"' EXIT
cp bindings/npm/example/*.{js,json,html} "$FOGLINE_WORK"
(cd "$FOGLINE_WORK" && npm install --prefer-offline --no-audit --no-fund "$FOGLINE_TARBALL")
ln -s "$PWD/node_modules/@types" "$FOGLINE_WORK/node_modules/@types"
printf '%s\n' "export * from 'fogline';" "export * from 'fogline/three';" "export * as THREE from 'three';" \
  >"$FOGLINE_WORK/installed.js"

[ $# -gt 0 ] || set -- $(basename -s .test.js bindings/tests/*.test.js)
files=("${@/#/bindings/tests/}")
node --test --test-concurrency=1 --test-reporter=spec "${files[@]/%/.test.js}"
