name: Site tools
description: Installs Rust's wasm target, Trunk, wasm-opt, wasm-bindgen and the npm packages, with a cache.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - uses: actions/cache@v4
      with:
        path: ~/.cache/fogline
        key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/setup.sh') }}
        restore-keys: tools-${{ runner.os }}-
    - shell: bash
      run: |
        PATH="$PATH:$CONDA/bin"
        source scripts/setup.sh
        need_site_tools
        printf '%s\n' "$cache/extras/bin" "$cache/tools/bin" >>"$GITHUB_PATH"
