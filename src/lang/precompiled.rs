//! Precompiles the two headers that take most of a C++ build's time.
//!
//! A precompiled header stands in only for the includes that a file opens
//! with, so the compiler sees the same declarations in the same order.

use super::language::Language;
use super::recipe::Request;
use super::step::{Builder, Shortcut, Step};
use super::tool::Tool;
use super::{c_headers, scan};
use std::ffi::OsString;
use std::path::PathBuf;

const HEADER: &str = "opening.h";
const STANDARD_LIBRARY: &str = "bits/stdc++.h";
const TESTLIB: &str = "testlib.h";

/// `options` are those of the file's own build.
pub fn shortcut(
    language: &Language,
    request: &Request,
    tool: &Tool,
    builder: &dyn Builder,
    options: &[OsString],
) -> Option<Shortcut> {
    // MinGW maps a precompiled header at a fixed address, and fails the build when that is taken.
    if cfg!(windows) {
        return None;
    }
    let text = opening_includes(request);
    // The user's flags could change what a header means.
    if text.is_empty() || !request.flags.is_empty() || language.name != "cpp" {
        return None;
    }
    // GCC and Clang both look for a header's name with this ending.
    let output = format!("{HEADER}.gch");
    let launch = c_headers::compiler(language, tool)
        .args(["-x", "c++-header", HEADER, "-o", &output, "-MD"])
        .args(options);
    Some(Shortcut {
        step: Box::new(Step {
            header_search: Some(c_headers::search(language, tool, builder, &[])),
            ..Step::compile(tool, HEADER, &text, launch)
        }),
        words: |folder| vec!["-include".into(), folder.join(HEADER).into()],
    })
}

/// The file's first lines, for as long as they include one of the two headers.
fn opening_includes(request: &Request) -> String {
    let in_folders = |name: &str, is_quoted: bool| -> Option<PathBuf> {
        let own_folder = request.path.with_file_name(".");
        let folders = is_quoted
            .then_some(&own_folder)
            .into_iter()
            .chain(request.includes);
        folders
            .map(|folder| folder.join(name))
            .find_map(|path| path.canonicalize().ok())
    };
    let mut text = String::new();
    for (name, is_quoted) in scan::opening_includes(request.text) {
        text += &match (name, in_folders(name, is_quoted)) {
            (STANDARD_LIBRARY, None) => format!("#include <{STANDARD_LIBRARY}>\n"),
            (TESTLIB, Some(path)) => format!("#include \"{}\"\n", path.display()),
            _ => break,
        };
    }
    text
}
