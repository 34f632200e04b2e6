//! Any problem, from a folder of programs in testcase.ac's layout.

mod batch;
mod cases;
mod checker;
mod document;
mod graph;
mod layout;
mod numbers;
mod part;
mod permutations;
mod shrink;
mod structure;
pub mod template;
mod validator;

use crate::lock;
use crate::model::files;
use crate::model::outcome::JudgeLimits;
use crate::model::text;
use crate::problem::{
    Case, Cases, Check, Hint, Listing, Plan, Problem, Role, Shape, Size, Solver, Tidied, Trials,
};
use crate::runner::language::Dialect;
use crate::runner::{Extras, SourceFile};
use anyhow::{Context, Result, bail};
use layout::Layout;
use part::Part;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const SILENT_CASES: usize = 30;

pub struct Folder {
    /// Canonical.
    path: PathBuf,
    id: String,
    layout: Layout,
    references: Vec<Arc<Part>>,
    generators: Vec<Part>,
    single_generators: Vec<Part>,
    validator: Option<Part>,
    checker: Option<Part>,
    solvers: Vec<Solver>,
    /// Every note so far, and how many of them have been taken.
    notes: Mutex<(Vec<String>, usize)>,
}

/// The folder's name; inside a clone's `testcase/`, enough of its path to be unique.
fn id_of(path: &Path) -> String {
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    match names
        .iter()
        .rposition(|name| name == "testcase")
        .map(|at| &names[at + 1..])
    {
        Some(below @ [judge, _, ..]) if judge != "boj" => below.join("-"),
        _ => files::name_of(path),
    }
}

impl Folder {
    pub fn open(folder: &Path, includes: &[PathBuf]) -> Result<Self> {
        let mut layout = Layout::scan(folder, includes)?;
        let (judge, path) = (layout.metadata.limits, folder.canonicalize()?);
        let references: Vec<_> = layout
            .references()
            .into_iter()
            .map(|file| Arc::new(Part::new("the reference", file, judge)))
            .collect();
        if references.is_empty() {
            let reasons: String = layout
                .notes
                .iter()
                .map(|note| format!(" ({note})"))
                .collect();
            bail!(
                "{} has no reference solution that banrye can run: a file whose name starts with \"correct\"{reasons}",
                folder.display()
            );
        }
        let helper = |role, mut file: SourceFile| {
            // testlib.h is several times slower to compile when optimized.
            if file.dialect.language.name == "cpp" {
                file.flags.push("-O0".into());
            }
            Part::new(role, file, judge)
        };
        let generators = |prefix| {
            layout
                .programs(prefix)
                .into_iter()
                .map(|file| helper("the generator", file))
                .collect()
        };
        let solver = |(index, part): (usize, &Arc<Part>)| {
            let part = Arc::clone(part);
            Solver {
                name: part.name.clone(),
                about: part.file.dialect.language.title.into(),
                role: if index == 0 {
                    Role::Oracle
                } else {
                    Role::Reference
                },
                variants: 1,
                solve: Box::new(move |input, _| part.output(input, &Extras::default()).map(Some)),
            }
        };
        Ok(Self {
            id: id_of(&path),
            path,
            solvers: references.iter().enumerate().map(solver).collect(),
            references,
            generators: generators("generator"),
            single_generators: generators("singlegen"),
            validator: layout
                .sole("validator")?
                .map(|file| helper("the validator", file)),
            checker: layout
                .sole("checker")?
                .map(|file| helper("the checker", file)),
            notes: Mutex::new((std::mem::take(&mut layout.notes), 0)),
            layout,
        })
    }

    /// Builds all of its programs in parallel, which would otherwise be built one by one.
    pub fn build_all(&self) -> Result<()> {
        let helpers = self
            .validator
            .iter()
            .chain(&self.checker)
            .chain(&self.generators)
            .chain(&self.single_generators);
        let parts: Vec<_> = helpers
            .chain(self.references.iter().map(Arc::as_ref))
            .collect();
        let results: Vec<_> = parts
            .par_iter()
            .with_max_len(1)
            .map(|part| part.program().map(drop))
            .collect();
        results.into_iter().collect()
    }

    /// The programs that must fail.
    pub fn rejected(&self) -> Vec<SourceFile> {
        self.layout.programs("rejected")
    }

    pub fn program_named(&self, name: &str) -> Option<SourceFile> {
        self.layout.programs("").into_iter().find(|file| {
            files::name_of(&file.path) == name
                || file.path.file_stem().is_some_and(|stem| stem == name)
        })
    }

