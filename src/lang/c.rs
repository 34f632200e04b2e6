//! C.

use super::language::{Language, install_hint};
use super::{c_family, c_standards, native};

pub const C: Language = Language {
    name: "c",
    title: "C",
    how_to_flush: Some("fflush(stdout)"),
    extensions: &["c"],
    standard: |number| c_standards::C.flag(number).map(str::to_owned),
    tools: native::C_COMPILERS,
    install: install_hint(
        "gcc (Debian: apt install gcc)",
        "a compiler (xcode-select --install)",
        "MinGW-w64 (from MSYS2 or WinLibs)",
    ),
    prepare: |language, request, builder| {
        c_family::prepare(language, request, builder, &c_standards::C)
    },
    extra_profiles: c_family::EXTRA_PROFILES,
    failed_assertion: c_family::failed_assertion,
    ..Language::DEFAULTS
};
