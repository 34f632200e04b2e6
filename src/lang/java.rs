//! Java.

use super::jvm::{self, CLASSES, JVM, QUICK_COMPILER};
use super::tool::Tool;
use super::{Alias, Builder, Language, Request, Runnable, scan};
use crate::model::files;
use anyhow::Result;

/// The version that BOJ offers by default.
const JUDGES_RELEASE: &str = "--release=11";

pub const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    aliases: &[
        Alias::standard("java8", "--release=8"),
        Alias::standard("java11", JUDGES_RELEASE),
        Alias::standard("java15", "--release=15"),
        Alias::standard("java17", "--release=17"),
    ],
    interpreters: &["java"],
    prepare,
    ..JVM
};

fn prepare(request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = Tool::find(&JAVA)?;
    let public_type = public_type(request.text).unwrap_or("Main".into());
    let copy = format!("{public_type}.java");
    let names_release = ["--release", "-source", "--source"]
        .iter()
        .any(|flag| request.has_flag(flag));
    // `None` is whatever this JDK is.
    let releases = match request.dialect.standard {
        _ if names_release => vec![None],
        Some(named) => vec![Some(named)],
        None => vec![Some(JUDGES_RELEASE), None],
    };
    let step = |release: &Option<&str>| {
        let launch = JAVA
            .launch(&tool.path)
            .args([
                QUICK_COMPILER,
                "-encoding",
                "UTF-8",
                "-XDstringConcat=inline",
                "-d",
                CLASSES,
            ])
            .args(*release)
            .args(request.flags)
            .arg(&copy);
        request.step(&tool, &copy, launch)
    };
    let (chosen, folder) = builder.build_any(&releases.iter().map(step).collect::<Vec<_>>())?;
    let classes = folder.join(CLASSES);
    let main = jvm::main_class(request, &classes, &public_type)?;
    let mut runnable = jvm::runnable(request, builder, &classes, &main, None)?;
    if chosen > 0 {
        runnable.notes.push(format!(
            "{} does not compile as Java 11, so it was built for this JDK; \
             judges mostly run Java 8, 11 or 15, which --lang java15 and its like try",
            files::name_of(request.path)
        ));
    }
    if main != "Main" {
        runnable.notes.push(format!(
            "running the class {main}; a judge wants it named Main, with no package line"
        ));
    }
    Ok(runnable)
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
    let mut declaration =
        words.skip_while(|word| !["class", "interface", "enum", "record"].contains(word));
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
