//! The optimized solvers against the textbook ones. Both start from a parsed board.

use super::{in_turns, row};
use anyhow::{Result, ensure};
use banrye::internal::measure::{self, Timed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::hint::black_box;
use std::time::{Duration, Instant};

const SMALL_BOARDS: u64 = 1000;
const SMALL_SIDE: usize = 8;
const LARGE_SIDE: usize = 1000;
const WALL_SHARE: f64 = 0.25;
/// Each solver is timed this many times, for at least this long each time.
const TURNS: usize = 7;
const TURN_LENGTH: Duration = Duration::from_millis(60);

fn wall_board(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> String {
    let mut text = format!("{side} {side}\n");
    for row in 0..side {
        let is_corner = |col| (row, col) == (0, 0) || (row, col) == (side - 1, side - 1);
        text.extend((0..side).map(|col| {
            if is_wall(row, col) && !is_corner(col) {
                '1'
            } else {
                '0'
            }
        }));
        text.push('\n');
    }
    text
}

fn random_wall_board(side: usize, seed: u64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    wall_board(side, |_, _| random.random_bool(WALL_SHARE))
}

fn compare(name: &str, pairs: Vec<[Timed; 2]>) -> Result<()> {
    ensure!(
        pairs.iter().all(|[ours, plain]| ours() == plain()),
        "the solvers disagree on {name}"
    );
    let [ours, plain] = in_turns(TURNS, |side| {
        let started = Instant::now();
        let mut solved = 0;
        while started.elapsed() < TURN_LENGTH {
            for pair in &pairs {
                black_box(pair[side]());
            }
            solved += pairs.len();
        }
        Ok(started.elapsed().as_secs_f64() / solved as f64)
    })?;
    let time = |seconds| format!("{:.1?}", Duration::from_secs_f64(seconds)).replace(".0ns", "ns");
    row(
        name,
        &time(ours),
        &time(plain),
        &format!("{:.1}x", plain / ours),
    );
    Ok(())
}

/// Every other row is a wall, with a gap at its right and its left end in turn.
fn is_snake_wall(row: usize, col: usize) -> bool {
    match row % 4 {
        1 => col != LARGE_SIDE - 1,
        3 => col != 0,
        _ => false,
    }
}

fn compare_on_large(name: &str, board: &str) -> Result<()> {
    let [ours, plain] = measure::wall_solvers(board)?;
    ensure!(
        ours().is_some(),
        "the {name} board must have a path, or there is little to search"
    );
    let name = format!("2206 solver, {LARGE_SIDE}x{LARGE_SIDE} {name}");
    compare(&name, vec![[ours, plain]])
}

pub fn measure() -> Result<()> {
    let open = wall_board(LARGE_SIDE, |_, _| false);
    let random = random_wall_board(LARGE_SIDE, 1);
    let along_rows = wall_board(LARGE_SIDE, is_snake_wall);
    let along_columns = wall_board(LARGE_SIDE, |row, col| is_snake_wall(col, row));
    compare_on_large("open", &open)?;
    compare_on_large("random, 25% walls", &random)?;
    compare_on_large("snake along rows", &along_rows)?;
    compare_on_large("snake along columns", &along_columns)?;

    let small =
        (0..SMALL_BOARDS).map(|seed| measure::wall_solvers(&random_wall_board(SMALL_SIDE, seed)));
    compare(
        "2206 solver, 8x8 random, 25% walls",
        small.collect::<Result<_>>()?,
    )?;
    let marbles = (0..SMALL_BOARDS)
        .filter_map(measure::random_marble_board)
        .map(|board| measure::marble_solvers(&board));
    compare(
        "13460 solver, 10x10 random",
        marbles.collect::<Result<_>>()?,
    )
}
