//! Arguments and wiring, with a file for each command.

mod corpus;
mod decode;
mod generate;
mod init;
mod job;
mod list;
mod replay;
mod shrink;
mod solve;
mod stress;
mod subject;
mod target;
mod validate;

use crate::interrupt;
use crate::report;
use crate::runner::keeper;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

/// Finds the smallest input that breaks a program for a Baekjoon problem.
#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_help = "Example:
  banrye stress 2206 main.py

Exit status: 0 nothing found, 1 a finding, 2 the job could not be done, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Stress(stress::Args),
    Replay(replay::Args),
    Shrink(shrink::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Corpus(corpus::Args),
    List(list::Args),
    Init(init::Args),
    Decode(decode::Args),
    /// Print a script that completes commands in your shell
    #[command(
        after_help = "Example:\n  banrye completions bash > ~/.local/share/bash-completion/completions/banrye"
    )]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

/// How a job that could be done came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Clean,
    Finding,
}

impl Status {
    fn of(has_finding: bool) -> Self {
        if has_finding {
            Self::Finding
        } else {
            Self::Clean
        }
    }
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

    fn run(self) -> Result<Status> {
        match self {
            Self::Stress(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Shrink(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Corpus(args) => args.run(),
            Self::List(args) => args.run(),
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

/// A seed that any JSON reader holds exactly, and a person can retype.
fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

fn parse_jobs(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|jobs| (1..=1024).contains(jobs))
        .ok_or("expected a number from 1 to 1024".into())
}

/// Sets up the workers, and the signals that stop them in good order.
fn start_workers(jobs: Option<usize>) -> Result<()> {
    interrupt::catch()?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.unwrap_or(cores))
        .build_global()?)
}

fn refuse_usage(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|word| word == "--json") {
        let text = error.to_string();
        let cause = text
            .trim_start_matches("error: ")
            .split("\n\n")
            .next()
            .unwrap_or_default();
        _ = report::data(&report::json_failure(&anyhow::anyhow!("{cause}")));
    }
    error.exit()
}

/// The `banrye` binary.
pub fn main() -> ExitCode {
    if let [_, first, scratch] = &std::env::args_os().collect::<Vec<_>>()[..]
        && first == keeper::ARGUMENT
    {
        return ExitCode::from(if keeper::serve(scratch.as_ref()).is_ok() {
            0
        } else {
            2
        });
    }
    let command = Cli::try_parse()
        .unwrap_or_else(|error| refuse_usage(&error))
        .command;
    let wants_json = command.wants_json();
    let result = command.run();
    if let Err(error) = &result {
        let error = if interrupt::requested() {
            &anyhow::anyhow!("interrupted before any result")
        } else {
            error
        };
        report::error(error);
        if wants_json {
            _ = report::data(&report::json_failure(error));
        }
    }
    ExitCode::from(match result {
        _ if interrupt::requested() => interrupt::EXIT_STATUS,
        Ok(Status::Clean) => 0,
        Ok(Status::Finding) => 1,
        Err(_) => 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
                let words = shlex::split(example.split(['>', '<']).next().unwrap()).unwrap();
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
