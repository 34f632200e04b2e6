//! Names and explanations of the marble ports and faults.

use super::super::Port;
use super::super::direction::{ORDERS, STEPS};
use super::flaw::Flaw::*;
use super::flawed::search;
use super::flawed_tilt::REAR_FIRST_VARIANTS;
use super::{MARBLES, TILT_LIMIT, Tray, misprinted, print, sound};

const ALL: &[u32] = &[13460, 13459, 15644, 15653];
const LIMITED: &[u32] = &[13460, 13459, 15644];
const COUNTED: &[u32] = &[13460, 15644, 15653];

/// A port's `solve`, from a search that takes the parsed tray.
macro_rules! plain {
    ($search:expr) => {
        |problem, text, _| print(problem, $search(&Tray::parse(problem, text)))
    };
}

/// The usual search with one flaw.
macro_rules! with_flaw {
    ($flaw:expr) => {
        |problem, text, variant| {
            let ending = search(&Tray::parse(problem, text), $flaw, variant);
            print(problem, ending.tilts())
        }
    };
}

pub const PORTS: &[Port] = &[
    // Right solvers.
    Port::sound(
        "state-search",
        "breadth-first search over both marbles' cells, moving them a cell at a time",
        ALL,
        plain!(sound::state_search),
    ),
    Port::sound(
        "deepcopy",
        "a queue of move lists, each replayed on a fresh copy of the board; exponential",
        LIMITED,
        plain!(sound::deepcopy),
    ),
    // The limit.
    Port::faulty(
        "limit-eleven",
        "an eleventh tilt is allowed; do not expand a state that has had 10",
        LIMITED,
        with_flaw!(Limit(TILT_LIMIT + 1)),
    ),
    Port::faulty(
        "limit-after-expanding",
        "the limit is tested after a state is expanded, so the first state at 10 tilts can still \
         win with 11; test before expanding",
        LIMITED,
        with_flaw!(LimitAfterExpanding),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "limit-after-goal",
        "a state from the queue is tested for a win before it is tested against the limit, so a \
         win at 11 counts if it comes first; test the limit first",
        LIMITED,
        with_flaw!(LimitAfterGoal),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "limit-nine",
        "the tenth tilt is never tried; exactly 10 tilts still count",
        LIMITED,
        with_flaw!(Limit(TILT_LIMIT - 1)),
    ),
    Port::faulty(
        "no-limit",
        "any number of tilts is accepted; give up after 10",
        LIMITED,
        with_flaw!(Limit(usize::MAX)),
    ),
    Port::faulty(
        "leftover-limit",
        "the search gives up after 10 tilts, but this problem has no limit; remove the test",
        &[15653],
        with_flaw!(Limit(TILT_LIMIT)),
    ),
    // The visited set and the queue.
    Port::faulty(
        "separate-visited",
        "red and blue have a visited grid each, so a new pair of old cells is skipped; keep one \
         set of (red, blue) pairs",
        ALL,
        with_flaw!(SeparateVisited),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "red-only-visited",
        "visited records red alone, but red may return to a cell once blue has moved; record both \
         marbles",
        ALL,
        with_flaw!(RedOnlyVisited),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "unordered-visited",
        "the visited key is the same when the marbles swap places; keep red and blue apart in it",
        ALL,
        with_flaw!(UnorderedVisited),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "stride-is-rows",
        "a cell's number is row * N + column, so two cells of a wide board share one; multiply by \
         M",
        ALL,
        with_flaw!(StrideIsRows),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "stack-order",
        "a depth-first search with a visited set prints the first win that it meets; search \
         breadth first",
        COUNTED,
        with_flaw!(StackOrder),
    )
    .with_variants(ORDERS),
    // The tilt.
    Port::faulty(
        "rear-rolls-first",
        "in some direction the rear marble rolls first and stops at the front one's old cell; \
         roll the front marble first",
        ALL,
        with_flaw!(RearRollsFirst),
    )
    .with_variants(REAR_FIRST_VARIANTS),
    Port::faulty(
        "fixed-roll-order",
        "the same marble always rolls first and is blocked by the other's old cell; roll the \
         front marble first",
        ALL,
        with_flaw!(FixedRollOrder),
    )
    .with_variants(MARBLES.len()),
    Port::faulty(
        "letters-are-walls",
        "the starting R and B stay on the board and stop marbles; replace them with '.' after \
         reading",
        ALL,
        with_flaw!(LettersAreWalls),
    ),
    Port::faulty(
        "no-collision",
        "both marbles may stop on one cell; move the one that travelled farther back by a cell",
        ALL,
        with_flaw!(NoCollision),
    ),
    Port::faulty(
        "wrong-marble-yields",
        "after a collision the front marble is moved back; move back the one that travelled \
         farther",
        ALL,
        with_flaw!(WrongMarbleYields),
    ),
    Port::faulty(
        "same-marble-yields",
        "after a collision the same colour is always moved back; move back the one that travelled \
         farther",
        ALL,
        with_flaw!(SameMarbleYields),
    )
    .with_variants(MARBLES.len()),
    Port::faulty(
        "separates-in-hole",
        "two marbles in the hole are treated as a collision, which lifts blue out; test for the \
         hole first",
        ALL,
        with_flaw!(SeparatesInHole),
    ),
    Port::faulty(
        "rolls-over-hole",
        "the hole is tested only where a marble stops; test it at every cell of the roll",
        ALL,
        with_flaw!(RollsOverHole),
    ),
    Port::faulty(
        "blue-ignores-hole",
        "only red can fall; a tilt in which blue reaches the hole fails",
        ALL,
        with_flaw!(BlueIgnoresHole),
    ),
    Port::faulty(
        "roll-bounded-by-rows",
        "a roll's length is bounded by N even along a row; roll until a wall or the hole",
        ALL,
        with_flaw!(RollBoundedByRows),
    ),
    Port::faulty(
        "one-cell-per-tilt",
        "a tilt moves the marbles by one cell; roll until neither moves",
        ALL,
        with_flaw!(OneCellPerTilt),
    ),
    Port::faulty(
        "missing-direction",
        "one of the four tilts is never tried; check the direction table for a repeated or \
         missing entry",
        ALL,
        with_flaw!(MissingDirection),
    )
    .with_variants(STEPS.len()),
    // What follows a tilt.
    Port::faulty(
        "blue-ends-search",
        "a tilt that drops blue ends the whole search; skip that tilt and go on",
        ALL,
        with_flaw!(BlueEndsSearch),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "blue-skips-other-tilts",
        "a tilt that drops blue breaks out of the direction loop; use continue",
        ALL,
        with_flaw!(BlueSkipsOtherTilts),
    )
    .with_variants(ORDERS),
    Port::faulty(
        "red-wins-early",
        "red falling wins before blue is looked at; test blue first",
        ALL,
        with_flaw!(RedWinsEarly),
    ),
    Port::faulty(
        "fallen-blue-plays-on",
        "a state with blue in the hole is queued and blue rolls out again; drop that state",
        ALL,
        with_flaw!(FallenBluePlaysOn),
    ),
    Port::faulty(
        "red-must-move",
        "a tilt is skipped when red stays put, though it may move blue out of the way; skip it \
         only when neither moves",
        ALL,
        with_flaw!(RedMustMove),
    ),
    Port::faulty(
        "both-must-move",
        "a tilt is skipped when either marble stays put; skip it only when neither moves",
        ALL,
        with_flaw!(BothMustMove),
    ),
    // The output.
    Port::faulty(
        "silent-when-stuck",
        "no answer is printed when the queue runs empty; print the failure after the loop too",
        ALL,
        misprinted::silent_when_stuck,
    )
    .with_variants(misprinted::SILENCES.len()),
    Port::faulty(
        "zero-when-stuck",
        "the answer keeps its initial 0 when the queue runs empty; start it at -1",
        COUNTED,
        misprinted::zero_when_stuck,
    ),
    Port::faulty(
        "last-tilt-uncounted",
        "the tilt that drops red is not counted; add it before printing",
        COUNTED,
        misprinted::last_tilt_uncounted,
    ),
    Port::faulty(
        "prints-count",
        "the number of tilts is printed; this problem wants 1 or 0",
        &[13459],
        misprinted::prints_count,
    ),
    Port::faulty(
        "minus-one-for-no",
        "failure prints -1; this problem wants 0",
        &[13459],
        misprinted::minus_one_for_no,
    ),
    Port::faulty(
        "sequence-reversed",
        "the tilts are printed last to first; reverse them after following the parents",
        &[15644],
        misprinted::sequence_reversed,
    ),
    Port::faulty(
        "up-down-swapped",
        "the letters U and D are swapped; U is the tilt towards the first row",
        &[15644],
        misprinted::up_down_swapped,
    ),
    Port::faulty(
        "axes-swapped",
        "the letters follow (x, y) while the moves follow (row, column); line up the two tables",
        &[15644],
        misprinted::axes_swapped,
    ),
];
