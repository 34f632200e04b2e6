//! The engine against functions and fakes, with no processes.

use super::*;
use crate::corpus::embedded;
use crate::outcome::{End, Limits, Outcome, Verdict};
use crate::problem::{Case, Cases, Check, Listing, Plan, Role, Size, Solver, Tidied, Trials};
use crate::problems::{self, puzzle::BuiltinProblem, puzzle::Rung};
use crate::runner::{Mode, Stop};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

fn builtin(id: &str) -> &'static dyn BuiltinProblem {
    problems::builtin(id).unwrap()
}

fn solver(id: &str, name: &str) -> &'static Solver {
    builtin(id).solvers().iter().find(|solver| solver.name == name).unwrap()
}

fn stress_with(problem: &dyn Problem, hints: &[Hint], subject: &dyn Subject, keep_going: bool) -> Result<Summary> {
    let engine = Engine {
        problem,
        subject: Some(subject),
        hints,
        max_side: Some(40),
        store: None,
        seed: None,
        observer: &|_| {},
    };
    let cases = problem.cases(&Plan { seed: 11, max_side: Some(40), hints: hints.to_vec(), ..Plan::default() })?;
    engine.stress(Vec::new(), cases.as_ref(), Shard::WHOLE, Budget { cases: Some(400), time: None }, keep_going)
}

fn stress(id: &str, subject: &dyn Subject) -> Summary {
    stress_with(builtin(id), &embedded::hints(builtin(id)), subject, false).unwrap()
}

fn diagnosis(summary: &Summary) -> Option<&str> {
    summary.findings[0].diagnosis.as_ref().map(|fault| fault.name.as_str())
}

#[test]
fn shrinks_to_exact_minima_without_the_corpus() {
    let minima = [
        ("2206", "one-visited", 8),
        ("2206", "one-visited-both-ends", 12),
        ("14442", "ignores-k", 4),
        ("13460", "limit-eleven", 35),
        ("13460", "separate-visited", 24),
    ];
    for (id, name, cells) in minima {
        let subject = InProcess(|input: &str| (solver(id, name).solve)(input, 0));
        assert_eq!(stress_with(builtin(id), &[], &subject, false).unwrap().findings[0].size.bulk, cells, "{name}");
    }
}

/// The finding when `subject` is given one board.
fn finding_on(id: &str, board: String, subject: &dyn Subject) -> Finding {
    let (problem, hints) = (builtin(id), embedded::hints(builtin(id)));
    let subject = Some(subject);
    let engine = Engine { problem, subject, hints: &hints, max_side: None, store: None, seed: None, observer: &|_| {} };
    let cases = Listed(vec![Case::new(board, &"given".into())]);
    engine.stress(Vec::new(), &cases, Shard::WHOLE, Budget::default(), false).unwrap().findings.remove(0)
}

#[test]
fn an_overflow_is_named_and_shrinks_to_the_densest_path() {
    let as_short = |input: &str| Ok(Some((builtin("2206").answer(input)?.trim().parse::<i32>()? as i16).to_string()));
    let snake = builtin("2206").build(&Rung { pattern: "snake".into(), rows: 300, cols: 300 }).unwrap();
    let finding = finding_on("2206", snake, &InProcess(as_short));
    // A snake needs 65,536 cells for a path of 32,768.
    assert!(finding.size.bulk < 52_000, "{}", finding.size);
    assert!(finding.remarks[0].contains("becomes in a 16-bit integer"), "{:?}", finding.remarks);
}

#[test]
fn diagnosis_gives_up_at_its_first_slow_probe() {
    let timeouts = AtomicUsize::new(0);
    let exponential = |input: &str| match builtin("2206").size(input).bulk {
        ..12 => Outcome::printed((solver("2206", "never-breaks").solve)(input, 0).unwrap().unwrap()),
        _ => (Outcome::ended(End::OutOfTime), timeouts.fetch_add(1, Relaxed)).0,
    };
    let finding = finding_on("2206", "1 3\n010\n".into(), &fake(exponential, |_| None));
    assert!(finding.diagnosis.is_none() && (1..=rayon::current_num_threads()).contains(&timeouts.load(Relaxed)));
}

/// Mistakes that no catalogued fault has, each of which needs a rare kind of board.
#[test]
fn early_boards_catch_wrong_bounds_on_k() {
    let bounds: [fn(usize, usize) -> usize; 3] =
        [|rows, cols| rows.max(cols), |rows, cols| if rows.min(cols) > 2 { rows + cols - 4 } else { 10 }, |_, _| 9];
    for (id, bound) in ["14442", "16933"].into_iter().flat_map(|id| bounds.map(|bound| (id, bound))) {
        let clamped = |input: &str| {
            let (header, cells) = input.split_once('\n').unwrap();
            let [rows, cols, k] = header.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<usize>>()[..]
            else {
                unreachable!()
            };
            builtin(id).answer(&format!("{rows} {cols} {}\n{cells}", k.min(bound(rows, cols)))).unwrap()
        };
        let plan = Plan { seed: 5, hints: embedded::hints(builtin(id)), ..Plan::default() };
        let cases = builtin(id).cases(&plan).unwrap();
        let mut boards = (0..100).map(|index| cases.get(index).unwrap().unwrap().input);
        assert!(boards.any(|board| clamped(&board) != builtin(id).answer(&board).unwrap()), "{id}");
    }
}

