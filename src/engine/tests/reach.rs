//! How far a search gets: past a brute force, past the samples, and up to the limits.

use super::outcomes::{length, only_doubt, only_finding};
use super::simulated::*;
use super::*;
use crate::model::{DoubtKind, Validity};

#[test]
fn a_brute_force_that_cannot_afford_large_values_still_judges_long_inputs() {
    let greedy: Behaviour = |input| match numbers(input).iter().any(|&value| value > 1_000_000) {
        true => Outcome::ended(End::OutOfMemory),
        false => sum(input),
    };
    let format = formatted("n; a[n]; 1 <= n <= 100; 1 <= a <= 1e12");
    let first_eleven = |input: &str| says(numbers(input)[1..].iter().take(11).sum::<i64>());
    let summary = Simulation::new(format, &[greedy]).stress(first_eleven);
    let finding = only_finding(&summary, Verdict::WrongAnswer);
    assert_eq!(length(finding.failure.input()), 12);
}

#[test]
fn a_brute_force_that_is_slow_at_the_limits_is_not_broken() {
    let slow: Behaviour = |input| taking(99 * u64::from(length(input) > 200), sum(input));
    let format = formatted("n; a[n]; 1 <= n <= 3000; 1 <= a <= 1e9");
    let summary = Simulation::new(format, &[slow]).stress(sum);
    assert_eq!(summary.outcome(), RunOutcome::Passed);
    assert_eq!(summary.extents[0].value, 3000);
    assert!((100..=200).contains(&summary.compared_extents[0].value));
}

#[test]
fn samples_alone_reach_other_characters_late() {
    let samples = sampled(&[("Hi!\n", "4\n"), ("Counterexample\n", "15\n")]);
    let mut simulation = Simulation::new(samples, &[|input| says(input.len())]);
    simulation.budget.cases = Some(3000);
    let summary = simulation.stress(|input| says(input.replace('+', "").len()));
    let doubt = only_doubt(&summary, DoubtKind::AssumedInput);
    let example = doubt.example.as_ref().unwrap();
    assert_eq!(example.validity, Validity::Assumed);
    assert!(example.failure.input().contains('+'));
}

#[test]
fn samples_alone_never_reach_zero() {
    let mut simulation = Simulation::new(sampled(&[("3\n", "1\n")]), &[|_| says(1)]);
    simulation.budget.cases = Some(700);
    let summary = simulation.stress(|input| match numbers(input)[0] {
        0 => crash(),
        _ => says(1),
    });
    assert_eq!(
        (summary.outcome(), summary.cases),
        (RunOutcome::Passed, 700)
    );
}

/// The lengths of the runs in which `a` rises and `b` falls, added up. No shape has a long one.
fn opposed_runs(input: &str) -> i64 {
    let (mut run, mut total) = (0, 0);
    for rows in numbers(input)[1..].windows(4).step_by(2) {
        let is_opposed = rows[0] < rows[2] && rows[1] > rows[3];
        run = if is_opposed { run + 1 } else { 0 };
        total += run;
    }
    total
}

#[test]
fn the_shape_with_the_greatest_answer_when_small_is_run_at_the_limits() {
    let format = formatted("n; n times: a b; 1 <= n <= 1500; 1 <= a, b <= 1e6");
    let simulation = Simulation::new(format, &[|input| says(opposed_runs(input))]);
    let ladder: fn(&Problem) -> Schedule<'_> = |problem| {
        let plan = Plan {
            family: Some("ladder".into()),
            ..problem.plan(1, None)
        };
        Schedule::open(problem, &plan).unwrap()
    };
    let overflowing = |input: &str| says(opposed_runs(input) % (1 << 20));
    let summary = simulation.try_schedule(ladder, overflowing).unwrap();
    let source = &only_finding(&summary, Verdict::WrongAnswer).source;
    assert!(source.contains("a rising, b falling"), "{source}");
}
