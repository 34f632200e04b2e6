//! What the search must discover, with functions in place of the subject and the validator.

use super::FromFormat;
use crate::exec::{Executor, Io, Launcher, Trusted};
use crate::format::Spec;
use crate::model::{Cancel, Control, End, Limits, Listing, Notice, Outcome, lock};
use crate::problem::{Case, Observation, Plan, Provenance, Source, Stream};
use crate::validity::{TextFormat, Validator};
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const ARRAY: &str = "n; a[n]; 1 <= n <= 3000; 1 <= a <= 1e9";
const TREE: &str = "n; n-1 times: u v; 2 <= n <= 3000; tree(n, u, v)";
const PAIRS: &str = "n; n times: a b; 1 <= n <= 3000; 1 <= a, b <= 1e6";
const TESTS: &str = "t; t times { n; a[n] }; 1 <= t <= 1000; 1 <= n; sum(n) <= 3000; 1 <= a <= n";

/// A validator.
struct Rule(fn(&str) -> bool);

impl Executor for Rule {
    fn name(&self) -> &str {
        "the rule"
    }

    fn limits(&self) -> Limits {
        Limits::new(Duration::MAX, Duration::MAX, u64::MAX, u64::MAX)
    }

    fn run_cold(&self, io: &Io, _: &Limits, _: &Cancel) -> anyhow::Result<Outcome> {
        let end = if self.0(io.stdin) {
            End::Finished
        } else {
            End::Status(1)
        };
        Ok(Outcome::ended(end))
    }
}

/// A default run, up to the end of its essential cases.
struct Search {
    format: &'static str,
    validator: Option<Rule>,
    samples: &'static [&'static str],
    /// The subject's work on an input, and its answer.
    subject: fn(&str) -> (u64, u128),
    seed: u64,
}

struct Found {
    cases: Vec<Case>,
    gaps: Vec<String>,
    warnings: String,
}

fn search(format: &'static str) -> Search {
    Search {
        format,
        validator: None,
        samples: &[],
        subject: |_| (0, 0),
        seed: 1,
    }
}

impl Search {
    fn within(self, rule: fn(&str) -> bool) -> Self {
        let validator = Some(Rule(rule));
        Self { validator, ..self }
    }

    fn run(self) -> Found {
        let warnings = Arc::new(Mutex::new(String::new()));
        let heard = Arc::clone(&warnings);
        let control = Control::new(Cancel::never(), move |notice| {
            if let Notice::Warning(text) = notice {
                lock(&heard).push_str(text);
            }
        });
        let validator = self
            .validator
            .map(|rule| Arc::new(Trusted::new("the validator", rule)));
        let format = Arc::new(TextFormat {
            spec: Some(Spec::parse(self.format).unwrap()),
            validator: validator.map(|rule| Validator::new(rule, &Launcher::new(control.clone()))),
            ..TextFormat::default()
        });
        let samples: [Arc<dyn Source>; 1] = [Arc::new(Samples(self.samples))];
        format.infer_from(&samples, None);
        let source = FromFormat::new(format, Provenance::Generated, &control);
        let plan = Plan {
            seed: self.seed,
            ..Plan::default()
        };
        let mut stream = source.open(&plan).unwrap();
        let mut cases = Vec::new();
        while stream.has_essentials() {
            let batch = stream.next_batch().unwrap().unwrap();
            let made =
                Vec::from_iter((0..batch.len).filter_map(|index| batch.case(index).unwrap()));
            let observe = |case: &Case| {
                let (cost, greatest_answer) = (self.subject)(&case.input);
                Observation {
                    tag: case.tag,
                    input: Some(case.input.clone()),
                    is_compared: true,
                    usage: None,
                    features: Vec::new(),
                    cost,
                    greatest_answer,
                }
            };
            stream.observe(&Vec::from_iter(made.iter().map(observe)));
            cases.extend(made);
        }
        // The ladder is summed up as the search goes on past it.
        stream.next_batch().unwrap();
        let warnings = lock(&warnings).clone();
        Found {
            cases,
            gaps: stream.gaps(),
            warnings,
        }
    }
}

struct Samples(&'static [&'static str]);

impl Source for Samples {
    fn families(&self) -> Vec<Listing> {
        Vec::new()
    }

