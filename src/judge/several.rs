//! What two right outputs must share, where several are right and no checker can tell which.

/// Each of these words, alone on a line, says whether a test has an answer.
const AFFIRMATIONS: [&str; 2] = ["yes", "possible"];
const DENIALS: [&str; 2] = ["no", "impossible"];
const NO_ANSWER: &str = "-1";

fn lines(output: &str) -> impl Iterator<Item = &str> {
    output
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

fn is_among(words: [&str; 2], line: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(line))
}

/// For each test that says so in a word, whether it has an answer.
fn verdicts(output: &str) -> Vec<bool> {
    let says = |line| is_among(AFFIRMATIONS, line) || is_among(DENIALS, line);
    let verdicts = lines(output).filter(|&line| says(line));
    verdicts.map(|line| is_among(AFFIRMATIONS, line)).collect()
}

/// How many tests have no answer; `None` if a -1 could be an answer like any other.
fn refusals(output: &str) -> Option<usize> {
    let alone = lines(output).filter(|&line| line == NO_ANSWER).count();
    let tokens = output.split_ascii_whitespace();
    let negative = tokens.filter(|token| token.starts_with('-')).count();
    (negative == alone).then_some(alone)
}

/// Whether the outputs agree on which tests have an answer.
pub fn could_both_be_right(one: &str, other: &str) -> bool {
    let refuse_alike = refusals(one)
        .zip(refusals(other))
        .is_none_or(|(ones, others)| ones == others);
    refuse_alike && verdicts(one) == verdicts(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whether_there_is_an_answer_is_unique() {
        let right = [
            ("YES\n4 2 4\nNO\n", "Yes\n1 1 8\nNo\n"),
            ("3\n1 2 3\n", "2\n5 1\n"),
            ("-1\n", "-1 \n"),
            ("-1 5\n", "2 2\n"),
            ("-1\n-7\n", "1\n7\n"),
        ];
        for (one, other) in right {
            assert!(could_both_be_right(one, other), "{one:?} {other:?}");
        }
        let wrong = [
            ("YES\n1\nNO\n", "NO\nYES\n1\n"),
            ("-1\n", "1 2\n"),
            ("Impossible\n", "3\n"),
            ("YES\n1\n", ""),
        ];
        for (one, other) in wrong {
            assert!(!could_both_be_right(one, other), "{one:?} {other:?}");
        }
    }
}
