# shellcheck shell=bash
# Sourced by .ci/run: installs from a crate, a wheel and git, and does the main job with each.
: "${scratch:?}" "${tools:?}"
checkout="$PWD"

# Unoptimized, and sharing the tests' dependencies, to keep CI short.
install_into() {
    cargo install --quiet --locked --debug --target-dir "$checkout/target" --root "$scratch/$1" "${@:2}"
}

main_job() (
    mkdir "$scratch/$1/desk"
    cd "$scratch/$1/desk" || exit
    export BANRYE_CACHE="$PWD/cache"
    cp "$checkout"/reference/submissions/2206/{one_visited.py,right.cpp,right.java} .
    ../bin/banrye stress 2206 one_visited.py --json >found || (($? == 1))
    grep -q '"diagnosis":"one-visited".*"runner":"shared"' found
    ../bin/banrye replay 2206 right.cpp --max-side 9 --json >replayed
    grep -q '"runner":"cold".*"name":"fault-one-visited","result":"pass"' replayed
    ../bin/banrye stress 2206 right.java --cases 9 --json >passed
    grep -q '"runner":"shared"' passed
    ../bin/banrye stress 2206 right.cpp --cases 9 --no-sanitize --json >passed
    grep -q '"runner":"fork"' passed
    echo "installed from $1: found, replayed and passed"
)

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch/packaging"
tar -xzf "$scratch"/packaging/package/banrye-*.crate -C "$scratch/packaging"
install_into package --path "$scratch"/packaging/banrye-*/
main_job package
# The same sources again, so nothing is compiled.
(cd "$scratch"/packaging/banrye-*/ &&
    maturin build --quiet --profile dev --strip=false --compatibility off --compression-method stored \
        --target-dir "$checkout/target" --out "$scratch/wheels")
python3 -m venv --without-pip "$scratch/wheel"
"$tools/python/bin/pip" --python "$scratch/wheel/bin/python" install --quiet --no-index "$scratch"/wheels/*.whl
main_job wheel
install_into git --git "file://$checkout" banrye
main_job git
