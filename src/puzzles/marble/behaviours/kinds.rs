//! The behaviours of marble boards, and their names.

use super::keys::Collision;
use crate::puzzles::common::behaviour::{Way, cases, kinds, ranges};
use crate::puzzles::grid::Direction;
use crate::puzzles::marble::solver::Marble;

kinds! {
    moves {
        FIRST: Direction = "first-tilt";
        LAST: Direction = "last-tilt";
        RED_BEHIND: Way = "red-stops-behind-blue";
        BLUE_BEHIND: Way = "blue-stops-behind-red";
        RED_STAYS: Way = "red-stays";
        BLUE_STAYS: Way = "blue-stays";
        REVISITS: Revisit = "revisits";
        CROSSES: Crossing = "crosses";
        /// A marble rolls from one side of the board to the other.
        FULL_ROLL: Way = "full-roll";
        LONGEST_ROLL: Direction = "seven-cell-roll";
        /// Red falls where no wall would have stopped it.
        FALLS_MIDWAY: Way = "falls-midway";
        BLUE_IN_LINE: Way = "blue-in-line-survives";
        /// Another tilt from the same state would have lost.
        AVOIDS: Loss = "avoids-dropping";
        /// A bad visited set would take the state for an earlier one.
        RED_LOOKALIKE: Collision = "tells-apart-reds";
        BLUE_LOOKALIKE: Collision = "tells-apart-blues";
        TOUCHING: Direction = "roll-while-touching";
    }
    board {
        SHALLOW: FewTilts = "tilts";
        DEEP: ManyTilts = "tilts", boundary;
        NINE_ENDING: Direction = "nine-ending";
        TEN_ENDING: Direction = "ten-ending";
        ELEVEN_ENDING: Direction = "eleven-ending";
        /// Ten tilts in two directions by turns.
        STAIRS: Turn = "ten-stairs";
        TEN_RIVALS: Rivals = "ten-with-rivals";
        ELEVEN_RIVALS: Rivals = "eleven-with-rivals";
        /// A shorter sequence would win, if it did not drop blue too.
        SPOILED_RED_FIRST: Direction = "spoiled-red-first";
        SPOILED_BLUE_FIRST: Direction = "spoiled-blue-first";
        TOGETHER_RED_FIRST: Direction = "only-together-red-first";
        TOGETHER_BLUE_FIRST: Direction = "only-together-blue-first";
        STUCK: StuckStates = "unsolvable-with-states", boundary;
        STUCK_HOW: Stuck = "unsolvable";
        CROWDED: Crowd = "states-before-win";
        CROWDED_SHAPE: CrowdedShape = "crowded";
        SOLVED: Shape = "solvable";
        UNSOLVED: Shape = "unsolvable";
    }
}

cases! {
    /// Who stops where they have stood before.
    enum Revisit {
        Red = "red",
        Blue = "blue",
        Both = "both",
        /// The state with the marbles exchanged is already known.
        Swapped = "swapped",
        RedStart = "red-start",
        BlueStart = "blue-start",
    }
}

cases! {
    /// Which marble rolls onto whose starting cell, or stops beside the hole.
    enum Crossing {
        RedOwnStart = "red-own-start",
        RedBlueStart = "red-blue-start",
        BlueOwnStart = "blue-own-start",
        BlueRedStart = "blue-red-start",
        RedStopsByHole = "red-stops-by-hole",
        BlueStopsByHole = "blue-stops-by-hole",
    }
}

cases! {
    /// Who falls in a losing tilt, and its direction.
    enum Loss {
        BlueUp = "blue-up",
        BlueDown = "blue-down",
        BlueLeft = "blue-left",
        BlueRight = "blue-right",
        BothUp = "both-up",
        BothDown = "both-down",
        BothLeft = "both-left",
        BothRight = "both-right",
    }
}

cases! {
    enum Turn {
        UpLeft = "up-left",
        UpRight = "up-right",
        DownLeft = "down-left",
        DownRight = "down-right",
        LeftUp = "left-up",
        LeftDown = "left-down",
        RightUp = "right-up",
        RightDown = "right-down",
    }
}

cases! {
    enum Stuck {
        NothingFalls = "nothing-falls",
        OnlyBlueFalls = "only-blue-falls",
        DeeperThanTen = "deeper-than-ten",
    }
}

cases! {
    enum CrowdedShape {
        Wide = "wide",
        Tall = "tall",
        Square = "square",
        /// At least twice as wide as tall.
        Flat = "flat",
        /// At least twice as tall as wide.
        Thin = "thin",
    }
}

