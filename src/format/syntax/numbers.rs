//! Notices numbers that pasting, or another country's habits, may have made into other numbers.

use super::tokens::{Kind, Token};
use super::{Mistake, Number};

/// The power that these digits were, if they look like one that lost its shape, as 105 does.
fn lost_power(token: &Token) -> Option<String> {
    let Kind::Number(Number { digits, .. }) = token.kind else {
        return None;
    };
    let is_bare = token.end - token.at == digits.to_string().len();
    match digits {
        _ if !is_bare => None,
        103..=109 => Some(format!("10^{}", digits - 100)),
        1010..=1018 => Some(format!("10^{}", digits - 1000)),
        231 | 232 | 263 | 264 => Some(format!("2^{}", digits - 200)),
        _ => None,
    }
}

/// Refuses `2×105`, and gives a doubt for each `105` that stands alone.
pub fn check_powers(tokens: &[Token], characters: &[char]) -> Result<Vec<String>, Mistake> {
    let mut doubts = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let Some(power) = lost_power(token) else {
            continue;
        };
        let written = token.text(characters);
        if let [.., factor, sign] = &tokens[..index]
            && matches!(factor.kind, Kind::Number(_))
            && sign.kind == Kind::Sign('*')
        {
            let cause = format!(
                "`{written}` looks like `{power}` that lost its shape; write that, or the product"
            );
            let example = format!("n <= {}*{power}", factor.text(characters));
            return Err(Mistake::new(token.at, cause, example));
        }
        let doubt =
            format!("the format takes `{written}` as it stands. If it was `{power}`, write that");
        if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }
    Ok(doubts)
}

/// Refuses a number such as `10,100` where its comma could as well part two rules, or two arguments.
pub fn check_commas(tokens: &[Token], characters: &[char]) -> Result<(), Mistake> {
    let mut open_brackets = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Sign('(') => open_brackets += 1,
            Kind::Sign(')') => open_brackets -= 1,
            Kind::Number(_) => {
                let written = token.text(characters);
                // No number starts with a zero, so `200,000` is never two.
                let mut groups = written.split([',', '，']).skip(1);
                let could_be_two = groups.any(|group| !group.starts_with('0'));
                let is_inside_a_chain = meets_relation(tokens[..index].iter().rev())
                    && meets_relation(tokens[index..].iter());
                if could_be_two && (is_inside_a_chain || open_brackets > 0) {
                    let cause = format!(
                        "`{written}` could be one number or two; leave the comma out, or put a \
                         space after it"
                    );
                    let example = "1 <= n <= 10, 100 <= m <= 10100";
                    return Err(Mistake::new(token.at, cause, example));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a relation comes before the comparison ends.
fn meets_relation<'a>(tokens: impl Iterator<Item = &'a Token>) -> bool {
    let mut inside = tokens.take_while(|token| {
        !matches!(token.kind, Kind::Break | Kind::Keyword(_) | Kind::Sign(','))
    });
    inside.any(|token| matches!(token.kind, Kind::Relation(_)))
}

/// Refuses `{1-100}`, which would be the one number -99.
pub fn check_dashes(tokens: &[Token]) -> Result<(), Mistake> {
    for run in tokens.windows(5) {
        if let [
            Kind::Sign('{' | ','),
            Kind::Number(least),
            Kind::Sign('-'),
            Kind::Number(most),
            Kind::Sign('}' | ','),
        ] = Vec::from_iter(run.iter().map(|token| &token.kind))[..]
            && least.digits < most.digits
        {
            let cause = "this dash subtracts; a range is a comparison, or two lengths with a comma";
            let example = "1 <= x <= 5   or   s in [a-z]{1,100}";
            return Err(Mistake::new(run[2].at, cause, example));
        }
    }
    Ok(())
}
