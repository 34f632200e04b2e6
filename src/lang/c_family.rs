//! Builds C and C++.

use super::c_standards::Standards;
use super::language::Language;
use super::native::{self, EXECUTABLE, LinkedStack};
use super::recipe::{Profile, Request, Runnable};
use super::step::{Builder, Step};
use super::tool::{self, Tool};
use super::{c_headers, c_platform, narrow_long, narrowing, precompiled, trace};
use crate::model::{Site, files};
use anyhow::{Context, Result};
use std::ffi::OsString;

pub const EXTRA_PROFILES: &[Profile] = &[
    Profile::Optimized,
    Profile::Traced,
    Profile::Sanitized,
    Profile::NarrowLong,
    Profile::Narrowing,
];
const SANITIZERS: &str = "-fsanitize=address,undefined";
/// Each is used if the compiler has it.
const ATCODERS_OPTIONS: [&str; 2] = ["-march=native", "-ftrivial-auto-var-init=zero"];
/// Only compilers since GCC 12 and Clang 8 have it.
const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// Clang stops at 20 errors, where GCC names them all.
const EVERY_ERROR: &str = "-ferror-limit=0";
/// With these GCC drops the unused part of testlib.h, most of it, before it generates any code.
/// Clang only warns that it ignores the second.
const ONLY_WHAT_IS_USED: [&str; 2] = ["-Og", "-fwhole-program"];

/// One compiler, at work on one request.
struct Compiler<'a> {
    language: &'a Language,
    tool: Tool,
    request: &'a Request<'a>,
    builder: &'a dyn Builder,
}

pub fn prepare(
    language: &Language,
    request: &Request,
    builder: &dyn Builder,
    standards: &Standards,
) -> Result<Runnable> {
    let compiler = Compiler::best(language, request, builder)?;
    let copy = format!("main.{}", language.extensions[0]);
    let mut flags = match request.standard {
        Some(named) => vec![named],
        None => standards.offered_by(request.site),
    };
    if request.has_flag("-std") {
        flags.truncate(1);
    }
    let wanted = flags[0];
    flags[0] = standards.nearest_known(wanted, |flag| compiler.supports(&[flag]));
    let fork_server = native::fork_server(builder);
    let stack = LinkedStack::filling(request.memory);
    let stack = stack.filter(|stack| compiler.supports(&[&stack.option()]));
    let mut linking: Vec<OsString> = fork_server.iter().map(OsString::from).collect();
    linking.extend(compiler.linking()?);
    linking.extend(stack.map(|stack| stack.option().into()));

    let mut steps = compiler.steps(&copy, &flags, &linking)?;
    if request.profile == Profile::Narrowing {
        let checked = narrowing::checked_step(steps.swap_remove(0), builder)?;
        steps = vec![checked.context("it cuts no wider value to an int")?];
    }
    let built = builder.build_any(&steps);
    let (chosen, folder) = built.map_err(c_headers::name_missing_library)?;
    let mut runnable = native::runnable(language, &folder, fork_server.is_some());
    if request.profile == Profile::Traced {
        let executable = folder.join(EXECUTABLE);
        runnable.sites = Some(trace::native_sites(&executable, &copy, request.text)?);
    }
    runnable.copy_name = Some(copy);
    runnable.standard = Some(flags[chosen].to_owned());
    runnable.linked_stack = stack.map(|stack| stack.bytes);
    let warning = c_platform::narrow_type_warning(language, request);
    runnable.warnings.extend(warning);
    if chosen > 0 {
        runnable.notes.push(request.standard_note(flags[chosen]));
    } else if flags[0] != wanted {
        let (name, flag) = (files::name_of(request.path), flags[0]);
        let note = format!("this compiler lacks {wanted}, so {name} was built with {flag}");
        runnable.notes.push(note);
    }
    Ok(runnable)
}

impl<'a> Compiler<'a> {
    /// The language's usual one; but Homebrew's GCC, for one, may lack sanitizers that Clang has.
    fn best(
        language: &'a Language,
        request: &'a Request<'a>,
        builder: &'a dyn Builder,
    ) -> Result<Self> {
        let with = |tool| Self {
            language,
            tool,
            request,
            builder,
        };
        if request.profile == Profile::Sanitized {
            let mut compilers = tool::candidates(language.tools)
                .flat_map(Tool::at)
                .map(with);
            if let Some(able) = compilers.find(|compiler| compiler.supports(&[SANITIZERS])) {
                return Ok(able);
            }
        }
        Ok(with(language.tool()?))
    }

    /// Whether it can build with `options`, given the libraries that are installed.
    fn supports(&self, options: &[&str]) -> bool {
        let probe = format!("probe.{}", self.language.extensions[0]);
        let launch = self.language.launch(&self.tool.path).arg(&probe);
        let launch = launch.args(options).args(["-s", "-lm"]);
        let text = "int main(void) { return 0; }\n";
        let step = Step::compile(&self.tool, &probe, text, launch);
        self.builder.build(step).is_ok()
    }

