//! Expressions and comparisons over the fields of an input. All values are integers: a
//! character is its code, and a decimal is scaled by its places.

use super::interval::Interval;

pub type FieldId = usize;
pub type ScopeId = usize;
pub type PoolId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Constant(i128),
    /// Its value in the current row of its scope.
    Field(FieldId),
    /// The place of a scope's current row in its run, from 1.
    Position(ScopeId),
    /// A field's value at these places in its innermost scopes, outermost first.
    Element(FieldId, Vec<Expr>),
    /// What a sum comes to at the end of the current row of its repetition.
    SoFar {
        total: FieldId,
        /// Whether the term that is being chosen counts too.
        has_own_term: bool,
    },
    Unary(Function, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Magnitude,
    /// 1 for a prime, else 0.
    IsPrime,
    /// 1 for a value that a pool holds, else 0.
    IsHeld(PoolId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// 1 if the two are equal, else 0.
    Matches,
}

impl Function {
    pub fn apply(self, argument: Interval) -> Interval {
        match (self, argument.single()) {
            _ if argument.is_empty() => Interval::EMPTY,
            (Self::Magnitude, _) => argument.magnitude(),
            (Self::IsPrime, Some(value)) => Interval::point(is_prime(value).into()),
            (Self::IsPrime, None) | (Self::IsHeld(_), _) => Interval::BOOLEAN,
        }
    }
}

impl Operator {
    pub fn apply(self, left: Interval, right: Interval) -> Interval {
        if left.is_empty() || right.is_empty() {
            return Interval::EMPTY;
        }
        let is_known = left.single().is_some() && right.single().is_some();
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.plus(right.negated()),
            Self::Multiply => left.times(right),
            Self::Divide => left.divided_by(right),
            Self::Remainder => left.remainder(right),
            Self::Power => left.to_the_power(right),
            Self::Min => left.at_corners(right, i128::min),
            Self::Max => left.at_corners(right, i128::max),
            Self::Gcd if is_known => Interval::point(gcd(left.low, right.low)),
            Self::Gcd => Interval::new(0, left.magnitude().high.max(right.magnitude().high)),
            Self::Matches if left.intersect(right).is_empty() => Interval::point(0),
            Self::Matches if is_known => Interval::point(1),
            Self::Matches => Interval::BOOLEAN,
        }
    }
}

fn gcd(one: i128, other: i128) -> i128 {
    match other.saturating_abs() {
        0 => one.saturating_abs(),
        divisor => gcd(divisor, one % divisor),
    }
}

/// Miller and Rabin's test, with bases that make it exact below 2^64. Nothing larger passes.
fn is_prime(value: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u64::try_from(value).map(u128::from) else {
        return false;
    };
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let factor = if odd >> bit & 1 == 1 { base } else { 1 };
            power * power % number * factor % number
        });
        let squares = std::iter::successors(Some(power), |last| Some(last * last % number));
        power == 1
            || squares
                .take(twos as usize)
                .any(|square| square == number - 1)
    })
}

