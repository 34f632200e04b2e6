//! C++.

use super::{Alias, Language, c_family};

/// The judge's default, then those to retry with when it rejects a program.
const STANDARDS: &[&str] = &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"];

pub const CPP: Language = Language {
    name: "cpp",
    title: "C++",
    how_to_flush: Some("std::endl or fflush(stdout)"),
    extensions: &["cpp", "cc", "cxx", "c++"],
    aliases: &[
        Alias::plain("c++"),
        Alias::standard("cpp11", "-std=gnu++11"),
        Alias::standard("cpp14", "-std=gnu++14"),
        Alias::standard("cpp17", "-std=gnu++17"),
        Alias::standard("cpp20", "-std=gnu++20"),
        Alias::standard("cpp23", "-std=gnu++2b"),
    ],
    tools: &["g++", "c++", "clang++"],
    install: super::install_hint(
        "g++ (Debian: apt install g++)",
        "a compiler (xcode-select --install, or brew install gcc)",
        "MinGW-w64 (from MSYS2 or WinLibs)",
    ),
    prepare: |request, builder| c_family::prepare(request, builder, STANDARDS),
    extra_profiles: c_family::EXTRA_PROFILES,
    out_of_memory_signs: &["std::bad_alloc"],
    ..Language::DEFAULTS
};
