//! Inputs on disk and in the binary: samples, saved findings and corpora.

pub mod editors;
pub mod embedded;
mod findings;
pub mod manifest;
mod sample;
pub mod samples;

pub use findings::{DEFAULT_FOLDER, Findings, Record, Shelf, with_its_record};
