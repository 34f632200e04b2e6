//! Finds inputs and their answers as people and their tools keep them: `1.in`
//! with `1.out`, `in1.txt` with `out1.txt`, `input/1.txt` with `output/1.txt`,
//! Polygon's `01` with `01.a`, and COCI's `a.in.1b` with `a.out.1b`.

mod near;

pub use super::sample::{Sample, Stored, with_answer};
pub use near::near;

use super::editors;
use crate::lang::Dialect;
use crate::model::files;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const INPUT_MARKS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_MARKS: [&str; 9] = [
    "out", "ans", "answer", "answers", "output", "outputs", "expected", "exp", "sol",
];
/// Folders inside which samples are looked for too, beside those named by a mark.
const SAMPLE_FOLDERS: [&str; 10] = [
    "test",
    "tests",
    "testcase",
    "testcases",
    "sample",
    "samples",
    "examples",
    "data",
    "secret",
    ".cph",
];
/// Deep enough for groups of tests in a package's `data/secret/`, and an end to a loop of links.
const DEEPEST_FOLDER: usize = 5;
/// Endings of files that are never inputs, whatever their names.
const OTHER_ENDINGS: [&str; 14] = [
    "md", "pdf", "png", "jpg", "html", "json", "yaml", "yml", "h", "hpp", "zip", "bak", "exe",
    "class",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Input,
    Answer,
    None,
}

/// A file's name, taken apart.
struct Named {
    path: PathBuf,
    mark: Mark,
    /// What is left without the mark, which an input and its answer share.
    key: Vec<String>,
    /// It is marked as an output, which may be the program's own, and not as an answer.
    is_mere_output: bool,
}

fn mark_of(word: &str) -> Mark {
    if INPUT_MARKS.contains(&word) {
        Mark::Input
    } else if ANSWER_MARKS.contains(&word) {
        Mark::Answer
    } else {
        Mark::None
    }
}

/// The runs of letters and of digits, in lower case.
fn words_of(text: &str) -> Vec<String> {
    let marks: Vec<_> = text.to_lowercase().chars().collect();
    let runs = marks.chunk_by(|one, next| {
        one.is_alphanumeric() && next.is_alphanumeric() && one.is_numeric() == next.is_numeric()
    });
    runs.filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

impl Named {
    fn new(path: PathBuf, below: &Path) -> Self {
        let name = files::name_of(below);
        let (stem, endings) = name.split_once('.').unwrap_or((&name, ""));
        let mut key = words_of(&below.with_file_name(stem).to_string_lossy());
        let stem_length = key.len();
        key.extend(words_of(endings).into_iter().filter(|word| word != "txt"));
        // An ending outranks the stem, in which `testcase_no_answer` is no mark.
        let is_testcase = stem.to_lowercase().starts_with("testcase");
        let is_mark = |&index: &usize| mark_of(&key[index]) != Mark::None;
        let is_polygon_answer =
            |&index: &usize| index + 1 == key.len() && name.to_lowercase().ends_with(".a");
        let in_ending =
            (stem_length..key.len()).rfind(|index| is_mark(index) || is_polygon_answer(index));
        let place = in_ending.or_else(|| (0..stem_length).filter(|_| !is_testcase).rfind(is_mark));
        let is_mere_output = place.is_some_and(|index| key[index].starts_with("out"));
        let mark = match place.map(|index| key.remove(index)) {
            Some(word) if mark_of(&word) == Mark::Input => Mark::Input,
            Some(_) => Mark::Answer,
            None if is_testcase => Mark::Input,
            None => Mark::None,
        };
        Self {
            path,
            mark,
            key,
            is_mere_output,
        }
    }
}

/// The data files of a folder and of the sample folders inside it. Inside one of those, any folder is one.
fn data_files(folder: &Path, is_of_samples: bool, depth: usize) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in files::list(folder)? {
        let name = files::name_of(&path).to_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        if path.is_dir() {
            let holds_samples = is_named_for_samples(&path)
                || mark_of(&name) != Mark::None
                || (is_of_samples && !name.starts_with('.'));
            if holds_samples && depth < DEEPEST_FOLDER {
                found.extend(data_files(&path, true, depth + 1)?);
            }
        } else if ending == "prob"
            || !(name.starts_with('.')
                || name.ends_with('~')
                || OTHER_ENDINGS.contains(&ending)
                || Dialect::of_file(&path).is_some()
                || files::is_binary_program(&path))
        {
            found.push(path);
        }
    }
    Ok(found)
}

/// A folder's data files, sorted into samples.
pub struct Found {
    pub samples: Vec<Sample>,
    /// Answers that no input goes with.
    pub spare_answers: Vec<PathBuf>,
}

/// All of a folder's samples, cph's included.
pub fn search(folder: &Path) -> Result<Found> {
    search_below(folder, true)
}

fn is_named_for_samples(folder: &Path) -> bool {
    let name = files::name_of(folder).to_lowercase();
    SAMPLE_FOLDERS.contains(&name.as_str())
}

