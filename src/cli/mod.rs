//! Arguments and wiring, with a file for each command.

mod builds;
mod companions;
mod corpus;
mod decode;
mod format;
mod generate;
mod init;
mod job;
mod list;
mod options;
mod process;
mod replay;
mod shrink;
mod solve;
mod stress;
mod validate;
mod watch;

use crate::lang::Dialect;
use crate::model::text;
use crate::{exec, report, sys};
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use process::{Process, Status};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

/// Finds the smallest input that breaks a program for a contest problem.
#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 100)]
#[command(
    before_help = "Test a program against brute.py and the saved page beside it, against parts that you name, or on a built-in problem:
  banrye sol.cpp
  banrye stress sol.cpp --reference brute.py --format \"n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9\"
  banrye stress 2206 main.py"
)]
#[command(
    after_help = "Exit status: 0 passed, 1 failed, 2 the job could not be done, 3 unsure, 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log what banrye does on stderr; twice for every process
    #[arg(short, long, global = true, action = clap::ArgAction::Count, help_heading = "Logging")]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Stress(stress::Args),
    Replay(replay::Args),
    Shrink(shrink::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Format(format::Args),
    Corpus(corpus::Args),
    List(list::Args),
    Init(init::Args),
    Decode(decode::Args),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:
  banrye completions bash > ~/.local/share/bash-completion/completions/banrye")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn wants_json(&self) -> bool {
        match self {
            Self::Stress(stress::Args { job, .. })
            | Self::Replay(replay::Args { job, .. })
            | Self::Shrink(shrink::Args { job, .. }) => job.json,
            _ => false,
        }
    }

    fn run(self, process: &mut Process) -> Result<Status> {
        match self {
            Self::Stress(args) => args.run(process),
            Self::Replay(args) => args.run(process),
            Self::Shrink(args) => args.run(process),
            Self::Solve(args) => args.run(process),
            Self::Gen(args) => args.run(process),
            Self::Validate(args) => args.run(process),
            Self::Format(args) => args.run(process),
            Self::Corpus(args) => args.run(process),
            Self::List(args) => args.run(process),
            Self::Init(args) => args.run(),
            Self::Decode(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
                report::data(&String::from_utf8(script)?)?;
                Ok(Status::Clean)
            }
        }
    }
}

/// `banrye sol.cpp` is `banrye stress sol.cpp`. A word that is more like a mistyped command stays one.
fn with_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut operands = words
        .iter()
        .skip(1)
        .filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let is_command =
        |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
    let is_program =
        |word: &OsString| Path::new(word).exists() || Dialect::of_file(Path::new(word)).is_some();
    let is_typo = |word: &OsString| {
        let cli = Cli::command();
        let names = cli.get_subcommands().map(clap::Command::get_name);
        !is_program(word) && !text::suggestion(&word.to_string_lossy(), names).is_empty()
    };
    let first = operands.clone().next();
    if first.is_some_and(|first| !is_command(first) && !is_typo(first)) && operands.any(is_program)
    {
        words.insert(1, "stress".into());
    }
    words
}

fn refuse_usage(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|word| word == "--json") {
        let text = error.to_string();
        let cause = text
            .trim_start_matches("error: ")
            .split("\n\n")
            .next()
            .unwrap_or_default();
        _ = report::data(&report::json_failure(&anyhow::anyhow!("{cause}"), false));
    }
    error.exit()
}

/// The `banrye` binary.
pub fn main() -> ExitCode {
    if let Some(status) = sys::serve_as_keeper().or_else(exec::serve_as_builder) {
        return status;
    }
    let cli = Cli::try_parse_from(with_command(std::env::args_os().collect()))
        .unwrap_or_else(|error| refuse_usage(&error));
    report::start_log(cli.verbose);
    let wants_json = cli.command.wants_json();
    let mut process = Process::default();
    let result = cli.command.run(&mut process);
    let is_interrupted = process.is_interrupted();
    if let Err(error) = &result {
        let error = if is_interrupted {
            &anyhow::anyhow!("interrupted before any result")
        } else {
            error
        };
        report::error(error);
        if wants_json {
            _ = report::data(&report::json_failure(error, is_interrupted));
        }
    }
    ExitCode::from(match result {
        _ if is_interrupted => sys::INTERRUPTED_STATUS,
        Ok(Status::Clean) => 0,
        Ok(Status::Finding) => 1,
        Ok(Status::Unsure) => 3,
        Ok(Status::Unsound) | Err(_) => 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_with_no_command_is_stressed() {
        let completed = |line: &str| {
            let words = with_command(line.split(' ').map(OsString::from).collect());
            words.join(" ".as_ref()).into_string().unwrap()
        };
        assert_eq!(completed("banrye a.py"), "banrye stress a.py");
        assert_eq!(
            completed("banrye --seed 1 2206 a.py"),
            "banrye stress --seed 1 2206 a.py"
        );
        for unchanged in [
            "banrye",
            "banrye --help",
            "banrye -v replay a.py",
            "banrye stres a.py",
            "banrye nonsense",
        ] {
            assert_eq!(completed(unchanged), unchanged);
        }
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            let examples: Vec<_> = help
                .lines()
                .map(str::trim)
                .filter(|line| line.starts_with("banrye "))
                .collect();
            assert!(
                !examples.is_empty(),
                "{} has no example",
                command.get_name()
            );
            for example in examples {
                let words = shlex::split(example).unwrap();
                let words = words
                    .into_iter()
                    .take_while(|word| word != ">" && word != "<");
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
