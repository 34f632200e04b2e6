use super::{ARRAY, GRID, TESTS, TREE, all_formats, numbers, spec};
use crate::format::{Aim, Instance, MAX_INPUT_BYTES, SHAPES, Scale, Spec};
use crate::model::Entropy;
use std::collections::BTreeSet;

fn sample(spec: &Spec, aim: Aim, count: u64) -> Vec<Instance> {
    let generate = |index| {
        spec.generate(&aim, &mut Entropy::new(1, "test", index))
            .unwrap()
    };
    (0..count).map(generate).collect()
}

fn rung(spec: &Spec, size: u64, shape: &str) -> Instance {
    let shape = SHAPES.iter().position(|name| name.contains(shape));
    assert!(shape.is_some());
    sample(
        spec,
        Aim {
            size: Scale::Exactly(size),
            shape,
            ..Aim::up_to(0)
        },
        1,
    )
    .remove(0)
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
        let shaped = SHAPES.iter().map(|shape| rung(&spec, 30, shape));
        let parents: Vec<_> = small.chain(shaped).collect();
        let children: Vec<_> = parents
            .iter()
            .filter_map(|parent| spec.mutate(parent, &[7], &mut entropy))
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
    for (format, shape, expected) in [
        (TESTS, "random", [1, 20_000]),
        (TESTS, "many tests", [10_000, 2]),
        (GRID, "random", [100, 100]),
        (GRID, "tall", [1000, 10]),
        (GRID, "wide", [10, 1000]),
        (
            "n m; m times: u v; 1 <= n, m <= 4950; simple(u, v)",
            "dense",
            [100, 4950],
        ),
        (
            "n m; m times: u v; 1 <= n <= 99; m <= 500; connected(n, u, v)",
            "sparse",
            [99, 98],
        ),
    ] {
        let spec = spec(format);
        assert_eq!(
            sizes(&spec, &rung(&spec, u64::MAX, shape)),
            expected,
            "{format}, {shape}"
        );
    }
    let lone = spec("n; 1 <= n <= 1e30");
    assert_eq!(rung(&lone, 1000, "random").text(), "1000\n");
    assert_eq!(
        sizes(&lone, &rung(&lone, u64::MAX, "random")),
        [10_i128.pow(30)]
    );
}

#[test]
fn a_range_with_just_a_value_for_each_row_gives_permutations() {
    let spec = spec("n; a[n]; 1 <= n <= 100; 1 <= a <= n");
    let values = |shape| numbers(&rung(&spec, 100, shape).text()).remove(1);
    let identity = Vec::from_iter(1..=100);
    assert_eq!(values("sorted"), identity);
    assert_eq!(values("reversed"), Vec::from_iter((1..=100).rev()));
    let mut shuffled = values("no ties");
    assert_ne!(shuffled, identity);
    shuffled.sort_unstable();
    assert_eq!(shuffled, identity);
}

#[test]
fn a_mountain_and_a_valley_are_palindromes_that_span_the_range() {
    let spec = spec("n; a[n]; 1 <= n <= 6; 1 <= a <= 9");
    for (size, shape, expected) in [
        (5, "mountain", "5\n1 5 9 5 1\n"),
        (6, "valley", "6\n9 5 1 1 5 9\n"),
    ] {
        assert_eq!(rung(&spec, size, shape).text(), expected);
    }
}

#[test]
fn trees_come_as_paths_and_stars() {
    let highest_degree = |shape| {
        let ends = numbers(&rung(&spec(TREE), 50, shape).text())[2..].concat();
        (1..=50)
            .map(|node| ends.iter().filter(|&&end| end == node).count())
            .max()
    };
    assert_eq!(highest_degree("path"), Some(2));
    assert_eq!(highest_degree("caterpillar"), Some(3));
    assert_eq!(highest_degree("star"), Some(49));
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
        spec.mutate(&parent, &[], &mut Entropy::new(1, "test", index))
            .unwrap()
    };
    let nodes: BTreeSet<_> = (0..200)
        .map(|index| sizes(&spec, &child(index))[0])
        .collect();
    assert!(nodes.is_superset(&[3, 4, 5].into()), "{nodes:?}");
}
