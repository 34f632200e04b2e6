//! The start and the end of a dialogue, line by line.

use std::collections::VecDeque;

const LINES_AT_EACH_END: usize = 12;
const LONGEST_LINE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Subject,
    Interactor,
}

#[derive(Clone, Debug)]
struct Line {
    speaker: Speaker,
    bytes: Vec<u8>,
    is_cut: bool,
    is_ended: bool,
}

impl Line {
    fn text(&self) -> String {
        let ellipsis = if self.is_cut { "…" } else { "" };
        String::from_utf8_lossy(self.bytes.trim_ascii_end()).into_owned() + ellipsis
    }
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    lines: VecDeque<Line>,
    /// How many are left out, after the first [`LINES_AT_EACH_END`].
    dropped: usize,
}

impl Transcript {
    pub(super) fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = self.open_line(speaker);
            let room = LONGEST_LINE - line.bytes.len();
            line.bytes.extend(piece.iter().take(room));
            line.is_cut |= piece.trim_ascii_end().len() > room;
            line.is_ended = piece.ends_with(b"\n");
        }
    }

    /// The line that `speaker` is in the middle of, or else a new one.
    fn open_line(&mut self, speaker: Speaker) -> &mut Line {
        let is_open = |line: &Line| line.speaker == speaker && !line.is_ended;
        if !self.lines.back().is_some_and(is_open) {
            if self.lines.len() == 2 * LINES_AT_EACH_END {
                self.lines.remove(LINES_AT_EACH_END);
                self.dropped += 1;
            }
            self.lines.push_back(Line {
                speaker,
                bytes: Vec::new(),
                is_cut: false,
                is_ended: false,
            });
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    pub fn last_speaker(&self) -> Option<Speaker> {
        Some(self.lines.back()?.speaker)
    }

    /// Nobody has spoken, or the last thing said is a whole line of the subject's.
    pub fn is_interactors_turn(&self) -> bool {
        let is_query = |line: &Line| line.speaker == Speaker::Subject && line.is_ended;
        self.lines.back().is_none_or(is_query)
    }

    /// One side's lines, as far as they were kept.
    pub fn words_of(&self, speaker: Speaker) -> String {
        let lines = self.lines.iter();
        let own = lines.filter(|line| line.speaker == speaker);
        own.map(|line| line.text() + "\n").collect()
    }
}

impl std::fmt::Display for Transcript {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let show = |line: &Line| match line.speaker {
            Speaker::Subject => format!("program:    {}", line.text()),
            Speaker::Interactor => format!("interactor: {}", line.text()),
        };
        let mut shown: Vec<_> = self.lines.iter().map(show).collect();
        if self.dropped > 0 {
            let gap = crate::model::text::counted(self.dropped, "more line");
            shown.insert(LINES_AT_EACH_END, format!("… {gap} …"));
        } else if shown.is_empty() {
            shown.push("(nothing was said)".into());
        }
        formatter.write_str(&shown.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_and_joins_a_line_that_came_in_pieces() {
        let mut transcript = Transcript::default();
        transcript.add(Speaker::Interactor, b"1");
        transcript.add(Speaker::Interactor, b"00\r\n");
        transcript.add(Speaker::Subject, "? 1\n".repeat(1000).as_bytes());
        assert!(transcript.is_interactors_turn());
        transcript.add(Speaker::Subject, &[b'x'; 5000]);
        assert!(!transcript.is_interactors_turn());
        let shown = transcript.to_string();
        let lines: Vec<_> = shown.lines().collect();
        assert_eq!(lines.len(), 25);
        assert_eq!(lines[0], "interactor: 100");
        assert_eq!(lines[12], "… 978 more lines …");
        assert_eq!(lines[24], format!("program:    {}…", "x".repeat(100)));
    }
}
