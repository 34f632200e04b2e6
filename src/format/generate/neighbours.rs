//! The steps that a climber can take from one recipe to another.

use super::edges::{Direction, Skeleton};
use super::meshes::Mesh;
use super::patterns::Pattern;
use super::recipe::{Edges, Fill, Recipe};
use super::shapes::{mesh, pointing, tree};
use crate::format::model::{FieldId, ROOT};
use crate::format::sizes::Balance;
use crate::format::spec::Spec;
use crate::model::Entropy;

/// Most worst cases have one of these for each name, so they are tried first.
const PLAIN_PATTERNS: [Pattern; 5] = {
    use Pattern::*;
    [Most, Least, Rising, Falling, Random]
};
const OTHER_PATTERNS: [Pattern; 9] = {
    use Pattern::*;
    [
        Equal, Few, Sparse, Extremes, Zigzag, Shuffled, Mountain, Valley, AnyLength,
    ]
};
const PLAIN_EDGES: [Option<Edges>; 4] = [
    pointing(Skeleton::Path, Direction::Down),
    pointing(Skeleton::Path, Direction::Up),
    pointing(Skeleton::Star, Direction::Down),
    pointing(Skeleton::Star, Direction::Up),
];
const MESHES: [Mesh; 5] = [Mesh::Band, Mesh::Layers, Mesh::Dense, Mesh::Grid, Mesh::Hub];
/// Of the names in a recipe at random, the share with a plain pattern.
const PLAIN_PERCENT: usize = 75;

impl Recipe {
    /// A fresh start, with every choice made at random.
    pub fn any(spec: &Spec, entropy: &mut Entropy) -> Self {
        let balance = Balance::any(entropy);
        let edges = tree(Skeleton::any(entropy));
        Self::new(spec, balance, edges, entropy.word(), |_| {
            let is_plain = entropy.percent(PLAIN_PERCENT);
            let patterns: &[_] = if is_plain {
                &PLAIN_PATTERNS
            } else {
                &OTHER_PATTERNS
            };
            Fill::Drawn(patterns[entropy.below(patterns.len())])
        })
    }

    /// The recipes that differ from it in at most one choice. The plain steps come first, and go
    /// round from the one at `start`, so that a climb can go on where it left off.
    pub fn neighbours(&self, start: usize) -> Vec<Self> {
        let model = &*self.spec.model;
        let mut steps = self.with_each_of(&PLAIN_EDGES);
        steps.extend(self.with_each_pattern(&PLAIN_PATTERNS));
        if model.sizes.len() > 1 {
            let full = model
                .sizes
                .iter()
                .filter(|&&size| self.design.fills[size] == Fill::Full);
            steps.extend(full.map(|&size| self.with(|design| design.fills[size] = Fill::Half)));
        }
        let start = start.checked_rem(steps.len()).unwrap_or(0);
        steps.rotate_left(start);
        steps.extend(self.with_each_of(&MESHES.map(mesh)));
        steps.extend(self.with_each_pattern(&OTHER_PATTERNS));
        steps
    }

    /// Takes the step that led `from` one recipe `to` its neighbour.
    pub fn with_step(&self, from: &Self, to: &Self) -> Self {
        let (from, to) = (&from.design, &to.design);
        self.with(|design| {
            if from.edges != to.edges {
                design.edges = to.edges;
            }
            for ((fill, old), new) in design.fills.iter_mut().zip(&from.fills).zip(&to.fills) {
                if old != new {
                    *fill = *new;
                }
            }
        })
    }

    fn with_each_of(&self, edges: &[Option<Edges>]) -> Vec<Self> {
        let suitable = edges
            .iter()
            .flatten()
            .filter(|edges| edges.suit(&self.spec.model));
        let step = |&edges| self.with(|design| design.edges = Some(edges));
        suitable.map(step).collect()
    }

    fn with_each_pattern(&self, patterns: &[Pattern]) -> Vec<Self> {
        let mut changed = Vec::new();
        for &pattern in patterns {
            let fills = self.design.fills.iter().enumerate();
            for (field, fill) in fills.filter(|&(field, _)| self.shows(field, pattern)) {
                let fill = match fill {
                    Fill::Drawn(_) => Fill::Drawn(pattern),
                    Fill::Small(_) => Fill::Small(pattern),
                    // The input's scale or the validator has decided the others.
                    _ => continue,
                };
                changed.push(self.with(|design| design.fills[field] = fill));
            }
        }
        changed
    }

    /// Whether a pattern would be seen in a field's values.
    fn shows(&self, field: FieldId, pattern: Pattern) -> bool {
        let model = &*self.spec.model;
        let skeleton = self.design.edges.map(|edges| edges.skeleton);
        let mut edges = model.graphs.iter().filter(|graph| {
            graph.has_rules() || (skeleton.is_some() && graph.follows(model, skeleton))
        });
        let needs_rows = !matches!(pattern, Pattern::Random | Pattern::Least | Pattern::Most);
        let is_one_value = model.fields[field].scope == ROOT;
        !(edges.any(|graph| graph.ends.contains(&field)) || (needs_rows && is_one_value))
    }
}
