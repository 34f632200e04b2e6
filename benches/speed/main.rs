//! Speed and memory, as ratios from one run: `cargo bench --bench speed [-- runners|waiting|fixes|solvers]`.

mod fixes;
mod runners;
mod solvers;
mod waiting;

/// One line of the Markdown table.
fn row(measure: &str, ours: &str, baseline: &str, result: &str) {
    println!("| {measure} | {ours} | {baseline} | {result} |");
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The medians of two measurements, taken in turns so that drift affects both alike.
fn in_turns(
    rounds: usize,
    mut measure: impl FnMut(usize) -> anyhow::Result<f64>,
) -> anyhow::Result<[f64; 2]> {
    let mut samples = [Vec::new(), Vec::new()];
    for turn in 0..2 * rounds {
        samples[turn % 2].push(measure(turn % 2)?);
    }
    Ok(samples.map(median))
}

fn main() -> anyhow::Result<()> {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |part: &str| wanted.is_empty() || wanted.iter().any(|word| word == part);
    println!("| measure | banrye | baseline | result |\n|---|---|---|---|");
    if is_wanted("runners") {
        runners::measure()?;
    }
    if is_wanted("waiting") {
        waiting::measure()?;
    }
    if is_wanted("fixes") {
        fixes::measure()?;
    }
    if is_wanted("solvers") {
        solvers::measure()?;
    }
    Ok(())
}
