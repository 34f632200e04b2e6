//! The warm runners' sources, and the commands that start them. A runner that
//! cannot be prepared is left out, and the program runs cold.

use super::cache::{Entry, run_tool};
use super::keeper::Launch;
use super::language::{Dialect, Platform};
use super::toolchain;
use super::warm::Mode;
use crate::model::outcome::End;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Stores `text` as `name`, runs `language`'s tool on it with `arguments`, and returns the folder.
fn prepare(name: &str, text: &str, compile: Option<(&str, &[&str])>) -> Result<PathBuf> {
    let (mut launch, mut identity) = (None, String::new());
    if let Some((language, arguments)) = compile {
        let language = Dialect::named(language)?.language;
        let tool = toolchain::find(language)?;
        let words = [tool.path.into()]
            .into_iter()
            .chain(arguments.iter().chain([&name]).map(OsString::from));
        identity = format!("{} {arguments:?}", tool.identity);
        launch = Some(toolchain::launch(words.collect(), language));
    }
    let entry = Entry::new(&[name.as_bytes(), text.as_bytes(), identity.as_bytes()])?;
    entry.build(|seat| {
        std::fs::write(seat.scratch().join(name), text)?;
        if let Some(launch) = launch {
            ensure!(
                run_tool(seat, &launch)?.end == End::Finished,
                "{name} does not compile"
            );
        }
        Ok(())
    })?;
    Ok(entry.folder().to_owned())
}

/// The object file to link into a native program.
pub fn fork_server() -> Option<PathBuf> {
    let folder = prepare(
        "fork_server.c",
        include_str!("fork_server.c"),
        Some(("c", &["-O2", "-fPIC", "-w", "-c"])),
    );
    Some(folder.ok()?.join("fork_server.o"))
}

pub fn warm_launches(
    platform: Platform,
    cold: &Launch,
    has_fork_server: bool,
    library: Option<&Path>,
) -> Vec<(Mode, Launch)> {
    // Replaces the last `count` words of the cold command.
    let ending = |count: usize, words: &[OsString]| Launch {
        words: [&cold.words[..cold.words.len() - count], words].concat(),
        ..cold.clone()
    };
    let script =
        |name, text| prepare(name, text, None).map(|folder| OsString::from(folder.join(name)));
    let last = cold.words[cold.words.len() - 1].clone();
    let launches = || -> Result<_> {
        Ok(match platform {
            Platform::Forkable if has_fork_server => {
                let mut launch = cold.clone();
                launch
                    .environment
                    .push(("BANRYE_SERVE".into(), Some("1".into())));
                vec![(Mode::ForkServer, launch)]
            }
            Platform::Forkable | Platform::Native => Vec::new(),
            Platform::Python => {
                let server = script("serve.py", include_str!("serve.py"))?;
                let modes = [
                    (Mode::SharedInterpreter, "share"),
                    (Mode::ForkServer, "fork"),
                ];
                modes
                    .map(|(mode, word)| {
                        (
                            mode,
                            ending(1, &[server.clone(), word.into(), last.clone()]),
                        )
                    })
                    .into()
            }
            Platform::Node => {
                vec![(
                    Mode::SharedNode,
                    ending(1, &[script("serve.cjs", include_str!("serve.js"))?, last]),
                )]
            }
            Platform::Jvm => {
                let arguments = [
                    "-J-XX:TieredStopAtLevel=1",
                    "-XDstringConcat=inline",
                    "-d",
                    ".",
                ];
                let server = prepare(
                    "BanryeServer.java",
                    include_str!("BanryeServer.java"),
                    Some(("java", &arguments)),
                )?;
                let classpath =
                    std::env::join_paths([server.as_path()].into_iter().chain(library))?;
                let classes = std::env::split_paths(&cold.words[cold.words.len() - 2])
                    .next()
                    .unwrap_or_default();
                // The optimizing compiler would spend more on classes that are thrown away than it saves.
                let words = [
                    "-XX:TieredStopAtLevel=1".into(),
                    "-cp".into(),
                    classpath,
                    "BanryeServer".into(),
                    classes.into(),
                    last,
                ];
                vec![(Mode::SharedJvm, ending(3, &words))]
            }
        })
    };
    launches().unwrap_or_default()
}
