//! Programs whose search is right, and whose output is not.

use super::super::direction::Step;
use super::flaw::Flaw;
use super::flawed::{Ending, search};
use super::{Tray, print};

/// What a program that never prints its failure leaves: nothing, or Python's `None`.
pub const SILENCES: [&str; 2] = ["", "None\n"];

fn right_search(problem: u32, text: &str) -> Ending {
    search(&Tray::parse(problem, text), Flaw::RightSearch, 0)
}

fn when_queue_empties(problem: u32, text: &str, output: &str) -> String {
    match right_search(problem, text) {
        Ending::QueueEmpty => output.to_owned(),
        ending => print(problem, ending.tilts()),
    }
}

fn with_sequence_edited(problem: u32, text: &str, edit: impl Fn(&mut Vec<Step>)) -> String {
    let mut tilts = right_search(problem, text).tilts();
    if let Some(tilts) = &mut tilts {
        edit(tilts);
    }
    print(problem, tilts)
}

fn with_each_tilt_misnamed(problem: u32, text: &str, misname: fn(Step) -> Step) -> String {
    with_sequence_edited(problem, text, |tilts| {
        for step in tilts {
            *step = misname(*step);
        }
    })
}

pub fn silent_when_stuck(problem: u32, text: &str, variant: usize) -> String {
    when_queue_empties(problem, text, SILENCES[variant])
}

pub fn zero_when_stuck(problem: u32, text: &str, _variant: usize) -> String {
    when_queue_empties(problem, text, "0\n")
}

pub fn last_tilt_uncounted(problem: u32, text: &str, _variant: usize) -> String {
    with_sequence_edited(problem, text, |tilts| tilts.truncate(tilts.len() - 1))
}

pub fn prints_count(problem: u32, text: &str, _variant: usize) -> String {
    let tilts = right_search(problem, text).tilts().unwrap_or_default();
    format!("{}\n", tilts.len())
}

pub fn minus_one_for_no(problem: u32, text: &str, _variant: usize) -> String {
    match right_search(problem, text) {
        Ending::Won(_) => "1\n".to_owned(),
        _ => "-1\n".to_owned(),
    }
}

pub fn sequence_reversed(problem: u32, text: &str, _variant: usize) -> String {
    with_sequence_edited(problem, text, |tilts| tilts.reverse())
}

pub fn up_down_swapped(problem: u32, text: &str, _variant: usize) -> String {
    with_each_tilt_misnamed(problem, text, |step| Step::new(-step.down, step.right))
}

pub fn axes_swapped(problem: u32, text: &str, _variant: usize) -> String {
    with_each_tilt_misnamed(problem, text, |step| Step::new(step.right, step.down))
}
