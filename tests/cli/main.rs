//! Tests through the real binary, with real compilers and interpreters.
//!
//! They look at processes through `/proc`; `tests/platforms.py` is for every system.
#![cfg(target_os = "linux")]

#[macro_use]
mod support;
#[macro_use]
mod programs;

mod audits;
mod beside;
mod boards;
mod broken_folders;
mod brute_forces;
mod checkers;
mod commands;
mod comparison;
mod corpus;
mod declining;
mod fixes;
mod folder_corpus;
mod folders;
mod guidance;
mod hints;
mod interactive;
mod judges;
mod languages;
mod layouts;
mod machine;
mod packages;
mod parts;
mod readme;
mod rejected;
mod reproduce;
mod safety;
mod sanitizers;
mod sources;
mod stress;
mod toolchains;
mod verdicts;
mod warm;
