//! The sources of cases for problems that are not built in, each in its file.

mod formatted;
mod generators;
mod single;
mod stored;

pub use formatted::{Basis, FromFormat, infer_format};
pub use generators::Generators;
pub use single::{SingleGenerator, SingleGenerators};
pub use stored::{NoInput, StoredInputs};
