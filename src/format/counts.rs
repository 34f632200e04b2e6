//! Counts of tests, for which statements often give no limit.

use super::model::{Basis, FieldId, Model, ROOT, Role, ScopeId, ScopeKind, Step};
use super::revision::Revision;
use super::spec::Instance;
use super::table::Cell;
use crate::model::Stray;

/// What statements call the number of tests.
const NAMES_OF_TEST_COUNTS: [&str; 4] = ["t", "tc", "tests", "cases"];

impl Model {
    /// The repetition that holds the whole input but for its count, and that count.
    pub(super) fn lone_repetition(&self) -> Option<(ScopeId, FieldId)> {
        let [rows] = self.scopes[ROOT].children[..] else {
            return None;
        };
        let count = self.scopes[rows].count.field()?;
        let is_alone = self.top_level_numbers().all(|other| other == count);
        is_alone.then_some((rows, count))
    }

    /// The lines in each row, if the field counts the lone repetition.
    fn lines_per_row(&self, field: FieldId) -> Option<usize> {
        let (rows, _) = self.lone_repetition().filter(|it| it.1 == field)?;
        let is_lines = |step: &&Step| match step {
            Step::Rows(inner) => self.scopes[*inner].kind == ScopeKind::Lines,
            step => matches!(step, Step::EndLine),
        };
        Some(self.scopes[rows].steps.iter().filter(is_lines).count())
    }

    /// The lone repetition, if its rows look like tests. Single lines may as well be queries.
    fn tests(&self) -> Option<(ScopeId, FieldId)> {
        let (rows, count) = self.lone_repetition()?;
        let name = self.fields[count].name.to_lowercase();
        let is_named = NAMES_OF_TEST_COUNTS.contains(&name.as_str());
        let lines = self.lines_per_row(count)?;
        (lines > 1 || (lines == 1 && is_named)).then_some((rows, count))
    }
}

impl Instance {
    /// `None` if its format is not one of many tests.
    pub fn test_count(&self) -> Option<usize> {
        let (rows, _) = self.model().tests()?;
        Some(self.table().rows(rows))
    }

    /// The input with just one of its tests, from 0, if the rules allow that.
    pub fn only_test(&self, index: usize) -> Option<Self> {
        let (rows, field) = self.model().tests()?;
        let mut revision = Revision::of(self);
        let all = 0..self.table().rows(rows);
        revision.drop_rows(rows, all.filter(|&row| row != index));
        revision.set(Cell { field, row: 0 }, 1);
        revision.apply().filter(|test| test.test_count() == Some(1))
    }

    /// Whether it is a count that nobody bounded, and then that many lines.
    pub fn is_open_list(&self) -> bool {
        let model = self.model();
        model.top_level_numbers().any(|id| {
            model.fields[id].limit_basis == Basis::Guessed && model.lines_per_row(id) == Some(1)
        })
    }

    /// If it has more tests or repetitions than any of the examples, and nobody stated their limit.
    /// Rows of several lines are always taken for tests.
    pub fn excess_count(&self, examples: &[Self], are_lines_tests: bool) -> Option<Stray> {
        let model = self.model();
        let counts_tests = |id| {
            model
                .lines_per_row(id)
                .is_some_and(|lines| lines > 1 || are_lines_tests)
        };
        let mut guessed = (0..model.fields.len()).filter(|&id| {
            let field = &model.fields[id];
            field.limit_basis == Basis::Guessed && (field.role == Role::Repeats || counts_tests(id))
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

#[cfg(test)]
mod tests {
    use crate::format::Spec;
    use crate::format::infer::outline;

    fn question(spec: &Spec, examples: &[&str], input: &str) -> Option<String> {
        let examples = Vec::from_iter(examples.iter().map(|text| spec.read(text).unwrap()));
        Some(
            spec.read(input)
                .unwrap()
                .excess_count(&examples, false)?
                .question,
        )
    }

    #[test]
    fn repetitions_beyond_the_examples_are_a_guess_unless_a_rule_counts_them() {
        let format = r#"until "0": n; 1 <= n <= 9"#;
        let uncounted = Spec::parse(format).unwrap();
        let counted = Spec::parse(&format!("{format}; count(n) <= 20")).unwrap();
        let three = "5\n6\n7\n0\n";
        assert!(
            question(&uncounted, &[], three)
                .unwrap()
                .contains("count(n)")
        );
        assert!(
            question(&uncounted, &["1\n2\n0\n"], three)
                .unwrap()
                .ends_with("may it be 3?")
        );
        assert_eq!(question(&uncounted, &[three], three), None);
        assert_eq!(question(&uncounted, &[], "5\n0\n"), None);
        assert_eq!(question(&counted, &[], three), None);
    }

    #[test]
    fn an_inferred_number_of_tests_is_a_guess_but_a_size_or_a_stated_number_is_not() {
        let two = "2\n1\n5\n2\n6 7\n";
        let three = "3\n1\n5\n1\n5\n1\n5\n";
        let tests = outline(&[two]).unwrap();
        assert!(question(&tests.spec, &[two], three).is_some());
        assert_eq!(question(&tests.spec, &[two], "1\n4\n5 5 5 5\n"), None);
        assert_eq!(
            question(&Spec::parse(&tests.text).unwrap(), &[two], three),
            None
        );
        let list = outline(&["2\n50\n60\n"]).unwrap();
        assert_eq!(question(&list.spec, &[], "3\n5\n6\n7\n"), None);
    }
}
