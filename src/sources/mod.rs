//! The sources of cases for problems that are not built in, each in its file.

mod generators;
mod single;
mod stored;

pub use generators::Generators;
pub use single::{SingleGenerator, SingleGenerators};
pub use stored::{NoInput, StoredInputs};