fn search_below(folder: &Path, reads_cph_files: bool) -> Result<Found> {
    let mut samples = Vec::new();
    let mut named = Vec::new();
    for path in data_files(folder, is_named_for_samples(folder), 0)? {
        if path.extension().is_some_and(|ending| ending == "prob") {
            if reads_cph_files {
                samples.extend(
                    editors::read(&path)?
                        .into_iter()
                        .flat_map(|kept| kept.samples),
                );
            }
        } else {
            named.push(Named::new(path.clone(), path.strip_prefix(folder)?));
        }
    }
    let (answers, inputs): (Vec<_>, Vec<_>) = named
        .into_iter()
        .partition(|file| file.mark == Mark::Answer);
    let mut used = Vec::new();
    for input in inputs {
        // `a_1.in` and `a-1.in` have one key, so the likest name wins.
        let distance = |answer: &&Named| {
            strsim::levenshtein(
                &answer.path.to_string_lossy(),
                &input.path.to_string_lossy(),
            )
        };
        let answer = answers
            .iter()
            .filter(|answer| answer.key == input.key)
            .min_by_key(|answer| (answer.is_mere_output, distance(answer)));
        let is_plain_number = input
            .key
            .last()
            .is_some_and(|word| word.parse::<u32>().is_ok());
        if input.mark == Mark::Input
            || (answer.is_some() && is_plain_number && !is_program_name(&input.path))
        {
            used.extend(answer.map(|answer| answer.path.clone()));
            samples.push(Sample {
                name: input.path.strip_prefix(folder)?.display().to_string(),
                input: Stored::File(input.path),
                answer: answer.map(|answer| Stored::File(answer.path.clone())),
            });
        }
    }
    let spare_answers = answers
        .into_iter()
        .map(|answer| answer.path)
        .filter(|path| !used.contains(path))
        .collect();
    Ok(Found {
        samples,
        spare_answers,
    })
}

/// A single generator has an answer too, and may have any ending.
fn is_program_name(path: &Path) -> bool {
    files::name_of(path).to_lowercase().starts_with("singlegen")
}

/// The samples in a folder, or in one file.
pub fn at(path: &Path) -> Result<Vec<Sample>> {
    if path.is_dir() {
        let samples = search(path)?.samples;
        if !samples.is_empty() {
            return Ok(samples);
        }
        // A folder that is named as holding samples needs no marks.
        let is_unmarked = |file: &PathBuf| {
            Named::new(file.clone(), Path::new(&files::name_of(file))).mark == Mark::None
        };
        return Ok(data_files(path, is_named_for_samples(path), 0)?
            .iter()
            .filter(|file| is_unmarked(file))
            .map(|file| of_file(file))
            .collect());
    }
    path.metadata()
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(editors::read(path)?.map_or_else(|| vec![of_file(path)], |kept| kept.samples))
}

fn of_file(path: &Path) -> Sample {
    Sample {
        name: path.display().to_string(),
        input: Stored::File(path.to_owned()),
        answer: answer_file(path).map(Stored::File),
    }
}

/// The answer beside an input or a single generator.
pub fn answer_file(path: &Path) -> Option<PathBuf> {
    let named = |path: &Path| Named::new(path.to_owned(), Path::new(&files::name_of(path)));
    let keys = [named(path).key, named(&path.with_extension("")).key];
    let siblings = files::list(&path.with_file_name(".")).ok()?;
    let is_its_answer = |other: &PathBuf| {
        let other = named(other);
        other.mark == Mark::Answer
            && keys.contains(&other.key)
            && !files::is_binary_program(&other.path)
    };
    let answer = siblings
        .into_iter()
        .filter(|other| other.file_name() != path.file_name() && other.is_file())
        .filter(is_its_answer)
        .min_by_key(|other| named(other).is_mere_output)?;
    Some(path.with_file_name(answer.file_name()?))
}

/// The `.in` files of one folder.
pub fn in_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
            && !path.is_dir()
    });
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_meet_their_answers_under_every_usual_naming() {
        let pairs = [
            ("1.in", "1.out"),
            ("BIG.IN", "BIG.ANS"),
            ("in2.txt", "out2.txt"),
            ("sample_input_3.txt", "sample_output_3.txt"),
            ("no_answer.in", "no_answer.out"),
            ("testcase_4.txt", "testcase_4.out.txt"),
            ("testcase_5.in.txt", "testcase_5.out.txt"),
            ("test/sample-6.in", "test/sample-6.out"),
            ("tests/07", "tests/07.a"),
            ("input/8.txt", "output/8.txt"),
            ("zbroj.in.1a", "zbroj.out.1a"),
            ("zbroj.in.1b", "zbroj.out.1b"),
            ("data/secret/group/10.in", "data/secret/group/10.ans"),
            ("예제9.in", "예제9.out"),
        ];
        let folder = tempfile::tempdir().unwrap();
        let others = [
            "testcase_no_answer.txt",
            "lost.out",
            "notes.txt",
            "main_in.py",
            "input.md",
        ];
        for name in pairs
            .iter()
            .flat_map(|&(input, answer)| [input, answer])
            .chain(others)
        {
            files::create(&folder.path().join(name), name.as_bytes()).unwrap();
        }
        let found = search(folder.path()).unwrap();
        let answer_of = |name: &str| {
            let sample = found
                .samples
                .iter()
                .find(|sample| Path::new(&sample.name) == Path::new(name))
                .unwrap();
            sample
                .answer
                .as_ref()
                .map(|answer| answer.text().unwrap().to_string())
        };
        for (input, answer) in pairs {
            assert_eq!(answer_of(input).as_deref(), Some(answer));
        }
        assert_eq!(answer_of("testcase_no_answer.txt"), None);
        assert_eq!(found.samples.len(), pairs.len() + 1);
        assert_eq!(found.spare_answers, [folder.path().join("lost.out")]);
    }
}
