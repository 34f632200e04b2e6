//! Asks a person whether a habit of the samples is a rule.

use crate::format::infer::habit::Habit;
use crate::format::infer::lower::Lowering;
use crate::format::infer::watcher::Broken;

pub const GENERAL: &str =
    "this input keeps all that the samples were seen to share; does the statement allow it?";
pub const OF_LAYOUT: &str = "no sample is laid out like this input; does the statement allow it?";

pub fn about(lowering: Lowering, Broken { habit, breach, .. }: &Broken) -> String {
    let field = habit.subject();
    let observed = &lowering.draft.fields[field];
    let name = lowering.name(field);
    let beyond = |side: &str, edge: i64, value: &str| {
        let measure = lowering.measure(field).unwrap_or_else(|| name.clone());
        let edge = lowering.number(field, edge);
        format!("no sample has {measure} {side} {edge}; may {measure} be {value}?")
    };
    match (habit, &breach.value) {
        (Habit::Least(..), Some(value)) => beyond("below", observed.low, value),
        (Habit::Most(..), Some(value)) => beyond("above", observed.high, value),
        (Habit::Alphabet(..), Some(value)) => {
            format!("no sample has {value} in {name}; may {name} hold it?")
        }
        _ if breach.evidence.is_empty() => {
            format!(
                "every sample keeps `{}`; may an input break that?",
                breach.rule.text
            )
        }
        _ => format!(
            "every sample keeps `{}`; may an input break that, as here, where {}?",
            breach.rule.text, breach.evidence
        ),
    }
}
