//! The behaviours of wall boards, and their names.

use crate::puzzles::common::behaviour::{Way, cases, kinds, ranges};
use crate::puzzles::grid::Direction;

kinds! {
    moves {
        /// A move between open cells, with no wall broken yet.
        BEFORE: Direction = "before-break";
        ENTERS: Direction = "enters-wall";
        LEAVES: Direction = "leaves-wall";
        /// A move between open cells, once a wall has been broken.
        AFTER: Direction = "after-break";
        TURNS: Way = "turns-in-wall";
        STRAIGHT: Way = "straight-through-wall";
        BREAKS_AT: BreakPlace = "breaks";
        /// A route that has broken more walls gets to the same cell sooner.
        OVERTAKEN: Way = "overtaken-going";
        /// Such a route gets there at the same time.
        CONTESTED: Way = "contested-going";
        OVERTAKEN_BY: Lead = "overtaken-by";
        ARRIVES: Direction = "arrives";
        THICK: Way = "wall-to-wall";
        WAITS: Wait = "waits";
        WAITS_TO_GO: Direction = "waits-to-go";
        WAITS_BY_ONE_WALL: Direction = "waits-in-a-wall-beside-one-more";
        OPENINGS: Openings = "breaks-wall-open-on";
    }
    board {
        /// A shortcut is a break that beats a path which needs none.
        SHORTCUT_ENTERS: Direction = "shortcut-enters";
        SHORTCUT_LEAVES: Direction = "shortcut-leaves";
        SHORTCUT_OVERTAKEN: Direction = "shortcut-overtaken-going";
        WALLS: Walls = "walls", boundary;
        /// A shortest path breaks nothing.
        NO_BREAK: Breaking = "breaking";
        SHORTCUT: Lead = "shortcut-saves", boundary;
        DETOUR: Detour = "detour-adds", boundary;
        UNBROKEN_DETOUR: UnbrokenDetour = "unbroken-detour-adds";
        UNREACHABLE: Unreachable = "unreachable", boundary;
        OUTRUNS_WAITS: Outruns = "longer-way-beats-waiting";
        ONE_MORE: Saving = "one-more-break-saves";
        USES: BreaksNeeded = "breaks-needed", boundary;
        /// The path needs all K breaks, and is overtaken on the way.
        SAVES_ALL: ManyBreaks = "overtaken-needing";
        SHORTCUT_USES: ManyBreaks = "shortcut-needing";
        ONE_SHORT: ManyBreaks = "one-break-short-with";
        SOLID: Solid = "solid", boundary;
        SOLVED_OPEN: Shape = "open", boundary;
        SOLVED_BROKEN: Shape = "broken";
        UNSOLVED: Shape = "blocked";
        TWO_DIGITS: HeaderNumber = "two-digit", boundary;
    }
}

cases! {
    /// Where a broken wall stands.
    enum BreakPlace {
        Top = "top",
        Bottom = "bottom",
        Left = "left",
        Right = "right",
        Inside = "inside",
        ByStart = "by-start",
        ByGoal = "by-goal",
        /// A route with no break left stood beside it earlier.
        SeenWall = "seen-wall",
    }
}

cases! {
    enum Wait {
        InTheOpen = "in-the-open",
        InAWall = "in-a-wall",
        Again = "again",
    }
}

cases! {
    /// The open cells around a broken wall.
    enum Openings {
        OneSide = "one-side",
        OppositeSides = "opposite-sides",
        /// Two sides that meet, of a wall on the edge of the board.
        Corner = "a-corner",
        InnerCorner = "an-inner-corner",
        ThreeSides = "three-sides",
        AllSides = "all-sides",
        AllSidesAndCorners = "all-sides-and-corners",
    }
}

cases! {
    enum Walls {
        None = "none",
        Everywhere = "everywhere",
    }
}

cases! {
    /// How the best route with a break compares with the path that has none.
    enum Breaking {
        Ties = "ties",
        IsLonger = "is-longer",
        IsImpossible = "is-impossible",
        OnlyTiesADetour = "only-ties-a-detour",
    }
}

cases! {
    enum Unreachable {
        ByOneWall = "by-one-wall",
        ByMore = "by-more",
        StartSealed = "start-sealed",
        GoalSealed = "goal-sealed",
        BothRoomy = "both-roomy",
    }
}

cases! {
    /// How the shortest path beats the route that enters the fewest cells.
    enum Outruns {
        ByOne = "by-1",
        ByMore = "by-more",
        WithFewerBreaks = "with-fewer-breaks",
        WithAsManyBreaks = "with-as-many-breaks",
    }
}

cases! {
    /// K, if the shortest path needs all of it.
    enum BreaksNeeded {
        One = "1",
        Two = "2",
        Three = "3",
        FourToNine = "4-to-9",
        Ten = "10",
        FewerThanK = "fewer-than-k",
    }
}

cases! {
    /// Boards on which a route is nearly all breaks.
    enum Solid {
        JustEnough = "k-is-just-enough",
        OneShort = "k-is-one-short",
        MoreBreaksThanASide = "needs-more-breaks-than-a-side",
    }
}

cases! {
    enum Shape {
        Cell = "cell",
        Row = "row",
        Column = "column",
        TwoRows = "two-rows",
        TwoColumns = "two-columns",
        Square = "square",
        Wide = "wide",
        Tall = "tall",
    }
}

cases! {
    enum HeaderNumber {
        Rows = "rows",
        Columns = "columns",
        Breaks = "k",
    }
}

ranges! {
    /// How many moves one route is ahead of another.
    struct Lead {
        ..=2 => "2",
        ..=4 => "4",
        ..=6 => "6",
        else => "more",
    }
}

ranges! {
    /// How far the answer is above N + M - 1.
    struct Detour {
        ..=2 => "2",
        ..=4 => "4",
        ..=6 => "6",
        ..=8 => "8",
        else => "more",
    }
}

ranges! {
    /// The same, for a path that breaks nothing.
    struct UnbrokenDetour {
        ..=2 => "2",
        ..=4 => "4",
        else => "more",
    }
}

ranges! {
    /// How much shorter the answer would be with K + 1.
    struct Saving {
        ..=2 => "2",
        else => "more",
    }
}

ranges! {
    /// A K above 1.
    struct ManyBreaks {
        ..=2 => "2",
        ..=3 => "3",
        ..=9 => "4-to-9",
        else => "10",
    }
}

impl BreaksNeeded {
    pub fn of(needed: usize, allowed: usize) -> Self {
        match needed {
            _ if needed < allowed => Self::FewerThanK,
            ..=1 => Self::One,
            2 => Self::Two,
            3 => Self::Three,
            4..=9 => Self::FourToNine,
            _ => Self::Ten,
        }
    }
}

impl Shape {
    pub fn of(rows: usize, cols: usize) -> Self {
        match (rows, cols) {
            (1, 1) => Self::Cell,
            (1, _) => Self::Row,
            (_, 1) => Self::Column,
            _ if rows == cols => Self::Square,
            (2, _) => Self::TwoRows,
            (_, 2) => Self::TwoColumns,
            _ if rows < cols => Self::Wide,
            _ => Self::Tall,
        }
    }
}
