//! Finds what each sentence of a statement means, or that it cannot be read.

use super::diagram;
use super::facts::{self, Fact};
use super::grammar::Grammar;
use super::matcher::{Matcher, Meaning};
use super::page::{Part, Sections};
use super::tokens::{self, Kind, Sentence, Token};
use std::cell::Cell;

/// A longer sentence is not read.
const MAX_TOKENS: usize = 300;
/// The steps that matching may take for the input and its constraints, and again for all the rest.
/// A sentence for which none are left is not read.
const FUEL: usize = 5_000_000;
/// Second tries stop after this many, so that later sentences still get their first.
const LENIENT_FUEL: usize = 3_000_000;

/// A sentence, or a part of one that stood in brackets.
#[derive(Debug)]
pub struct Clause {
    pub words: String,
    /// The whole sentence.
    pub sentence: String,
    pub place: Place,
    /// The likeliest first.
    pub meanings: Vec<Vec<Fact>>,
    /// Whether its meaning covers all that it says about the input.
    pub is_read: bool,
}

impl Clause {
    fn states_rule(&self) -> bool {
        self.is_read
            && self
                .meanings
                .first()
                .is_some_and(|facts| is_all_rules(facts))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub part: Part,
    pub paragraph: usize,
    pub sentence: usize,
}

#[derive(Default)]
pub struct Reading {
    pub clauses: Vec<Clause>,
    /// What is said of the answers, the limits and the kind of graph, each with its sentence.
    pub signs: Vec<(Fact, String)>,
}

pub fn read(sections: &Sections, grammar: &Grammar) -> Reading {
    let diagram = diagram::read(&sections.passages);
    let (for_input, for_rest) = (Cell::new(FUEL), Cell::new(FUEL));
    let mut reader = Reader {
        grammar,
        fuel: &for_rest,
        reading: Reading::default(),
        place: Place {
            part: Part::Story,
            paragraph: 0,
            sentence: 0,
        },
        has_diagram: diagram.is_some(),
    };
    if let Some(facts) = diagram {
        reader.place.part = Part::Input;
        let words = "the picture of the input";
        reader.push(words.to_owned(), words, vec![facts], true);
    }
    for passage in &sections.passages {
        reader.place.part = passage.part;
        reader.place.paragraph += 1;
        reader.fuel = if reader.is_binding() {
            &for_input
        } else {
            &for_rest
        };
        let is_diagram = passage.is_picture && passage.part == Part::Input && reader.has_diagram;
        if is_diagram || passage.part == Part::Other {
            continue;
        }
        for mut sentence in passage.text.lines().flat_map(tokens::sentences) {
            if sections.is_flattened {
                sentence.tokens = sentence.tokens.into_iter().flat_map(raised).collect();
            }
            reader.place.sentence += 1;
            reader.sentence(&sentence);
        }
    }
    reader.reading
}

/// Takes `105` for 10^5 and `231` for 2^31. Whether that is sure is decided with the samples.
fn raised(token: Token) -> Vec<Token> {
    let base = match token.text.parse::<u32>() {
        Ok(102..=109 | 1010..=1018) if token.kind == Kind::Number => 2,
        Ok(215..=219 | 228..=232 | 260..=264) if token.kind == Kind::Number => 1,
        _ => return vec![token],
    };
    let (base, exponent) = token.text.split_at(base);
    let piece = |kind, text: &str| Token {
        kind,
        text: text.into(),
        is_apart: false,
        ..token.clone()
    };
    let base = Token {
        is_apart: token.is_apart,
        ..piece(Kind::Number, base)
    };
    vec![base, piece(Kind::Sign, "^"), piece(Kind::Number, exponent)]
}

struct Reader<'a> {
    grammar: &'a Grammar,
    fuel: &'a Cell<usize>,
    reading: Reading,
    place: Place,
    has_diagram: bool,
}

