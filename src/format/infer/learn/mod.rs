//! Learns a format's rules and bounds by showing probes to a validator.
//!
//! A habit is dropped only when a valid input breaks it, and a bound moves only
//! to a value that a valid input had, but for a size's, which `complaints` may raise.

mod bounds;
mod complaints;
mod drawing;
mod edits;
mod frontier;
mod habits;
mod oracle;
mod pairs;
mod plan;
mod probe;
mod stream;
mod totals;

use super::candidates;
use super::corpus::Corpus;
use super::draft::{Draft, Kind};
use super::formula::FieldId;
use super::layout::{Layout, Role};
use super::loose::loose;
use super::survey::Survey;
use super::watcher::Watcher;
use anyhow::Result;
use oracle::{Answer, Oracle, Validator};
use plan::Plan;

const LAYOUTS_TRIED: usize = 5;
/// No layout fits this many examples by chance, nor a large one.
const EXAMPLES_TO_TRUST_A_LAYOUT: usize = 10;
/// A template with sizes of at least this leaves room for a change.
const ROOMY_SIZE: i64 = 3;
/// Hundreds of probes are made from a template, so it should be no larger.
const MAX_TEMPLATE_BYTES: usize = 1 << 16;
/// The sizes to try for a template where there is none.
const SMALL_SIZES: [i64; 2] = [6, 50];

pub fn draft(corpus: &Corpus, layouts: &[Layout], validator: Validator) -> Result<Option<Draft>> {
    let mut oracle = Oracle::new(validator);
    let Some(layout) = best_layout(corpus, layouts, &mut oracle)? else {
        return Ok(None);
    };
    let enlarged = with_small_example(corpus, layout, &mut oracle)?;
    let corpus = enlarged.as_ref().unwrap_or(corpus);
    let Some(mut learner) = Learner::new(corpus, layout, &mut oracle) else {
        return Ok(None);
    };
    // Some rules can be broken only near the lower bounds, and some hide those bounds.
    for _ in 0..2 {
        learner.drop_habits()?;
        learner.lower_bounds()?;
    }
    learner.alphabets()?;
    learner.upper_bounds()?;
    learner.totals()?;
    learner.unreached_bounds();
    Ok(Some(learner.draft))
}

/// The first layout whose counts can all be changed, or else the first.
fn best_layout<'a>(
    corpus: &Corpus,
    layouts: &'a [Layout],
    oracle: &mut Oracle,
) -> Result<Option<&'a Layout>> {
    let is_small = corpus.has_example_within(MAX_TEMPLATE_BYTES);
    if corpus.examples.len() >= EXAMPLES_TO_TRUST_A_LAYOUT || !is_small {
        return Ok(layouts.first());
    }
    for (rank, layout) in layouts.iter().enumerate().take(LAYOUTS_TRIED) {
        let Some(mut learner) = Learner::new(corpus, layout, oracle) else {
            continue;
        };
        let outcomes = learner.resize_counts()?;
        // A layout without counts passes unexamined, which is no reason to prefer it.
        if !outcomes.contains(&false) && (rank == 0 || !outcomes.is_empty()) {
            return Ok(Some(layout));
        }
    }
    Ok(layouts.first())
}

/// The examples and a small valid one more, if they are all too large to make many probes from.
fn with_small_example(
    corpus: &Corpus,
    layout: &Layout,
    oracle: &mut Oracle,
) -> Result<Option<Corpus>> {
    if corpus.has_example_within(MAX_TEMPLATE_BYTES) {
        return Ok(None);
    }
    let Some(survey) = Survey::read(corpus, layout) else {
        return Ok(None);
    };
    let Some(draft) = candidates::tightest(layout, &survey) else {
        return Ok(None);
    };
    for size in SMALL_SIZES {
        let mut plan = Plan::default();
        let sizes = draft.ids().filter(|&field| draft.is_size(field));
        plan.preferences
            .extend(sizes.map(|field| (field, size.min(draft.fields[field].high))));
        // Rules that held by chance in large examples may leave no room for a small one.
        for draft in [&draft, &loose(draft.clone())] {
            let Some(probe) = probe::write(draft, &survey, &plan, MAX_TEMPLATE_BYTES) else {
                continue;
            };
            if oracle.ask(&probe)? == Answer::Valid {
                let mut texts: Vec<_> = corpus.texts().collect();
                texts.push(&probe);
                return Ok(Corpus::new(&texts));
            }
        }
    }
    Ok(None)
}

