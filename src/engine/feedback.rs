//! Finds out what an input made the programs do, for the sources to learn from.
//!
//! Traced builds only guide: no verdict, time or memory figure comes from them.

use crate::exec::policy::{Care, Run};
use crate::exec::{Executor, Io, Program};
use crate::lang::Trace;
use crate::model::{Cancel, lock};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A trace stops itself long before this, unless the program is stuck in a library.
const PATIENCE: Duration = Duration::from_secs(2);
/// Answers up to this are each a feature of their own; larger ones count by their magnitude.
const EXACT_ANSWERS: u128 = 32;
const TELLING_ANSWER_TOKENS: usize = 2;
/// Longer words are data, and shorter ones verdicts such as YES.
const LONGEST_VERDICT: usize = 12;

/// Something that happened in a run.
#[derive(Hash)]
enum Feature<'a> {
    Site {
        is_subject: bool,
        site: u32,
        count: u32,
    },
    Number {
        place: usize,
        is_negative: bool,
        magnitude: u128,
    },
    Word {
        place: usize,
        word: Option<&'a str>,
    },
    Tokens(u32),
    Work(u128),
}

impl Feature<'_> {
    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// A number without all but its three leading bits.
fn rounded(number: u128) -> u128 {
    let dropped = (number | 1).ilog2().saturating_sub(2);
    number >> dropped << dropped
}

/// Counts of up to 12 are told apart, since bounds on steps are often near 10; larger ones by powers of two.
fn count_class(count: u64) -> u32 {
    const EXACT_COUNTS: u32 = 12;
    if count <= EXACT_COUNTS.into() {
        count as u32
    } else {
        EXACT_COUNTS + count.ilog2()
    }
}

pub fn greatest_magnitude(answer: &str) -> u128 {
    let tokens = answer.split_ascii_whitespace();
    let integers = tokens.filter_map(|token| token.parse::<i128>().ok());
    integers.map(i128::unsigned_abs).max().unwrap_or(0)
}

pub fn answer_features(answer: &str) -> Vec<u64> {
    let tokens = answer.split_ascii_whitespace();
    let mut features = vec![Feature::Tokens(count_class(tokens.clone().count() as u64)).digest()];
    for (place, token) in tokens.take(TELLING_ANSWER_TOKENS).enumerate() {
        let feature = match token.parse::<i128>() {
            Ok(value) => {
                let size = value.unsigned_abs();
                let magnitude = if size <= EXACT_ANSWERS {
                    size
                } else {
                    1 << size.ilog2()
                };
                Feature::Number {
                    place,
                    is_negative: value < 0,
                    magnitude,
                }
            }
            Err(_) => {
                let is_verdict = token.len() <= LONGEST_VERDICT
                    && !token.contains(|mark: char| mark.is_ascii_digit());
                Feature::Word {
                    place,
                    word: Some(token).filter(|_| is_verdict && place == 0),
                }
            }
        };
        features.push(feature.digest());
    }
    features
}

/// What the traced builds saw on one input.
#[derive(Default)]
pub struct Traced {
    pub features: Vec<u64>,
    /// Where the subject's blocks that ran start.
    pub sites: Vec<u32>,
    /// The blocks that the subject ran; `u64::MAX` if there were too many to count.
    pub work: u64,
    pub memory: u64,
}

/// Traced builds of the subject and of the reference. One that cannot be built is left out.
pub struct Tracers {
    subject: Option<Program>,
    reference: Option<Program>,
    reached: Mutex<HashSet<u32>>,
    has_whole_trace: AtomicBool,
}

impl Tracers {
    pub fn new(subject: Option<Program>, reference: Option<Program>) -> Self {
        Self {
            subject,
            reference,
            reached: Mutex::default(),
            has_whole_trace: AtomicBool::new(false),
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.subject.iter().chain(&self.reference)
    }

    /// The reference is traced only on an input that it has answered.
    pub fn trace(&self, input: &str, is_answered: bool, cancel: &Cancel) -> Traced {
        let mut traced = Traced::default();
        let reference = self
            .reference
            .iter()
            .filter(|_| is_answered)
            .map(|program| (false, program));
        for (is_subject, program) in self
            .subject
            .iter()
            .map(|program| (true, program))
            .chain(reference)
        {
            let Some(trace) = trace_of(program, input, cancel) else {
                continue;
            };
            let own = trace
                .counts
                .iter()
                .filter(|(site, _)| program.sites().is_some_and(|sites| sites.contains(*site)));
            let feature = |&(site, count): &(u32, u64)| {
                Feature::Site {
                    is_subject,
                    site,
                    count: count_class(count),
                }
                .digest()
            };
            traced.features.extend(own.clone().map(feature));
            if is_subject {
                traced.sites = own.map(|&(site, _)| site).collect();
                lock(&self.reached).extend(&traced.sites);
                self.has_whole_trace.fetch_or(!trace.is_cut_short, Relaxed);
                traced.memory = trace.memory;
                traced.work = if trace.is_cut_short {
                    u64::MAX
                } else {
                    trace.blocks
                };
                traced
                    .features
                    .push(Feature::Work(rounded(trace.blocks.into())).digest());
            }
        }
        traced
    }

    /// The subject's lines on which a block starts, and no block ever ran.
    pub fn unreached_lines(&self) -> Vec<usize> {
        let sites = self.subject.as_ref().and_then(Program::sites);
        // What lies past the point where a trace was cut short may well have run.
        let sites = sites.filter(|_| self.has_whole_trace.load(Relaxed));
        sites.map_or(Vec::new(), |sites| {
            sites.unreached_lines(&lock(&self.reached))
        })
    }
}

fn trace_of(program: &Program, input: &str, cancel: &Cancel) -> Option<Trace> {
    let run = Run {
        executor: program,
        io: Io::input(input),
        limits: program.limits().within(PATIENCE),
        cancel,
    };
    Trace::in_output(&run.assessed(Care::Quick, Ok).ok()?.stdout)
}
