//! Parses arithmetic.

use super::tokens::{Kind, Parser};
use super::{Mistake, Term, TermKind};
use crate::format::expr::Operator;

/// Bounds the depth of an expression's tree, and so of every recursion over it.
const MAX_DEPTH: usize = 40;
const EXAMPLE: &str = "1 <= m <= min(n*(n-1)/2, 10^5)";

impl Parser<'_> {
    pub fn term(&mut self) -> Result<Term, Mistake> {
        const SIGNS: [(char, Operator); 2] = [('+', Operator::Add), ('-', Operator::Subtract)];
        self.chain(&SIGNS, Self::product)
    }

    /// One or more terms, with commas between.
    pub fn terms(&mut self) -> Result<Vec<Term>, Mistake> {
        let mut terms = vec![self.term()?];
        while self.eat_sign(',') {
            terms.push(self.term()?);
        }
        Ok(terms)
    }

    /// The terms in brackets after a name.
    pub fn bracketed(&mut self) -> Result<Vec<Term>, Mistake> {
        let mut terms = Vec::new();
        while self.eat_sign('[') {
            terms.push(self.term()?);
            self.expect_sign(']', "a[n]")?;
        }
        Ok(terms)
    }

    pub fn deepen(&mut self) -> Result<(), Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let cause = format!("an expression goes at most {MAX_DEPTH} operations deep");
            return Err(Mistake::new(self.at(), cause, EXAMPLE));
        }
        Ok(())
    }

    fn chain(
        &mut self,
        signs: &[(char, Operator)],
        operand: fn(&mut Self) -> Result<Term, Mistake>,
    ) -> Result<Term, Mistake> {
        let outer_depth = self.depth;
        let mut term = operand(self)?;
        while let Some(&(_, operator)) = signs.iter().find(|&&(sign, _)| self.eat_sign(sign)) {
            self.deepen()?;
            term = term.join(operator, operand(self)?);
        }
        self.depth = outer_depth;
        Ok(term)
    }

    fn product(&mut self) -> Result<Term, Mistake> {
        const SIGNS: [(char, Operator); 3] = [
            ('*', Operator::Multiply),
            ('/', Operator::Divide),
            ('%', Operator::Remainder),
        ];
        self.chain(&SIGNS, Self::factor)
    }

    fn factor(&mut self) -> Result<Term, Mistake> {
        self.deepen()?;
        let at = self.at();
        let term = if self.eat_sign('-') {
            let zero = Term {
                at,
                ..Term::integer(0)
            };
            zero.join(Operator::Subtract, self.factor()?)
        } else if self.eat_sign('+') {
            self.factor()?
        } else {
            let base = self.atom()?;
            if self.eat_sign('^') {
                base.join(Operator::Power, self.factor()?)
            } else if self.is_at_implied_product() {
                base.join(Operator::Multiply, self.factor()?)
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(term)
    }

    /// Whether a name or a bracket touches the number before it, as in `2n`.
    fn is_at_implied_product(&self) -> bool {
        let last = &self.tokens[self.next - 1];
        matches!(last.kind, Kind::Number(_))
            && last.end == self.at()
            && matches!(self.peek(), Some(Kind::Name(_) | Kind::Sign('(')))
    }

    fn atom(&mut self) -> Result<Term, Mistake> {
        let at = self.at();
        let first = self.peek();
        self.next += 1;
        let kind = match first {
            Some(Kind::Number(number)) => TermKind::Number(*number),
            Some(Kind::Quoted(text)) => TermKind::Quoted(text.clone()),
            Some(Kind::Name(name)) if self.eat_sign('(') => {
                let arguments = self.terms()?;
                self.expect_sign(')', "tree(n, u, v)")?;
                TermKind::Call(name.clone(), arguments)
            }
            Some(Kind::Name(name)) => TermKind::Name(name.clone(), self.bracketed()?),
            Some(Kind::Sign('(')) => {
                let inner = self.term()?;
                self.expect_sign(')', EXAMPLE)?;
                inner.kind
            }
            Some(Kind::Sign('|')) => {
                let inner = self.term()?;
                self.expect_sign('|', "|x| <= 1000")?;
                TermKind::Call("abs".to_owned(), vec![inner])
            }
            _ => {
                self.next -= 1;
                return Err(self.expected("a number or a name", EXAMPLE));
            }
        };
        Ok(Term { at, kind })
    }
}
