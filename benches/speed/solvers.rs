//! The optimized solvers against the textbook ones. Both start from a parsed board.

use super::{in_turns, row};
use anyhow::{Result, ensure};
use banrye::internal::measure::{self, Timed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::hint::black_box;
use std::time::{Duration, Instant};

const SMALL_BOARDS: u64 = 1000;

fn wall_board(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> String {
    let mut text = format!("{side} {side}\n");
    for row in 0..side {
        let is_corner = |col| row + col == 0 || row + col == 2 * side - 2;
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
    wall_board(side, |_, _| random.random_bool(0.25))
}

fn compare(name: &str, target: &str, pairs: Vec<[Timed; 2]>) -> Result<()> {
    ensure!(
        pairs.iter().all(|[ours, plain]| ours() == plain()),
        "the solvers disagree on {name}"
    );
    let [ours, plain] = in_turns(7, |side| {
        let (started, mut solved) = (Instant::now(), 0);
        while started.elapsed() < Duration::from_millis(60) {
            pairs.iter().for_each(|pair| _ = black_box(pair[side]()));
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
        target,
    );
    Ok(())
}

pub fn measure() -> Result<()> {
    let snake = |row: usize, col: usize| row % 2 == 1 && col != if row % 4 == 1 { 999 } else { 0 };
    let large = [
        ("open", "6x", wall_board(1000, |_, _| false)),
        ("random, 25% walls", "6x", random_wall_board(1000, 1)),
        ("snake along rows", "2.5x", wall_board(1000, snake)),
        (
            "snake along columns",
            "2.5x",
            wall_board(1000, |row, col| snake(col, row)),
        ),
    ];
    for (name, target, board) in large {
        let pair = measure::wall_solvers(&board)?;
        ensure!(
            pair[0]().is_some(),
            "the {name} board must have a path, or there is little to search"
        );
        compare(
            &format!("2206 solver, 1000x1000 {name}"),
            target,
            vec![pair],
        )?;
    }
    let small = (0..SMALL_BOARDS).map(|seed| measure::wall_solvers(&random_wall_board(8, seed)));
    compare(
        "2206 solver, 8x8 random, 25% walls",
        "40x",
        small.collect::<Result<_>>()?,
    )?;
    let marbles = (0..SMALL_BOARDS)
        .filter_map(measure::random_marble_board)
        .map(|board| measure::marble_solvers(&board));
    compare(
        "13460 solver, 10x10 random",
        "5x",
        marbles.collect::<Result<_>>()?,
    )
}
