//! Inputs on disk and in the binary: samples, saved findings and corpora.

pub mod embedded;
mod findings;
pub mod manifest;
pub mod samples;

pub use findings::{DEFAULT_FOLDER, Findings, Record, with_its_record};
