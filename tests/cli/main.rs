//! Tests through the real binary, with real compilers and interpreters.

#[macro_use]
mod support;

mod boards;
mod commands;
mod corpus;
mod folders;
mod languages;
mod readme;
mod safety;
mod sources;
mod stress;
mod verdicts;
mod warm;
