//! Drops the guessed rules that the validator does not demand, and widens alphabets.

use super::oracle::Answer;
use super::plan::Plan;
use super::{Learner, edits, probe};
use crate::format::infer::corpus::Corpus;
use crate::format::infer::draft::{CLASSES, Kind};
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::habit::{Comparison, Habit, Relation, Spot};
use crate::format::infer::layout::Role;
use crate::format::infer::survey::Survey;
use anyhow::Result;
use std::collections::BTreeMap;

const TEMPLATES_TRIED: usize = 2;
/// A size is not raised further than this only to break a rule.
const MAX_DEFIANT_SIZE: i64 = 2_000;
/// If a word may hold these, it may hold any printable character.
const RARE_PUNCTUATION: [char; 2] = ['~', '\\'];

impl Learner<'_, '_> {
    pub fn drop_habits(&mut self) -> Result<()> {
        for habit in self.draft.habits.clone() {
            self.oracle.start_question();
            let edited = edits::breaking(&self.survey, &habit);
            self.refute(&habit, edited)?;
            for plan in self.defiant_plans(&habit) {
                if self.draft.habits.contains(&habit) {
                    let room = self.oracle.room();
                    let built = probe::write(&self.draft, &self.survey, &plan, room);
                    self.refute(&habit, built)?;
                }
            }
        }
        Ok(())
    }

    /// Shows probes to the validator for as long as the rule stands.
    fn refute(&mut self, habit: &Habit, probes: impl IntoIterator<Item = String>) -> Result<()> {
        for probe in probes {
            if self.draft.habits.contains(habit) && self.oracle.ask(&probe)? == Answer::Valid {
                self.study(&probe);
            }
        }
        Ok(())
    }

    /// Takes a valid input as one more example.
    pub fn study(&mut self, valid: &str) {
        let corpus = Corpus::new(&[valid]);
        let read = |corpus| Survey::read_as(corpus, &self.draft.layout, &self.survey.kinds);
        let Some(survey) = corpus.as_ref().and_then(read) else {
            return;
        };
        for broken in self.watcher.broken(valid).unwrap_or_default() {
            self.draft.habits.retain(|habit| habit != broken.habit);
        }
        for (field, column) in self.draft.fields.iter_mut().zip(&survey.columns) {
            for &measure in &column.measures {
                field.low = field.low.min(measure);
                field.high = field.high.max(measure);
            }
        }
    }

    fn defiant_plans(&self, habit: &Habit) -> Vec<Plan> {
        let field = habit.subject();
        let mut plans = Vec::new();
        for &template in self.templates.iter().take(TEMPLATES_TRIED) {
            let plan = Plan::of(template);
            let measure = self.first_measure(field, &plan);
            let single = |measure: i64| BTreeMap::from([(field, measure)]);
            let pin_sets = match habit {
                Habit::Compare(comparison) => self.breaches(*comparison, &plan),
                Habit::Remainder { modulus, .. } => {
                    // A step of 2 keeps the parity, which may be the true rule.
                    let step = if *modulus == 2 { 1 } else { 2 };
                    let is_top = measure == self.draft.fields[field].high && measure > step;
                    vec![single(measure.saturating_add(if is_top {
                        -step
                    } else {
                        step
                    }))]
                }
                Habit::Among { words, .. } if self.draft.fields[field].kind == Kind::Integer => {
                    let is_gap = |value: &i64| !words.contains(&value.to_string());
                    let own = &self.draft.fields[field];
                    let gaps = [
                        (own.low..own.high).find(is_gap),
                        (own.low..own.high).rfind(is_gap),
                    ];
                    gaps.into_iter().flatten().map(single).collect()
                }
                _ => Vec::new(),
            };
            plans.extend(pin_sets.into_iter().map(|pins| Plan {
                pins,
                defies_habits: true,
                ..plan.clone()
            }));
        }
        plans
    }

    /// Pins that just break a comparison, with its formula as in the template or at an extreme.
    fn breaches(&self, comparison: Comparison, plan: &Plan) -> Vec<BTreeMap<FieldId, i64>> {
        let Comparison {
            field,
            relation,
            formula,
        } = comparison;
        let own = &self.draft.fields[field];
        let overstep = match relation {
            Relation::Equal | Relation::AtMost => 1,
            Relation::AtLeast => -1,
            Relation::Below | Relation::Above | Relation::Unequal => 0,
        };
        let breach = |operand: &dyn Fn(FieldId) -> i64| {
            let limit = formula.value(1, |id| Some(operand(id)))?;
            let beyond = limit.saturating_add(overstep);
            // Going further, to where the field is known to be welcome, breaks the rule as well.
            let measure = match relation {
                Relation::AtMost | Relation::Below => beyond.max(own.low),
                Relation::AtLeast | Relation::Above => beyond.min(own.high),
                Relation::Equal | Relation::Unequal => beyond,
            };
            let operands = formula.fields().into_iter().map(|id| (id, operand(id)));
            Some(operands.chain([(field, measure)]).collect())
        };
        let own_first = self.first_measure(field, plan);
        let towards_field = |id: FieldId| {
            let other = &self.draft.fields[id];
            let aim = match formula {
                Formula::Shifted(..) => own_first.saturating_sub(overstep),
                _ => super::ROOMY_SIZE,
            };
            aim.clamp(other.low, other.high)
        };
        let past_known = |_| own_first.saturating_sub(overstep);
        let breaches = [
            breach(&|id| self.first_measure(id, plan)),
            breach(&towards_field),
            breach(&past_known)
                .filter(|_| formula.plain().is_some() && own_first <= MAX_DEFIANT_SIZE),
        ];
        breaches.into_iter().flatten().collect()
    }

    pub fn alphabets(&mut self) -> Result<()> {
        for field in self.draft.ids() {
            let own = &self.draft.fields[field];
            let is_free_word = own.kind == Kind::Word
                && own.site.role != Role::Tag
                && !self.draft.is_listed_out(field);
            if !is_free_word {
                continue;
            }
            self.oracle.start_question();
            for class in CLASSES {
                self.widen_class(field, class.collect())?;
            }
            if self.allows_all(field, &RARE_PUNCTUATION)? {
                let punctuation = ('!'..='~').filter(char::is_ascii_punctuation);
                self.draft.fields[field].alphabet.extend(punctuation);
            }
        }
        Ok(())
    }

    /// Adds all of a class if both ends of what is missing are allowed, else what leads up to a refusal.
    fn widen_class(&mut self, field: FieldId, mut missing: Vec<char>) -> Result<()> {
        missing.retain(|character| !self.draft.fields[field].alphabet.contains(character));
        let (Some(&first), Some(&last)) = (missing.first(), missing.last()) else {
            return Ok(());
        };
        let allows_whole = self.allows_all(field, &[first, last])?;
        for character in missing {
            if !allows_whole && !self.allows_all(field, &[character])? {
                break;
            }
            self.draft.fields[field].alphabet.insert(character);
        }
        Ok(())
    }

    fn allows_all(&mut self, field: FieldId, characters: &[char]) -> Result<bool> {
        let spared = self.draft.habits_of(field).filter_map(|habit| match habit {
            Habit::Cells {
                spot: Spot::Once | Spot::Border,
                mark,
                ..
            } => Some(mark.as_str()),
            _ => None,
        });
        let spared: Vec<_> = spared.collect();
        for &character in characters {
            let Some(probe) = edits::with_character(&self.survey, field, character, &spared) else {
                return Ok(false);
            };
            if self.oracle.ask(&probe)? != Answer::Valid {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
