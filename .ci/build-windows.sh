#!/usr/bin/env bash
# Builds target/x86_64-pc-windows-gnu/release/banrye.exe on Debian or Ubuntu.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/cross.sh
build_for_windows --release
