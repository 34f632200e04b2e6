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
    install: "gcc (Debian: apt install gcc)",
    prepare: |request, builder| c_family::prepare(request, builder, &["-std=gnu11"]),
    extra_profiles: c_family::EXTRA_PROFILES,
    ..Language::DEFAULTS
};