#[test]
fn shrinks_k_and_then_the_walls() {
    let summary = stress("14442", &InProcess(|input: &str| (solver("14442", "ignores-k").solve)(input, 0)));
    assert_eq!(summary.findings[0].size.tie_breaks, [2, 2]);
}

#[test]
fn names_a_fault_in_every_direction_order() {
    for variant in (0..24).step_by(5) {
        let summary = stress("2206", &InProcess(|input: &str| (solver("2206", "one-visited").solve)(input, variant)));
        assert_eq!(diagnosis(&summary), Some("one-visited"), "order {variant}");
    }
}

#[test]
fn names_nothing_without_twenty_wrong_boards_or_with_a_second_mistake() {
    let rare = stress("2206", &InProcess(|input: &str| (solver("2206", "goal-on-neighbours").solve)(input, 0)));
    assert_eq!((rare.findings[0].failure.input.as_str(), diagnosis(&rare)), ("1 1\n0\n", None));
    let two_mistakes =
        |input: &str| Ok((solver("2206", "one-visited").solve)(input, 0)?.map(|output| output.replace("13", "14")));
    assert_eq!(diagnosis(&stress("2206", &InProcess(two_mistakes))), None);
}

#[test]
fn the_number_of_workers_changes_nothing() {
    let finding = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let subject = InProcess(|input: &str| Ok(Some(builtin("13460").answer(input)?.replace('7', "8"))));
        let finding = pool.install(|| stress("13460", &subject)).findings.remove(0);
        (finding.case, finding.failure.input, finding.shrink_runs)
    };
    assert_eq!(finding(1), finding(5));
}

#[test]
fn keeping_going_reports_each_kind_of_mistake_once() {
    let subject = InProcess(|input: &str| {
        Ok(Some(match builtin("2206").answer(input)?.as_str() {
            "-1\n" => "0".into(),
            "9\n" => "10".into(),
            right => right.into(),
        }))
    });
    let summary = stress_with(builtin("2206"), &[], &subject, true).unwrap();
    let mut outputs: Vec<_> = summary.findings.iter().map(|finding| finding.failure.outcome.stdout.as_str()).collect();
    outputs.sort_unstable();
    assert_eq!((outputs, summary.cases), (vec!["0", "10"], 400));
}

#[test]
fn keeping_going_keeps_its_findings_when_a_later_case_cannot_be_run() {
    let subject = InProcess(|input: &str| match builtin("2206").size(input).bulk {
        1600 => anyhow::bail!("the runner broke"),
        _ => (solver("2206", "one-visited").solve)(input, 0),
    });
    let summary = stress_with(builtin("2206"), &embedded::hints(builtin("2206")), &subject, true).unwrap();
    assert!(summary.cases < 400 && diagnosis(&summary) == Some("one-visited"));
}

#[test]
fn a_skipped_board_is_not_a_case() {
    let summary = stress("2206", &InProcess(|input: &str| (solver("2206", "brute-force").solve)(input, 0)));
    assert!(summary.skipped > 0 && summary.findings.is_empty());
    assert_eq!(summary.cases + summary.skipped, 400);
}

/// Runs `cold` and `warm` in place of processes.
struct Fake<C, W> {
    cold: C,
    warm: W,
    is_abandoned: AtomicBool,
}

fn fake<C, W>(cold: C, warm: W) -> Fake<C, W>
where
    C: Fn(&str) -> Outcome,
    W: Fn(&str) -> Option<Outcome>,
{
    Fake { cold, warm, is_abandoned: false.into() }
}

impl<C: Fn(&str) -> Outcome + Send + Sync, W: Fn(&str) -> Option<Outcome> + Send + Sync> Subject for Fake<C, W> {
    fn limits(&self) -> Limits {
        InProcess(|_: &str| Ok(None)).limits()
    }

    fn run_cold(&self, input: &str, _: &Limits, _: Stop) -> Result<Outcome> {
        Ok((self.cold)(input))
    }

    fn spare_runs(&self) -> usize {
        600
    }

    fn run_warm(&self, input: &str, _: &Limits, _: Stop) -> Result<Option<(Mode, Outcome)>> {
        Ok((self.warm)(input).filter(|_| !self.is_abandoned.load(Relaxed)).map(|outcome| (Mode::ForkServer, outcome)))
    }

    fn abandon(&self, _: Mode, _: &str) {
        self.is_abandoned.store(true, Relaxed);
    }
}

