# shellcheck shell=bash
# Sourced after cross.sh: runs tests/platforms.py under Wine, with Windows builds of the toolchains.
: "${tools:?}" "${scratch:?}"

need_wine() {
    need_mingw
    command -v wine >/dev/null || install_packages wine wine64
    [[ -e /usr/share/i18n/locales/ko_KR ]] || install_packages locales
    need_conda windows --platform win-64 python=3.11 openjdk=17 nodejs=20 m2w64-gcc
}

# test_under_wine EXE [unittest options]
test_under_wine() (
    export WINEPREFIX="$scratch/wine" WINEDEBUG=-all
    # No dialog may offer Mono, a browser or a debugger.
    export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
    # A Korean locale gives Windows programs the code page CP949.
    localedef -i ko_KR -f UTF-8 "$scratch/ko_KR.UTF-8"
    export LOCPATH="$scratch" LANG=ko_KR.UTF-8
    unset "${!LC_@}"
    for folder in "" Library/bin Library/lib/jvm/bin Library/mingw-w64/bin; do
        export WINEPATH="${WINEPATH:+$WINEPATH;}Z:$tools/windows/$folder"
    done
    # This ends the server of this prefix only.
    trap 'wineserver --kill || true' EXIT
    # Node.js refuses the Windows 7 that Wine would claim to be.
    wine winecfg -v win10
    x86_64-w64-mingw32-gcc -Wall -Werror -shared .ci/bcryptprimitives.c \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    wine python -c 'import locale; assert locale.getencoding() == "cp949"' </dev/null 2>&1 | cat
    # Under Wine, Python can use pipes as its streams, but not every file or terminal.
    wine python -X utf8 tests/platforms.py "$@" </dev/null 2>&1 | cat
)
