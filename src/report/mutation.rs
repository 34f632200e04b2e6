//! How many of a right program's mutants some tests kill, and the edits that survive.

use super::print;
use super::style::{ERROR, SUCCESS, field, fit, paint};
use crate::corpus::mutation::Score;
use crate::model::text::{self, counted, grouped};

const SHOWN_SURVIVORS: usize = 30;

pub fn show(score: &Score) {
    let Score {
        program,
        killed,
        survivors,
        ..
    } = score;
    let mut lines = Vec::new();
    for (edit, input) in survivors.iter().take(SHOWN_SURVIVORS) {
        let change = &edit.change;
        lines.push(field(
            "survives",
            &format!("{program}:{}:{}", change.line, edit.column),
        ));
        for (sign, style, code) in [('-', ERROR, &change.before), ('+', SUCCESS, &change.after)] {
            lines.extend(
                code.lines()
                    .map(|line| field("", "") + &paint(style, &format!("{sign} {}", line.trim()))),
            );
        }
        lines.push(field(
            "",
            &format!("it fails on \"{}\"", text::brief(input)),
        ));
    }
    if survivors.len() > SHOWN_SURVIVORS {
        lines.push(field(
            "",
            &format!("… and {} more", survivors.len() - SHOWN_SURVIVORS),
        ));
    }
    let wrong = killed + survivors.len();
    let share = (100 * killed)
        .checked_div(wrong)
        .map(|share| format!(" ({share}%)"));
    let mut sentence = format!(
        "mutants: {} of {} killed{}; no small input tells {} more from {program}",
        grouped(*killed),
        grouped(wrong),
        share.unwrap_or_default(),
        grouped(score.alike)
    );
    if score.tests_not_run > 0 {
        sentence += &format!(
            ". The {} were not run, and may kill more",
            counted(score.tests_not_run, "largest test")
        );
    }
    lines.push(fit(&text::escape(&sentence)));
    print::styled(&lines.join("\n"));
}
