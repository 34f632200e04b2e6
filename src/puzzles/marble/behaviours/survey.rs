//! A search that records everything it meets on the way to the shortest wins.

use super::keys::Keys;
use super::kinds::*;
use crate::puzzles::common::Board;
use crate::puzzles::common::behaviour::Tags;
use crate::puzzles::grid::{Direction, TILE_AREA, TILE_SIDE};
use crate::puzzles::marble::MarbleBoard;
use crate::puzzles::marble::solver::{FALLEN, Marble, Rolls, Spot, State, spot};
use std::num::NonZeroU16;

/// From one side of the largest board to the other.
const LONGEST_DISTANCE: usize = MarbleBoard::MAX_SIDE - 1;

#[derive(Clone, Copy)]
pub struct Node {
    state: State,
    pub tilts: usize,
    /// The tags that all shortest sequences to it share.
    necessary: Tags,
}

#[derive(Clone, Copy)]
pub struct Win {
    pub tilts: usize,
    /// The tags that all shortest winning sequences share.
    pub necessary: Tags,
}

/// A tilt that drops both marbles.
pub struct DoubleFall {
    /// With this one.
    pub tilts: usize,
    pub direction: Direction,
    pub first: Marble,
}

pub struct Survey<'a> {
    board: &'a MarbleBoard,
    rolls: Rolls,
    keys: &'static Keys,
    /// In the order found.
    pub nodes: Vec<Node>,
    /// By red's spot and blue's: the node's place in `nodes`, from 1.
    places: [[Option<NonZeroU16>; TILE_AREA]; TILE_AREA],
    /// By marble and spot: the fewest tilts after which it has stood there.
    first_visit: [[usize; TILE_AREA]; Marble::BOTH.len()],
    pub win: Option<Win>,
    pub double_falls: Vec<DoubleFall>,
    pub blue_can_fall: bool,
}

