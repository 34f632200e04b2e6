//! Groups of options that several commands share.

mod given;
mod locate;
mod problem;
mod subject;
mod target;
pub mod values;
mod words;

pub use given::Given;
pub use locate::{Located, Places};
pub use problem::ProblemArgs;
pub use subject::{Subject, SubjectArgs};
pub use target::Target;
pub use words::Words;
