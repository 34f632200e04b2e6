//! Runs every sound solver on every small board and on many generated ones:
//! `cargo bench --bench agreement`. Any disagreement is an error.

use banrye::internal::measure::agreement;

const GENERATED: usize = 100_000;

struct Family {
    problems: &'static [&'static str],
    /// Every board with up to this many cells to fill is tried.
    area: usize,
    unit: &'static str,
}

const FAMILIES: [Family; 2] = [
    Family {
        problems: &["2206", "14442", "16933"],
        area: 16,
        unit: "cells",
    },
    Family {
        problems: &["13460", "13459", "15644", "15653"],
        area: 9,
        unit: "interior cells",
    },
];

fn main() -> anyhow::Result<()> {
    println!(
        "| problem | every board of up to | boards | generated boards | runs skipped as too large |"
    );
    println!("|---|---|---|---|---|");
    for family in FAMILIES {
        let Family { area, unit, .. } = family;
        for problem in family.problems {
            let [exhaustive, generated, skipped] = agreement(problem, area, GENERATED)?;
            println!("| {problem} | {area} {unit} | {exhaustive} | {generated} | {skipped} |");
        }
    }
    Ok(())
}
