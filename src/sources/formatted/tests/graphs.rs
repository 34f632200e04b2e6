//! The graphs that turn up, by what they do to the usual mistakes.

use super::{Search, lines, search};
use crate::format::{Recipe, Spec};
use crate::model::Entropy;
use crate::sources::formatted::rung;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const CONNECTED: &str = "n m; m times: u v w; 2 <= n <= 1000; 1 <= m <= 2000; 1 <= w <= 1e9
    connected(n, u, v); simple(u, v)";
const DIRECTED: &str = "n m s t; m times: u v w; 2 <= n, m <= 2000; 0 <= s, t, u, v < n
    0 <= w <= 1e9; s != t; u != v; distinct(u, v)";

struct Graph {
    start: usize,
    /// For each node, where its edges lead and what they weigh.
    edges: Vec<Vec<(usize, i64)>>,
}

impl Graph {
    /// Its edges lead one way, from the start that the first line names, or else from node 1.
    fn of(input: &str) -> Self {
        let rows = lines(input);
        let mut edges = vec![Vec::new(); rows[0][0] as usize + 1];
        for row in &rows[1..] {
            edges[row[0] as usize].push((row[1] as usize, row.get(2).copied().unwrap_or(1)));
        }
        let start = rows[0].get(2).map_or(1, |&start| start as usize);
        Self { start, edges }
    }

    fn at_the_start(&self) -> Vec<i64> {
        let mut distances = vec![i64::MAX; self.edges.len()];
        distances[self.start] = 0;
        distances
    }

    /// The edges that Bellman-Ford looks at, with a queue.
    fn queued_work(&self) -> u64 {
        let (mut distances, mut work) = (self.at_the_start(), 0);
        let mut queue = VecDeque::from([self.start]);
        let mut is_queued = vec![false; self.edges.len()];
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for &(next, weight) in &self.edges[node] {
                work += 1;
                if distances[node] + weight < distances[next] {
                    distances[next] = distances[node] + weight;
                    if !std::mem::replace(&mut is_queued[next], true) {
                        queue.push_back(next);
                    }
                }
            }
        }
        work
    }

    /// The edges that Dijkstra looks at, if it does not skip the entries that are out of date.
    fn stale_work(&self) -> u64 {
        let (mut distances, mut work) = (self.at_the_start(), 0);
        let mut heap = BinaryHeap::from([Reverse((0, self.start))]);
        while let Some(Reverse((distance, node))) = heap.pop() {
            for &(next, weight) in &self.edges[node] {
                work += 1;
                if distance + weight < distances[next] {
                    distances[next] = distance + weight;
                    heap.push(Reverse((distances[next], next)));
                }
            }
        }
        work
    }

    /// How many paths lead to each node, where every edge leads to a greater one.
    fn paths(&self) -> Vec<f64> {
        let mut paths = vec![0.0; self.edges.len()];
        paths[self.start] = 1.0;
        for (node, edges) in self.edges.iter().enumerate() {
            edges
                .iter()
                .for_each(|&(next, _)| paths[next] += paths[node]);
        }
        paths
    }
}

fn shapes_at_limits(format: &str) -> Vec<String> {
    let spec = Spec::parse(format).unwrap();
    let shapes = Recipe::shapes(&spec, &mut Entropy::new(1, "test", 0));
    let make = |shape: &Recipe| shape.make(&rung::at_limits(&spec)).unwrap().text();
    shapes.iter().map(make).collect()
}

/// A random graph of this size has each edge looked at about twice.
#[test]
fn one_of_the_first_three_shapes_makes_a_queue_correct_each_distance_many_times() {
    for format in [CONNECTED, DIRECTED] {
        let shapes = shapes_at_limits(format);
        let work = shapes[..3]
            .iter()
            .map(|input| Graph::of(input).queued_work());
        let most = work.max().unwrap();
        assert!(most > 8 * 2000, "{format}: {most}");
    }
}

#[test]
fn a_narrow_graph_is_named_so() {
    let spec = Spec::parse(CONNECTED).unwrap();
    let describe = |input: &String| spec.read(input).unwrap().describe();
    let names = Vec::from_iter(shapes_at_limits(CONNECTED)[..3].iter().map(describe));
    assert_eq!(names[0], "n = 1,000, m = 2,000");
    assert_eq!(
        names[2],
        "n = 1,000, m = 2,000, edges only between near nodes"
    );
}

#[test]
fn a_hub_that_is_reached_by_ever_better_ways_is_climbed_to() {
    for format in [CONNECTED, DIRECTED] {
        let found = Search {
            subject: |input| (Graph::of(input).stale_work(), 0),
            ..search(format)
        }
        .run();
        assert!(
            found.has(|input| Graph::of(input).stale_work() > 200_000),
            "{format}"
        );
    }
}

#[test]
fn an_acyclic_graph_has_very_many_paths_both_to_its_last_node_and_away_from_it() {
    let format = "n m; m times: u v; 2 <= n <= 200; 1 <= m <= 400; 1 <= u < v <= n";
    let shapes = shapes_at_limits(format);
    let paths = Vec::from_iter(shapes.iter().map(|input| Graph::of(input).paths()));
    assert!(paths.iter().any(|paths| paths.last() > Some(&1e15)));
    let lead_nowhere =
        |paths: &Vec<f64>| paths.last() == Some(&0.0) && paths.iter().sum::<f64>() > 1e7;
    assert!(paths.iter().any(lead_nowhere));
}

#[test]
fn edges_and_nodes_reach_their_limits_together() {
    for (rules, limits) in [
        (
            "2 <= n <= 300; m <= 600; connected(n, u, v); simple(u, v)",
            [300, 600],
        ),
        (
            "2 <= n <= 300; n - 1 <= m <= min(300, n*(n-1)/2); connected(n, u, v)",
            [300, 300],
        ),
        (
            "2 <= n <= 40; 0 <= m <= n*(n-1)/2; simple(u, v); 1 <= u, v <= n",
            [40, 780],
        ),
        (
            "2 <= n <= 30; 0 <= m <= n*(n-1); 1 <= u, v <= n; u != v; distinct(u, v)",
            [30, 870],
        ),
        (
            "2 <= n <= 40; 0 <= m <= 780; 1 <= u < v <= n; distinct(u, v)",
            [40, 780],
        ),
        (
            "2 <= n <= 40; m <= 780; connected(n, u, v); simple(u, v); acyclic(u, v)",
            [40, 780],
        ),
    ] {
        let shapes = shapes_at_limits(&format!("n m; m times: u v; {rules}"));
        assert_eq!(lines(&shapes[0])[0], limits, "{rules}");
        let with_all_edges = shapes
            .iter()
            .filter(|input| lines(input)[0][1] == limits[1]);
        assert!(with_all_edges.count() + 3 >= shapes.len(), "{rules}");
    }
}
