//! The fuzz targets' checks and a share of the exhaustive ones, from fixed seeds.

use arbitrary::{Arbitrary, Unstructured};
use banrye::Board;
use banrye::internal::{fuzz, measure};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;

fn board<const PROBLEM: u32>(bytes: &[u8]) -> Board<PROBLEM> {
    Board::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

#[test]
fn sound_solvers_agree_on_small_and_generated_boards() {
    for (problem, area, boards) in [
        ("2206", 12, 8995),
        ("14442", 10, 5481),
        ("16933", 10, 5481),
        ("13460", 6, 4476),
        ("15644", 5, 636),
        ("15653", 5, 636),
    ] {
        // The first 300 cases end before the ladder's large boards.
        assert_eq!(
            measure::agreement(problem, area, 300).unwrap()[0],
            boards,
            "{problem}"
        );
    }
}

#[test]
fn each_fault_is_caught_early_even_when_left_out_of_the_guidance() {
    let mut faults = measure::faults();
    faults.retain(|fault| ["2206", "13460"].contains(&fault.problem()));
    // It outlasts every other test here, and would leave cores idle.
    faults.par_iter().for_each(|fault| {
        let place = fault
            .first_failure(&fault.run(1, measure::Guidance::Blind).unwrap(), 0, 0)
            .map(|found| found.0);
        assert!(
            place.is_some_and(|place| place <= 128),
            "{} {}: {place:?}",
            fault.problem(),
            fault.name()
        );
    });
}

#[test]
fn a_fuzzer_is_told_of_a_board_that_asks_something_new() {
    let sights = |bytes: &[u8]| -> Vec<_> {
        let sights = fuzz::solvers_agree(&board::<2206>(bytes), &["2206", "14442", "16933"]);
        sights.iter().map(|sight| sight.behaviour).collect()
    };
    let (open, walled) = (sights(&[0, 2, 0, 0b000]), sights(&[0, 2, 0, 0b010]));
    assert!(
        walled.iter().any(|new| !open.contains(new))
            && walled.iter().all(|&sight| sight < fuzz::MAX_SIGHTS)
    );
}

#[test]
fn the_shrinker_is_sound_on_many_faults() {
    let noise = |seed: usize| -> Vec<u8> {
        (0..40)
            .map(|at| (((seed + 3) * (at + 7) * 2_654_435_761) >> 13) as u8 & 0x4d)
            .collect()
    };
    let shrunk = (0..250)
        .filter(|&seed| {
            fuzz::shrinker_is_sound(&board::<2206>(&noise(seed)), [seed as u8, (seed / 7) as u8])
        })
        .count();
    assert!(shrunk >= 20, "only {shrunk} boards failed at all");
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn solvers_agree_on_fuzzed_boards(pairs in prop::collection::vec(any::<(u8, u8)>(), 0..75)) {
        // A quarter of the bits are walls; with half, few boards have a path.
        let bytes: Vec<_> = pairs.iter().enumerate().map(|(at, (one, other))| if at < 3 { *one } else { one & other }).collect();
        fuzz::solvers_agree(&board::<2206>(&bytes), &["2206", "14442", "16933"]);
        fuzz::solvers_agree(&board::<13460>(&bytes), &["13460", "13459", "15644", "15653"]);
    }

    #[test]
    fn the_parser_survives_damaged_boards(bytes in any::<[u8; 12]>(), damage in prop::collection::vec((0..60_usize, "[ \r\n\t01#rO.\u{a0}\u{feff}가-]"), 0..4)) {
        let small = bytes.map(|byte| byte % 5);
        for mut text in [board::<2206>(&small).to_string(), board::<13460>(&small).to_string()] {
            for (at, mark) in &damage {
                let at = text.char_indices().map(|(at, _)| at).nth(*at).unwrap_or(text.len());
                text.insert_str(at, mark);
            }
            fuzz::parser_is_sound(text.as_bytes());
        }
    }
}
