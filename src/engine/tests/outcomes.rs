//! What a run comes to: a guess never accuses, and nothing unchecked passes.

use super::simulated::*;
use super::*;
use crate::load::Parts;
use crate::model::{DoubtKind, JudgeLimits, Site, Validity};
use crate::problem::Authorship;
use std::time::Duration;

const SAMPLES: [(&str, &str); 2] = [("3\n5 9 7\n", "21\n"), ("5\n4 1 8 1 2\n", "16\n")];

pub fn length(input: &str) -> i64 {
    numbers(input)[0]
}

#[track_caller]
pub fn only_doubt(summary: &Summary, kind: DoubtKind) -> &Doubt {
    let kinds = Vec::from_iter(summary.doubts.iter().map(|doubt| doubt.kind));
    assert_eq!((summary.outcome(), kinds), (RunOutcome::Unsure, vec![kind]));
    &summary.doubts[0]
}

#[track_caller]
pub fn only_finding(summary: &Summary, verdict: Verdict) -> &Finding {
    assert_eq!(
        (summary.outcome(), summary.doubts.len()),
        (RunOutcome::Failed, 0)
    );
    assert_eq!(summary.findings[0].failure.verdict, verdict);
    &summary.findings[0]
}

fn wrong_from(least: i64) -> impl Fn(&str) -> Outcome + Send + Sync {
    move |input| {
        if length(input) >= least {
            says(0)
        } else {
            sum(input)
        }
    }
}

#[test]
fn a_right_program_passes_and_a_wrong_one_fails_on_the_least_input() {
    let simulation = Simulation::new(formatted(ARRAY), &[sum]);
    assert_eq!(simulation.stress(sum).outcome(), RunOutcome::Passed);
    let summary = simulation.stress(wrong_from(3));
    assert_eq!(
        only_finding(&summary, Verdict::WrongAnswer).failure.input(),
        "3\n1 1 1\n"
    );
}

#[test]
fn a_difference_on_a_guessed_input_is_a_question_and_one_on_a_sample_is_proof() {
    let simulation = Simulation::new(sampled(&SAMPLES), &[sum]);
    let summary = simulation.stress(|input| {
        if length(input) == 4 {
            says(0)
        } else {
            sum(input)
        }
    });
    let example = only_doubt(&summary, DoubtKind::AssumedInput)
        .example
        .as_ref()
        .unwrap();
    assert_eq!(
        (example.validity, length(example.failure.input())),
        (Validity::Assumed, 4)
    );
    let summary = simulation.stress(wrong_from(5));
    assert_eq!(
        only_finding(&summary, Verdict::WrongAnswer).failure.input(),
        SAMPLES[1].0
    );
}

#[test]
fn of_the_differences_the_one_that_strays_least_is_shown() {
    let mut simulation = Simulation::new(sampled(&SAMPLES), &[sum]);
    simulation.budget.cases = Some(3000);
    let summary = simulation.stress(|input| match length(input) {
        1 | 4 => says(0),
        _ => sum(input),
    });
    let example = only_doubt(&summary, DoubtKind::AssumedInput)
        .example
        .as_ref()
        .unwrap();
    assert_eq!(length(example.failure.input()), 4);
}

#[test]
fn a_rule_that_was_not_read_keeps_a_format_from_accusing() {
    let format = format!("{ARRAY}\n# not read: The sum is even.\n");
    let summary = Simulation::new(formatted(&format), &[sum]).stress(wrong_from(3));
    let doubt = only_doubt(&summary, DoubtKind::AssumedInput);
    assert!(doubt.text.contains("The sum is even."), "{}", doubt.text);
    assert_eq!(
        doubt.example.as_ref().unwrap().failure.input(),
        "3\n1 1 1\n"
    );
}

#[test]
fn letter_case_is_a_doubt_that_hides_no_fault() {
    let upper: Behaviour = |input| says(if length(input) % 2 == 0 { "YES" } else { "NO" });
    let mixed = |input: &str| says(if length(input) % 2 == 0 { "Yes" } else { "No" });
    let simulation = Simulation::new(formatted(ARRAY), &[upper]);
    let summary = simulation.stress(mixed);
    only_doubt(&summary, DoubtKind::LetterCase);
    assert!(summary.compared + 2 >= summary.cases);
    let summary = simulation.stress(|input| {
        if length(input) > 6 {
            says("Yes")
        } else {
            mixed(input)
        }
    });
    assert_eq!(
        length(only_finding(&summary, Verdict::WrongAnswer).failure.input()),
        7
    );
}

