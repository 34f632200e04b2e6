//! What a right solution has to do on a wall board.
//!
//! A move's tag counts only if *every* shortest path makes such a move: then a
//! program that cannot make it is sure to be wrong.

use super::WallBoard;
use crate::puzzles::common::Board;
use crate::puzzles::common::behaviour::{
    Behaviours, DIRECTIONS, WAYS, bucket, directed, kinds, tag,
};
use crate::puzzles::grid::{Cell, Direction, Grid};

const SHAPES: &[&str] = &[
    "cell",
    "row",
    "column",
    "two-rows",
    "two-columns",
    "square",
    "wide",
    "tall",
];
const MANY_BREAKS: &[&str] = &["2", "3", "4-to-9", "10"];

kinds! {
    BEFORE "before-break" DIRECTIONS, false;
    ENTERS "enters-wall" DIRECTIONS, false;
    LEAVES "leaves-wall" DIRECTIONS, false;
    AFTER "after-break" DIRECTIONS, false;
    TURNS "turns-in-wall" WAYS, false;
    STRAIGHT "straight-through-wall" WAYS, false;
    BREAKS_AT "breaks" &["top", "bottom", "left", "right", "inside", "by-start", "by-goal", "seen-wall"], false;
    OVERTAKEN "overtaken-going" WAYS, false;
    CONTESTED "contested-going" WAYS, false;
    OVERTAKEN_BY "overtaken-by" &["2", "4", "6", "more"], false;
    ARRIVES "arrives" DIRECTIONS, false;
    THICK "wall-to-wall" WAYS, false;
    WAITS "waits" &["in-the-open", "in-a-wall", "again"], false;
    WAITS_TO_GO "waits-to-go" DIRECTIONS, false;
    WAITS_BY_ONE_WALL "waits-in-a-wall-beside-one-more" DIRECTIONS, false;
    OPENINGS "breaks-wall-open-on" &["one-side", "opposite-sides", "a-corner", "an-inner-corner", "three-sides", "all-sides", "all-sides-and-corners"], false;
    SHORTCUT_ENTERS "shortcut-enters" DIRECTIONS, false;
    SHORTCUT_LEAVES "shortcut-leaves" DIRECTIONS, false;
    SHORTCUT_OVERTAKEN "shortcut-overtaken-going" DIRECTIONS, false;
    WALLS "walls" &["none", "everywhere"], true;
    NO_BREAK "breaking" &["ties", "is-longer", "is-impossible", "only-ties-a-detour"], false;
    SHORTCUT "shortcut-saves" &["2", "4", "6", "more"], true;
    DETOUR "detour-adds" &["2", "4", "6", "8", "more"], true;
    UNBROKEN_DETOUR "unbroken-detour-adds" &["2", "4", "more"], false;
    UNREACHABLE "unreachable" &["by-one-wall", "by-more", "start-sealed", "goal-sealed", "both-roomy"], true;
    OUTRUNS_WAITS "longer-way-beats-waiting" &["by-1", "by-more", "with-fewer-breaks", "with-as-many-breaks"], false;
    ONE_MORE "one-more-break-saves" &["2", "more"], false;
    USES "breaks-needed" &["1", "2", "3", "4-to-9", "10", "fewer-than-k"], true;
    SAVES_ALL "overtaken-needing" MANY_BREAKS, false;
    SHORTCUT_USES "shortcut-needing" MANY_BREAKS, false;
    ONE_SHORT "one-break-short-with" MANY_BREAKS, false;
    SOLID "solid" &["k-is-just-enough", "k-is-one-short", "needs-more-breaks-than-a-side"], true;
    SOLVED_OPEN "open" SHAPES, true;
    SOLVED_BROKEN "broken" SHAPES, false;
    UNSOLVED "blocked" SHAPES, false;
    TWO_DIGITS "two-digit" &["rows", "columns", "k"], true;
}

const UNSEEN: u32 = u32::MAX;

