//! Names and explanations of the marble ports and faults.

use super::super::Port;
use super::super::direction::{ORDERS, Step};
use super::flawed::{Ending, Flaw::*, search};
use super::flawed_tilt::REAR_FIRST_VARIANTS;
use super::{Tray, print, sound};

const ALL: &[u32] = &[13460, 13459, 15644, 15653];
const LIMITED: &[u32] = &[13460, 13459, 15644];
const COUNTED: &[u32] = &[13460, 15644, 15653];

/// A port from a closure over the problem's number, the parsed tray and the variant.
macro_rules! port {
    ($sound:expr, $name:expr, $problems:expr, $variants:expr, $about:expr, $solve:expr) => {
        Port {
            name: $name,
            about: $about,
            problems: $problems,
            sound: $sound,
            max_cells: usize::MAX,
            variants: $variants,
            solve: |problem, text, variant| $solve(problem, &Tray::parse(problem, text), variant),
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
            $variants,
            $about,
            |problem, tray, variant| { print(problem, search(tray, $flaw, variant).tilts()) }
        )
    };
}

fn right_tilts(tray: &Tray) -> Option<Vec<Step>> {
    search(tray, RightSearch, 0).tilts()
}

fn edited(problem: u32, tray: &Tray, edit: fn(&mut Vec<Step>)) -> String {
    let mut tilts = right_tilts(tray);
    tilts.iter_mut().for_each(edit);
    print(problem, tilts)
}

fn when_queue_empties(problem: u32, tray: &Tray, output: &str) -> String {
    match search(tray, RightSearch, 0) {
        Ending::QueueEmpty => output.to_owned(),
        ending => print(problem, ending.tilts()),
    }
}