#[test]
fn time_accuses_only_past_twice_a_stated_limit_or_any_usual_one() {
    let expected = [
        (None, 1, RunOutcome::Passed),
        (None, 3, RunOutcome::Unsure),
        (None, 9, RunOutcome::Unsure),
        (None, 11, RunOutcome::Failed),
        (Some(2), 3, RunOutcome::Unsure),
        (Some(2), 5, RunOutcome::Failed),
    ];
    for (limit, seconds, outcome) in expected {
        let limits = JudgeLimits {
            time: limit.map(Duration::from_secs),
            site: Some(Site::AtCoder),
            memory_mb: None,
        };
        let simulation = Simulation::new(
            Parts {
                limits,
                ..formatted(ARRAY)
            },
            &[sum],
        );
        let summary =
            simulation.stress(|input| taking(seconds * u64::from(length(input) > 50), sum(input)));
        assert_eq!(summary.outcome(), outcome, "{seconds} s of {limit:?}");
        assert!(
            summary
                .doubts
                .iter()
                .all(|doubt| doubt.kind == DoubtKind::Slow)
        );
    }
}

#[test]
fn a_slow_run_does_not_end_the_search() {
    let summary = Simulation::new(formatted(ARRAY), &[sum]).stress(|input| match length(input) {
        1 => taking(3, sum(input)),
        _ => wrong_from(60)(input),
    });
    only_finding(&summary, Verdict::WrongAnswer);
}

#[test]
fn a_count_that_nobody_stated_proves_no_timeout() {
    let lines: Behaviour = |input| says(input.lines().count());
    let slow_on_many = |input: &str| taking(input.lines().count() as u64 / 25, lines(input));
    let simulation = Simulation::new(formatted("until \"0\": n; 1 <= n <= 9"), &[lines]);
    only_doubt(&simulation.stress(slow_on_many), DoubtKind::AssumedCount);
    let stated = Simulation::new(
        formatted("until \"0\": n; 1 <= n <= 9; count(n) <= 1000"),
        &[lines],
    );
    only_finding(&stated.stress(slow_on_many), Verdict::TimeLimit);
}

#[test]
fn a_brute_force_that_is_stuck_on_one_length_hides_nothing() {
    let stuck: [Behaviour; 2] = [
        |input| taking(99 * u64::from(length(input) == 1), sum(input)),
        |input| taking(99 * u64::from(length(input) == 2), sum(input)),
    ];
    for brute_force in stuck {
        let simulation = || Simulation::new(formatted(ARRAY), &[brute_force]);
        let summary = simulation().stress(wrong_from(9));
        assert_eq!(
            length(only_finding(&summary, Verdict::WrongAnswer).failure.input()),
            9
        );
        let summary = simulation().stress(sum);
        assert!(
            only_doubt(&summary, DoubtKind::Unanswered)
                .text
                .contains("stuck")
        );
    }
}

#[test]
fn a_brute_force_that_is_only_slow_leaves_no_doubt_unless_it_answers_next_to_nothing() {
    let exponential: Behaviour = |input| taking(99 * u64::from(length(input) > 8), sum(input));
    let summary = Simulation::new(formatted(ARRAY), &[exponential]).stress(sum);
    assert!(summary.outcome() == RunOutcome::Passed && summary.compared < summary.cases);
    let summary =
        Simulation::new(formatted(ARRAY), &[|input| taking(99, sum(input))]).stress(|_| says(0));
    only_doubt(&summary, DoubtKind::Unanswered);
}

#[test]
fn guessed_inputs_that_the_reference_crashes_on_are_counted() {
    let picky: Behaviour = |input| {
        if length(input) == 4 {
            crash()
        } else {
            sum(input)
        }
    };
    let summary = Simulation::new(sampled(&SAMPLES), &[picky]).stress(sum);
    assert_eq!(summary.outcome(), RunOutcome::Passed);
    assert!(summary.not_judged[&Reason::ReferenceDeclined] > 0);
}

