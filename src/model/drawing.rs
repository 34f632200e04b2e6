//! Text with meanings attached, which the report turns into colours.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Path,
    Broken,
    Red,
    Blue,
    Hole,
}

/// Lines of toned spans. It must stay legible with the tones ignored.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub lines: Vec<Vec<(Tone, String)>>,
}

impl Drawing {
    pub fn sentence(&mut self, text: impl Into<String>) {
        self.lines.push(vec![(Tone::Plain, text.into())]);
    }

    #[cfg(test)]
    pub fn plain(&self) -> String {
        let line = |spans: &Vec<(Tone, String)>| {
            spans.iter().map(|span| span.1.as_str()).collect::<String>()
        };
        self.lines
            .iter()
            .map(|spans| format!("{}\n", line(spans).trim_end()))
            .collect()
    }
}
