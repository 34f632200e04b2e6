use super::{ARRAY, GRID, TESTS, TREE, all_formats, numbers, spec};
use crate::format::{Aim, Recipe, Scale, Spec};
use crate::model::Entropy;
use crate::reduce::Trials;
use anyhow::Result;

/// A subject that fails on the inputs for which `fails` is true. It has no runs to spare, so that
/// edits do all the work.
struct Subject<'a> {
    spec: &'a Spec,
    fails: &'a dyn Fn(&str) -> bool,
    is_slow: bool,
    spare_runs: usize,
    runs: usize,
    failures: usize,
}

impl<'a> Subject<'a> {
    fn new(spec: &'a Spec, fails: &'a dyn Fn(&str) -> bool) -> Self {
        Self {
            spec,
            fails,
            is_slow: false,
            spare_runs: 0,
            runs: 0,
            failures: 0,
        }
    }

    fn shrink(&mut self, input: &str) -> String {
        assert!((self.fails)(input));
        let spec = self.spec;
        spec.shrink(spec.read(input).unwrap(), self).unwrap().text()
    }
}

impl Trials for Subject<'_> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        assert!(candidates.iter().all(|text| self.spec.read(text).is_ok()));
        self.runs += candidates.len();
        let found = candidates.iter().position(|text| (self.fails)(text));
        self.failures += usize::from(found.is_some());
        Ok(found)
    }

    fn spare_runs(&self) -> usize {
        self.spare_runs.saturating_sub(self.runs)
    }

    fn failures_are_slow(&self) -> bool {
        self.is_slow
    }
}

fn shrunk(format: &str, input: &str, fails: impl Fn(&str) -> bool) -> String {
    Subject::new(&spec(format), &fails).shrink(input)
}

fn large(format: &str, size: u64) -> String {
    let aim = Aim {
        size: Scale::Exactly(size),
        ..Aim::up_to(0)
    };
    let shapes = Recipe::shapes(&spec(format), &mut Entropy::new(1, "test", 0));
    shapes[0].make(&aim).unwrap().text()
}

#[test]
fn every_format_shrinks_through_valid_inputs_to_about_its_least() {
    for format in all_formats() {
        let least = spec(format)
            .generate(&Aim::up_to(1), &mut Entropy::new(1, "test", 0))
            .unwrap();
        let result = shrunk(format, &large(format, 9), |_| true);
        assert!(result.len() <= 2 * least.bytes(), "{format}: {result:?}");
    }
}

#[test]
fn two_needles_are_found_in_few_runs() {
    let input = large(ARRAY, 3000);
    let needles = [700, 2100].map(|place| numbers(&input)[1][place]);
    let fails = |text: &str| {
        needles
            .iter()
            .all(|needle| text.contains(&needle.to_string()))
    };
    let spec = spec(ARRAY);
    let mut subject = Subject::new(&spec, &fails);
    assert_eq!(numbers(&subject.shrink(&input))[1], needles);
    assert!(subject.runs < 600, "{} runs", subject.runs);
}

#[test]
fn one_test_is_isolated_and_its_value_lowered() {
    let fails = |text: &str| numbers(text).concat().iter().any(|&value| value >= 777);
    assert_eq!(
        shrunk(TESTS, "3\n2\n1 1\n3\n9 54321 9\n1\n5\n", fails),
        "1\n1\n777\n"
    );
}

#[test]
fn a_long_input_is_not_run_again_for_a_small_saving() {
    let format = "t; t times: s; 1 <= t <= 2000; s in [a-z]{1,30}";
    let input = large(format, 2000);
    let needle = input.lines().nth(1234).unwrap();
    let bytes_run = std::cell::Cell::new(0);
    let fails = |text: &str| {
        bytes_run.set(bytes_run.get() + text.len());
        text.contains(needle)
    };
    assert_eq!(shrunk(format, &input, fails), format!("1\n{needle}\n"));
    assert!(bytes_run.get() < 8 * input.len(), "{bytes_run:?}");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let fails = |text: &str| text.contains("x.x");
    assert_eq!(
        shrunk(GRID, "3 6\n..#.#.\n#.x.x#\n......\n", fails),
        "1 3\nx.x\n"
    );
}

#[test]
fn a_box_loses_the_same_rows_of_each_floor() {
    let format = "n h; n*h times: s; 1 <= n, h <= 9; s in [a-z]{1}";
    let fails = |text: &str| text.contains('b') && text.contains('e');
    assert_eq!(
        shrunk(format, "3 2\na\nb\nc\nd\ne\nf\n", fails),
        "1 2\nb\ne\n"
    );
}

