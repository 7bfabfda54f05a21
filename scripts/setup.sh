# Sourced by the other scripts: finds or installs tools, and moves to the repository's root.
# Tools are kept in the user's cache folder, so that every clone reuses them.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache="${XDG_CACHE_HOME:-$HOME/.cache}/fogline"
PATH="$cache/tools/bin:$cache/toolchain/bin:$PATH:$HOME/.cargo/bin:$cache/extras/bin"
export TRUNK_SKIP_VERSION_CHECK=true

have() { command -v "$1" >/dev/null; }
say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }

# missing WHAT COMMAND: stops, naming what could not be installed and how to do so.
missing() {
  printf 'error: %s is missing and could not be installed. Run this, then try again:\n  %s\n' "$1" "$2" >&2
  exit 1
}

# from_conda FOLDER PACKAGE...: installs from conda-forge into that folder of the cache.
from_conda() {
  local prefix="$cache/$1" verb=create tool
  shift
  [ -d "$prefix/conda-meta" ] && verb=install
  for tool in micromamba mamba conda; do
    have "$tool" || continue
    say "Installing $* from conda-forge"
    "$tool" "$verb" -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 && hash -r && return
  done
  return 1
}

from_cargo() {
  say "Building $1, which takes a few minutes, once"
  # Light optimisation builds sooner, and is enough for these tools.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=${CARGO_PROFILE_RELEASE_OPT_LEVEL:-1} cargo install --root "$cache/tools" --force "$@" && hash -r
}

# from_apt PACKAGE...: installs Debian packages where that needs no password.
from_apt() {
  local root=(env DEBIAN_FRONTEND=noninteractive)
  have apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    root=(sudo -n "${root[@]}")
  fi
  say "Installing $*"
  "${root[@]}" apt-get update -qq >&2 && "${root[@]}" apt-get install -qq -y --no-install-recommends "$@" >&2
}

have_wasm_target() {
  have rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

need_rust() {
  have_wasm_target ||
    { have rustup && timeout_or_run 120 rustup target add wasm32-unknown-unknown; } ||
    from_conda toolchain rust=1.96 rust-std-wasm32-unknown-unknown=1.96 trunk binaryen ||
    missing "Rust's wasm target" "rustup target add wasm32-unknown-unknown   # rustup: https://rustup.rs"
  have cc || from_apt build-essential || missing "A C linker" "sudo apt-get install build-essential"
}

# macOS has no `timeout`.
timeout_or_run() {
  if have timeout; then timeout "$@"; else "${@:2}"; fi
}

need_trunk() {
  need_rust
  have trunk || from_conda extras trunk || from_cargo trunk --locked || missing Trunk "cargo install trunk --locked"
}

# download_wasm_bindgen VERSION: installs the programs of wasm-bindgen's own release, which Trunk would fetch too.
download_wasm_bindgen() {
  local system
  case "$(uname -sm)" in
    "Linux x86_64") system=x86_64-unknown-linux-musl ;;
    "Linux aarch64") system=aarch64-unknown-linux-gnu ;;
    "Darwin x86_64") system=x86_64-apple-darwin ;;
    "Darwin arm64") system=aarch64-apple-darwin ;;
    MINGW*x86_64 | MSYS*x86_64) system=x86_64-pc-windows-msvc ;;
    *) return 1 ;;
  esac
  local url="https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$1/wasm-bindgen-$1-$system.tar.gz"
  have curl && mkdir -p "$cache/tools/bin" || return 1
  say "Downloading wasm-bindgen $1"
  local archive="$cache/tools/wasm-bindgen.tar.gz" status=0
  curl --fail --silent --show-error --location --connect-timeout 5 --max-time 120 --output "$archive" "$url" &&
    tar -xzf "$archive" --strip-components 1 -C "$cache/tools/bin" || status=1
  rm -f "$archive"
  hash -r
  return "$status"
}

have_wasm_bindgen() { [ "$(wasm-bindgen --version 2>/dev/null | cut -d ' ' -f 2)" = "$1" ]; }

# The command must be of the same version as the crate.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"\r\{0,1\}$/{n;s/.*"\(.*\)".*/\1/p;}' Cargo.lock)
  have_wasm_bindgen "$version" ||
    { download_wasm_bindgen "$version" && have_wasm_bindgen "$version"; } ||
    # Unoptimised and without TLS, it builds minutes sooner and takes a few seconds longer for each module.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 from_cargo wasm-bindgen-cli --version "$version" --no-default-features ||
    missing "wasm-bindgen $version" "cargo install wasm-bindgen-cli --version $version"
}

need_site_tools() {
  need_trunk
  # Trunk downloads wasm-opt where it finds none.
  have wasm-opt || from_conda extras binaryen || true
  need_wasm_bindgen
  need_npm_packages
}

need_npm_packages() {
  have npm || from_conda extras nodejs || missing "Node.js 20 or later" "sudo apt-get install nodejs npm"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund >&2 ||
    missing "An npm package" "npm ci"
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
  have "$1" || from_apt "${@:2}" || missing "$1" "sudo apt-get install ${*:2}"
}

# Exports CHROMIUM and CHROMEDRIVER, unless they are set.
need_browser() {
  if [ -z "${CHROMIUM:-}" ]; then
    have chromium-browser || have google-chrome || need_program chromium chromium chromium-driver
    CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome)
  fi
  if [ -z "${CHROMEDRIVER:-}" ]; then
    need_program chromedriver chromium-driver
    CHROMEDRIVER=$(command -v chromedriver)
  fi
  export CHROMIUM CHROMEDRIVER
}

# Native GPU tests need an adapter; on Linux, Mesa has one that needs no GPU.
need_vulkan() {
  [ "$(uname)" != Linux ] || compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null ||
    from_apt mesa-vulkan-drivers libvulkan1 ||
    missing "A software Vulkan driver" "sudo apt-get install mesa-vulkan-drivers libvulkan1"
}

# Cargo in the Bevy plug-in's own workspace. Builds that share a folder take turns, so it gets one of its own.
bevy_cargo() (
  cd bindings/bevy || exit
  [ -z "${CARGO_BUILD_BUILD_DIR:-}" ] || CARGO_BUILD_BUILD_DIR+=/bevy
  cargo "$@"
)

# Cargo for the native tests. Where the core is built afresh anyway, as in CI, optimising it further pays: they take half the time.
native_cargo() {
  local core=profile.dev.package.fogline
  [ "${CARGO_INCREMENTAL:-}" != 0 ] || set -- --config "$core.opt-level=2" --config "$core.codegen-units=1" "$@"
  cargo "$@"
}

need_actionlint() {
  have actionlint || from_conda extras actionlint || missing actionlint "micromamba install -c conda-forge actionlint"
}

need_binding_tools() {
  need_browser
  need_program mcs mono-mcs
  need_program spirv-cross spirv-cross
  need_program glslangValidator glslang-tools
  have cbindgen || from_cargo cbindgen --version 0.29.4 --debug || missing cbindgen "cargo install cbindgen"
}
