use super::{all_formats, manual_examples, spec};
use crate::format::{Spec, fuzz};
use crate::model::Entropy;

fn refusal(format: &str) -> String {
    Spec::parse(format).expect_err(format).to_string()
}

#[test]
fn the_manual_has_a_dozen_examples_that_parse() {
    assert_eq!(manual_examples().map(spec).count(), 12);
}

#[test]
fn a_mistake_has_its_place_its_cause_and_an_example() {
    let expected = "\
line 2, column 12: no line of the input has a value named `N`. Did you mean n?
    1 <= 개수 <= N
                 ^
  for example: n; a[n]; 1 <= n <= 100; 1 <= a <= n";
    assert_eq!(refusal("n 개수\n1 <= 개수 <= N"), expected);
}

#[test]
fn each_mistake_names_its_cause() {
    for (format, cause) in [
        ("", "names no line"),
        ("n; a[n]; 1 <= n <= 5", "`a` has no bounds"),
        ("n; n <= 5", "`n` has no lower bound"),
        ("a[n]; n; 1 <= a, n <= 5", "only later"),
        ("t times { n", "not closed"),
        ("q; q times: 1 x", "a word in quotes"),
        ("s; s in [a-z]+", "length in braces"),
        ("x; x in [1, 100]", "is a comparison"),
        ("s n; s in [a ]{3}; 1 <= n <= 2", "must end its line"),
        ("a[3]; 1 <= a <= 5; distnct(a)", "Did you mean distinct?"),
        ("a[3]; 1 <= a <= 5; a[0] = 1", "count from 1"),
        ("a[2]; b[3]; 1 <= a, b <= 5; a < b", "never appear together"),
        ("until eof: a; b", "comes last"),
        ("n; a[5/n]; n = 0; 1 <= a <= 2", "a count"),
        (r#"until "0": n; n = 0"#, "would be misread"),
        ("n; 1 <= n <= 10^100", "describe a longer one as a word"),
    ] {
        assert!(refusal(format).contains(cause), "{}", refusal(format));
    }
}

#[test]
fn rules_that_nothing_satisfies_are_named() {
    for (format, rule) in [
        ("n; 5 <= n <= 3", "`5 <= n <= 3`"),
        ("n m; 10 <= n, m <= 99; n*m < 100", "`n*m < 100`"),
        ("a[5]; 1 <= a <= 4; distinct(a)", "`distinct(a)`"),
        ("a[5]; 1 <= a <= 4; sum(a) = 21", "`sum(a) = 21`"),
        ("a[5]; 1 <= a <= 4; a[2] = 7", "`a[2] = 7`"),
        (
            "n; n times: u v; 1 <= n <= 9; tree(n, u, v)",
            "`tree(n, u, v)`",
        ),
        ("a b; 1 <= a, b <= 1e18; a < b < a", "`a < b < a`"),
    ] {
        assert!(refusal(format).contains(rule), "{}", refusal(format));
    }
}

#[test]
fn stated_limits_are_refused() {
    for (format, cause) in [
        ("n ".repeat(20_000), "20000 characters"),
        (format!("{}x", "2 times: ".repeat(7)), "6 deep"),
        (format!("n; n < {}", "(".repeat(5000)), "40 operations"),
        (format!("n; n < 1{}", "+1".repeat(5000)), "40 operations"),
        ("n ".repeat(301), "300 names"),
        ("10^6 times: a[10^6]; 0 <= a <= 1".to_owned(), "16 MB"),
    ] {
        assert!(refusal(&format).contains(cause), "{}", refusal(&format));
    }
}

#[test]
fn numbers_and_signs_may_be_pasted_from_a_statement() {
    for format in [
        "n; -1 <= n <= 2e5",
        "n\r-1 <= n <= 200000\r",
        "\u{feff}n\r\n# note\r\n−1\u{a0}≤ n ≤ 200,000\r\n",
        "n；-1 ＜＝ n ≦ 2×10⁵",
        "n; 2*10**5 >= n > -2",
        "n; -2 <= 2n <= 400 000",
        "n; n >= -1 and n <= 0.2e6",
    ] {
        let spec = spec(format);
        let verdicts = ["-2", "-1", "200000", "200001"].map(|input| spec.read(input).is_ok());
        assert_eq!(verdicts, [false, true, true, false], "{format}");
    }
    assert!(spec("s; s in {“a”, ‘b’}").read("b").is_ok());
}

#[test]
fn a_comma_lists_names_or_starts_another_rule() {
    let spec = spec("n u v; 1 <= n <= 9, 1 <= u, v <= n, u != v");
    let verdicts = ["3 1 3", "3 4 1", "3 1 4", "3 2 2"].map(|input| spec.read(input).is_ok());
    assert_eq!(verdicts, [true, false, false, false]);
}

#[test]
fn a_line_of_numbers_that_is_only_text_is_noticed() {
    let is_noticed = |format| spec(format).takes_numbers_for_text();
    assert!(is_noticed("n; n times: s; 1 <= n <= 9; s in [0-9 ]{1,20}"));
    assert!(!is_noticed("n; n times: s; 1 <= n <= 9; s in [0-9]{1,20}"));
    assert!(!is_noticed("s; s in [a-z0-9 ]{1,20}"));
}

#[test]
fn spliced_formats_are_refused_or_work() {
    let formats: Vec<Vec<_>> = all_formats()
        .map(|format| format.split_inclusive(' ').collect())
        .collect();
    let mut accepted = 0;
    for index in 0..600 {
        let mut entropy = Entropy::new(1, "splices", index);
        let mut words = entropy.pick(&formats).unwrap().clone();
        let donor = entropy.pick(&formats).unwrap();
        let place = entropy.below(words.len());
        words[place] = entropy.pick(donor).unwrap();
        let format = words.concat();
        fuzz::check_any_text(format.as_bytes());
        accepted += usize::from(Spec::parse(&format).is_ok());
    }
    assert!(accepted > 30, "only {accepted} were formats");
}

#[test]
fn each_of_the_usual_forms_parses() {
    const LABEL_WIDTH: usize = 16;
    for line in crate::format::USUAL_FORMS.lines().skip(1) {
        assert_eq!(
            Spec::parse(&line[LABEL_WIDTH..]).unwrap().doubts().count(),
            0
        );
    }
}