#[rustfmt::skip]
pub const PORTS: &[Port] = &[
    port!(true, "state-search", ALL, 1,
        "breadth-first search over both marbles' cells, moving them a cell at a time",
        |problem, tray, _| print(problem, sound::state_search(tray))),
    port!(true, "deepcopy", LIMITED, 1,
        "a queue of move lists, each replayed on a fresh copy of the board; exponential",
        |problem, tray, _| print(problem, sound::deepcopy(tray))),

    flaw!("limit-eleven", Limit(11), LIMITED, 1,
        "an eleventh tilt is allowed; do not expand a state that has had 10"),
    flaw!("limit-after-expanding", LimitAfterExpanding, LIMITED, ORDERS,
        "the limit is tested after a state is expanded, so the first state at 10 tilts can still win with 11; test before expanding"),
    flaw!("limit-after-goal", LimitAfterGoal, LIMITED, ORDERS,
        "a state from the queue is tested for a win before it is tested against the limit, so a win at 11 counts if it comes first; test the limit first"),
    flaw!("limit-nine", Limit(9), LIMITED, 1,
        "the tenth tilt is never tried; exactly 10 tilts still count"),
    flaw!("no-limit", Limit(usize::MAX), LIMITED, 1,
        "any number of tilts is accepted; give up after 10"),
    flaw!("leftover-limit", Limit(10), &[15653], 1,
        "the search gives up after 10 tilts, but this problem has no limit; remove the test"),

    flaw!("separate-visited", SeparateVisited, ALL, ORDERS,
        "red and blue have a visited grid each, so a new pair of old cells is skipped; keep one set of (red, blue) pairs"),
    flaw!("red-only-visited", RedOnlyVisited, ALL, ORDERS,
        "visited records red alone, but red may return to a cell once blue has moved; record both marbles"),
    flaw!("unordered-visited", UnorderedVisited, ALL, ORDERS,
        "the visited key is the same when the marbles swap places; keep red and blue apart in it"),
    flaw!("stride-is-rows", StrideIsRows, ALL, ORDERS,
        "a cell's number is row * N + column, so two cells of a wide board share one; multiply by M"),
    flaw!("stack-order", StackOrder, COUNTED, ORDERS,
        "a depth-first search with a visited set prints the first win that it meets; search breadth first"),

    flaw!("rear-rolls-first", RearRollsFirst, ALL, REAR_FIRST_VARIANTS,
        "in some direction the rear marble rolls first and stops at the front one's old cell; roll the front marble first"),
    flaw!("fixed-roll-order", FixedRollOrder, ALL, 2,
        "the same marble always rolls first and is blocked by the other's old cell; roll the front marble first"),
    flaw!("letters-are-walls", LettersAreWalls, ALL, 1,
        "the starting R and B stay on the board and stop marbles; replace them with '.' after reading"),
    flaw!("no-collision", NoCollision, ALL, 1,
        "both marbles may stop on one cell; move the one that travelled farther back by a cell"),
    flaw!("wrong-marble-yields", WrongMarbleYields, ALL, 1,
        "after a collision the front marble is moved back; move back the one that travelled farther"),
    flaw!("same-marble-yields", SameMarbleYields, ALL, 2,
        "after a collision the same colour is always moved back; move back the one that travelled farther"),
    flaw!("separates-in-hole", SeparatesInHole, ALL, 1,
        "two marbles in the hole are treated as a collision, which lifts blue out; test for the hole first"),
    flaw!("rolls-over-hole", RollsOverHole, ALL, 1,
        "the hole is tested only where a marble stops; test it at every cell of the roll"),
    flaw!("blue-ignores-hole", BlueIgnoresHole, ALL, 1,
        "only red can fall; a tilt in which blue reaches the hole fails"),
    flaw!("roll-bounded-by-rows", RollBoundedByRows, ALL, 1,
        "a roll's length is bounded by N even along a row; roll until a wall or the hole"),
    flaw!("one-cell-per-tilt", OneCellPerTilt, ALL, 1,
        "a tilt moves the marbles by one cell; roll until neither moves"),
    flaw!("missing-direction", MissingDirection, ALL, 4,
        "one of the four tilts is never tried; check the direction table for a repeated or missing entry"),

    flaw!("blue-ends-search", BlueEndsSearch, ALL, ORDERS,
        "a tilt that drops blue ends the whole search; skip that tilt and go on"),
    flaw!("blue-skips-other-tilts", BlueSkipsOtherTilts, ALL, ORDERS,
        "a tilt that drops blue breaks out of the direction loop; use continue"),
    flaw!("red-wins-early", RedWinsEarly, ALL, 1,
        "red falling wins before blue is looked at; test blue first"),
    flaw!("fallen-blue-plays-on", FallenBluePlaysOn, ALL, 1,
        "a state with blue in the hole is queued and blue rolls out again; drop that state"),
    flaw!("red-must-move", RedMustMove, ALL, 1,
        "a tilt is skipped when red stays put, though it may move blue out of the way; skip it only when neither moves"),
    flaw!("both-must-move", BothMustMove, ALL, 1,
        "a tilt is skipped when either marble stays put; skip it only when neither moves"),

    port!(false, "silent-when-stuck", ALL, 2,
        "no answer is printed when the queue runs empty; print the failure after the loop too",
        |problem, tray, variant: usize| when_queue_empties(problem, tray, ["", "None\n"][variant])),
    port!(false, "zero-when-stuck", COUNTED, 1,
        "the answer keeps its initial 0 when the queue runs empty; start it at -1",
        |problem, tray, _| when_queue_empties(problem, tray, "0\n")),
    port!(false, "last-tilt-uncounted", COUNTED, 1,
        "the tilt that drops red is not counted; add it before printing",
        |problem, tray, _| edited(problem, tray, |tilts| tilts.truncate(tilts.len() - 1))),
    port!(false, "prints-count", &[13459], 1,
        "the number of tilts is printed; this problem wants 1 or 0",
        |_, tray, _| format!("{}\n", right_tilts(tray).map_or(0, |tilts| tilts.len()))),
    port!(false, "minus-one-for-no", &[13459], 1,
        "failure prints -1; this problem wants 0",
        |_, tray, _| if right_tilts(tray).is_some() { "1\n" } else { "-1\n" }.to_owned()),
    port!(false, "sequence-reversed", &[15644], 1,
        "the tilts are printed last to first; reverse them after following the parents",
        |problem, tray, _| edited(problem, tray, |tilts| tilts.reverse())),
    port!(false, "up-down-swapped", &[15644], 1,
        "the letters U and D are swapped; U is the tilt towards the first row",
        |problem, tray, _| edited(problem, tray, |tilts| tilts.iter_mut().for_each(|step| step.0 = -step.0))),
    port!(false, "axes-swapped", &[15644], 1,
        "the letters follow (x, y) while the moves follow (row, column); line up the two tables",
        |problem, tray, _| edited(problem, tray, |tilts| tilts.iter_mut().for_each(|step| *step = (step.1, step.0)))),
];
