//! Picks a program's own samples out of a folder that other programs may share.

use super::{Named, SAMPLE_FOLDERS, Sample, search_below, words_of};
use crate::lang::Dialect;
use crate::model::files;
use anyhow::Result;
use std::path::Path;

fn stem_words(source: &Path) -> Vec<String> {
    words_of(&source.file_stem().unwrap_or_default().to_string_lossy())
}

/// What is left of a sample's name after the source's, if it is named after that, as `a1.in`,
/// `testcases/a_input1.txt` and `tests/a/1.in` are after `a.py`.
fn rest_of_name(sample: &Sample, source: &Path) -> Option<Vec<String>> {
    let name = Path::new(&sample.name);
    let key = Named::new(name.to_owned(), name).key;
    let stem = stem_words(source);
    let folders = key
        .iter()
        .take_while(|word| SAMPLE_FOLDERS.contains(&word.as_str()))
        .count();
    let rest = (0..=folders).find_map(|skipped| key[skipped..].strip_prefix(&stem[..]))?;
    (!stem.is_empty()).then(|| rest.to_vec())
}

/// A bare `output.txt` is what `freopen` left behind.
fn is_leftover(answer: &Path) -> bool {
    let named = Named::new(answer.to_owned(), Path::new(&files::name_of(answer)));
    named.is_mere_output && named.key.is_empty()
}

/// The samples of the program at `source`, among those in its folder.
pub fn near(source: &Path) -> Result<Vec<Sample>> {
    let folder = source.with_file_name(".");
    let mut samples = search_below(&folder, false)?.samples;
    let mut sources = files::list(&folder)?;
    sources.retain(|file| Dialect::of_file(file).is_some());
    // A sample belongs to the source that takes up most of its name: `a_ii_1.in` is not `a.py`'s.
    samples.retain(|sample| {
        let rest = |source: &Path| Some(rest_of_name(sample, source)?.len());
        sources.iter().filter_map(|other| rest(other)).min() == rest(source)
    });
    let rests: Vec<_> = samples
        .iter()
        .map(|sample| rest_of_name(sample, source))
        .collect();
    let is_numbered =
        |rest: &Vec<String>| rest.first().is_none_or(|word| word.parse::<u32>().is_ok());
    let has_numbered = rests.iter().flatten().any(is_numbered);
    if rests.iter().any(Option::is_some) {
        // Beside `a_1.in`, `a_ii_1.in` is another problem's even if that has no source yet.
        let is_others = |rest: &Vec<String>| has_numbered && !is_numbered(rest) && rest.len() > 1;
        let mut rests = rests.iter();
        samples.retain(|_| {
            rests
                .next()
                .and_then(Option::as_ref)
                .is_some_and(|rest| !is_others(rest))
        });
    }
    for sample in &mut samples {
        sample
            .answer
            .take_if(|answer| answer.path().is_some_and(is_leftover));
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own_samples(source: &str, others: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for name in others.iter().chain([&source]) {
            files::create(&folder.path().join(name), b"1\n").unwrap();
        }
        let samples = near(&folder.path().join(source)).unwrap();
        samples
            .into_iter()
            .map(|sample| sample.name.replace('\\', "/"))
            .collect()
    }

    #[test]
    fn a_shared_folder_of_tests_is_split_by_name() {
        let shared = ["B.py", "testcases/A_input0.txt", "testcases/B_input0.txt"];
        assert_eq!(own_samples("A.py", &shared), ["testcases/A_input0.txt"]);
        assert_eq!(
            own_samples("C.py", &shared[..2]),
            ["testcases/A_input0.txt"]
        );
        assert_eq!(own_samples("C.py", &[shared[0], shared[2]]), [""; 0]);
        assert_eq!(
            own_samples("a.py", &["tests/a/1.in", "tests/b/1.in"]),
            ["tests/a/1.in"]
        );
    }

    #[test]
    fn a_longer_name_is_another_problems() {
        let tests = ["sets_1.in", "sets_big.in", "sets_ii_1.in", "sets_ii.py"];
        assert_eq!(own_samples("sets.py", &tests), ["sets_1.in", "sets_big.in"]);
        assert_eq!(
            own_samples("sets.py", &tests[..3]),
            ["sets_1.in", "sets_big.in"]
        );
        assert_eq!(own_samples("sets.py", &tests[2..]), [""; 0]);
        assert_eq!(own_samples("sets_ii.py", &tests[..3]), ["sets_ii_1.in"]);
    }
}
