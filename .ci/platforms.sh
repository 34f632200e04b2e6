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
    python3 tests/platforms.py "$1" -k seed -k numbered_compiler -k node_stays -k checker -k launcher
)

# Apart, since building a standard library would make Cargo rebuild Linux's macros next time.
cross_target=target/cross
# shellcheck disable=SC2034  # .ci/run uses it.
windows_binary="$cross_target/$windows/debug/banrye.exe"

build_for_other_systems() (
    renice -n 19 -p "$BASHPID" >/dev/null
    export CARGO_TARGET_DIR="$cross_target"
    build_for_windows --quiet
    # Nothing is linked, so the grammars' C needs no compiler for a Mac.
    CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true \
        cargo_for aarch64-apple-darwin clippy --quiet -- -D warnings
)
