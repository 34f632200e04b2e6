//! One model of a problem's input, which serves to validate, generate, mutate and shrink.
//!
//! A format is parsed (`syntax`) and compiled (`compile`) into a `model`. An input is `read` into
//! a `table` of values. New inputs all come from `build`, which bends wishes to the rules: random
//! wishes `generate`, and a `revision` of an old input serves to `mutate` and to `shrink`.

mod build;
mod check;
mod compile;
mod components;
mod counts;
mod cut;
mod expr;
pub mod fuzz;
mod generate;
pub mod infer;
mod interval;
mod model;
mod mutate;
mod narrow;
mod notation;
mod read;
mod revision;
mod scanner;
mod shrink;
mod sizes;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod walk;

pub use generate::{Aim, Design, Fitted, Fitter, Outline, Recipe, Scale};
pub use syntax::FormatError;

use crate::model::{Entropy, Invalid};
use crate::reduce::Trials;
use model::{Basis, Model, ScopeKind};
use read::Reading;
use sizes::{Balance, Goal, Spelling};
use std::fmt;
use std::sync::Arc;
use syntax::{Mistake, Syntax};
use table::Table;

/// Nothing larger is generated.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// A format: what a problem's input looks like, and the rules that it obeys.
#[derive(Clone)]
pub struct Spec {
    model: Arc<Model>,
}

/// A valid input. It is cheap to clone.
#[derive(Clone)]
pub struct Instance {
    spec: Spec,
    reading: Arc<Reading>,
}

/// How near one name has come to its upper limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    pub name: String,
    /// Its greatest value in the input.
    pub value: i128,
    pub limit: i128,
    /// Nobody stated the limit.
    pub is_guessed: bool,
}

/// A reminder of the language, for `--help` and for errors.
pub const USUAL_FORMS: &str = r#"Usual formats; on a command line, put one in single quotes:
  an array      n k; a[n]; 1 <= k <= n <= 2e5; -1e9 <= a <= 1e9
  many tests    t; t times { n; a[n] }; 1 <= t, n, a <= 1e4; sum(n) <= 2e5
  a tree        n; n-1 times: u v w; 2 <= n <= 1e5; 1 <= w <= 1e6; tree(n, u, v)
  a string      s; s in [a-z]{1,100000}
  a grid        n m; n times: row; 1 <= n, m <= 50; row in [.#]{m}
  queries       q; q times: "1" x | "2" l r; 1 <= q, x <= 1e5; 1 <= l <= r <= 1e5"#;

impl Spec {
    /// Also refuses a format for which no input within [`MAX_INPUT_BYTES`] can be built.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_as(Basis::Stated, text)
    }

    fn parse_as(basis: Basis, text: &str) -> Result<Self, FormatError> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let spec = syntax::parse(text, basis).and_then(|syntax| Self::of(&syntax));
        spec.map_err(|mistake| mistake.placed_in(text))
    }

    fn of(syntax: &Syntax) -> Result<Self, Mistake> {
        let model = compile::compile(syntax)?;
        generate::require_an_input(&model)?;
        Ok(Self {
            model: Arc::new(model),
        })
    }

    /// Where it may not say what its writer meant.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.model.doubts.iter().cloned()
    }

    /// Whether some line of numbers is only text to it, so that it cannot know what they count.
    pub fn takes_numbers_for_text(&self) -> bool {
        let is_numeric =
            |&member: &i128| b" -.0123456789".iter().any(|&mark| member == mark.into());
        self.model.fields.iter().any(|field| {
            self.model.scopes[field.scope].kind == ScopeKind::Word { has_spaces: true }
                && !field.members.is_empty()
                && field.members.iter().all(is_numeric)
        })
    }

    /// Whether the two have the same names in the same nesting, whatever counts and bounds them.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        let nesting = |model: &Model| -> Vec<_> {
            let kind = |scope: usize| std::mem::discriminant(&model.scopes[scope].kind);
            let fields = model.fields.iter();
            fields
                .map(|field| (field.scope, kind(field.scope)))
                .collect()
        };
        nesting(&self.model) == nesting(&other.model)
    }

    /// Lines matter, but line endings, extra spaces and blank lines at the end do not.
    pub fn read(&self, text: &str) -> Result<Instance, Invalid> {
        let reading =
            read::read(&self.model, text).map_err(|fault| fault.placed_in(&self.model, text))?;
        Ok(self.instance(reading))
    }

    /// Settles for another style or size if the rules defeat the aim.
    pub fn generate(&self, aim: &Aim, entropy: &mut Entropy) -> Option<Instance> {
        generate::generate(&self.model, aim, entropy).map(|reading| self.instance(reading))
    }

    /// A valid input that differs a little from `parent`, which must be of this format.
    pub fn mutate(
        &self,
        parent: &Instance,
        constants: &[i128],
        entropy: &mut Entropy,
    ) -> Option<Instance> {
        mutate::mutate(parent, constants, entropy)
    }

    /// The simplest input found that still fails: the shortest, and then the lowest.
    pub fn shrink(&self, failing: Instance, trials: &mut dyn Trials) -> anyhow::Result<Instance> {
        shrink::shrink(failing, trials)
    }

    /// About how long the longest valid input is, unless that is beyond counting.
    pub fn largest_bytes(&self) -> Option<usize> {
        let spelling = Spelling::Longest;
        let estimates = [Balance::Deep, Balance::Shallow].map(|balance| {
            let goal = Goal {
                scale: i128::MAX,
                balance,
                bytes: i128::MAX,
                most_tests: i128::MAX,
                spelling,
            };
            sizes::bytes(&self.model, &sizes::plan(&self.model, goal), spelling)
        });
        usize::try_from(estimates.into_iter().max()?).ok()
    }

    /// Covers each name that sets a size, or every top-level number if none does. Decimals are
    /// cut to whole numbers.
    pub fn reach(&self, instance: &Instance) -> Vec<Reach> {
        let model = instance.model();
        let mut fields = model.sizes.clone();
        if fields.is_empty() {
            fields.extend(model.top_level_numbers());
        }
        let reach = |id: usize| {
            let field = &model.fields[id];
            let unit = 10_i128.pow(field.places());
            let value = instance.table().columns[id]
                .values(0..usize::MAX)
                .max()
                .unwrap_or(0)
                / unit;
            // An input that was read may repeat more often than one that is generated.
            Reach {
                name: field.name.clone(),
                value,
                limit: value.max(field.range.high / unit),
                is_guessed: field.limit_basis == Basis::Guessed,
            }
        };
        fields.into_iter().map(reach).collect()
    }

    fn instance(&self, reading: Reading) -> Instance {
        Instance {
            spec: self.clone(),
            reading: Arc::new(reading),
        }
    }
}

impl Instance {
    /// With single spaces, and a newline after each line.
    pub fn text(&self) -> String {
        String::clone(&self.reading.text)
    }

    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.reading.text.len()
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    fn model(&self) -> &Model {
        &self.spec.model
    }

    fn table(&self) -> &Table {
        &self.reading.table
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = self.model.fields.iter().map(|field| &field.name);
        formatter.debug_list().entries(names).finish()
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.reading.text.fmt(formatter)
    }
}
