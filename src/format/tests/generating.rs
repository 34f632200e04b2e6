use super::{ARRAY, GRID, TESTS, TREE, all_formats, numbers, spec};
use crate::format::{Aim, Instance, MAX_INPUT_BYTES, Material, Recipe, Scale, Spec};
use crate::model::Entropy;
use std::collections::BTreeSet;

fn sample(spec: &Spec, aim: Aim, count: u64) -> Vec<Instance> {
    let generate = |index| {
        spec.generate(&aim, &mut Entropy::new(1, "test", index))
            .unwrap()
    };
    (0..count).map(generate).collect()
}

/// An input of each shape that the rules do not defeat.
fn shapes(spec: &Spec, size: u64) -> Vec<Instance> {
    let aim = Aim {
        size: Scale::Exactly(size),
        ..Aim::up_to(0)
    };
    let shapes = Recipe::shapes(spec, &mut Entropy::new(1, "test", 0));
    shapes.iter().flat_map(|shape| shape.make(&aim)).collect()
}

fn texts(format: &str, size: u64) -> Vec<String> {
    shapes(&spec(format), size)
        .iter()
        .map(Instance::text)
        .collect()
}

fn sizes(spec: &Spec, instance: &Instance) -> Vec<i128> {
    spec.reach(instance)
        .iter()
        .map(|reach| reach.value)
        .collect()
}

#[test]
fn what_is_generated_or_mutated_is_valid_and_varied() {
    for format in all_formats() {
        let spec = spec(format);
        let mut entropy = Entropy::new(1, format, 0);
        let small = [2, 3, 6, 12]
            .into_iter()
            .flat_map(|scale| sample(&spec, Aim::up_to(scale), 8));
        let shaped = shapes(&spec, 30);
        let parents: Vec<_> = small.chain(shaped).collect();
        let children: Vec<_> = parents
            .iter()
            .filter_map(|parent| {
                parent.mutate(
                    Material {
                        constants: &[7],
                        donor: Some(parent),
                    },
                    &mut entropy,
                )
            })
            .collect();
        let texts: BTreeSet<_> = parents
            .iter()
            .chain(&children)
            .map(Instance::text)
            .collect();
        for text in &texts {
            assert_eq!(&spec.read(text).unwrap().text(), text, "{format}");
        }
        assert!(
            children.len() + 3 >= parents.len(),
            "{format}: {} children",
            children.len()
        );
        assert!(
            texts.len() >= parents.len() / 3,
            "{format}: {} differ",
            texts.len()
        );
    }
}

#[test]
fn the_least_input_comes_first() {
    for (format, least) in [
        (ARRAY, "1\n0\n"),
        (TESTS, "1\n1\n1\n"),
        (TREE, "1\n1\n"),
        (GRID, "1 1\n#\n"),
    ] {
        assert_eq!(sample(&spec(format), Aim::up_to(1), 1)[0].text(), least);
    }
}

#[test]
fn a_seed_gives_the_same_inputs_every_time() {
    for format in all_formats() {
        let texts = || {
            Vec::from_iter(
                sample(&spec(format), Aim::up_to(9), 3)
                    .iter()
                    .map(Instance::text),
            )
        };
        assert_eq!(texts(), texts());
    }
}

#[test]
fn small_inputs_are_mostly_tame_but_meet_bounds_and_constants() {
    let spec = spec(ARRAY);
    let aim = Aim {
        constants: &[998_244_353],
        ..Aim::up_to(5)
    };
    let arrays = |aim| {
        Vec::from_iter(
            sample(&spec, aim, 1000)
                .iter()
                .map(|input| numbers(&input.text()).remove(1)),
        )
    };
    let is_tame =
        |array: &Vec<i128>| array.len() <= 5 && array.iter().all(|value| value.abs() <= 15);
    assert!(arrays(Aim { tame: true, ..aim }).iter().all(is_tame));
    let mixed = arrays(aim);
    assert!((550..750).contains(&mixed.iter().filter(|array| is_tame(array)).count()));
    for wanted in [
        1_000_000_000,
        -1_000_000_000,
        999_999_999,
        998_244_353,
        998_244_354,
    ] {
        assert!(mixed.concat().contains(&wanted), "{wanted}");
    }
}

#[test]
fn shapes_share_out_the_limits_in_different_ways() {
    let simple = "n m; m times: u v; 1 <= n, m <= 4950; simple(u, v)";
    let connected = "n m; m times: u v; 1 <= n <= 99; m <= 500; connected(n, u, v)";
    let expected: [(_, &[_]); 4] = [
        (TESTS, &[[1, 20_000], [10_000, 2]]),
        (GRID, &[[100, 100], [1000, 10], [10, 1000]]),
        (simple, &[[100, 4950]]),
        (connected, &[[99, 98]]),
    ];
    for (format, wanted) in expected {
        let spec = spec(format);
        let made = Vec::from_iter(
            shapes(&spec, u64::MAX)
                .iter()
                .map(|input| sizes(&spec, input)),
        );
        for wanted in wanted {
            assert!(made.contains(&wanted.to_vec()), "{format}: {made:?}");
        }
    }
    let lone = "n; 1 <= n <= 1e30";
    assert!(texts(lone, 1000).contains(&"1000\n".to_owned()));
    assert!(texts(lone, u64::MAX).contains(&format!("{}\n", 10_i128.pow(30))));
}

