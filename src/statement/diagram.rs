//! Reads the picture of the input that AtCoder gives, and the forms of queries.

use super::facts::Fact;
use super::formula::Term;
use super::page::{Part, Passage};
use super::parser::Parser;
use super::tokens::{self, Kind, Token};

type Line = Vec<Term>;

/// Names that stand for a part which another picture shows.
const PLACEHOLDERS: &[&str] = &[
    "case",
    "test",
    "testcase",
    "query",
    "event",
    "operation",
    "op",
];

pub fn read(passages: &[Passage]) -> Option<Vec<Fact>> {
    let mut input = passages
        .iter()
        .filter(|passage| passage.part == Part::Input);
    let introduction =
        input.find(|passage| passage.is_picture || passage.text.contains("format"))?;
    if !introduction.is_picture && !introduction.text.to_lowercase().contains("standard input") {
        return None;
    }
    let pictures = [introduction]
        .into_iter()
        .chain(input)
        .filter(|passage| passage.is_picture);
    let pictures: Vec<Vec<Line>> = pictures
        .map(|picture| lines(&picture.text))
        .collect::<Option<_>>()?;
    let (main, others) = pictures.split_first()?;
    let mut facts = Vec::new();
    // "The first line is: T. Then T cases follow, each in this format: …"
    if let ([only], [case]) = (main.as_slice(), others) {
        facts.extend([
            Fact::verb("line", Vec::new()),
            item(only),
            Fact::verb("block", only[..1].to_vec()),
        ]);
        describe(case, &[], &mut facts)?;
    } else {
        describe(main, others, &mut facts)?;
    }
    Some(facts)
}

fn lines(picture: &str) -> Option<Vec<Line>> {
    let mut lines: Vec<Line> = picture.lines().map(terms).collect::<Option<_>>()?;
    lines.retain(|line| !line.is_empty());
    lines.dedup_by(|line, earlier| line == earlier && is_dots(line));
    Some(lines)
}

fn terms(line: &str) -> Option<Line> {
    let tokens = tokens::split(&format!("${}$", line.replace('$', " ")));
    let mut parser = Parser::new(&tokens, 0);
    let mut terms = Vec::new();
    while parser.peek().is_some() {
        let is_dots = ["⋮", ":", "."].iter().any(|dots| parser.eat(dots));
        let term = if is_dots { Term::Dots } else { parser.atom()? };
        if term != Term::Dots || terms.last() != Some(&term) {
            terms.push(term);
        }
    }
    // `query 1` has lost its subscript.
    if let [Term::Name(name, places), place] = &terms[..]
        && PLACEHOLDERS.contains(&name.to_lowercase().as_str())
        && places.is_empty()
    {
        return Some(vec![Term::Name(name.clone(), vec![place.clone()])]);
    }
    Some(terms)
}

fn is_dots(line: &Line) -> bool {
    *line == [Term::Dots]
}

fn item(line: &[Term]) -> Fact {
    Fact::verb("item", [&[Term::name("NONE")], line].concat())
}

fn names(line: &Line) -> Vec<&str> {
    let mut names: Vec<_> = line
        .iter()
        .filter_map(|term| Some(term.as_name()?.0))
        .collect();
    names.dedup();
    names
}

fn describe(lines: &[Line], others: &[Vec<Line>], facts: &mut Vec<Fact>) -> Option<()> {
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        if let Some((block, length)) = block(&lines[at..]) {
            facts.extend(block);
            at += length;
            continue;
        }
        let alike = lines[at..]
            .iter()
            .take_while(|other| names(other) == names(line))
            .count();
        let last = lines.get(at + alike).filter(|next| is_dots(next)).map(|_| {
            let after = lines[at + alike + 1..]
                .iter()
                .take_while(|other| names(other) == names(line));
            at + alike + after.count()
        });
        let Some(last) = last else {
            facts.extend([Fact::verb("line", Vec::new()), item(line)]);
            at += 1;
            continue;
        };
        let (first, count, row) = repetition(line, &lines[last])?;
        let is_placeholder = matches!(names(line)[..], [name] if PLACEHOLDERS.contains(&name.to_lowercase().as_str()));
        let is_query = names(line)
            .iter()
            .any(|name| name.to_lowercase().contains("query"));
        match others {
            [case] if is_placeholder && !is_query => {
                facts.push(Fact::verb("block", vec![count]));
                describe(case, &[], facts)?;
            }
            _ if is_placeholder => {
                facts.push(Fact::verb("lines", vec![count]));
                facts.extend(
                    others
                        .iter()
                        .flatten()
                        .map(|form| Fact::verb("form", form.clone())),
                );
            }
            _ => facts.extend([Fact::verb("lines", vec![count, first]), item(&row)]),
        }
        at = last + 1;
    }
    Some(())
}

