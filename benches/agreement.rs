//! Runs every sound solver on every small board and on many generated ones:
//! `cargo bench --bench agreement`. Any disagreement is an error.

use banrye::internal::measure::agreement;

const GENERATED: usize = 100_000;

fn main() -> anyhow::Result<()> {
    println!(
        "| problem | every board of up to | boards | generated boards | runs skipped as too large |\n|---|---|---|---|---|"
    );
    let walls = ["2206", "14442", "16933"].map(|problem| (problem, 16, "cells"));
    for (problem, area, unit) in walls
        .into_iter()
        .chain(["13460", "13459", "15644", "15653"].map(|problem| (problem, 9, "interior cells")))
    {
        let [exhaustive, generated, skipped] = agreement(problem, area, GENERATED)?;
        println!("| {problem} | {area} {unit} | {exhaustive} | {generated} | {skipped} |");
    }
    Ok(())
}
