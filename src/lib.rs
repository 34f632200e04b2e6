//! Finds the smallest input that breaks a program for a Baekjoon problem.
//!
//! Most people want the `banrye` command. The library offers one type,
//! [`Board`], for fuzzing a Rust function against banrye's oracle:
//!
//! ```
//! use arbitrary::{Arbitrary, Unstructured};
//!
//! let board = banrye::Board::<2206>::arbitrary_take_rest(Unstructured::new(&[0, 2])).unwrap();
//! assert_eq!(board.as_str(), "1 3\n000\n");
//! board.assert_solved_by(|_input| 3);
//! ```

#![warn(missing_docs)]

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("banrye runs on Linux, macOS and Windows only");

mod board;
mod cli;
mod corpus;
mod engine;
mod exec;
mod explain;
mod format;
mod hacks;
#[doc(hidden)]
pub mod internal;
mod judge;
mod lang;
mod load;
mod model;
mod package;
mod problem;
mod puzzles;
mod reduce;
#[path = "../reference/mod.rs"]
mod reference;
mod repair;
mod report;
mod sources;
mod statement;
mod store;
mod sys;
mod validity;

pub use board::Board;
