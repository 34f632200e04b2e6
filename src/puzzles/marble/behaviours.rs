//! What a right solution has to do on a marble board, with no limit on tilts.
//!
//! A tilt's tag counts only if *every* shortest sequence has such a tilt.

use super::MarbleBoard;
use super::board::{BLUE, HOLE, RED};
use super::keys::{COLLISIONS, Keys};
use super::solver::{FALLEN, Rolls, Spot, State, shortest_sequence, spot};
use crate::puzzles::common::Board;
use crate::puzzles::common::behaviour::{
    Behaviours, DIRECTIONS, WAYS, bucket, directed, kinds, tag,
};
use crate::puzzles::grid::Direction;

const SHAPES: &[&str] = &[
    "row",
    "column",
    "square",
    "wide",
    "tall",
    "ten-rows",
    "ten-columns",
];
const TURNS: &[&str] = &[
    "up-left",
    "up-right",
    "down-left",
    "down-right",
    "left-up",
    "left-down",
    "right-up",
    "right-down",
];

kinds! {
    FIRST "first-tilt" DIRECTIONS, false;
    LAST "last-tilt" DIRECTIONS, false;
    RED_BEHIND "red-stops-behind-blue" WAYS, false;
    BLUE_BEHIND "blue-stops-behind-red" WAYS, false;
    RED_STAYS "red-stays" WAYS, false;
    BLUE_STAYS "blue-stays" WAYS, false;
    REVISITS "revisits" &["red", "blue", "both", "swapped", "red-start", "blue-start"], false;
    CROSSES "crosses" &["red-own-start", "red-blue-start", "blue-own-start", "blue-red-start", "red-stops-by-hole", "blue-stops-by-hole"], false;
    FULL_ROLL "full-roll" WAYS, false;
    LONGEST_ROLL "seven-cell-roll" DIRECTIONS, false;
    FALLS_MIDWAY "falls-midway" WAYS, false;
    BLUE_IN_LINE "blue-in-line-survives" WAYS, false;
    AVOIDS "avoids-dropping" &["blue-up", "blue-down", "blue-left", "blue-right", "both-up", "both-down", "both-left", "both-right"], false;
    RED_LOOKALIKE "tells-apart-reds" COLLISIONS, false;
    BLUE_LOOKALIKE "tells-apart-blues" COLLISIONS, false;
    TOUCHING "roll-while-touching" DIRECTIONS, false;
    SHALLOW "tilts" &["1", "2", "3", "4", "5", "6", "7", "8"], false;
    DEEP "tilts" &["9", "10", "11", "12", "13", "14-to-16", "17-or-more"], true;
    NINE_ENDING "nine-ending" DIRECTIONS, false;
    TEN_ENDING "ten-ending" DIRECTIONS, false;
    ELEVEN_ENDING "eleven-ending" DIRECTIONS, false;
    STAIRS "ten-stairs" TURNS, false;
    TEN_RIVALS "ten-with-rivals" &["none", "few", "many"], false;
    ELEVEN_RIVALS "eleven-with-rivals" &["none", "few", "many"], false;
    SPOILED_RED_FIRST "spoiled-red-first" DIRECTIONS, false;
    SPOILED_BLUE_FIRST "spoiled-blue-first" DIRECTIONS, false;
    TOGETHER_RED_FIRST "only-together-red-first" DIRECTIONS, false;
    TOGETHER_BLUE_FIRST "only-together-blue-first" DIRECTIONS, false;
    STUCK "unsolvable-with-states" &["1", "2-to-4", "5-to-15", "16-to-60", "more"], true;
    STUCK_HOW "unsolvable" &["nothing-falls", "only-blue-falls", "deeper-than-ten"], false;
    CROWDED "states-before-win" &["40-to-79", "80-to-159", "160-to-299", "300-to-499", "more"], false;
    CROWDED_SHAPE "crowded" &["wide", "tall", "square", "flat", "thin"], false;
    SOLVED "solvable" SHAPES, false;
    UNSOLVED "unsolvable" SHAPES, false;
}