/// First arrivals at each (cell, breaks used), with one layer more than is allowed.
struct Arrivals<'a> {
    grid: &'a Grid,
    layers: usize,
    has_nights: bool,
    length: Vec<u32>,
    /// In order of length.
    order: Vec<(Cell, usize)>,
}

impl<'a> Arrivals<'a> {
    fn search(board: &'a WallBoard, has_nights: bool) -> Self {
        let (grid, layers) = (board.grid(), board.breaks() + 2);
        let states = grid.area() * layers;
        let mut found = Self {
            grid,
            layers,
            has_nights,
            length: vec![UNSEEN; states],
            order: Vec::with_capacity(states),
        };
        found.length[0] = 1;
        // A wait makes a move last two steps, so three buckets are enough.
        let mut buckets = [Vec::new(), vec![((0, 0), 0)], Vec::new()];
        let mut now = 1;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some((cell, used)) = buckets[now as usize % 3].pop() {
                if found.at(cell, used) != now {
                    continue;
                }
                found.order.push((cell, used));
                for direction in Direction::ALL {
                    if let Some((next, used, length)) = found.step(cell, used, direction)
                        && length < found.at(next, used)
                    {
                        let state = found.index(next, used);
                        found.length[state] = length;
                        buckets[length as usize % 3].push((next, used));
                    }
                }
            }
            now += 1;
        }
        found
    }

    fn index(&self, (row, col): Cell, used: usize) -> usize {
        (row * self.grid.cols() + col) * self.layers + used
    }

    fn at(&self, cell: Cell, used: usize) -> u32 {
        self.length[self.index(cell, used)]
    }

    fn step(&self, cell: Cell, used: usize, direction: Direction) -> Option<(Cell, usize, u32)> {
        self.step_at(self.at(cell, used), (cell, used), direction)
    }

    fn step_at(
        &self,
        length: u32,
        (cell, used): (Cell, usize),
        direction: Direction,
    ) -> Option<(Cell, usize, u32)> {
        let next = self.grid.neighbour(cell, direction)?;
        let is_wall = self.grid.is_wall(next);
        let waits = is_wall && self.has_nights && length.is_multiple_of(2);
        let used = used + usize::from(is_wall);
        (used < self.layers).then_some((next, used, length + 1 + u32::from(waits)))
    }

    /// The length and breaks of the quickest route among those that enter the fewest cells.
    fn most_direct(&self) -> Option<(u32, usize)> {
        let (mut lengths, mut level) = (vec![UNSEEN; self.length.len()], vec![((0, 0), 0)]);
        lengths[0] = 1;
        while !level.is_empty() {
            let at_goal = level
                .iter()
                .filter(|state| state.0 == self.grid.last_cell());
            if let Some(best) = at_goal
                .map(|&(cell, used)| (lengths[self.index(cell, used)], used))
                .min()
            {
                return Some(best);
            }
            let mut reached = Vec::new();
            for ((cell, used), direction) in level
                .iter()
                .flat_map(|&state| Direction::ALL.map(|way| (state, way)))
            {
                let step = self.step_at(lengths[self.index(cell, used)], (cell, used), direction);
                let is_new = |&(next, used, _): &_| {
                    used + 1 < self.layers && lengths[self.index(next, used)] == UNSEEN
                };
                reached.extend(step.filter(is_new));
            }
            reached.sort_unstable();
            reached.dedup_by_key(|&mut (cell, used, _)| (cell, used));
            reached
                .iter()
                .for_each(|&(cell, used, length)| lengths[self.index(cell, used)] = length);
            level = reached
                .into_iter()
                .map(|(cell, used, _)| (cell, used))
                .collect();
        }
        None
    }

    /// For each state, the tags that all shortest paths to it share.
    fn necessities(&self) -> Vec<u128> {
        let mut necessary = vec![u128::MAX; self.length.len()];
        necessary[0] = 0;
        for &(cell, used) in self.order.iter().filter(|state| state.1 + 1 < self.layers) {
            for direction in Direction::ALL {
                if let Some((next, next_used, length)) = self.step(cell, used, direction)
                    && length == self.at(next, next_used)
                {
                    let before = necessary[self.index(cell, used)];
                    necessary[self.index(next, next_used)] &=
                        before | self.tags((cell, used), next, direction, before);
                }
            }
        }
        necessary
    }

    fn tags(
        &self,
        (cell, used): (Cell, usize),
        next: Cell,
        direction: Direction,
        before: u128,
    ) -> u128 {
        let (grid, way) = (self.grid, direction as usize);
        let when = |holds: bool, kind, case| if holds { tag(kind, case) } else { 0 };
        let (from_wall, to_wall) = (grid.is_wall(cell), grid.is_wall(next));
        let length = self.at(next, used + usize::from(to_wall));
        let mut tags = when(next == grid.last_cell(), ARRIVES, way)
            | directed(from_wall && to_wall, THICK, way);
        if from_wall {
            let behind = grid.neighbour(cell, direction.opposite());
            let is_straight =
                behind.is_some_and(|behind| self.at(behind, used - 1) < self.at(cell, used));
            tags |=
                tag(LEAVES, way) | directed(true, if is_straight { STRAIGHT } else { TURNS }, way);
        }
        if to_wall {
            let last = grid.last_cell();
            let sides = [next.0 == 0, next.0 == last.0, next.1 == 0, next.1 == last.1];
            let beside = Direction::ALL
                .into_iter()
                .flat_map(|side| grid.neighbour(next, side));
            let seen_early = beside
                .into_iter()
                .any(|other| self.at(other, self.layers - 2) < length);
            let places = [
                !sides.contains(&true),
                next.0 + next.1 == 1,
                next.0 + next.1 + 1 == last.0 + last.1,
                seen_early,
            ];
            tags |= sides
                .into_iter()
                .chain(places)
                .enumerate()
                .fold(tag(ENTERS, way), |all, (case, holds)| {
                    all | when(holds, BREAKS_AT, case)
                });
            let waits = length == self.at(cell, used) + 2;
            let waited = before & (tag(WAITS, 0) | tag(WAITS, 1)) != 0;
            tags |= when(waits, WAITS, from_wall.into()) | when(waits && waited, WAITS, 2);
            // A wait in the open could be made earlier, but one inside a wall has no other place.
            let walls_around = Direction::ALL
                .into_iter()
                .flat_map(|side| grid.neighbour(cell, side));
            let is_only_wall = waits
                && from_wall
                && walls_around.filter(|&other| grid.is_wall(other)).count() == 1;
            tags |= when(waits, WAITS_TO_GO, way) | when(is_only_wall, WAITS_BY_ONE_WALL, way);
            return tags | openings(grid, next, !sides.contains(&true));
        }
        tags |= when(!from_wall, if used == 0 { BEFORE } else { AFTER }, way);
        match (used + 1..self.layers - 1)
            .map(|more| self.at(next, more))
            .min()
        {
            Some(rival) if rival < length => {
                tags | directed(true, OVERTAKEN, way)
                    | tag(OVERTAKEN_BY, bucket((length - rival) as usize, &[2, 4, 6]))
            }
            Some(rival) if rival == length => tags | directed(true, CONTESTED, way),
            _ => tags,
        }
    }
}

