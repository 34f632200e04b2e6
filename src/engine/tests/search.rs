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
            hints: embedded::hints(builtin(id)),
            ..Plan::default()
        };
        let cases = builtin(id).cases(&plan).unwrap();
        let mut boards = (0..100).map(|index| cases.get(index).unwrap().unwrap().input);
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
            InProcess(|input: &str| Ok(Some(builtin("13460").answer(input)?.replace('7', "8"))));
        let finding = pool
            .install(|| stress("13460", &subject))
            .findings
            .remove(0);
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
    let subject = InProcess(|input: &str| match builtin("2206").size(input).bulk {
        1600 => anyhow::bail!("the runner broke"),
        _ => (solver("2206", "one-visited").solve)(input, 0),
    });
    let summary = stress_with(
        builtin("2206"),
        &embedded::hints(builtin("2206")),
        &subject,
        true,
    )
    .unwrap();
    assert!(summary.cases < 400 && diagnosis(&summary) == Some("one-visited"));
}

#[test]
fn a_skipped_board_is_not_a_case() {
    let summary = stress(
        "2206",
        &InProcess(|input: &str| (solver("2206", "brute-force").solve)(input, 0)),
    );
    assert!(summary.skipped > 0 && summary.findings.is_empty());
    assert_eq!(summary.cases + summary.skipped, 400);
}

#[test]
fn the_corpus_alone_catches_every_variant_of_every_fault() {
    for problem in problems::builtins() {
        let corpus: Vec<Case> = embedded::cases(problem, Some(300)).unwrap();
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
                            problem.check(&case.input, answer, &output).unwrap() != Check::Right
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

#[test]
fn a_default_run_goes_on_past_essential_cases_that_took_all_its_time() {
    struct OneEssential;
    impl Cases for OneEssential {
        fn get(&self, index: usize) -> Result<Option<Case>> {
            Ok(["1 1\n0\n", "1 2\n00\n"]
                .get(index)
                .map(|&input| Case::new(input.into(), &"given".into())))
        }
        fn essential(&self) -> usize {
            1
        }
    }
    let slow_then_wrong = |input: &str| match input {
        "1 1\n0\n" => {
            (
                std::thread::sleep(crate::engine::search::DEFAULT_TIME),
                right(input),
            )
                .1
        }
        _ => Outcome::printed("0".into()),
    };
    let subject = fake(slow_then_wrong, |_| None);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let found = pool.install(|| {
        engine(builtin("2206"), &[], &subject).first_failure(&OneEssential, Budget::default())
    });
    assert_eq!(found.unwrap(), Some((2, Verdict::WrongAnswer)));
}
