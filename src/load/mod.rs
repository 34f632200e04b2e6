//! Builders that assemble a [`Problem`](crate::problem::Problem): a built-in
//! one, one from a folder, or one from parts that are named as options.

pub mod beside;
pub mod builtin;
pub mod folder;
mod inputs;
mod kept;
mod parts;
mod program_file;
mod stated;
pub mod template;

pub use parts::{FormatText, Parts, blank};
pub use program_file::ProgramFile;
pub use stated::StatementText;
