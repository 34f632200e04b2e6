//! Programs that print an input for each seed.

use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::model::{Control, End, Entropy, Invalid, Listing, Outcome, text};
use crate::problem::{Batch, Case, Format, Plan, Provenance, Source, Stream};
use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// A default run must finish one batch.
const BATCH: usize = 100;
const SEED_BOUND: usize = 1_000_000_000;
/// A generator with two possible outputs fails this many tries once in 2^23 runs.
const SEEDS_TO_DIFFER: u64 = 24;
/// A generator that has failed gets this many more seeds, and may fail on a few of them.
const SEEDS_TO_WEIGH: u64 = 200;
const RARE_FAILURES: usize = 8;
/// With no failure among this many, the rest are spared.
const FLAWLESS_SEEDS: u64 = 60;
/// Some generators take their argument for the number of a test, so each gets 0, 1, 2 and so on up to this.
const COUNTED_SEEDS: u64 = 10;
const SPARE_SEEDS: u64 = 8;
const EXAMPLES: u64 = 200;
/// Bounds on the examples, for generators that are slow or print a lot.
const EXAMPLE_TIME: Duration = Duration::from_secs(4);
const EXAMPLE_BYTES: usize = 16 << 20;

/// A generator's own failure on one seed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadSeed(String);

/// The case that the program `kind` printed on the occasion `name`.
pub(super) fn printed_case(
    format: &dyn Format,
    control: &Control,
    printed: &str,
    kind: &str,
    name: &str,
) -> Result<Case> {
    let tidied = format
        .accept(printed)
        .map_err(|error| match error.downcast::<Invalid>() {
            Ok(invalid) => {
                let shown = text::excerpt(printed);
                BadSeed(format!(
                    "the generator {name} made an invalid input: {invalid}\n{shown}"
                ))
                .into()
            }
            Err(other) => other,
        })?;
    if !tidied.changes.is_empty() && format.can_validate() {
        let changes = tidied.changes.join(", ");
        control.note(format!(
            "the generator {kind} prints spacing that had to be mended: {changes}"
        ));
    }
    Ok(Case::new(tidied.text, kind, Provenance::Generated).named(name))
}

struct Generator {
    program: Arc<Trusted>,
    /// Known once it has failed.
    fails_rarely: OnceLock<bool>,
}

/// The word that a generator gets for a run's seed and a case's index.
fn seed_word(seed: u64, index: u64) -> String {
    Entropy::new(seed, "generator", index)
        .below(SEED_BOUND)
        .to_string()
}

pub struct Generators {
    generators: Vec<Generator>,
    format: Arc<dyn Format>,
    control: Control,
    examples: OnceLock<Vec<Arc<str>>>,
}

impl Generators {
    pub fn new(programs: Vec<Arc<Trusted>>, format: Arc<dyn Format>, control: &Control) -> Self {
        let generators = programs.into_iter().map(|program| Generator {
            program,
            fails_rarely: OnceLock::new(),
        });
        Self {
            generators: generators.collect(),
            format,
            control: control.clone(),
            examples: OnceLock::new(),
        }
    }

    fn run(&self, generator: &Generator, word: &str) -> Result<Outcome> {
        let io = Io {
            arguments: &[word],
            ..Io::default()
        };
        generator.program.run(io, Care::Usual, &self.control.cancel)
    }

    /// The error is a [`BadSeed`] if another seed might do.
    fn attempt(&self, generator: &Generator, word: &str) -> Result<Case> {
        let outcome = self.run(generator, word)?;
        let occasion = format!(" with the seed {word}");
        let breakdown = || generator.program.breakdown(&outcome, &occasion, "");
        if outcome.end.is_crash() {
            bail!(BadSeed(breakdown()));
        } else if outcome.end != End::Finished {
            // Trying more seeds on a generator that gets stuck would take minutes.
            bail!(breakdown());
        }
        let name = generator.program.name();
        printed_case(
            self.format.as_ref(),
            &self.control,
            &outcome.stdout,
            name,
            &format!("{name}{occasion}"),
        )
    }

    fn check_use_of_seed(&self, generator: &Generator) -> Result<()> {
        let name = generator.program.name();
        let output = |index| self.run(generator, &seed_word(0, index));
        let first = output(0)?;
        // A failure is for the search to weigh.
        if first.end != End::Finished {
            return Ok(());
        }
        if !output(0)?.matches(&first) {
            self.control.note(format!(
                "the generator {name} ignores its seed: the same seed gave two inputs, so --seed \
                 cannot repeat this run"
            ));
            return Ok(());
        }
        let counted = (0..COUNTED_SEEDS).map(|number| number.to_string());
        let mut words = (1..SEEDS_TO_DIFFER)
            .map(|index| seed_word(0, index))
            .chain(counted);
        if words.all(|word| {
            self.run(generator, &word)
                .is_ok_and(|other| other.matches(&first))
        }) {
            bail!(
                "the generator {name} ignores its seed: {SEEDS_TO_DIFFER} seeds gave the same input. \
                 The seed is its last argument, so use that in place of the clock or a constant: \
                 srand(atoi(argv[argc - 1])), or random.seed(int(sys.argv[-1])). In a folder, a \
                 generator of one input is named singlegen*"
            );
        }
        Ok(())
    }

