//! A package's own tests, which are valid by its word.

use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::model::{Cancel, Listing, text};
use crate::problem::{Batch, Case, Format, Plan, Provenance, Source, Stream};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::{NamedTempFile, TempPath};

/// The family of these cases.
pub const TEST: &str = "test";
const SMALL_BYTES: u64 = 1 << 16;
/// Fewer examples than this show too little of a format, so larger tests make up the number.
const ENOUGH_EXAMPLES: usize = 4;
const MOST_EXAMPLES: usize = 200;

/// A generator's command line.
pub struct Recipe {
    pub generator: Arc<Trusted>,
    pub arguments: Vec<String>,
    /// The file that it writes the test in, if it does not print it.
    pub file: Option<String>,
    pub cancel: Cancel,
}

#[derive(Clone)]
enum Input {
    File(PathBuf),
    /// Made once, and kept on disk for as long as the run lasts.
    Generated(Arc<(Recipe, OnceLock<Result<TempPath, String>>)>),
}

#[derive(Clone)]
pub struct Test {
    /// Such as `secret/01`.
    pub name: String,
    input: Input,
    pub answer: Option<PathBuf>,
}

/// A package that was made on Windows has its line ends.
pub fn read_data(path: &Path) -> Result<Arc<str>> {
    let text = text::read_text(path, text::MAX_DATA_BYTES)?;
    Ok(text.replace("\r\n", "\n").into())
}

impl Recipe {
    fn make(&self) -> Result<TempPath> {
        let io = Io {
            arguments: &Vec::from_iter(self.arguments.iter().map(String::as_str)),
            output_file: self.file.as_deref(),
            ..Io::default()
        };
        let printed = self.generator.output(io, Care::Fresh, &self.cancel)?;
        let file = NamedTempFile::with_prefix("banrye-test-")?.into_temp_path();
        std::fs::write(&file, printed)?;
        Ok(file)
    }
}

impl Test {
    pub fn stored(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        let input = Input::File(input);
        Self {
            name,
            input,
            answer,
        }
    }

    pub fn generated(name: String, recipe: Recipe, answer: Option<PathBuf>) -> Self {
        let input = Input::Generated(Arc::new((recipe, OnceLock::new())));
        Self {
            name,
            input,
            answer,
        }
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.input, Input::File(_))
    }

    fn file(&self) -> Result<&Path> {
        let (recipe, made) = match &self.input {
            Input::File(path) => return Ok(path),
            Input::Generated(both) => &**both,
        };
        let made = made.get_or_init(|| recipe.make().map_err(|error| format!("{error:#}")));
        let made = made.as_deref().map_err(|error| anyhow!("{error}"));
        made.with_context(|| format!("cannot make {}", self.name))
    }

    pub fn bytes(&self) -> Option<u64> {
        Some(self.file().ok()?.metadata().ok()?.len())
    }

    pub fn input(&self) -> Result<Arc<str>> {
        read_data(self.file()?)
    }

    /// With the line ends that its file has.
    pub fn input_as_saved(&self) -> Result<String> {
        text::read_text(self.file()?, text::MAX_DATA_BYTES)
    }

    pub fn case(&self) -> Result<Case> {
        Ok(Case {
            stated_answer: self.answer.as_deref().map(read_data).transpose()?,
            is_boundary: true,
            ..Case::new(self.input()?, TEST, Provenance::Stored).named(&self.name)
        })
    }

    /// The few that are worth learning a format from, the smallest first.
    pub fn examples(tests: &[Self]) -> Vec<Self> {
        let mut sized = Vec::from_iter(tests.iter().filter_map(|test| Some((test.bytes()?, test))));
        sized.sort_by_key(|&(bytes, _)| bytes);
        let small = sized.partition_point(|&(bytes, _)| bytes <= SMALL_BYTES);
        sized.truncate(small.max(ENOUGH_EXAMPLES));
        let spread = sized
            .iter()
            .step_by(sized.len().div_ceil(MOST_EXAMPLES).max(1));
        spread.map(|&(_, test)| test.clone()).collect()
    }
}

pub struct PackageTests {
    tests: Vec<Test>,
    format: Arc<dyn Format>,
    examples: OnceLock<Vec<Arc<str>>>,
}

impl PackageTests {
    pub fn new(tests: Vec<Test>, format: Arc<dyn Format>) -> Self {
        let examples = OnceLock::new();
        Self {
            tests,
            format,
            examples,
        }
    }
}

impl Source for PackageTests {
    fn families(&self) -> Vec<Listing> {
        let count = text::counted(self.tests.len(), TEST);
        vec![Listing::new(TEST, format!("the package's {count}"))]
    }

    fn open<'a>(&'a self, _: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        let make = |index: usize| self.tests[index].case().map(Some);
        Ok(Box::new(Some(Batch::new(self.tests.len(), make))))
    }

    fn regression_cases(&self, _: Option<usize>) -> Result<Vec<Case>> {
        self.tests.iter().map(Test::case).collect()
    }

    fn examples(&self) -> Vec<Arc<str>> {
        // A test of another group may keep other rules.
        let is_admitted = |input: &Arc<str>| self.format.admits(input).unwrap_or(false);
        let read = || {
            let tests = Test::examples(&self.tests);
            tests
                .iter()
                .flat_map(Test::input)
                .filter(is_admitted)
                .collect()
        };
        self.examples.get_or_init(read).clone()
    }
}
