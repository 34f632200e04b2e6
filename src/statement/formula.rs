//! The formulas of a statement: terms, and chains of comparisons.

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(String),
    /// With its subscripts.
    Name(String, Vec<Term>),
    Quoted(String),
    /// `|x|` is a call of `abs`, a tuple one of `tuple`, and a set one of `set`. A fraction is
    /// exact, but for those in a call of `floor`.
    Call(String, Vec<Term>),
    Binary(char, Box<Term>, Box<Term>),
    Dots,
}

/// `1 ≤ u, v ≤ n` has three sides and two relations.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub sides: Vec<Vec<Term>>,
    pub relations: Vec<char>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Down,
    Up,
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned(), Vec::new())
    }

    pub fn number(value: i128) -> Self {
        match value {
            0.. => Self::Number(value.to_string()),
            _ => Self::binary(
                '-',
                Self::number(0),
                Self::Number(value.unsigned_abs().to_string()),
            ),
        }
    }

    pub fn call(function: &str, argument: Self) -> Self {
        Self::Call(function.to_owned(), vec![argument])
    }

    pub fn binary(operator: char, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Adds a constant, and folds it into one that is there.
    pub fn plus(&self, amount: i128) -> Self {
        match (
            self,
            self.constant().and_then(|own| own.checked_add(amount)),
        ) {
            _ if amount == 0 => self.clone(),
            (_, Some(sum)) => Self::number(sum),
            (Self::Binary(sign @ ('+' | '-'), left, right), _)
                if let Some(own) = right.constant().filter(|own| own.unsigned_abs() < 1 << 64) =>
            {
                left.plus(if *sign == '+' {
                    amount + own
                } else {
                    amount - own
                })
            }
            _ => Self::binary(
                if amount > 0 { '+' } else { '-' },
                self.clone(),
                Self::Number(amount.unsigned_abs().to_string()),
            ),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// `known` gives the value of a name or a call.
    pub fn value(&self, known: &dyn Fn(&Term) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(digits) => digits.parse().ok(),
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.value(known)?, right.value(known)?);
                match operator {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div_euclid(right),
                    '%' => left.checked_rem_euclid(right),
                    _ => left.checked_pow(right.try_into().ok()?),
                }
            }
            Self::Call(function, inner) if function == "floor" => inner[0].value(known),
            _ => known(self),
        }
    }

    /// Itself and everything in it, but for subscripts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Binary(_, left, right) => vec![left, right],
            _ => Vec::new(),
        };
        [self]
            .into_iter()
            .chain(inner.into_iter().flat_map(Self::parts))
            .collect()
    }

    /// Each name in it, with its subscripts.
    pub fn names(&self) -> impl Iterator<Item = (&str, &[Term])> {
        self.parts().into_iter().filter_map(Self::as_name)
    }

    /// With `term` wherever the name `letter` was. Its places are kept, and a noun is not.
    pub fn with_name(&self, letter: &str, term: &Self) -> Self {
        let inner = |inner: &Self| inner.with_name(letter, term);
        match (self, term) {
            (Self::Name(own, place), Self::Name(name, _))
                if own == letter && !matches!(place[..], [] | [Self::Quoted(_)]) =>
            {
                Self::Name(name.clone(), place.clone())
            }
            (Self::Name(own, _), _) if own == letter => term.clone(),
            (Self::Call(function, arguments), _) => {
                Self::Call(function.clone(), arguments.iter().map(inner).collect())
            }
            (Self::Binary(operator, left, right), _) => {
                Self::binary(*operator, inner(left), inner(right))
            }
            _ => self.clone(),
        }
    }

    /// The members of a tuple, or the term itself.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::Call(function, members) if function == "tuple" => members,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_name(&self) -> Option<(&str, &[Term])> {
        match self {
            Self::Name(name, subscripts) => Some((name, subscripts)),
            _ => None,
        }
    }

    /// The numerator and the denominator of each exact fraction in it.
    pub fn fractions(&self) -> Vec<(&Self, &Self)> {
        match self {
            Self::Binary('/', above, below) => vec![(above, below)],
            Self::Binary(_, left, right) => [left.fractions(), right.fractions()].concat(),
            Self::Call(function, inner) if function != "floor" => {
                inner.iter().flat_map(Self::fractions).collect()
            }
            _ => Vec::new(),
        }
    }

    fn is_whole(&self) -> bool {
        self.fractions().is_empty()
    }

    /// What `⌊self⌋` or `⌈self⌉` stands for.
    pub fn in_floor(&self, rounding: Rounding) -> Option<Self> {
        Some(Self::call("floor", self.rounded(rounding)?))
    }

    /// The nearest whole number on that side, written with a `/` that rounds down. `None` if that
    /// would take a common denominator.
    fn rounded(&self, rounding: Rounding) -> Option<Self> {
        let opposite = match rounding {
            Rounding::Down => Rounding::Up,
            Rounding::Up => Rounding::Down,
        };
        match self {
            _ if self.is_whole() => Some(self.clone()),
            Self::Binary('/', above, below) if above.is_whole() && below.is_whole() => {
                let raised = match (rounding, below.constant()) {
                    (Rounding::Down, _) => *above.clone(),
                    (Rounding::Up, Some(below)) => above.plus(below.checked_sub(1)?),
                    (Rounding::Up, None) => {
                        Self::binary('+', *above.clone(), *below.clone()).plus(-1)
                    }
                };
                Some(Self::binary('/', raised, *below.clone()))
            }
            Self::Binary(sign @ ('+' | '-'), left, right)
                if left.is_whole() || right.is_whole() =>
            {
                let right = right.rounded(if *sign == '+' { rounding } else { opposite })?;
                Some(Self::binary(*sign, left.rounded(rounding)?, right))
            }
            Self::Call(function, inner) if function == "min" || function == "max" => {
                let inner = inner.iter().map(|term| term.rounded(rounding));
                Some(Self::Call(function.clone(), inner.collect::<Option<_>>()?))
            }
            _ => None,
        }
    }

    fn strength(&self) -> u8 {
        match self {
            Self::Binary('+' | '-', ..) => 1,
            Self::Binary('^', ..) => 3,
            Self::Binary(..) => 2,
            Self::Call(function, inner) if function == "floor" => inner[0].strength(),
            _ => 4,
        }
    }
}

