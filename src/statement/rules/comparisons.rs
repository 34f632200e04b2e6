//! Rules from comparisons, among them those that mean an order, a choice or that values differ.

use super::names::{Reference, Scope, own};
use super::{Field, Rule};
use crate::statement::formula::{Chain, Term};

/// No value repeats within its row, or one of an earlier row.
pub fn distinct_in_grid(grid: &Field) -> Vec<Rule> {
    vec![
        Rule::property("distinct", vec![grid.term()]),
        Rule::property("not earlier", vec![grid.term(), grid.term()]),
    ]
}

impl Scope<'_> {
    /// Whether it only says over which places a rule runs, as `1 ≤ i < j ≤ n` does.
    pub fn is_range_of_places(&self, chain: &Chain) -> bool {
        let names: Vec<_> = chain.terms().flat_map(Term::names).collect();
        let is_index = |letter: &str| {
            letter.trim_end_matches('\'').len() == 1
                && !self.is_declared(letter)
                && self.references(&Term::name(letter)).is_empty()
        };
        let is_single = |letter: &str| {
            self.references(&Term::name(letter))
                .iter()
                .all(|found| !found.field.is_array)
        };
        names
            .iter()
            .any(|(letter, _)| is_index(letter) && self.subscripts.contains(*letter))
            && chain.pairs().all(|(left, _, right)| {
                [left, right]
                    .iter()
                    .any(|term| term.names().any(|(letter, _)| is_index(letter)))
            })
            && names.iter().all(|(letter, places)| {
                is_index(letter)
                    || (is_single(letter) && (places.is_empty() || chain.relations.len() > 1))
            })
    }

    pub fn comparison(&self, chain: &Chain) -> Option<Vec<Rule>> {
        if self.is_range_of_places(chain) {
            return Some(Vec::new());
        }
        if let Some(at) = chain.sides.iter().position(|side| *side == [Term::Dots]) {
            return self.order(chain, at);
        }
        match (&chain.sides[..], &chain.relations[..]) {
            ([subjects, set], ['∈']) => match &set[..] {
                [Term::Call(function, options)] if function == "set" => {
                    self.among(subjects, options)
                }
                _ => None,
            },
            ([subjects, options], ['=']) if options.len() > 1 => self.among(subjects, options),
            ([left, right], ['≠'])
                if let ([left], [right]) = (&left[..], &right[..])
                    && (left.members().len() > 1 || self.are_apart(left, right)) =>
            {
                self.difference(left.members(), right.members())
            }
            ([left, right], ['≠'])
                if let ([left], [right]) = (&left[..], &right[..])
                    && let Some(rules) = self.apart_in_all_places(left, right) =>
            {
                Some(rules)
            }
            _ if let Some(digits) = self.digits(chain) => Some(digits),
            // A character is quoted, even a digit.
            ([elements, value], ['='])
                if let [Term::Number(digit)] = &value[..]
                    && elements.iter().all(|element| {
                        self.reference(element)
                            .is_some_and(|found| found.field.is_word)
                    }) =>
            {
                let sides = vec![elements.clone(), vec![Term::Quoted(digit.clone())]];
                Some(vec![Rule::Chain(self.chain(&Chain {
                    sides,
                    relations: vec!['='],
                })?)])
            }
            _ => Some(vec![Rule::Chain(self.chain(&self.with_sums(chain)?)?)]),
        }
    }

    /// `a_1 + a_2 + … + a_n` is a sum.
    fn with_sums(&self, chain: &Chain) -> Option<Chain> {
        fn addends(term: &Term) -> Vec<Term> {
            match term {
                Term::Binary('+', left, right) => [addends(left), addends(right)].concat(),
                _ => vec![term.clone()],
            }
        }
        let mut chain = chain.clone();
        for term in chain.sides.iter_mut().flatten() {
            let addends = addends(term);
            if addends.len() > 2 && addends.contains(&Term::Dots) {
                let [length] = &self
                    .chain(&Chain {
                        sides: vec![addends],
                        relations: Vec::new(),
                    })?
                    .sides[0]
                    .clone()[..]
                else {
                    return None;
                };
                let field = self
                    .fields
                    .iter()
                    .find(|field| *length == field.term() || *length == field.len())?;
                *term = Term::call(
                    "sum",
                    if field.is_word {
                        Term::call("len", own(field))
                    } else {
                        own(field)
                    },
                );
            }
        }
        Some(chain)
    }

    /// Whether they are one field at two places that run apart: `a_i` and `a_j`.
    pub fn are_apart(&self, left: &Term, right: &Term) -> bool {
        let (Some(left), Some(right)) = (self.reference(left), self.reference(right)) else {
            return false;
        };
        let (Some((last, outer)), Some((other_last, other_outer))) =
            (left.places.split_last(), right.places.split_last())
        else {
            return false;
        };
        std::ptr::eq(left.field, right.field)
            && left.places.len() == left.field.levels
            && outer == other_outer
            && last != other_last
            && self.is_index(last)
            && self.is_index(other_last)
    }

    /// `a_i ≠ b_j`, `a_{i,j} ≠ a_{k,l}`, or `{u_i, v_i} ≠ {u_j, v_j}`.
    fn apart_in_all_places(&self, left: &Term, right: &Term) -> Option<Vec<Rule>> {
        if let (Term::Call(set, ends), Term::Call(_, others)) = (left, right) {
            let reversed = Vec::from_iter(others.iter().rev().cloned());
            return self.difference(ends, &reversed).filter(|_| set == "set");
        }
        let (one, other) = (self.reference(left)?, self.reference(right)?);
        let runs_alone = |own: &Reference, rival: &Reference| {
            let is_free = |place| self.is_index(place) && !rival.places.contains(place);
            own.field.levels > 0
                && own.places.len() == own.field.levels
                && own.places.iter().all(is_free)
        };
        (runs_alone(&one, &other) && runs_alone(&other, &one)).then_some(())?;
        let mut fields = [one.field, other.field];
        fields.sort_by_key(|field| std::cmp::Reverse(field.row));
        match fields[0].row == fields[1].row {
            true => std::ptr::eq(fields[0], fields[1]).then(|| distinct_in_grid(fields[0])),
            false => Some(vec![Rule::property(
                "not earlier",
                fields.map(Field::term).to_vec(),
            )]),
        }
    }

    pub fn difference(&self, left: &[Term], right: &[Term]) -> Option<Vec<Rule>> {
        (left.len() == right.len()).then_some(())?;
        let names = || {
            Some(
                self.wholes(left)?
                    .iter()
                    .map(|field| field.term())
                    .collect(),
            )
        };
        if left
            .iter()
            .zip(right)
            .all(|(left, right)| self.are_apart(left, right))
        {
            return Some(vec![Rule::property("distinct", names()?)]);
        }
        if left
            .iter()
            .zip(right.iter().rev())
            .all(|(left, right)| self.are_apart(left, right))
        {
            return Some(vec![Rule::property("simple", names()?)]);
        }
        let differs = |(left, right): (&Term, &Term)| {
            Some(vec![self.chain(&Chain::pair(
                left.clone(),
                '≠',
                right.clone(),
            ))?])
        };
        Some(vec![Rule::Either(
            left.iter().zip(right).map(differs).collect::<Option<_>>()?,
        )])
    }

    /// `1 ≤ a_1 < a_2 < … < a_n ≤ 9`, with its dots at `dots`.
    fn order(&self, chain: &Chain, dots: usize) -> Option<Vec<Rule>> {
        let element = |at: usize| match &chain.sides.get(at)?[..] {
            [term] => self
                .reference(term)
                .filter(|found| !found.places.is_empty()),
            _ => None,
        };
        let field = element(dots.checked_sub(1)?)?.field;
        let is_its =
            |at: &usize| element(*at).is_some_and(|found| std::ptr::eq(found.field, field));
        let start = (0..dots).rev().take_while(is_its).last()?;
        let end = (dots + 1..chain.sides.len()).take_while(is_its).last()?;
        let relation = chain.relations[dots];
        let is_uniform = chain.relations[start..end]
            .iter()
            .all(|other| *other == relation);
        let has_others = (0..start)
            .chain(end + 1..chain.sides.len())
            .any(|at| element(at).is_some());
        (is_uniform && !has_others && !field.is_word).then_some(())?;
        let at = |place: Term| Term::Name(field.slot.name.clone(), vec![place]);
        let mut rules = vec![Rule::Chain(Chain::pair(
            at(Term::name("i")),
            relation,
            at(Term::name("i").plus(1)),
        ))];
        let mut bounds = Chain {
            sides: [
                &chain.sides[..start],
                &[vec![own(field)]],
                &chain.sides[end + 1..],
            ]
            .concat(),
            relations: [&chain.relations[..start], &chain.relations[end..]].concat(),
        };
        // `0 = a_1 < …` fixes one element, and bounds the others.
        for (outer, own) in [
            (start.checked_sub(1), start.wrapping_sub(1)),
            (Some(end), start),
        ] {
            if let Some(outer) = outer.filter(|&outer| chain.relations.get(outer) == Some(&'=')) {
                let fixed = Chain {
                    sides: chain.sides[outer..outer + 2].to_vec(),
                    relations: vec!['='],
                };
                rules.push(Rule::Chain(self.chain(&fixed)?));
                bounds.relations[own] = if "<≤".contains(relation) {
                    '≤'
                } else {
                    '≥'
                };
            }
        }
        if !bounds.relations.is_empty() {
            rules.push(Rule::Chain(self.chain(&bounds)?));
        }
        Some(rules)
    }

    /// `0 ≤ a_{i,j} ≤ 9`, of a word's characters.
    fn digits(&self, chain: &Chain) -> Option<Vec<Rule>> {
        let ([low, subjects, high], ['≤', '≤']) = (&chain.sides[..], &chain.relations[..])
        else {
            return None;
        };
        let digit = |side: &[Term]| side[0].constant().filter(|digit| (0..=9).contains(digit));
        let range = [
            Term::number(digit(low)?),
            Term::Dots,
            Term::number(digit(high)?),
        ];
        self.wholes(subjects)?
            .iter()
            .all(|field| field.is_word)
            .then(|| self.characters(subjects, &range))?
    }

    /// Each subject is one of the options. For a word of many characters, each of those is.
    pub fn among(&self, subjects: &[Term], options: &[Term]) -> Option<Vec<Rule>> {
        if let [formula @ Term::Binary(..)] = subjects {
            let equation = |option: &Term| {
                Some(vec![self.chain(&Chain::pair(
                    formula.clone(),
                    '=',
                    option.clone(),
                ))?])
            };
            return Some(vec![Rule::Either(
                options.iter().map(equation).collect::<Option<_>>()?,
            )]);
        }
        let mut rules = Vec::new();
        for field in self.wholes(subjects)? {
            let spelled: Vec<String> = options
                .iter()
                .map(|option| match option {
                    Term::Quoted(text) => text.clone(),
                    _ => option.to_string(),
                })
                .collect();
            let subject = [own(field)];
            if field.is_word && spelled.iter().all(|option| option.chars().count() == 1) {
                rules.extend(self.characters(&subject, options)?);
                let is_single = !field.is_joined
                    && field
                        .seen
                        .values
                        .iter()
                        .all(|value| value.chars().count() == 1);
                let is_whole = subjects
                    .iter()
                    .filter_map(|subject| self.reference(subject))
                    .all(|found| found.places.len() <= field.levels);
                rules.extend(
                    (is_single && is_whole)
                        .then(|| Rule::Chain(Chain::pair(field.len(), '=', Term::number(1)))),
                );
            } else if let ([first, .., Term::Dots, last], false) = (options, field.is_word) {
                let steps_by_one = options[1] == Term::Dots || options[1] == first.plus(1);
                let sides = vec![vec![first.clone()], subject.to_vec(), vec![last.clone()]];
                rules.push(Rule::Chain(
                    self.chain(&Chain {
                        sides,
                        relations: vec!['≤', '≤'],
                    })
                    .filter(|_| steps_by_one)?,
                ));
            } else {
                let option = |(option, text): (&Term, String)| match (field.is_word, option) {
                    (true, Term::Dots) => Term::Dots,
                    (true, _) => Term::Quoted(text),
                    (false, Term::Quoted(_)) => text
                        .parse()
                        .map_or_else(|_| Term::name(&text), Term::number),
                    (false, _) => option.clone(),
                };
                let set = Term::Call(
                    "set".to_owned(),
                    options.iter().zip(spelled).map(option).collect(),
                );
                rules.push(Rule::Chain(self.chain(&Chain::pair(
                    own(field),
                    '∈',
                    set,
                ))?));
            }
        }
        Some(rules)
    }

    /// Each piece is a character, or a range: `"a-z"`, or two characters with dots between.
    pub fn characters(&self, subjects: &[Term], pieces: &[Term]) -> Option<Vec<Rule>> {
        let mut class: Vec<char> = Vec::new();
        for (at, piece) in pieces.iter().enumerate() {
            let text = match piece {
                Term::Dots => continue,
                Term::Quoted(text) => text.clone(),
                _ => piece.to_string(),
            };
            match text.chars().collect::<Vec<_>>()[..] {
                [last] if at > 0 && pieces[at - 1] == Term::Dots => {
                    class.extend(*class.last()?..=last)
                }
                [only] => class.push(only),
                [first, '-', last] => class.extend(first..=last),
                _ => return None,
            }
        }
        (class.len() < 1000 && class.iter().all(char::is_ascii_graphic)).then_some(())?;
        let rule = |field: &Field| {
            field
                .is_word
                .then(|| Rule::Characters(field.slot.name.clone(), class.iter().copied().collect()))
        };
        self.wholes(subjects)?.into_iter().map(rule).collect()
    }
}
