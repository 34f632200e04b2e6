//! Gives back the subscripts and fractions that a paste from MathJax puts on one line. A single
//! subscript, as in `ai`, is left to the lexer, and an exponent to the samples.

pub fn restored(formula: &str) -> String {
    let formula = with_list_ended(formula).unwrap_or_else(|| formula.to_owned());
    let letters: Vec<char> = formula.chars().collect();
    let mut restored = String::new();
    let mut rest = &letters[..];
    while let Some((&first, after)) = rest.split_first() {
        let goes_on = |after: &[char]| after.first().is_some_and(char::is_ascii_alphanumeric);
        rest = match rest {
            // `ai,j` and `ai,1,`, but not `0≤ai,1≤bi`.
            [name, 'i', ',', column, after @ ..]
                if name.is_ascii_alphabetic()
                    && !goes_on(after)
                    && (*column == 'j'
                        || (column.is_ascii_digit() && after.first() == Some(&','))) =>
            {
                restored.push_str(&format!("{name}_{{i,{column}}}"));
                after
            }
            // Nobody writes `n(n−1)²`.
            [n, '(', m, '−' | '+', '1', ')', '2', after @ ..]
            | [n, '⋅', '(', m, '−' | '+', '1', ')', '2', after @ ..]
                if n == m && !goes_on(after) =>
            {
                restored.extend(&rest[..rest.len() - after.len() - 1]);
                restored.push_str("/2 ");
                after
            }
            _ => {
                restored.push(first);
                after
            }
        };
    }
    restored
}

/// All that follows the last letter of `a1,a2,…,an−1` is its subscript.
fn with_list_ended(formula: &str) -> Option<String> {
    let (start, last) = formula.split_once("…,")?;
    let letter = formula.chars().next().filter(char::is_ascii_alphabetic)?;
    let subscript = last.strip_prefix(letter)?;
    let is_one_list = start
        .split(',')
        .all(|item| item.starts_with(letter) || item.len() <= 1);
    let is_plain = subscript
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "−+⋅,".contains(c));
    let has_one_place = subscript.matches(',').count() == usize::from(start[1..].starts_with("i,"));
    (is_one_list && is_plain && has_one_place).then(|| format!("{start}…,{letter}_{{{subscript}}}"))
}