    /// The judge's options and the profile's, which a precompiled header must share.
    fn options(&self) -> Result<Vec<OsString>> {
        let request = self.request;
        let mut options = [&["-Wall"], c_platform::OPTIONS].concat();
        options.extend(profile_options(request.profile));
        let mut optional = Vec::new();
        if request.site == Some(Site::AtCoder) && request.is_submission {
            optional.extend(ATCODERS_OPTIONS);
        }
        match request.profile {
            // Flags may name more sources, which would use what is dropped.
            Profile::Helper
                if request.flags.is_empty()
                    && self.supports(&[ONLY_WHAT_IS_USED[1], "-Werror"]) =>
            {
                options.extend(ONLY_WHAT_IS_USED);
            }
            Profile::Sanitized => optional.push(FILL_LOCALS),
            Profile::Mutants => {
                // Unoptimized, a C function that is only `inline` would have no body to call.
                options.extend((self.language.name == "c").then_some("-fgnu89-inline"));
                optional.push(EVERY_ERROR);
            }
            _ if request.has_flag("-fsanitize") => options.push("-g"),
            _ => {}
        }
        options.extend(optional.iter().filter(|option| self.supports(&[option])));
        let mut options: Vec<_> = options.into_iter().map(OsString::from).collect();
        let defines = request.defines().iter();
        options.extend(defines.map(|name| format!("-D{name}").into()));
        options.extend(c_platform::missing_headers(self.language, self.builder)?);
        Ok(options)
    }

    fn linking(&self) -> Result<Vec<OsString>> {
        let profile = self.request.profile;
        // Sanitizers cannot be linked statically.
        let is_sanitized = profile == Profile::Sanitized || self.request.has_flag("-fsanitize");
        let mut words = Vec::new();
        if profile == Profile::Traced {
            words.extend([
                native::trace_counter(self.builder)?.into(),
                "-no-pie".into(),
            ]);
        } else if !is_sanitized && self.supports(&["-static"]) {
            words.push("-static".into());
        }
        if profile == Profile::Mutants {
            words.push(native::mutant_switch(self.builder)?.into());
        }
        Ok(words)
    }

    /// A way to build the source for each of the `standards`.
    fn steps(&self, copy: &str, standards: &[&str], linking: &[OsString]) -> Result<Vec<Step>> {
        let Self {
            language, request, ..
        } = *self;
        let options = self.options()?;
        let later_options = c_headers::folders_and_flags(request)?;
        let search = c_headers::search(language, &self.tool, self.builder, &later_options);
        let text = narrow_long::text_to_build(request);
        let step = |standard: &&str| {
            let options = [&[standard.into()], &options[..]].concat();
            let launch = c_headers::compiler(language, &self.tool)
                .args([copy, "-o", EXECUTABLE, "-MD"])
                .args(linking)
                .args(&options)
                .args(&later_options)
                .arg("-lm");
            let shortcut =
                precompiled::shortcut(language, request, &self.tool, self.builder, &options);
            Step {
                text: text.clone(),
                shortcut,
                header_search: Some(search.clone()),
                ..request.step(&self.tool, copy, launch)
            }
        };
        Ok(standards.iter().map(step).collect())
    }
}

fn profile_options(profile: Profile) -> &'static [&'static str] {
    match profile {
        Profile::Judge | Profile::NarrowLong | Profile::Narrowing => &["-O2"],
        // testlib.h is several times slower to compile when optimized.
        Profile::Helper => &["-O0"],
        Profile::Optimized => &["-O1"],
        // Otherwise testlib's partial scores would pass for other verdicts.
        Profile::Checker => &["-O2", "-DPC_BASE_EXIT_CODE=50"],
        // Unoptimized, so that every branch of the source is a block, on its own line.
        // In version 5 of DWARF, some objdumps take a header's lines for the source's.
        Profile::Traced => &["-O0", "-gdwarf-4", "-g1", "-fsanitize-coverage=trace-pc"],
        Profile::Mutants => &["-O0", "-w"],
        Profile::Sanitized => &["-Og", "-g1", SANITIZERS, "-D_GLIBCXX_ASSERTIONS"],
    }
}

/// The condition of a failed `assert`, as glibc, musl, macOS and Windows word it.
pub fn failed_assertion(stderr: &str, _source: &str) -> Option<String> {
    // glibc's own assertions fail when the program has damaged the heap.
    let mut lines = stderr.lines().filter(|line| !line.contains("malloc.c:"));
    lines.find_map(|line| {
        let condition = match line.split_once("Assertion `") {
            Some((_, rest)) => rest.rsplit_once("' failed")?.0,
            None => {
                let said = line.strip_prefix("Assertion failed: ");
                let said = said.or(line.strip_prefix("Expression: "))?;
                said.split(", function ").next()?.split(", file ").next()?
            }
        };
        Some(format!("assert({condition})"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_assertion_counts() {
        let cases = [
            (
                "a: m.c:3: int main(): Assertion `c == 'x'' failed.",
                Some("assert(c == 'x')"),
            ),
            (
                "Assertion failed: n > 0, file m.c, line 3",
                Some("assert(n > 0)"),
            ),
            ("a: malloc.c:2617: sysmalloc: Assertion `top' failed.", None),
            ("vector:1123: Assertion '__n < this->size()' failed.", None),
        ];
        for (stderr, condition) in cases {
            assert_eq!(failed_assertion(stderr, "").as_deref(), condition);
        }
    }
}
