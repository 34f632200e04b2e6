//! Writes to stdout and stderr.

use super::style::{self, ERROR, NOTE, fit, paint};
use crate::model::drawing::Drawing;
use crate::model::text;
use std::io::{ErrorKind, Write};
use tracing::Level;

/// Writes data to stdout as it is. A reader that has gone away is no error.
pub fn data(text: &str) -> std::io::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes styled lines to stdout; the styles are dropped in a pipe or under `NO_COLOR`.
pub fn styled(text: &str) {
    _ = writeln!(anstream::stdout().lock(), "{text}");
}

/// A line for people, which may hold their own text.
pub fn line(text: &str) {
    styled(&text::escape(text));
}

pub fn drawing(drawing: &Drawing) {
    styled(&style::drawing(drawing));
}

pub fn note(note: &str) {
    let line = format!("{} {}", paint(NOTE, "note:"), text::escape(note));
    _ = writeln!(anstream::stderr(), "{}", fit(&line));
}

pub fn error(error: &anyhow::Error) {
    _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(ERROR, "error:"),
        text::escape(&format!("{error:#}"))
    );
}

/// Turns on the log, by the number of `-v`s.
pub fn start_log(verbosity: u8) {
    let level = match verbosity {
        0 => return,
        1 => Level::DEBUG,
        _ => Level::TRACE,
    };
    let timer = tracing_subscriber::fmt::time::uptime();
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_timer(timer)
        .with_writer(std::io::stderr)
        .init();
}