struct Node {
    state: State,
    tilts: usize,
    /// The tags that all shortest sequences to it share.
    necessary: u128,
}

/// Everything met on the way to the shortest wins.
struct Survey<'a> {
    board: &'a MarbleBoard,
    rolls: Rolls,
    keys: Keys,
    nodes: Vec<Node>,
    /// By red's spot and blue's: the node's index plus 1, or 0.
    places: [[u16; 64]; 64],
    /// The fewest tilts after which each marble has stood on each spot.
    first_visit: [[usize; 64]; 2],
    win: Option<(usize, u128)>,
    /// Tilts that drop both: how many in, which way, and whether red is ahead.
    together: Vec<(usize, usize, bool)>,
    blue_can_fall: bool,
}

impl<'a> Survey<'a> {
    fn new(board: &'a MarbleBoard) -> Self {
        let rolls = Rolls::new(board);
        let mut first_visit = [[usize::MAX; 64]; 2];
        [RED, BLUE]
            .into_iter()
            .for_each(|marble| first_visit[marble][usize::from(rolls.start[marble])] = 0);
        let nodes = vec![Node {
            state: rolls.start,
            tilts: 0,
            necessary: 0,
        }];
        let mut places = [[0; 64]; 64];
        places[usize::from(rolls.start[RED])][usize::from(rolls.start[BLUE])] = 1;
        let mut survey = Self {
            board,
            rolls,
            keys: Keys::new(board.shape()),
            nodes,
            places,
            first_visit,
            win: None,
            together: Vec::new(),
            blue_can_fall: false,
        };
        let mut index = 0;
        while survey
            .nodes
            .get(index)
            .is_some_and(|node| survey.win.is_none_or(|(best, _)| node.tilts < best))
        {
            survey.expand(index);
            index += 1;
        }
        survey
    }

    fn find(&self, [red, blue]: State) -> Option<usize> {
        usize::from(*self.places.get(usize::from(red))?.get(usize::from(blue))?).checked_sub(1)
    }

    fn expand(&mut self, index: usize) {
        let Node {
            state,
            tilts,
            mut necessary,
        } = self.nodes[index];
        let results = Direction::ALL.map(|direction| self.rolls.tilt(state, direction));
        for (way, next) in results
            .into_iter()
            .enumerate()
            .filter(|(_, next)| next[BLUE] == FALLEN)
        {
            necessary |= tag(
                AVOIDS,
                way + DIRECTIONS.len() * usize::from(next[RED] == FALLEN),
            );
            self.blue_can_fall = true;
            if next[RED] == FALLEN {
                self.together
                    .push((tilts + 1, way, (state[RED] > state[BLUE]) == (way % 2 == 1)));
            }
        }
        for (way, next) in results
            .into_iter()
            .enumerate()
            .filter(|(_, next)| next[BLUE] != FALLEN && *next != state)
        {
            let known = self.find(next);
            if known.is_some_and(|known| self.nodes[known].tilts <= tilts) {
                continue;
            }
            let necessary = necessary | self.tags(state, next, way, tilts);
            match known {
                _ if next[RED] == FALLEN => {
                    self.win = Some((
                        tilts + 1,
                        self.win.map_or(necessary, |win| win.1 & necessary),
                    ))
                }
                Some(known) => self.nodes[known].necessary &= necessary,
                None => {
                    for marble in [RED, BLUE] {
                        let visit = &mut self.first_visit[marble][usize::from(next[marble])];
                        *visit = (*visit).min(tilts + 1);
                    }
                    self.nodes.push(Node {
                        state: next,
                        tilts: tilts + 1,
                        necessary,
                    });
                    self.places[usize::from(next[RED])][usize::from(next[BLUE])] =
                        self.nodes.len() as u16;
                }
            }
        }
    }

    fn lookalikes(&self, state: State, marble: usize, tilts: usize) -> u128 {
        let is_earlier = |twin: State| {
            self.find(twin)
                .is_some_and(|twin| self.nodes[twin].tilts <= tilts)
        };
        let twins = self.keys.twins(state, marble);
        twins
            .filter(|&(_, twin)| is_earlier(twin))
            .fold(0, |tags, (case, _)| {
                tags | tag([RED_LOOKALIKE, BLUE_LOOKALIKE][marble], case)
            })
    }

