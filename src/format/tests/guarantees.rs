//! What the tests of every guarantee share: inputs made in every way, each held to a naive check.

use super::spec;
use crate::format::{Aim, Instance, Material, Recipe, Scale, Spec};
use crate::model::Entropy;
use crate::reduce::Trials;
use anyhow::Result;

/// A format, and a check of its guarantee that shares no code with it.
pub struct Guarantee {
    pub spec: Spec,
    holds: fn(&str) -> bool,
}

impl Guarantee {
    pub fn new(format: &str, holds: fn(&str) -> bool) -> Self {
        let spec = spec(format);
        Self { spec, holds }
    }

    fn checked(&self, input: &Instance) -> String {
        let text = input.text();
        assert!((self.holds)(&text), "{text}");
        text
    }

    /// Inputs in mixed styles, from the least one up.
    pub fn small(&self) -> Vec<String> {
        let generate = |index| {
            let aim = Aim::up_to(1 + index % 12);
            let input = self
                .spec
                .generate(&aim, &mut Entropy::new(1, "test", index));
            self.checked(&input.unwrap())
        };
        (0..120).map(generate).collect()
    }

    /// The first shapes, none of which the rules may defeat.
    pub fn large(&self, size: u64, shapes: usize) -> Vec<String> {
        let aim = Aim {
            size: Scale::Exactly(size),
            ..Aim::up_to(0)
        };
        let recipes = Recipe::shapes(&self.spec, &mut Entropy::new(1, "test", 0));
        let make = |recipe: &Recipe| self.checked(&recipe.make(&aim).unwrap());
        recipes.iter().take(shapes).map(make).collect()
    }

    pub fn mutants(&self, parent: &str, count: u64) -> Vec<String> {
        let parent = self.spec.read(parent).unwrap();
        let mutate = |index| {
            let entropy = &mut Entropy::new(1, "mutant", index);
            parent.mutate(Material::default(), entropy)
        };
        let mutants = (0..count).filter_map(mutate);
        mutants.map(|mutant| self.checked(&mutant)).collect()
    }

    /// By edits alone, with no fresh guesses.
    pub fn shrunk(&self, input: &str, fails: impl Fn(&str) -> bool) -> String {
        assert!(fails(input));
        let mut subject = Subject(|text: &str| {
            assert!((self.holds)(text), "{text}");
            fails(text)
        });
        let input = self.spec.read(input).unwrap();
        self.spec.shrink(input, &mut subject).unwrap().text()
    }

    /// Holds the reader to the naive check, on inputs that `join` makes of a few pieces at random.
    pub fn assert_reads_alike(&self, pieces: &[&str], join: fn(&[&str]) -> String) {
        let entropy = &mut Entropy::new(1, "pieces", 0);
        let mut valid = 0;
        for _ in 0..600 {
            let chosen = Vec::from_iter(
                (0..entropy.between(2, 6)).map(|_| pieces[entropy.below(pieces.len())]),
            );
            let text = join(&chosen);
            assert_eq!(self.spec.read(&text).is_ok(), (self.holds)(&text), "{text}");
            valid += usize::from((self.holds)(&text));
        }
        assert!((10..590).contains(&valid), "{valid}");
    }

    /// Generates, mutates and shrinks, and gives the first shapes at a size.
    pub fn exercise(&self, size: u64) -> Vec<String> {
        let small = self.small();
        let longest = small.iter().max_by_key(|text| text.len()).unwrap();
        assert!(self.mutants(longest, 30).len() >= 28, "{longest}");
        let large = self.large(size, 5);
        let least = self.shrunk(&large[0], |_| true);
        assert!(least.len() <= small[0].len() + 2, "{least}");
        large
    }
}

/// A count, and that many lines.
pub fn counted_lines(lines: &[&str]) -> String {
    format!("{}\n{}\n", lines.len(), lines.join("\n"))
}

struct Subject<F>(F);

impl<F: Fn(&str) -> bool> Trials for Subject<F> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        Ok(candidates.iter().position(|text| self.0(text)))
    }

    fn spare_runs(&self) -> usize {
        0
    }
}

/// The line, the column and the words of an input's refusal.
pub fn objection(format: &str, input: &str) -> (usize, usize, String) {
    let invalid = spec(format).read(input).unwrap_err();
    let (line, column) = invalid.place.unwrap();
    (line, column, invalid.rule)
}

/// Each format must be refused with its cause, at the last place where its mark starts.
pub fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (format, mark, cause) in cases {
        let error = Spec::parse(format).expect_err(format);
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(Some(error.column - 1), format.rfind(mark), "{error}");
    }
}
