//! Java.

use super::jvm::{self, CLASSES, JVM, QUICK_COMPILER};
use super::language::Language;
use super::recipe::{Profile, Request, Runnable};
use super::step::{Builder, Step};
use super::tool::Tool;
use super::{neighbours, scan};
use crate::model::{Site, files};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The version that BOJ offers by default. The other judges' are as new as most JDKs.
const BOJS_RELEASE: &str = "--release=11";
const RELEASES: std::ops::Range<u32> = 8..100;
const DECLARERS: [&str; 4] = ["class", "interface", "enum", "record"];

pub const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    standard: |number| {
        RELEASES
            .contains(&number)
            .then(|| format!("--release={number}"))
    },
    interpreters: &["java"],
    prepare,
    ..JVM
};

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = language.tool()?;
    let public_type = public_type(request.text).unwrap_or("Main".into());
    let copy = format!("{public_type}.java");
    let name = files::name_of(request.path);
    let mut notes = Vec::new();
    let names_release = ["--release", "-source", "--source"]
        .iter()
        .any(|flag| request.has_flag(flag));
    // `None` is whatever this JDK is.
    let releases = match request.standard {
        _ if names_release => vec![None],
        Some(named) if !supports(&tool, builder, named) => {
            notes.push(format!(
                "this JDK lacks {named}, so {name} was built for the JDK itself"
            ));
            vec![None]
        }
        Some(named) => vec![Some(named)],
        None if request.site == Some(Site::Boj) => vec![Some(BOJS_RELEASE), None],
        None => vec![None],
    };
    let mut imported = Vec::new();
    if !request.is_submission {
        imported = neighbours::of(request, classes_of_other_files)?;
        let folder = request.folder()?;
        let is_named = |name: &Path| request.flags.contains(&folder.join(name).into());
        imported.retain(|file| file.name != Path::new(&copy) && !is_named(&file.name));
    }
    let every_error: &[&str] = match request.profile {
        Profile::Mutants => &["-nowarn", "-Xmaxerrs", "10000"],
        _ => &[],
    };
    let step = |release: &Option<&str>| {
        let launch = language
            .launch(&tool.path)
            .args([QUICK_COMPILER, "-encoding", "UTF-8"])
            .args(["-XDstringConcat=inline", "-d", CLASSES])
            .args(*release)
            .args(every_error)
            .args(request.flags)
            .arg(&copy);
        Step {
            neighbours: imported.clone(),
            ..request.step(&tool, &copy, launch)
        }
    };
    let (chosen, folder) = builder.build_any(&releases.iter().map(step).collect::<Vec<_>>())?;
    let classes = folder.join(CLASSES);
    let stems = imported.iter().map(|file| file.name.with_extension(""));
    let imported_classes: Vec<_> = stems.map(|stem| files::name_of(&stem)).collect();
    let main = jvm::main_class(request, &classes, &public_type, &imported_classes)?;
    if chosen > 0 {
        notes.push(format!(
            "{name} does not compile as Java 11, so it was built for this JDK; \
             BOJ runs Java 8, 11 or 15, which --lang java15 and its like try"
        ));
    }
    let takes_any_name = matches!(request.site, Some(Site::Codeforces | Site::Kattis));
    if main != "Main" && !takes_any_name {
        notes.push(format!(
            "running the class {main}; a judge wants it named Main, with no package line"
        ));
    }
    Ok(Runnable {
        notes,
        neighbours: neighbours::paths(request, &imported)?,
        ..jvm::runnable(request, builder, &classes, &main, None)?
    })
}

fn supports(tool: &Tool, builder: &dyn Builder, release: &str) -> bool {
    const PROBE: &str = "Probe.java";
    let launch = JAVA
        .launch(&tool.path)
        .args([QUICK_COMPILER, release, PROBE]);
    builder
        .build(Step::compile(tool, PROBE, "", launch))
        .is_ok()
}

/// The files in which `javac` would look for the classes that a source uses and does not declare.
fn classes_of_other_files(_: &Path, source: &str) -> Vec<PathBuf> {
    let code = scan::dissect(source, &JAVA).code;
    let words: Vec<_> = neighbours::words(&code).collect();
    let declarations = words.windows(2).filter(|pair| DECLARERS.contains(&pair[0]));
    let declared: BTreeSet<_> = declarations.map(|pair| pair[1]).collect();
    // Some systems would find `Main.java` for the method `main`.
    let is_class = |word: &&str| !word.starts_with(char::is_lowercase) && !declared.contains(word);
    let used: BTreeSet<_> = words.iter().copied().filter(is_class).collect();
    let files = used.into_iter().map(|name| format!("{name}.java").into());
    files.collect()
}

/// The name that `javac` requires of the file: its public top-level type's.
fn public_type(source: &str) -> Option<String> {
    let mut depth = 0_usize;
    let mut outline = String::new();
    for mark in scan::dissect(source, &JAVA).code.chars() {
        match mark {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_name = mark.is_alphanumeric() || matches!(mark, '_' | '$');
        outline.push(if depth == 0 && is_name { mark } else { ' ' });
    }
    let words = outline
        .split_whitespace()
        .skip_while(|&word| word != "public");
    let mut declaration = words.skip_while(|word| !DECLARERS.contains(word));
    declaration.nth(1).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_top_level_type_only() {
        let source = "// public class Old\nclass A { public class B {} char c = '{'; }\n\
                      public final class 벽_2206 {}";
        assert_eq!(public_type(source).as_deref(), Some("벽_2206"));
        assert_eq!(
            public_type("class Main { public static class Node {} }"),
            None
        );
    }
}
