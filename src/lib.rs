mod drawing;
mod entropy;
mod files;
mod grid;
mod interrupt;
mod outcome;
mod problem;
mod problems;
#[path = "../reference/mod.rs"]
mod reference;
mod runner;
mod text;