/// In the format language.
impl std::fmt::Display for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(digits) => out.write_str(digits),
            Self::Name(name, places) => {
                out.write_str(name)?;
                places.iter().try_for_each(|place| write!(out, "[{place}]"))
            }
            Self::Quoted(text) => write!(out, "\"{text}\""),
            Self::Call(function, members) if function == "set" => {
                write!(out, "{{{}}}", listed(members))
            }
            Self::Call(function, inner) if function == "floor" => inner[0].fmt(out),
            Self::Call(function, arguments) => write!(out, "{function}({})", listed(arguments)),
            Self::Binary(operator, left, right) => {
                let shown = |term: &Self, is_bracketed: bool| match is_bracketed {
                    true => format!("({term})"),
                    false => term.to_string(),
                };
                let right = shown(right, right.strength() <= self.strength());
                match (operator, left.to_string().as_str()) {
                    ('-', "0") => write!(out, "-{right}"),
                    _ => write!(
                        out,
                        "{}{operator}{right}",
                        shown(
                            left,
                            left.strength() < self.strength() + u8::from(*operator == '^')
                        )
                    ),
                }
            }
            Self::Dots => out.write_str("…"),
        }
    }
}

pub fn listed(terms: &[Term]) -> String {
    terms
        .iter()
        .map(Term::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Chain {
    pub fn pair(left: Term, relation: char, right: Term) -> Self {
        Self {
            sides: vec![vec![left], vec![right]],
            relations: vec![relation],
        }
    }

    /// A statement's `/` is exact and the format's rounds down, so `n/2 ≤ k` needs rounding up, and
    /// `k = n/2` is `2k = n`. `None` if nothing so simple says the same.
    pub fn in_whole_numbers(mut self) -> Option<Self> {
        if let ([one, other], [relation @ ('=' | '≠')]) = (&self.sides[..], &self.relations[..])
            && let ([whole], [Term::Binary('/', above, below)])
            | ([Term::Binary('/', above, below)], [whole]) = (&one[..], &other[..])
        {
            let product = Term::binary('*', *below.clone(), whole.clone());
            return Self::pair(product, *relation, *above.clone()).in_whole_numbers();
        }
        for (at, side) in self.sides.iter_mut().enumerate() {
            let before = at.checked_sub(1).map(|before| self.relations[before]);
            let after = self.relations.get(at).copied();
            let suits = |on_left: &str, on_right: &str| {
                before.is_none_or(|relation| on_left.contains(relation))
                    && after.is_none_or(|relation| on_right.contains(relation))
            };
            for term in side.iter_mut().filter(|term| !term.is_whole()) {
                *term = match (suits("≥<", "≤>"), suits("≤>", "≥<")) {
                    (true, _) => term.rounded(Rounding::Up)?,
                    (_, true) => term.rounded(Rounding::Down)?,
                    _ => return None,
                };
            }
        }
        Some(self)
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.sides.iter().flatten()
    }

    /// Every single comparison that it makes.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, char, &Term)> {
        self.sides
            .windows(2)
            .zip(&self.relations)
            .flat_map(|(sides, &relation)| {
                sides[0]
                    .iter()
                    .flat_map(move |left| sides[1].iter().map(move |right| (left, relation, right)))
            })
    }
}

impl std::fmt::Display for Chain {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&listed(&self.sides[0]))?;
        for (relation, side) in self.relations.iter().zip(&self.sides[1..]) {
            let relation = match relation {
                '≤' => "<=",
                '≥' => ">=",
                '≠' => "!=",
                '∈' => "in",
                '<' => "<",
                '>' => ">",
                _ => "=",
            };
            write!(out, " {relation} {}", listed(side))?;
        }
        Ok(())
    }
}
