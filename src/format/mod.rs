//! One model of a problem's input, which serves to validate, generate, mutate and shrink.
//!
//! A format is parsed (`syntax`) and compiled (`compile`) into a `model`. An input is `read` into
//! a `table` of values. New inputs all come from `build`, which bends wishes to the rules: random
//! wishes `generate`, and a `revision` of an old input serves to `mutate` and to `shrink`.
//!
//! Imports point one way. From the bottom: `interval`, `expr`, `grammar`, `polygon`, `syntax`,
//! `model`, `table`, `stock`, `walk`, `view`, `check`, `read`, `build`, `sizes`, `compile`, `spec`,
//! `generate`, `parse`, `revision`, `reshape`, and then `mutate`, `shrink` and `infer`.

mod build;
mod check;
mod compile;
mod components;
mod counts;
mod cut;
mod expr;
pub mod fuzz;
mod generate;
mod grammar;
pub mod infer;
mod interval;
mod model;
mod mutate;
mod narrow;
mod notation;
mod parse;
mod polygon;
mod read;
mod reshape;
mod revision;
mod scanner;
mod shrink;
mod sizes;
mod sketch;
mod spec;
mod stock;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod walk;

pub use generate::{Aim, Design, Fitted, Fitter, Outline, Recipe, Scale};
pub use model::MAX_INPUT_BYTES;
pub use mutate::Material;
pub use spec::{Instance, Reach, Spec};

/// A reminder of the language, for `--help` and for errors.
pub const USUAL_FORMS: &str = r#"Usual formats; on a command line, put one in single quotes:
  an array      n k; a[n]; 1 <= k <= n <= 2e5; -1e9 <= a <= 1e9
  many tests    t; t times { n; a[n] }; 1 <= t, n, a <= 1e4; sum(n) <= 2e5
  a tree        n; n-1 times: u v w; 2 <= n <= 1e5; 1 <= w <= 1e6; tree(n, u, v)
  a string      s; s in [a-z]{1,100000}
  a grid        n m; n times: row; 1 <= n, m <= 50; row in [.#]{m}
  queries       q; q times: "1" x | "2" l r; 1 <= q, x <= 1e5; 1 <= l <= r <= 1e5"#;