cases! {
    enum Shape {
        Row = "row",
        Column = "column",
        Square = "square",
        Wide = "wide",
        Tall = "tall",
        TenRows = "ten-rows",
        TenColumns = "ten-columns",
    }
}

ranges! {
    /// An answer of up to [`MAX_FEW_TILTS`].
    struct FewTilts {
        ..=1 => "1",
        ..=2 => "2",
        ..=3 => "3",
        ..=4 => "4",
        ..=5 => "5",
        ..=6 => "6",
        ..=7 => "7",
        else => "8",
    }
}

pub const MAX_FEW_TILTS: usize = 8;

ranges! {
    /// Any larger answer.
    struct ManyTilts {
        ..=9 => "9",
        ..=10 => "10",
        ..=11 => "11",
        ..=12 => "12",
        ..=13 => "13",
        ..=16 => "14-to-16",
        else => "17-or-more",
    }
}

ranges! {
    /// How many other states are as deep as the one from which red falls.
    struct Rivals {
        ..=0 => "none",
        ..=2 => "few",
        else => "many",
    }
}

ranges! {
    /// How many states an unsolvable board has.
    struct StuckStates {
        ..=1 => "1",
        ..=4 => "2-to-4",
        ..=15 => "5-to-15",
        ..=60 => "16-to-60",
        else => "more",
    }
}

ranges! {
    /// How many states a search meets before it wins, from [`MIN_CROWD`].
    struct Crowd {
        ..=79 => "40-to-79",
        ..=159 => "80-to-159",
        ..=299 => "160-to-299",
        ..=499 => "300-to-499",
        else => "more",
    }
}

pub const MIN_CROWD: usize = 40;

/// The kinds and cases that come in a red and a blue form, for one marble.
pub struct TagsOf {
    pub stops_behind: TagKind<Way>,
    pub stays: TagKind<Way>,
    pub lookalike: TagKind<Collision>,
    pub revisits: Revisit,
    pub revisits_start: Revisit,
    pub crosses_own_start: Crossing,
    pub crosses_other_start: Crossing,
    pub stops_by_hole: Crossing,
}

impl TagsOf {
    #[inline]
    pub fn marble(marble: Marble) -> Self {
        match marble {
            Marble::Red => Self {
                stops_behind: RED_BEHIND,
                stays: RED_STAYS,
                lookalike: RED_LOOKALIKE,
                revisits: Revisit::Red,
                revisits_start: Revisit::RedStart,
                crosses_own_start: Crossing::RedOwnStart,
                crosses_other_start: Crossing::RedBlueStart,
                stops_by_hole: Crossing::RedStopsByHole,
            },
            Marble::Blue => Self {
                stops_behind: BLUE_BEHIND,
                stays: BLUE_STAYS,
                lookalike: BLUE_LOOKALIKE,
                revisits: Revisit::Blue,
                revisits_start: Revisit::BlueStart,
                crosses_own_start: Crossing::BlueOwnStart,
                crosses_other_start: Crossing::BlueRedStart,
                stops_by_hole: Crossing::BlueStopsByHole,
            },
        }
    }
}

impl Loss {
    pub fn of(direction: Direction, red_falls_too: bool) -> Self {
        match (red_falls_too, direction) {
            (false, Direction::Up) => Self::BlueUp,
            (false, Direction::Down) => Self::BlueDown,
            (false, Direction::Left) => Self::BlueLeft,
            (false, Direction::Right) => Self::BlueRight,
            (true, Direction::Up) => Self::BothUp,
            (true, Direction::Down) => Self::BothDown,
            (true, Direction::Left) => Self::BothLeft,
            (true, Direction::Right) => Self::BothRight,
        }
    }
}

impl Turn {
    /// `None` if both tilts are along one axis.
    pub fn of(first: Direction, second: Direction) -> Option<Self> {
        use Direction::{Down, Left, Right, Up};
        match (first, second) {
            (Up, Left) => Some(Self::UpLeft),
            (Up, Right) => Some(Self::UpRight),
            (Down, Left) => Some(Self::DownLeft),
            (Down, Right) => Some(Self::DownRight),
            (Left, Up) => Some(Self::LeftUp),
            (Left, Down) => Some(Self::LeftDown),
            (Right, Up) => Some(Self::RightUp),
            (Right, Down) => Some(Self::RightDown),
            _ => None,
        }
    }
}

impl Shape {
    pub fn of(rows: usize, cols: usize) -> Self {
        match (rows, cols) {
            (1, _) => Self::Row,
            (_, 1) => Self::Column,
            _ if rows == cols => Self::Square,
            _ if rows < cols => Self::Wide,
            _ => Self::Tall,
        }
    }
}
