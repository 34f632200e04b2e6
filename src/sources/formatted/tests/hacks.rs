//! The inputs that are built against a library. `benches/hacks` runs them on the real ones.

use super::{kinds, lines};
use crate::format::Spec;
use crate::hacks::{Growth, Hack, Probing, Stage};
use crate::model::Entropy;
use crate::sources::formatted::ladder::Limits;

const KEYS: &str = "n; a[n]; 1 <= n <= 20000; 1 <= a <= 1e9";

/// As GCC 12 grows its tables.
fn buckets() -> Hack {
    let counts = [541, 1109, 2357, 5087, 10_273, 20_753];
    let stage = |pair: &[usize]| Stage {
        buckets: pair[1],
        keys: pair[0] + 1..pair[1] + 1,
    };
    Hack::Buckets(Growth {
        stages: counts.windows(2).map(stage).collect(),
        is_reserved: false,
    })
}

fn inputs(hack: &Hack, format: &str) -> Vec<String> {
    let spec = Spec::parse(format).unwrap();
    let entropy = &mut Entropy::new(1, "test", 0);
    let rungs = Limits::default().hacks(&spec, std::slice::from_ref(hack), entropy);
    let made = rungs
        .iter()
        .map(|rung| rung.recipe.make(&rung.aim).unwrap());
    made.map(|input| input.text()).collect()
}

#[test]
fn keys_share_a_bucket_within_bounds_distinctness_and_queries() {
    for format in [
        KEYS,
        "n; a[n]; 1 <= n <= 20000; -1e9 <= a <= 1e9; distinct(a)",
        "n; a[n]; 1 <= n <= 20000; 1 <= a <= 1e9; a[i] < a[i+1]",
        "n; n times: l r; 1 <= n <= 20000; 5e8 <= l < r <= 1e9",
        "n m; n times: a[m]; 1 <= n, m <= 150; 1 <= a <= 1e9",
        r#"q; q times: "0" k v | "1" k; 1 <= q <= 30000; 0 <= k, v <= 1e18"#,
    ] {
        let input = &inputs(&buckets(), format)[0];
        let numbers = lines(input).concat();
        let sharing = |buckets: i64| kinds(numbers.iter().filter(|&key| key % buckets == 0));
        assert!(sharing(10_273).max(sharing(20_753)) > 7000, "{format}");
    }
}

#[test]
fn values_too_small_to_collide_still_give_sums_that_do() {
    let made = inputs(&buckets(), "n; a[n]; 1 <= n <= 20000; 1 <= a <= 30000");
    let [input] = &made[..] else {
        panic!("{} inputs", made.len());
    };
    assert_eq!(lines(input)[1], [20_753; 20_000]);
    assert!(
        buckets()
            .cause_in(input)
            .unwrap()
            .contains("20,000 prefix sums")
    );
}

#[test]
fn every_test_of_an_input_gets_the_whole_hack() {
    let format = "t; t times { n; a[n] }; 1 <= t <= 2; 1 <= n <= 15000; 1 <= a <= 1e9";
    let tests = lines(&inputs(&Hack::Probes(Probing::Dict), format)[0]);
    assert_eq!((tests[2].len(), &tests[2]), (15_000, &tests[4]));
}

#[test]
fn a_cause_names_the_container_for_its_own_hack_and_not_for_ordinary_inputs() {
    let line = |value: fn(i64) -> i64| {
        let values = (1..=20_000).map(|index| value(index).to_string());
        Vec::from_iter(values).join(" ")
    };
    let ordinary = [
        |_| 1_000_000_000,
        |index| index,
        |index| index * index % 999_983,
    ]
    .map(line);
    for (hack, container) in [
        (buckets(), "`unordered_map`"),
        (Hack::Probes(Probing::Dict), "`dict`"),
        (Hack::Probes(Probing::Set), "`set`"),
        (Hack::Probes(Probing::PyPy), "`dict` and `set`"),
        (Hack::Pivots, "`Arrays.sort`"),
    ] {
        let cause = hack.cause_in(&inputs(&hack, KEYS)[0]);
        assert!(cause.unwrap().contains(container));
        for input in &ordinary {
            assert_eq!(hack.cause_in(input), None, "{container}");
        }
    }
}

#[test]
fn a_hack_that_the_bounds_leave_no_room_for_is_not_run() {
    for hack in [
        buckets(),
        Hack::Probes(Probing::Dict),
        Hack::Pivots,
        Hack::WrappingHash,
    ] {
        for format in [
            "n; a[n]; 1 <= n <= 1000; 1 <= a <= 1e9",
            "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 100",
            "s; s in [a-z]{1,1000}",
        ] {
            assert_eq!(inputs(&hack, format), [""; 0], "{format}");
        }
    }
}

#[test]
fn the_order_against_javas_sort_fits_a_permutation() {
    let format = "n; p[n]; 1 <= n <= 15000; 1 <= p <= n; distinct(p)";
    let input = &inputs(&Hack::Pivots, format)[0];
    assert!(Hack::Pivots.cause_in(input).is_some());
}

#[test]
fn two_different_words_get_one_hash_modulo_2_to_the_64_for_any_odd_base() {
    let hash = |word: &str, base: u64| {
        let step = |hash: u64, letter: u8| hash.wrapping_mul(base).wrapping_add(letter.into());
        word.bytes().fold(0, step)
    };
    for format in [
        "s; t; s, t in [a-z]{1,5001}",
        "n; n times: s; 1 <= n <= 2; s in [01]{1,1500}",
    ] {
        let made = inputs(&Hack::WrappingHash, format);
        assert!(!made.is_empty());
        for input in made {
            let words = Vec::from_iter(input.lines().rev());
            assert_ne!(words[0], words[1]);
            for base in [3, 131, 1_000_000_007] {
                assert_eq!(hash(words[0], base), hash(words[1], base), "{format}");
            }
            assert!(Hack::WrappingHash.cause_in(&input).is_some());
        }
    }
    assert_eq!(Hack::WrappingHash.cause_in(&"ab".repeat(2000)), None);
}
