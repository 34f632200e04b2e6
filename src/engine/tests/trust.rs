//! Warm runners, load and a broken oracle accuse nobody.

use super::*;

#[test]
fn a_warm_failure_alone_accuses_nobody() {
    let subject = fake(right, |_| Some(Outcome::printed("0".into())));
    assert!(stress("2206", &subject).findings.is_empty() && subject.is_abandoned.load(Relaxed));
}

#[test]
fn audits_catch_a_warm_runner_that_hides_failures() {
    let subject = fake(|_| Outcome::printed("0".into()), |input| Some(right(input)));
    let summary = stress("2206", &subject);
    assert_eq!(
        (summary.findings[0].case, summary.findings[0].size.bulk),
        (1, 1)
    );
}

#[test]
fn a_shrunk_board_that_fails_only_warm_is_not_reported() {
    let wrong_from = |cells| {
        move |input: &str| {
            if builtin("2206").size(input).bulk >= cells {
                Outcome::printed("0".into())
            } else {
                right(input)
            }
        }
    };
    let subject = fake(wrong_from(6), |input| Some(wrong_from(2)(input)));
    assert_eq!(stress("2206", &subject).findings[0].size.bulk, 6);
}

#[test]
fn a_timeout_that_does_not_repeat_is_a_warning_and_not_a_finding() {
    let runs = AtomicUsize::new(0);
    let subject = fake(
        |input| {
            if runs.fetch_add(1, Relaxed) == 5 {
                Outcome::ended(End::OutOfTime)
            } else {
                right(input)
            }
        },
        |_| None,
    );
    let control = Control::unattended();
    let summary = stress_with(&problem("2206"), &control, &subject, false).unwrap();
    assert_eq!(
        (
            summary.findings.len(),
            control.take_warnings().len(),
            summary.cases
        ),
        (0, 1, 400)
    );
}

#[test]
fn an_oracle_bug_is_ours_and_comes_with_its_board() {
    let mut problem = problem("2206");
    let broken = problem
        .wrong_solvers
        .iter()
        .find(|solver| solver.name() == "one-visited")
        .unwrap();
    let solvers = [std::slice::from_ref(broken), problem.references.others()].concat();
    problem.references =
        crate::problem::References::new(solvers, problem.references.authorship).into();
    let error = stress_with(
        &problem,
        &Control::unattended(),
        &fake(right, |_| None),
        false,
    )
    .unwrap_err();
    assert!(
        error.to_string().starts_with("this is a bug in banrye"),
        "{error}"
    );
    let message = error.to_string();
    let board = &format!("{}\n", message.split_once("board:\n").unwrap().1);
    assert_ne!(
        (solver("2206", "one-visited").solve)(board, 0)
            .unwrap()
            .unwrap(),
        right(board).stdout
    );
}

#[test]
fn audits_find_a_failure_that_a_warm_runner_hides_on_one_odd_board() {
    let cold = |input: &str| match input {
        "1 1\n0\n" => Outcome::printed("0".into()),
        _ => right(input),
    };
    let summary = stress("2206", &fake(cold, |input| Some(right(input))));
    assert_eq!(summary.findings[0].size.bulk, 1);
}
