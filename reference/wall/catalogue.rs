//! Names and explanations of the wall-breaking ports and faults.

use super::super::Port;
use super::super::direction::{LEFT, ORDERS, UP};
use super::flawed::{Flaw::*, search};
use super::{Maze, misbuilt, print, sound};

const ALL: &[u32] = &[2206, 14442, 16933];
const ONE_BREAK: &[u32] = &[2206];
const MANY_BREAKS: &[u32] = &[14442, 16933];
const NO_NIGHTS: &[u32] = &[2206, 14442];
const NIGHTS: &[u32] = &[16933];
const ANY_SIZE: usize = usize::MAX;

/// A port from a closure over the parsed maze and the variant.
macro_rules! port {
    ($sound:expr, $name:expr, $problems:expr, $cells:expr, $variants:expr, $about:expr, $solve:expr) => {
        Port {
            name: $name,
            about: $about,
            problems: $problems,
            sound: $sound,
            max_cells: $cells,
            variants: $variants,
            solve: |problem, text, variant| print($solve(&Maze::parse(problem, text), variant)),
        }
    };
}

/// The usual search with one flaw.
macro_rules! flaw {
    ($name:expr, $flaw:expr, $problems:expr, $variants:expr, $about:expr) => {
        port!(
            false,
            $name,
            $problems,
            ANY_SIZE,
            $variants,
            $about,
            |maze, variant| search(maze, $flaw, variant)
        )
    };
}

