//! How a slow program's time grows with its input.

use crate::exec::policy::Care;
use crate::judge::{Attempt, Task};
use crate::model::text::{grouped, seconds};
use crate::model::{End, Limits};
use crate::problem::{Diagnosis, Inquiry, halve};
use anyhow::Result;
use std::time::Duration;

const MAX_HALVINGS: usize = 7;
/// Below this there is too little input for a trend.
const LEAST_BYTES: usize = 32;
/// Shorter times are mostly start-up and noise.
const MEASURABLE: Duration = Duration::from_millis(15);
/// The next size would take too long to be worth waiting for.
const LONG_ENOUGH: Duration = Duration::from_millis(300);
const PATIENCE: Duration = Duration::from_secs(3);

/// Ever smaller versions of the failing input, each about half of the one before.
fn halves(inquiry: &Inquiry) -> Result<Vec<String>> {
    let format = inquiry.problem.format.as_ref();
    let mut halves: Vec<String> = Vec::new();
    for _ in 0..MAX_HALVINGS {
        let last = halves
            .last()
            .map_or(inquiry.failure.input(), String::as_str);
        match halve(format, last, inquiry.cancel)?.filter(|half| half.len() >= LEAST_BYTES) {
            Some(half) => halves.push(half),
            None => break,
        }
    }
    Ok(halves)
}

#[derive(Clone, Copy)]
struct Timing {
    bytes: usize,
    cpu: Duration,
}

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    if inquiry.failure.outcome.end != End::OutOfTime
        || inquiry.failure.input().len() < 4 * LEAST_BYTES
    {
        return Ok(());
    }
    let mut timings: Vec<Timing> = Vec::new();
    let whole = inquiry.failure.input().to_owned();
    for input in halves(inquiry)?.into_iter().rev().chain([whole]) {
        let task = Task {
            input: input.into(),
            expected: None,
        };
        let mut run = Attempt::new(inquiry.subject, &task, Care::Fresh, inquiry.cancel).run();
        run.limits = Limits {
            time: PATIENCE,
            cutoff: PATIENCE,
            ..run.limits
        };
        let outcome = run.cold()?;
        let Some(usage) = outcome.usage.filter(|_| outcome.end == End::Finished) else {
            break;
        };
        timings.push(Timing {
            bytes: task.input.len(),
            cpu: usage.cpu,
        });
        let has_trend = timings
            .iter()
            .filter(|timing| timing.cpu > MEASURABLE)
            .count()
            > 1;
        if usage.cpu > LONG_ENOUGH && has_trend {
            break;
        }
    }
    if let [.., small, large] = timings[..]
        && small.cpu > MEASURABLE
        && large.cpu > small.cpu
    {
        let exponent = large.cpu.div_duration_f64(small.cpu).ln()
            / (large.bytes as f64 / small.bytes as f64).ln();
        diagnosis.remarks.push(format!(
            "2x the input takes {:.1}x the time: it took {} on {} bytes of this input, and {} on {}.",
            exponent.exp2(),
            seconds(small.cpu),
            grouped(small.bytes),
            seconds(large.cpu),
            grouped(large.bytes),
        ));
        let stopped = Timing {
            bytes: inquiry.failure.input().len(),
            cpu: inquiry.failure.outcome.usage.unwrap_or_default().cpu,
        };
        diagnosis
            .remarks
            .push(plot(&timings, stopped, inquiry.subject.limits().time));
    }
    Ok(())
}

/// A bar for each of the last timings, and for the run that was `stopped`.
fn plot(timings: &[Timing], stopped: Timing, limit: Duration) -> String {
    const MOST_BARS: usize = 4;
    const LIMIT_COLUMN: usize = 24;
    const COLUMNS: usize = 32;
    let bar = |timing: &Timing, more: &str| {
        let length = (timing.cpu.div_duration_f64(limit) * LIMIT_COLUMN as f64).ceil() as usize;
        let cell = |column| match column {
            LIMIT_COLUMN => '│',
            _ if column < length => '█',
            _ => ' ',
        };
        let bar: String = (0..COLUMNS).map(cell).collect();
        format!(
            "\n{:>11} bytes {bar} {}{more}",
            grouped(timing.bytes),
            seconds(timing.cpu)
        )
    };
    let mut plot = format!(
        "Time against size, with a line at the limit of {}:",
        seconds(limit)
    );
    let ended = timings[timings.len().saturating_sub(MOST_BARS)..].iter();
    plot.extend(
        ended
            .filter(|timing| timing.bytes < stopped.bytes)
            .map(|timing| bar(timing, "")),
    );
    plot + &bar(&stopped, " or more")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plot_marks_the_limit_on_every_bar() {
        let timing = |bytes, milliseconds| Timing {
            bytes,
            cpu: Duration::from_millis(milliseconds),
        };
        let plot = plot(
            &[timing(1000, 125), timing(2000, 500)],
            timing(8000, 4000),
            Duration::from_secs(2),
        );
        let wanted = [
            "Time against size, with a line at the limit of 2 s:",
            "      1,000 bytes ██                      │        125 ms",
            "      2,000 bytes ██████                  │        500 ms",
            "      8,000 bytes ████████████████████████│███████ 4 s or more",
        ];
        assert_eq!(plot, wanted.join("\n"));
    }
}
