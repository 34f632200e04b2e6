//! The programs in `submissions/`, and what their folders and `submissions.yaml` expect of them.

use super::programs::Hints;
use super::{Reader, entries, read_yaml};
use crate::load::package::expectation::{Expectation, Grades, Requirement, fits};
use crate::load::package::{Kind, Submission};
use crate::load::yaml;
use crate::model::files;
use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::Value;
use std::path::PathBuf;

const SETTINGS: &str = "submissions.yaml";

fn pattern(text: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(text)
        .literal_separator(true)
        .empty_alternates(true)
        .build();
    Ok(glob?.compile_matcher())
}

fn grades(listed: &Value) -> Result<Option<Grades>> {
    let add = |grades, word: String| {
        Ok(grades
            | match word.as_str() {
                "AC" => Grades::AC,
                "WA" => Grades::WA,
                "TLE" => Grades::TLE,
                "RTE" => Grades::RTE,
                _ => bail!("{word} is none of AC, WA, TLE and RTE"),
            })
    };
    let all = || yaml::words(listed).into_iter().try_fold(Grades::NONE, add);
    (!listed.is_null()).then(all).transpose()
}

/// `usual` holds for whatever the settings leave out.
fn requirement(settings: &Value, usual: Requirement) -> Result<Requirement> {
    Ok(Requirement {
        permitted: grades(&settings["permitted"])?.unwrap_or(usual.permitted),
        required: grades(&settings["required"])?.unwrap_or(usual.required),
        message: settings.get("message").map(yaml::plain),
        ..usual
    })
}

fn anything() -> Requirement {
    Requirement::new(Grades::ALL, Grades::ALL)
}

impl Reader<'_> {
    /// What a folder's name expects. With a judge of its own, a partial score may come of passing.
    fn usual_requirement(&self, folder: &str, has_own_judge: bool) -> Option<Requirement> {
        let only = |failures| Requirement::new(Grades::AC | failures, failures);
        Some(match (folder, self.kind) {
            ("accepted", _) => Requirement::new(Grades::AC, Grades::ALL),
            ("wrong_answer", _) => only(Grades::WA),
            ("time_limit_exceeded", Kind::IcpcLegacy) => {
                Requirement::new(Grades::AC | Grades::WA | Grades::TLE, Grades::TLE)
            }
            ("time_limit_exceeded", _) => only(Grades::TLE),
            ("run_time_error", Kind::IcpcLegacy) => Requirement::new(Grades::ALL, Grades::RTE),
            ("run_time_error", _) => only(Grades::RTE),
            ("brute_force", _) => only(Grades::TLE | Grades::RTE),
            ("partially_accepted", _) if has_own_judge => anything(),
            ("rejected" | "partially_accepted", _) => only(Grades::FAILURES),
            _ => return None,
        })
    }

    pub(super) fn submissions(&self, has_own_judge: bool) -> Result<Vec<Submission>> {
        let root = self.folder.join("submissions");
        let settings = read_yaml(&root.join(SETTINGS), &self.constants)?;
        let mut submissions = Vec::new();
        for folder in entries(&root)? {
            let usual = self.usual_requirement(&files::name_of(&folder), has_own_judge);
            for path in self.programs_in(&folder)? {
                let submission = self.submission(path, usual.clone(), &settings);
                submissions.extend(submission.with_context(|| format!("cannot use {SETTINGS}"))?);
            }
        }
        Ok(submissions)
    }

    /// `None` if nothing is expected of it.
    fn submission(
        &self,
        path: PathBuf,
        usual: Option<Requirement>,
        all: &Value,
    ) -> Result<Option<Submission>> {
        let folder = files::name_of(path.parent().unwrap_or(&path));
        let name = format!("{folder}/{}", files::name_of(&path));
        let mut is_known = usual.is_some();
        // Only the folder's own name replaces what is usual; any other pattern adds to it.
        let own = requirement(&all[&folder], usual.unwrap_or_else(anything))?;
        let mut expectation = Expectation::of(vec![own]);
        let mut hints = Hints {
            is_submission: true,
            ..Hints::default()
        };
        let mut is_model = false;
        for (glob, settings) in all.as_object().into_iter().flatten() {
            if !fits(&pattern(glob)?, &name) {
                continue;
            }
            is_known = true;
            expectation
                .requirements
                .push(requirement(settings, anything())?);
            let scoped = settings.as_object().into_iter().flatten();
            for (tests, settings) in
                scoped.filter(|(key, value)| value.is_object() && *key != "authors")
            {
                let scope = Some(pattern(tests)?);
                expectation.requirements.push(requirement(
                    settings,
                    Requirement {
                        scope,
                        ..anything()
                    },
                )?);
            }
            expectation.bounds_time_limit &= settings["use_for_time_limit"] != false;
            is_model |= settings["model_solution"] == true;
            hints.language = settings.get("language").map(yaml::plain).or(hints.language);
            hints.entry_point = settings
                .get("entrypoint")
                .map(yaml::plain)
                .or(hints.entry_point);
        }
        if !is_known {
            self.launcher
                .control
                .note(format!("leaving out {name}: no verdict is expected of it"));
            return Ok(None);
        }
        let program = self.program(&path, &hints).map(|mut file| {
            file.name.clone_from(&name);
            file
        });
        Ok(Some(Submission {
            program: program.map_err(|error| format!("{error:#}")),
            name,
            path,
            expectation,
            is_model,
        }))
    }
}
