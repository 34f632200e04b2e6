//! Checks and rebuilds regression corpora.

pub mod check;
pub mod regen;
