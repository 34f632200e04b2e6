#!/usr/bin/env bash
# Shows that the solver targets can fail: switches in each catalogued fault of
# the given problems, and times libFuzzer from an empty corpus to its crash.
# Usage: fuzz/planted_faults.sh PROBLEM...   (needs banrye on PATH)
set -euo pipefail
cd "$(dirname "$0")/.."
limit=120
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cargo fuzz build --sanitizer none --no-trace-compares
binaries="fuzz/target/$(rustc -vV | sed -n 's/^host: //p')/release"

echo "problem fault seconds runs"
for problem in "$@"; do
    target=marble_solvers
    [[ $(banrye list "$problem") == *"wall breaking"* ]] && target=wall_solvers
    for fault in $(banrye list "$problem" | sed -n '/known to be wrong/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p'); do
        started=$EPOCHREALTIME
        BANRYE_OUT="$scratch" BANRYE_FUZZ_FAULT="$problem:$fault" "$binaries/$target" -seed=1 \
            -max_total_time=$limit -print_final_stats=1 -artifact_prefix="$scratch/" >"$scratch/log" 2>&1 || true
        seconds=$(awk "BEGIN { printf \"%.1f\", $EPOCHREALTIME - $started }")
        grep -q "wrong answer to $problem" "$scratch/log" || seconds=missed
        echo "$problem $fault $seconds $(sed -n 's/^stat::number_of_executed_units: *//p' "$scratch/log")"
    done
done
