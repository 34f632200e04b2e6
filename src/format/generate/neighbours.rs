//! The steps that a climber can take from one recipe to another.

use super::edges::{Direction, Skeleton};
use super::patterns::Pattern;
use super::recipe::{Edges, Fill, Recipe};
use super::shapes::{pointing, tree};
use crate::format::model::{FieldId, ROOT};
use crate::format::sizes::Balance;
use crate::format::spec::Spec;
use crate::model::Entropy;

/// Most worst cases have one of these for each name, so they are tried first.
const PLAIN_PATTERNS: [Pattern; 5] = {
    use Pattern::*;
    [Random, Least, Most, Rising, Falling]
};
const OTHER_PATTERNS: [Pattern; 8] = {
    use Pattern::*;
    [
        Equal, Few, Sparse, Extremes, Zigzag, Shuffled, Mountain, Valley,
    ]
};
const PLAIN_EDGES: [Option<Edges>; 4] = [
    pointing(Skeleton::Path, Direction::Down),
    pointing(Skeleton::Path, Direction::Up),
    pointing(Skeleton::Star, Direction::Down),
    pointing(Skeleton::Star, Direction::Up),
];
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

    /// The recipes that differ from it in one choice, the plain ones first.
    pub fn neighbours(&self, entropy: &mut Entropy) -> Vec<Self> {
        let model = &*self.spec.model;
        let mut plain = self.with_each_pattern(&PLAIN_PATTERNS);
        let mut others = self.with_each_pattern(&OTHER_PATTERNS);
        if !model.graphs.is_empty() {
            plain.extend(PLAIN_EDGES.map(|edges| self.with(|design| design.edges = edges)));
        }
        if model.sizes.len() > 1 {
            let full = model
                .sizes
                .iter()
                .filter(|&&size| self.design.fills[size] == Fill::Full);
            plain.extend(full.map(|&size| self.with(|design| design.fills[size] = Fill::Half)));
        }
        entropy.shuffle(&mut plain);
        entropy.shuffle(&mut others);
        plain.append(&mut others);
        plain.retain(|neighbour| neighbour.design != self.design);
        plain
    }

    fn with_each_pattern(&self, patterns: &[Pattern]) -> Vec<Self> {
        let mut changed = Vec::new();
        for (field, fill) in self.design.fills.iter().enumerate() {
            for &pattern in patterns.iter().filter(|&&each| self.shows(field, each)) {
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
        let mut edges = model
            .graphs
            .iter()
            .filter(|graph| graph.has_rules() || self.design.edges.is_some());
        let needs_rows = !matches!(pattern, Pattern::Random | Pattern::Least | Pattern::Most);
        let is_one_value = model.fields[field].scope == ROOT;
        !(edges.any(|graph| graph.ends.contains(&field)) || (needs_rows && is_one_value))
    }
}
