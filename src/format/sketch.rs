//! Draws an input's small tree or graph beside its list of edges.

use super::spec::Instance;
use crate::model::drawing::{Drawing, Tone};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// One edge needs no drawing, and more than these would be no easier to follow in one.
const DRAWN_EDGES: RangeInclusive<usize> = 2..=15;

type Line = Vec<(Tone, String)>;

/// Hangs each part of a graph from its least node. An edge that closes a cycle ends in a node that is drawn already.
struct Outline {
    unused: Vec<[i128; 2]>,
    drawn: BTreeSet<i128>,
    lines: Vec<Line>,
}

impl Outline {
    fn of(edges: &[[i128; 2]]) -> Vec<Line> {
        let mut outline = Self {
            unused: edges.to_vec(),
            drawn: BTreeSet::new(),
            lines: Vec::new(),
        };
        while let Some(root) = outline.unused.iter().flatten().copied().min() {
            outline.drawn.insert(root);
            outline.lines.push(vec![(Tone::Plain, root.to_string())]);
            outline.hang_from(root, "");
        }
        outline.lines
    }

    fn hang_from(&mut self, node: i128, indent: &str) {
        let own = self.unused.extract_if(.., |edge| edge.contains(&node));
        let others: Vec<_> = own
            .map(|[one, other]| if one == node { other } else { one })
            .collect();
        let are_new: Vec<_> = others
            .iter()
            .map(|&other| self.drawn.insert(other))
            .collect();
        for (index, (&other, is_new)) in others.iter().zip(are_new).enumerate() {
            let (branch, below) = match index + 1 == others.len() {
                true => ("└─ ", "   "),
                false => ("├─ ", "│  "),
            };
            let mut line = vec![
                (Tone::Faint, format!("{indent}{branch}")),
                (Tone::Plain, other.to_string()),
            ];
            line.extend((!is_new).then(|| (Tone::Faint, " again".to_owned())));
            self.lines.push(line);
            if is_new {
                self.hang_from(other, &format!("{indent}{below}"));
            }
        }
    }
}

impl Instance {
    /// `None` unless it has just one graph, and that is small.
    pub fn sketch(&self) -> Option<Drawing> {
        let ([graph], table) = (&self.model().graphs[..], self.table()) else {
            return None;
        };
        let rows = table.rows(graph.rows);
        if table.runs(graph.rows).count() != 1 || !DRAWN_EDGES.contains(&rows) {
            return None;
        }
        let ends = |row| {
            Some([
                table.columns[graph.ends[0]].get(row)?,
                table.columns[graph.ends[1]].get(row)?,
            ])
        };
        let edges: Vec<_> = (0..rows).map(ends).collect::<Option<_>>()?;
        let listed: Vec<_> = edges
            .iter()
            .map(|[one, other]| format!("{one} {other}"))
            .collect();
        let width = listed.iter().map(String::len).max()? + 4;
        // The outline has a line for each edge, and one more for each part.
        let beside = |(index, line): (usize, Line)| {
            let label = if index == 0 { "edges" } else { "" };
            let edge = listed.get(index).map_or("", String::as_str);
            [
                vec![(Tone::Plain, format!("{label:11}{edge:width$}"))],
                line,
            ]
            .concat()
        };
        let lines = Outline::of(&edges)
            .into_iter()
            .enumerate()
            .map(beside)
            .collect();
        Some(Drawing { lines })
    }
}

#[cfg(test)]
mod tests {
    use crate::format::Spec;

    fn sketch(format: &str, input: &str) -> Option<String> {
        let drawing = Spec::parse(format).unwrap().read(input).unwrap().sketch()?;
        Some(
            drawing
                .plain()
                .replace("edges", "     ")
                .replace(&" ".repeat(11), ""),
        )
    }

    #[test]
    fn a_small_graph_is_drawn_beside_its_edges() {
        let tree = "n; n-1 times: u v; 1 <= n <= 99; tree(n, u, v)";
        let drawn = sketch(tree, "4\n2 1\n1 3\n4 2\n").unwrap();
        assert_eq!(
            drawn,
            "2 1    1\n1 3    ├─ 2\n4 2    │  └─ 4\n       └─ 3\n"
        );
        let graph = "n m; m times: u v; 1 <= n, m <= 9; simple(n, u, v)";
        let drawn = sketch(graph, "5 4\n1 2\n2 3\n1 3\n4 5\n").unwrap();
        assert_eq!(
            drawn,
            "1 2    1\n2 3    ├─ 2\n1 3    │  └─ 3 again\n4 5    └─ 3\n       4\n       └─ 5\n"
        );
        let path: String = (1..30)
            .map(|node| format!("{node} {}\n", node + 1))
            .collect();
        assert_eq!(sketch(tree, &format!("30\n{path}")), None);
    }
}
