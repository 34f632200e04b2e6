# shellcheck shell=bash
# Sourced by .ci/run: installs whatever is missing, and puts it on PATH.
: "${tools:?}"
mkdir -p "$tools"

missing=()
for need in g++:g++ clang++:clang objdump:binutils javac:default-jdk-headless node:nodejs npm:npm pypy3:pypy3 go:golang-go \
    mcs:mono-mcs script:bsdutils shellcheck:shellcheck python3:python3; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
if ! command -v kotlinc >/dev/null && ! command -v micromamba >/dev/null; then
    missing+=(kotlin)
fi
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# conda-forge's Kotlin is years newer than Debian's, and far smaller.
if ! command -v kotlinc >/dev/null; then
    [[ -d $tools/kotlin/libexec ]] || micromamba create -y -q -p "$tools/kotlin" -c conda-forge --no-deps kotlin
    PATH="$PATH:$tools/kotlin/libexec/kotlin/bin"
fi

if ! command -v dotnet >/dev/null; then
    [[ -d $tools/dotnet/lib/dotnet ]] || micromamba create -y -q -p "$tools/dotnet" -c conda-forge dotnet-sdk=8
    PATH="$PATH:$tools/dotnet/lib/dotnet"
fi

[[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
"$tools/python/bin/pip" install -q ruff==0.17.8 mypy==2.5.0 maturin==1.17.3
[[ -x $tools/node_modules/.bin/oxlint ]] || npm install --silent --prefix "$tools" oxlint@1.99.0
if ! { cargo clippy --version && cargo fmt --version; } >/dev/null; then
    rustup component add clippy rustfmt
fi
# These tools alone go first on PATH: the tests are to use the system's Python, not theirs.
mkdir -p "$tools/bin"
ln -sf "$tools"/python/bin/{ruff,mypy,maturin} "$tools/node_modules/.bin/oxlint" "$tools/bin"
export PATH="$tools/bin:$PATH"
