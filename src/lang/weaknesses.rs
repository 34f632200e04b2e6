//! Which [`Hack`]s a source could suffer from, with this machine's toolchain.

use super::language::Language;
use super::native::EXECUTABLE;
use super::step::{Builder, Step};
use super::tool::Tool;
use super::{jvm, neighbours, scan};
use crate::hacks::{Growth, Hack, Probing, Stage};
use anyhow::Result;

/// From this release the sort of primitive arrays falls back on a heap.
const FIRST_SAFE_JAVA: u32 = 14;
/// Ways to get arithmetic modulo 2^64, in any language but Java and Kotlin, where `long` wraps.
const WRAPPING: [&str; 8] = [
    "unsigned",
    "uint64",
    "UInt64",
    "size_t",
    "ulong",
    "wrapping_mul",
    "Wrapping",
    "asUintN",
];

pub fn hacks_against(language: &Language, text: &str, builder: &dyn Builder) -> Result<Vec<Hack>> {
    let code = scan::dissect(text, language).code;
    let lines = code.lines().filter(|line| !line.contains("#include"));
    let code = Vec::from_iter(lines).join("\n");
    let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
    let mut hacks = Vec::new();
    let mut wraps = has(&WRAPPING) || code.to_lowercase().contains("hash");
    match language.name {
        "cpp" if has(&["unordered_"]) => {
            hacks.extend(
                growths(language, &code, builder)?
                    .into_iter()
                    .map(Hack::Buckets),
            );
        }
        "python" | "pypy" => {
            let tables = python_tables(&code, language.name == "pypy");
            hacks.extend(tables.into_iter().map(Hack::Probes));
            // Its integers wrap only under a mask.
            wraps = has(&["64"]) || code.to_lowercase().contains(&"f".repeat(16));
        }
        "java" | "kotlin" => {
            if has(&["sort(", "sorted(", "sortedArray"]) && has_unguarded_sort()? {
                hacks.push(Hack::Pivots);
            }
            wraps = has(&["long", "Long"]);
        }
        _ => {}
    }
    hacks.extend(wraps.then_some(Hack::WrappingHash));
    Ok(hacks)
}

fn python_tables(code: &str, is_pypy: bool) -> Vec<Probing> {
    let has = |names: &[&str]| {
        code.contains('{') || neighbours::words(code).any(|word| names.contains(&word))
    };
    let has_dict = has(&[
        "dict",
        "defaultdict",
        "OrderedDict",
        "Counter",
        "cache",
        "lru_cache",
    ]);
    let has_set = has(&["set", "frozenset"]);
    let tables = [
        (Probing::Dict, has_dict && !is_pypy),
        (Probing::Set, has_set && !is_pypy),
        (Probing::PyPy, (has_dict || has_set) && is_pypy),
    ];
    let used = tables.into_iter().filter(|(_, is_used)| *is_used);
    used.map(|(probing, _)| probing).collect()
}

fn has_unguarded_sort() -> Result<bool> {
    // Java 8 does not know this option. Later ones start with words like `openjdk 11.0.2`.
    let Ok(words) = Tool::at(jvm::java()?)?.ask(&["--version"]) else {
        return Ok(true);
    };
    let mut numbers = words.split(|mark: char| !mark.is_ascii_digit());
    let release = numbers.find_map(|number| number.parse::<u32>().ok());
    Ok(release.is_none_or(|release| release < FIRST_SAFE_JAVA))
}

/// How a table grows that is left alone, and one that the source tunes. It may have both.
fn growths(language: &Language, code: &str, builder: &dyn Builder) -> Result<Vec<Growth>> {
    const PROBE: &str = "buckets.cpp";
    let tool = language.tool()?;
    let launch = language.launch(&tool.path);
    let launch = launch.args(["-std=c++11", "-O1", PROBE, "-o", EXECUTABLE]);
    let text = include_str!("runners/buckets.cpp");
    let folder = builder.build(Step::compile(&tool, PROBE, text, launch))?;
    let probe = Tool::at(folder.join(EXECUTABLE))?;
    let ask = |tuning: &Tuning| {
        let reserved = tuning.reserved.map(|count| count.to_string());
        let load = tuning.load.to_string();
        let table = probe.ask(&[&load, reserved.as_deref().unwrap_or("rows")])?;
        Ok(Growth {
            stages: stages_in(&table),
            is_reserved: reserved.is_none(),
        })
    };
    let mut tunings = vec![Tuning::NONE, Tuning::of(code)];
    tunings.dedup();
    tunings.iter().map(ask).collect()
}

/// Each line has a number of keys, and the buckets from there on.
fn stages_in(table: &str) -> Vec<Stage> {
    let numbers = table.split_ascii_whitespace().flat_map(str::parse);
    let numbers: Vec<usize> = numbers.collect();
    let stage = |four: &[usize]| Stage {
        buckets: four[1],
        keys: four[0]..four[2],
    };
    numbers.windows(4).step_by(2).map(stage).collect()
}

/// What a source does to its tables before it fills them.
#[derive(Debug, PartialEq)]
struct Tuning {
    load: f64,
    /// `None` if it is no literal, which is taken to be the number of rows.
    reserved: Option<usize>,
}

impl Tuning {
    const NONE: Self = Self {
        load: 1.0,
        reserved: Some(0),
    };

    fn of(code: &str) -> Self {
        // Beyond these the probe would take more memory than any judge gives.
        const LEAST_LOAD: f64 = 0.1;
        const MOST_RESERVED: usize = 1 << 22;
        let code = code.replace(char::is_whitespace, "");
        let argument = |call: &str| Some(code.split_once(call)?.1.split_once(')')?.0);
        let load = argument(".max_load_factor(")
            .and_then(|load| load.trim_end_matches('f').parse().ok())
            .filter(|&load| load >= LEAST_LOAD);
        let count = |text: &str| match text.split_once("<<") {
            Some((base, shift)) => base.parse::<usize>().ok()?.checked_shl(shift.parse().ok()?),
            None => text.parse::<f64>().ok().map(|count| count as usize),
        };
        let reserved = argument(".reserve(").map_or(Some(0), count);
        Self {
            load: load.unwrap_or(Self::NONE.load),
            reserved: reserved.map(|count| count.min(MOST_RESERVED)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tables_tuning_is_read_from_its_source() {
        for (code, load, reserved) in [
            ("unordered_map<int, int> m;", 1.0, Some(0)),
            (
                "m.reserve(1 << 10); m.max_load_factor(0.25f);",
                0.25,
                Some(1024),
            ),
            ("m.reserve(2e5);", 1.0, Some(200_000)),
            ("m.reserve(n); m.max_load_factor(0);", 1.0, None),
        ] {
            assert_eq!(Tuning::of(code), Tuning { load, reserved }, "{code}");
        }
    }

    #[test]
    fn a_python_program_is_tried_only_on_the_tables_that_it_has() {
        assert_eq!(python_tables("offset = sorted(a)", false), []);
        assert_eq!(python_tables("c = Counter(a)", false), [Probing::Dict]);
        assert_eq!(python_tables("len(set(a))", false), [Probing::Set]);
        assert_eq!(python_tables("seen = {0}", true), [Probing::PyPy]);
    }
}