    fn tags(&self, state: State, mut next: State, way: usize, tilts: usize) -> u128 {
        let when = |holds: bool, kind, case| if holds { tag(kind, case) } else { 0 };
        let (grid, direction, hole) = (
            self.board.grid(),
            Direction::ALL[way],
            self.board.pieces()[HOLE],
        );
        let is_vertical = way < 2;
        let along = |spot: Spot| if is_vertical { spot / 8 } else { spot % 8 };
        let in_line = |one: Spot, other: Spot| {
            if is_vertical {
                one % 8 == other % 8
            } else {
                one / 8 == other / 8
            }
        };
        let touch =
            |one: Spot, other: Spot| in_line(one, other) && along(one).abs_diff(along(other)) == 1;
        let mut tags =
            when(tilts == 0, FIRST, way) | when(touch(state[RED], state[BLUE]), TOUCHING, way);
        if next[RED] == FALLEN {
            next[RED] = spot(hole);
            let is_midway = grid
                .neighbour(hole, direction)
                .is_some_and(|beyond| !grid.is_wall(beyond));
            tags |= tag(LAST, way)
                | directed(is_midway, FALLS_MIDWAY, way)
                | directed(in_line(state[RED], state[BLUE]), BLUE_IN_LINE, way);
        } else {
            let red_is_behind = (next[RED] < next[BLUE]) == (way % 2 == 1);
            let seen = [RED, BLUE]
                .map(|marble| self.first_visit[marble][usize::from(next[marble])] <= tilts);
            let moved = [RED, BLUE].map(|marble| next[marble] != state[marble]);
            tags |= directed(
                touch(next[RED], next[BLUE]),
                if red_is_behind {
                    RED_BEHIND
                } else {
                    BLUE_BEHIND
                },
                way,
            ) | when(seen[RED] && seen[BLUE], REVISITS, 2)
                | when(self.find([next[BLUE], next[RED]]).is_some(), REVISITS, 3);
            for marble in [RED, BLUE] {
                tags |= when(seen[marble] && moved[marble], REVISITS, marble)
                    | when(
                        next[marble] == self.rolls.start[marble] && moved[marble],
                        REVISITS,
                        4 + marble,
                    )
                    | when(touch(next[marble], spot(hole)), CROSSES, 4 + marble)
                    | self.lookalikes(next, marble, tilts);
            }
        }
        let width = if is_vertical {
            grid.rows()
        } else {
            grid.cols()
        };
        for marble in [RED, BLUE] {
            let (from, to) = (state[marble], next[marble]);
            let distance = usize::from(along(from).abs_diff(along(to)));
            let crosses = |start: Spot| {
                start != from
                    && in_line(from, start)
                    && (from.min(to)..=from.max(to)).contains(&start)
            };
            tags |= directed(distance == 0, [RED_STAYS, BLUE_STAYS][marble], way)
                | directed(distance >= 2 && distance + 1 == width, FULL_ROLL, way)
                | when(distance == 7, LONGEST_ROLL, way)
                | when(crosses(self.rolls.start[marble]), CROSSES, 2 * marble)
                | when(
                    crosses(self.rolls.start[1 - marble]),
                    CROSSES,
                    2 * marble + 1,
                );
        }
        tags
    }
}

pub fn both_can_fall(board: &MarbleBoard) -> bool {
    !Survey::new(board).together.is_empty()
}

