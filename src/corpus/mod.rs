//! Inputs on disk and in the binary: saved findings, and the regression corpus.

pub mod check;
pub mod embedded;
pub mod findings;
mod manifest;
pub mod pairs;
pub mod regen;
