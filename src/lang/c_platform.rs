//! Brings C and C++ on macOS and Windows as near to a judge's Linux as options
//! can, and warns of what is left.

use super::language::Language;
use super::narrow_long::first_narrow_line;
use super::recipe::Request;
use super::scan;
use super::step::{Builder, Step};
use crate::model::{Site, files};
use crate::sys::Backend;
use anyhow::Result;
use std::ffi::OsString;

const STANDARD_LIBRARY: &str = "bits/stdc++.h";

pub const OPTIONS: &[&str] = if cfg!(windows) {
    // Without the first, MinGW's printf knows no %Lf; without the second, testlib's validators want CRLF.
    &["-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"]
} else if cfg!(target_os = "macos") {
    // A judge's processor rounds a product before it adds to it.
    &["-ffp-contract=off"]
} else {
    &[]
};

/// Gives Apple's Clang a `bits/stdc++.h`. It is searched last, so a compiler's own wins.
pub fn missing_headers(language: &Language, builder: &dyn Builder) -> Result<Vec<OsString>> {
    if Backend::current() != Backend::PortableUnix || language.name != "cpp" {
        return Ok(Vec::new());
    }
    let header = Step::store(STANDARD_LIBRARY, include_str!("runners/standard_library.h"));
    Ok(vec!["-idirafter".into(), builder.build(header)?.into()])
}

/// Names a type of the program's that is narrower here than on a judge.
pub fn narrow_type_warning(language: &Language, request: &Request) -> Option<String> {
    let code = scan::dissect(request.text, language).code;
    let has_wide_long = request.site != Some(Site::Codeforces);
    let difference = if cfg!(windows) && has_wide_long && first_narrow_line(request.text).is_some()
    {
        "`long`, which has 32 bits on Windows and 64 on a judge; `long long` has 64 on both"
    } else if cfg!(all(target_os = "macos", target_arch = "aarch64")) && has_long_double(&code) {
        "`long double`, which is a plain `double` on this Mac and more precise on a judge"
    } else {
        return None;
    };
    let name = files::name_of(request.path);
    Some(format!(
        "{name} may behave otherwise here than on a judge: it uses {difference}"
    ))
}

fn has_long_double(code: &str) -> bool {
    let is_punctuation = |mark: char| mark != '_' && mark.is_ascii_punctuation();
    code.split(is_punctuation).any(|phrase| {
        let words: Vec<_> = phrase.split_whitespace().collect();
        words.windows(2).any(|pair| pair == ["long", "double"])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_double_is_two_words_in_a_row() {
        assert!(has_long_double("(long double)a") && !has_long_double("f(long, double)"));
    }
}
