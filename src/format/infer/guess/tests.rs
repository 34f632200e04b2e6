use super::{Guess, Width};
use crate::format::Aim;
use crate::model::Entropy;

const ARRAYS: [&str; 2] = ["3\n7 2 7\n", "5\n9 1 4 4 8\n"];

fn guess(samples: &[&str]) -> Guess {
    Guess::of(samples).unwrap()
}

fn inputs(guess: &Guess, width: Width) -> impl Iterator<Item = String> {
    (0..200).filter_map(move |index| {
        let entropy = &mut Entropy::new(1, "guessed", index);
        let instance = guess
            .format(width)
            .spec
            .generate(&Aim::up_to(2 + index % 9), entropy);
        Some(instance?.text())
    })
}

#[test]
fn the_first_inputs_keep_all_that_the_samples_share_and_later_ones_stray() {
    let guess = guess(&ARRAYS);
    let furthest = |width| {
        inputs(&guess, width)
            .map(|input| guess.stray(&input).distance)
            .max()
    };
    assert_eq!(furthest(Width::Tight), Some(0));
    assert!(furthest(Width::Near) > Some(0));
    assert!(furthest(Width::Wide) > furthest(Width::Near));
}

#[test]
fn a_stray_grows_with_the_step_and_asks_about_it() {
    let guess = guess(&ARRAYS);
    let [same, two, one] = ["3\n7 7 2\n", "2\n7 7\n", "1\n7\n"].map(|input| guess.stray(input));
    assert!(same.distance < two.distance && two.distance < one.distance);
    assert_eq!(one.question, "no sample has n below 3; may n be 1?");
    assert_eq!(
        guess.stray("3\n7 50 7\n").question,
        "no sample has a above 9; may a be 50?"
    );
    assert!(guess.stray("3\n7 7\n").question.contains("laid out"));
}

#[test]
fn the_question_is_about_the_habit_that_is_likeliest_a_rule() {
    let guess = guess(&["2 1 5\n", "5 1 6\n", "100 99 1000\n"]);
    assert_eq!(
        guess.stray("1 3 5\n").question,
        "every sample keeps `b <= a`; may an input break that, as here, where b = 3, a = 1?"
    );
}

#[test]
fn what_statements_often_demand_is_never_given_up() {
    let cases: [(&[&str], &str, &str); 11] = [
        (&["2 1 5", "5 1 6", "100 99 1000"], "9 4 20", "4 4 20"),
        (&["2 1 5", "5 1 6", "100 99 1000"], "9 4 20", "9 4 4"),
        (&["abc", "xxy", "pop"], "zzz", "zz"),
        (&["1999", "2024", "1600"], "3001", "301"),
        (&["23:59", "10:10", "05:31"], "12:48", "12:78"),
        (&["2\n5 5", "4\n9 3 9 1"], "3\n1 1 1", "1\n5"),
        (&["4\n0 1 1 0", "3\n1 0 0"], "2\n1 1", "4\n0 0 0 2"),
        (&["63", "45", "100"], "7", "101"),
        (&["abc\nijk", "z\na", "atcoder\nxxxxxxx"], "ab\ncd", "ab\nc"),
        (&["5\n1 5 10 50 100", "3\n1 2 8"], "2\n1 7", "3\n1 3 4"),
        (&["5\n1 5 10 50 100", "3\n1 2 8"], "2\n1 7", "2\n2 4"),
    ];
    for (samples, kept, broken) in cases {
        let wide = guess(samples).into_wide();
        let verdicts = [kept, broken].map(|input| wide.spec.read(input).is_ok());
        assert_eq!(verdicts, [true, false], "{broken:?} under\n{}", wide.text);
    }
}

#[test]
fn a_whole_mean_is_kept_at_first_and_asked_about_later() {
    let guess = guess(&["4\n1 2 3 6\n", "3\n5 5 5\n", "5\n10 1 4 7 3\n"]);
    let uneven = "3\n1 2 2\n";
    assert!(guess.format(Width::Near).spec.read(uneven).is_err());
    assert!(guess.format(Width::Wide).spec.read(uneven).is_ok());
    assert!(guess.stray(uneven).question.contains("`sum(a) % n = 0`"));
}

#[test]
fn spaces_at_the_ends_of_lines_change_nothing() {
    let text = |samples| guess(samples).into_wide().text;
    assert_eq!(
        text(&["3 \n7 2 7 \n\n", "5\r\n9 1 4 4 8\t\r\n"]),
        text(&ARRAYS)
    );
}

#[test]
fn a_format_with_a_handful_of_inputs_gives_way_to_a_wider_one() {
    assert!(inputs(&guess(&["25\n"]), Width::Tight).any(|input| input != "25\n"));
}

#[test]
fn free_text_takes_any_printable_character_last() {
    let guess = guess(&["Hi!\n", "Counterexample\n"]);
    let admits = |width| guess.format(width).spec.read("a+b\n").is_ok();
    assert_eq!([Width::Near, Width::Wide].map(admits), [false, true]);
}