#[test]
fn a_tree_is_contracted_with_its_weights() {
    let has_fork = |text: &str| {
        let ends = numbers(text)[2..].concat();
        ends.iter()
            .any(|node| ends.iter().filter(|&end| end == node).count() >= 3)
    };
    let result = shrunk(TREE, &large(TREE, 300), has_fork);
    assert!(result.starts_with("4\n1 1 1 1\n"), "{result}");
}

#[test]
fn a_graph_keeps_its_heavy_edge_and_loses_its_other_nodes() {
    let format = "n m; m times: u v w; 1 <= n, m, w <= 1e9; 1 <= u, v <= n; u != v";
    let input = "900000000 3\n5 70 1\n812345 70 77\n3 4 1\n";
    assert_eq!(
        shrunk(format, input, |text| text.contains(" 77\n")),
        "2 1\n1 2 77\n"
    );
}

#[test]
fn a_permutation_stays_one_whether_stated_or_not() {
    let falls_twice = |text: &str| {
        let mut values = numbers(text).remove(1);
        let falls = values
            .windows(3)
            .any(|three| three[0] > three[1] && three[1] > three[2]);
        values.sort_unstable();
        falls && values.iter().copied().eq(1..=values.len() as i128)
    };
    for format in ["n; p[n]; 1 <= n <= 99; permutation(p)", ARRAY] {
        assert_eq!(
            shrunk(format, "8\n2 4 8 5 1 3 6 7\n", falls_twice),
            "3\n3 2 1\n"
        );
    }
}

#[test]
fn unstated_squares_and_brackets_survive() {
    let is_square = |text: &str| numbers(text)[0][0] == numbers(text)[0][1] && text.contains('x');
    assert_eq!(shrunk(GRID, "3 3\n...\n.x.\n...\n", is_square), "1 1\nx\n");
    let crosses =
        |text: &str| text.matches('[').count() == text.matches(']').count() && text.contains("(]");
    assert_eq!(
        shrunk(r"s; s in [()\[\]]{1,99}", "[[[(])])]\n", crosses),
        "[(]\n"
    );
}

#[test]
fn an_overflow_ends_with_few_large_terms() {
    let format = "n; a[n]; 1 <= n <= 1000; 1 <= a <= 1e9";
    let input = format!("500\n{}\n", ["5000000"; 500].join(" "));
    let overflows = |text: &str| numbers(text)[1].iter().sum::<i128>() >= 1 << 31;
    assert!(shrunk(format, &input, overflows).starts_with("3\n"));
}

#[test]
fn a_lone_number_is_offered_every_small_value() {
    assert_eq!(
        shrunk("n; 1 <= n <= 1e18", "5037\n", |text| text.ends_with("37\n")),
        "37\n"
    );
}

#[test]
fn a_decimal_keeps_its_places() {
    let format = "x; decimals(x) = 3; |x| <= 99";
    assert_eq!(
        shrunk(format, "-34.567\n", |text| text.starts_with('-')),
        "-0.001\n"
    );
}

#[test]
fn spare_runs_find_a_failure_that_no_edit_leads_to() {
    let input = "4\n11 22 33 44\n";
    let fails = |text: &str| text == input || text == "2\n-1 2\n";
    let spec = spec(ARRAY);
    let mut subject = Subject {
        spare_runs: 3000,
        ..Subject::new(&spec, &fails)
    };
    assert_eq!(subject.shrink(input), "2\n-1 2\n");
}

#[test]
fn a_timeout_is_shrunk_with_few_failing_runs() {
    let times_out = |text: &str| numbers(text)[0][0] >= 700;
    let spec = spec(ARRAY);
    let mut subject = Subject {
        is_slow: true,
        ..Subject::new(&spec, &times_out)
    };
    assert!(numbers(&subject.shrink(&large(ARRAY, 20_000)))[0][0] < 800);
    assert!(subject.failures <= 6);
}

#[test]
fn shrinking_ends_when_time_runs_out_before_the_spare_runs_do() {
    struct Late;
    impl Trials for Late {
        fn first_failing(&mut self, _: &[String]) -> Result<Option<usize>> {
            Ok(None)
        }

        fn spare_runs(&self) -> usize {
            100
        }

        fn is_spent(&self) -> bool {
            true
        }
    }
    let (spec, input) = (spec("n; 1 <= n <= 1000"), "999\n");
    let shrunk = spec.shrink(spec.read(input).unwrap(), &mut Late).unwrap();
    assert_eq!(shrunk.text(), input);
}
