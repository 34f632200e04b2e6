//! Takes batches from a problem's sources in turn, the essential ones first.

use super::{Batch, Case, Observation, Plan, Problem, Stream};
use crate::model::text::suggestion;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Schedule<'a> {
    streams: Vec<Box<dyn Stream<'a> + 'a>>,
    /// The stream whose turn is next.
    turn: usize,
    /// Those of the streams that have ended.
    gaps: Vec<String>,
}

impl<'a> Schedule<'a> {
    pub fn open(problem: &'a Problem, plan: &Plan) -> Result<Self> {
        let mut schedule = Self::default();
        for source in &problem.sources {
            if source
                .families()
                .iter()
                .any(|family| plan.wants(&family.name))
            {
                schedule.streams.push(source.open(plan)?);
            }
        }
        let id = &problem.about.id;
        match &plan.family {
            _ if !schedule.streams.is_empty() => Ok(schedule),
            None => bail!(
                "{id} has no inputs: pass --format, --generator or --samples. \
                 A problem folder can also hold a format.txt, generator*, singlegen*, testcase* or *.in file"
            ),
            Some(name) => {
                let known = problem.families();
                let hint = suggestion(name, known.iter().map(|family| family.name.as_str()));
                bail!("{id} has no family \"{name}\".{hint} `banrye list {id}` shows them all")
            }
        }
    }

    /// Cases that are given in advance.
    pub fn of(cases: Vec<Case>) -> Self {
        Self::of_stream(Box::new(Some(Batch::of(cases))))
    }

    pub fn of_stream(stream: Box<dyn Stream<'a> + 'a>) -> Self {
        Self {
            streams: vec![stream],
            ..Self::default()
        }
    }

    /// Whether the next batch is one that a default run must finish.
    pub fn has_essentials(&self) -> bool {
        self.streams.iter().any(|stream| stream.has_essentials())
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        while !self.streams.is_empty() {
            let index = self.turn % self.streams.len();
            self.turn = index + 1;
            if self.has_essentials() && !self.streams[index].has_essentials() {
                continue;
            }
            if let Some(batch) = self.streams[index].next_batch()? {
                return Ok(Some(batch));
            }
            self.gaps.extend(self.streams.remove(index).gaps());
            self.turn = index;
        }
        Ok(None)
    }

    pub fn observe(&mut self, seen: &[Observation]) {
        for stream in &mut self.streams {
            stream.observe(seen);
        }
    }

    /// A sentence for each part of the input's format that no input was made with.
    pub fn gaps(&self) -> Vec<String> {
        let open = self.streams.iter().flat_map(|stream| stream.gaps());
        self.gaps.iter().cloned().chain(open).collect()
    }

    /// Whether it has no cases past the essential ones.
    pub fn runs_out(mut self) -> Result<bool> {
        while self.has_essentials() {
            self.next_batch()?;
        }
        Ok(self.next_batch()?.is_none())
    }

    /// The cases in order, as a search that learns nothing would meet them.
    pub fn into_cases(mut self) -> impl Iterator<Item = Result<Case>> + 'a {
        /// A source that comes to nothing this many times in a row has run dry.
        const MAX_MISSES: usize = 2000;
        let mut batch = Batch::of(Vec::new());
        let mut indexes = 0..0;
        let mut next = move || {
            for _ in 0..MAX_MISSES {
                match indexes.next() {
                    Some(index) => match batch.case(index)? {
                        Some(case) => return Ok(Some(case)),
                        None => continue,
                    },
                    None => match self.next_batch()? {
                        Some(following) => batch = following,
                        None => break,
                    },
                }
                indexes = 0..batch.len;
            }
            Ok(None)
        };
        std::iter::from_fn(move || next().transpose())
    }
}
