//! Where a default run's time goes.

use super::simulated::*;
use super::*;
use crate::model::DoubtKind;
use std::time::Duration;

fn default_run(format: &str, reference: Behaviour) -> Simulation {
    let mut simulation = Simulation::new(formatted(format), &[reference]);
    simulation.budget = Budget::default();
    simulation
}

#[test]
fn a_program_that_is_slow_on_every_input_gets_a_bounded_run_that_says_what_it_left() {
    let simulation = default_run("n; a[n]; 1 <= n <= 5000; 1 <= a <= 100", sum);
    let summary = simulation.stress(|input| taking(1, sum(input)));
    assert_eq!(summary.outcome(), RunOutcome::Passed);
    assert!(simulation.elapsed() <= Duration::from_secs(30));
    assert_eq!(summary.extents[0].value, 5000);
    let warnings = simulation.control.take_warnings().concat();
    assert!(
        warnings.contains("Left untried") && warnings.contains("small inputs"),
        "{warnings}"
    );
}

#[test]
fn a_default_run_goes_on_for_longer_only_while_it_has_run_few_cases() {
    let quick = default_run(ARRAY, sum);
    assert_eq!(quick.stress(sum).outcome(), RunOutcome::Passed);
    assert!(quick.elapsed() < Duration::from_secs(8));

    let slow = default_run(ARRAY, sum);
    let summary = slow.stress(|input| {
        let mut outcome = sum(input);
        outcome.usage.get_or_insert_default().cpu = Duration::from_millis(7);
        outcome
    });
    assert_eq!(summary.outcome(), RunOutcome::Passed);
    assert!(slow.elapsed() >= Duration::from_secs(10));
}

#[test]
fn a_run_whose_time_ends_before_any_input_at_the_limits_is_unsure() {
    let mut simulation = default_run("n; a[n]; 1 <= n <= 5000; 1 <= a <= 100", sum);
    simulation.problem.about.limits.time = Some(Duration::from_secs(10));
    let summary = simulation.stress(|input| taking(9, sum(input)));
    assert!(summary.extents[0].value < 100);
    assert_eq!(summary.outcome(), RunOutcome::Unsure);
    assert_eq!(summary.doubts[0].kind, DoubtKind::Untried);
}

#[test]
fn a_brute_force_that_is_slow_in_the_values_is_not_waited_for_again_and_again() {
    // The quotient stands for the steps of a simulation, so some large values are no trouble.
    let slow: Behaviour = |input| match numbers(input)[..] {
        [_, steps, speed, ..] if steps / speed > 10_000 => taking(60, sum(input)),
        _ => sum(input),
    };
    let mut simulation = default_run("n k; a[n]; 1 <= n <= 200; 1 <= k, a <= 1e9", slow);
    simulation.budget.cases = Some(600);
    let summary = simulation.stress(sum);
    assert!(summary.compared > 400, "{}", summary.compared);
    assert!(
        simulation.elapsed() < Duration::from_secs(8),
        "{:?}",
        simulation.elapsed()
    );
}
