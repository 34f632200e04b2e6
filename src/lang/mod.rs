//! The languages, with a file for each: how its programs are built, run and
//! kept warm, what a judge allows them, and how to read their errors.

mod c;
mod c_family;
mod c_headers;
mod c_platform;
mod c_standards;
mod cargo;
mod catalogue;
mod cpp;
mod csharp;
mod go;
mod java;
mod jvm;
mod kotlin;
mod language;
mod narrow_long;
mod narrowing;
mod native;
mod neighbours;
mod node;
mod precompiled;
mod python;
mod python_errors;
mod recipe;
mod rust;
pub mod sanitizer;
pub mod scan;
mod step;
mod tool;
mod trace;
mod unix_only;
mod weaknesses;

pub use c_headers::{FOLDER_OPTIONS, header_names};
pub use catalogue::{Dialect, LANGUAGES};
pub use language::{Allowance, Language, StartCost};
pub use narrow_long::first_narrow_line;
pub use native::STACK_WATCH;
pub use recipe::{Profile, Request, Runnable, WarmRunner};
pub use step::{Builder, CompileError, HeaderSearch, Step, TOOL_WORDS, files_in_rules};
pub use tool::shebang;
pub use trace::{Sites, Trace};
pub use unix_only::unix_only_warning;
pub use weaknesses::hacks_against;