impl Reader<'_> {
    /// Whether every sentence here may constrain the input.
    fn is_binding(&self) -> bool {
        matches!(self.place.part, Part::Input | Part::Constraints)
    }

    fn sentence(&mut self, sentence: &Sentence) {
        if sentence.tokens.len() <= MAX_TOKENS {
            self.read(sentence);
        }
        let has_promise = |tokens: &[Token]| {
            !Matcher::new(self.grammar, tokens, self.fuel)
                .search("promise")
                .is_empty()
        };
        let is_too_long = sentence.tokens.len() > MAX_TOKENS
            && (self.is_binding() || sentence.tokens.chunks(MAX_TOKENS).any(has_promise));
        if is_too_long || self.fuel.get() == 0 {
            self.push(sentence.text.clone(), &sentence.text, Vec::new(), false);
        }
    }

    fn read(&mut self, sentence: &Sentence) {
        let mut whole = Matcher::new(self.grammar, &sentence.tokens, self.fuel);
        let part = self.place.part;
        let mut signs = found(whole.search("sign"));
        if part == Part::Output {
            signs.extend(found(whole.search("output-sign")));
        }
        let mut hints = match part {
            Part::Story | Part::Input => found(whole.search("hint")),
            _ => Vec::new(),
        };
        let is_about_task = !whole.search("excuse").is_empty();
        hints.retain(|hint| !(is_about_task && matches!(hint, Fact::Doubt(_))));
        if !whole.search("permission").is_empty() {
            hints.retain(|hint| !hint.is_hint());
        }
        let is_promise =
            whole.search("no-promise").is_empty() && !whole.search("promise").is_empty();
        let is_suspect = is_promise
            || (part == Part::Story
                && !self.has_diagram
                && !is_about_task
                && !whole.search("suspect").is_empty());
        if self.is_binding() || is_suspect {
            let main = self.reading.clauses.len();
            self.binding(sentence, is_promise || part == Part::Constraints);
            // A rule that was understood leaves no doubt of what its words mean.
            if self.reading.clauses[main].states_rule() {
                hints.retain(|hint| !matches!(hint, Fact::Doubt(_)));
            }
        } else if part == Part::Story && !self.has_diagram {
            hints.extend(self.story(sentence));
        }
        if part == Part::Input && !self.has_diagram {
            hints.extend(found(whole.search("input-hint")));
        }
        if part == Part::Story {
            hints.extend(
                diagram::form(&sentence.tokens).or_else(|| diagram::command(&sentence.text)),
            );
        }
        if hints.iter().any(|hint| hint.is("form")) {
            hints.extend(found(whole.search("deed")));
        }
        if !hints.is_empty() {
            self.push(sentence.text.clone(), &sentence.text, vec![hints], true);
        }
        self.reading
            .signs
            .extend(signs.into_iter().map(|sign| (sign, sentence.text.clone())));
    }

    /// Every part of such a sentence is read, or reported. One that `must_state_rule` cannot be
    /// taken for a mere explanation.
    fn binding(&mut self, sentence: &Sentence, must_state_rule: bool) {
        let (mut main, asides) = lift_brackets(&sentence.tokens);
        let describes_lines = self.place.part == Part::Input && !self.has_diagram;
        let mut phrase = if describes_lines {
            "description"
        } else {
            "rule"
        };
        let form = diagram::form(&main).filter(|_| self.place.part == Part::Input);
        if let Some(Fact::Verb(_, words)) = &form {
            main.drain(..diagram::form_length(&main, words.len()));
            phrase = "after-form";
        }
        let mut meanings = self.meanings(&main, phrase);
        if meanings.is_empty() && !asides.is_empty() {
            meanings = self.meanings(&sentence.tokens, phrase);
            if !meanings.is_empty() {
                return self.push(sentence.text.clone(), &sentence.text, meanings, true);
            }
        }
        if meanings.is_empty() {
            meanings = self.lenient_meanings(&main, phrase);
        }
        if meanings.is_empty() && phrase == "description" && !must_state_rule {
            meanings = self.lenient_meanings(&main, "loose-description");
        }
        // Words that can be taken for a rule are not taken for a mere explanation.
        if let Some(at) = meanings.iter().position(|facts| is_all_rules(facts))
            && meanings[0].iter().all(Fact::is_hint)
        {
            meanings[..=at].rotate_right(1);
        }
        let says_nothing = meanings.iter().all(Vec::is_empty);
        if must_state_rule
            && says_nothing
            && !self.lenient_meanings(&main, "explanation").is_empty()
        {
            meanings.clear();
        }
        // A story that only has a promise in brackets is a story outside them.
        let is_story = !self.is_binding()
            && !asides.is_empty()
            && ["promise", "suspect"].iter().all(|sign| {
                Matcher::new(self.grammar, &main, self.fuel)
                    .search(sign)
                    .is_empty()
            });
        let is_read = !meanings.is_empty() || main.is_empty() || is_story;
        if !is_read && describes_lines {
            meanings = self.meanings(&main, "part-description");
        }
        if let Some(form) = form {
            let rest = meanings.into_iter().next().unwrap_or_default();
            let deeds = found(Matcher::new(self.grammar, &main, self.fuel).search("deed"));
            meanings = vec![[vec![form], rest, deeds].concat()];
        }
        self.push(sentence.text.clone(), &sentence.text, meanings, is_read);
        self.pair_with_earlier(&main);
        for aside in asides {
            let mut meanings = self.meanings(aside, "aside");
            if meanings.is_empty() {
                meanings = self.lenient_meanings(aside, "aside");
            }
            let is_read = !meanings.is_empty();
            self.push(spelled(aside), &sentence.text, meanings, is_read);
            self.pair_with_earlier(aside);
        }
    }

    /// A clause that starts with "that is" says the one before it again, so either may be the one
    /// that is understood. With an "and" in it, the earlier one may be said again only in part.
    fn pair_with_earlier(&mut self, tokens: &[Token]) {
        let is_restatement = !self.meanings(tokens, "restatement").is_empty();
        let [.., earlier, later] = &mut self.reading.clauses[..] else {
            return;
        };
        if !is_restatement || earlier.place.sentence + 1 < later.place.sentence {
            return;
        }
        let is_compound = [" and ", "며", "고 ", "고,"]
            .iter()
            .any(|joint| earlier.words.contains(joint));
        if earlier.states_rule() && later.meanings.is_empty() {
            later.is_read = true;
        } else if later.states_rule() && earlier.meanings.is_empty() && !is_compound {
            earlier.is_read = true;
        }
    }

    /// A story may give the bounds of a value, but most of its formulas speak of other things.
    fn story(&mut self, sentence: &Sentence) -> Vec<Fact> {
        let (main, asides) = lift_brackets(&sentence.tokens);
        let parts = asides
            .into_iter()
            .map(|aside| (aside, "aside"))
            .chain([(&main[..], "story-rule")]);
        let meanings =
            parts.filter_map(|(tokens, phrase)| self.meanings(tokens, phrase).into_iter().next());
        meanings
            .flatten()
            .map(|fact| Fact::Maybe(Box::new(fact)))
            .collect()
    }

    fn meanings(&self, tokens: &[Token], phrase: &str) -> Vec<Vec<Fact>> {
        parsed(Matcher::new(self.grammar, tokens, self.fuel).whole(phrase))
    }

    fn lenient_meanings(&self, tokens: &[Token], phrase: &str) -> Vec<Vec<Fact>> {
        if self.fuel.get() < FUEL - LENIENT_FUEL {
            return self.meanings(tokens, phrase);
        }
        let matcher = Matcher::new(self.grammar, tokens, self.fuel);
        parsed(matcher.lenient().whole(phrase))
    }

    fn push(&mut self, words: String, sentence: &str, meanings: Vec<Vec<Fact>>, is_read: bool) {
        self.reading.clauses.push(Clause {
            words,
            sentence: sentence.to_owned(),
            place: self.place,
            meanings,
            is_read,
        });
    }
}