/// Programs that try only some walls choose them by their open neighbours.
fn openings(grid: &Grid, wall: Cell, is_inner: bool) -> u128 {
    let open = Direction::ALL.map(|side| {
        grid.neighbour(wall, side)
            .is_some_and(|next| !grid.is_wall(next))
    });
    match open.into_iter().filter(|&is_open| is_open).count() {
        0 => 0,
        1 => tag(OPENINGS, 0),
        2 if open[0] == open[1] => tag(OPENINGS, 1),
        2 => tag(OPENINGS, 2 + usize::from(is_inner)),
        3 => tag(OPENINGS, 4),
        _ => {
            let corners =
                [wall.0 - 1, wall.0 + 1].map(|row| [wall.1 - 1, wall.1 + 1].map(|col| (row, col)));
            let is_pillar = corners
                .as_flattened()
                .iter()
                .all(|&corner| !grid.is_wall(corner));
            tag(OPENINGS, 5) | if is_pillar { tag(OPENINGS, 6) } else { 0 }
        }
    }
}

fn shape_case(rows: usize, cols: usize) -> usize {
    let cases = [
        (rows, cols) == (1, 1),
        rows == 1,
        cols == 1,
        rows == 2 && cols > 2,
        cols == 2 && rows > 2,
        rows == cols,
        rows < cols,
    ];
    cases.into_iter().take_while(|holds| !holds).count()
}

