//! Shrinks a failing board to the fewest cells, then the fewest walls.
//!
//! Local edits soon stop at a board that no single edit improves, so the search
//! goes on with boards that are unrelated to it: the corpus, every board of the
//! smallest shapes, other failures nearby, and hill-climbed boards of each
//! smaller shape that behave like the failures seen.

use super::behaviour::Behaviours;
use super::edit;
use super::explore::{Archive, MAX_AREA};
use super::reductions::{cross_cuts, cuts, is_large, lines, simplifications};
use super::{Board, Builtin, Puzzle, Rung, printed_cells};
use crate::model::Entropy;
use crate::reduce::{Candidate, Reducer, Trials};
use anyhow::Result;
use std::cmp::Reverse;

/// Shapes with at most this many boards are searched before any guesswork.
const FEW_BOARDS: u64 = 256;
/// How many of the smallest known boards are tried when failures are slow.
const SLOW_CLIMB: usize = 60;
const SIDESTEPS: usize = 10;
const TWEAKS_PER_SIDESTEP: usize = 24;
const TWEAKS_PER_POLISH: usize = 8;
const CLIMB_ROUNDS: usize = 2500;
const CLIMBED_SHAPES: usize = 10;

/// A board as the reducer orders it.
#[derive(Clone)]
struct Ranked<B>(B);

impl<B: Board> Candidate for Ranked<B> {
    type Key = (usize, usize, usize);

    fn key(&self) -> Self::Key {
        self.0.rank()
    }

    fn render(&self) -> String {
        self.0.to_string()
    }
}

/// `known` are boards that have exposed other programs.
pub fn shrink<P: Puzzle>(
    builtin: &Builtin<P>,
    board: P::Board,
    known: &[P::Board],
    trials: &mut dyn Trials,
) -> Result<P::Board> {
    let mut shrinker = Shrinker {
        builtin,
        reducer: Reducer::new(Ranked(board), trials),
        failures: Vec::new(),
        cleared: Vec::new(),
        entropy: Entropy::new(0, "shrink", 0),
    };
    if shrinker.reducer.trials().failures_are_slow() {
        // Climbing from the smallest boards meets one failure, where halving meets many.
        shrinker.try_known(known, SLOW_CLIMB)?;
    } else {
        shrinker.rescale()?;
        shrinker.cut()?;
        shrinker.try_known(known, shrinker.spare_runs())?;
    }
    shrinker.exhaust_shapes(FEW_BOARDS)?;
    while !shrinker.open_shapes().is_empty() && shrinker.spare_runs() > 0 {
        let cells = shrinker.best().cells();
        shrinker.sidestep()?;
        if shrinker.best().cells() == cells {
            shrinker.climb_smaller_shapes()?;
        }
        if shrinker.best().cells() == cells {
            shrinker.exhaust_shapes(u64::MAX)?;
            break;
        }
    }
    shrinker.polish()?;
    Ok(shrinker.reducer.into_best().0)
}

/// The passes for boards. Each starts again after a success, since its boldest edits come first.
struct Shrinker<'a, P: Puzzle> {
    builtin: &'a Builtin<P>,
    reducer: Reducer<'a, Ranked<P::Board>>,
    /// What a right solution does on each small failing board seen.
    failures: Vec<Behaviours>,
    /// Shapes on which every board passes.
    cleared: Vec<(usize, usize)>,
    entropy: Entropy,
}

