//! What a right solution has to do on a wall board.
//!
//! A move's tag counts only if *every* shortest path makes such a move: then a
//! program that cannot make it is sure to be wrong.

mod arrivals;
pub mod kinds;
mod moves;

use super::WallBoard;
use crate::puzzles::common::behaviour::{Behaviours, Tags, Way};
use crate::puzzles::grid::{Direction, Grid};
use arrivals::{Arrivals, State, UNSEEN};
use kinds::*;

const SMALLEST_TWO_DIGITS: usize = 10;
/// With no more cells than this, "walls everywhere" would mean one wall at most.
const TRIVIAL_AREA: usize = 3;
/// In a narrower grid, every cell is on the edge.
const ROOMY_SIDE: usize = 3;

pub fn of(board: &WallBoard, has_nights: bool) -> Behaviours {
    let mut survey = Survey::new(board, has_nights);
    survey.note_layout();
    if survey.best == UNSEEN {
        survey.note_dead_end();
    } else {
        survey.note_solution();
    }
    survey.found
}

/// The lengths of the best routes to the goal, and the behaviours found so far.
struct Survey<'a> {
    arrivals: Arrivals<'a>,
    grid: &'a Grid,
    /// K.
    breaks: usize,
    /// With no break.
    unbroken: u32,
    /// With 1 to K breaks.
    broken: u32,
    /// The answer: the less of those two.
    best: u32,
    /// With K + 1 breaks.
    with_extra_break: u32,
    found: Behaviours,
}

impl<'a> Survey<'a> {
    fn new(board: &'a WallBoard, has_nights: bool) -> Self {
        let arrivals = Arrivals::search(board, has_nights);
        let grid = arrivals.grid;
        let breaks = arrivals.breaks;
        let at_goal = |used| arrivals.at(grid.last_cell(), used);
        let unbroken = at_goal(0);
        let broken = (1..=breaks).map(at_goal).min().unwrap_or(UNSEEN);
        Self {
            grid,
            breaks,
            unbroken,
            broken,
            best: unbroken.min(broken),
            with_extra_break: at_goal(breaks + 1),
            arrivals,
            found: Behaviours::default(),
        }
    }

    fn shape(&self) -> Shape {
        Shape::of(self.grid.rows(), self.grid.cols())
    }

    /// The length of a route that never turns back.
    fn direct_length(&self) -> usize {
        self.grid.rows() + self.grid.cols() - 1
    }

    /// Whether the grid is roomy, and `breaks` is every cell between the ends of a direct route.
    fn spans_grid(&self, breaks: usize) -> bool {
        let is_roomy = self.grid.rows().min(self.grid.cols()) >= ROOMY_SIDE;
        is_roomy && breaks + 2 == self.direct_length()
    }

    fn note_layout(&mut self) {
        let grid = self.grid;
        let found = &mut self.found;
        let only_ends_are_open = grid.area() - grid.wall_count() == 2;
        found.add_if(grid.wall_count() == 0, WALLS, Walls::None);
        if only_ends_are_open && grid.area() > TRIVIAL_AREA {
            found.add(WALLS, Walls::Everywhere);
        }
        for (number, value) in [
            (HeaderNumber::Rows, grid.rows()),
            (HeaderNumber::Columns, grid.cols()),
            (HeaderNumber::Breaks, self.breaks),
        ] {
            found.add_if(value >= SMALLEST_TWO_DIGITS, TWO_DIGITS, number);
        }
    }

    fn note_dead_end(&mut self) {
        self.found.add(UNSOLVED, self.shape());
        if self.spans_grid(self.breaks + 1) {
            self.found.add(SOLID, Solid::OneShort);
        }
        let grid = self.grid;
        let found = &mut self.found;
        if self.with_extra_break == UNSEEN {
            found.add(UNREACHABLE, Unreachable::ByMore);
        } else {
            found.add(UNREACHABLE, Unreachable::ByOneWall);
            found.add_if(self.breaks > 1, ONE_SHORT, ManyBreaks(self.breaks));
        }
        let is_sealed = |cell| grid.neighbours(cell).all(|beside| grid.is_wall(beside));
        let start_is_sealed = is_sealed((0, 0));
        let goal_is_sealed = is_sealed(grid.last_cell());
        found.add_if(start_is_sealed, UNREACHABLE, Unreachable::StartSealed);
        found.add_if(goal_is_sealed, UNREACHABLE, Unreachable::GoalSealed);
        if !start_is_sealed && !goal_is_sealed {
            found.add(UNREACHABLE, Unreachable::BothRoomy);
        }
    }

