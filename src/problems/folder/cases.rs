//! A folder's cases in order: its stored inputs, some generated ones, the
//! single generators, then generated ones without end.

use super::Folder;
use super::layout::{Fixed, answer_file};
use super::part::Part;
use crate::interrupt;
use crate::model::Entropy;
use crate::model::files;
use crate::model::outcome::End;
use crate::model::text;
use crate::problem::{Case, Cases, Invalid, Listing, Plan, Tidied};
use crate::runner::Extras;
use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use std::path::Path;
use std::sync::OnceLock;

const STORED: &str = "stored";
const GENERATED_BEFORE_SINGLES: usize = 100;
const SEED_BOUND: usize = 1_000_000_000;
/// A generator with two possible outputs fails this many tries once in 2^23 runs.
const SEEDS_TO_DIFFER: u64 = 24;
/// A generator that has failed gets this many more seeds, and may fail on a few of them.
const SEEDS_TO_WEIGH: u64 = 200;
const RARE_FAILURES: usize = 8;
/// With no failure among this many, the rest are spared.
const FLAWLESS_SEEDS: u64 = 60;
const SPARE_SEEDS: u64 = 8;
/// Larger inputs are the ones that probe time and memory.
const HEAVY_BYTES: usize = 1 << 16;

pub fn families(folder: &Folder) -> Vec<Listing> {
    let listing = |name: &str, about: &str| Listing {
        name: name.into(),
        about: about.into(),
    };
    let count = folder.layout.fixed.len();
    let stored = (count > 0).then(|| listing(STORED, &text::counted(count, "stored input")));
    let seeded = folder
        .generators
        .iter()
        .map(|part| listing(&part.name, "a generator that takes a seed"));
    let single = folder
        .single_generators
        .iter()
        .map(|part| listing(&part.name, "a generator of one input"));
    stored.into_iter().chain(seeded).chain(single).collect()
}

