use super::{all_formats, manual_examples, spec};
use crate::format::{Spec, fuzz};
use crate::model::Entropy;

fn refusal(format: &str) -> String {
    Spec::parse(format).expect_err(format).to_string()
}

#[test]
fn the_manual_has_over_a_dozen_examples_that_parse() {
    assert!(manual_examples().map(spec).count() > 12);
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

/// Which of the inputs a format admits.
fn admitted<const N: usize>(format: &str, inputs: [&str; N]) -> [bool; N] {
    let spec = spec(format);
    inputs.map(|input| spec.read(input).is_ok())
}

#[test]
fn a_class_in_another_notation_is_refused() {
    for (class, cause) in [
        ("[0,1]", "would admit `,`"),
        ("[a-z,A-Z]", "would admit `,`"),
        ("[L, R]", "would admit `,`"),
        ("[.,#]", "would admit `,`"),
        ("[a|b]", "would admit `|`"),
        ("[a~z]", "would admit `~`"),
        ("[0 1]", "would admit ` `"),
        ("[a..z]", "`.` twice"),
        ("['a''b']", "`'` twice"),
        ("[A-z]", "every sign between"),
        ("[+-/]", "every sign between"),
        (r"[a-z\s]", r"`\s` has no meaning"),
        ("[1-100]", "is a comparison"),
        ("[10-20]", "is a comparison"),
        ("[-5,5]", "is a comparison"),
        ("[1..10^9]", "is a comparison"),
    ] {
        let refusal = refusal(&format!("s; s in {class}{{3}}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_class_may_have_shorthands_and_signs() {
    assert_eq!(admitted(r"s; s in [\d]{2}", ["07", "dd"]), [true, false]);
    assert_eq!(admitted(r"s; s in [\w]{2}", ["_Z", "a-"]), [true, false]);
    assert_eq!(admitted(r"s; s in [0\,1]{2}", ["0,", "02"]), [true, false]);
    assert_eq!(admitted("s; s in [a-z,.]{2}", [",.", "a!"]), [true, false]);
    assert_eq!(admitted("s; s in [!-~]{2}", ["!~", "가a"]), [true, false]);
}

#[test]
fn a_number_that_could_be_misread_is_refused() {
    for (rules, cause) in [
        ("0.5<=x<=1.5", "`decimals`"),
        ("0.0 <= x <= 100.0", "`decimals`"),
        ("-1.0 <= x <= 1", "`decimals`"),
        ("|x| <= 2.5", "`decimals`"),
        ("1e-6 <= x <= 1", "`decimals`"),
        ("x in {0.5, 1}", "`decimals`"),
        ("1 <= x <= 200.000", "thousands"),
        ("1 <= x <= 1.000.000", "thousands"),
        ("1 <= x <= 2.10^5", "`x` is an integer"),
        ("x in [a-z]{1,200.000}", "thousands"),
        ("1<=x<=10,100<=x<=100000", "one number or two"),
        ("1 <= x <= min(x/2,100,7)", "one number or two"),
        ("0,5 <= x <= 9", "parts two numbers"),
        ("1 <= x <= 1,00,000", "parts two numbers"),
        ("1 <= x <= 2×105", "`10^5`"),
        ("1 <= x <= 4·1018", "`10^18`"),
        ("x in {1-5}", "this dash subtracts"),
        ("x in [a-z]{1-100}", "this dash subtracts"),
    ] {
        let refusal = refusal(&format!("x; {rules}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let doubts = Vec::from_iter(spec("x; 1 <= x <= 109").doubts());
    assert!(doubts[0].contains("`10^9`"), "{doubts:?}");
}

#[test]
fn a_number_that_has_one_reading_gets_it() {
    for bound in ["32,500", "3.25*10^4", "3.25e4", "32500,100<=x"] {
        let format = format!("x; 1<=x<={bound}");
        assert_eq!(admitted(&format, ["32500", "32501"]), [true, false]);
    }
    let real = "x; 0.5 <= x <= 1.500; decimals(x) <= 3";
    assert_eq!(admitted(real, ["1.5", "1.501"]), [true, false]);
}

#[test]
fn a_subscript_means_every_element_or_the_one_that_it_names() {
    for format in [
        "n; a[n]; 1 <= n <= 9; 1 <= a_i <= 5; a_i < a_{i+1}; a_1 = 2",
        "n; a_i[n]; 1 <= n <= 9; 1 <= a <= 5; a_{i - 1} < a_{i}; a_1 = 2",
    ] {
        let inputs = ["2\n2 5", "2\n2 6", "2\n2 2", "2\n1 5"];
        assert_eq!(admitted(format, inputs), [true, false, false, false]);
    }
    let grid = "2 times: d[2]; 0 <= d_{i,j} <= 5; d_{i,j} = d_{j,i}";
    let inputs = ["0 1\n1 0", "0 1\n2 0", "6 1\n1 0"];
    assert_eq!(admitted(grid, inputs), [true, false, false]);
    let declared = "x_1 x_2 x_i; 1 <= x_1 < x_2 < x_i <= 3";
    assert_eq!(admitted(declared, ["1 2 3", "2 1 3"]), [true, false]);
    assert!(refusal("a[3]; 1 <= a_i <= a_j <= 9").contains("every two elements"));
}

#[test]
fn a_rule_may_be_denied_or_have_a_condition() {
    let inputs = ["0 0", "0 1", "1 0", "1 1", "2 2"];
    for (rule, expected) in [
        ("if t = 1 then x = 0", [true, true, true, false, true]),
        (
            "if t in {1, 2} then 1 <= x < 2",
            [true, true, false, true, false],
        ),
        (
            "if t = 0 or x = 0 then t = x",
            [true, false, false, true, true],
        ),
        ("not t = x = 0", [false, true, true, true, true]),
        ("not (t = 1 and x = 1)", [true, true, true, false, true]),
        ("not x in {0, 2}", [false, true, false, true, false]),
        (
            "(t + 1) * 2 = 2 or (t = 2 and x = 2)",
            [true, true, false, false, true],
        ),
    ] {
        let format = format!("t x; 0 <= t, x <= 2; {rule}");
        assert_eq!(admitted(&format, inputs), expected, "{rule}");
    }
    for (rule, cause) in [
        ("not a = 1 and a = 2", "with brackets"),
        ("not distinct(a)", "only comparisons"),
        ("if a = 1", "`then`"),
        (&format!("{}a = 1", "not ".repeat(99)), "40 operations"),
    ] {
        assert!(refusal(&format!("a[2]; 1 <= a <= 3; {rule}")).contains(cause));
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