    fn fails_rarely(&self, generator: &Generator) -> bool {
        let mut failures = 0;
        for index in 0..SEEDS_TO_WEIGH {
            let attempt = self.attempt(generator, &seed_word(0, index));
            failures += usize::from(attempt.is_err_and(|error| error.is::<BadSeed>()));
            if failures > RARE_FAILURES || self.control.is_interrupted() {
                return false;
            } else if failures == 0 && index + 1 == FLAWLESS_SEEDS {
                break;
            }
        }
        true
    }

    /// A generator that fails on rare seeds is named, and gets another. One that fails often is broken.
    fn case(&self, generator: &Generator, seed: u64, index: u64) -> Result<Case> {
        let error = match self.attempt(generator, &seed_word(seed, index)) {
            Err(error) if error.is::<BadSeed>() => error,
            result => return result,
        };
        let weigh = || {
            let is_rare = self.fails_rarely(generator);
            if is_rare {
                self.control.note(format!(
                    "{error:#}\nIt fails on only a few seeds, so those are replaced."
                ));
            }
            is_rare
        };
        if *generator.fails_rarely.get_or_init(weigh) {
            for spare in 1..=SPARE_SEEDS {
                match self.attempt(generator, &seed_word(seed.wrapping_add(spare << 32), index)) {
                    Err(error) if error.is::<BadSeed>() => {}
                    result => return result,
                }
            }
        }
        Err(error)
    }

    fn make_examples(&self) -> Vec<Arc<str>> {
        const AT_ONCE: u64 = 8;
        let started = Instant::now();
        let mut examples: Vec<Arc<str>> = Vec::new();
        for first in (0..EXAMPLES).step_by(AT_ONCE as usize) {
            let bytes: usize = examples.iter().map(|example| example.len()).sum();
            if (started.elapsed() > EXAMPLE_TIME && !self.control.is_repeatable)
                || bytes > EXAMPLE_BYTES
                || self.control.is_interrupted()
            {
                break;
            }
            // A generator that fails is the search's to report; here it only means one example fewer.
            let example = |index: u64| {
                let generator = &self.generators[index as usize % self.generators.len()];
                Some(self.attempt(generator, &seed_word(0, index)).ok()?.input)
            };
            examples.par_extend((first..first + AT_ONCE).into_par_iter().filter_map(example));
        }
        examples
    }
}

impl Source for Generators {
    fn families(&self) -> Vec<Listing> {
        let listing = |generator: &Generator| {
            Listing::new(generator.program.name(), "a generator that takes a seed")
        };
        self.generators.iter().map(listing).collect()
    }

    fn open<'a>(&'a self, plan: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        let wanted = self
            .generators
            .iter()
            .filter(|generator| plan.wants(generator.program.name()));
        Ok(Box::new(Seeded {
            source: self,
            wanted: wanted.collect(),
            seed: plan.seed,
            made: 0,
        }))
    }

    fn examples(&self) -> Vec<Arc<str>> {
        self.examples.get_or_init(|| self.make_examples()).clone()
    }
}

struct Seeded<'a> {
    source: &'a Generators,
    wanted: Vec<&'a Generator>,
    seed: u64,
    made: usize,
}

impl<'a> Stream<'a> for Seeded<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let Self {
            source, seed, made, ..
        } = *self;
        if made == 0 {
            let checks: Vec<_> = self
                .wanted
                .par_iter()
                .map(|generator| source.check_use_of_seed(generator))
                .collect();
            checks.into_iter().collect::<Result<()>>()?;
        }
        self.made += BATCH;
        let wanted = self.wanted.clone();
        Ok(Some(
            Batch::new(BATCH, move |offset| {
                let index = (made + offset) as u64;
                // Every other case at the start, since the first is the one that a plain `gen` prints.
                let (number, turn) = (
                    index / 2 / wanted.len() as u64,
                    (index / 2) as usize % wanted.len(),
                );
                if index % 2 == 1
                    && number < COUNTED_SEEDS
                    && let Ok(case) = source.attempt(wanted[turn], &number.to_string())
                {
                    return Ok(Some(case));
                }
                let generator = Entropy::new(seed, "turn", index)
                    .pick(&wanted)
                    .context("there is no generator")?;
                source.case(generator, seed, index).map(Some)
            })
            .made_up("generated input"),
        ))
    }

    fn has_essentials(&self) -> bool {
        self.made == 0
    }
}