impl Expr {
    /// Joins two expressions, and works out what is constant.
    pub fn join(self, operator: Operator, other: Self) -> Self {
        if let (Some(left), Some(right)) = (self.constant(), other.constant())
            && let Some(value) = operator
                .apply(Interval::point(left), Interval::point(right))
                .single()
        {
            return Self::Constant(value);
        }
        match (operator, other.constant()) {
            (Operator::Add | Operator::Subtract, Some(0)) | (Operator::Multiply, Some(1)) => self,
            _ => Self::Binary(operator, Box::new(self), Box::new(other)),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        self.join(Operator::Add, Self::Constant(amount))
    }

    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Constant(value) => Some(*value),
            _ => None,
        }
    }

    /// This expression and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Element(_, places) => parts.extend(places),
                Self::Unary(_, argument) => parts.push(argument),
                Self::Binary(_, left, right) => parts.extend([&**left, &**right]),
                Self::Constant(_) | Self::Field(_) | Self::Position(_) | Self::SoFar { .. } => {}
            }
            next += 1;
        }
        parts
    }

    /// The field that this very node reads.
    pub fn field(&self) -> Option<FieldId> {
        match self {
            Self::Field(field) | Self::Element(field, _) => Some(*field),
            Self::SoFar { total, .. } => Some(*total),
            _ => None,
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = FieldId> {
        self.parts().into_iter().filter_map(Self::field)
    }

    /// Whether it reads a field in the current row.
    pub fn reads(&self, field: FieldId) -> bool {
        self.parts().contains(&&Self::Field(field))
    }

    /// How far ahead of a scope's current row this place is, if it is `i` plus a constant.
    pub fn offset_from(&self, scope: ScopeId) -> Option<i128> {
        match self {
            Self::Position(own) if *own == scope => Some(0),
            Self::Binary(Operator::Add, left, right) => {
                left.offset_from(scope)?.checked_add(right.constant()?)
            }
            Self::Binary(Operator::Subtract, left, right) => {
                left.offset_from(scope)?.checked_sub(right.constant()?)
            }
            _ => None,
        }
    }

    /// A copy in which the outermost parts that `replacement` knows are replaced.
    pub fn rewritten(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self {
            Self::Element(field, places) => {
                let places = places.iter().map(|place| place.rewritten(replacement));
                Self::Element(*field, places.collect())
            }
            Self::Unary(function, argument) => {
                Self::Unary(*function, Box::new(argument.rewritten(replacement)))
            }
            Self::Binary(operator, left, right) => left
                .rewritten(replacement)
                .join(*operator, right.rewritten(replacement)),
            leaf => leaf.clone(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Relation {
    /// The same relation, read from right to left.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            symmetric => symmetric,
        }
    }

    /// The relation that holds just when this does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Below,
            Self::Above => Self::AtMost,
        }
    }

    /// How far below the right side the left must stay, if it must.
    pub fn upper_gap(self) -> Option<i64> {
        match self {
            Self::Equal | Self::AtMost => Some(0),
            Self::Below => Some(1),
            _ => None,
        }
    }

    /// How far above the right side the left must stay, if it must.
    pub fn lower_gap(self) -> Option<i64> {
        self.mirrored().upper_gap()
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Below | Self::Above | Self::Unequal)
    }

    /// Whether it holds between some members of the two.
    pub fn may_hold(self, left: Interval, right: Interval) -> bool {
        if left.is_empty() || right.is_empty() {
            return false;
        }
        match self {
            Self::Below => left.low < right.high,
            Self::AtMost => left.low <= right.high,
            Self::Equal => !left.intersect(right).is_empty(),
            Self::Unequal => left != right || left.single().is_none(),
            Self::AtLeast => left.high >= right.low,
            Self::Above => left.high > right.low,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

/// A comparison that asks whether a field repeats a value of a pool.
#[derive(Clone, Copy)]
pub struct Recall {
    pub pool: PoolId,
    pub taker: FieldId,
    /// False under a `not`.
    pub is_wanted: bool,
}

impl Comparison {
    pub fn new(left: Expr, relation: Relation, right: Expr) -> Self {
        Self {
            left,
            relation,
            right,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        [&self.left, &self.right].into_iter().flat_map(Expr::parts)
    }

    pub fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        let [left, right] = [&self.left, &self.right].map(|side| side.rewritten(replacement));
        Self::new(left, self.relation, right)
    }

    /// The `earlier` or `takes` that it is, if it is one.
    pub fn recall(&self) -> Option<Recall> {
        let Expr::Unary(Function::IsHeld(pool), taker) = &self.left else {
            return None;
        };
        Some(Recall {
            pool: *pool,
            taker: taker.field()?,
            is_wanted: self.relation == Relation::Equal,
        })
    }

    /// The same comparison with `field` alone on the left, if moving terms across gives that.
    pub fn solved_for(&self, field: FieldId) -> Option<Self> {
        match (self.left.reads(field), self.right.reads(field)) {
            (true, false) => {}
            (false, true) => {
                let mirrored = self.relation.mirrored();
                return Self::new(self.right.clone(), mirrored, self.left.clone())
                    .solved_for(field);
            }
            _ => return None,
        }
        let Expr::Binary(operator, first, second) = self.left.clone() else {
            return (self.left == Expr::Field(field)).then(|| self.clone());
        };
        let rest = self.right.clone();
        let moved = match operator {
            Operator::Add if first.reads(field) => Self::new(
                *first,
                self.relation,
                rest.join(Operator::Subtract, *second),
            ),
            Operator::Add => Self::new(
                *second,
                self.relation,
                rest.join(Operator::Subtract, *first),
            ),
            Operator::Subtract => {
                Self::new(*first, self.relation, rest.join(Operator::Add, *second))
            }
            _ => return None,
        };
        moved.solved_for(field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_strong_pseudoprimes() {
        let small: Vec<_> = (-2..30).filter(|&value| is_prime(value)).collect();
        assert_eq!(small, [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]);
        assert!(is_prime(1_000_000_007) && is_prime((1 << 61) - 1));
        assert!(!is_prime(3_215_031_751));
    }
}