pub fn of(board: &MarbleBoard, max_tilts: usize) -> Behaviours {
    let survey = Survey::new(board);
    let mut found = Behaviours::default();
    let (rows, cols) = (board.grid().rows(), board.grid().cols());
    let by_shape = if survey.win.is_some() {
        SOLVED
    } else {
        UNSOLVED
    };
    found.add(
        by_shape,
        [rows == 1, cols == 1, rows == cols, rows < cols]
            .into_iter()
            .take_while(|holds| !holds)
            .count(),
    );
    found.add_if(rows == MarbleBoard::MAX_SIDE, by_shape, 5);
    found.add_if(cols == MarbleBoard::MAX_SIDE, by_shape, 6);

    let Some((tilts, tags)) = survey.win else {
        found.add(STUCK, bucket(survey.nodes.len(), &[1, 4, 15, 60]));
        found.add_if(
            survey.together.is_empty(),
            STUCK_HOW,
            survey.blue_can_fall.into(),
        );
        found.add_if(
            survey.nodes.iter().any(|node| node.tilts > 10),
            STUCK_HOW,
            2,
        );
        if let Some(&(_, way, red_first)) = survey.together.first() {
            found.add(
                if red_first {
                    TOGETHER_RED_FIRST
                } else {
                    TOGETHER_BLUE_FIRST
                },
                way,
            );
        }
        return found;
    };
    found.add_tags(tags);
    match tilts {
        ..=8 => found.add(SHALLOW, tilts - 1),
        _ => found.add(DEEP, bucket(tilts, &[9, 10, 11, 12, 13, 16])),
    }
    if tilts <= max_tilts && survey.nodes.len() >= 40 {
        found.add(CROWDED, bucket(survey.nodes.len(), &[79, 159, 299, 499]));
        found.add(
            CROWDED_SHAPE,
            usize::from(rows >= cols) + usize::from(rows == cols),
        );
        found.add_if(
            rows.max(cols) >= 2 * rows.min(cols),
            CROWDED_SHAPE,
            3 + usize::from(rows > cols),
        );
    }
    if let 9..=11 = tilts {
        let ending = [NINE_ENDING, TEN_ENDING, ELEVEN_ENDING][tilts - 9];
        (0..4).for_each(|way| found.add_if(tags & tag(LAST, way) != 0, ending, way));
        // Where the limit is tested matters only if other states wait in the queue beside the winner.
        let rivals = survey
            .nodes
            .iter()
            .filter(|node| node.tilts == tilts - 1)
            .count()
            - 1;
        found.add_if(
            tilts > 9,
            if tilts == 10 {
                TEN_RIVALS
            } else {
                ELEVEN_RIVALS
            },
            bucket(rivals, &[0, 2]),
        );
    }
    // Two directions in turn are the first and last sequences that an enumeration makes.
    if tilts == 10
        && let Some(sequence) = shortest_sequence(board, tilts)
        && sequence[2..] == sequence[..tilts - 2]
    {
        found.add(STAIRS, 2 * sequence[0] as usize + sequence[1] as usize % 2);
    }
    for &(_, way, red_first) in survey.together.iter().filter(|together| together.0 < tilts) {
        found.add(
            if red_first {
                SPOILED_RED_FIRST
            } else {
                SPOILED_BLUE_FIRST
            },
            way,
        );
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::common::reader::BoardReader;

    fn names(text: &str) -> Vec<String> {
        of(
            &MarbleBoard::parse(&mut BoardReader::new(text.as_bytes())).unwrap(),
            10,
        )
        .names(KINDS)
    }

    #[test]
    fn names_what_the_solution_does() {
        let together = names("3 5\n#####\n#ORB#\n#####\n");
        assert!(
            together.contains(&"only-together-red-first-left".into()),
            "{together:?}"
        );
        let apart = names("3 5\n#####\n#ROB#\n#####\n");
        for name in [
            "tilts-1",
            "last-tilt-right",
            "blue-stays-right",
            "avoids-dropping-blue-left",
        ] {
            assert!(apart.contains(&name.into()), "{name} in {apart:?}");
        }
        let eleven = names("7 5\n#####\n##..#\n#...#\n###.#\n##R.#\n#OB##\n#####\n");
        assert!(eleven.contains(&"tilts-11".into()), "{eleven:?}");
        let stairs = names(
            "8 8\n########\n#R####B#\n#..#####\n##..####\n###..###\n####..##\n#####.O#\n########\n",
        );
        assert!(
            stairs.contains(&"ten-stairs-down-right".into()),
            "{stairs:?}"
        );
    }
}
