//! A folder's `metadata.yaml`.

use crate::load::yaml;
use crate::model::{Control, JudgeLimits, Site, files, text};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

/// Real ones have under a kilobyte.
const MAX_BYTES: u64 = 64 << 10;
const MAX_NUMBER: u64 = 1_000_000_000;

const KEYS: [&str; 8] = [
    "title",
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
    "codes",
    "externalLink",
    "authors",
];
/// A key with one of these in it was surely meant for the key beside it.
const TELLING_WORDS: [(&str, &str); 4] = [
    ("time", "timeLimitMs"),
    ("mem", "memoryLimitMb"),
    ("special", "isSpecialJudge"),
    ("spj", "isSpecialJudge"),
];

#[derive(Default)]
pub struct Metadata {
    pub title: Option<String>,
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    /// A language's name for each file that its ending would not tell.
    pub codes: BTreeMap<String, String>,
}

/// A key without its letter case and separators.
fn folded(key: &str) -> String {
    key.chars()
        .filter(|mark| mark.is_alphanumeric())
        .collect::<String>()
        .to_lowercase()
}

impl Metadata {
    pub fn read(path: &Path, control: &Control) -> Result<Self> {
        let text = text::read_text(path, MAX_BYTES)?;
        let read = || {
            let mut metadata = Self::default();
            for (key, value) in yaml::parse(&text, "timeLimitMs: 2000")? {
                if !metadata.set(&key, value)? {
                    control.note(format!(
                        "ignoring the key {key} in {}",
                        files::name_of(path)
                    ));
                }
            }
            anyhow::Ok(metadata)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    /// False for a key that means nothing here.
    fn set(&mut self, key: &str, value: Value) -> Result<bool> {
        let Some(known) = KEYS.into_iter().find(|known| folded(known) == folded(key)) else {
            refuse_near_miss(key)?;
            return Ok(false);
        };
        match (known, value) {
            (_, Value::Null) => {}
            ("title", Value::String(title)) => self.title = Some(title),
            ("title", other) => self.title = Some(other.to_string()),
            ("timeLimitMs", value) => self.time_limit_ms = limit(known, &value)?,
            ("memoryLimitMb", value) => self.memory_limit_mb = limit(known, &value)?,
            ("isSpecialJudge", value) => self.is_special_judge = truth(known, &value)?,
            ("outputOnly", value) => self.is_output_only = truth(known, &value)?,
            ("codes", value) => {
                self.codes = serde_json::from_value(value)
                    .context("codes must hold lines such as \"correct.cpp: cpp14\"")?;
            }
            _ => {}
        }
        Ok(true)
    }

    pub fn limits(&self, site: Option<Site>) -> JudgeLimits {
        JudgeLimits {
            time: self.time_limit_ms.map(Duration::from_millis),
            memory_mb: self.memory_limit_mb,
            site,
        }
    }
}

fn refuse_near_miss(key: &str) -> Result<()> {
    const SLIPS: usize = 2;
    let typed = folded(key);
    let by_spelling = KEYS
        .into_iter()
        .find(|known| strsim::damerau_levenshtein(&typed, &folded(known)) <= SLIPS);
    let by_meaning = TELLING_WORDS
        .iter()
        .find(|(word, _)| typed.contains(word))
        .map(|&(_, known)| known);
    let changes_verdicts = |known: &&str| !["title", "externalLink", "authors"].contains(known);
    match by_spelling.filter(changes_verdicts).or(by_meaning) {
        Some(known) => bail!("there is no key {key}. Did you mean {known}?"),
        None => Ok(()),
    }
}

/// A scalar as it was typed, with or without quotes.
fn scalar(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), |text| text.trim().to_lowercase())
}

/// 0 is no limit stated.
fn limit(key: &str, value: &Value) -> Result<Option<u64>> {
    let number = scalar(value).replace([',', '_'], "").parse::<f64>().ok();
    match number
        .filter(|number| number.fract() == 0.0 && (0.0..=MAX_NUMBER as f64).contains(number))
    {
        Some(number) => Ok(Some(number as u64).filter(|&number| number > 0)),
        None => bail!(
            "{key} must be a whole number from 1 to {MAX_NUMBER}, without a unit, not {value}"
        ),
    }
}

fn truth(key: &str, value: &Value) -> Result<bool> {
    match scalar(value).as_str() {
        "true" | "yes" | "y" | "on" | "1" => Ok(true),
        "false" | "no" | "n" | "off" | "0" => Ok(false),
        _ => bail!("{key} must be true or false, not {value}"),
    }
}
