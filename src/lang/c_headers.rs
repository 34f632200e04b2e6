//! Where a C or C++ compiler looks for headers, which a cached build must know to notice a new one.

use super::language::Language;
use super::recipe::Request;
use super::step::{Builder, CompileError, HeaderSearch, Step};
use super::tool::Tool;
use crate::model::files;
use crate::sys::Launch;
use anyhow::{Result, anyhow};
use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

/// Each takes a folder of headers.
pub const FOLDER_OPTIONS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];
/// Each lists folders of headers.
const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Headers that judges have and most computers lack, with how to get each.
const JUDGE_HEADERS: [(&str, &str); 4] = [
    (
        "testlib.h",
        "testlib.h: put it in the problem's folder, or pass --include DIR",
    ),
    (
        "boost/",
        "Boost: install it (Debian: apt install libboost-dev), or pass --include DIR",
    ),
    (
        "atcoder/",
        "the AtCoder Library: download it, and pass --include DIR",
    ),
    ("gmp", "GMP: install it (Debian: apt install libgmp-dev)"),
];

/// The headers that `source` includes or tests for, each with whether it is in quotes.
pub fn header_names(source: &str) -> impl Iterator<Item = (&str, bool)> {
    source.split("include").skip(1).filter_map(|after| {
        let operand = after.trim_start_matches("_next");
        let operand = operand
            .trim_start_matches([' ', '\t', '('])
            .lines()
            .next()?;
        let is_quoted = operand.starts_with('"');
        let (name, _) = operand.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        Some((name, is_quoted))
    })
}

/// Where to find headers, and then the user's flags, which win.
pub fn folders_and_flags(request: &Request) -> Result<Vec<OsString>> {
    let mut options = Vec::new();
    // Folders are left out where they cannot matter, so that a file which has moved, or is run
    // against another problem, is not built again.
    let may_be_beside = |line: &str| {
        let names_by_macro = line.contains("include") && !line.contains('<');
        names_by_macro || header_names(line).any(|(_, is_quoted)| is_quoted)
    };
    let has_own_headers = request.text.lines().any(may_be_beside);
    if has_own_headers {
        options.extend(["-iquote".into(), request.folder()?.into()]);
    }
    for folder in request.includes {
        if has_own_headers || may_serve(folder, request.text) {
            options.extend(["-I".into(), path::absolute(folder)?.into()]);
        }
    }
    options.extend_from_slice(request.flags);
    Ok(options)
}

/// Whether `folder` may hold a header that `source` names, or that another header does.
fn may_serve(folder: &Path, source: &str) -> bool {
    // A folder of headers and a standard header have no ending. Most others' start with an h.
    let is_like_header = |path: &PathBuf| {
        let ending = path.extension().map(|ending| ending.to_string_lossy());
        path.is_dir() || ending.is_none_or(|ending| ending.starts_with(['h', 'H']))
    };
    header_names(source).any(|(name, _)| folder.join(name).exists())
        || files::list(folder).map_or(true, |paths| paths.iter().any(is_like_header))
}

/// The folders in one of the shell's variables, made absolute, since builds run elsewhere.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value).flat_map(path::absolute).collect()
}

/// Starts the compiler with the folders that the shell's variables name.
pub fn compiler(language: &Language, tool: &Tool) -> Launch {
    let mut launch = language.launch(&tool.path);
    for variable in FOLDER_VARIABLES {
        let folders = env::join_paths(folders_in(variable)).ok();
        let value = folders.filter(|folders| !folders.is_empty());
        launch.environment.push((variable.to_owned(), value));
    }
    launch
}

/// All the folders of a build that is given `options`.
pub fn search(
    language: &Language,
    tool: &Tool,
    builder: &dyn Builder,
    options: &[OsString],
) -> HeaderSearch {
    let names_folder = |pair: &&[OsString]| FOLDER_OPTIONS.iter().any(|option| pair[0] == *option);
    let named = options.windows(2).filter(names_folder);
    let mut own: Vec<_> = named.map(|pair| PathBuf::from(&pair[1])).collect();
    own.extend(FOLDER_VARIABLES.into_iter().flat_map(folders_in));
    HeaderSearch {
        own,
        // Without them every header counts as the user's, which only costs time.
        stock: stock_folders(language, tool, builder).unwrap_or_default(),
    }
}

fn stock_folders(language: &Language, tool: &Tool, builder: &dyn Builder) -> Result<Vec<PathBuf>> {
    let empty = format!("empty.{}", language.extensions[0]);
    let mut launch = language.launch(&tool.path).args(["-E", "-v", &empty]);
    let unset = FOLDER_VARIABLES.map(|variable| (variable.to_owned(), None));
    launch.environment.extend(unset);
    let words = builder.ask(Step::compile(tool, &empty, "", launch))?;
    // The list is indented, and follows a line that has this in any locale.
    let list = words.lines().skip_while(|line| !line.contains("<...>"));
    let folders = list.skip(1).map_while(|line| line.strip_prefix(' '));
    // A compiler may name a header by either path.
    let spellings = |folder: &str| [Some(folder.into()), dunce::canonicalize(folder).ok()];
    let mut folders: Vec<_> = folders.flat_map(spellings).flatten().collect();
    folders.dedup();
    Ok(folders)
}

pub fn name_missing_library(error: anyhow::Error) -> anyhow::Error {
    let Some(CompileError { file, words, .. }) = error.downcast_ref() else {
        return error;
    };
    // The first is how GCC says it, and the second how Clang does.
    let is_missing = |line: &&str| line.contains("No such file") || line.contains("file not found");
    let complaint = words
        .lines()
        .find(is_missing)
        .and_then(|line| line.split_once("error:"));
    let Some((_, complaint)) = complaint else {
        return error;
    };
    match JUDGE_HEADERS
        .iter()
        .find(|(header, _)| complaint.contains(header))
    {
        Some((_, remedy)) => anyhow!("{file} needs {remedy}"),
        None => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_that_are_only_tested_for_are_named_too() {
        let source = "#include<a/b>\n#if __has_include (\"c.h\")\n# include_next <d> // include x";
        let names: Vec<_> = header_names(source).collect();
        assert_eq!(names, [("a/b", false), ("c.h", true), ("d", false)]);
    }

    #[test]
    fn a_folder_of_programs_and_samples_serves_only_a_source_that_names_one() {
        let serves = |file: &str, source: &str| {
            let folder = tempfile::tempdir().unwrap();
            files::write_with_folders(&folder.path().join(file), "").unwrap();
            may_serve(folder.path(), source)
        };
        assert!(!serves("correct.cpp", "#include <vector>"));
        assert!(serves("correct.cpp", "#include <correct.cpp>"));
        for header in ["testlib.h", "lib.hpp", "vector", "ac-1.5/all"] {
            assert!(serves(header, "#include <outer.h>"), "{header}");
        }
    }
}
