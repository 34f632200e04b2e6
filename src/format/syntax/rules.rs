//! Parses rules, and spreads chains and lists into single comparisons.

use super::logic::{self, MAX_CLAIMS, PREDICATES, too_many_claims};
use super::tokens::{Kind, Parser};
use super::{Assertion, Claim, Class, Compared, Length, Mistake, Term, TermKind};
use crate::format::expr::Relation;

const RULE_EXAMPLE: &str = "1 <= u, v <= n";
const WORD_EXAMPLE: &str = r#"s in [a-z]{1,50}   or   op in {"push", "pop"}"#;

impl Parser<'_> {
    pub fn rule(&mut self) -> Result<(), Mistake> {
        let source = self.source(self.rest_of_statement());
        let claims = match self.is_at_always() {
            true => self.always()?,
            false => self.implication()?,
        };
        if !self.is_at_statement_end() {
            return Err(self.expected("the end of the rule", "1 <= n <= 100; 1 <= k <= n"));
        }
        let stated = |claim| Assertion {
            claim,
            source: source.clone(),
        };
        self.rules.extend(claims.into_iter().map(stated));
        Ok(())
    }

    /// It is no keyword, so that a value may still have that name.
    fn is_at_always(&self) -> bool {
        let [first, second, ..] = self.rest_of_statement() else {
            return false;
        };
        let starts_a_rule = matches!(
            second.kind,
            Kind::Name(_)
                | Kind::Number(_)
                | Kind::Keyword("if" | "not")
                | Kind::Sign('(' | '|' | '-')
        );
        starts_a_rule && matches!(&first.kind, Kind::Name(name) if name == "always")
    }

    fn always(&mut self) -> Result<Vec<Claim>, Mistake> {
        let at = self.at();
        self.next += 1;
        let choices = logic::choices(self.implication()?, at)?;
        Ok(choices.into_iter().map(Claim::Always).collect())
    }

    fn implication(&mut self) -> Result<Vec<Claim>, Mistake> {
        let at = self.at();
        if !self.eat(&Kind::Keyword("if")) {
            return self.disjunction();
        }
        let condition = self.disjunction()?;
        if !self.eat(&Kind::Keyword("then")) {
            return Err(self.expected("`then`", "if t = 2 then x = 0"));
        }
        let consequence = self.nested(Self::implication)?;
        logic::either(logic::negation(condition, at)?, consequence, at)
    }

    fn disjunction(&mut self) -> Result<Vec<Claim>, Mistake> {
        let at = self.at();
        let mut claims = self.conjunction()?;
        while self.eat(&Kind::Keyword("or")) {
            claims = logic::either(claims, self.conjunction()?, at)?;
        }
        Ok(claims)
    }

    fn conjunction(&mut self) -> Result<Vec<Claim>, Mistake> {
        let mut claims = self.operand()?;
        while self.eat(&Kind::Keyword("and")) || self.eat_sign(',') {
            claims.extend(self.operand()?);
            if claims.len() > MAX_CLAIMS {
                return Err(too_many_claims(self.at()));
            }
        }
        Ok(claims)
    }

    fn nested(
        &mut self,
        part: fn(&mut Self) -> Result<Vec<Claim>, Mistake>,
    ) -> Result<Vec<Claim>, Mistake> {
        self.deepen()?;
        let claims = part(self)?;
        self.depth -= 1;
        Ok(claims)
    }

    /// What `and` joins.
    fn operand(&mut self) -> Result<Vec<Claim>, Mistake> {
        let at = self.at();
        if self.is_at_always() {
            let cause = "`always` comes first, and covers its whole rule";
            return Err(Mistake::new(at, cause, "always if k = 0 then sum(a) >= 0"));
        }
        if self.eat(&Kind::Keyword("not")) {
            let is_bracketed = self.is_at_bracketed_rule();
            let denied = self.nested(Self::operand)?;
            if !is_bracketed && matches!(self.peek(), Some(Kind::Keyword("and" | "or"))) {
                let cause = "it is not clear how far this `not` reaches; say it with brackets";
                return Err(Mistake::new(at, cause, "not (x = 0 and y = 0)"));
            }
            return logic::negation(denied, at);
        }
        if self.is_at_bracketed_rule() {
            self.next += 1;
            let claims = self.nested(Self::implication)?;
            self.expect_sign(')', "not (x = 0 and y = 0)")?;
            return Ok(claims);
        }
        let subjects = self.terms()?;
        if self.eat(&Kind::Keyword("in")) {
            return self.membership(subjects);
        }
        if self.relation().is_some() {
            return self.comparisons(subjects);
        }
        let property = |subject: Term| match subject.kind {
            _ if subject.recall().is_some() => Ok(Claim::AnyOf(vec![Compared::is_true(subject)])),
            TermKind::Call(function, arguments) => Ok(Claim::Property {
                function,
                arguments,
            }),
            _ => Err(self.expected("a comparison", RULE_EXAMPLE)),
        };
        subjects.into_iter().map(property).collect()
    }

    /// Whether a bracket opens here that holds a rule, and not arithmetic.
    fn is_at_bracketed_rule(&self) -> bool {
        let mut open_brackets = 0;
        let rest = &self.tokens[self.next..];
        let is_called = |index: usize| {
            rest.get(index + 1)
                .is_some_and(|it| it.kind == Kind::Sign('('))
        };
        for (index, token) in rest.iter().enumerate() {
            match token.kind {
                Kind::Sign('(') => open_brackets += 1,
                Kind::Sign(')') => open_brackets -= 1,
                Kind::Relation(_) | Kind::Keyword("in") => return open_brackets > 0,
                Kind::Name(ref name) if PREDICATES.contains(&name.as_str()) && is_called(index) => {
                    return open_brackets > 0;
                }
                Kind::Break => return false,
                _ => {}
            }
            if open_brackets <= 0 {
                return false;
            }
        }
        false
    }

    fn relation(&self) -> Option<Relation> {
        match self.peek() {
            Some(Kind::Relation(relation)) => Some(*relation),
            _ => None,
        }
    }

    fn comparisons(&mut self, mut lefts: Vec<Term>) -> Result<Vec<Claim>, Mistake> {
        let mut claims = Vec::new();
        while let Some(relation) = self.relation() {
            self.next += 1;
            let mut rights = self.terms()?;
            let starts_anew = self
                .relation()
                .is_some_and(|next| is_seam(&rights, relation, next));
            let next_lefts = if starts_anew {
                rights.split_off(1)
            } else {
                rights.clone()
            };
            refuse_two_numbers(&lefts)?;
            refuse_two_numbers(&rights)?;
            if claims.len() + lefts.len() * rights.len() > MAX_CLAIMS {
                return Err(too_many_claims(self.at()));
            }
            claims.extend(Compared::each(&lefts, relation, &rights));
            lefts = next_lefts;
        }
        Ok(claims)
    }

    fn membership(&mut self, subjects: Vec<Term>) -> Result<Vec<Claim>, Mistake> {
        if let Some(Kind::Class(characters)) = self.peek() {
            self.next += 1;
            let class = Class {
                characters: characters.clone(),
                length: self.length()?,
            };
            return Ok(vec![Claim::InClass { subjects, class }]);
        }
        if subjects.len() > MAX_CLAIMS {
            return Err(too_many_claims(self.at()));
        }
        if let Some(Kind::Name(name)) = self.peek() {
            let start = Term {
                at: self.at(),
                ..Term::name(name)
            };
            self.next += 1;
            if self.peek() == Some(&Kind::Sign('{')) {
                let cause = "a rule on `len` bounds a word of a grammar";
                return Err(Mistake::new(self.at(), cause, "s in e; 1 <= len(s) <= 100"));
            }
            let claim = |subject| Claim::InGrammar {
                subject,
                start: start.clone(),
            };
            return Ok(subjects.into_iter().map(claim).collect());
        }
        if !self.eat_sign('{') {
            return Err(self.expected(
                "a class in `[]`, a list in `{}` or a grammar's name",
                WORD_EXAMPLE,
            ));
        }
        let options = self.terms()?;
        self.expect_sign('}', WORD_EXAMPLE)?;
        let claim = |subject| Claim::InList {
            subject,
            options: options.clone(),
        };
        Ok(subjects.into_iter().map(claim).collect())
    }

    fn length(&mut self) -> Result<Option<Length>, Mistake> {
        if matches!(self.peek(), Some(Kind::Sign('+' | '*'))) {
            return Err(self.expected("the least and greatest length in braces", WORD_EXAMPLE));
        }
        if !self.eat_sign('{') {
            return Ok(None);
        }
        let first = self.term()?;
        let length = if self.eat_sign(',') {
            Length::Between(first, self.term()?)
        } else {
            Length::Exactly(first)
        };
        self.expect_sign('}', WORD_EXAMPLE)?;
        Ok(Some(length))
    }
}

/// Whether the comma in a list between two relations ends one chain and starts another, as in
/// `1 <= n <= 9, 1 <= k <= n` but not in `1 <= n, k <= 9`.
fn is_seam(list: &[Term], before: Relation, after: Relation) -> bool {
    let direction = |relation| match relation {
        Relation::Below => Relation::AtMost,
        Relation::Above => Relation::AtLeast,
        other => other,
    };
    let has_constant = list.iter().take(2).any(Term::is_constant);
    let is_one_chain = direction(before) == direction(after) && before != Relation::Equal;
    list.len() > 1 && (has_constant || !is_one_chain)
}

/// `0,5 <= x` would be two bounds, of which one is idle.
fn refuse_two_numbers(list: &[Term]) -> Result<(), Mistake> {
    let is_number = |term: &Term| term.is_constant() && !matches!(term.kind, TermKind::Quoted(_));
    let Some(pair) = list.windows(2).find(|pair| pair.iter().all(is_number)) else {
        return Ok(());
    };
    let cause = "this comma parts two numbers; decimals follow a point, and a choice is a list";
    let example = "0.5 <= x <= 200,000   or   x in {1, 2}";
    Err(Mistake::new(pair[0].at, cause, example))
}
