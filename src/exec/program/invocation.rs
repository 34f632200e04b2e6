//! What every run of one program is given, whatever its role and its build.

use crate::exec::io::NamedFiles;
use crate::model::End;

#[derive(Clone, Default)]
pub struct Invocation {
    /// They come before those of any run.
    pub arguments: Vec<String>,
    /// Each input is put in a file as well as on stdin, and the output looked for in another.
    pub named_files: NamedFiles,
    /// The names and the contents of its own files, which it finds in its working folder.
    pub files: Vec<(String, String)>,
    /// The exit status that says all is well.
    pub good_status: i32,
}

impl Invocation {
    /// A run has finished only if it ended with the good status.
    pub(super) fn meaning_of(&self, end: End) -> End {
        match end {
            End::Status(status) if status == self.good_status => End::Finished,
            End::Finished if self.good_status != 0 => End::Status(0),
            _ => end,
        }
    }
}
