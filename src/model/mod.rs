//! The vocabulary that every other module speaks.

pub mod drawing;
mod entropy;
pub mod files;
mod input;
pub mod outcome;
pub mod text;

pub use entropy::Entropy;
pub use input::{Check, Invalid};
