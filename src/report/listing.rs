//! Tables of names, for `banrye list`.

use super::style::{HEADING, PLAIN, paint, wrap};
use crate::model::Listing;

pub fn section(title: &str, rows: &[Listing]) {
    let width = rows
        .iter()
        .map(|row| row.name.chars().count())
        .max()
        .unwrap_or(0)
        + 2;
    let row = |row: &Listing| {
        let about = wrap(&row.about, 77_usize.saturating_sub(width).max(40))
            .replace('\n', &format!("\n  {:width$}", ""));
        paint(PLAIN, &format!("  {:width$}{about}\n", row.name))
    };
    if !rows.is_empty() {
        super::print::styled(&format!(
            "{}\n{}",
            paint(HEADING, title),
            rows.iter().map(row).collect::<String>()
        ));
    }
}