    fn open<'a>(&'a self, _: &Plan) -> anyhow::Result<Box<dyn Stream<'a> + 'a>> {
        Ok(Box::new(None))
    }

    fn examples(&self) -> Vec<Arc<str>> {
        self.0.iter().map(|&sample| sample.into()).collect()
    }
}

impl Found {
    fn has(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.cases.iter().any(|case| is_wanted(&case.input))
    }

    #[track_caller]
    fn assert_named(&self, wanted: &[&str]) {
        let names = Vec::from_iter(self.cases.iter().filter_map(|case| case.name.as_deref()));
        for name in wanted {
            assert!(names.contains(name), "no {name} in {names:#?}");
        }
    }
}

/// The numbers on each line.
fn lines(input: &str) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        line.split(' ')
            .filter_map(|token| token.parse().ok())
            .collect()
    };
    input.lines().map(numbers).collect()
}

fn kinds<T: Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> usize {
    HashSet::<T>::from_iter(values).len()
}

#[test]
fn a_path_a_star_and_an_all_equal_array_each_turn_up_in_the_first_128_inputs() {
    let degrees = |input: &str| {
        let ends = lines(input)[1..].concat();
        let degree = |node| ends.iter().filter(|&end| end == node).count();
        (ends.len() / 2, ends.iter().map(degree).max())
    };
    let mut trees = search(TREE).run();
    trees.cases.truncate(128);
    assert!(trees.has(|input| matches!(degrees(input), (4.., Some(2)))));
    assert!(
        trees.has(|input| matches!(degrees(input), (edges @ 4.., Some(most)) if most == edges))
    );
    let mut arrays = search(ARRAY).run();
    arrays.cases.truncate(128);
    assert!(arrays.has(|input| lines(input)[1].len() >= 4 && kinds(&lines(input)[1]) == 1));
}

#[test]
fn the_usual_worst_cases_are_run_at_the_limits_and_named_for_what_they_are() {
    search(ARRAY).run().assert_named(&[
        "n = 3,000",
        "n = 3,000, a all 1",
        "n = 3,000, a all 1,000,000,000",
        "n = 3,000, a rising",
        "n = 3,000, a falling",
    ]);
    search(TREE)
        .run()
        .assert_named(&["n = 3,000, a path", "n = 3,000, a star"]);
    search(TESTS)
        .run()
        .assert_named(&["1,000 tests of n = 1", "1 test of n = 3,000, a rising"]);
    search("n q; q times: l r; 1 <= n, q <= 3000; 1 <= l <= r <= n")
        .run()
        .assert_named(&["n = 3,000, q = 3,000, l all 1, r all 3,000"]);
}

#[test]
fn the_ladder_has_a_grid_with_a_long_route() {
    let route = |input: &str| {
        let rows = Vec::from_iter(input.lines().skip(1).map(str::as_bytes));
        let mut steps = HashMap::from([((0_usize, 0_usize), 0)]);
        let mut queue = VecDeque::from([(0_usize, 0_usize)]);
        while let Some((r, c)) = queue.pop_front() {
            for next in [
                (r + 1, c),
                (r, c + 1),
                (r.wrapping_sub(1), c),
                (r, c.wrapping_sub(1)),
            ] {
                let is_open = rows.get(next.0).and_then(|row| row.get(next.1)) == Some(&b'0');
                if is_open && !steps.contains_key(&next) {
                    steps.insert(next, steps[&(r, c)] + 1);
                    queue.push_back(next);
                }
            }
        }
        steps.into_values().max().unwrap_or(0)
    };
    let grid = "n m; n times: row; 1 <= n, m <= 60; row in [01]{m}; row[1][1] = \"0\"";
    assert!(
        search(grid)
            .run()
            .has(|input| route(input) > 60 * 60 / 2 - 60)
    );
}

