//! A reference states a guarantee by declining the inputs that break it.

use super::simulated::*;
use super::*;
use crate::model::DoubtKind;

const QUERIES: &str = r#"q; q times: "1" x | "2" x | "3" x; 1 <= q <= 2000; 1 <= x <= 1e9"#;
const CHAIN: &str = "n; a[n]; 2 <= n <= 100; 1 <= a <= 3e18";

fn decline() -> Outcome {
    Outcome::ended(End::Status(77))
}

/// Inserts, deletes, and prints the greatest value. `delete` is given the place of one copy.
fn multiset(input: &str, delete: fn(&mut Vec<i64>, usize)) -> Outcome {
    let (mut values, mut output) = (vec![0], String::from("answers\n"));
    for query in numbers(input)[1..].chunks(2) {
        match (query[0], values.iter().position(|&value| value == query[1])) {
            (1, _) => values.push(query[1]),
            (2, Some(place)) => delete(&mut values, place),
            (2, None) => return decline(),
            _ => output += &format!("{}\n", values.iter().max().unwrap()),
        }
    }
    Outcome::printed(output)
}

fn right_multiset(input: &str) -> Outcome {
    multiset(input, |values, place| _ = values.remove(place))
}

/// The least value, if each is twice or three times the one below it.
fn least_of_chain(input: &str) -> Outcome {
    let mut values = Vec::from_iter(numbers(input)[1..].iter().map(|&value| i128::from(value)));
    values.sort();
    let is_step = |pair: &[i128]| [2 * pair[0], 3 * pair[0]].contains(&pair[1]);
    match values.windows(2).all(is_step) {
        true => says(values[0]),
        false => decline(),
    }
}

fn case_of_finding(format: &str, reference: Behaviour, subject: Behaviour, seed: u64) -> usize {
    let mut simulation = Simulation::new(formatted(format), &[reference]);
    simulation.seed = seed;
    let summary = simulation.stress(subject);
    assert_eq!(summary.outcome(), RunOutcome::Failed, "seed {seed}");
    let finding = &summary.findings[0];
    assert_eq!(reference(finding.failure.input()).end, End::Finished);
    finding.case
}

#[test]
fn a_delete_of_what_was_inserted_twice_turns_up_in_a_few_dozen_cases() {
    let deletes_every_copy: Behaviour = |input| {
        multiset(input, |values, place| {
            let gone = values[place];
            values.retain(|&value| value != gone);
        })
    };
    let case = |seed| case_of_finding(QUERIES, right_multiset, deletes_every_copy, seed);
    let mut cases = Vec::from_iter((1..=7).map(case));
    cases.sort();
    assert!(cases[3] <= 36, "{cases:?}");
}

#[test]
fn a_rare_relation_between_values_is_kept_up_to_their_limit() {
    let cuts_to_int: Behaviour = |input| says(*numbers(input)[1..].iter().min().unwrap() as i32);
    for seed in 1..=3 {
        assert!(case_of_finding(CHAIN, least_of_chain, cuts_to_int, seed) <= 100);
    }
}

/// The first place with a partner that makes the sum, looking from `skip` places after it.
fn first_of_pair(input: &str, skip: usize) -> Outcome {
    let numbers = numbers(input);
    let (wanted, values) = (numbers[1], &numbers[2..]);
    let has_partner = |&at: &usize| values[at + skip..].contains(&(wanted - values[at]));
    (0..values.len())
        .find(has_partner)
        .map_or_else(decline, says)
}

#[test]
fn short_fresh_inputs_go_on_beside_the_grown_ones() {
    let format = "n s; a[n]; 2 <= n <= 300; 1 <= a <= 1e6; 2 <= s <= 2e6";
    let right: Behaviour = |input| first_of_pair(input, 1);
    let pairs_with_itself: Behaviour = |input| first_of_pair(input, 0);
    let is_caught = |&seed: &u64| {
        let mut simulation = Simulation::new(formatted(format), &[right]);
        simulation.seed = seed;
        simulation.budget.cases = Some(700);
        simulation.stress(pairs_with_itself).outcome() == RunOutcome::Failed
    };
    assert!((1..=6).filter(is_caught).count() >= 5);
}

#[test]
fn a_right_program_is_never_shown_a_declined_input_and_its_pass_counts_them() {
    let mut simulation = Simulation::new(formatted(QUERIES), &[right_multiset]);
    simulation.budget.cases = Some(60);
    let summary = simulation.stress(right_multiset);
    assert_eq!(
        (summary.outcome(), summary.compared),
        (RunOutcome::Passed, 60)
    );
    assert!(summary.not_judged[&Reason::ReferenceDeclined] > 10);
}

#[test]
fn a_second_reference_may_decline_too() {
    let only_odd_sums: Behaviour = |input| match numbers(&sum(input).stdout)[0] % 2 {
        1 => sum(input),
        _ => decline(),
    };
    let mut simulation = Simulation::new(formatted(ARRAY), &[sum, only_odd_sums]);
    simulation.budget.cases = Some(40);
    assert_eq!(
        simulation.stress(only_odd_sums).outcome(),
        RunOutcome::Passed
    );
}

#[test]
fn declining_a_sample_is_an_error() {
    let simulation = Simulation::new(sampled(&[("2\n5 7\n", "5\n")]), &[least_of_chain]);
    let error = simulation
        .try_stress(least_of_chain)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("a sample must be valid") && error.contains("declines"),
        "{error}"
    );
}

#[test]
fn a_crash_where_the_reference_cannot_check_the_guarantee_accuses_nobody() {
    let slow: Behaviour = |input| match numbers(input)[..] {
        [length, ..] if length >= 20 => taking(60, sum(input)),
        [_, 2, ..] => decline(),
        _ => sum(input),
    };
    let summary =
        Simulation::new(formatted(ARRAY), &[slow]).stress(|input| match numbers(input)[0] {
            50.. => crash(),
            _ => sum(input),
        });
    assert_eq!(summary.outcome(), RunOutcome::Unsure);
    assert_eq!(summary.doubts[0].kind, DoubtKind::AssumedInput);
}

#[test]
fn a_reference_that_declines_all_but_the_sample_is_a_doubt() {
    let picky: Behaviour = |input| match input {
        "3\n17 91 44\n" => sum(input),
        _ => decline(),
    };
    let mut parts = sampled(&[("3\n17 91 44\n", "152\n")]);
    parts.format = formatted("n; a[n]; 1 <= n <= 3; 1 <= a <= 1e9").format;
    let mut simulation = Simulation::new(parts, &[picky]);
    simulation.budget = Budget {
        cases: None,
        time: Some(std::time::Duration::from_secs(3)),
    };
    assert_eq!(simulation.stress(sum).outcome(), RunOutcome::Unsure);
}
