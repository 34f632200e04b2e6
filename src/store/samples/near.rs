//! Picks a program's own samples out of a folder that other programs may share.

use super::cph::in_cph_file;
use super::{Named, Sample, search, words_of};
use crate::lang::Dialect;
use crate::model::files;
use anyhow::Result;
use std::path::Path;

/// Whether the sample is named after the source file, as `a1.in` is after `a.py`.
fn is_named_after(sample: &Sample, source: &Path) -> bool {
    let stem = words_of(&source.file_stem().unwrap_or_default().to_string_lossy());
    let name = Path::new(&sample.name);
    !stem.is_empty() && Named::new(name.to_owned(), name).key.starts_with(&stem)
}

/// A bare `output.txt` is what `freopen` left behind.
fn is_leftover(answer: &Path) -> bool {
    let named = Named::new(answer.to_owned(), Path::new(&files::name_of(answer)));
    named.is_mere_output && named.key.is_empty()
}

/// The samples of the program at `source`: cph's for that file, or else those in its folder.
pub fn near(source: &Path) -> Result<Vec<Sample>> {
    let folder = source.with_file_name(".");
    let own_prefix = format!(".{}_", files::name_of(source));
    let cph_files = files::list(&folder.join(".cph")).unwrap_or_default();
    if let Some(own) = cph_files
        .iter()
        .find(|file| files::name_of(file).starts_with(&own_prefix))
    {
        return in_cph_file(own);
    }
    let mut samples = search(&folder)?.samples;
    // cph's other files belong to other programs.
    samples.retain(|sample| sample.input.path().is_some());
    if samples.iter().any(|sample| is_named_after(sample, source)) {
        samples.retain(|sample| is_named_after(sample, source));
    } else {
        let mut others = files::list(&folder)?;
        others.retain(|file| Dialect::of_file(file).is_some());
        samples.retain(|sample| !others.iter().any(|other| is_named_after(sample, other)));
    }
    for sample in &mut samples {
        sample
            .answer
            .take_if(|answer| answer.path().is_some_and(is_leftover));
    }
    Ok(samples)
}
