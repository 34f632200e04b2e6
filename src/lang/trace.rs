//! Traced builds, which count how often each block of a program runs.
//!
//! Such a build ends its output with a line of [`MARK`], the number of blocks
//! run in all, the bytes of memory that it took if it can tell, and a `site:count`
//! for each site that was reached. It stops early at a fixed number of blocks, so
//! a trace never depends on a clock.

use super::tool::Tool;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

const MARK: &str = "BANRYE_TRACE ";
/// As in `runners/trace.c`.
const SITE_MASK: u64 = (1 << 18) - 1;

/// The blocks in a program's own file, each with the lines that it holds, in order.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sites(BTreeMap<u32, Vec<usize>>);

impl Sites {
    /// From each site and the line that its block starts on.
    pub(super) fn starting_at(starts: impl Iterator<Item = (u32, usize)>) -> Self {
        Self(starts.map(|(site, line)| (site, vec![line])).collect())
    }

    pub fn contains(&self, site: u32) -> bool {
        self.0.contains_key(&site)
    }

    /// The first line of each block that never ran, but for lines that are also in one that did.
    pub fn unreached_lines(&self, reached: &HashSet<u32>) -> Vec<usize> {
        let blocks = |has_run: bool| {
            let chosen = self
                .0
                .iter()
                .filter(move |(site, _)| reached.contains(site) == has_run);
            chosen.map(|(_, lines)| lines)
        };
        let ran: HashSet<_> = blocks(true).flatten().collect();
        let first_unseen =
            |lines: &Vec<usize>| lines.iter().copied().find(|line| !ran.contains(line));
        let unreached: BTreeSet<_> = blocks(false).filter_map(first_unseen).collect();
        unreached.into_iter().collect()
    }
}

pub struct Trace {
    /// How many blocks ran, those of libraries included.
    pub blocks: u64,
    /// It was stopped at its limit of blocks.
    pub is_cut_short: bool,
    /// The most bytes of heap and of stack that it took; 0 if that is unknown.
    pub memory: u64,
    /// How often each site was reached.
    pub counts: Vec<(u32, u64)>,
}

impl Trace {
    pub fn in_output(stdout: &str) -> Option<Self> {
        let (_, rest) = stdout.rsplit_once(MARK)?;
        let mut words = rest.lines().next()?.split(' ');
        let total = words.next()?;
        let memory = words.clone().next().and_then(|word| word.parse().ok());
        let count = |word: &str| {
            let (site, count) = word.split_once(':')?;
            Some((site.parse().ok()?, count.parse().ok()?))
        };
        Some(Self {
            blocks: total.trim_end_matches('+').parse().ok()?,
            is_cut_short: total.ends_with('+'),
            memory: memory.unwrap_or(0),
            counts: words.filter_map(count).collect(),
        })
    }
}

/// Finds the calls of the coverage hook in an executable's listing, and keeps those in the file `copy`.
pub(super) fn native_sites(executable: &Path, copy: &str, source: &str) -> Result<Sites> {
    let tool = Tool::at(which::which("objdump").context("objdump is not on PATH")?)?;
    let listing = tool.ask(&[
        "-d",
        "-l",
        "--no-show-raw-insn",
        &executable.to_string_lossy(),
    ])?;
    Ok(sites_in_listing(&listing, copy, source))
}

fn sites_in_listing(listing: &str, copy: &str, source: &str) -> Sites {
    // A closing brace is where the compiler puts the cleaning up after an exception.
    let is_statement = |line: &str| line.contains(char::is_alphanumeric);
    let statements: Vec<_> = source.lines().map(is_statement).collect();
    let mut sites = BTreeMap::<u32, Vec<usize>>::new();
    let mut own_line = None;
    let mut block = None;
    // A site is known by the address that its call returns to.
    let mut is_after_hook = false;
    for row in listing.lines() {
        let Some((before, after)) = row.split_once(':') else {
            continue;
        };
        if row.ends_with(">:") {
            block = None;
        } else if let Ok(address) = u64::from_str_radix(before.trim(), 16) {
            if std::mem::take(&mut is_after_hook) {
                block = Some(((address >> 2) & SITE_MASK) as u32);
            }
            if after.contains("<__sanitizer_cov_trace_pc>") {
                is_after_hook = own_line.is_some();
                block = None;
            } else if let Some(site) = block {
                let lines = sites.entry(site).or_default();
                let is_new = |line: &usize| !lines.contains(line);
                let is_statement =
                    |line: &usize| statements.get(line.wrapping_sub(1)) == Some(&true);
                lines.extend(own_line.filter(is_new).filter(is_statement));
            }
        } else if let Some(Ok(line)) = after.split(' ').next().map(str::parse) {
            own_line = Path::new(before).ends_with(copy).then_some(line);
        }
    }
    Sites(sites)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_sites_are_kept() {
        let listing = "main():\n/a/main.c:7 (discriminator 2)\n  10:\tcall 99 <__sanitizer_cov_trace_pc>\n\
            /a/main.c:8\n  15:\tmov\n/usr/include/vector:3\n  20:\tcall 99 <__sanitizer_cov_trace_pc>\n  25:\tret\n";
        assert_eq!(
            sites_in_listing(listing, "main.c", &"a;\n".repeat(9)),
            Sites([(0x15 >> 2, vec![8])].into())
        );
    }

    #[test]
    fn a_line_has_run_if_any_block_that_holds_it_has() {
        let sites = Sites(
            [
                (1, vec![3, 4]),
                (2, vec![4]),
                (3, vec![4, 6, 7]),
                (4, vec![]),
            ]
            .into(),
        );
        assert_eq!(sites.unreached_lines(&[1].into()), [6]);
    }

    #[test]
    fn a_trace_is_found_among_the_programs_output() {
        let trace = Trace::in_output("5\nBANRYE_TRACE 90+ 3:1 7:89\nlate\n").unwrap();
        assert_eq!(
            (trace.blocks, trace.is_cut_short, trace.counts),
            (90, true, vec![(3, 1), (7, 89)])
        );
        assert_eq!(trace.memory, 0);
        let trace = Trace::in_output("BANRYE_TRACE 9 4096 3:1\n").unwrap();
        assert_eq!((trace.memory, trace.counts), (4096, vec![(3, 1)]));
    }
}
