//! Grammars and `balanced`.

use super::guarantees::{Guarantee, assert_refused, objection};
use super::spec;
use crate::format::Spec;
use crate::model::Entropy;
use std::collections::BTreeSet;

const EXPRESSION: &str = r#"s; s in e; e ::= [A-Z] | e [*+/-] e | "(" e ")"; 1 <= len(s) <= 1e5"#;
const BRACKETS: &str = r"s; s in [()\[\]]{2,1000000}; balanced(s)";

/// How deep its brackets nest, if they match.
fn depth(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut deepest = 0;
    for character in text.chars() {
        match character {
            '(' => open.push(')'),
            '[' => open.push(']'),
            ')' | ']' if open.pop() != Some(character) => return None,
            '\n' if !open.is_empty() => return None,
            _ => {}
        }
        deepest = deepest.max(open.len());
    }
    Some(deepest)
}

fn is_balanced(text: &str) -> bool {
    depth(text).is_some()
}

/// Operands and signs take turns.
fn is_expression(text: &str) -> bool {
    let mut wants_operand = true;
    let is_in_turn = text.trim_end().chars().all(|character| {
        let is_in_turn = wants_operand == (character.is_alphabetic() || character == '(');
        wants_operand = !character.is_alphabetic() && character != ')';
        is_in_turn
    });
    is_in_turn && !wants_operand && is_balanced(text)
}

#[test]
fn expressions_come_deep_flat_and_mixed() {
    let expressions = Guarantee::new(EXPRESSION, is_expression);
    expressions.assert_reads_alike(&["A", "+B", "(", ")", "C*"], |pieces| {
        pieces.concat() + "\n"
    });
    let large = expressions.exercise(1001);
    assert!(large.iter().all(|text| text.len() == 1002));
    let depths = BTreeSet::from_iter(large.iter().filter_map(|text| depth(text)));
    assert!(depths.contains(&0) && depths.contains(&500) && depths.len() > 3);
    assert!(BTreeSet::from_iter(expressions.small()).len() > 70);
}

#[test]
fn a_grammar_in_layers_comes_deep_and_flat_too() {
    let format = r#"s; s in sum; len(s) <= 301; sum ::= product | sum "+" product
        product ::= factor | product "*" factor; factor ::= [a-z]+ | "-" factor | "(" sum ")""#;
    let large = Guarantee::new(format, is_balanced).large(301, 3);
    assert_eq!(depth(&large[1]), Some(150));
    assert!(large[2].matches('+').count() > 90);
}

#[test]
fn a_long_ambiguous_word_is_checked_in_linear_work_and_without_recursion() {
    let spec = spec(EXPRESSION);
    let [open, close] = ["(", ")"].map(|bracket| bracket.repeat(20_000));
    assert!(
        spec.read(&format!("{open}A{close}{}\n", "+B*C".repeat(10_000)))
            .is_ok()
    );
    for grammar in [
        r#"e ::= sum | "a"; sum ::= e "+" e"#,
        r#"e ::= e "+" e | t; t ::= t "*" t | "a""#,
        r#"e ::= "a" rest; rest ::= "" | [+*] e"#,
        r#"e ::= e e | [a+*] | """#,
    ] {
        let spec = super::spec(&format!("s; s in e; {grammar}; 1 <= len(s) <= 1e5"));
        let sign = if grammar.contains('*') {
            "*a+a"
        } else {
            "+a+a"
        };
        assert!(
            spec.read(&format!("a{}\n", sign.repeat(2500))).is_ok(),
            "{grammar}"
        );
    }
}

#[test]
fn an_expression_shrinks_by_its_subtrees() {
    let expressions = Guarantee::new(EXPRESSION, is_expression);
    let input = "(Q-(W+E))*((R/T)-(Y*(U+I/O*P)))+((K))\n";
    assert_eq!(
        expressions.shrunk(input, |text| text.contains("/O*")),
        "A/O*A\n"
    );
    let large = &expressions.large(2001, 4)[3];
    assert_eq!(
        expressions.shrunk(large, |text| depth(text) >= Some(3)),
        "(((A)))\n"
    );
    let deep = &expressions.large(401, 2)[1];
    assert_eq!(
        expressions
            .shrunk(deep, |text| depth(text) >= Some(77))
            .len(),
        156
    );
}

