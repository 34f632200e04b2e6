//! Names and explanations of the wall-breaking ports and faults.

use super::super::Port;
use super::super::direction::{LEFT, ORDERS, UP};
use super::flawed::{Flaw::*, SPELLINGS, search};
use super::{Maze, misbuilt, print, sound};

const ALL: &[u32] = &[2206, 14442, 16933];
const ONE_BREAK: &[u32] = &[2206];
const MANY_BREAKS: &[u32] = &[14442, 16933];
const NO_NIGHTS: &[u32] = &[2206, 14442];
const NIGHTS: &[u32] = &[16933];

/// The largest boards for a port that searches again and again, and for one that is exponential.
const QUADRATIC_CELLS: usize = 900;
const EXPONENTIAL_CELLS: usize = 25;

/// A port's `solve`, from a function of the parsed maze.
macro_rules! plain {
    ($solve:expr) => {
        |problem, text, _| print($solve(&Maze::parse(problem, text)))
    };
}

/// The same, from a function of the parsed maze and the variant.
macro_rules! varied {
    ($solve:expr) => {
        |problem, text, variant| print($solve(&Maze::parse(problem, text), variant))
    };
}

/// The usual search with one flaw.
macro_rules! with_flaw {
    ($flaw:expr) => {
        varied!(|maze, variant| search(maze, $flaw, variant))
    };
}

