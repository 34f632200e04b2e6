//! Each thing that Linux does better, with the portable way for where it is missing.

#[cfg(target_os = "linux")]
use crate::sys::linux as kernel;
#[cfg(target_os = "macos")]
use crate::sys::macos as kernel;
pub use kernel::{PEAK_MEMORY_UNIT, is_suspended};

use crate::sys::{Backend, Census, Pairing};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A look at one running process.
pub struct Sighting {
    /// With that of the children which it has waited for.
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    pub is_busy: bool,
}

pub fn is_portable() -> bool {
    Backend::current() == Backend::PortableUnix
}

pub fn own_executable() -> io::Result<PathBuf> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return kernel::own_executable();
    }
    std::env::current_exe()
}

pub fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return kernel::anonymous_file();
    }
    tempfile::tempfile()
}

/// Without this, a process that leaves its group and outlives its parent is lost.
pub fn adopt_orphans() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return kernel::adopt_orphans();
    }
    Ok(())
}

/// Swaps two folders in one step, where that can be done.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn exchange_folders(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return kernel::exchange_folders(one, other);
    }
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn pairing(keeper: u32) -> Option<Pairing> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return Pairing::below(keeper);
    }
    None
}

/// Every process that `keeper`'s program consists of, parents first.
pub fn descendants(keeper: u32) -> Vec<u32> {
    let mut found = kernel::children(keeper);
    // Orphans that nobody adopts can still be found in the group, which the program leads.
    if is_portable()
        && let Some(&leader) = found.first()
    {
        let members = kernel::members(leader).into_iter();
        found.extend(members.filter(|&member| member != leader));
    }
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for child in kernel::children(parent) {
            if !found.contains(&child) {
                found.push(child);
            }
        }
        next += 1;
    }
    found
}

pub fn census(keeper: u32) -> Census {
    let mut census = Census::default();
    // A process that ends while it is being read is simply not counted.
    for process in descendants(keeper).into_iter().filter_map(kernel::sight) {
        census.processes += 1;
        census.cpu += process.cpu;
        census.memory = census.memory.max(process.memory);
        census.stack = census.stack.max(process.stack);
        census.is_busy |= process.is_busy;
    }
    census
}
