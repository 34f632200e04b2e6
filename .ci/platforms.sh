# shellcheck shell=bash
# Sourced by .ci/run: what can be checked of macOS and Windows from Linux.
: "${scratch:?}"
source .ci/cross.sh
source .ci/wine.sh

install_for_platforms() {
    need_wine
    # Clang's own library, as on a Mac.
    [[ -e /usr/include/c++/v1/vector ]] || install_packages libc++-dev libc++abi-dev
    need_conda actionlint --no-deps actionlint
}

# test_portable_backend BANRYE
test_portable_backend() (
    export BANRYE_BACKEND=portable
    # Those about starting, watching and ending programs, but for what only Linux's back end can do.
    cargo test --locked --test cli -- safety:: verdicts:: interactive::python \
        warm::python warm::node_gets warm::limits --skip leave_the_group
    python3 tests/platforms.py "$1" -k seed -k numbered_compiler -k node_stays -k checker
)

check_windows_and_macos() (
    # Apart, since building a standard library would make Cargo rebuild Linux's macros next time.
    export CARGO_TARGET_DIR=target/cross
    build_for_windows --quiet
    # Wine keeps about one core busy, and its time limits go by the clock, so the lint gives way.
    (
        renice -n 19 -p "$BASHPID" >/dev/null
        cargo_for aarch64-apple-darwin clippy --quiet -- -D warnings
    ) &
    local lint=$! status=0
    # As a job, so that it stops at its first error although its status is kept.
    test_under_wine "target/cross/$windows/debug/banrye.exe" &
    wait $! || status=$?
    wait "$lint"
    return "$status"
)