/// The sum of the lengths of the runs in which `a` rises and `b` falls. No shape has a long one.
fn opposed_runs(input: &str) -> u64 {
    let rows = lines(input);
    let runs = rows[1..].windows(2).scan(0, |run, pair| {
        let is_opposed = pair[0][0] < pair[1][0] && pair[0][1] > pair[1][1];
        *run = if is_opposed { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.sum()
}

#[test]
fn the_recipe_that_costs_most_or_answers_most_when_small_is_run_at_the_limits() {
    let by_work: fn(&str) -> _ = |input| (opposed_runs(input), 0);
    let by_answer: fn(&str) -> _ = |input| (1000, opposed_runs(input).into());
    for subject in [by_work, by_answer] {
        for seed in 1..=3 {
            let found = Search {
                subject,
                seed,
                ..search(PAIRS)
            }
            .run();
            found.assert_named(&["n = 3,000, a rising, b falling"]);
        }
    }
}

/// Several names have to agree, which no shape and few fresh starts bring about.
#[test]
fn the_climber_finds_the_widest_and_the_heaviest_blocks_of_a_matrix() {
    let format = "n m q; n times: a[m]; q times: r1 c1 r2 c2
        1 <= n, m <= 60; 1 <= q <= 3000; 0 <= a <= 1e4; 1 <= r1 <= r2 <= n; 1 <= c1 <= c2 <= m";
    /// The cells in all the blocks, and about the greatest sum of one.
    fn blocks(input: &str) -> (u64, u128) {
        let rows = lines(input);
        let (matrix, blocks) = rows[1..].split_at(rows[0][0] as usize);
        let mean = matrix.concat().iter().sum::<i64>() / (rows[0][0] * rows[0][1]);
        let areas = blocks
            .iter()
            .map(|at| (at[2] - at[0] + 1) * (at[3] - at[1] + 1));
        (
            areas.clone().sum::<i64>() as u64,
            (mean * areas.max().unwrap()) as u128,
        )
    }
    for seed in 1..=3 {
        let found = Search {
            subject: blocks,
            seed,
            ..search(format)
        }
        .run();
        let (work, answer): (Vec<_>, Vec<_>) =
            found.cases.iter().map(|case| blocks(&case.input)).unzip();
        let best = (
            work.into_iter().max().unwrap(),
            answer.into_iter().max().unwrap(),
        );
        // Random corners cover a sixteenth of the matrix, and any two right ones a quarter.
        assert!(best.0 >= 3000 * 60 * 60 / 3, "seed {seed}: {best:?}");
        assert!(best.1 >= 60 * 60 * 9000, "seed {seed}: {best:?}");
    }
}

#[test]
fn large_inputs_have_one_test_but_for_the_costliest_and_those_about_many_tests() {
    let format = "t; t times { n; a[n] }; 1 <= t <= 50; 1 <= n <= 6000; 1 <= a <= 9e5";
    let found = search(format).run();
    let at_limits = found
        .cases
        .iter()
        .filter(|case| case.is_boundary && case.is_heavy);
    let sizes =
        Vec::from_iter(at_limits.map(|case| (case.extents[0].value, case.extents[1].value)));
    assert_eq!(sizes[0], (1, 6000));
    assert!(sizes.contains(&(50, 1)));
    assert!(sizes.iter().filter(|&&each| each == (1, 6000)).count() > sizes.len() / 2);
    assert_eq!(sizes[sizes.len() - 3], (50, 6000));
}

#[test]
fn a_number_that_bounds_the_rows_grows_with_them() {
    let found = search("n m; a[m]; 1 <= n, m <= 5000; 1 <= a <= n").run();
    let probes = Vec::from_iter(found.cases.iter().filter(|case| case.tag.is_some()));
    assert!(probes.len() > 50);
    assert!(probes.iter().all(|probe| probe.input.starts_with("503 ")));
}

/// Random large inputs never keep either rule.
#[test]
fn the_ladder_keeps_a_validators_rules_on_parents_and_on_sums() {
    let parents = search("n; p[n-1]; 2 <= n <= 3000; 1 <= p <= n").within(|input| {
        lines(input)[1]
            .iter()
            .zip(2..)
            .all(|(&parent, node)| parent < node)
    });
    assert!(parents.run().has(|input| kinds(&lines(input)[1]) > 2000));
    let sums = search(ARRAY).within(|input| lines(input)[1].iter().sum::<i64>() <= 1_000_000);
    assert!(
        sums.run()
            .has(|input| lines(input)[0] == [3000] && kinds(&lines(input)[1]) > 50)
    );
}

#[test]
fn a_rule_that_only_the_largest_inputs_break_is_kept_too() {
    let sums = search("n; a[n]; 1 <= n <= 3000; 1 <= a <= 1000")
        .within(|input| lines(input)[1].iter().sum::<i64>() <= 600_000);
    assert!(
        sums.run()
            .has(|input| lines(input)[0] == [3000] && kinds(&lines(input)[1]) > 50)
    );
}

/// Random rows break each rule, and rows that are all alike break it too or show nothing.
#[test]
fn a_small_valid_input_is_grown_to_the_limits_where_random_ones_are_refused() {
    let brackets = Search {
        samples: &["6\n(()())\n"],
        ..search("n; s; 2 <= n <= 3000; s in [()]{n}")
    };
    let is_balanced = |input: &str| {
        let step = |depth: usize, mark| match mark {
            '(' => Some(depth + 1),
            ')' => depth.checked_sub(1),
            _ => Some(depth),
        };
        input.chars().try_fold(0, step) == Some(0)
    };
    assert!(
        brackets
            .within(is_balanced)
            .run()
            .has(|input| input.len() > 2900)
    );

    let gaps = Search {
        samples: &["7 5\n2 3 -9\n1 2 5\n3 1 4\n6 2 5\n1 2 5\n"],
        ..search("n m; m times: u v gap; 2 <= n, m <= 3000; 1 <= u, v <= n; u != v; |gap| <= 99")
    };
    let gaps_agree = |input: &str| {
        let mut at = HashMap::new();
        lines(input)[1..].iter().all(|row| {
            let from = at.get(&row[1]).map_or(0, |to| to - row[2]);
            let from = *at.entry(row[0]).or_insert(from);
            row[2] != 0 && *at.entry(row[1]).or_insert(from + row[2]) == from + row[2]
        })
    };
    let is_large_with_a_cycle = |input: &str| {
        let rows = &lines(input)[1..];
        let nodes = kinds(rows.iter().flat_map(|row| &row[..2]));
        rows.len() > 2900 && kinds(rows) >= nodes && nodes > 2
    };
    assert!(gaps.within(gaps_agree).run().has(is_large_with_a_cycle));
}

#[test]
fn a_search_warns_if_the_validator_refused_every_input_at_the_limits() {
    let lenient = search(ARRAY).within(|input| lines(input)[0][0] <= 3000);
    assert!(!lenient.run().warnings.contains("refused every input"));
    let strict = search(ARRAY).within(|input| lines(input)[0][0] <= 600);
    assert!(strict.run().warnings.contains("refused every input"));
}

#[test]
fn both_kinds_of_query_are_made_under_a_rule_on_their_sums() {
    let format = r#"q; q times: "1" x c | "2" d
        1 <= q <= 2000; 0 <= x <= 1e9; 1 <= c, d <= 1e9; sum(d) <= sum(c)"#;
    let mut found = search(format).run();
    assert_eq!(found.gaps, [""; 0]);
    let of_kind = |input: &str, kind| {
        lines(input)[1..]
            .iter()
            .filter(|row| row[0] == kind)
            .count()
    };
    assert!(found.has(|input| of_kind(input, 1) > 500 && of_kind(input, 2) > 500));
    found.cases.truncate(24);
    assert!(found.has(|input| of_kind(input, 2) > 0));
}

#[test]
fn a_part_of_the_format_that_is_never_made_is_told() {
    let format =
        r#"q k; q times: "add" x | "drop" l r; b[k]; 1 <= q, x, l, r <= 9; 0 <= k, b <= 9"#;
    assert_eq!(search(format).run().gaps, [""; 0]);
    let found = search(format).within(|input| !input.contains("drop") && lines(input)[0][1] == 0);
    assert_eq!(
        found.run().gaps,
        [
            r#"no input was made with the alternative `"drop" l r`"#,
            "no input was made with any `b`",
        ]
    );
}

#[test]
fn a_seed_gives_the_same_search_every_time() {
    let inputs = |seed| {
        let subject = |input: &str| (opposed_runs(input), 0);
        let found = Search {
            subject,
            seed,
            ..search(PAIRS)
        }
        .run();
        Vec::from_iter(found.cases.into_iter().map(|case| case.input))
    };
    assert!(inputs(1) == inputs(1));
    assert!(inputs(1) != inputs(2));
}