#[test]
fn a_range_with_just_a_value_for_each_row_gives_permutations() {
    let inputs = texts("n; a[n]; 1 <= n <= 100; 1 <= a <= n", 100);
    let mut arrays = Vec::from_iter(inputs.iter().map(|text| numbers(text).remove(1)));
    arrays.retain(|array| BTreeSet::from_iter(array).len() == 100);
    let [rising, falling] = [Vec::from_iter(1..=100), Vec::from_iter((1..=100).rev())];
    assert!(arrays.contains(&rising) && arrays.contains(&falling));
    assert!(
        arrays
            .iter()
            .any(|array| ![&rising, &falling].contains(&array))
    );
}

#[test]
fn a_mountain_and_a_valley_are_palindromes_that_span_the_range() {
    let format = "n; a[n]; 1 <= n <= 6; 1 <= a <= 9";
    assert!(texts(format, 5).contains(&"5\n1 5 9 5 1\n".to_owned()));
    assert!(texts(format, 6).contains(&"6\n9 5 1 1 5 9\n".to_owned()));
}

#[test]
fn values_of_both_signs_are_also_all_zero() {
    let format = "n k; a[n]; 1 <= n <= 5; |k| <= 1e15; |a| <= 1e9";
    assert!(texts(format, 5).contains(&"5 0\n0 0 0 0 0\n".to_owned()));
}

#[test]
fn trees_come_as_paths_caterpillars_and_stars() {
    let highest_degree = |text: &String| {
        let ends = numbers(text)[2..].concat();
        (1..=50)
            .map(|node| ends.iter().filter(|&&end| end == node).count())
            .max()
    };
    let degrees = BTreeSet::from_iter(texts(TREE, 50).iter().filter_map(highest_degree));
    assert!(degrees.is_superset(&[2, 3, 49].into()), "{degrees:?}");
}

#[test]
fn a_rule_may_compare_two_totals_of_one_repetition() {
    let spec = spec(r#"s; s in [ab]{1,20}; count(s, "a") <= count(s, "b")"#);
    let inputs = sample(&spec, Aim::up_to(8), 30);
    assert!(inputs.iter().any(|input| input.text().contains('a')));
}

#[test]
fn an_input_is_described_by_what_it_has() {
    let words = "n k; s; x[n]; 1 <= n, k <= 9; s in [a-z]{1,9}; |x| <= 9; decimals(x) <= 1";
    for (format, input, description) in [
        (ARRAY, "4\n3 1 4 1\n", "n = 4"),
        (ARRAY, "4\n3 1 1 -5\n", "n = 4, a falling"),
        (
            TESTS,
            "2\n1\n9\n4\n1 2 2 3\n",
            "2 tests of n up to 4, a rising",
        ),
        (TREE, "5\n1 2 1 2 1\n1 2\n3 2\n3 4\n4 5\n", "n = 5, a path"),
        (
            TREE,
            "5\n7 7 7 7 7\n1 2\n3 2\n2 4\n2 5\n",
            "n = 5, a star, w all 7",
        ),
        (TREE, "5\n1 2 1 2 1\n1 2\n3 2\n2 4\n4 5\n", "n = 5"),
        (
            words,
            "4 2\nzzzzz\n-0.5 -0.5 -0.5 -0.5\n",
            "n = 4, k = 2, len(s) = 5, s all z, x all -0.5",
        ),
    ] {
        assert_eq!(spec(format).read(input).unwrap().describe(), description);
    }
}

#[test]
fn the_largest_input_is_estimated_without_building_it() {
    assert!((2_300_000..2_500_000).contains(&spec(ARRAY).largest_bytes().unwrap()));
    assert!(spec(TESTS).largest_bytes().unwrap() <= MAX_INPUT_BYTES);
    let huge = spec("n; n times: a[n]; 1 <= n, a <= 1e6");
    assert!(huge.largest_bytes().unwrap() > MAX_INPUT_BYTES);
}

#[test]
fn mutation_grows_cuts_and_changes_a_tree() {
    let spec = spec(TREE);
    let parent = spec.read("4\n5 6 7 8\n1 2\n2 3\n2 4\n").unwrap();
    let child = |index| {
        parent
            .mutate(Material::default(), &mut Entropy::new(1, "test", index))
            .unwrap()
    };
    let nodes: BTreeSet<_> = (0..200)
        .map(|index| sizes(&spec, &child(index))[0])
        .collect();
    assert!(nodes.is_superset(&[3, 4, 5].into()), "{nodes:?}");
}
