//! The one JSON object of `--json`.

use serde::Serialize;
use serde_json::json;

/// JSON lets DEL and the C1 controls through raw, and a terminal may obey them.
pub fn line(object: &impl Serialize) -> serde_json::Result<String> {
    let spell = |mark: char| {
        if mark.is_control() {
            format!("\\u{:04x}", u32::from(mark))
        } else {
            mark.into()
        }
    };
    Ok(serde_json::to_string(object)?
        .chars()
        .map(spell)
        .collect::<String>()
        + "\n")
}

/// The object for a job that could not be done.
pub fn failure(error: &anyhow::Error, is_interrupted: bool) -> String {
    let object =
        json!({"error": format!("{error:#}"), "interrupted": is_interrupted, "findings": []});
    line(&object).unwrap_or_default()
}
