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
fn a_timeout_that_does_not_repeat_is_a_doubt_and_not_a_finding() {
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
    let summary = stress("2206", &subject);
    assert_eq!(
        (summary.findings.len(), summary.doubts.len(), summary.cases),
        (0, 1, 400)
    );
}

#[test]
fn a_failure_behind_a_false_alarm_is_followed_up_past_the_time_budget() {
    let alarms = AtomicUsize::new(0);
    let budget = Budget {
        cases: None,
        time: Some(std::time::Duration::from_millis(500)),
    };
    let run = |input: &str| match input {
        "1 1\n0\n" if alarms.fetch_add(1, Relaxed) == 0 => {
            std::thread::sleep(budget.time.unwrap());
            Outcome::ended(End::OutOfTime)
        }
        "1 2\n00\n" => Outcome::printed("0".into()),
        _ => right(input),
    };
    let subject = fake(run, |_| None);
    let engine = engine(builtin("2206"), &[], &subject);
    let cases = Listed(
        ["1 1\n0\n", "1 2\n00\n"]
            .map(|input| Case::new(input.into(), &"given".into()))
            .into(),
    );
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let summary = pool
        .install(|| engine.stress(Vec::new(), &cases, Shard::WHOLE, budget, false))
        .unwrap();
    assert_eq!(summary.findings[0].case, 2);
}

/// 2206 with an oracle that has the one-visited fault.
struct BrokenOracle;

impl Problem for BrokenOracle {
    fn id(&self) -> &str {
        "2206"
    }
    fn title(&self) -> &str {
        ""
    }
    fn is_builtin(&self) -> bool {
        true
    }
    fn limits(&self) -> crate::model::outcome::JudgeLimits {
        builtin("2206").limits()
    }
    fn families(&self) -> Vec<Listing> {
        Vec::new()
    }
    fn solvers(&self) -> &[Solver] {
        builtin("2206").solvers()
    }
    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        builtin("2206").read(bytes)
    }
    fn cases(&self, plan: &Plan) -> Result<Box<dyn Cases + '_>> {
        builtin("2206").cases(plan)
    }
    fn answer(&self, input: &str) -> Result<String> {
        Ok((solver("2206", "one-visited").solve)(input, 0)?.unwrap())
    }
    fn check(&self, _: &str, expected: &str, actual: &str) -> Result<Check> {
        Ok(Check::by_tokens(expected, actual))
    }
    fn size(&self, input: &str) -> Size {
        builtin("2206").size(input)
    }
    fn shrink(
        &self,
        input: &str,
        hints: &[Hint],
        trials: &mut dyn Trials,
    ) -> Result<Option<String>> {
        builtin("2206").shrink(input, hints, trials)
    }
}

#[test]
fn an_oracle_bug_is_ours_and_comes_with_its_board() {
    let error = stress_with(&BrokenOracle, &[], &fake(right, |_| None), false).unwrap_err();
    assert!(
        error.to_string().starts_with("this is a bug in banrye"),
        "{error}"
    );
    let board = &error.downcast_ref::<Disagreement>().unwrap().input;
    assert_ne!(BrokenOracle.answer(board).unwrap(), right(board).stdout);
}
