# shellcheck shell=bash
# Sourced: how to build on Debian or Ubuntu for another system, installing whatever is missing.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/banrye-ci"
windows=x86_64-pc-windows-gnu

install_packages() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# need_conda NAME WORDS...: conda-forge's packages in $tools/NAME. Half an install does not count.
need_conda() {
    [[ $(cat "$tools/$1/installed" 2>/dev/null) == "$*" ]] && return
    rm -rf "${tools:?}/$1"
    micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:2}"
    echo "$*" >"$tools/$1/installed"
}

need_mingw() {
    command -v x86_64-w64-mingw32-gcc >/dev/null || install_packages gcc-mingw-w64-x86-64-posix
}

# cargo_for TARGET COMMAND WORDS...
# With micromamba and no standard library for the target, that is built from conda-forge's source.
cargo_for() {
    local words=("$2" --locked --target "$1" "${@:3}") version
    if [[ -d $(rustc --print target-libdir --target "$1") ]]; then
        cargo "${words[@]}"
    elif command -v micromamba >/dev/null; then
        version="$(rustc --version | cut -d ' ' -f 2)"
        need_conda rust-src --no-deps "rust-src=$version"
        RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$tools/rust-src/lib/rustlib/src/rust/library" \
            cargo "${words[0]}" -Zbuild-std "${words[@]:1}"
    else
        rustup target add "$1"
        cargo "${words[@]}"
    fi
}

build_for_windows() {
    need_mingw
    cargo_for "$windows" build "$@"
}