enum Slot<'a> {
    Empty,
    Stored(&'a Fixed),
    Single(&'a Part),
    Seeded,
}

pub struct Supply<'a> {
    folder: &'a Folder,
    seed: u64,
    /// Each with whether it fails on rare seeds only, once it has failed.
    generators: Vec<(&'a Part, OnceLock<bool>)>,
    slots: Vec<Slot<'a>>,
}

fn seed_word(seed: u64, index: u64) -> String {
    Entropy::new(seed, "generator", index)
        .below(SEED_BOUND)
        .to_string()
}

/// A generator's raw output for a run's seed and a case's index.
pub fn generate(generator: &Part, seed: u64, index: u64) -> Result<String> {
    generator.output(
        "",
        &Extras {
            arguments: &[&seed_word(seed, index)],
            files: &[],
        },
    )
}

fn check_use_of_seed(folder: &Folder, generator: &Part) -> Result<()> {
    // A failure is for the search to weigh.
    let Ok(first) = generate(generator, 0, 0) else {
        return Ok(());
    };
    if generate(generator, 0, 0)? != first {
        let note = format!(
            "the generator {} ignores its seed: the same seed gave two inputs, so --seed cannot repeat this run",
            generator.name
        );
        folder.note(note);
        return Ok(());
    }
    if !(1..SEEDS_TO_DIFFER)
        .all(|index| generate(generator, 0, index).is_ok_and(|text| text == first))
    {
        return Ok(());
    }
    bail!(
        "the generator {} ignores its seed: {SEEDS_TO_DIFFER} seeds gave the same input. The seed is its first argument; a generator of one input is named singlegen*",
        generator.name
    )
}

impl<'a> Supply<'a> {
    pub fn new(folder: &'a Folder, plan: &Plan) -> Result<Self> {
        if plan.max_side.is_some() {
            folder.note(
                "--max-side has no effect on a problem folder: its generators decide the sizes",
            );
        }
        let known = families(folder);
        if let Some(name) = plan
            .family
            .as_ref()
            .filter(|name| known.iter().all(|family| family.name != **name))
        {
            bail!(
                "this folder has no family \"{name}\".{}",
                text::suggestion(name, known.iter().map(|family| family.name.as_str()))
            );
        }
        let is_wanted = |name: &str| plan.family.as_deref().is_none_or(|family| family == name);
        let generators: Vec<_> = folder
            .generators
            .iter()
            .filter(|part| is_wanted(&part.name))
            .collect();
        generators
            .par_iter()
            .map(|generator| check_use_of_seed(folder, generator))
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<()>>()?;

        let mut stored: Vec<_> = folder
            .layout
            .fixed
            .iter()
            .filter(|_| is_wanted(STORED))
            .collect();
        stored.sort_by_key(|fixed| fixed.input.metadata().map_or(0, |facts| facts.len()));
        let mut slots: Vec<_> = stored.into_iter().map(Slot::Stored).collect();
        slots.extend(
            (0..GENERATED_BEFORE_SINGLES)
                .filter(|_| !generators.is_empty())
                .map(|_| Slot::Seeded),
        );
        slots.extend(
            folder
                .single_generators
                .iter()
                .filter(|part| is_wanted(&part.name))
                .map(Slot::Single),
        );
        match (slots.is_empty(), folder.layout.metadata.is_output_only) {
            (true, true) => slots.push(Slot::Empty),
            (true, false) => {
                bail!(
                    "{} has no inputs: add a generator*, singlegen*, testcase* or *.in file",
                    folder.path.display()
                )
            }
            _ if generators.is_empty() && plan.family.is_none() => {
                folder.note("this folder has no generator, so only its fixed inputs are run");
            }
            _ => {}
        }
        let generators = generators
            .into_iter()
            .map(|part| (part, OnceLock::new()))
            .collect();
        Ok(Self {
            folder,
            seed: plan.seed,
            generators,
            slots,
        })
    }

    /// The inner error is the generator's own failure on this seed.
    fn attempt(&self, part: &Part, seed: u64, index: u64) -> Result<Result<Case>> {
        let word = seed_word(seed, index);
        let extras = Extras {
            arguments: &[&word],
            files: &[],
        };
        let outcome = part.run("", &extras)?;
        // Trying more seeds on a generator that gets stuck would take minutes.
        let has_crashed = matches!(outcome.end, End::Status(_) | End::Signal(_));
        let name = format!("{} with the seed {word}", part.name);
        match part
            .finished(outcome, "", &extras)
            .and_then(|text| case(self.folder, text, &part.name, name, None))
        {
            Err(error) if !has_crashed && !error.is::<InvalidOutput>() => Err(error),
            result => Ok(result),
        }
    }

    fn fails_rarely(&self, part: &Part) -> bool {
        let mut failures = 0;
        for index in 0..SEEDS_TO_WEIGH {
            failures += usize::from(matches!(self.attempt(part, 0, index), Ok(Err(_))));
            if failures > RARE_FAILURES || interrupt::requested() {
                return false;
            } else if failures == 0 && index + 1 == FLAWLESS_SEEDS {
                break;
            }
        }
        true
    }

    /// A generator that fails on rare seeds is named, and gets another. One that fails often is broken.
    fn seeded(&self, index: u64) -> Result<Case> {
        let (part, fails_rarely) = Entropy::new(self.seed, "turn", index)
            .pick(&self.generators)
            .context("there is no generator")?;
        let error = match self.attempt(part, self.seed, index)? {
            Ok(case) => return Ok(case),
            Err(error) => error,
        };
        let weigh = || {
            let is_rare = self.fails_rarely(part);
            if is_rare {
                self.folder.note(format!(
                    "{error:#}\nIt fails on only a few seeds, so those are replaced."
                ));
            }
            is_rare
        };
        if *fails_rarely.get_or_init(weigh) {
            for spare in 1..=SPARE_SEEDS {
                if let Ok(case) = self.attempt(part, self.seed.wrapping_add(spare << 32), index)? {
                    return Ok(case);
                }
            }
        }
        Err(error)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the generator {0} made an invalid input: {1}")]
struct InvalidOutput(String, String);

fn case(
    folder: &Folder,
    text: String,
    kind: &str,
    name: String,
    answer: Option<&Path>,
) -> Result<Case> {
    let shown = text::excerpt(&text);
    let Tidied {
        text: input,
        changes,
    } = folder
        .tidied(text)
        .map_err(|error| match error.downcast::<Invalid>() {
            Ok(invalid) if kind == STORED => {
                anyhow!("the stored input {name} is invalid: {invalid}")
            }
            Ok(invalid) => InvalidOutput(name.clone(), format!("{invalid}\n{shown}")).into(),
            Err(other) => other,
        })?;
    if kind != STORED && !changes.is_empty() && folder.validator.is_some() {
        folder.note(format!(
            "the generator {kind} prints spacing that had to be mended: {}",
            changes.join(", ")
        ));
    }
    let stated_answer = answer.map(read_text).transpose()?;
    Ok(Case {
        is_heavy: input.len() > HEAVY_BYTES,
        name: Some(name),
        stated_answer,
        ..Case::new(input, &kind.into())
    })
}

pub fn stored(folder: &Folder, fixed: &Fixed) -> Result<Case> {
    case(
        folder,
        read_text(&fixed.input)?,
        STORED,
        files::name_of(&fixed.input),
        fixed.answer.as_deref(),
    )
}

fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode(&text::read_file(path)?).0.into_owned())
}

impl Cases for Supply<'_> {
    fn get(&self, index: usize) -> Result<Option<Case>> {
        let case = match self.slots.get(index) {
            Some(Slot::Empty) => Case::new(String::new(), &"empty".into()),
            Some(Slot::Stored(fixed)) => stored(self.folder, fixed)?,
            Some(Slot::Single(part)) => {
                let answer = answer_file(&part.file.path);
                Case {
                    is_heavy: true,
                    ..case(
                        self.folder,
                        part.output("", &Extras::default())?,
                        &part.name,
                        part.name.clone(),
                        answer.as_deref(),
                    )?
                }
            }
            None if self.generators.is_empty() => return Ok(None),
            Some(Slot::Seeded) | None => self.seeded(index as u64)?,
        };
        Ok(Some(case))
    }

    fn essential(&self) -> usize {
        self.slots.len()
    }
}
