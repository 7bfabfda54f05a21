#!/usr/bin/env bash
# Builds the npm package, and prints the path of its tarball: bindings/npm/pack.sh [--dev]
set -euo pipefail
source "$(dirname "$0")/../../scripts/setup.sh"
need_site_tools >&2

profile=release folder=release
[ "${1:-}" != --dev ] || profile=dev folder=debug
target=${CARGO_TARGET_DIR:-$PWD/target}
# Staged inside the checkout, where tsc finds the types of three.js and Node.
stage=$PWD/target/npm/package

cargo build --profile "$profile" --target wasm32-unknown-unknown -p fogline-npm
rm -rf target/npm
mkdir -p "$stage"
cp -R bindings/npm/{js,package.json,tsconfig.json,README.md} LICENSE-* "$stage"
# The map fetcher and the worker host, which the page uses too.
cp -R web/common "$stage/js"
wasm-bindgen --target web --omit-default-module-path --out-dir "$stage/wasm" --out-name fogline \
  "$target/wasm32-unknown-unknown/$folder/fogline_npm.wasm"
if [ "$profile" = release ] && have wasm-opt; then
  wasm-opt -O2 --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
    "$stage/wasm/fogline_bg.wasm" -o "$stage/wasm/fogline_bg.wasm"
fi
npx tsc -p "$stage" >&2
cd target/npm
echo "$PWD/$(npm pack --silent ./package)"