fn right(input: &str) -> Outcome {
    Outcome::printed(builtin("2206").answer(input).unwrap())
}

#[test]
fn a_warm_failure_alone_accuses_nobody() {
    let subject = fake(right, |_| Some(Outcome::printed("0".into())));
    assert!(stress("2206", &subject).findings.is_empty() && subject.is_abandoned.load(Relaxed));
}

#[test]
fn audits_catch_a_warm_runner_that_hides_failures() {
    let subject = fake(|_| Outcome::printed("0".into()), |input| Some(right(input)));
    let summary = stress("2206", &subject);
    assert_eq!((summary.findings[0].case, summary.findings[0].size.bulk), (1, 1));
}

#[test]
fn a_shrunk_board_that_fails_only_warm_is_not_reported() {
    let wrong_from = |cells| {
        move |input: &str| {
            if builtin("2206").size(input).bulk >= cells { Outcome::printed("0".into()) } else { right(input) }
        }
    };
    let subject = fake(wrong_from(6), |input| Some(wrong_from(2)(input)));
    assert_eq!(stress("2206", &subject).findings[0].size.bulk, 6);
}

#[test]
fn a_timeout_that_does_not_repeat_is_a_doubt_and_not_a_finding() {
    let runs = AtomicUsize::new(0);
    let subject = fake(
        |input| if runs.fetch_add(1, Relaxed) == 5 { Outcome::ended(End::OutOfTime) } else { right(input) },
        |_| None,
    );
    let summary = stress("2206", &subject);
    assert_eq!((summary.findings.len(), summary.doubts.len(), summary.cases), (0, 1, 400));
}

#[test]
fn a_failure_behind_a_false_alarm_is_followed_up_past_the_time_budget() {
    let alarms = AtomicUsize::new(0);
    let budget = Budget { cases: None, time: Some(std::time::Duration::from_millis(500)) };
    let run = |input: &str| match input {
        "1 1\n0\n" if alarms.fetch_add(1, Relaxed) == 0 => {
            std::thread::sleep(budget.time.unwrap());
            Outcome::ended(End::OutOfTime)
        }
        "1 2\n00\n" => Outcome::printed("0".into()),
        _ => right(input),
    };
    let subject = fake(run, |_| None);
    let engine = Engine {
        problem: builtin("2206"),
        subject: Some(&subject),
        hints: &[],
        max_side: None,
        store: None,
        seed: None,
        observer: &|_| {},
    };
    let cases = Listed(["1 1\n0\n", "1 2\n00\n"].map(|input| Case::new(input.into(), &"given".into())).into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let summary = pool.install(|| engine.stress(Vec::new(), &cases, Shard::WHOLE, budget, false)).unwrap();
    assert_eq!(summary.findings[0].case, 2);
}

#[test]
fn shrinking_a_timeout_costs_few_timeouts() {
    let timeouts = AtomicUsize::new(0);
    let slow = |input: &str| match builtin("2206").size(input).bulk {
        900.. if input.len() > 1000 => (Outcome::ended(End::OutOfTime), timeouts.fetch_add(1, Relaxed)).0,
        _ => right(input),
    };
    assert_eq!(stress("2206", &fake(slow, |_| None)).findings[0].failure.verdict, Verdict::TimeLimit);
    assert!(timeouts.load(Relaxed) <= 8 + rayon::current_num_threads());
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
    fn limits(&self) -> crate::outcome::JudgeLimits {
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
    fn shrink(&self, input: &str, hints: &[Hint], trials: &mut dyn Trials) -> Result<Option<String>> {
        builtin("2206").shrink(input, hints, trials)
    }
}

#[test]
fn an_oracle_bug_is_ours_and_comes_with_its_board() {
    let error = stress_with(&BrokenOracle, &[], &fake(right, |_| None), false).unwrap_err();
    assert!(error.to_string().starts_with("this is a bug in banrye"), "{error}");
    let board = &error.downcast_ref::<Disagreement>().unwrap().input;
    assert_ne!(BrokenOracle.answer(board).unwrap(), right(board).stdout);
}

#[test]
fn the_corpus_alone_catches_every_variant_of_every_fault() {
    for problem in problems::builtins() {
        let corpus: Vec<Case> = embedded::cases(problem, Some(300)).unwrap();
        assert!(corpus.len() >= 20);
        let answers: Vec<_> = corpus.iter().map(|case| problem.answer(&case.input).unwrap()).collect();
        for fault in problem.solvers().iter().filter(|solver| solver.role == Role::Faulty) {
            for variant in 0..fault.variants {
                let exposes = |(case, answer): (&Case, &String)| {
                    (fault.solve)(&case.input, variant)
                        .unwrap()
                        .is_some_and(|output| problem.check(&case.input, answer, &output).unwrap() != Check::Right)
                };
                assert!(corpus.iter().zip(&answers).any(exposes), "{} {} variant {variant}", problem.id(), fault.name);
            }
        }
    }
}
