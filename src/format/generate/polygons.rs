//! Draws convex polygons: irregular ones, the smallest, the largest, slivers and arcs.

use super::numbers::uniform;
use super::patterns::Pattern;
use crate::format::interval::Interval;
use crate::format::polygon::{self, Point};
use crate::model::Entropy;

/// Random edges are drawn this often, each time with more to spare, before the box is called too small.
const RANDOM_TRIES: usize = 3;
/// A polygon that keeps some vertices of a tight one takes them from this many times as many.
const SURPLUS: usize = 3;

/// A polygon within `bounds`, and within `span` of their point nearest to zero if it has room there.
pub fn draw(
    count: usize,
    bounds: [Interval; 2],
    pattern: Pattern,
    span: i128,
    entropy: &mut Entropy,
) -> Option<Vec<Point>> {
    let around_zero = |span: i128| {
        bounds.map(|range| {
            range.intersect(Interval::point(range.clamp(0)).plus(Interval::new(-span, span)))
        })
    };
    let window = around_zero(least_room(count, span, |span| {
        around_zero(span).map(Interval::width)
    })?);
    let size = window.map(Interval::width);
    let mut vertices = match pattern {
        Pattern::Simplest | Pattern::Least => tight(count, size),
        Pattern::Most | Pattern::Extremes => stretched(tight(count, size), size),
        Pattern::Rising | Pattern::Falling => slanted(thin(count, size)?, size),
        Pattern::Zigzag | Pattern::Equal => stretched_along(thin(count, size)?, 0, size[0]),
        Pattern::Mountain | Pattern::Valley | Pattern::Sparse => {
            stretched(arc(count, size, entropy), size)
        }
        _ => irregular(count, size, entropy),
    };
    if pattern != Pattern::Simplest {
        if pattern == Pattern::Falling || (pattern != Pattern::Rising && entropy.percent(50)) {
            vertices
                .iter_mut()
                .for_each(|vertex| vertex[0] = -vertex[0]);
            vertices.reverse();
        }
        vertices.rotate_left(entropy.below(count));
    }
    let own_size = polygon::into_corner(&mut vertices);
    for (axis, range) in window.into_iter().enumerate() {
        let places = Interval::new(range.low, range.high - own_size[axis]);
        let place = match pattern {
            Pattern::Simplest => places.clamp(0),
            Pattern::Least => places.low,
            Pattern::Most => places.high,
            _ => uniform(places, entropy),
        };
        vertices.iter_mut().for_each(|vertex| vertex[axis] += place);
    }
    Some(vertices)
}

/// Doubles a measure until its box has room for the vertices.
fn least_room(count: usize, start: i128, size_for: impl Fn(i128) -> Point) -> Option<i128> {
    let largest = 2 * polygon::MAX_COORDINATE;
    let mut measure = start.clamp(1, largest);
    while polygon::capacity(count, size_for(measure)).is_some() {
        if size_for(measure) == size_for(largest) {
            return None;
        }
        measure *= 2;
    }
    Some(measure)
}

fn tight(count: usize, size: Point) -> Vec<Point> {
    let mut vertices = polygon::tight(count, size);
    vertices.truncate(count);
    vertices
}

/// As low as it can be.
fn thin(count: usize, [width, height]: Point) -> Option<Vec<Point>> {
    let size_for = |low: i128| [width, low.min(height)];
    // Each edge but two climbs or falls.
    let low = least_room(count, count as i128 / 2 - 1, size_for)?;
    Some(tight(count, size_for(low)))
}

/// Along a diagonal, where its area is the small difference of large products.
fn slanted(mut vertices: Vec<Point>, [width, height]: Point) -> Vec<Point> {
    let [own_width, own_height] = polygon::into_corner(&mut vertices);
    let reach = width.min(height - own_height);
    if reach < own_width {
        return stretched_along(vertices, 0, width);
    }
    let slant = |[x, y]: Point| [x, y + x];
    stretched_along(vertices, 0, reach)
        .into_iter()
        .map(slant)
        .collect()
}

fn stretched_along(mut vertices: Vec<Point>, axis: usize, length: i128) -> Vec<Point> {
    let factor = length / polygon::into_corner(&mut vertices)[axis].max(1);
    vertices
        .iter_mut()
        .for_each(|vertex| vertex[axis] *= factor);
    vertices
}

fn stretched(vertices: Vec<Point>, [width, height]: Point) -> Vec<Point> {
    stretched_along(stretched_along(vertices, 0, width), 1, height)
}

/// Many short edges, and one long one.
fn arc(count: usize, size: Point, entropy: &mut Entropy) -> Vec<Point> {
    let mut vertices = polygon::tight(SURPLUS * count, size);
    let first = entropy.below(vertices.len());
    vertices.rotate_left(first);
    vertices.truncate(count);
    vertices
}

fn irregular(count: usize, size: Point, entropy: &mut Entropy) -> Vec<Point> {
    let mut tries = (0..RANDOM_TRIES).map(|spare| {
        let [xs, ys] = size
            .map(|length| steps_there_and_back(count + spare * (1 + count / 8), length, entropy));
        polygon::from_edges(xs.into_iter().zip(ys).map(Point::from).collect())
    });
    let found = tries.find(|vertices| vertices.len() >= count);
    let mut vertices =
        found.unwrap_or_else(|| stretched(polygon::tight(SURPLUS * count, size), size));
    let mut is_kept = Vec::from_iter((0..vertices.len()).map(|index| index < count));
    entropy.shuffle(&mut is_kept);
    vertices.retain(|_| is_kept.pop() == Some(true));
    vertices
}

/// One axis of the edges in Valtr's method: random points are visited going out or coming back.
fn steps_there_and_back(count: usize, length: i128, entropy: &mut Entropy) -> Vec<i128> {
    let mut stops = Vec::from_iter((0..count).map(|_| uniform(Interval::new(0, length), entropy)));
    stops.sort_unstable();
    let [mut out, mut back] = [stops[0]; 2];
    let mut steps = Vec::with_capacity(count);
    for &stop in &stops[1..count - 1] {
        steps.push(match entropy.percent(50) {
            true => stop - std::mem::replace(&mut out, stop),
            false => std::mem::replace(&mut back, stop) - stop,
        });
    }
    steps.extend([stops[count - 1] - out, back - stops[count - 1]]);
    entropy.shuffle(&mut steps);
    steps
}
