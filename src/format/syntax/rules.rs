//! Parses rules, and spreads chains and lists into single comparisons.

use super::tokens::{Kind, Parser};
use super::{Claim, Class, Compared, Length, Mistake, Stated, Term, TermKind};
use crate::format::expr::Relation;

/// How many claims one line may spread into.
const MAX_CLAIMS: usize = 400;
const RULE_EXAMPLE: &str = "1 <= u, v <= n";
const WORD_EXAMPLE: &str = r#"s in [a-z]{1,50}   or   op in {"push", "pop"}"#;

impl Parser<'_> {
    pub fn rule(&mut self) -> Result<(), Mistake> {
        let source = self.source(self.rest_of_statement());
        let mut claims = self.conjunction()?;
        while self.eat(&Kind::Keyword("or")) {
            claims = either(&claims, &self.conjunction()?, source.at)?;
        }
        if !self.is_at_statement_end() {
            return Err(self.expected("the end of the rule", "1 <= n <= 100; 1 <= k <= n"));
        }
        let stated = |claim| Stated {
            claim,
            source: source.clone(),
        };
        self.rules.extend(claims.into_iter().map(stated));
        Ok(())
    }

    fn conjunction(&mut self) -> Result<Vec<Claim>, Mistake> {
        let mut claims = Vec::new();
        loop {
            let subjects = self.terms()?;
            if self.eat(&Kind::Keyword("in")) {
                claims.extend(self.membership(subjects)?);
            } else if matches!(self.peek(), Some(Kind::Relation(_))) {
                self.comparisons(subjects, &mut claims)?;
            } else {
                for subject in subjects {
                    let TermKind::Call(function, arguments) = subject.kind else {
                        return Err(self.expected("a comparison", RULE_EXAMPLE));
                    };
                    claims.push(Claim::Property {
                        function,
                        arguments,
                    });
                }
            }
            if !self.eat(&Kind::Keyword("and")) && !self.eat_sign(',') {
                return Ok(claims);
            }
        }
    }

    fn relation(&self) -> Option<Relation> {
        match self.peek() {
            Some(Kind::Relation(relation)) => Some(*relation),
            _ => None,
        }
    }

    fn comparisons(
        &mut self,
        mut lefts: Vec<Term>,
        claims: &mut Vec<Claim>,
    ) -> Result<(), Mistake> {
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
            if claims.len() + lefts.len() * rights.len() > MAX_CLAIMS {
                return Err(too_many_claims(self.at()));
            }
            for left in &lefts {
                claims.extend(rights.iter().map(|right| {
                    Claim::AnyOf(vec![Compared {
                        left: left.clone(),
                        relation,
                        right: right.clone(),
                    }])
                }));
            }
            lefts = next_lefts;
        }
        Ok(())
    }

    fn membership(&mut self, subjects: Vec<Term>) -> Result<Vec<Claim>, Mistake> {
        if let Some(Kind::Class(characters)) = self.peek() {
            let at = self.at();
            self.next += 1;
            let class = Class {
                characters: characters.clone(),
                length: self.length()?,
            };
            let is_numeric =
                |character: &char| character.is_ascii_digit() || " ,-^e".contains(*character);
            if class.length.is_none()
                && characters.contains(&',')
                && characters.iter().all(is_numeric)
            {
                let cause = "brackets after `in` hold characters; a number's range is a comparison";
                return Err(Mistake::new(at, cause, "1 <= x <= 100"));
            }
            return Ok(vec![Claim::InClass { subjects, class }]);
        }
        if !self.eat_sign('{') {
            return Err(self.expected("a class in `[]` or a list in `{}`", WORD_EXAMPLE));
        }
        let options = self.terms()?;
        if subjects.len() > MAX_CLAIMS {
            return Err(too_many_claims(self.at()));
        }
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
    let has_constant = list
        .iter()
        .take(2)
        .any(|term| term.names().next().is_none());
    let is_one_chain = direction(before) == direction(after) && before != Relation::Equal;
    list.len() > 1 && (has_constant || !is_one_chain)
}

/// Claims that all hold just when all of `these` or all of `those` do.
fn either(these: &[Claim], those: &[Claim], at: usize) -> Result<Vec<Claim>, Mistake> {
    let mut claims = Vec::new();
    let mut comparisons = 0;
    for this in these {
        for that in those {
            let (Claim::AnyOf(first), Claim::AnyOf(second)) = (this, that) else {
                return Err(Mistake::new(
                    at,
                    "`or` joins only comparisons",
                    "p = -1 or 1 <= p <= n",
                ));
            };
            comparisons += first.len() + second.len();
            if comparisons > MAX_CLAIMS {
                return Err(too_many_claims(at));
            }
            claims.push(Claim::AnyOf([first.as_slice(), second].concat()));
        }
    }
    Ok(claims)
}

fn too_many_claims(at: usize) -> Mistake {
    let cause = format!("one rule makes at most {MAX_CLAIMS} comparisons; split it");
    Mistake::new(at, cause, "1 <= a, b <= 9; 1 <= c, d <= 9")
}