/// Two lines that repeat together, as in `K_1`, `A_{1,1} … A_{1,K_1}`, `⋮`, `K_N`, `A_{N,1} … A_{N,K_N}`.
/// Also gives how many lines that takes in the picture.
fn block(lines: &[Line]) -> Option<(Vec<Fact>, usize)> {
    let dots = lines
        .iter()
        .position(is_dots)
        .filter(|dots| dots % 2 == 0 && *dots > 0)?;
    let (first, last) = (&lines[..2], lines.get(dots + 1..dots + 3)?);
    let is_alike = |pair: &[Line]| pair.iter().map(names).eq(first.iter().map(names));
    (names(&first[0]) != names(&first[1]) && lines[..dots].chunks(2).chain([last]).all(is_alike))
        .then_some(())?;
    let (_, count, head) = repetition(&first[0], &last[0])?;
    let (_, _, body) = repetition(&first[1], &last[1])?;
    let line = || Fact::verb("line", Vec::new());
    Some((
        vec![
            Fact::verb("block", vec![count]),
            line(),
            item(&head),
            line(),
            item(&body),
        ],
        dots + 3,
    ))
}

/// From the first and the last line: the first subscript, how many lines, and the `i`-th line.
fn repetition(first: &Line, last: &Line) -> Option<(Term, Term, Line)> {
    let is_joined = first.iter().any(|term| {
        term.as_name()
            .is_some_and(|(_, subscripts)| are_joined(subscripts))
    });
    let apart = |line: &Line| -> Line {
        let apart = |term: &Term| match term {
            Term::Name(name, subscripts) if is_joined => Term::Name(
                name.clone(),
                subscripts.iter().flat_map(taken_apart).collect(),
            ),
            _ => term.clone(),
        };
        line.iter().map(apart).collect()
    };
    let (first, last) = (apart(first), apart(last));
    let (from, to) = (first.first()?.as_name()?.1, last.first()?.as_name()?.1);
    let (from, to) = from.iter().zip(to).find(|(from, to)| from != to)?;
    let mut row = last.iter().map(|term| replaced(term, to)).collect::<Line>();
    // The last line of a triangle may be too short to show its dots.
    if first.contains(&Term::Dots) && !row.contains(&Term::Dots) {
        return None;
    }
    if is_joined && row.len() == first.len() {
        row = first.iter().map(|term| replaced(term, from)).collect();
    }
    Some((from.clone(), to.plus(1 - from.constant()?), row))
}

/// Whether two subscripts are written with nothing between, as in `A_{11}`.
fn are_joined(subscripts: &[Term]) -> bool {
    matches!(subscripts, [Term::Number(digits)] if ["11", "00", "12"].contains(&digits.as_str()))
}

pub fn taken_apart(subscript: &Term) -> Vec<Term> {
    match subscript {
        Term::Binary('*', left, right) => [taken_apart(left), taken_apart(right)].concat(),
        Term::Number(digits) => digits
            .chars()
            .map(|digit| Term::Number(digit.into()))
            .collect(),
        // The lexer takes `i1` for `i_1`.
        Term::Name(letter, inner) if letter == "i" && !inner.is_empty() => {
            [&[Term::name(letter)], &inner[..]].concat()
        }
        Term::Name(letters, inner) => {
            let mut names: Vec<_> = letters
                .chars()
                .map(|letter| Term::Name(letter.into(), Vec::new()))
                .collect();
            if let Some(Term::Name(_, last)) = names.last_mut() {
                last.clone_from(inner);
            }
            names
        }
        _ => vec![subscript.clone()],
    }
}

