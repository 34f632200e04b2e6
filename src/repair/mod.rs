//! Names the line at fault, and looks for a small edit that mends the subject.
//!
//! `edits/` makes mutants of the tree that `syntax/` reads, and `mutants/` runs them; none of the
//! three knows of a fix. `search.rs` sifts them on known inputs. What that says is only a lead: a
//! fix is the real, patched source, after the engine has searched it in `confirm.rs`. The
//! reference's text is never read for a fix. `panel.rs` lends a right program's mutants to `corpus/`.

mod allowance;
mod clues;
mod confirm;
mod edits;
mod fresh;
mod inputs;
mod mutants;
mod panel;
mod patch;
mod profile;
mod round;
mod search;
mod sieve;
mod suspects;
mod syntax;

pub use confirm::Tested;
pub use inputs::case_of;
pub use panel::{Edit, Exam, Panel};
pub use patch::Change;
pub use suspects::Suspect;

use crate::engine::{Engine, Finding};
use crate::exec::Launcher;
use crate::problem::Case;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use syntax::{Grammar, Syntax};

#[derive(Clone, Copy)]
pub enum Progress {
    Building,
    /// So many mutants of so many have been run.
    Trying(usize, usize),
    /// A patched source is being searched.
    Testing,
}

/// A finding, and the means to run edits of its subject.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The one that found it.
    pub engine: Engine<'a>,
    pub launcher: &'a Arc<Launcher>,
    pub finding: &'a Finding,
    /// The other inputs that the subject has failed on, in this run or an earlier one.
    pub failed_before: &'a [Case],
    /// For trying edits. Building them, and testing the first few that survive, come on top.
    pub budget: Duration,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

pub struct Fix {
    /// The one that the likeliest edit is on comes first.
    pub changes: Vec<Change>,
    /// The patch's file, or why there is none.
    pub patch: Result<PathBuf, String>,
    pub tested: Tested,
}

pub struct Repair {
    /// As the user named it.
    pub file: PathBuf,
    /// The likeliest first.
    pub suspects: Vec<Suspect>,
    pub fix: Option<Fix>,
    /// How many mutants were run.
    pub tried: usize,
}

/// `None` unless the subject is a source file in a language that can be edited.
pub fn repair(request: Request) -> Option<Repair> {
    let subject = request.engine.subject?.program()?;
    let source = subject.source()?;
    let grammar = Grammar::of(source.dialect.language)?;
    let syntax = Syntax::parse(subject.built_text().ok()?, grammar)?;
    // What there is to say of building and running an edit is not about the user's program.
    let launcher = &request.launcher.muted();
    let workshop = round::Workshop {
        request: Request {
            launcher,
            ..request
        },
        subject,
    };
    let mut search = search::Search::new(workshop, &syntax);
    let mended = search.run().unwrap_or_else(|error| {
        tracing::debug!("{error:#}");
        if !launcher.control.is_interrupted() {
            request.engine.control.note(
                "no fix was looked for: the program's edits could not be built or run; -v says why",
            );
        }
        None
    });
    let fix = mended.map(|mended| Fix {
        changes: patch::changes(&syntax.text, &mended.text, mended.line),
        patch: patch::save(&source.path, &syntax.text, &mended.text, request.finding)
            .map_err(|error| format!("{error:#}")),
        tested: mended.tested,
    });
    Some(Repair {
        file: source.path.clone(),
        tried: search.evidence.tried,
        suspects: search.evidence.ranked(&syntax, fix.as_ref()),
        fix,
    })
}
