//! A YAML file of keys and values, within limits.

use anyhow::{Result, bail};
use serde_json::{Map, Value};

/// Real ones have a few levels and no aliases, so these are generous.
const MAX_DEPTH: usize = 16;
const MAX_ALIASES: usize = 32;
const MAX_REPEATED_VALUES: usize = 10_000;

pub type Entries = Map<String, Value>;

/// `example` is a line that it could have.
pub fn parse(text: &str, example: &str) -> Result<Entries> {
    let mut options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, max_aliases: MAX_ALIASES, },
        with_snippet: false,
    };
    options.alias_limits.max_total_replayed_events = MAX_REPEATED_VALUES;
    match serde_saphyr::from_str_with_options(text, options) {
        Ok(Value::Object(entries)) => Ok(entries),
        Ok(Value::Null) => Ok(Map::new()),
        Ok(_) => bail!("expected lines such as \"{example}\", with a space after the colon"),
        Err(error) => bail!(
            "{error}\nIt must be YAML, nested at most {MAX_DEPTH} deep, with at most {MAX_ALIASES} aliases"
        ),
    }
}

/// A scalar without its quotes.
pub fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(plain).collect(),
        _ => plain(value).split_whitespace().map(str::to_owned).collect(),
    }
}