/// With `i` for the first subscript that is `place`, also within the other subscripts.
fn replaced(term: &Term, place: &Term) -> Term {
    let Term::Name(name, subscripts) = term else {
        return term.clone();
    };
    let mut subscripts: Vec<_> = subscripts
        .iter()
        .map(|inner| replaced(inner, place))
        .collect();
    if let Some(own) = subscripts.iter_mut().find(|own| *own == place) {
        *own = Term::name("i");
    }
    Term::Name(name.clone(), subscripts)
}

/// The form of a query with which a sentence starts: `1 l r: add …`, `"2 x" — print …`.
pub fn form(sentence: &[Token]) -> Option<Fact> {
    let sentence = &sentence[label_length(sentence)..];
    let first = sentence.first()?;
    let (words, next) = match first.kind {
        Kind::Quoted => (form_words(&first.text)?, sentence.get(1)),
        _ => {
            let mut parser = Parser::new(sentence, 0);
            let mut words = vec![parser.atom().filter(|_| first.kind == Kind::Number)?];
            words.extend(std::iter::from_fn(|| {
                parser
                    .peek()
                    .filter(|next| next.is_name() && next.is_apart)
                    .and_then(|_| parser.atom())
            }));
            (words, parser.peek())
        }
    };
    let is_set_off = next.is_none_or(|next| {
        [":", "—", "-", "(", ",", ";"]
            .iter()
            .any(|mark| next.is(mark))
            || (words.len() > 2 && first.kind == Kind::Quoted)
    });
    let (keyword, names) = words.split_first()?;
    let keyword = match keyword {
        Term::Number(word) | Term::Quoted(word) => word,
        Term::Name(word, subscripts)
            if subscripts.is_empty()
                && (word.len() > 1
                    || first.kind == Kind::Quoted && word.starts_with(char::is_uppercase)) =>
        {
            word
        }
        _ => return None,
    };
    let is_form = is_set_off
        && names.iter().all(|name| name.as_name().is_some())
        && (!names.is_empty() || next.is_some_and(|next| next.is(":") || next.is("—")));
    is_form.then(|| Fact::verb("form", [&[Term::Quoted(keyword.clone())], names].concat()))
}

/// The form of a query that a story gives in plain letters: `push_back X: …`.
pub fn command(sentence: &str) -> Option<Fact> {
    let mut words = sentence.split_once(':')?.0.split_whitespace();
    let is_keyword =
        |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let keyword = Term::Quoted(words.next().filter(is_keyword)?.to_owned());
    let name = |word: &str| {
        word.parse()
            .is_ok_and(|it: char| it.is_ascii_alphabetic())
            .then(|| Term::name(word))
    };
    let names: Vec<_> = words.map(name).collect::<Option<_>>()?;
    Some(Fact::verb("form", [vec![keyword], names].concat()))
}

/// A form's first word may be a sign, as in `+ x`.
fn form_words(form: &str) -> Option<Line> {
    let (first, rest) = form.trim().split_once(' ').unwrap_or((form.trim(), ""));
    match first.len() == 1 && "+-?!=".contains(first) && !rest.is_empty() {
        true => Some([vec![Term::Quoted(first.to_owned())], terms(rest)?].concat()),
        false => terms(form),
    }
}

/// `Type 1:` may come before a form.
fn label_length(sentence: &[Token]) -> usize {
    match sentence {
        [word, number, mark, next, ..]
            if (word.is("type") || word.is("query"))
                && number.kind == Kind::Number
                && mark.is(":")
                && next.kind != Kind::Word =>
        {
            3
        }
        _ => 0,
    }
}

/// How many tokens the form of this many words takes.
pub fn form_length(sentence: &[Token], words: usize) -> usize {
    let mut parser = Parser::new(sentence, label_length(sentence));
    let is_quoted = parser
        .peek()
        .is_some_and(|first| first.kind == Kind::Quoted);
    for _ in 0..if is_quoted { 1 } else { words } {
        parser.atom();
    }
    parser.at
}
