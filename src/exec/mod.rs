//! Runs any program in any role: builds it, holds it to its limits, keeps it
//! warm, and decides when a warm run can be believed.

mod audit;
mod build;
mod cache;
pub mod command;
mod dependencies;
mod detached;
pub mod dialogue;
mod executor;
mod function;
mod io;
mod launcher;
mod limits;
pub mod policy;
mod program;
mod seat;
mod source_file;
mod staging;
mod trusted;
mod warm;
mod workspace;

pub use audit::{Auditor, WarmRun};
pub use build::serve_as_builder;
pub use executor::Executor;
pub use function::Function;
pub use io::{GivenFile, Io, NamedFiles};
pub use launcher::Launcher;
pub use limits::LimitPolicy;
pub use program::{Invocation, Program, Settings};
pub use source_file::SourceFile;
pub use staging::StagedFile;
pub use trusted::Trusted;
