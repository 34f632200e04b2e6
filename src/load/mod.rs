//! Builders that assemble a [`Problem`](crate::problem::Problem): a built-in
//! one, one from a folder or a package, or one from parts that are named as options.

pub mod beside;
pub mod builtin;
pub mod folder;
mod inputs;
mod kept;
pub mod package;
mod parts;
mod program_file;
mod stated;
pub mod template;
mod validator_file;
mod yaml;

pub use parts::{FormatText, Parts, blank};
pub use program_file::ProgramFile;
pub use stated::StatementText;
pub use validator_file::ValidatorFile;
