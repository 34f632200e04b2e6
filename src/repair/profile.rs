//! What one run has told of itself: its lines, its time, its types and its overflows.

use std::collections::{BTreeMap, HashMap, HashSet};

/// The default knows nothing, so it rules out no line.
#[derive(Default)]
pub struct Profile {
    /// The lines whose statements ran; `None` if the run was stopped before it had told of all.
    reached: Option<HashSet<usize>>,
    /// Microseconds, by line.
    time: BTreeMap<usize, u64>,
    /// Each variable's type, in a language that does not write them.
    pub types: HashMap<String, String>,
    /// The lines on which a number wrapped round, the earliest first.
    pub overflows: Vec<usize>,
}

impl Profile {
    /// Reads records, one to a line: `ran LINE`, `time LINE MICROSECONDS`, `type NAME TYPE` and `overflow LINE`.
    pub fn read(records: &str, is_whole: bool) -> Self {
        let mut profile = Self::default();
        let mut reached = HashSet::new();
        for record in records.lines() {
            match record.split(' ').collect::<Vec<_>>()[..] {
                ["ran", line] => reached.extend(line.parse::<usize>()),
                ["overflow", line] => profile.overflows.extend(line.parse::<usize>()),
                ["time", line, time] => {
                    if let (Ok(line @ 1..), Ok(time)) = (line.parse(), time.parse::<u64>()) {
                        *profile.time.entry(line).or_default() += time;
                    }
                }
                ["type", name, kind] => profile.add_type(name, kind),
                _ => {}
            }
        }
        profile.reached = (is_whole && !reached.is_empty()).then_some(reached);
        profile
    }

    /// What several runs have told of their lines and their types.
    pub fn merged(profiles: Vec<Self>) -> Self {
        let mut all = Self::default();
        for profile in profiles {
            if let Some(reached) = profile.reached {
                all.reached.get_or_insert_default().extend(reached);
            }
            for (name, kind) in &profile.types {
                all.add_type(name, kind);
            }
        }
        all
    }

    /// A name that has held two types could hold any.
    fn add_type(&mut self, name: &str, kind: &str) {
        const ANY: &str = "auto";
        let known = self.types.entry(name.to_owned()).or_insert(kind.to_owned());
        if known.contains("unknown") {
            *known = kind.to_owned();
        } else if known != kind && !kind.contains("unknown") {
            *known = ANY.to_owned();
        }
    }

    pub fn has_reached(&self, line: Option<usize>) -> bool {
        let known = self.reached.as_ref().zip(line);
        known.is_none_or(|(reached, line)| reached.contains(&line))
    }

    /// Each line's share of the time, the greatest first.
    pub fn busiest_lines(&self) -> Vec<(usize, f64)> {
        let total: u64 = self.time.values().sum();
        let share = |(&line, &time): (&usize, &u64)| (line, time as f64 / total as f64);
        let mut shares: Vec<_> = self.time.iter().map(share).collect();
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares
    }
}