impl<P: Puzzle> Shrinker<'_, P> {
    fn best(&self) -> &P::Board {
        &self.reducer.best().0
    }

    fn spare_runs(&self) -> usize {
        self.reducer.trials().spare_runs()
    }

    fn first_failing(
        &mut self,
        boards: impl Iterator<Item = P::Board>,
    ) -> Result<Option<P::Board>> {
        let Some(Ranked(board)) = self.reducer.first_failing(boards.map(Ranked))? else {
            return Ok(None);
        };
        if board.grid().area() <= MAX_AREA {
            self.failures.push(self.builtin.puzzle.behaviours(&board));
        }
        Ok(Some(board))
    }

    /// Bisects the size of each ladder pattern that fails. Cuts would spoil a
    /// pattern that is needed whole, such as the longest path.
    fn rescale(&mut self) -> Result<()> {
        let puzzle = self.builtin.puzzle;
        let mut rungs = puzzle.ladder(P::Board::MAX_SIDE);
        let mut tried = Vec::new();
        while let Some(Rung { pattern, .. }) = rungs
            .pop()
            .filter(|_| is_large(self.best()) && self.spare_runs() > 0)
        {
            if tried.contains(&pattern) {
                continue;
            }
            let mut passes = 0;
            let mut fails = (self.best().cells() - 1).isqrt() + 1;
            let mut side = fails - 1;
            while side > passes {
                let rung = Rung {
                    pattern: pattern.clone(),
                    rows: side,
                    cols: side,
                };
                let board = puzzle.build_rung(&rung, &mut Rung::recipe_entropy());
                match self.first_failing(board.into_iter())? {
                    Some(_) => fails = side,
                    None => passes = side,
                }
                side = (passes + fails) / 2;
            }
            tried.push(pattern);
        }
        Ok(())
    }

    /// Deletes and merges lines until no cut fails.
    fn cut(&mut self) -> Result<()> {
        loop {
            let best = self.best().clone();
            if self
                .first_failing(cuts(&best).chain(cross_cuts(&best)).chain(lines(&best)))?
                .is_none()
            {
                return Ok(());
            }
        }
    }

    /// Opens walls and lowers the parameter, cutting again whenever that helps.
    fn simplify(&mut self) -> Result<()> {
        loop {
            self.cut()?;
            let start = self.best().clone();
            while self
                .first_failing(simplifications(&self.best().clone()))?
                .is_some()
            {}
            if *self.best() == start {
                return Ok(());
            }
        }
    }

    fn try_known(&mut self, known: &[P::Board], most: usize) -> Result<()> {
        let mut boards: Vec<_> = known
            .iter()
            .flat_map(edit::images)
            .filter(|board| board.cells() < self.best().cells())
            .collect();
        boards.sort_by_cached_key(|board| (board.rank(), board.clone()));
        boards.dedup();
        self.first_failing(boards.into_iter().take(most))?;
        self.simplify()
    }

    /// The shapes with fewer cells that may still hold a failure, smallest first.
    fn open_shapes(&self) -> Vec<(usize, usize)> {
        let mut shapes = self
            .builtin
            .puzzle
            .shapes(usize::MAX, self.best().cells().min(MAX_AREA));
        shapes.retain(|shape| {
            printed_cells::<P::Board>(*shape) < self.best().cells() && !self.cleared.contains(shape)
        });
        shapes
    }

    fn affords(&self, (rows, cols): (usize, usize), most: u64) -> bool {
        self.builtin.puzzle.count(rows, cols) <= most.min(self.spare_runs() as u64)
    }

    /// Tries every board of each smaller shape that has at most `most`.
    fn exhaust_shapes(&mut self, most: u64) -> Result<()> {
        for shape in self.open_shapes() {
            if self.affords(shape, most) {
                if self
                    .first_failing(self.builtin.puzzle.all(shape))?
                    .is_some()
                {
                    return self.simplify();
                }
                self.cleared.push(shape);
            }
        }
        Ok(())
    }

    /// Walks among failing boards of the same size, and tries to cut each.
    fn sidestep(&mut self) -> Result<()> {
        let cells = self.best().cells();
        let mut here = self.best().clone();
        let reserve = self.spare_runs() * 3 / 4;
        for _ in 0..SIDESTEPS {
            if self.spare_runs() <= reserve {
                break;
            }
            let mut nearby: Vec<_> = edit::images(&here).skip(1).collect();
            nearby
                .extend((0..TWEAKS_PER_SIDESTEP).map(|_| edit::tweaked(&here, &mut self.entropy)));
            nearby.retain(|board| *board != here);
            self.entropy.shuffle(&mut nearby);
            here = self.first_failing(nearby.into_iter())?.unwrap_or(here);
            self.first_failing(cuts(&here))?;
            if self.best().cells() < cells {
                return self.simplify();
            }
        }
        Ok(())
    }

    /// Hill-climbs a variety of boards in the smaller shapes, and tries those
    /// that share the most telling behaviours with the failures.
    fn climb_smaller_shapes(&mut self) -> Result<()> {
        let puzzle = self.builtin.puzzle;
        let mut shapes = self.open_shapes();
        // The roomiest shapes are the likeliest to hold a failure, and cuts lead on from there.
        shapes.sort_by_key(|&(rows, cols)| (rows.min(cols) == 1, Reverse(rows * cols)));
        shapes.truncate(CLIMBED_SHAPES);
        let mut ranked = Vec::new();
        for (rows, cols) in shapes {
            if self.spare_runs() == 0 {
                break;
            }
            let mut archive = Archive::new(puzzle);
            let rounds = CLIMB_ROUNDS.min(self.spare_runs());
            for round in 0..rounds / 4 {
                let board = match round % 2 {
                    0 => puzzle.random(rows, cols, &mut self.entropy),
                    _ => puzzle.draw((rows, cols), &mut self.entropy),
                };
                if let Some(board) = board {
                    archive.offer(board, &mut self.entropy);
                }
            }
            archive.evolve(rounds, &mut self.entropy, edit::tweaked);
            // A behaviour is worth more the more failures share it, and the rarer it is.
            let likeness = |behaviours: Behaviours| -> usize {
                let worth = |behaviour| {
                    let failures = self
                        .failures
                        .iter()
                        .filter(|failure| failure.contains(behaviour))
                        .count();
                    failures * failures * 1000 / (archive.sightings(behaviour) + 20).isqrt()
                };
                behaviours.iter().map(worth).sum()
            };
            let mut boards: Vec<_> = archive
                .kept()
                .iter()
                .map(|entry| (likeness(entry.behaviours), entry.board.clone()))
                .collect();
            boards.sort_by_key(|(likeness, _)| Reverse(*likeness));
            ranked.extend(
                boards
                    .into_iter()
                    .enumerate()
                    .map(|(place, (_, board))| (place, board)),
            );
        }
        ranked.sort_by_key(|(place, board)| (*place, board.cells()));
        ranked.truncate(self.spare_runs() / 2);
        match self.first_failing(ranked.into_iter().map(|(_, board)| board))? {
            Some(_) => self.simplify(),
            None => Ok(()),
        }
    }

    /// Looks for fewer walls among boards with as many cells.
    fn polish(&mut self) -> Result<()> {
        let puzzle = self.builtin.puzzle;
        let rank = self.best().rank();
        let cells = self.best().cells();
        let mut shapes = puzzle.shapes(usize::MAX, self.best().cells().min(MAX_AREA));
        shapes.retain(|&shape| {
            printed_cells::<P::Board>(shape) == cells && self.affords(shape, 4 * FEW_BOARDS)
        });
        let mut boards: Vec<_> = shapes
            .into_iter()
            .flat_map(|shape| puzzle.all(shape))
            .filter(|board| board.rank() < rank)
            .collect();
        boards.sort_by_key(Board::rank);
        self.first_failing(boards.into_iter())?;
        // Moving a piece or a wall can make another wall needless.
        for _ in 0..4 * SIDESTEPS {
            let best = self.best().clone();
            if best.grid().wall_count() == 0
                || self.affords((best.grid().rows(), best.grid().cols()), 4 * FEW_BOARDS)
                || self.spare_runs() == 0
            {
                break;
            }
            let tweaks: Vec<_> = (0..TWEAKS_PER_POLISH)
                .map(|_| edit::tweaked(&best, &mut self.entropy))
                .filter(|next| *next != best)
                .collect();
            if let Some(other) =
                self.first_failing(tweaks.into_iter().filter(|next| next.rank() <= best.rank()))?
            {
                self.first_failing(simplifications(&other))?;
            }
        }
        self.simplify()
    }
}
