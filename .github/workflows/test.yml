# Runs every check and test. GitHub sets CI=true, so a missing browser or adapter fails a test instead of skipping it.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/site-tools
      - name: Keep Bevy's compiled dependencies
        uses: Swatinem/rust-cache@v2
        with:
          workspaces: bindings/bevy
      - name: Run scripts/test
        env:
          CARGO_INCREMENTAL: 0
        run: |
          # The runner's conda installs actionlint, and its ChromeDriver is the one for its Google Chrome.
          export PATH="$PATH:$CONDA/bin" CHROMIUM=/usr/bin/google-chrome CHROMEDRIVER="$CHROMEWEBDRIVER/chromedriver"
          scripts/test