#[derive(Clone, Copy)]
struct Tilt {
    from: State,
    to: State,
    direction: Direction,
    /// How many came before it.
    earlier: usize,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a MarbleBoard) -> Self {
        let mut survey = Self {
            board,
            rolls: Rolls::new(board),
            keys: Keys::for_shape(board.shape()),
            nodes: Vec::new(),
            places: [[None; TILE_AREA]; TILE_AREA],
            first_visit: [[usize::MAX; TILE_AREA]; Marble::BOTH.len()],
            win: None,
            double_falls: Vec::new(),
            blue_can_fall: false,
        };
        survey.push(Node {
            state: survey.rolls.start,
            tilts: 0,
            necessary: Tags::NONE,
        });
        let mut index = 0;
        while let Some(&node) = survey.nodes.get(index)
            && survey.win.is_none_or(|win| node.tilts < win.tilts)
        {
            survey.expand(node);
            index += 1;
        }
        survey
    }

    fn push(&mut self, node: Node) {
        for marble in Marble::BOTH {
            let visit = &mut self.first_visit[marble as usize][usize::from(node.state.of(marble))];
            *visit = node.tilts.min(*visit);
        }
        self.nodes.push(node);
        let State { red, blue } = node.state;
        self.places[usize::from(red)][usize::from(blue)] = NonZeroU16::new(self.nodes.len() as u16);
    }

    /// The index of the state's node. A state with a fallen marble has none.
    fn find(&self, State { red, blue }: State) -> Option<usize> {
        let place = self.places.get(usize::from(red))?.get(usize::from(blue))?;
        place.map(|place| usize::from(place.get()) - 1)
    }

    fn is_reached_within(&self, state: State, tilts: usize) -> bool {
        self.find(state)
            .is_some_and(|index| self.nodes[index].tilts <= tilts)
    }

    fn expand(&mut self, node: Node) {
        let tilts = Direction::ALL.map(|direction| Tilt {
            from: node.state,
            to: self.rolls.tilt(node.state, direction),
            direction,
            earlier: node.tilts,
        });
        let mut necessary = node.necessary;
        for tilt in &tilts {
            if tilt.to.blue == FALLEN {
                necessary.add(AVOIDS, Loss::of(tilt.direction, tilt.to.red == FALLEN));
                self.record_loss(tilt);
            }
        }
        for tilt in &tilts {
            if tilt.to.blue != FALLEN && !self.is_reached_within(tilt.to, node.tilts) {
                self.record_progress(tilt, necessary | self.tags(tilt));
            }
        }
    }

    fn record_loss(&mut self, tilt: &Tilt) {
        self.blue_can_fall = true;
        if tilt.to.red == FALLEN {
            self.double_falls.push(DoubleFall {
                tilts: tilt.earlier + 1,
                direction: tilt.direction,
                first: tilt.from.rear(tilt.direction).other(),
            });
        }
    }

    /// Records a shortest sequence that ends with `tilt` and has these tags.
    fn record_progress(&mut self, tilt: &Tilt, tags: Tags) {
        let tilts = tilt.earlier + 1;
        if tilt.to.red == FALLEN {
            let necessary = self.win.map_or(tags, |win| win.necessary & tags);
            self.win = Some(Win { tilts, necessary });
        } else if let Some(index) = self.find(tilt.to) {
            let known = &mut self.nodes[index];
            known.necessary = known.necessary & tags;
        } else {
            self.push(Node {
                state: tilt.to,
                tilts,
                necessary: tags,
            });
        }
    }

    fn hole(&self) -> Spot {
        spot(self.board.pieces().hole)
    }

    fn tags(&self, tilt: &Tilt) -> Tags {
        let mut tags = Tags::NONE;
        tags.add_if(tilt.earlier == 0, FIRST, tilt.direction);
        if tilt.touch(tilt.from.red, tilt.from.blue) {
            tags.add(TOUCHING, tilt.direction);
        }
        if tilt.to.red == FALLEN {
            self.tag_fall(tilt, &mut tags);
        } else {
            self.tag_rest(tilt, &mut tags);
        }
        self.tag_roll(tilt, Marble::Red, &mut tags);
        self.tag_roll(tilt, Marble::Blue, &mut tags);
        tags
    }

    /// How red falls.
    fn tag_fall(&self, tilt: &Tilt, tags: &mut Tags) {
        let grid = self.board.grid();
        let beyond_hole = grid.neighbour(self.board.pieces().hole, tilt.direction);
        tags.add(LAST, tilt.direction);
        if beyond_hole.is_some_and(|cell| !grid.is_wall(cell)) {
            tags.add_way(FALLS_MIDWAY, tilt.direction);
        }
        if tilt.in_line(tilt.from.red, tilt.from.blue) {
            tags.add_way(BLUE_IN_LINE, tilt.direction);
        }
    }

    /// Where the marbles come to rest, when both stay on the board.
    fn tag_rest(&self, tilt: &Tilt, tags: &mut Tags) {
        let State { red, blue } = tilt.to;
        if tilt.touch(red, blue) {
            let rear = tilt.to.rear(tilt.direction);
            tags.add_way(TagsOf::marble(rear).stops_behind, tilt.direction);
        }
        if self.has_stood_there(tilt, Marble::Red) && self.has_stood_there(tilt, Marble::Blue) {
            tags.add(REVISITS, Revisit::Both);
        }
        let swapped = State {
            red: blue,
            blue: red,
        };
        tags.add_if(self.find(swapped).is_some(), REVISITS, Revisit::Swapped);
        self.tag_stop(tilt, Marble::Red, tags);
        self.tag_stop(tilt, Marble::Blue, tags);
    }

    /// Whether the marble had been where it stops, before this tilt.
    fn has_stood_there(&self, tilt: &Tilt, marble: Marble) -> bool {
        self.first_visit[marble as usize][usize::from(tilt.to.of(marble))] <= tilt.earlier
    }

    /// Where one marble comes to rest. Inlining makes its tags constants.
    #[inline(always)]
    fn tag_stop(&self, tilt: &Tilt, marble: Marble, tags: &mut Tags) {
        let own = TagsOf::marble(marble);
        let stop = tilt.to.of(marble);
        if stop != tilt.from.of(marble) {
            let is_at_start = stop == self.rolls.start.of(marble);
            tags.add_if(self.has_stood_there(tilt, marble), REVISITS, own.revisits);
            tags.add_if(is_at_start, REVISITS, own.revisits_start);
        }
        tags.add_if(tilt.touch(stop, self.hole()), CROSSES, own.stops_by_hole);
        for (collision, twin) in self.keys.twins(tilt.to, marble) {
            if self.is_reached_within(twin, tilt.earlier) {
                tags.add(own.lookalike, collision);
            }
        }
    }

    /// How far one marble rolls, and over what.
    #[inline(always)]
    fn tag_roll(&self, tilt: &Tilt, marble: Marble, tags: &mut Tags) {
        let own = TagsOf::marble(marble);
        let from = tilt.from.of(marble);
        let to = match tilt.to.of(marble) {
            FALLEN => self.hole(),
            stop => stop,
        };
        let grid = self.board.grid();
        let lane_length = if tilt.direction.is_vertical() {
            grid.rows()
        } else {
            grid.cols()
        };
        let distance = tilt.distance(from, to);
        if distance == 0 {
            tags.add_way(own.stays, tilt.direction);
        }
        if distance > 1 && distance == lane_length - 1 {
            tags.add_way(FULL_ROLL, tilt.direction);
        }
        tags.add_if(distance == LONGEST_DISTANCE, LONGEST_ROLL, tilt.direction);

        let crosses_start_of = |marble| {
            let start = self.rolls.start.of(marble);
            start != from
                && tilt.in_line(from, start)
                && (from.min(to)..=from.max(to)).contains(&start)
        };
        tags.add_if(crosses_start_of(marble), CROSSES, own.crosses_own_start);
        tags.add_if(
            crosses_start_of(marble.other()),
            CROSSES,
            own.crosses_other_start,
        );
    }
}

impl Tilt {
    /// The row or column along which a marble on `spot` rolls.
    fn lane(&self, spot: Spot) -> usize {
        if self.direction.is_vertical() {
            usize::from(spot) % TILE_SIDE
        } else {
            usize::from(spot) / TILE_SIDE
        }
    }

    /// Where in that lane it is.
    fn position(&self, spot: Spot) -> usize {
        if self.direction.is_vertical() {
            usize::from(spot) / TILE_SIDE
        } else {
            usize::from(spot) % TILE_SIDE
        }
    }

    fn in_line(&self, one: Spot, other: Spot) -> bool {
        self.lane(one) == self.lane(other)
    }

    fn distance(&self, one: Spot, other: Spot) -> usize {
        self.position(one).abs_diff(self.position(other))
    }

    fn touch(&self, one: Spot, other: Spot) -> bool {
        self.in_line(one, other) && self.distance(one, other) == 1
    }
}
