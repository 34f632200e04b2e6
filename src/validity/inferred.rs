//! The `Spec` of a problem for which nobody wrote one. Each part is worked out once, when it is
//! first needed, since most wrong programs fail before that.

use super::{TextFormat, Validator};
use crate::format::infer::{self, Doubling, Guess, Inferred, Width};
use crate::format::{Instance, Spec};
use crate::model::{Control, Stray};
use crate::problem::{Format, Source};
use anyhow::Result;
use std::sync::{Arc, OnceLock, Weak};

/// How many inputs are made before a guess widens to each of these.
const WIDENINGS: [(usize, Width); 3] = [(0, Width::Tight), (100, Width::Near), (600, Width::Wide)];

/// Where the `Spec` comes from that new inputs are made by.
pub enum Origin {
    /// The user wrote it.
    Stated,
    /// It is learned from the examples and from the validator, which approves every input.
    Learned,
    /// It is guessed from the examples alone.
    Guessed,
}

#[derive(Default)]
pub struct Inference {
    /// The sources of the problem's own inputs. They hold the format in turn, so these are weak.
    sources: OnceLock<Vec<Weak<dyn Source>>>,
    /// Unset if no inputs are made.
    origin: OnceLock<Origin>,
    examples: OnceLock<Vec<Arc<str>>>,
    learned: OnceLock<Option<Spec>>,
    guess: OnceLock<Option<Guess>>,
    is_guess_shown: OnceLock<()>,
    /// The layout alone, which takes no question to the validator.
    outline: OnceLock<Option<Spec>>,
    are_lines_tests: OnceLock<bool>,
}

/// As `OnceLock::get_or_init`, but it holds no lock while it works: the work may run programs on
/// the very workers that would wait for it.
fn once<T>(cell: &OnceLock<T>, work_out: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work_out();
        cell.get_or_init(|| value)
    })
}

/// The format of `examples`, with its bounds learned from `format`'s validator if it has one.
pub fn infer_format(examples: &[Arc<str>], format: &dyn Format) -> Result<Option<Inferred>> {
    let examples = Vec::from_iter(examples.iter().map(AsRef::as_ref));
    if format.can_validate() {
        infer::with_validator(&examples, &|input| format.reply_to(input))
    } else {
        Ok(Guess::of(&examples).map(Guess::into_wide))
    }
}

impl TextFormat {
    /// Says whose inputs are the examples, and how new ones are made, if any are.
    pub fn infer_from(&self, sources: &[Arc<dyn Source>], origin: Option<Origin>) {
        let inference = &self.inference;
        _ = inference
            .sources
            .set(sources.iter().map(Arc::downgrade).collect());
        _ = origin.map(|origin| inference.origin.set(origin));
    }

    /// A fair sample of the problem's own inputs.
    pub fn examples(&self) -> &[Arc<str>] {
        once(&self.inference.examples, || {
            let sources = self.inference.sources.get().into_iter().flatten();
            Vec::from_iter(
                sources
                    .filter_map(Weak::upgrade)
                    .flat_map(|source| source.examples()),
            )
        })
        .as_slice()
    }

    pub(super) fn example_texts(&self) -> Vec<&str> {
        self.examples().iter().map(AsRef::as_ref).collect()
    }

    /// The `Spec` to make inputs by, once this many have been made.
    pub fn spec_after(&self, made: usize, control: &Control) -> Result<Option<&Spec>> {
        match self.inference.origin.get() {
            None | Some(Origin::Stated) => Ok(self.spec.as_ref()),
            Some(Origin::Learned) if !self.can_validate() => Ok(None),
            Some(Origin::Learned) => {
                if self.inference.learned.get().is_none() {
                    _ = self.inference.learned.set(self.learn(control)?);
                }
                Ok(self.inference.learned.get().and_then(Option::as_ref))
            }
            Some(Origin::Guessed) => {
                let guess = self.guess();
                once(&self.inference.is_guess_shown, || {
                    show_guess(guess, control)
                });
                let due = WIDENINGS.iter().rfind(|(after, _)| made >= *after);
                Ok(guess.zip(due).map(|(guess, due)| &guess.format(due.1).spec))
            }
        }
    }

