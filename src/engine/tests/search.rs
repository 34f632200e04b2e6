//! What a search catches, counts and reports.

use super::*;

/// Mistakes that no catalogued fault has, each of which needs a rare kind of board.
#[test]
fn early_boards_catch_wrong_bounds_on_k() {
    let bounds: [fn(usize, usize) -> usize; 3] = [
        |rows, cols| rows.max(cols),
        |rows, cols| {
            if rows.min(cols) > 2 {
                rows + cols - 4
            } else {
                10
            }
        },
        |_, _| 9,
    ];
    for (id, bound) in ["14442", "16933"]
        .into_iter()
        .flat_map(|id| bounds.map(|bound| (id, bound)))
    {
        let clamped = |input: &str| {
            let (header, cells) = input.split_once('\n').unwrap();
            let [rows, cols, k] = header
                .split(' ')
                .map(|word| word.parse().unwrap())
                .collect::<Vec<usize>>()[..]
            else {
                unreachable!()
            };
            builtin(id)
                .answer(&format!(
                    "{rows} {cols} {}\n{cells}",
                    k.min(bound(rows, cols))
                ))
                .unwrap()
        };
        let plan = Plan {
            seed: 5,
            ..Plan::default()
        };
        let cases = builtin(id).boards(&plan, &full_guide(builtin(id))).unwrap();
        let mut boards = (0..100).map(|index| cases.get(index).unwrap().input);
        assert!(
            boards.any(|board| clamped(&board) != builtin(id).answer(&board).unwrap()),
            "{id}"
        );
    }
}

#[test]
fn the_number_of_workers_changes_nothing() {
    let finding = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let subject =
            function(|input: &str| Ok(Some(builtin("13460").answer(input)?.replace('7', "8"))));
        let finding = pool
            .install(|| stress("13460", &subject))
            .findings
            .remove(0);
        (
            finding.case,
            finding.failure.task.input,
            finding.shrink_runs,
        )
    };
    assert_eq!(finding(1), finding(5));
}

#[test]
fn keeping_going_reports_each_kind_of_mistake_once() {
    let subject = function(|input: &str| {
        Ok(Some(match builtin("2206").answer(input)?.as_str() {
            "-1\n" => "0".into(),
            "9\n" => "10".into(),
            right => right.into(),
        }))
    });
    let summary = stress_with(
        &problem_without_corpus("2206"),
        &Control::unattended(),
        &subject,
        true,
    )
    .unwrap();
    let mut outputs: Vec<_> = summary
        .findings
        .iter()
        .map(|finding| finding.failure.outcome.stdout.as_str())
        .collect();
    outputs.sort_unstable();
    assert_eq!((outputs, summary.cases), (vec!["0", "10"], 400));
}

#[test]
fn keeping_going_keeps_its_findings_when_a_later_case_cannot_be_run() {
    let subject = function(|input: &str| match builtin("2206").size(input).bulk {
        1600 => anyhow::bail!("the runner broke"),
        _ => (solver("2206", "one-visited").solve)(input, 0),
    });
    let summary = stress_with(&problem("2206"), &Control::unattended(), &subject, true).unwrap();
    assert!(summary.cases < 400 && diagnosis(&summary) == Some("one-visited"));
}

#[test]
fn a_skipped_board_is_not_a_case() {
    let summary = stress(
        "2206",
        &function(|input: &str| (solver("2206", "brute-force").solve)(input, 0)),
    );
    assert!(summary.skipped > 0 && summary.findings.is_empty());
    assert_eq!(summary.cases + summary.skipped, 400);
}

#[test]
fn the_corpus_alone_catches_every_variant_of_every_fault() {
    for problem in puzzles::all() {
        let corpus: Vec<Case> = self::problem(problem.id())
            .regression_cases(Some(300))
            .unwrap();
        assert!(corpus.len() >= 20);
        let answers: Vec<_> = corpus
            .iter()
            .map(|case| problem.answer(&case.input).unwrap())
            .collect();
        for fault in problem
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Faulty)
        {
            for variant in 0..fault.variants {
                let exposes = |(case, answer): (&Case, &String)| {
                    (fault.solve)(&case.input, variant)
                        .unwrap()
                        .is_some_and(|output| {
                            !problem
                                .check(&case.input, answer, &output)
                                .unwrap()
                                .is_right()
                        })
                };
                assert!(
                    corpus.iter().zip(&answers).any(exposes),
                    "{} {} variant {variant}",
                    problem.id(),
                    fault.name
                );
            }
        }
    }
}