#[test]
fn a_deep_word_loses_its_brackets_in_few_runs() {
    let brackets = Guarantee::new(BRACKETS, is_balanced);
    let failures = std::cell::Cell::new(0);
    let is_deep = |text: &str| {
        let is_deep = depth(text) >= Some(30);
        failures.set(failures.get() + usize::from(is_deep));
        is_deep
    };
    let deep = format!("{}{}\n", "(".repeat(1000), ")".repeat(1000));
    assert_eq!(brackets.shrunk(&deep, is_deep).len(), 61);
    assert!(failures.get() < 30, "{failures:?}");
}

#[test]
fn a_mutant_of_a_word_is_longer_shorter_or_as_long() {
    let mutants = Guarantee::new(EXPRESSION, is_expression).mutants("(A+B)*C\n", 100);
    let lengths = BTreeSet::from_iter(mutants.iter().map(|text| text.len() - 1));
    assert!(lengths.is_superset(&[5, 7, 9, 11].into()), "{lengths:?}");
}

#[test]
fn brackets_of_several_kinds_come_deep_and_flat() {
    let brackets = Guarantee::new(BRACKETS, is_balanced);
    brackets.assert_reads_alike(&["(", ")", "[", "]", "()"], |pieces| pieces.concat() + "\n");
    let large = brackets.exercise(1000);
    assert!(large.iter().all(|text| text.len() == 1001));
    let depths = BTreeSet::from_iter(large.iter().filter_map(|text| depth(text)));
    assert!(depths.contains(&1) && depths.contains(&500) && depths.len() > 3);
    let small = brackets.small();
    for wanted in ["()\n", "([])", "[()]", ")[", "]("] {
        assert!(small.iter().any(|text| text.contains(wanted)), "{wanted}");
    }
    assert_eq!(
        brackets.shrunk(&large[1], |text| text.contains("[(")),
        "[()]\n"
    );
}

#[test]
fn words_keep_the_length_that_a_count_gives_and_a_sum_over_tests() {
    for rules in [
        "s in [()]{2*n}",
        "s in [()a-c]{n}",
        "s in [()]{1,999}; len(s) = n",
    ] {
        let format =
            format!("t; t times {{ n; s }}; 1 <= t, n <= 99; sum(n) <= 200; {rules}; balanced(s)");
        let words = Guarantee::new(&format, is_balanced);
        assert!(words.exercise(99)[0].len() > 190, "{rules}");
        let shrunk = words.shrunk(&words.large(99, 2)[1], |text| text.contains("(("));
        assert!(
            shrunk.ends_with("\n(())\n") && shrunk.starts_with("1\n"),
            "{shrunk}"
        );
    }
}

#[test]
fn a_grammar_may_have_groups_repeats_spaces_and_several_lines() {
    let format = r#"q; q times: "eval" s | "clear"; 1 <= q <= 9; len(s) <= 60; s in sum
        sum ::= number ((" + " | " - ") number)*
        number ::= "0"
            | [1-9] [0-9]{0,2}"#;
    let is_sum = |text: &str| {
        let is_number = |token: &str| {
            token
                .parse::<u16>()
                .is_ok_and(|it| it < 1000 && it.to_string() == token)
        };
        let mut sums = text.lines().filter_map(|line| line.strip_prefix("eval "));
        sums.all(|sum| sum.replace(" - ", " + ").split(" + ").all(is_number))
    };
    assert!(Guarantee::new(format, is_sum).exercise(60)[0].contains(" - "));
    assert_eq!(objection(format, "1\neval 12 + 1234\n").1, 14);
}

#[test]
fn a_finite_grammar_bounds_its_own_length() {
    let format = r#"s; s in time; time ::= ([01] [0-9] | "2" [0-3]) ":" [0-5] [0-9] | "noon""#;
    let is_time =
        |text: &str| text == "noon\n" || (text < "24" && text[3..] < *"60" && text.len() == 6);
    let small = Guarantee::new(format, is_time).small();
    assert!(small.contains(&"noon\n".to_owned()) && small.iter().any(|text| text.starts_with('2')));
}

