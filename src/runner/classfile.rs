//! Finds the class to run among compiled JVM classes.

use crate::model::files;
use anyhow::{Context, Result};
use std::path::Path;

const STATIC: usize = 0x8;

/// The dotted name of the class with a `main`. If several have one, `Main` wins, then `preferred`.
pub fn main_class(classes: &Path, preferred: &str) -> Result<String> {
    let (mut candidates, mut folders) = (Vec::new(), vec![classes.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in files::list(&folder).unwrap_or_default() {
            if path.is_dir() {
                folders.push(path);
            } else if let Some(is_classic) = main_method(&std::fs::read(&path)?) {
                let name = path
                    .strip_prefix(classes)?
                    .with_extension("")
                    .to_string_lossy()
                    .replace('/', ".");
                let simple = name.rsplit('.').next().unwrap_or_default();
                candidates.push(((!is_classic, simple != "Main", simple != preferred), name));
            }
        }
    }
    candidates
        .into_iter()
        .min()
        .map(|(_, name)| name)
        .context("the program has no main method")
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self, length: usize) -> Option<usize> {
        Some(
            self.take(length)?
                .iter()
                .fold(0, |value, &byte| value << 8 | usize::from(byte)),
        )
    }

    /// A field or method: its flags, and the pool indexes of its name and type.
    fn member(&mut self) -> Option<[usize; 3]> {
        let member = [self.number(2)?, self.number(2)?, self.number(2)?];
        for _ in 0..self.number(2)? {
            self.take(2)?;
            let length = self.number(4)?;
            self.take(length)?;
        }
        Some(member)
    }
}

/// Whether the class's `main` is the classic static one; `None` if it has none.
fn main_method(class: &[u8]) -> Option<bool> {
    let mut cursor = Cursor(class.strip_prefix(b"\xca\xfe\xba\xbe")?.get(4..)?);
    let (count, mut pool) = (cursor.number(2)?, vec![&[][..]]);
    while pool.len() < count {
        let length = match cursor.number(1)? {
            1 => cursor.number(2)?,
            // Longs and doubles take two entries.
            5 | 6 => {
                pool.push(&[]);
                8
            }
            7 | 8 | 16 | 19 | 20 => 2,
            15 => 3,
            _ => 4,
        };
        pool.push(cursor.take(length)?);
    }
    cursor.take(6)?;
    let interfaces = cursor.number(2)?;
    cursor.take(2 * interfaces)?;
    for _ in 0..cursor.number(2)? {
        cursor.member()?;
    }
    let methods = (0..cursor.number(2)?)
        .map(|_| cursor.member())
        .collect::<Option<Vec<_>>>()?;
    let kind =
        |&[flags, name, signature]: &[usize; 3]| match (*pool.get(name)?, *pool.get(signature)?) {
            (b"main", b"([Ljava/lang/String;)V") => Some(flags & STATIC != 0),
            (b"main", b"()V") => Some(false),
            _ => None,
        };
    methods.iter().filter_map(kind).max()
}
