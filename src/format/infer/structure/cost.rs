//! What each part of a layout costs. The cheapest layout that fits is the likeliest.

use super::scope::Scope;
use crate::format::infer::formula::Formula;
use crate::format::infer::layout::{End, Line};

pub type Cost = i32;

pub const LINE: Cost = 4;
pub const SCALAR: Cost = 2;
pub const ARRAY: Cost = 4;
/// A number before one or two others may equal their count by chance.
pub const SHORT_SELF_COUNTED_LINE: Cost = 6;
/// A fixed number of lines that are as wide as they are many make a board.
pub const FIXED_SQUARE: Cost = -14;
/// What leads an array is nearly always its count.
pub const IDLE_LEADER: Cost = 5;
/// Where `n` equals `m`, it is `m` that counts the edges or the queries.
pub const LATER_COUNTER: Cost = -1;
pub const REPEAT: Cost = 2;
pub const BLOCK: Cost = 3;
pub const BLANK_LINE: Cost = 2;
pub const SENTINEL: Cost = 10;
/// Dearer than a constant count, which is the safer guess where both fit.
pub const UNTIL_EOF: Cost = 18;
pub const TEXT: Cost = 7;
/// Any line can be called text, which is the last resort for a line of numbers.
pub const TEXT_OF_NUMBERS: Cost = 120;
pub const CHOICE: Cost = 9;
/// A few leading literals that recur many times are no coincidence.
pub const EVIDENT_CHOICE: Cost = -2;
/// Nor is a number that equals a length.
pub const COUNTER_EXPLAINED: Cost = -5;
/// But every line is a list of one line.
pub const COUNT_OF_ONE: Cost = 3;
/// A field that holds both numbers and words is probably two fields.
pub const MIXED_FIELD: Cost = 10;
/// Edges explain the number of nodes, which may count nothing.
pub const EDGE_LIST: Cost = -8;

pub fn of_formula(formula: Formula) -> Cost {
    match formula {
        Formula::Shifted(_, 0) => 0,
        Formula::Shifted(_, -1) => 3,
        Formula::Shifted(..) | Formula::Place => 7,
        Formula::Scaled {
            factor: 2,
            shift: 0,
            ..
        }
        | Formula::Product(..) => 9,
        Formula::Scaled { .. } => 14,
        Formula::PowerOfTwo(..) | Formula::Pairs(_) | Formula::OrderedPairs(_) => 10,
        Formula::Constant(_) => 13,
    }
}

/// What a repeated line adds or saves by the way that it is repeated.
pub fn of_shape(end: &End, line: &Line, scope: &Scope) -> Cost {
    let Line::Values { scalars, array } = line else {
        return 0;
    };
    let count = end.count();
    let follows_unused = |field| (0..field).any(|earlier| scope.is_unused_counter(earlier));
    match array {
        Some(array) if array.length == count && matches!(count, Formula::Constant(_)) => {
            FIXED_SQUARE
        }
        None if scalars.len() > 1 && count.plain().is_some_and(follows_unused) => LATER_COUNTER,
        _ => 0,
    }
}
