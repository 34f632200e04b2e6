#!/usr/bin/env bash
# Runs each fuzz target for two seconds, and checks that a planted fault is found. Needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# The targets are unoptimized here, so they get the small boards only.
cargo run --quiet --locked -- gen 2206 --family corpus --max-side 5 --fuzz-seeds --out "$scratch/seeds"
cargo run --quiet --locked -- gen 13460 --family corpus --max-side 6 --fuzz-seeds --out "$scratch/seeds"
cargo run --quiet --locked -- gen 13460 --family corpus --max-side 5 --out "$scratch/texts"
fuzz() {
    cargo fuzz run --sanitizer none --no-trace-compares --dev "$1" "$(mktemp -d -p "$scratch")" \
        "$scratch/seeds" "$scratch/texts" -- -max_len=200 -verbosity=0 -artifact_prefix="$scratch/" "${@:2}"
}
for target in $(cargo fuzz list); do
    fuzz "$target" -max_total_time=2
done
# Short random bytes never reach a statement's sentences, so this target also starts from whole pages.
fuzz statement src/statement/tests/pages -max_len=8000 -max_total_time=2
planted() {
    BANRYE_OUT="$scratch/planted" BANRYE_FUZZ_FAULT=2206:never-breaks \
        fuzz wall_solvers -max_total_time=60 >"$scratch/planted.log" 2>&1
}
if planted || ! grep -q 'behaves like never-breaks' "$scratch/planted.log"; then
    echo "the fuzz target missed a planted fault" >&2
    exit 1
fi
