//! A test that is right alone, and wrong after others.

use crate::judge::Trial;
use crate::model::Verdict;
use crate::problem::{Alone, Diagnosis, Inquiry};
use anyhow::Result;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let Inquiry {
        problem,
        subject,
        failure,
        cancel,
        ..
    } = *inquiry;
    let is_of_state = matches!(
        failure.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    );
    if !is_of_state || diagnosis.is_erratic {
        return Ok(());
    }
    let Some(alone) = Alone::run(problem.format.as_ref(), subject, failure.input(), cancel)? else {
        return Ok(());
    };
    for input in &alone.inputs {
        match problem
            .task(input, cancel)?
            .filter(|task| problem.can_judge(task))
        {
            Some(task) if matches!(inquiry.try_task(&task)?, Trial::Pass { .. }) => {}
            _ => return Ok(()),
        }
    }
    let changed = alone.first_changed(&failure.outcome.stdout);
    let which = match changed.filter(|_| failure.verdict == Verdict::WrongAnswer) {
        Some(test) => format!("test {}", test + 1),
        None => "each test".into(),
    };
    diagnosis.remarks.push(format!(
        "Here {which} is right when run alone, so look for something that one test leaves behind \
         for the next: a variable that is not reset, or input that is not read."
    ));
    Ok(())
}
