//! A program that reads or writes a file of its author's, such as `input.txt`.

use super::constant_output;
use crate::exec::policy::Care;
use crate::exec::{GivenFile, Program};
use crate::model::{End, Verdict};
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;
use std::time::Duration;

const FILES_TRIED: usize = 3;
/// A program that hung for want of its file ends at once with it.
const PATIENCE_AFTER_A_HANG: Duration = Duration::from_millis(300);

/// Blames a file only if the program complains of it, or behaves differently when it is there.
pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let Some(program) = inquiry.subject.program() else {
        return Ok(());
    };
    let name = match complained_of(program, &inquiry.failure.outcome.stderr) {
        Some(name) => Some(name),
        None => shown_by_a_rerun(program, inquiry)?,
    };
    diagnosis.uses_local_file = name.is_some();
    diagnosis.remarks.extend(name.map(|name| {
        format!("The program uses the local file {name}, which a judge does not have. Use standard input and output.")
    }));
    Ok(())
}

fn complained_of<'a>(program: &'a Program, stderr: &'a str) -> Option<&'a str> {
    const SIGNS: [&str; 3] = ["No such file", "no such file", "ENOENT"];
    let complaint = stderr
        .lines()
        .find(|line| SIGNS.iter().any(|sign| line.contains(sign)))?;
    let names = || program.local_files().iter().map(String::as_str);
    let quoted = complaint.split('\'').nth(1);
    names()
        .find(|name| stderr.contains(name))
        .or(quoted)
        .or(names().next())
}

fn shown_by_a_rerun<'a>(program: &'a Program, inquiry: &Inquiry) -> Result<Option<&'a str>> {
    let failure = inquiry.failure;
    for name in program.local_files().iter().take(FILES_TRIED) {
        let files = [GivenFile {
            name,
            contents: failure.input(),
        }];
        let mut run = failure.attempt(program, Care::Fresh, inquiry.cancel).run();
        run.io.files = &files;
        if failure.verdict == Verdict::TimeLimit {
            run.limits = run.limits.within(PATIENCE_AFTER_A_HANG);
        }
        let rerun = run.cold()?;
        let is_changed = rerun.end != End::Cancelled && !rerun.matches(&failure.outcome);
        // A path elsewhere cannot be supplied, and output that went to a file leaves nothing to compare.
        let is_untestable =
            name.starts_with('/') || name.starts_with("..") || failure.outcome.stdout.is_empty();
        if is_changed || (is_untestable && constant_output::is_constant(inquiry)?) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}