#[test]
fn a_folders_references_that_differ_on_one_input_do_not_end_the_search() {
    let odd_on_one: Behaviour = |input| {
        if length(input) == 1 {
            says(-5)
        } else {
            sum(input)
        }
    };
    let simulation = Simulation::by(Authorship::Setter, formatted(ARRAY), &[odd_on_one, sum]);
    let summary = simulation.stress(sum);
    assert_eq!(summary.outcome(), RunOutcome::Passed);
    assert!(summary.not_judged[&Reason::ReferencesDiffer] > 0);
    assert!(simulation.control.take_warnings()[0].contains("references disagree"));
    let summary = simulation.stress(|input| {
        if length(input) > 5 {
            says(0)
        } else {
            sum(input)
        }
    });
    assert_eq!(
        length(only_finding(&summary, Verdict::WrongAnswer).failure.input()),
        6
    );
    // Shrinking would end on the input that they differ on.
    let summary = simulation.stress(|_| says(0));
    assert_eq!(
        only_finding(&summary, Verdict::WrongAnswer).failure.input(),
        "2\n1 1\n"
    );
    let given = Simulation::new(formatted(ARRAY), &[odd_on_one, sum]);
    assert!(
        given
            .try_stress(sum)
            .unwrap_err()
            .to_string()
            .contains("references disagree")
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_a_doubt_and_a_second_is_proof() {
    for (failing_runs, outcome) in [
        (&[5][..], RunOutcome::Unsure),
        (&[5, 50], RunOutcome::Failed),
    ] {
        let runs = AtomicUsize::new(0);
        let summary = Simulation::new(formatted(ARRAY), &[sum]).stress(|input| match failing_runs
            .contains(&runs.fetch_add(1, Relaxed))
        {
            true => says(0),
            false => sum(input),
        });
        assert_eq!(summary.outcome(), outcome);
    }
}

#[test]
fn a_sample_counts_as_it_was_saved_and_its_spacing_is_named() {
    let spaces = |input: &str| says(input.matches(' ').count() + 1);
    let summary = Simulation::new(sampled(&[("a b \n", "2\n")]), &[]).stress(spaces);
    let remark = &only_finding(&summary, Verdict::WrongAnswer)
        .diagnosis
        .remarks[0];
    assert!(remark.contains("a trailing space on line 1"), "{remark}");
    let second_line = |input: &str| {
        input
            .lines()
            .nth(1)
            .map_or(crash(), |line| says(line.len()))
    };
    let summary = Simulation::new(sampled(&[("0\n\n", "0\n")]), &[]).stress(second_line);
    assert_eq!(summary.outcome(), RunOutcome::Passed);
}

#[test]
fn spacing_that_the_reference_cannot_take_is_not_meant() {
    let strict: Behaviour = |input| {
        if input.contains(" \n") {
            crash()
        } else {
            sum(input)
        }
    };
    let summary = Simulation::new(sampled(&[("2 \n1 2 \n", "3\n")]), &[strict]).stress(strict);
    assert_eq!(summary.outcome(), RunOutcome::Passed);
}

#[test]
fn a_generators_stray_space_accuses_nobody() {
    let simulation = Simulation::new(sampled(&SAMPLES), &[sum]);
    let printed: fn(&Problem) -> Schedule<'_> =
        |_| Schedule::of(vec![Case::new("2\n1 2 \n", "gen", Provenance::Generated)]);
    let strict = |input: &str| {
        if input.contains(" \n") {
            crash()
        } else {
            sum(input)
        }
    };
    only_doubt(
        &simulation.try_schedule(printed, strict).unwrap(),
        DoubtKind::InputSpacing,
    );
}

#[test]
fn a_default_run_goes_on_past_essential_cases_that_took_all_its_time() {
    use crate::problem::{Batch, Stream};
    struct OneEssential(Vec<&'static str>);
    impl<'a> Stream<'a> for OneEssential {
        fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
            let batch = |input| Batch::of(vec![Case::new(input, "given", Provenance::Stored)]);
            Ok(self.0.pop().map(batch))
        }
        fn has_essentials(&self) -> bool {
            self.0.len() == 2
        }
    }
    let mut simulation = Simulation::new(
        formatted(ARRAY),
        &[|input| taking(15 * u64::from(length(input) == 1), sum(input))],
    );
    simulation.budget = Budget::default();
    let schedule: fn(&Problem) -> Schedule<'_> =
        |_| Schedule::of_stream(Box::new(OneEssential(vec!["2\n1 1\n", "1\n1\n"])));
    let summary = simulation.try_schedule(schedule, wrong_from(2)).unwrap();
    assert_eq!(only_finding(&summary, Verdict::WrongAnswer).case, 2);
}

#[test]
fn a_search_stops_when_its_time_is_up() {
    let mut simulation = Simulation::new(formatted(ARRAY), &[sum]);
    simulation.budget = Budget {
        cases: None,
        time: Some(Duration::from_millis(100)),
    };
    let summary = simulation.stress(sum);
    assert!(summary.cases == 50 && summary.has_essentials_left);
}

#[test]
fn a_failure_behind_a_false_alarm_is_followed_up_past_the_time_budget() {
    let mut simulation = Simulation::new(formatted(ARRAY), &[sum]);
    simulation.budget = Budget {
        cases: None,
        time: Some(Duration::from_millis(500)),
    };
    simulation.workers = 2;
    let has_alarmed = AtomicBool::new(false);
    let both_have_run = std::sync::Barrier::new(2);
    let has_failed = AtomicBool::new(false);
    let subject = |input: &str| match length(input) {
        1 if !has_alarmed.swap(true, Relaxed) => (both_have_run.wait(), taking(99, sum(input))).1,
        2 if !has_failed.swap(true, Relaxed) => (both_have_run.wait(), says(0)).1,
        _ => wrong_from(2)(input),
    };
    let summary = simulation
        .try_schedule(|_| given(&["1\n1\n", "2\n1 1\n"]), subject)
        .unwrap();
    assert_eq!(only_finding(&summary, Verdict::WrongAnswer).case, 2);
}
