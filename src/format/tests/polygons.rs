//! `convex`.

use super::guarantees::{Guarantee, assert_refused, counted_lines, objection};
use super::numbers;
use std::collections::BTreeSet;

const POLYGON: &str = "n; n times: x y; 3 <= n <= 1e5; |x|, |y| <= 1e9; convex(x, y)";

fn vertices(text: &str) -> Vec<[i128; 2]> {
    let lines = numbers(text).into_iter();
    lines.filter_map(|line| line.try_into().ok()).collect()
}

/// Every other vertex is strictly to the left of each edge.
fn is_convex(vertices: &[[i128; 2]]) -> bool {
    let count = vertices.len();
    let is_left = |from: usize, ahead: usize| {
        let [a, b, c] = [0, 1, ahead].map(|step| vertices[(from + step) % count]);
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
    };
    count >= 3 && (0..count).all(|from| (2..count).all(|ahead| is_left(from, ahead)))
}

fn is_polygon(text: &str) -> bool {
    is_convex(&vertices(text))
}

fn double_area(text: &str) -> i128 {
    let vertices = vertices(text);
    let next = vertices.iter().cycle().skip(1);
    vertices
        .iter()
        .zip(next)
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum()
}

#[test]
fn polygons_come_tiny_huge_and_thin() {
    let polygons = Guarantee::new(POLYGON, is_polygon);
    polygons.assert_reads_alike(
        &["0 0", "1 0", "2 0", "3 1", "2 2", "1 1", "0 2"],
        counted_lines,
    );
    let large = polygons.exercise(60);
    assert!(large.iter().all(|text| text.starts_with("60\n")));
    let reach = |text: &str| {
        vertices(text).iter().map(|it| it[0]).max().unwrap()
            - vertices(text).iter().map(|it| it[0]).min().unwrap()
    };
    assert!(large.iter().any(|text| reach(text) < 100));
    assert!(
        large
            .iter()
            .any(|text| double_area(text) > 6 * 10_i128.pow(18))
    );
    assert!(
        large
            .iter()
            .any(|text| reach(text) > 10_i128.pow(9) && double_area(text) < 10_i128.pow(12))
    );
    let counts = BTreeSet::from_iter(
        polygons
            .mutants("4\n0 0\n5 0\n5 5\n0 5\n", 60)
            .iter()
            .map(|text| vertices(text).len()),
    );
    assert!(counts.is_superset(&[3, 4, 5].into()), "{counts:?}");
}

#[test]
fn a_small_range_gets_about_as_many_vertices_as_it_can_hold() {
    // A square of side s holds about 3.52 s^(2/3).
    let format = "n; n times: x y; 3 <= n <= 1e5; 0 <= x, y <= 200; convex(x, y)";
    for text in Guarantee::new(format, is_polygon).large(u64::MAX, 17) {
        assert!(vertices(&text).len() >= 116, "{text}");
    }
}

#[test]
fn a_polygon_drops_vertices_and_shrinks_its_coordinates() {
    let polygons = Guarantee::new(POLYGON, is_polygon);
    let shrunk = polygons.shrunk(&polygons.large(60, 1)[0], |text| vertices(text).len() >= 7);
    assert!(
        shrunk.starts_with("7\n") && shrunk.len() == 2 + 7 * 4,
        "{shrunk}"
    );
}

#[test]
fn a_polygon_may_be_two_arrays_in_each_of_many_tests() {
    let format =
        "t; t times { n; x[n]; y[n] }; 1 <= t <= 9; sum(n) <= 40; 1 <= x, y <= 1000; convex(x, y)";
    let are_convex = |text: &str| {
        let is_test_convex = |test: &[Vec<i128>]| {
            is_convex(&Vec::from_iter(
                test[1].iter().zip(&test[2]).map(|(&x, &y)| [x, y]),
            ))
        };
        numbers(text)[1..].chunks(3).all(is_test_convex)
    };
    assert!(Guarantee::new(format, are_convex).exercise(40)[0].starts_with("1\n40\n"));
}

#[test]
fn a_broken_polygon_is_shown_at_its_first_flaw() {
    for (input, place, cause) in [
        ("3\n0 0\n0 1\n1 0\n", (2, 1), "clockwise"),
        ("4\n0 0\n1 0\n2 0\n1 1\n", (3, 1), "in line"),
        ("5\n0 0\n5 3\n-1 3\n4 0\n2 5\n", (5, 1), "more than once"),
    ] {
        let (line, column, words) = objection(POLYGON, input);
        assert!(words.contains(cause), "{words}");
        assert_eq!((line, column), place, "{words}");
    }
}

#[test]
fn a_misuse_is_refused_at_its_place() {
    assert_refused(&[
        (
            "x y; 1 <= x, y <= 9; convex(x, y)",
            "x,",
            "in an array or a repetition",
        ),
        (
            "3 times: x; 1 <= x <= 9; convex(x)",
            "convex",
            "takes two names",
        ),
        (
            "3 times: x y; |x|, |y| <= 1e20; convex(x, y)",
            "convex",
            "at most 10^18",
        ),
        (
            "9 times: x y; 0 <= x, y <= 2; convex(x, y)",
            "convex",
            "nothing satisfies",
        ),
    ]);
}
