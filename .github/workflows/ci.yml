name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba/micromamba
      - run: echo "$RUNNER_TEMP/micromamba" >>"$GITHUB_PATH"
      - name: Install Rust
        run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
          --target x86_64-pc-windows-gnu,aarch64-apple-darwin
      - run: .ci/run
      - run: cargo install --locked --debug cargo-fuzz@0.13.2
      - run: fuzz/smoke.sh

  release-binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, binary: banrye }
          - { os: macos-15, binary: banrye }
          # With the C runtime linked in, it needs no DLL that Windows lacks.
          - { os: windows-2022, binary: banrye.exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --lib
      - run: cargo build --locked --release
      - run: python -X utf8 tests/platforms.py "$BINARY" --verbose
      - run: pipx run maturin==1.17.3 build --release --out wheels
      - run: pipx install wheels/*.whl && banrye --version
      # An artifact keeps no permissions, so the binary would lose its run bit outside an archive.
      - run: tar -czf banrye.tar.gz -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v7
        with:
          name: banrye-${{ runner.os }}-${{ runner.arch }}
          path: |
            banrye.tar.gz
            wheels/*.whl
          if-no-files-found: error
