//! Any problem, from a folder of programs in testcase.ac's layout.

mod cases;
mod document;
mod layout;
mod numbers;
mod part;
mod shrink;
mod structure;
pub mod template;

use crate::outcome::{End, JudgeLimits};
use crate::problem::{
    Case, Cases, Check, Hint, Invalid, Listing, Plan, Problem, Role, Shape, Size, Solver, Tidied, Trials,
};
use crate::runner::language::Dialect;
use crate::runner::{Extras, SourceFile};
use crate::{files, lock, text};
use anyhow::{Context, Result, bail};
use layout::Layout;
use part::Part;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// A checker that crashes also exits with 1. Bad output may well cause a `ValueError`, but not these.
const CHECKER_BUGS: [&str; 6] = [
    "\nNameError",
    "\nUnboundLocalError",
    "\nAttributeError",
    "\nImportError",
    "\nModuleNotFoundError",
    "\nReferenceError",
];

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
    match names.iter().rposition(|name| name == "testcase").map(|at| &names[at + 1..]) {
        Some(below @ [judge, _, ..]) if judge != "boj" => below.join("-"),
        _ => files::name_of(path),
    }
}

impl Folder {
    pub fn open(folder: &Path, includes: &[PathBuf]) -> Result<Self> {
        let mut layout = Layout::scan(folder, includes)?;
        let (judge, path) = (layout.metadata.limits, folder.canonicalize()?);
        let references: Vec<_> =
            layout.references().into_iter().map(|file| Arc::new(Part::new("the reference", file, judge))).collect();
        if references.is_empty() {
            let reasons: String = layout.notes.iter().map(|note| format!(" ({note})")).collect();
            bail!("{} has no reference solution: a file whose name starts with \"correct\"{reasons}", folder.display());
        }
        let helper = |role, mut file: SourceFile| {
            // testlib.h is several times slower to compile when optimized.
            if file.dialect.language.name == "cpp" {
                file.flags.push("-O0".into());
            }
            Part::new(role, file, judge)
        };
        let generators =
            |prefix| layout.programs(prefix).into_iter().map(|file| helper("the generator", file)).collect();
        let solver = |(index, part): (usize, &Arc<Part>)| {
            let part = Arc::clone(part);
            Solver {
                name: part.name.clone(),
                about: part.file.dialect.language.title.into(),
                role: if index == 0 { Role::Oracle } else { Role::Reference },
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
            validator: layout.sole("validator")?.map(|file| helper("the validator", file)),
            checker: layout.sole("checker")?.map(|file| helper("the checker", file)),
            notes: Mutex::new((std::mem::take(&mut layout.notes), 0)),
            layout,
        })
    }

    /// Builds all of its programs in parallel, which would otherwise be built one by one.
    pub fn build_all(&self) -> Result<()> {
        let helpers = self.validator.iter().chain(&self.checker).chain(&self.generators).chain(&self.single_generators);
        let parts: Vec<_> = helpers.chain(self.references.iter().map(Arc::as_ref)).collect();
        let results: Vec<_> = parts.par_iter().with_max_len(1).map(|part| part.program().map(drop)).collect();
        results.into_iter().collect()
    }

    /// The programs that must fail.
    pub fn rejected(&self) -> Vec<SourceFile> {
        self.layout.programs("rejected")
    }

    pub fn program_named(&self, name: &str) -> Option<SourceFile> {
        self.layout
            .programs("")
            .into_iter()
            .find(|file| files::name_of(&file.path) == name || file.path.file_stem().is_some_and(|stem| stem == name))
    }

    /// The language of one of this folder's own files.
    pub fn dialect_of(&self, file: &Path) -> Option<Dialect> {
        let is_own = file.canonicalize().is_ok_and(|file| file.parent() == Some(&self.path));
        self.layout.metadata.dialect_of(file).filter(|_| is_own && self.program_named(&files::name_of(file)).is_some())
    }

    /// Its fixed inputs, which serve as its corpus.
    pub fn stored_cases(&self) -> Result<Vec<Case>> {
        self.layout.fixed.iter().map(|fixed| cases::stored(self, fixed)).collect()
    }

    pub fn includes(&self) -> &[PathBuf] {
        &self.layout.includes
    }