struct Learner<'a, 'v> {
    draft: Draft,
    survey: Survey<'a>,
    /// Watches the habits that the examples began with.
    watcher: Watcher,
    oracle: &'a mut Oracle<'v>,
    /// Examples to build probes from, the most useful first.
    templates: Vec<usize>,
    /// Makes every field as small as the validator allows, so that one can be large.
    lean: Plan,
}

impl<'a, 'v> Learner<'a, 'v> {
    fn new(corpus: &'a Corpus, layout: &Layout, oracle: &'a mut Oracle<'v>) -> Option<Self> {
        let survey = Survey::read(corpus, layout)?;
        let draft = candidates::tightest(layout, &survey)?;
        let watcher = Watcher::of(&draft, draft.habits.clone())?;
        let is_cramped = |field: FieldId, example: usize| {
            let column = &survey.columns[field];
            let within = column.within(&corpus.examples[example].bytes);
            let roomy = ROOMY_SIZE.min(draft.fields[field].high);
            let first = column.measures[within].first();
            first.is_none_or(|&measure| draft.is_size(field) && measure < roomy)
        };
        let mut templates: Vec<_> = (0..corpus.examples.len()).collect();
        templates.sort_by_cached_key(|&example| {
            let bytes = corpus.examples[example].bytes.len();
            let cramped = draft.ids().filter(|&field| is_cramped(field, example));
            (bytes > MAX_TEMPLATE_BYTES, cramped.count(), bytes)
        });
        Some(Self {
            draft,
            survey,
            watcher,
            oracle,
            templates,
            lean: Plan::default(),
        })
    }

    /// The plan that gives the best template back unchanged.
    fn plain_plan(&self) -> Plan {
        Plan::of(self.templates[0])
    }

    fn ask(&mut self, plan: &Plan) -> Result<Answer> {
        match probe::write(&self.draft, &self.survey, plan, self.oracle.room()) {
            Some(probe) => self.oracle.ask(&probe),
            None => Ok(Answer::Unknown),
        }
    }

    fn accepts(&mut self, plan: &Plan) -> Result<bool> {
        Ok(self.ask(plan)? == Answer::Valid)
    }

    /// For each count, whether the input stays valid when that alone is a little off.
    fn resize_counts(&mut self) -> Result<Vec<bool>> {
        let mut outcomes = Vec::new();
        for field in self.draft.ids() {
            if !self.draft.is_size(field) || self.draft.fields[field].kind == Kind::Word {
                continue;
            }
            let plan = self.plain_plan();
            let measure = self.first_measure(field, &plan);
            // Many validators never look past the end, so extra rows that nothing counts prove nothing.
            let is_uncounted = self.draft.fields[field].site.role == Role::Counter;
            let shifts: &[i64] = match is_uncounted && measure > 1 {
                true => &[-1, -2],
                false => &[2, -2, 1, -1],
            };
            let sizes = shifts.iter().map(|&shift| measure.saturating_add(shift));
            let mut is_valid = false;
            for size in sizes.filter(|&size| size > 0) {
                is_valid = is_valid || self.accepts(&plan.with_pin(field, size))?;
            }
            outcomes.push(is_valid);
        }
        Ok(outcomes)
    }

    /// What a field starts as in a plan's template.
    fn first_measure(&self, field: FieldId, plan: &Plan) -> i64 {
        let column = &self.survey.columns[field];
        let within = column.within(&self.survey.corpus.examples[plan.template].bytes);
        let first = column.measures[within].first();
        first.copied().unwrap_or(self.draft.fields[field].low)
    }
}
