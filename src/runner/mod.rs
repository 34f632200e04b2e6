//! Builds and runs other people's programs, under limits.

mod affinity;
mod build;
mod cache;
mod classfile;
pub mod command;
pub mod keeper;
pub mod language;
mod os;
mod program;
mod seat;
mod shims;
mod source;
mod streams;
mod toolchain;
mod warm;

pub use build::SourceFile;
pub use program::{Extras, Program};
pub use seat::Stop;
pub use warm::Mode;
