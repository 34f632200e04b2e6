//! A package's constants, which its programs spell as `{{name}}`.

use crate::load::yaml;
use serde_json::Value;

/// Each as it is spelled, with its value.
#[derive(Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn of(declared: &Value) -> Self {
        let mut constants = Vec::new();
        let mut add = |name: String, value| {
            constants.push((["{{", &name, "}}"].concat(), yaml::plain(value)))
        };
        for (name, value) in declared.as_object().into_iter().flatten() {
            let main = value.get("value").unwrap_or(value);
            add(name.clone(), main);
            add(format!("{name}.value"), main);
            for (variant, value) in value.as_object().into_iter().flatten() {
                add(format!("{name}.{variant}"), value);
            }
        }
        Self(constants)
    }

    pub fn fill(&self, text: &str) -> String {
        let fill =
            |text: String, (spelling, value): &(String, String)| text.replace(spelling, value);
        self.0.iter().fold(text.to_owned(), fill)
    }
}
