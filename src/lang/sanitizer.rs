//! Runs programs that were built with sanitizers, and reads their reports.

use crate::sys::Launch;

/// A judge never sees a leak, and UBSan would otherwise report an error and go on.
pub fn configure(launch: Launch) -> Launch {
    launch
        .env(
            "ASAN_OPTIONS",
            "detect_leaks=0:color=never:handle_abort=1:print_legend=0",
        )
        .env("LSAN_OPTIONS", "detect_leaks=0")
        .env(
            "UBSAN_OPTIONS",
            "halt_on_error=1:color=never:print_stacktrace=1",
        )
}

/// The error that a report names, and where in the file `source` it happened.
pub fn summary(stderr: &str, source: Option<&str>) -> Option<String> {
    let (start, error) = stderr
        .lines()
        .enumerate()
        .find_map(|(index, line)| Some((index, error_in(line)?)))?;
    if !stderr.contains("Sanitizer") && !stderr.contains(": runtime error: ") {
        return None;
    }
    let report: Vec<_> = stderr.lines().skip(start).collect();
    let place = match source {
        Some(source) => report.iter().find_map(|line| place_in(line, source)),
        None => report.iter().find_map(|line| any_own_place(line)),
    };
    let mut lines = vec![match place {
        Some(place) => format!("{place}: {error}"),
        None => error,
    }];
    lines.extend(report.iter().find_map(|line| nearby_object(line)));
    Some(lines.join("\n"))
}

fn error_in(line: &str) -> Option<String> {
    if let Some((_, error)) = line.split_once(": runtime error: ") {
        return Some(format!("runtime error: {error}"));
    }
    // libstdc++ reports a failed bounds check itself, and ASan then adds the calls that led there.
    if let Some((_, assertion)) = line.split_once(": Assertion '") {
        return Some(format!("the standard library's check '{assertion}"));
    }
    let (_, error) = line
        .split_once("ERROR: ")
        .or(line.split_once("WARNING: "))?;
    let (tool, kind) = error.split_once("Sanitizer: ")?;
    let kind = kind.split(" on ").next()?.split(" (").next()?;
    Some(format!("{tool}Sanitizer: {kind}"))
}

/// `source:LINE`, if the line mentions it.
fn place_in(line: &str, source: &str) -> Option<String> {
    let (_, after) = line.split_once(&format!("{source}:"))?;
    let number = after.split(|mark: char| !mark.is_ascii_digit()).next()?;
    (!number.is_empty()).then(|| format!("{source}:{number}"))
}

/// The first `FILE:LINE` that is not in a library.
fn any_own_place(line: &str) -> Option<String> {
    let is_library = |file: &str| file.starts_with("/usr/") || file.contains("sanitizer");
    let place = |word: &str| {
        let (file, _) = word.split_once(':')?;
        place_in(word, file).filter(|_| file.contains('.') && !is_library(file))
    };
    line.split(' ').find_map(place)
}

/// Where a bad address lies, such as "1 bytes to the left of global variable 'g'".
fn nearby_object(line: &str) -> Option<String> {
    let (_, place) = line.split_once(" is located ")?;
    let place = place.split(" defined in").next()?.split(" [0x").next()?;
    (!place.contains("stack of thread")).then(|| format!("the address is {place}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_error_and_the_programs_own_line() {
        let report = "debug\n==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n\
            #0 0x1 in at /usr/include/vector:12\n#1 0x2 in main my a.cpp:10\n\
            0x60 is located 0 bytes after 8-byte region [0x58,0x60)\n";
        assert_eq!(
            summary(report, Some("my a.cpp")).unwrap(),
            "my a.cpp:10: AddressSanitizer: heap-buffer-overflow\n\
             the address is 0 bytes after 8-byte region"
        );
        assert_eq!(
            summary("b.c:3:7: runtime error: division by zero\n", None).unwrap(),
            "b.c:3: runtime error: division by zero"
        );
        assert_eq!(summary("ERROR: no such thing\n", None), None);
    }
}