pub fn of(board: &WallBoard, has_nights: bool) -> Behaviours {
    let (grid, breaks) = (board.grid(), board.breaks());
    let (goal, shape) = (grid.last_cell(), shape_case(grid.rows(), grid.cols()));
    let arrivals = Arrivals::search(board, has_nights);
    let at_goal = |used| arrivals.at(goal, used);
    let (plain, with_breaks, with_extra) = (
        at_goal(0),
        (1..=breaks).map(at_goal).min().unwrap_or(UNSEEN),
        at_goal(breaks + 1),
    );
    let best = plain.min(with_breaks);

    let mut found = Behaviours::default();
    found.add_if(grid.wall_count() == 0, WALLS, 0);
    found.add_if(
        grid.area() > 3 && grid.wall_count() + 2 == grid.area(),
        WALLS,
        1,
    );
    for (case, value) in [grid.rows(), grid.cols(), breaks].into_iter().enumerate() {
        found.add_if(value >= 10, TWO_DIGITS, case);
    }
    // The cells between the corners of a route that never turns back.
    let (between, is_roomy) = ((goal.0 + goal.1).saturating_sub(1), goal.0.min(goal.1) >= 2);
    if best == UNSEEN {
        found.add_if(
            breaks > 1 && with_extra != UNSEEN,
            ONE_SHORT,
            bucket(breaks, &[2, 3, 9]),
        );
        found.add_if(is_roomy && breaks + 1 == between, SOLID, 1);
        let is_sealed = |cell| {
            Direction::ALL
                .into_iter()
                .flat_map(|side| grid.neighbour(cell, side))
                .all(|next| grid.is_wall(next))
        };
        found.add(UNSOLVED, shape);
        found.add(UNREACHABLE, usize::from(with_extra == UNSEEN));
        found.add_if(is_sealed((0, 0)), UNREACHABLE, 2);
        found.add_if(is_sealed(goal), UNREACHABLE, 3);
        found.add_if(!is_sealed((0, 0)) && !is_sealed(goal), UNREACHABLE, 4);
        return found;
    }

    let necessary = arrivals.necessities();
    let mut winners = (0..=breaks)
        .filter(|&used| at_goal(used) == best)
        .peekable();
    let fewest = winners.peek().copied().unwrap_or(0);
    let tags = winners.fold(u128::MAX, |all, used| {
        all & necessary[arrivals.index(goal, used)]
    });
    found.add_tags(tags);
    let detour = best as usize - (goal.0 + goal.1 + 1);
    if detour >= 2 {
        found.add(DETOUR, bucket(detour, &[2, 4, 6, 8]));
        found.add_if(fewest == 0, UNBROKEN_DETOUR, bucket(detour, &[2, 4]));
        // A search that counts moves, and adds the waits as it goes, finds this route first.
        let rival = (has_nights && breaks > 1)
            .then(|| arrivals.most_direct())
            .flatten();
        if let Some((length, used)) = rival.filter(|rival| rival.0 > best) {
            found.add(OUTRUNS_WAITS, usize::from(length > best + 1));
            found.add(OUTRUNS_WAITS, if fewest < used { 2 } else { 3 });
        }
    }
    found.add_if(
        with_extra < best,
        ONE_MORE,
        bucket(best.saturating_sub(with_extra) as usize, &[2]),
    );
    if fewest == 0 {
        found.add(SOLVED_OPEN, shape);
        found.add(
            NO_BREAK,
            usize::from(with_breaks > best) + usize::from(with_breaks == UNSEEN),
        );
        found.add_if(with_breaks == best && detour > 0, NO_BREAK, 3);
        return found;
    }
    found.add(SOLVED_BROKEN, shape);
    found.add_if(fewest == breaks, USES, bucket(fewest, &[1, 2, 3, 9]));
    found.add_if(fewest < breaks, USES, 5);
    found.add_if(is_roomy && fewest == between, SOLID, 0);
    found.add_if(fewest > grid.rows().max(grid.cols()), SOLID, 2);
    if fewest == breaks && breaks > 1 {
        let how_many = bucket(breaks, &[2, 3, 9]);
        found.add_if(
            (0..WAYS.len()).any(|way| tags & tag(OVERTAKEN, way) != 0),
            SAVES_ALL,
            how_many,
        );
        found.add_if(plain != UNSEEN, SHORTCUT_USES, how_many);
    }
    if plain != UNSEEN {
        found.add(SHORTCUT, bucket((plain - best) as usize, &[2, 4, 6]));
        for (kind, on_shortcut) in [
            (ENTERS, SHORTCUT_ENTERS),
            (LEAVES, SHORTCUT_LEAVES),
            (OVERTAKEN, SHORTCUT_OVERTAKEN),
        ] {
            (0..4).for_each(|way| found.add_if(tags & tag(kind, way) != 0, on_shortcut, way));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::common::reader::BoardReader;

    /// A board that states K is one with nights.
    fn shows(text: &str, names: &[&str]) {
        let has_nights = text.matches(' ').count() == 2;
        let board = WallBoard::parse(&mut BoardReader::new(text.as_bytes()), has_nights).unwrap();
        let found = of(&board, has_nights).names(KINDS);
        for name in names {
            let (wanted, name) = name
                .strip_prefix('!')
                .map_or((true, *name), |name| (false, name));
            assert_eq!(
                found.iter().any(|known| known == name),
                wanted,
                "{name} in {found:?}"
            );
        }
    }

    #[test]
    fn only_what_every_shortest_path_does_counts() {
        shows(
            "1 3\n010\n",
            &[
                "enters-wall-right",
                "straight-through-wall-right",
                "broken-row",
            ],
        );
        shows(
            "2 2\n01\n10\n",
            &[
                "!enters-wall-right",
                "!enters-wall-down",
                "turns-in-wall-some-way",
            ],
        );
        shows("2 2\n01\n00\n", &["breaking-ties", "!breaks-by-start"]);
    }

    #[test]
    fn names_pillars_and_rare_waits() {
        shows(
            "9 3\n000\n100\n100\n000\n010\n000\n001\n001\n000\n",
            &["breaks-wall-open-on-all-sides-and-corners"],
        );
        shows(
            "7 11 3\n01111000000\n01111011110\n01011110010\n00101111100\n00010101110\n00001011110\n00000011110\n",
            &["waits-in-a-wall-beside-one-more-up"],
        );
        shows(
            "2 9 3\n011101000\n000001110\n",
            &["longer-way-beats-waiting-by-1"],
        );
        shows(
            "1 4 2\n0110\n",
            &["waits-in-a-wall", "!longer-way-beats-waiting-by-1"],
        );
    }

    #[test]
    fn names_shortcuts_detours_and_dead_ends() {
        shows(
            "5 3\n000\n110\n000\n011\n000\n",
            &["shortcut-saves-4", "!detour-adds-2"],
        );
        shows(
            "1 4\n0110\n",
            &["unreachable-by-one-wall", "unreachable-goal-sealed"],
        );
        shows(
            "4 2\n00\n10\n11\n00\n",
            &["contested-going-down", "breaks-needed-1"],
        );
    }
}
