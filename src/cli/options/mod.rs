//! Groups of options that several commands share.

mod given;
mod locate;
mod problem;
mod subject;
pub mod values;
mod words;

pub use given::Given;
pub use locate::{Located, Places};
pub use problem::{ProblemArgs, Target};
pub use subject::{Subject, SubjectArgs};
pub use words::Words;
