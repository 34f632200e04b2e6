//! The sources of cases for problems that are not built in, each in its file.

mod formatted;
mod generators;
mod package;
mod single;
mod stored;

pub use formatted::{FromFormat, SMALL};
pub use generators::Generators;
pub use package::{PackageTests, Recipe, TEST, Test, read_data};
pub use single::{SingleGenerator, SingleGenerators};
pub use stored::{NoInput, StoredInputs};
