use super::*;

fn outcome(script: &str, input: &str) -> Outcome {
    let validator = Checktestdata::parse("v.ctd", script).unwrap();
    let limits = validator.limits().within(Duration::from_secs(20));
    let outcome = validator.run_cold(&Io::input(input), &limits, &Cancel::never());
    outcome.unwrap()
}

#[test]
fn each_command_takes_what_it_says_and_nothing_else() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "INT(-10^2, 10^20) NEWLINE # a comment",
            &["-100\n", "100000000000000000000\n"],
            &["-101\n", "07\n", "-0\n", "5", "5\n\n", "5 \n", "+5\n"],
        ),
        (
            "INT(1,3,n) SPACE REPI(i, n, SPACE) INT(0,9,a[i]) END ASSERT(UNIQUE(a) && i == n)",
            &["2 4 5"],
            &["2 4 4", "2 4", "1 4 5"],
        ),
        (
            "REPI(i,2,SPACE) INT(0,9,x[i]) SPACE INT(0,9,y[i]) END ASSERT(UNIQUE(x,y))",
            &["1 2 1 3"],
            &["1 2 1 2"],
        ),
        (
            "WHILEI(i, !ISEOF, SPACE) INT(0,9,v) ASSERT(!INARRAY(v, a)) SET(a[i % 2] = v) END",
            &["", "1 2 3 1"],
            &["1 2 1", "1 "],
        ),
        (
            "FLOAT(0, 0.1)",
            &["0.1", "1e-1", "0"],
            &["0.10000000000000000001", ".1", "0.", "1e999999999"],
        ),
        (
            "FLOATP(-50, 50, 1, 2, x, FIXED)",
            &["-0.25"],
            &["1", "1.234", "1.0e1"],
        ),
        (
            "FLOATP(0, 50, 0, 2, x, SCIENTIFIC)",
            &["1.5E+1"],
            &["15.0", "15.0e0", "0.5e1"],
        ),
        (
            "REGEX(\"a|ab|[]\\\\[:digit:]&&]{2}\", s) ASSERT(STRLEN(s) == 2)",
            &["ab", "]\\", "7&"],
            &["a", "ac"],
        ),
        (
            "IF(MATCH(\"ab\")) REGEX(\".\") ELSE STRING(\"\\101\\n\") END",
            &["b", "A\n"],
            &["c", ""],
        ),
        (
            "INT(-9,9,a) ASSERT(a / 2 * 2 + a % 2 == a && -7 / 2 == -3 && 7 / 2.0 == 3.5 && 2^3^2 == 64) ASSERT(6 / a > 0)",
            &["3"],
            &["0", "-3"],
        ),
        (
            "INT(0,9,a) ASSERT(a == 1 || !a < 5 && a < 7) UNSET(a)",
            &["1", "6"],
            &["2", "7"],
        ),
    ];
    for (script, valid, invalid) in cases {
        for (inputs, end) in [(valid, End::Finished), (invalid, End::Status(1))] {
            for input in *inputs {
                let outcome = outcome(script, input);
                assert_eq!(
                    outcome.end, end,
                    "{script} on {input:?}: {}",
                    outcome.stderr
                );
            }
        }
    }
}

#[test]
fn a_complaint_has_both_places_and_the_range() {
    assert_eq!(
        outcome("INT(1, 5, n) NEWLINE\n\nINT(n, 10^3, a)", "4\n3").stderr,
        "line 2 of the input, at line 3 of the script: a is outside the range [4, 1000]"
    );
}

#[test]
fn a_bad_script_is_refused_with_its_line() {
    let deep = format!("\nINT(0, {}1)", "(".repeat(100_000));
    let long = format!("\nINT(0, 1{})", "+1".repeat(100_000));
    for script in [
        "\nINT(1 2)",
        "\nREP(2) SPACE",
        "\nEND",
        "\nSTRING(\"a",
        "\n한",
        &deep,
        &long,
    ] {
        let error = Checktestdata::parse("v.ctd", script).err().unwrap();
        assert!(format!("{error:#}").contains("v.ctd: line 2"), "{error:#}");
    }
}

#[test]
fn an_endless_script_can_be_stopped() {
    let validator = Checktestdata::parse("v.ctd", "WHILE(1 < 2) END").unwrap();
    let stopped = validator.run_cold(&Io::default(), &validator.limits(), &Cancel::when(|| true));
    assert_eq!(stopped.unwrap().end, End::Cancelled);
}
