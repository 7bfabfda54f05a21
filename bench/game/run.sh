#!/usr/bin/env bash
# Times a game through the packed npm package and the C library: bench/game/run.sh [SCENE...]
# It needs the release command, which scripts/bench builds.
set -euo pipefail
source "$(dirname "$0")/../../scripts/setup.sh"

tarball=$(bindings/npm/pack.sh)
cargo build --release --package fogline-c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -xzf "$tarball" -C "$work"
library=${CARGO_TARGET_DIR:-$PWD/target}/release
cc -O2 -Ibindings/c/include bench/game/match.c -L"$library" -Wl,-rpath,"$library" -lfogline_c -o "$work/match"

node bench/game/frames.js "$work/package/js/index.js" "$work/match" "$work" "$@"
[ $# -gt 0 ] || { echo; node bench/game/growth.js "$work/package/js/index.js" "$work"; echo; node bench/game/scene.js "$work/package/js/index.js" "$work"; }
[ $# -gt 0 ] || { echo; node bench/game/server.js "$work/package/js" "$work"; }
