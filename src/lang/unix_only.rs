//! Warns of a source file that counts on something which a judge has and Windows lacks.

use super::language::Language;
use super::recipe::Request;
use crate::model::files;

/// How each shows in a source file, and what to call it.
const FACILITIES: [(&str, &str); 4] = [
    ("/dev/stdin", "/dev/stdin"),
    ("/dev/stdout", "/dev/stdout"),
    ("import resource", "the module resource"),
    ("from resource import", "the module resource"),
];

pub fn unix_only_warning(language: &Language, request: &Request) -> Option<String> {
    if cfg!(unix) {
        return None;
    }
    let is_supplied = |sign: &str| sign == "/dev/stdin" && language.reads_relative_stdin;
    let (_, facility) = FACILITIES
        .iter()
        .find(|(sign, _)| request.text.contains(sign) && !is_supplied(sign))?;
    let name = files::name_of(request.path);
    Some(format!(
        "{name} may fail here and not on a judge: it uses {facility}, which Windows lacks"
    ))
}