fn is_all_rules(facts: &[Fact]) -> bool {
    !facts.is_empty() && facts.iter().all(Fact::is_rule)
}

fn parsed(meanings: Vec<Meaning>) -> Vec<Vec<Fact>> {
    let mut meanings: Vec<_> = meanings
        .iter()
        .filter_map(|meaning| facts::parse(meaning))
        .collect();
    meanings.dedup();
    meanings
}

fn found(meanings: Vec<Meaning>) -> Vec<Fact> {
    let mut facts = parsed(meanings).concat();
    facts.dedup();
    facts
}

/// Takes out what is in brackets and is more than a term: `(1 ≤ n ≤ 9)`, `(inclusive)`.
fn lift_brackets(tokens: &[Token]) -> (Vec<Token>, Vec<&[Token]>) {
    let (mut main, mut asides) = (Vec::<Token>::new(), Vec::new());
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let is_script = main.last().is_some_and(|last| last.is("_") || last.is("^"));
        let inside = enclosed(&tokens[at..]).filter(|_| token.is("(") && !is_script);
        let is_aside = |inside: &&[Token]| {
            inside
                .iter()
                .any(|token| token.is_relation() || matches!(token.kind, Kind::Word | Kind::Quoted))
        };
        match inside.filter(is_aside) {
            Some(inside) => {
                asides.push(inside);
                at += inside.len() + 2;
            }
            None => {
                main.push(token.clone());
                at += 1;
            }
        }
    }
    (main, asides)
}

/// What is between the first token and the bracket that closes it.
fn enclosed(tokens: &[Token]) -> Option<&[Token]> {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
    })?;
    tokens.get(1..end)
}

fn spelled(tokens: &[Token]) -> String {
    let words = tokens
        .iter()
        .flat_map(|token| [if token.is_apart { " " } else { "" }, &token.text]);
    words.collect::<String>().trim().to_owned()
}
