//! Rules on queries: on their kinds, and on what they add to a collection and take from it.
//!
//! | verb | rule |
//! |---|---|
//! | `asked(kinds…)` | some query is of one of these kinds |
//! | `adds`, `removes` | none: they say what the form in their sentence does |
//! | `present`, `nonempty` | what is removed is there; something is |
//! | `absent` | what is added is not there |

use super::kinds::{first_word, kind};
use super::{Field, Resolver, Rule};
use crate::statement::clauses::Clause;
use crate::statement::facts::Fact;
use crate::statement::formula::{Chain, Term};

pub const VERBS: &[&str] = &["asked", "adds", "removes", "present", "nonempty", "absent"];

impl Resolver<'_> {
    pub(super) fn on_queries(&self, verb: &str, arguments: &[Term]) -> Option<Vec<Rule>> {
        let added = || self.only_value(self.form_that("adds")?);
        let lines = |deed| Some(Term::call("count", keyword(self.form_that(deed)?)?));
        let rule = match verb {
            "asked" => {
                let counts = arguments.iter().map(|kind| self.count_of(kind));
                let total = counts.reduce(|left, right| Term::binary('+', left, right))?;
                Rule::Chain(Chain::pair(total, '≥', Term::number(1)))
            }
            "present" if self.is_about("removes") => {
                let removed = self.only_value(self.form_that("removes")?)?;
                Rule::property("takes", vec![removed, added()?])
            }
            "absent" if self.is_about("adds") => {
                Rule::property("not takes", vec![added()?, added()?])
            }
            "nonempty" if self.is_about("removes") => {
                let enough = Chain::pair(lines("removes")?, '≤', lines("adds")?);
                Rule::Always(enough)
            }
            "adds" | "removes" => return Some(Vec::new()),
            _ => return None,
        };
        Some(vec![rule])
    }

    /// How many queries are of this kind.
    fn count_of(&self, word: &Term) -> Term {
        let word = first_word(word);
        let counted = match kind(self.scope().fields) {
            None => vec![Term::Quoted(word)],
            Some(kind) if kind.is_word => vec![kind.term(), Term::Quoted(word)],
            Some(kind) => vec![kind.term(), Term::Number(word)],
        };
        Term::Call("count".to_owned(), counted)
    }

    /// The one form of query that does this.
    fn form_that(&self, deed: &str) -> Option<&Clause> {
        let mut forms = self
            .clauses
            .iter()
            .filter(|clause| says(clause, "form") && says(clause, deed));
        forms.next().filter(|_| forms.next().is_none())
    }

    /// Whether this sentence names the deed, or follows the form that does it.
    fn is_about(&self, deed: &str) -> bool {
        let own = &self.clauses[self.said.clause];
        let mut earlier = self.clauses[..=self.said.clause].iter();
        let form = earlier.rfind(|clause| says(clause, "form"));
        says(own, deed)
            || form
                .is_some_and(|form| says(form, deed) && form.place.paragraph == own.place.paragraph)
    }

    fn only_value(&self, form: &Clause) -> Option<Term> {
        let forms = [keyword(form)?];
        let mut values = self
            .scope()
            .fields
            .iter()
            .filter(|field| field.forms == forms);
        values
            .next()
            .filter(|_| values.next().is_none())
            .map(Field::term)
    }
}

fn says(clause: &Clause, verb: &str) -> bool {
    clause.meanings.iter().flatten().any(|fact| fact.is(verb))
}

fn keyword(form: &Clause) -> Option<Term> {
    form.meanings.iter().flatten().find_map(|fact| match fact {
        Fact::Verb(verb, words) if verb == "form" => words.first().cloned(),
        _ => None,
    })
}
