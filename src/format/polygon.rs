//! Strictly convex polygons on the integer grid.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// A vertex, an edge, or the width and height of a box.
pub type Point = [i128; 2];

/// Up to here no product of two edges overflows.
pub const MAX_COORDINATE: i128 = 10_i128.pow(18);

/// Above 0 if `next` turns left of `edge`. Only points that break their bounds can saturate it.
fn turn(edge: Point, next: Point) -> i128 {
    let [left, right] = [0, 1].map(|axis| edge[axis].saturating_mul(next[1 - axis]));
    left.saturating_sub(right)
}

/// Whether an edge's angle is half a turn or more.
fn points_down(edge: Point) -> bool {
    [edge[1], edge[0]] < [0, 0]
}

fn by_angle(one: &Point, other: &Point) -> Ordering {
    let halves = points_down(*one).cmp(&points_down(*other));
    halves.then_with(|| 0.cmp(&turn(*one, *other)))
}

/// The first vertex at which these are not a strictly convex polygon, anticlockwise, and why.
pub fn flaw(vertices: &[Point]) -> Option<(usize, &'static str)> {
    let count = vertices.len();
    if count < 3 {
        return Some((0, "a polygon has three vertices or more"));
    }
    let edge_from = |index: usize| {
        let [from, to] = [index, index + 1].map(|index| vertices[index % count]);
        [0, 1].map(|axis| to[axis].saturating_sub(from[axis]))
    };
    let mut rounds = 0;
    (0..count).find_map(|index| {
        let [edge, next] = [edge_from(index + count - 1), edge_from(index)];
        rounds += usize::from(points_down(edge) && !points_down(next));
        let cause = match turn(edge, next) {
            ..0 => "the outline turns clockwise here",
            0 => "this vertex is in line with its neighbours",
            _ if rounds > 1 => "the outline goes round more than once",
            _ => return None,
        };
        Some((index, cause))
    })
}

/// The polygon with these edges, which sum to nothing. It touches both axes, on their positive side.
pub fn from_edges(mut edges: Vec<Point>) -> Vec<Point> {
    edges.retain(|&edge| edge != [0, 0]);
    edges.sort_unstable_by(by_angle);
    let mut vertices = Vec::new();
    let mut at = [0, 0];
    for parallel in edges.chunk_by(|one, other| by_angle(one, other).is_eq()) {
        vertices.push(at);
        for edge in parallel {
            at = [at[0] + edge[0], at[1] + edge[1]];
        }
    }
    into_corner(&mut vertices);
    vertices
}

/// Moves a polygon until it touches both axes, and gives the size of its box.
pub fn into_corner(vertices: &mut [Point]) -> Point {
    [0, 1].map(|axis| {
        let least = vertices
            .iter()
            .map(|vertex| vertex[axis])
            .min()
            .unwrap_or(0);
        vertices.iter_mut().for_each(|vertex| vertex[axis] -= least);
        vertices
            .iter()
            .map(|vertex| vertex[axis])
            .max()
            .unwrap_or(0)
    })
}

/// A small polygon of `count` vertices, or one more, within a box. If the box has no room for that,
/// one with about as many as it can hold.
pub fn tight(count: usize, size: Point) -> Vec<Point> {
    let directions = cheapest_directions(count.div_ceil(2), size);
    let both_ways = directions.into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]);
    from_edges(both_ways.collect())
}

/// How many vertices [`tight`] can put in a box, if that is fewer than `wanted`.
pub fn capacity(wanted: usize, size: Point) -> Option<usize> {
    // n vertices need a square whose side is about n^1.5 / 6.
    let ample = wanted as i128 * (wanted.isqrt() as i128 + 1);
    if size[0].min(size[1]) >= ample {
        return None;
    }
    let most = 2 * cheapest_directions(wanted.div_ceil(2), size).len();
    (most < wanted).then_some(most)
}

/// Edges in different directions of the upper half plane, which take the least share of a box.
/// A walk down the Stern-Brocot tree meets each direction once, in its lowest terms.
fn cheapest_directions(wanted: usize, size: Point) -> Vec<Point> {
    let mut left = size;
    let mut directions = Vec::new();
    let mut take = |[x, y]: Point| {
        let fits = directions.len() < wanted && x.abs() <= left[0] && y <= left[1];
        if fits {
            left = [left[0] - x.abs(), left[1] - y];
            directions.push([x, y]);
        }
        fits
    };
    let between = |low: Point, high: Point| {
        let [x, y] = [low[0] + high[0], low[1] + high[1]];
        Reverse((x * size[1] + y * size[0], [x, y], low, high))
    };
    let mut pending = BinaryHeap::new();
    if take([1, 0]) && take([0, 1]) {
        pending.push(between([1, 0], [0, 1]));
    }
    while let Some(Reverse((_, [x, y], low, high))) = pending.pop() {
        if take([x, y]) && take([-x, y]) {
            pending.extend([between(low, [x, y]), between([x, y], high)]);
        }
    }
    directions
}