#[rustfmt::skip]
pub const PORTS: &[Port] = &[
    port!(true, "textbook-bfs", ONE_BREAK, ANY_SIZE, 1,
        "a queue, and a distance for each row, column and broken flag",
        |maze, _| sound::two_layer_bfs(maze)),
    port!(true, "textbook-bfs", MANY_BREAKS, ANY_SIZE, 1,
        "a queue over row, column, breaks used, and day or night",
        |maze, _| sound::state_bfs(maze)),
    port!(true, "flagged-visited", ONE_BREAK, ANY_SIZE, 1,
        "one grid of distance and flag; a route that has not broken a wall may enter a cell again",
        |maze, _| sound::flagged_visited(maze)),
    port!(true, "brute-force", ONE_BREAK, 900, 1,
        "a plain search of the untouched board, and one more for each wall removed",
        |maze, _| sound::remove_each_wall(maze)),
    port!(true, "relaxation", MANY_BREAKS, 900, 1,
        "improves every arrival time until none changes",
        |maze, _| sound::relaxation(maze)),

    flaw!("one-visited", OneVisited, ALL, ORDERS,
        "one visited grid serves every route, so one that has broken a wall shuts out a later one that has not; index it by breaks used as well"),
    flaw!("marks-unbreakable-walls", MarksUnbreakableWalls, NO_NIGHTS, ORDERS,
        "one visited grid also marks walls that a route could not break, hiding them from routes that can; mark a state only when you enter it, and index by breaks used"),
    port!(false, "one-visited-both-ends", ONE_BREAK, ANY_SIZE, ORDERS,
        "searching from both ends with one visited grid still loses routes that save their break; index the grid by breaks used, and search once",
        misbuilt::from_both_ends),
    flaw!("visited-as-flag", VisitedAsFlag, MANY_BREAKS, ORDERS,
        "visited records whether any wall was broken, not how many; give it K + 1 layers"),
    flaw!("stride-is-rows", StrideIsRows, NO_NIGHTS, ORDERS,
        "a cell's number is row * N + column, so two cells of a wide board share one; multiply by M"),
    flaw!("ten-layers", TenLayers, MANY_BREAKS, ORDERS,
        "visited has 10 layers, but 0 to 10 breaks need 11, so the last one spills into the next cell; give it K + 1 layers"),
    port!(false, "stale-distance", ONE_BREAK, ANY_SIZE, ORDERS,
        "a route that enters a cell again inherits the shorter distance of the route that broke a wall; keep a distance for each layer, or in the queue",
        misbuilt::stale_distance),
    port!(false, "backtracking-dfs", ONE_BREAK, 25, 2 * ORDERS,
        "a depth-first search prints the first path that it finds, which need not be the shortest; search breadth first, and count cells",
        misbuilt::first_path),
    flaw!("stack-order", StackOrder, NO_NIGHTS, ORDERS,
        "states are taken from the end where they were added, so the search is depth first; take them from the front"),

    flaw!("never-breaks", NeverBreaks, ALL, 1,
        "no wall is ever entered; step into one while a break is left"),
    flaw!("one-break-too-many", OneBreakTooMany, ALL, 1,
        "one wall more than allowed may be broken; break only while used < limit"),
    flaw!("one-break-too-few", OneBreakTooFew, MANY_BREAKS, 1,
        "only K - 1 walls may be broken; allow used to reach K, with K + 1 layers"),
    flaw!("ignores-k", SingleBreak, MANY_BREAKS, 1,
        "one wall may be broken whatever K is; compare breaks used with K"),
    flaw!("break-refills", BreakRefills, ALL, 1,
        "stepping onto an open cell resets the breaks used; carry the count along"),
    flaw!("shared-break", SharedBreak, ONE_BREAK, ORDERS,
        "the broken flag is one variable for the whole search, so only the first wall met can break; keep the flag in each state"),
    flaw!("break-leaks-to-neighbours", BreakLeaksToNeighbours, NO_NIGHTS, ORDERS,
        "breaking changes the current state's count inside the direction loop, so later directions pay for it too; put the new count in a new variable"),
    flaw!("breaks-only-when-stuck", BreaksOnlyWhenStuck, ONE_BREAK, ORDERS,
        "a wall is tried only at a dead end; try it from every cell"),
    flaw!("breaks-only-forward", BreaksOnlyForward, ALL, 1,
        "walls are broken only rightwards and downwards; try all four directions"),
    flaw!("breaks-only-straight", BreaksOnlyStraight, ONE_BREAK, ORDERS,
        "a route must leave a broken wall on the opposite side; let it turn there"),
    flaw!("no-adjacent-breaks", NoAdjacentBreaks, &[14442], 1,
        "a route cannot step from one broken wall into the next; treat a broken wall like any cell"),
    flaw!("break-is-free", BreakIsFree, ONE_BREAK, ORDERS,
        "the broken wall is not counted in the length; add 1 for it as for any cell"),
    port!(false, "always-removes-a-wall", ONE_BREAK, 900, 1,
        "there is one search for each removed wall and none for a board without walls; search the untouched board too",
        |maze, _| sound::best_with_a_wall_removed(maze)),
    port!(false, "inner-walls-only", ONE_BREAK, ANY_SIZE, 1,
        "walls in the outer rows and columns are never tried; loop over the whole board",
        |maze, _| misbuilt::inner_walls_only(maze)),

    flaw!("right-and-down-only", RightAndDownOnly, ALL, 1,
        "routes only go right and down, but the shortest may double back; move in all four directions"),
    flaw!("never-up", Never(UP), ALL, 1,
        "no route ever moves up; check the direction table for a repeated or missing entry"),
    flaw!("never-left", Never(LEFT), ALL, 1,
        "no route ever moves left; check the direction table for a repeated or missing entry"),
    flaw!("diagonal-moves", Diagonals, ALL, 1,
        "routes may move diagonally; use the four straight directions only"),
    flaw!("negative-index-wraps", NegativeIndexWraps, ALL, 1,
        "row or column -1 wraps round to the far side; test the lower bounds too"),
    flaw!("square-bounds", SquareBounds, ALL, 1,
        "columns are bounded by N, not M; test rows against N and columns against M"),

    flaw!("forgotten-wait", ForgottenWait, NIGHTS, 1,
        "a wall met at night is broken without the extra move; wait until day, adding 1"),
    flaw!("visited-without-daylight", VisitedWithoutDaylight, NIGHTS, 1,
        "staying put is rejected as already visited, so no route ever waits; index visited by day and night as well"),
    flaw!("starts-at-night", StartsAtNight, NIGHTS, 1,
        "day and night are swapped; the first move is by day"),
    flaw!("wait-jumps-queue", WaitJumpsQueue, NIGHTS, ORDERS,
        "waiting and breaking are queued as one move of length 2, ahead of shorter routes; queue the wait as a move of its own"),
    flaw!("no-wait-inside-wall", NoWaitInsideWall, NIGHTS, 1,
        "a route cannot wait on a wall that it has just broken; allow the wait on any cell"),

    flaw!("goal-on-neighbours", GoalOnNeighbours, ALL, 1,
        "the goal is tested only on neighbours, so a 1x1 board is missed; test the state that you take from the queue"),
    flaw!("tie-is-unreachable", TieIsUnreachable, ONE_BREAK, 1,
        "equal lengths with and without a break fall through to -1; compare with <="),
    flaw!("needs-both-layers", NeedsBothLayers, ONE_BREAK, 1,
        "the minimum includes a layer that never reached the goal; leave out unreached layers"),
    flaw!("larger-layer", LargerLayer, MANY_BREAKS, 1,
        "the longest of the layers' lengths is printed; print the shortest that was reached"),
    flaw!("fewest-breaks-first", FewestBreaksFirst, ALL, 1,
        "the route with the fewest breaks wins even when breaking is shorter; take the minimum over all layers"),
    flaw!("last-layer-only", LastLayerOnly, MANY_BREAKS, 1,
        "only routes that use every break count; breaking is optional, so take the minimum over all layers"),
    flaw!("counts-moves", CountsMoves, ALL, 1,
        "moves are counted, not cells; start the length at 1"),
    flaw!("byte-distance", ByteDistance, ALL, 1,
        "the length is kept in one byte and wraps after 255; use a 32-bit integer"),
    Port {
        name: "zero-when-unreachable", problems: ALL, sound: false, max_cells: ANY_SIZE, variants: 1,
        about: "an unreachable goal prints its initial distance, 0; print -1",
        solve: |problem, text, _| print(sound::state_bfs(&Maze::parse(problem, text)).or(Some(0))),
    },
];
