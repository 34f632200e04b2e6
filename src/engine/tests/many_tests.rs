//! Inputs of several tests, which one test may spoil for the next.

use super::simulated::*;
use super::*;
use crate::model::DoubtKind;

const TESTS: &str = "t; t times { n; a[n] }; 1 <= t <= 20; 1 <= n <= 20; 1 <= a <= 100";

/// `line` is given each test's number, its greatest value, and the greatest so far.
fn each_test(input: &str, line: fn(usize, i64, i64) -> String) -> Outcome {
    let count = numbers(input)[0] as usize;
    let arrays = input.lines().skip(2).step_by(2).take(count);
    let (mut so_far, mut output) = (0, String::new());
    for (index, array) in arrays.enumerate() {
        let greatest = numbers(array).into_iter().max().unwrap();
        so_far = greatest.max(so_far);
        output += &(line(index + 1, greatest, so_far) + "\n");
    }
    Outcome::printed(output)
}

fn right(input: &str) -> Outcome {
    each_test(input, |_, own, _| own.to_string())
}

fn never_resets(input: &str) -> Outcome {
    each_test(input, |_, _, so_far| so_far.to_string())
}

fn with_no_reference(parts: crate::load::Parts, subject: Behaviour) -> Summary {
    let mut simulation = Simulation::new(parts, &[]);
    simulation.budget.cases = Some(60);
    simulation.stress(subject)
}

#[test]
fn the_cause_names_the_test_that_is_right_alone() {
    let summary = Simulation::new(formatted(TESTS), &[right]).stress(never_resets);
    let remarks = summary.findings[0].diagnosis.remarks.concat();
    assert!(
        remarks.contains("test 2 is right when run alone"),
        "{remarks}"
    );
}

#[test]
fn with_no_reference_tests_that_change_each_other_are_a_doubt() {
    let numbered: Behaviour =
        |input| each_test(input, |test, _, so_far| format!("Case #{test}: {so_far}"));
    for subject in [never_resets, numbered] {
        let summary = with_no_reference(formatted(TESTS), subject);
        let doubt = &summary.doubts[0];
        assert_eq!(
            (summary.outcome(), doubt.kind),
            (RunOutcome::Unsure, DoubtKind::DependentTests)
        );
        assert_eq!(
            doubt.example.as_ref().unwrap().failure.input(),
            "2\n1\n2\n1\n1\n"
        );
    }
}

#[test]
fn numbered_answers_and_one_answer_for_all_rows_are_no_doubt() {
    let numbered: Behaviour =
        |input| each_test(input, |test, own, _| format!("Case #{test}: {own}"));
    for subject in [right, numbered, sum] {
        let summary = with_no_reference(formatted(TESTS), subject);
        assert_eq!(
            (summary.outcome(), summary.compared),
            (RunOutcome::Passed, 0)
        );
    }
}

#[test]
fn a_sample_may_show_that_rows_depend_on_each_other() {
    let mut parts = sampled(&[("2\n1\n9\n1\n4\n", "9\n9\n")]);
    parts.format = formatted(TESTS).format;
    assert_eq!(
        with_no_reference(parts, never_resets).outcome(),
        RunOutcome::Passed
    );
}

#[test]
fn a_number_that_is_one_in_every_sample_is_tried_as_a_count() {
    let samples = [("1\n3\n5 9 7\n", "9\n"), ("1\n4\n4 1 8 2\n", "8\n")];
    let summary = Simulation::new(sampled(&samples), &[right]).stress(never_resets);
    let example = summary.doubts[0].example.as_ref().unwrap();
    assert!(
        example.failure.input().starts_with("2\n"),
        "{}",
        example.failure.input()
    );
}
