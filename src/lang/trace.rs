//! Traced builds, which count how often each block of a program runs.
//!
//! Such a build ends its output with a line of [`MARK`], the number of blocks
//! run in all, and a `site:count` for each site that was reached. It stops
//! early at a fixed number of blocks, so a trace never depends on a clock.

use super::tool::Tool;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;

const MARK: &str = "BANRYE_TRACE ";
/// As in `runners/trace.c`.
const SITE_MASK: u64 = (1 << 18) - 1;

/// The source line of each site in a program's own file.
pub type Sites = BTreeMap<u32, usize>;

pub struct Trace {
    /// How many blocks ran, those of libraries included.
    pub blocks: u64,
    /// It was stopped at its limit of blocks.
    pub is_cut_short: bool,
    /// How often each site was reached.
    pub counts: Vec<(u32, u64)>,
}

impl Trace {
    pub fn in_output(stdout: &str) -> Option<Self> {
        let (_, rest) = stdout.rsplit_once(MARK)?;
        let mut words = rest.lines().next()?.split(' ');
        let total = words.next()?;
        let count = |word: &str| {
            let (site, count) = word.split_once(':')?;
            Some((site.parse().ok()?, count.parse().ok()?))
        };
        Some(Self {
            blocks: total.trim_end_matches('+').parse().ok()?,
            is_cut_short: total.ends_with('+'),
            counts: words.filter_map(count).collect(),
        })
    }
}

/// Finds the calls of the coverage hook in an executable's listing, and keeps those in the file `copy`.
pub(super) fn native_sites(executable: &Path, copy: &str) -> Result<Sites> {
    let tool = Tool::at(which::which("objdump").context("objdump is not on PATH")?)?;
    let listing = tool.ask(&[
        "-d",
        "-l",
        "--no-show-raw-insn",
        &executable.to_string_lossy(),
    ])?;
    Ok(sites_in_listing(&listing, copy))
}

fn sites_in_listing(listing: &str, copy: &str) -> Sites {
    let mut sites = Sites::new();
    let mut own_line = None;
    // A site is known by the address that its call returns to.
    let mut awaiting_address = None;
    for row in listing.lines() {
        let Some((before, after)) = row.split_once(':') else {
            continue;
        };
        if let Ok(address) = u64::from_str_radix(before.trim(), 16) {
            sites.extend(
                awaiting_address
                    .take()
                    .map(|line| (((address >> 2) & SITE_MASK) as u32, line)),
            );
            if after.contains("<__sanitizer_cov_trace_pc>") {
                awaiting_address = own_line;
            }
        } else if let Some(Ok(line)) = after.split(' ').next().map(str::parse) {
            own_line = before.ends_with(copy).then_some(line);
        }
    }
    sites
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_sites_are_kept() {
        let listing = "main():\n/a/main.c:7 (discriminator 2)\n  10:\tcall 99 <__sanitizer_cov_trace_pc>\n\
            /a/main.c:8\n  15:\tmov\n/usr/include/vector:3\n  20:\tcall 99 <__sanitizer_cov_trace_pc>\n  25:\tret\n";
        assert_eq!(
            sites_in_listing(listing, "main.c"),
            Sites::from([(0x15 >> 2, 7)])
        );
    }

    #[test]
    fn a_trace_is_found_among_the_programs_output() {
        let trace = Trace::in_output("5\nBANRYE_TRACE 90+ 3:1 7:89\nlate\n").unwrap();
        assert_eq!(
            (trace.blocks, trace.is_cut_short, trace.counts),
            (90, true, vec![(3, 1), (7, 89)])
        );
    }
}
