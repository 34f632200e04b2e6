//! C.

use super::{Alias, Language, c_family};

pub const C: Language = Language {
    name: "c",
    title: "C",
    how_to_flush: Some("fflush(stdout)"),
    extensions: &["c"],
    aliases: &[
        Alias::standard("c99", "-std=gnu99"),
        Alias::standard("c11", "-std=gnu11"),
    ],
    tools: &["gcc", "cc", "clang"],
    install: super::install_hint(
        "gcc (Debian: apt install gcc)",
        "a compiler (xcode-select --install)",
        "MinGW-w64 (from MSYS2 or WinLibs)",
    ),
    prepare: |request, builder| c_family::prepare(request, builder, &["-std=gnu11"]),
    extra_profiles: c_family::EXTRA_PROFILES,
    ..Language::DEFAULTS
};
