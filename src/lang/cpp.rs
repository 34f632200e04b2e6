//! C++.

use super::language::{Language, install_hint};
use super::{c_family, c_standards};

pub const CPP: Language = Language {
    name: "cpp",
    title: "C++",
    how_to_flush: Some("std::endl or fflush(stdout)"),
    extensions: &["cpp", "cc", "cxx", "c++"],
    aliases: &["c++"],
    standard: |number| c_standards::CPP.flag(number).map(str::to_owned),
    tools: &["g++", "c++", "clang++"],
    install: install_hint(
        "g++ (Debian: apt install g++)",
        "a compiler (xcode-select --install, or brew install gcc)",
        "MinGW-w64 (from MSYS2 or WinLibs)",
    ),
    prepare: |language, request, builder| {
        c_family::prepare(language, request, builder, &c_standards::CPP)
    },
    extra_profiles: c_family::EXTRA_PROFILES,
    out_of_memory_signs: &["std::bad_alloc"],
    failed_assertion: c_family::failed_assertion,
    ..Language::DEFAULTS
};
