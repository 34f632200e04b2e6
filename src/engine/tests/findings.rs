//! Shrinking and diagnosis.

use super::simulated::{ARRAY, Simulation, formatted, says, sum, taking};
use super::*;
use crate::problem::{Diagnosis, Inquiry};
use std::sync::Arc;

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
        let subject = function(|input: &str| (solver(id, name).solve)(input, 0));
        assert_eq!(
            stress_with(
                &problem_without_corpus(id),
                &Control::unattended(),
                &subject,
                false
            )
            .unwrap()
            .findings[0]
                .size
                .bulk,
            cells,
            "{name}"
        );
    }
}

#[test]
fn an_overflow_is_named_and_shrinks_to_the_densest_path() {
    let as_short = |input: &str| {
        Ok(Some(
            (builtin("2206").answer(input)?.trim().parse::<i32>()? as i16).to_string(),
        ))
    };
    let snake = builtin("2206")
        .build(&Rung {
            pattern: "snake".into(),
            rows: 300,
            cols: 300,
        })
        .unwrap();
    let finding = finding_on("2206", snake, &function(as_short));
    // A snake needs 65,536 cells for a path of 32,768.
    assert!(finding.size.bulk < 52_000, "{}", finding.size);
    assert!(
        finding.diagnosis.remarks[0].contains("becomes in a 16-bit integer"),
        "{:?}",
        finding.diagnosis.remarks
    );
}

#[test]
fn diagnosis_gives_up_at_its_first_slow_probe() {
    let timeouts = AtomicUsize::new(0);
    let exponential = |input: &str| match builtin("2206").size(input).bulk {
        ..12 => Outcome::printed(
            (solver("2206", "never-breaks").solve)(input, 0)
                .unwrap()
                .unwrap(),
        ),
        _ => {
            (
                Outcome::ended(End::OutOfTime),
                timeouts.fetch_add(1, Relaxed),
            )
                .0
        }
    };
    let finding = finding_on("2206", "1 3\n010\n".into(), &fake(exponential, |_| None));
    assert!(
        finding.diagnosis.fault.is_none()
            && (1..=rayon::current_num_threads()).contains(&timeouts.load(Relaxed))
    );
}

#[test]
fn shrinks_k_and_then_the_walls() {
    let summary = stress(
        "14442",
        &function(|input: &str| (solver("14442", "ignores-k").solve)(input, 0)),
    );
    assert_eq!(summary.findings[0].size.tie_breaks, [2, 2]);
}

#[test]
fn names_a_fault_in_every_direction_order() {
    for variant in (0..24).step_by(5) {
        let summary = stress(
            "2206",
            &function(|input: &str| (solver("2206", "one-visited").solve)(input, variant)),
        );
        assert_eq!(diagnosis(&summary), Some("one-visited"), "order {variant}");
    }
}

#[test]
fn names_nothing_without_twenty_wrong_boards_or_with_a_second_mistake() {
    let rare = stress(
        "2206",
        &function(|input: &str| (solver("2206", "goal-on-neighbours").solve)(input, 0)),
    );
    assert_eq!(
        (rare.findings[0].failure.input(), diagnosis(&rare)),
        ("1 1\n0\n", None)
    );
    let two_mistakes = |input: &str| {
        Ok((solver("2206", "one-visited").solve)(input, 0)?
            .map(|output| output.replace("13", "14")))
    };
    assert_eq!(diagnosis(&stress("2206", &function(two_mistakes))), None);
}

#[test]
fn shrinking_a_timeout_costs_few_timeouts() {
    let timeouts = AtomicUsize::new(0);
    let slow = |input: &str| match builtin("2206").size(input).bulk {
        900.. if input.len() > 1000 => {
            (
                Outcome::ended(End::OutOfTime),
                timeouts.fetch_add(1, Relaxed),
            )
                .0
        }
        _ => right(input),
    };
    assert_eq!(
        stress("2206", &fake(slow, |_| None)).findings[0]
            .failure
            .verdict,
        Verdict::TimeLimit
    );
    assert!(timeouts.load(Relaxed) <= 8 + rayon::current_num_threads());
}

#[test]
fn a_finding_is_shown_before_its_diagnosis_which_has_a_budget() {
    let mut simulation = Simulation::new(formatted(ARRAY), &[sum]);
    let steps = Arc::new(std::sync::Mutex::new(Vec::new()));
    let (explainers_steps, observers_steps) = (Arc::clone(&steps), Arc::clone(&steps));
    let tireless = move |inquiry: &Inquiry, _: &mut Diagnosis| {
        while !inquiry.cancel.is_requested() {
            let mut steps = explainers_steps.lock().unwrap();
            steps.push("probed");
            assert!(steps.len() < 20, "each probe takes a second");
            inquiry.try_task(&inquiry.failure.task)?;
        }
        Ok(())
    };
    simulation.problem.explainers = vec![Box::new(tireless)];
    simulation.observer = Box::new(move |event| match event {
        Event::Found(_) => observers_steps.lock().unwrap().push("shown"),
        Event::Explained(_) => observers_steps.lock().unwrap().push("saved"),
        _ => {}
    });
    let summary = simulation.stress(|_| taking(1, says(0)));
    assert_eq!(summary.outcome(), RunOutcome::Failed);
    let mut remarks = summary.findings[0].remarks();
    assert!(remarks.any(|remark| remark.contains("stopped at its budget")));
    let mut steps = steps.lock().unwrap();
    steps.dedup();
    assert_eq!(*steps, ["shown", "probed", "saved"]);
}
