//! Naive solvers, sound and faulty.
//!
//! Everything here uses `std` alone and parses canonical text for itself, so
//! it cannot share a bug with the optimized solvers that it checks.

mod direction;
pub mod marble;
pub mod wall;

/// Row and column, from 0.
type Cell = (usize, usize);

/// Takes the problem's number, a canonical board, and an index below [`Port::spellings`].
type Solve = fn(u32, &str, usize) -> String;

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
    /// How many ways of writing it a diagnosis should know; never fewer than `variants`.
    /// Those from `variants` up are rarer, and guide neither generation nor the corpus.
    pub spellings: usize,
    pub solve: Solve,
}

impl Port {
    const fn sound(
        name: &'static str,
        about: &'static str,
        problems: &'static [u32],
        solve: Solve,
    ) -> Self {
        Self {
            name,
            about,
            problems,
            sound: true,
            max_cells: usize::MAX,
            variants: 1,
            spellings: 1,
            solve,
        }
    }

    const fn faulty(
        name: &'static str,
        about: &'static str,
        problems: &'static [u32],
        solve: Solve,
    ) -> Self {
        Self {
            sound: false,
            ..Self::sound(name, about, problems, solve)
        }
    }

    const fn with_max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    const fn with_variants(self, variants: usize) -> Self {
        Self {
            variants,
            spellings: variants,
            ..self
        }
    }

    const fn with_spellings(self, spellings: usize) -> Self {
        assert!(spellings >= self.variants, "every variant is a spelling");
        Self { spellings, ..self }
    }

    /// The port's output, or `None` if the board is too large for it.
    pub fn run(&self, problem: u32, text: &str, variant: usize) -> Option<String> {
        debug_assert!(variant < self.spellings);
        let Header { rows, cols, .. } = Header::parse(text);
        (rows * cols <= self.max_cells).then(|| (self.solve)(problem, text, variant))
    }
}

/// The numbers on a canonical board's first line.
struct Header {
    rows: usize,
    cols: usize,
    breaks: Option<usize>,
}

impl Header {
    fn parse(text: &str) -> Self {
        let line = text.lines().next().unwrap_or_default();
        let mut numbers = line.split(' ').flat_map(str::parse);
        Self {
            rows: numbers.next().expect("a canonical board states N"),
            cols: numbers.next().expect("a canonical board states M"),
            breaks: numbers.next(),
        }
    }
}
