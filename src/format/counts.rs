//! Counts of tests, for which statements often give no limit.

use super::Instance;
use super::model::{Basis, FieldId, Model, ROOT, Role, ScopeKind, Step};
use crate::model::Stray;

/// Whether a field is all that stands outside one repetition, whose rows are more than a line.
fn counts_tests(model: &Model, field: FieldId) -> bool {
    let [tests] = model.scopes[ROOT].children[..] else {
        return false;
    };
    let tests = &model.scopes[tests];
    let is_lines = |step: &&Step| match step {
        Step::Rows(inner) => model.scopes[*inner].kind == ScopeKind::Lines,
        step => matches!(step, Step::EndLine),
    };
    tests.count.field() == Some(field)
        && model.top_level_numbers().all(|other| other == field)
        && tests.steps.iter().filter(is_lines).count() > 1
}

impl Instance {
    /// If it has more tests or repetitions than any of the examples, and nobody stated their limit.
    pub fn excess_count(&self, examples: &[Self]) -> Option<Stray> {
        let model = self.model();
        let mut guessed = (0..model.fields.len()).filter(|&id| {
            let field = &model.fields[id];
            field.limit_basis == Basis::Guessed
                && (field.role == Role::Repeats || counts_tests(model, id))
        });
        guessed.find_map(|id| {
            let most = |instance: &Self| instance.table().columns[id].values(0..usize::MAX).max();
            let count = most(self)?;
            let shown = examples.iter().filter_map(most).max();
            let name = &model.fields[id].name;
            let known = shown.map_or(String::new(), |shown| {
                format!(", and no example has it above {shown}")
            });
            let usual = shown.unwrap_or(1).max(1);
            (count > usual).then(|| Stray {
                distance: 1 + (count / usual).ilog2(),
                question: format!(
                    "nothing states a limit on {name}, the number of tests{known}; may it be {count}?"
                ),
            })
        })
    }
}