pub const PORTS: &[Port] = &[
    // Right solvers.
    Port::sound(
        "textbook-bfs",
        "a queue, and a distance for each row, column and broken flag",
        ONE_BREAK,
        plain!(sound::two_layer_bfs),
    ),
    Port::sound(
        "textbook-bfs",
        "a queue over row, column, breaks used, and day or night",
        MANY_BREAKS,
        plain!(sound::state_bfs),
    ),
    Port::sound(
        "flagged-visited",
        "one grid of distance and flag; a route that has not broken a wall may enter a cell again",
        ONE_BREAK,
        plain!(sound::flagged_visited),
    ),
    Port::sound(
        "brute-force",
        "a plain search of the untouched board, and one more for each wall removed",
        ONE_BREAK,
        plain!(sound::remove_each_wall),
    )
    .with_max_cells(QUADRATIC_CELLS),
    Port::sound(
        "relaxation",
        "improves every arrival time until none changes",
        MANY_BREAKS,
        plain!(sound::relaxation),
    )
    .with_max_cells(QUADRATIC_CELLS),
    // The visited set and the queue.
    Port::faulty(
        "one-visited",
        "one visited grid serves every route, so one that has broken a wall shuts out a later one \
         that has not; index it by breaks used as well",
        ALL,
        with_flaw!(OneVisited),
    )
    .with_variants(ORDERS)
    .with_spellings(SPELLINGS),
    Port::faulty(
        "marks-unbreakable-walls",
        "one visited grid also marks walls that a route could not break, hiding them from routes \
         that can; mark a state only when you enter it, and index by breaks used",
        NO_NIGHTS,
        with_flaw!(MarksUnbreakableWalls),
    )
    .with_variants(ORDERS)
    .with_spellings(SPELLINGS),
    Port::faulty(
        "one-visited-both-ends",
        "searching from both ends with one visited grid still loses routes that save their break; \
         index the grid by breaks used, and search once",
        ONE_BREAK,
        varied!(misbuilt::from_both_ends),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "visited-as-flag",
        "visited records whether any wall was broken, not how many; give it K + 1 layers",
        MANY_BREAKS,
        with_flaw!(VisitedAsFlag),
    )
    .with_variants(ORDERS)
    .with_spellings(SPELLINGS),
    Port::faulty(
        "stride-is-rows",
        "a cell's number is row * N + column, so two cells of a wide board share one; multiply by \
         M",
        NO_NIGHTS,
        with_flaw!(StrideIsRows),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "ten-layers",
        "visited has 10 layers, but 0 to 10 breaks need 11, so the last one spills into the next \
         cell; give it K + 1 layers",
        MANY_BREAKS,
        with_flaw!(TenLayers),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "stale-distance",
        "a route that enters a cell again inherits the shorter distance of the route that broke a \
         wall; keep a distance for each layer, or in the queue",
        ONE_BREAK,
        varied!(misbuilt::stale_distance),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "backtracking-dfs",
        "a depth-first search prints the first path that it finds, which need not be the \
         shortest; search breadth first, and count cells",
        ONE_BREAK,
        varied!(misbuilt::first_path),
    )
    .with_max_cells(EXPONENTIAL_CELLS)
    .with_variants(misbuilt::FIRST_PATH_VARIANTS),
    Port::faulty(
        "stack-order",
        "states are taken from the end where they were added, so the search is depth first; take \
         them from the front",
        NO_NIGHTS,
        with_flaw!(StackOrder),
    )
    .with_variants(ORDERS),
    // The break.
    Port::faulty(
        "never-breaks",
        "no wall is ever entered; step into one while a break is left",
        ALL,
        with_flaw!(NeverBreaks),
    ),
    Port::faulty(
        "one-break-too-many",
        "one wall more than allowed may be broken; break only while used < limit",
        ALL,
        with_flaw!(OneBreakTooMany),
    ),
    Port::faulty(
        "one-break-too-few",
        "only K - 1 walls may be broken; allow used to reach K, with K + 1 layers",
        MANY_BREAKS,
        with_flaw!(OneBreakTooFew),
    ),
    Port::faulty(
        "ignores-k",
        "one wall may be broken whatever K is; compare breaks used with K",
        MANY_BREAKS,
        with_flaw!(SingleBreak),
    ),
    Port::faulty(
        "break-refills",
        "stepping onto an open cell resets the breaks used; carry the count along",
        ALL,
        with_flaw!(BreakRefills),
    ),
    Port::faulty(
        "shared-break",
        "the broken flag is one variable for the whole search, so only the first wall met can \
         break; keep the flag in each state",
        ONE_BREAK,
        with_flaw!(SharedBreak),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "break-leaks-to-neighbours",
        "breaking changes the current state's count inside the direction loop, so later \
         directions pay for it too; put the new count in a new variable",
        NO_NIGHTS,
        with_flaw!(BreakLeaksToNeighbours),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "breaks-only-when-stuck",
        "a wall is tried only at a dead end; try it from every cell",
        ONE_BREAK,
        with_flaw!(BreaksOnlyWhenStuck),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "breaks-only-forward",
        "walls are broken only rightwards and downwards; try all four directions",
        ALL,
        with_flaw!(BreaksOnlyForward),
    ),
    Port::faulty(
        "breaks-only-straight",
        "a route must leave a broken wall on the opposite side; let it turn there",
        ONE_BREAK,
        with_flaw!(BreaksOnlyStraight),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "no-adjacent-breaks",
        "a route cannot step from one broken wall into the next; treat a broken wall like any cell",
        &[14442],
        with_flaw!(NoAdjacentBreaks),
    ),
    Port::faulty(
        "break-is-free",
        "the broken wall is not counted in the length; add 1 for it as for any cell",
        ONE_BREAK,
        with_flaw!(BreakIsFree),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "always-removes-a-wall",
        "there is one search for each removed wall and none for a board without walls; search the \
         untouched board too",
        ONE_BREAK,
        plain!(sound::best_with_a_wall_removed),
    )
    .with_max_cells(QUADRATIC_CELLS),
    Port::faulty(
        "inner-walls-only",
        "walls in the outer rows and columns are never tried; loop over the whole board",
        ONE_BREAK,
        plain!(misbuilt::inner_walls_only),
    ),
    // The moves.
    Port::faulty(
        "right-and-down-only",
        "routes only go right and down, but the shortest may double back; move in all four \
         directions",
        ALL,
        with_flaw!(RightAndDownOnly),
    ),
    Port::faulty(
        "never-up",
        "no route ever moves up; check the direction table for a repeated or missing entry",
        ALL,
        with_flaw!(Never(UP)),
    ),
    Port::faulty(
        "never-left",
        "no route ever moves left; check the direction table for a repeated or missing entry",
        ALL,
        with_flaw!(Never(LEFT)),
    ),
    Port::faulty(
        "diagonal-moves",
        "routes may move diagonally; use the four straight directions only",
        ALL,
        with_flaw!(Diagonals),
    ),
    Port::faulty(
        "negative-index-wraps",
        "row or column -1 wraps round to the far side; test the lower bounds too",
        ALL,
        with_flaw!(NegativeIndexWraps),
    ),
    Port::faulty(
        "square-bounds",
        "columns are bounded by N, not M; test rows against N and columns against M",
        ALL,
        with_flaw!(SquareBounds),
    ),
    // Day and night.
    Port::faulty(
        "forgotten-wait",
        "a wall met at night is broken without the extra move; wait until day, adding 1",
        NIGHTS,
        with_flaw!(ForgottenWait),
    ),
    Port::faulty(
        "visited-without-daylight",
        "staying put is rejected as already visited, so no route ever waits; index visited by day \
         and night as well",
        NIGHTS,
        with_flaw!(VisitedWithoutDaylight),
    ),
    Port::faulty(
        "starts-at-night",
        "day and night are swapped; the first move is by day",
        NIGHTS,
        with_flaw!(StartsAtNight),
    ),
    Port::faulty(
        "wait-jumps-queue",
        "waiting and breaking are queued as one move of length 2, ahead of shorter routes; queue \
         the wait as a move of its own",
        NIGHTS,
        with_flaw!(WaitJumpsQueue),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "no-wait-inside-wall",
        "a route cannot wait on a wall that it has just broken; allow the wait on any cell",
        NIGHTS,
        with_flaw!(NoWaitInsideWall),
    ),
    // The answer.
    Port::faulty(
        "goal-on-neighbours",
        "the goal is tested only on neighbours, so a 1x1 board is missed; test the state that you \
         take from the queue",
        ALL,
        with_flaw!(GoalOnNeighbours),
    ),
    Port::faulty(
        "tie-is-unreachable",
        "equal lengths with and without a break fall through to -1; compare with <=",
        ONE_BREAK,
        with_flaw!(TieIsUnreachable),
    ),
    Port::faulty(
        "needs-both-layers",
        "the minimum includes a layer that never reached the goal; leave out unreached layers",
        ONE_BREAK,
        with_flaw!(NeedsBothLayers),
    ),
    Port::faulty(
        "larger-layer",
        "the longest of the layers' lengths is printed; print the shortest that was reached",
        MANY_BREAKS,
        with_flaw!(LargerLayer),
    ),
    Port::faulty(
        "fewest-breaks-first",
        "the route with the fewest breaks wins even when breaking is shorter; take the minimum \
         over all layers",
        ALL,
        with_flaw!(FewestBreaksFirst),
    ),
    Port::faulty(
        "last-layer-only",
        "only routes that use every break count; breaking is optional, so take the minimum over \
         all layers",
        MANY_BREAKS,
        with_flaw!(LastLayerOnly),
    ),
    Port::faulty(
        "counts-moves",
        "moves are counted, not cells; start the length at 1",
        ALL,
        with_flaw!(CountsMoves),
    ),
    Port::faulty(
        "byte-distance",
        "the length is kept in one byte and wraps after 255; use a 32-bit integer",
        ALL,
        with_flaw!(ByteDistance),
    ),
    Port::faulty(
        "zero-when-unreachable",
        "an unreachable goal prints its initial distance, 0; print -1",
        ALL,
        plain!(|maze| sound::state_bfs(maze).or(Some(0))),
    ),
];
