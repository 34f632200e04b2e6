//! A fix as lines to read, and as a patch of the file's own bytes.

use crate::engine::Finding;
use crate::model::{files, text};
use anyhow::{Context, Result, ensure};
use similar::{DiffTag, TextDiff};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

/// Some whole lines, and what takes their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// The one that is nearest to `first_line` comes first.
pub fn changes(source: &str, mended: &str, first_line: usize) -> Vec<Change> {
    let (old, new) = (
        Vec::from_iter(source.lines()),
        Vec::from_iter(mended.lines()),
    );
    let diff = TextDiff::from_slices(&old, &new);
    let differing = diff
        .ops()
        .iter()
        .filter(|step| step.tag() != DiffTag::Equal);
    let change = |step: &similar::DiffOp| Change {
        line: step.old_range().start + 1,
        before: old[step.old_range()].join("\n"),
        after: new[step.new_range()].join("\n"),
    };
    let mut changes: Vec<_> = differing.map(change).collect();
    let nearest = (0..changes.len()).min_by_key(|&index| changes[index].line.abs_diff(first_line));
    changes[..nearest.map_or(0, |index| index + 1)].rotate_right(usize::from(nearest.is_some()));
    changes
}

/// Writes the patch beside the finding's input.
pub fn save(file: &Path, source: &str, mended: &str, finding: &Finding) -> Result<PathBuf> {
    let input = finding
        .file
        .as_ref()
        .ok()
        .context("the finding was not saved")?;
    let bytes = text::read_file(file, text::MAX_FILE_BYTES)?;
    ensure!(
        text::decode(&bytes).0 == source,
        "the source has been saved again since"
    );
    let patch = unified(&name_in_patch(file)?, &bytes, mended)?;
    let plain = input.with_extension("patch");
    if files::create(&plain, &patch)? {
        return Ok(plain);
    }
    // An earlier text of the program failed on the same input.
    let other = input.with_extension(format!("{}.patch", &text::sha256(&patch)[..8]));
    files::create_or_refuse(&other, &patch)?;
    Ok(other)
}

/// Neither tool follows a path out of the folder that it is run in, so such a file goes by its name.
/// `git apply` drops the first part of a path and `patch -p0` does not, so that part is a dot.
fn name_in_patch(file: &Path) -> Result<String> {
    let here = std::env::current_dir()?;
    let path = file.strip_prefix(&here).unwrap_or(file);
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let inside = parts.map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    let name = inside
        .collect::<Option<Vec<_>>>()
        .map_or(files::name_of(file), |parts| parts.join("/"));
    ensure!(
        !name.contains(char::is_control),
        "a patch cannot name this file"
    );
    Ok(format!("./{name}"))
}

fn unified(name: &str, bytes: &[u8], mended: &str) -> Result<Vec<u8>> {
    let (source, encoding, _) = text::encoding_of(bytes).decode(bytes);
    let start = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let encoded = |text: &str| [&bytes[..start], &encoding.encode(text).0].concat();
    let (name_of_encoding, new_bytes) = (encoding.name(), encoded(mended));
    ensure!(
        encoded(&source) == bytes && encoding.decode(&new_bytes).0 == mended,
        "a patch cannot be written for a file in {name_of_encoding}; save it as UTF-8"
    );
    let [old, new] = [bytes, &new_bytes]
        .map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    let diff = TextDiff::configure()
        .newline_terminated(true)
        .diff_slices(&old, &new);
    let mut patch = Vec::new();
    // The tab ends a name that has spaces.
    write!(patch, "--- {name}\t\n+++ {name}\t\n")?;
    for hunk in diff.unified_diff().iter_hunks() {
        hunk.to_writer(&mut patch)?;
    }
    Ok(patch)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::process::Command;

    #[test]
    fn both_tools_apply_a_patch_to_a_file_as_people_save_it() {
        let source = "# 합을 구한다\nn = int(input())\nprint(n + 1)  # 답";
        let korean = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
        type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
        let savers: [Saver; 5] = [
            &|text| text.into(),
            &|text| format!("{text}\n").into(),
            &|text| format!("{text}\n").replace('\n', "\r\n").into(),
            &|text| format!("\u{feff}{text}").into(),
            &|text| korean(&text.replace('\n', "\r\n")),
        ];
        for (tool, words) in [("patch", ["-p0", "-si"]), ("git", ["apply", "--"])] {
            if which::which(tool).is_err() {
                assert!(
                    std::env::var("CI").as_deref() != Ok("true"),
                    "{tool} is not installed"
                );
                eprintln!("skipping a test: {tool} is not installed");
                continue;
            }
            for (saved, name) in
                savers
                    .iter()
                    .zip(["a.py", "in/b.py", "in it/c d.py", "답.py", "./e.py"])
            {
                let folder = tempfile::tempdir().unwrap();
                let (file, bytes) = (folder.path().join(name), saved(source));
                files::create(&file, &bytes).unwrap();
                let mended = text::decode(&bytes).0.replace("+ 1", "- 1");
                let patch =
                    unified(&name_in_patch(Path::new(name)).unwrap(), &bytes, &mended).unwrap();
                std::fs::write(folder.path().join("fix"), patch).unwrap();
                let output = Command::new(tool)
                    .args(words)
                    .arg("fix")
                    .current_dir(folder.path())
                    .output()
                    .unwrap();
                assert!(output.status.success(), "{tool} on {name}: {output:?}");
                assert_eq!(
                    std::fs::read(file).unwrap(),
                    saved(&source.replace("+ 1", "- 1")),
                    "{tool} on {name}"
                );
            }
        }
    }

    #[test]
    fn a_file_that_no_tool_could_patch_gets_no_patch() {
        let bytes: Vec<_> = "\u{feff}print(1)\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let error = unified("./a.py", &bytes, "print(2)\n").unwrap_err();
        assert!(error.to_string().contains("UTF-16"), "{error}");
        assert_eq!(name_in_patch(Path::new("../x/a.py")).unwrap(), "./a.py");
    }
}