    fn note(&self, note: impl Into<String>) {
        let (notes, note) = (&mut lock(&self.notes).0, note.into());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// The validator's objection, if it has one.
    fn objection(&self, input: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let outcome = validator.run(input, &Extras::default())?;
        let words = format!("{}{}", outcome.stdout, outcome.stderr);
        let words =
            if words.trim().is_empty() { format!("it {}", outcome.end) } else { text::tail(&words, 1).to_owned() };
        match outcome.end {
            End::Finished => Ok(None),
            End::Status(_) | End::Signal(_) => {
                Ok(Some(format!("{} rejects it: {}", validator.name, text::clip(&words, 300))))
            }
            _ => bail!(validator.breakdown(&outcome, None, input)),
        }
    }

    /// The text as it is if that is valid, or else with its spacing mended.
    fn tidied(&self, text: String) -> Result<Tidied> {
        let is_plain = !text.contains('\r') && (text.is_empty() || text.ends_with('\n'));
        if is_plain && self.objection(&text)?.is_none() {
            return Ok(Tidied { text, changes: Vec::new() });
        }
        let with_newlines: String = text.lines().map(|line| format!("{line}\n")).collect();
        let trimmed: String = text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect();
        let mut rule = String::new();
        for (text, change) in
            [(with_newlines, "ended every line with LF"), (trimmed, "removed trailing spaces and blank lines")]
        {
            match self.objection(&text)? {
                None => return Ok(Tidied { text, changes: vec![change.into()] }),
                Some(objection) => rule = objection,
            }
        }
        Err(Invalid { place: None, rule }.into())
    }

    fn ask_checker(&self, checker: &Part, input: &str, expected: &str, actual: &str) -> Result<Check> {
        let files = [("input", input), ("output", actual), ("answer", expected)];
        let outcome =
            checker.run("", &Extras { arguments: &["input", "output", "answer", "/dev/stdout"], files: &files })?;
        let reason =
            [&outcome.stdout, &outcome.stderr].map(|words| words.trim()).into_iter().find(|words| !words.is_empty());
        match outcome.end {
            End::Finished => Ok(Check::Right),
            End::Status(1 | 2) if !CHECKER_BUGS.iter().any(|sign| outcome.stderr.contains(sign)) => {
                Ok(Check::Wrong(reason.map(|words| text::clip(text::tail(words, 1), 300).into_owned())))
            }
            _ => bail!(checker.breakdown(&outcome, reason.map(|words| format!("({})", text::clip(words, 200))), input)),
        }
    }
}

impl Problem for Folder {
    fn id(&self) -> &str {
        &self.id
    }

    fn title(&self) -> &str {
        self.layout.metadata.title.as_deref().unwrap_or("a problem folder")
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
        tidied.changes.extend(encoding.map(|name| format!("decoded {name}")));
        Ok(tidied)
    }

    fn cases(&self, plan: &Plan) -> Result<Box<dyn Cases + '_>> {
        Ok(Box::new(cases::Supply::new(self, plan)?))
    }

    fn answer(&self, input: &str) -> Result<String> {
        self.references.first().context("there is no reference")?.output(input, &Extras::default())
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
        Ok(())
    }

    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check> {
        let Some(checker) = &self.checker else {
            let verdict = Check::by_tokens(expected, actual);
            if verdict != Check::Right && self.layout.metadata.is_special_judge {
                bail!(
                    "cannot judge an output that differs from the reference's: metadata.yaml says isSpecialJudge, so several may be right, and the folder has no checker. The input was:\n{}",
                    text::excerpt(input)
                );
            }
            return Ok(verdict);
        };
        let verdict = self.ask_checker(checker, input, expected, actual)?;
        // A checker that rejects everything must not accuse anyone.
        if verdict != Check::Right
            && let Check::Wrong(reason) = self.ask_checker(checker, input, expected, expected)?
        {
            let reason = reason.unwrap_or("no reason given".into());
            bail!(
                "the checker {} is broken, or the reference is: it rejects the reference's own output ({reason}) on this input:\n{}",
                checker.name,
                text::excerpt(input)
            );
        }
        Ok(verdict)
    }

    fn size(&self, input: &str) -> Size {
        let weight = input.bytes().map(usize::from).sum();
        Size { bulk: input.len(), tie_breaks: [weight, 0], shape: Shape::Text { bytes: input.len() } }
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