/// Whether a name has a word, by trying every split until nothing new is found.
fn has_word(grammar: &[Vec<String>], word: &str) -> bool {
    let mut found = BTreeSet::new();
    loop {
        let known = found.len();
        for (name, alternatives) in ('x'..).zip(grammar) {
            for (start, symbols) in
                (0..=word.len()).flat_map(|start| alternatives.iter().map(move |it| (start, it)))
            {
                let ends = symbols.chars().fold(vec![start], |froms, symbol| {
                    let reaches = |from: usize, to: usize| {
                        found.contains(&(symbol, from, to))
                            || (to == from + 1 && word[from..].starts_with(symbol))
                    };
                    Vec::from_iter(
                        (0..=word.len()).filter(|&to| froms.iter().any(|&from| reaches(from, to))),
                    )
                });
                found.extend(ends.into_iter().map(|end| (name, start, end)));
            }
        }
        if found.len() == known {
            return found.contains(&('x', 0, word.len()));
        }
    }
}

#[test]
fn any_grammar_takes_just_the_words_that_a_naive_search_finds() {
    let entropy = &mut Entropy::new(1, "grammars", 0);
    let words =
        (1..64_u32).map(|bits| format!("{bits:b}")[1..].replace('0', "a").replace('1', "b"));
    let words = Vec::from_iter(words);
    let mut usable = 0;
    for _ in 0..60 {
        let mut alternative = |_| {
            String::from_iter(
                (0..entropy.below(4)).map(|_| ['a', 'b', 'x', 'y', 'z'][entropy.below(5)]),
            )
        };
        let grammar = [(); 3].map(|()| Vec::from_iter((0..3).map(&mut alternative)));
        let mut format = "s; s in x; len(s) <= 9".to_owned();
        for (name, alternatives) in ('x'..).zip(&grammar) {
            for symbols in alternatives {
                let spelled = |symbol| {
                    if symbol < 'x' {
                        format!(" [{symbol}]")
                    } else {
                        format!(" {symbol}")
                    }
                };
                format += &format!(
                    "\n{name} ::= \"\"{}",
                    String::from_iter(symbols.chars().map(spelled))
                );
            }
        }
        let is_idle = |cause: &str| {
            ["no rule uses", "has no word", "nothing satisfies"]
                .iter()
                .any(|it| cause.contains(it))
        };
        let spec = match Spec::parse(&format) {
            Ok(spec) => spec,
            Err(error) if is_idle(&error.cause) => continue,
            Err(error) => panic!("{error}"),
        };
        usable += 1;
        for word in &words {
            assert_eq!(
                spec.read(word).is_ok(),
                has_word(&grammar, word),
                "{word} in {format}"
            );
        }
    }
    assert!(usable > 30, "{usable}");
}

#[test]
fn a_broken_word_is_shown_at_its_first_flaw() {
    for (format, input, place, cause) in [
        (EXPRESSION, "A+*B\n", (1, 3), "`s` cannot go on with '*'"),
        (EXPRESSION, "(A+B\n", (1, 4), "`s` ends too early"),
        (BRACKETS, "([)]\n", (1, 3), "cannot go on with ')'"),
    ] {
        let (line, column, words) = objection(format, input);
        assert!(words.contains(cause), "{words}");
        assert_eq!((line, column), place, "{words}");
    }
}

#[test]
fn a_misuse_is_refused_at_its_place() {
    assert_refused(&[
        (
            r#"s; s in e; e ::= "a" | e "a""#,
            "s; s",
            "`len(s)` has no upper bound",
        ),
        (
            "s; s in e; len(s) <= 9",
            "e;",
            "no line with `::=` defines `e`",
        ),
        (r#"s; s in e{1,9}; e ::= "a""#, "{", "a rule on `len`"),
        (r#"s; s in e; e ::= "a" b"#, "b", "defines `b`"),
        (
            r#"s; s in e; e ::= "a" | f; f ::= "b" f"#,
            "f;",
            "`f` has no word",
        ),
        (r#"s; s in e; e ::= "a" | e + e"#, "+", "text in quotes"),
        (r#"s; s in e; e ::= "a" | e+e"#, "+", "text or a repeat"),
        (r#"s; s in e; e ::= "a" | (e)"#, "(", "group nothing"),
        (r#"s; s in e; e ::= "a" | | "b""#, "|", "is no text"),
        (r#"s; s in e; e ::= "a"{1,500}"#, "{", "up to 100"),
        (r#"s; s in [a]{3}; e ::= "a""#, "e ::=", "no rule uses"),
        (
            r#"s; s in e; e ::= "aa"+; len(s) = 3"#,
            "s in",
            "nothing satisfies",
        ),
        ("s; 1 <= s <= 9; balanced(s)", "s)", "about a word"),
        ("s; s in [ab(]{2}; balanced(s)", "s)", "no pair of brackets"),
    ]);
}
