//! The built-in grid puzzles: boards, oracles, behaviours and ladders.

pub mod common;
mod grid;
pub mod marble;
pub mod wall;
