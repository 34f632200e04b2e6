//! Naive solvers, sound and faulty.
//!
//! Everything here uses `std` alone and parses canonical text for itself, so
//! it cannot share a bug with the optimized solvers that it checks.

mod direction;
pub mod marble;
pub mod wall;

/// One naive solver, as `banrye list` shows it.
pub struct Port {
    pub name: &'static str,
    /// What it does; for a fault, the mistake and its fix in one sentence.
    pub about: &'static str,
    pub problems: &'static [u32],
    pub sound: bool,
    /// The largest board that it can afford.
    pub max_cells: usize,
    /// How many ways of writing it give different answers, such as direction orders.
    pub variants: usize,
    /// Takes the problem's number, a canonical board and a variant.
    pub solve: fn(u32, &str, usize) -> String,
}

impl Port {
    /// The port's output, or `None` if the board is too large for it.
    pub fn run(&self, problem: u32, text: &str, variant: usize) -> Option<String> {
        let header = header(text);
        (header[0] * header[1] <= self.max_cells).then(|| (self.solve)(problem, text, variant))
    }
}

/// The numbers on a canonical board's first line.
fn header(text: &str) -> Vec<usize> {
    let line = text.lines().next().unwrap_or_default();
    line.split(' ').flat_map(str::parse).collect()
}
