//! For this package's own binary, fuzz targets and benchmarks. Not an API: it
//! may change in any release.

pub mod fuzz;
pub mod measure;

pub use crate::cli::main;
