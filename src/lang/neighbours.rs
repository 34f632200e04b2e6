//! Finds the files beside a source that it imports, directly or through one another.

use super::recipe::Request;
use super::step::Neighbour;
use crate::model::text;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// `imports` is given a file's path and text, and names the files that it may import. All those
/// paths are from the source's folder.
pub fn of(
    request: &Request,
    imports: impl Fn(&Path, &str) -> Vec<PathBuf>,
) -> Result<Vec<Neighbour>> {
    let folder = request.folder()?;
    let own_name = Path::new(request.path.file_name().unwrap_or_default());
    let mut seen: Vec<_> = dunce::canonicalize(request.path).into_iter().collect();
    let mut waiting = imports(own_name, request.text);
    let mut found = Vec::new();
    while let Some(name) = waiting.pop() {
        let Ok(real) = dunce::canonicalize(folder.join(&name)) else {
            continue;
        };
        if real.is_file() && !seen.contains(&real) {
            let text = text::read_text(&real, text::MAX_FILE_BYTES)?;
            seen.push(real);
            waiting.extend(imports(&name, &text));
            found.push(Neighbour { name, text });
        }
    }
    Ok(found)
}

/// Where the user keeps them.
pub fn paths(request: &Request, neighbours: &[Neighbour]) -> Result<Vec<PathBuf>> {
    let folder = request.folder()?;
    let paths = neighbours.iter().map(|file| folder.join(&file.name));
    Ok(paths.collect())
}

/// The names and keywords in a piece of code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let pieces = code.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
    pieces.filter(|word| !word.is_empty())
}
