//! The mistakes that can be switched on in the usual search and its tilt.

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    /// The search is right; the mistake is in what gets printed.
    RightSearch,
    // The limit.
    Limit(usize),
    LimitAfterExpanding,
    LimitAfterGoal,
    // The visited set.
    SeparateVisited,
    RedOnlyVisited,
    UnorderedVisited,
    StrideIsRows,
    StackOrder,
    // The tilt.
    RearRollsFirst,
    FixedRollOrder,
    LettersAreWalls,
    NoCollision,
    WrongMarbleYields,
    SameMarbleYields,
    SeparatesInHole,
    RollsOverHole,
    BlueIgnoresHole,
    RollBoundedByRows,
    OneCellPerTilt,
    // What follows a tilt.
    BlueEndsSearch,
    BlueSkipsOtherTilts,
    RedWinsEarly,
    FallenBluePlaysOn,
    RedMustMove,
    BothMustMove,
    MissingDirection,
}
