//! What an expression comes to. Numbers are exact.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// A larger power would take long to work out.
const MAX_POWER_BITS: usize = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Integer(IBig),
    Real(RBig),
    Text(Arc<[u8]>),
    Truth(bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Power,
}

impl Value {
    pub fn integer(&self) -> Result<&IBig, String> {
        match self {
            Self::Integer(integer) => Ok(integer),
            _ => Err(format!("{self} is no integer")),
        }
    }

    pub fn count(&self) -> Result<usize, String> {
        let count = u32::try_from(self.integer()?).map_err(|_| format!("{self} is no count"));
        Ok(count? as usize)
    }

    pub fn real(&self) -> Result<RBig, String> {
        match self {
            Self::Integer(integer) => Ok(integer.clone().into()),
            Self::Real(real) => Ok(real.clone()),
            _ => Err(format!("{self} is no number")),
        }
    }

    pub fn text(&self) -> Result<&[u8], String> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(format!("{self} is no string")),
        }
    }

    pub fn truth(&self) -> Result<bool, String> {
        match self {
            Self::Truth(truth) => Ok(*truth),
            _ => Err(format!("{self} is no condition")),
        }
    }

    pub fn compare(&self, other: &Self) -> Result<Ordering, String> {
        Ok(match (self, other) {
            (Self::Integer(one), Self::Integer(other)) => one.cmp(other),
            (Self::Text(one), Self::Text(other)) => one.cmp(other),
            _ => self.real()?.cmp(&other.real()?),
        })
    }

    pub fn combine(&self, operator: Operator, other: &Self) -> Result<Self, String> {
        let divides = matches!(operator, Operator::Over | Operator::Remainder);
        if divides && other.real()?.is_zero() {
            return Err("a division by zero".into());
        }
        Ok(match (self, operator, other) {
            (_, Operator::Power, _) => self.power(other.count()?)?,
            (_, Operator::Remainder, _) => Self::Integer(self.integer()? % other.integer()?),
            (Self::Integer(one), Operator::Plus, Self::Integer(other)) => {
                Self::Integer(one + other)
            }
            (Self::Integer(one), Operator::Minus, Self::Integer(other)) => {
                Self::Integer(one - other)
            }
            (Self::Integer(one), Operator::Times, Self::Integer(other)) => {
                Self::Integer(one * other)
            }
            (Self::Integer(one), Operator::Over, Self::Integer(other)) => {
                Self::Integer(one / other)
            }
            (_, Operator::Plus, _) => Self::Real(self.real()? + other.real()?),
            (_, Operator::Minus, _) => Self::Real(self.real()? - other.real()?),
            (_, Operator::Times, _) => Self::Real(self.real()? * other.real()?),
            (_, Operator::Over, _) => Self::Real(self.real()? / other.real()?),
        })
    }

    fn power(&self, exponent: usize) -> Result<Self, String> {
        let (above, below) = self.real()?.into_parts();
        let bits = above.bit_len().max(below.bit_len());
        if bits.saturating_mul(exponent) > MAX_POWER_BITS {
            return Err(format!("{self}^{exponent} is too large"));
        }
        Ok(match self {
            Self::Integer(base) => Self::Integer(base.pow(exponent)),
            _ => Self::Real(RBig::from_parts(above.pow(exponent), below.pow(exponent))),
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(formatter, "{integer}"),
            Self::Real(real) => write!(formatter, "{}", real.to_f64().value()),
            Self::Text(text) => write!(formatter, "\"{}\"", text.escape_ascii()),
            Self::Truth(truth) => write!(formatter, "{truth}"),
        }
    }
}
