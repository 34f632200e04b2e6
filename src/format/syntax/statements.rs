//! Parses the lines and repetitions of a format.

use super::tokens::{Kind, Parser, Token};
use super::{Basis, Item, Mistake, Statement, Syntax, lexer, names_in, numbers, subscripts};

const MAX_FORMAT_CHARACTERS: usize = 20_000;
const MAX_NESTING: usize = 6;
const TIMES_EXAMPLE: &str = "m times: u v   or   t times { n; a[n] }";
const UNTIL_EXAMPLE: &str = r#"until "0 0": a b   or   until eof { n; a[n] }"#;
const LINE_EXAMPLE: &str = r#"n k; a[n]; q times: "1" x | "2" l r"#;

pub fn parse(text: &str, basis: Basis) -> Result<Syntax, Mistake> {
    let characters: Vec<_> = text.chars().take(MAX_FORMAT_CHARACTERS + 1).collect();
    if characters.len() > MAX_FORMAT_CHARACTERS {
        let cause = format!("a format has at most {MAX_FORMAT_CHARACTERS} characters");
        return Err(Mistake::new(MAX_FORMAT_CHARACTERS, cause, LINE_EXAMPLE));
    }
    let tokens = lexer::tokens(&characters, 0)?;
    numbers::check_commas(&tokens, &characters)?;
    numbers::check_dashes(&tokens)?;
    // What a subscript means depends on the names that the layout declares.
    let layout = parse_tokens(&tokens, &characters, basis)?.layout;
    let tokens = subscripts::resolve(&tokens, &names_in(&layout), &characters)?;
    parse_tokens(&tokens, &characters, basis)
}

fn parse_tokens(tokens: &[Token], characters: &[char], basis: Basis) -> Result<Syntax, Mistake> {
    let mut parser = Parser {
        characters,
        tokens,
        basis,
        next: 0,
        depth: 0,
        rules: Vec::new(),
    };
    let layout = parser.block(0)?;
    if parser.peek().is_some() {
        return Err(Mistake::new(
            parser.at(),
            "this `}` closes nothing",
            TIMES_EXAMPLE,
        ));
    }
    if layout.is_empty() {
        let cause = "the format names no line of the input";
        return Err(Mistake::new(0, cause, "n; a[n]; 1 <= n, a <= 100"));
    }
    Ok(Syntax {
        layout,
        rules: parser.rules,
        watched: Vec::new(),
        doubts: numbers::check_powers(tokens, characters)?,
    })
}

impl Parser<'_> {
    /// Statements up to a closing brace or the end.
    fn block(&mut self, nesting: usize) -> Result<Vec<Statement>, Mistake> {
        let mut statements = Vec::new();
        loop {
            while self.eat(&Kind::Break) {}
            if self.is_at_statement_end() {
                return Ok(statements);
            }
            statements.extend(self.statement(nesting)?);
        }
    }

    /// `None` for a rule, which is kept apart.
    fn statement(&mut self, nesting: usize) -> Result<Option<Statement>, Mistake> {
        let at = self.at();
        if self.eat(&Kind::Keyword("until")) {
            let sentinel = self.sentinel()?;
            let body = self.body(nesting + 1, UNTIL_EXAMPLE)?;
            return Ok(Some(Statement::Until { at, sentinel, body }));
        }
        let tokens = self.rest_of_statement();
        if tokens.iter().any(|token| token.kind == Kind::Defines) {
            self.production()?;
            return Ok(None);
        }
        if tokens
            .iter()
            .any(|token| token.kind == Kind::Keyword("times"))
        {
            let count = self.term()?;
            if !self.eat(&Kind::Keyword("times")) {
                return Err(self.expected("`times` after the count", "n m; m times: u v"));
            }
            let body = self.body(nesting + 1, TIMES_EXAMPLE)?;
            return Ok(Some(Statement::Times { count, body }));
        }
        if self.is_at_rule() {
            self.rule()?;
            return Ok(None);
        }
        self.line().map(Some)
    }

    /// Whether the statement holds a comparison, `in`, or a call that is not an array's length.
    fn is_at_rule(&self) -> bool {
        let mut open_brackets = 0;
        self.rest_of_statement().iter().any(|token| {
            match token.kind {
                Kind::Relation(_) | Kind::Keyword("in") => return true,
                Kind::Sign('(') => return open_brackets == 0,
                Kind::Sign('[') => open_brackets += 1,
                Kind::Sign(']') => open_brackets -= 1,
                _ => {}
            }
            false
        })
    }

    fn sentinel(&mut self) -> Result<Option<String>, Mistake> {
        let sentinel = match self.peek() {
            Some(Kind::Quoted(text)) => Some(Vec::from_iter(text.split_whitespace()).join(" ")),
            Some(Kind::Name(name)) if name.eq_ignore_ascii_case("eof") => None,
            _ => return Err(self.expected("`eof` or a last line in quotes", UNTIL_EXAMPLE)),
        };
        self.next += 1;
        Ok(sentinel)
    }

    fn body(&mut self, nesting: usize, example: &str) -> Result<Vec<Statement>, Mistake> {
        let at = self.at();
        if nesting > MAX_NESTING {
            let cause = format!("repetitions go at most {MAX_NESTING} deep");
            return Err(Mistake::new(at, cause, example));
        }
        let has_colon = self.eat_sign(':');
        let body = if self.eat_sign('{') {
            let body = self.block(nesting)?;
            if !self.eat_sign('}') {
                return Err(Mistake::new(at, "this `{` is not closed", example));
            }
            body
        } else if !has_colon {
            return Err(self.expected("`:` or `{`", example));
        } else if self.is_at_statement_end() {
            return Err(self.expected("the line that repeats", example));
        } else {
            Vec::from_iter(self.statement(nesting)?)
        };
        if body.is_empty() {
            let cause = "this repeats no line of the input; a rule needs a line of its own";
            return Err(Mistake::new(at, cause, "m times: u v; 1 <= u, v <= n"));
        }
        Ok(body)
    }

    fn line(&mut self) -> Result<Statement, Mistake> {
        let at = self.at();
        let mut alternatives = vec![self.items()?];
        while self.eat_sign('|') {
            alternatives.push(self.items()?);
        }
        Ok(Statement::Line { at, alternatives })
    }

    fn items(&mut self) -> Result<Vec<Item>, Mistake> {
        let mut items = Vec::new();
        loop {
            let at = self.at();
            match self.peek() {
                Some(Kind::Quoted(text)) => {
                    self.next += 1;
                    items.extend(
                        text.split_whitespace()
                            .map(|word| Item::Literal(word.into())),
                    );
                }
                Some(Kind::Name(name)) => {
                    self.next += 1;
                    let mut lengths = self.bracketed()?;
                    if lengths.len() > 1 {
                        let cause = "an array is one line; a grid repeats it";
                        return Err(Mistake::new(at, cause, format!("n times: {name}[m]")));
                    }
                    items.push(Item::Name {
                        name: name.clone(),
                        at,
                        length: lengths.pop(),
                    });
                }
                _ => return Err(self.expected("a name or a word in quotes", LINE_EXAMPLE)),
            }
            if self.is_at_statement_end() || self.peek() == Some(&Kind::Sign('|')) {
                return Ok(items);
            }
        }
    }
}
