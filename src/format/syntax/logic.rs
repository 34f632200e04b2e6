//! Reduces `or`, `not` and `if` to claims that must all hold, each a choice of comparisons.

use super::{Claim, Compared, Mistake, Term};
use crate::format::expr::Relation;

/// How many comparisons one line may spread into.
pub const MAX_CLAIMS: usize = 400;

/// The calls that are true or false of one value, and so may be part of a condition.
pub const PREDICATES: [&str; 3] = ["prime", "earlier", "takes"];

/// Claims that all hold just when all of `these` or all of `those` do.
pub fn either(these: Vec<Claim>, those: Vec<Claim>, at: usize) -> Result<Vec<Claim>, Mistake> {
    let those = choices(those, at)?;
    let mut claims = Vec::new();
    let mut comparisons = 0;
    for first in choices(these, at)? {
        for second in &those {
            comparisons += first.len() + second.len();
            if comparisons > MAX_CLAIMS {
                return Err(too_many_claims(at));
            }
            claims.push(Claim::AnyOf([first.as_slice(), second].concat()));
        }
    }
    Ok(claims)
}

/// Claims that all hold just when one of `denied` fails.
pub fn negation(denied: Vec<Claim>, at: usize) -> Result<Vec<Claim>, Mistake> {
    let opposite = |compared: Compared| {
        Claim::AnyOf(vec![Compared {
            relation: compared.relation.opposite(),
            ..compared
        }])
    };
    let mut failures = choices(denied, at)?
        .into_iter()
        .map(|any_of| Vec::from_iter(any_of.into_iter().map(opposite)));
    let first = failures.next().unwrap_or_default();
    failures.try_fold(first, |these, those| either(these, those, at))
}

/// Each claim as comparisons of which one must hold.
pub fn choices(claims: Vec<Claim>, at: usize) -> Result<Vec<Vec<Compared>>, Mistake> {
    // These look like comparisons, but are about a whole name.
    let is_about_a_name =
        |side: &Term| side.call_of("border").is_some() || side.call_of("decimals").is_some();
    let is_plain = |one: &Compared| !is_about_a_name(&one.left) && !is_about_a_name(&one.right);
    let choice = |claim| match claim {
        Claim::AnyOf(any_of) if any_of.iter().all(is_plain) => Ok(any_of),
        Claim::InList { subject, options } => {
            let equality = |right| Compared {
                left: subject.clone(),
                relation: Relation::Equal,
                right,
            };
            Ok(options.into_iter().map(equality).collect())
        }
        Claim::Property {
            function,
            arguments,
        } if PREDICATES.contains(&function.as_str()) => {
            let call = Term {
                at,
                ..Term::call(&function, arguments)
            };
            Ok(vec![Compared::is_true(call)])
        }
        _ => Err(Mistake::new(
            at,
            "`or`, `not`, `if` and `always` take only comparisons, lists, `prime`, `earlier` and `takes`",
            "p = -1 or 1 <= p <= n   or   if t = 2 then x in {0, 1}",
        )),
    };
    claims.into_iter().map(choice).collect()
}

pub fn too_many_claims(at: usize) -> Mistake {
    let cause = format!("one rule makes at most {MAX_CLAIMS} comparisons; split it");
    Mistake::new(at, cause, "1 <= a, b <= 9; 1 <= c, d <= 9")
}
