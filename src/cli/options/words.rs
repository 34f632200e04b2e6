//! Builds a command for the user to type.

use crate::sys;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;

#[derive(Clone)]
pub struct Words(Vec<OsString>);

impl Words {
    pub fn banrye(command: &str) -> Self {
        Self(vec!["banrye".into(), command.into()])
    }

    /// The command that started this process.
    pub fn as_typed() -> Self {
        Self(
            ["banrye".into()]
                .into_iter()
                .chain(std::env::args_os().skip(1))
                .collect(),
        )
    }

    /// Adds a path so that it cannot be taken for an option.
    pub fn path(&mut self, path: &Path) {
        let is_like_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.0.push(if is_like_option {
            Path::new(".").join(path).into()
        } else {
            path.into()
        });
    }

    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.0.extend(is_set.then(|| name.into()));
    }

    /// Adds the option once for each of its values.
    pub fn option(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        for value in values {
            self.0.extend([name.into(), value.as_ref().to_owned()]);
        }
    }

    pub fn path_option(&mut self, name: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            self.0.push(name.into());
            self.path(path.as_ref());
        }
    }

    /// Adds an option right after the command's name, where no `--` can hide it.
    pub fn option_first(&mut self, command: &str, name: &str, value: String) {
        let place = self
            .0
            .iter()
            .position(|word| word == command)
            .map_or(self.0.len(), |place| place + 1);
        self.0.splice(place..place, [name.into(), value.into()]);
    }
}

impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let quoted: Vec<_> = self
            .0
            .iter()
            .map(|word| sys::quote_for_shell(word))
            .collect();
        formatter.write_str(&quoted.join(" "))
    }
}
