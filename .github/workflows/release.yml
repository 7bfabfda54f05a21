# On a tag such as v0.1.0, drafts a release with the command and the C library for each system,
# the site as a zip, the npm tarball, the Unity package and the Godot add-on.
# Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/site-tools
      - run: scripts/build
      - name: Pack the site and the npm package
        run: |
          mkdir out
          (cd dist && zip -qr ../out/fogline-site.zip .)
          cp "$(bindings/npm/pack.sh)" out
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: out

  native:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, files: fogline libfogline_c.so }
          - { os: macos-latest, name: macos-arm64, files: fogline libfogline_c.dylib }
          - { os: windows-latest, name: windows-x86_64, files: fogline.exe fogline_c.dll fogline_c.dll.lib }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release-web
          path: web-release
      - run: cargo build --release --locked --package fogline --no-default-features --features cli
      - run: cargo build --release --locked --package fogline-c
      - name: Pack, with the page that `fogline view` serves
        env:
          NAME: fogline-${{ matrix.name }}
          FILES: ${{ matrix.files }}
        run: |
          mkdir "$NAME" out
          for file in $FILES; do cp "target/release/$file" "$NAME"; done
          cp bindings/c/include/fogline.h README.md LICENSE-* "$NAME"
          unzip -q web-release/fogline-site.zip -d "$NAME/dist"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "out/$NAME.zip" "$NAME"; else tar czf "out/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.name }}
          path: out
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.name }}
          path: fogline-${{ matrix.name }}/*fogline_c.*

  engines:
    needs: native
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: libraries
      - name: Pack the Unity package and the Godot add-on
        run: |
          node bindings/pack-engines.js engines libraries/{fogline_c.dll,libfogline_c.dylib,libfogline_c.so}
          mkdir out
          tar czf out/fogline-unity.tgz -C engines/unity package
          (cd engines/godot && zip -qr ../../out/fogline-godot.zip addons)
      - uses: actions/upload-artifact@v4
        with:
          name: release-engines
          path: out

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [web, native, engines]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: out
      - run: gh release create "$GITHUB_REF_NAME" out/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
