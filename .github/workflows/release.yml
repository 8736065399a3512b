# Builds the wheels and archives. Each system installs its wheel, plays the sample leagues, and verifies every other's.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  MACOSX_DEPLOYMENT_TARGET: "11.0"

jobs:
  build:
    strategy:
      matrix: &systems
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: 1.95.0-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: scripts/build-binary
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.target }}
          path: target/shipped

  # On Linux for every platform, since the licences are read from the toolchains.
  pack:
    needs: build
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          pattern: binary-*
      - run: |
          for binary in binary-*/bout*; do
            folder=${binary%/*}
            export BOUT_BIN=$binary BOUT_TARGET=${folder#binary-}
            scripts/release dist
            scripts/wheel dist
          done
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  bestiary:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: BOUT_BESTIARY=$PWD/bestiary cargo test --locked --release --workspace --test cli -- --ignored write_the_bestiary
      - uses: actions/upload-artifact@v4
        with:
          name: bestiary
          path: bestiary

  play:
    needs: [pack, bestiary]
    strategy:
      fail-fast: false
      matrix: *systems
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          pattern: "{dist,bestiary}"
      - run: pip install --no-index --find-links dist bout-engine
      - run: BOUT_BESTIARY=bestiary scripts/sample-leagues play bout leagues
      - uses: actions/upload-artifact@v4
        with:
          name: leagues-${{ matrix.target }}
          path: leagues
      - name: Build and play a bot in each compiled language
        run: |
          for language in rust c go assemblyscript typescript; do
            bout setup "$language"
            bout new "my-$language" --lang "$language"
            bout check "my-$language" --strict
          done

  verify:
    needs: play
    strategy:
      fail-fast: false
      matrix: *systems
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          pattern: "{dist,leagues-*}"
      - run: pip install --no-index --find-links dist bout-engine
      - run: for leagues in leagues-*; do scripts/sample-leagues verify bout "$leagues"; done