    /// The language of one of this folder's own files.
    pub fn dialect_of(&self, file: &Path) -> Option<Dialect> {
        let is_own = file
            .canonicalize()
            .is_ok_and(|file| file.parent() == Some(&self.path));
        self.layout
            .metadata
            .dialect_of(file)
            .filter(|_| is_own && self.program_named(&files::name_of(file)).is_some())
    }

    /// Its fixed inputs, which serve as its corpus.
    pub fn stored_cases(&self) -> Result<Vec<Case>> {
        self.layout
            .fixed
            .iter()
            .map(|fixed| cases::stored(self, fixed))
            .collect()
    }

    pub fn includes(&self) -> &[PathBuf] {
        &self.layout.includes
    }

    /// Whether the oracle prints nothing on every one of the first cases.
    fn never_answers(&self) -> Result<bool> {
        let cases = self.cases(&Plan::default())?;
        for index in 0..SILENT_CASES {
            if let Some(case) = cases.get(index)?
                && !self.answer(&case.input)?.trim().is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn note(&self, note: impl Into<String>) {
        let (notes, note) = (&mut lock(&self.notes).0, note.into());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}

impl Problem for Folder {
    fn id(&self) -> &str {
        &self.id
    }

    fn title(&self) -> &str {
        self.layout
            .metadata
            .title
            .as_deref()
            .unwrap_or("a problem folder")
    }

    fn is_builtin(&self) -> bool {
        false
    }

    fn limits(&self) -> JudgeLimits {
        self.layout.metadata.limits
    }

    fn families(&self) -> Vec<Listing> {
        cases::families(self)
    }

    fn solvers(&self) -> &[Solver] {
        &self.solvers
    }

    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        let (text, encoding) = text::decode(bytes);
        let mut tidied = self.tidied(text.into_owned())?;
        tidied
            .changes
            .extend(encoding.map(|name| format!("decoded {name}")));
        Ok(tidied)
    }

    fn cases(&self, plan: &Plan) -> Result<Box<dyn Cases + '_>> {
        Ok(Box::new(cases::Supply::new(self, plan)?))
    }

    fn answer(&self, input: &str) -> Result<String> {
        self.references
            .first()
            .context("there is no reference")?
            .output(input, &Extras::default())
    }

    fn confirm_answer(&self, input: &str, expected: &str) -> Result<()> {
        let oracle = self.references.first().context("there is no reference")?;
        if self.check(input, expected, &oracle.cold_output(input)?)? != Check::Right {
            bail!(
                "the reference {} is broken: it gave two answers to this input:\n{}",
                oracle.name,
                text::excerpt(input)
            );
        }
        let is_same = |output: &str| Ok(self.check(input, expected, output)? == Check::Right);
        let files = oracle.program()?.local_files();
        let file = match oracle.file_it_reads(input, is_same)? {
            None if !files.is_empty() && expected.trim().is_empty() && self.never_answers()? => {
                Some(files.join(" or "))
            }
            file => file.map(str::to_owned),
        };
        match file {
            Some(file) => bail!(
                "the reference {} is broken: it uses the local file {file} in place of standard input or output",
                oracle.name
            ),
            None => Ok(()),
        }
    }

    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check> {
        match &self.checker {
            Some(checker) => checker::check(checker, input, expected, actual),
            None => checker::compare(
                input,
                expected,
                actual,
                self.layout.metadata.is_special_judge,
            ),
        }
    }

    fn size(&self, input: &str) -> Size {
        let weight = input.bytes().map(usize::from).sum();
        Size {
            bulk: input.len(),
            tie_breaks: [weight, 0],
            shape: Shape::Text { bytes: input.len() },
        }
    }

    fn shrink(&self, input: &str, _: &[Hint], trials: &mut dyn Trials) -> Result<Option<String>> {
        shrink::shrink(self, input, trials)
    }

    fn admits(&self, candidate: &str) -> Result<bool> {
        Ok(self.objection(candidate)?.is_none())
    }

    fn take_notes(&self) -> Vec<String> {
        let (notes, taken) = &mut *lock(&self.notes);
        notes[std::mem::replace(taken, notes.len())..].to_vec()
    }

    fn can_validate(&self) -> bool {
        self.validator.is_some()
    }

    fn origin(&self) -> Option<String> {
        Some(self.path.display().to_string())
    }
}