    fn note_solution(&mut self) {
        let cell = self.grid.last_cell();
        let winners = (0..=self.breaks)
            .map(|used| State { cell, used })
            .filter(|&state| self.arrivals.length(state) == self.best);
        let fewest_breaks = winners.clone().next().map_or(0, |state| state.used);
        let tags = moves::necessary_tags(&self.arrivals, winners);
        self.found.add_tags(tags);

        let detour = self.best as usize - self.direct_length();
        // A lone wait adds 1, and the shortest step back adds 2.
        if detour >= 2 {
            self.note_detour(detour, fewest_breaks);
        }
        if self.with_extra_break < self.best {
            let saving = self.best - self.with_extra_break;
            self.found.add(ONE_MORE, Saving(saving as usize));
        }
        if fewest_breaks == 0 {
            self.note_unbroken_path(detour);
            return;
        }
        self.note_broken_path(fewest_breaks, tags);
        if self.unbroken != UNSEEN {
            self.note_shortcut(tags);
        }
    }

    fn note_detour(&mut self, detour: usize, fewest_breaks: usize) {
        let found = &mut self.found;
        found.add(DETOUR, Detour(detour));
        found.add_if(fewest_breaks == 0, UNBROKEN_DETOUR, UnbrokenDetour(detour));
        // A search that counts moves, and adds the waits as it goes, finds this route first.
        if self.arrivals.has_nights
            && self.breaks > 1
            && let Some(rival) = self.arrivals.most_direct()
            && rival.length > self.best
        {
            if rival.length == self.best + 1 {
                found.add(OUTRUNS_WAITS, Outruns::ByOne);
            } else {
                found.add(OUTRUNS_WAITS, Outruns::ByMore);
            }
            if fewest_breaks < rival.state.used {
                found.add(OUTRUNS_WAITS, Outruns::WithFewerBreaks);
            } else {
                found.add(OUTRUNS_WAITS, Outruns::WithAsManyBreaks);
            }
        }
    }

    fn note_unbroken_path(&mut self, detour: usize) {
        let breaking = match self.broken {
            UNSEEN => Breaking::IsImpossible,
            length if length > self.best => Breaking::IsLonger,
            _ => Breaking::Ties,
        };
        self.found.add(SOLVED_OPEN, self.shape());
        self.found.add(NO_BREAK, breaking);
        if breaking == Breaking::Ties && detour > 0 {
            self.found.add(NO_BREAK, Breaking::OnlyTiesADetour);
        }
    }

    fn note_broken_path(&mut self, needed: usize, tags: Tags) {
        self.found.add(SOLVED_BROKEN, self.shape());
        self.found.add(USES, BreaksNeeded::of(needed, self.breaks));
        if self.spans_grid(needed) {
            self.found.add(SOLID, Solid::JustEnough);
        }
        if needed > self.grid.rows().max(self.grid.cols()) {
            self.found.add(SOLID, Solid::MoreBreaksThanASide);
        }
        if needed == self.breaks && needed > 1 {
            let is_overtaken = tags.contains(OVERTAKEN, Way::Any);
            let is_shortcut = self.unbroken != UNSEEN;
            let how_many = ManyBreaks(needed);
            self.found.add_if(is_overtaken, SAVES_ALL, how_many);
            self.found.add_if(is_shortcut, SHORTCUT_USES, how_many);
        }
    }

    fn note_shortcut(&mut self, tags: Tags) {
        let found = &mut self.found;
        found.add(SHORTCUT, Lead((self.unbroken - self.best) as usize));
        for direction in Direction::ALL {
            let is_overtaken = tags.contains(OVERTAKEN, Way::Going(direction));
            found.add_if(tags.contains(ENTERS, direction), SHORTCUT_ENTERS, direction);
            found.add_if(tags.contains(LEAVES, direction), SHORTCUT_LEAVES, direction);
            found.add_if(is_overtaken, SHORTCUT_OVERTAKEN, direction);
        }
    }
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
            let wanted = !name.starts_with('!');
            let name = name.trim_start_matches('!');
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
            "7 11 3\n01111000000\n01111011110\n01011110010\n\
             00101111100\n00010101110\n00001011110\n00000011110\n",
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