    fn learn(&self, control: &Control) -> Result<Option<Spec>> {
        let _busy = control.busy("learning the input's format and bounds");
        let examples = self.examples();
        // A slow validator must not use up the search's time before it has made an input.
        let _pause = control.clock.pause();
        let mut fresh = None;
        let mut learn = || {
            fresh = infer_format(examples, self)?;
            // What was learned before an interrupt must not be remembered as the whole.
            control.cancel.check()?;
            Ok(fresh.as_ref().map(|inferred| inferred.text.clone()))
        };
        let text = match self.validator.as_ref().and_then(Validator::sole_program) {
            Some(program) => program.remembered(&self.example_texts(), learn)?,
            None => learn()?,
        };
        let learned = match (fresh, text) {
            (None, Some(remembered)) => Some(Inferred::parse(remembered)?),
            (fresh, _) => fresh,
        };
        warn_of_gaps(learned.as_ref(), control);
        Ok(learned.map(|learned| learned.spec))
    }

    pub(super) fn guess(&self) -> Option<&Guess> {
        let guess = || {
            let mut examples = self.example_texts();
            let doubled = infer::doubled_example(&examples, |it| self.answers_twice(it));
            let doubled = doubled.unwrap_or_default();
            examples.extend(doubled.as_deref());
            Guess::of(&examples)
        };
        once(&self.inference.guess, guess).as_ref()
    }

    /// Whether the oracle answers the repeated lines too, which it does only if they were counted.
    fn answers_twice(&self, doubling: &Doubling) -> Result<bool> {
        let Some(once) = self.answer(doubling.original)? else {
            return Ok(false);
        };
        let goes_on = |twice: Arc<str>| {
            let added = twice.strip_prefix(&*once).unwrap_or_default();
            !added.trim().is_empty() && added.lines().count() == once.lines().count()
        };
        Ok(self.answer(doubling.doubled)?.is_some_and(goes_on))
    }

    /// The `Spec` that was stated, or that has been learned by now.
    pub(super) fn bounded_spec(&self) -> Option<&Spec> {
        self.spec
            .as_ref()
            .or(self.inference.learned.get().and_then(Option::as_ref))
    }

    /// The input as the problem's own `Spec` reads it. Nothing is learned for the sake of this.
    pub(super) fn instance(&self, input: &str) -> Option<Instance> {
        let read = |spec: &Option<Spec>| spec.as_ref()?.read(input).ok();
        if self.spec.is_some() {
            return read(&self.spec);
        }
        let outline = || infer::outline(&self.example_texts());
        let learned = self.inference.learned.get().and_then(read);
        learned.or_else(|| read(once(&self.inference.outline, || Some(outline()?.spec))))
    }

    pub(super) fn makes_guesses(&self) -> bool {
        matches!(self.inference.origin.get(), Some(Origin::Guessed))
    }

    pub(super) fn stray_of(&self, input: &str) -> Option<Stray> {
        Some(self.makes_guesses().then(|| self.guess())??.stray(input))
    }

    pub(super) fn guessed_count_of(&self, input: &str) -> Option<Stray> {
        // Every input is then the problem's own.
        self.inference.origin.get()?;
        let instance = self.instance(input)?;
        let examples = self.examples().iter();
        let examples = Vec::from_iter(examples.flat_map(|text| instance.spec().read(text)));
        // If that cannot be found out, the count must not accuse.
        let ask = || self.are_rows_tests(input).unwrap_or(true);
        let are_lines_tests =
            instance.is_open_list() && *once(&self.inference.are_lines_tests, ask);
        instance.excess_count(&examples, are_lines_tests)
    }
}

fn show_guess(guess: Option<&Guess>, control: &Control) {
    let widest = guess.map(|guess| guess.format(Width::Wide));
    if let Some(widest) = widest {
        let lines = widest.text.lines().filter(|line| !line.starts_with('#'));
        control.note(format!(
            "assuming this format; correct it by the statement, and pass it as --format:\n  {}",
            Vec::from_iter(lines.map(str::trim)).join("\n  ")
        ));
    }
    warn_of_gaps(widest, control);
}

/// Says what the search will not try, because it could not be inferred.
fn warn_of_gaps(inferred: Option<&Inferred>, control: &Control) {
    let Some(inferred) = inferred else {
        return control.warn(
            "the input's format could not be told from its examples, so no other inputs were \
             made, and none larger. Give it with --format",
        );
    };
    tracing::debug!("the format is\n{}", inferred.text);
    if inferred.spec.takes_numbers_for_text() {
        control.warn(
            "the layout of the input's numbers could not be told from its examples, so no \
             larger inputs were made. Give it with --format",
        );
    }
    inferred.remarks().for_each(|remark| control.note(remark));
}
