//! Turns a script into commands.

use super::lexer::{Token, tokens};
use super::value::{Operator, Value};
use anyhow::{Result, bail};
use std::cmp::Ordering;

/// Of blocks and of an expression's parts, which are followed by recursion.
const MAX_DEPTH: usize = 200;

type Relation = fn(Ordering) -> bool;

const RELATIONS: [(&str, Relation); 6] = [
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
];
/// Those that bind least come first.
const OPERATORS: [&[(&str, Operator)]; 3] = [
    &[("+", Operator::Plus), ("-", Operator::Minus)],
    &[
        ("*", Operator::Times),
        ("/", Operator::Over),
        ("%", Operator::Remainder),
    ],
    &[("^", Operator::Power)],
];

/// A place in [`Script::names`].
pub type Name = usize;

pub struct Script {
    pub lines: Vec<Line>,
    pub names: Vec<String>,
}

pub struct Line {
    pub number: usize,
    pub command: Command,
}

pub struct Variable {
    pub name: Name,
    pub indexes: Vec<Expr>,
}

pub enum Expr {
    Literal(Value),
    Variable(Variable),
    Arithmetic(Box<Expr>, Operator, Box<Expr>),
    Comparison(Box<Expr>, Relation, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    Length(Box<Expr>),
    IsAtEnd,
    NextIsAmong(Box<Expr>),
    Unique(Vec<Name>),
    InArray(Box<Expr>, Name),
}

pub struct Range {
    pub low: Expr,
    pub high: Expr,
}

pub struct Real {
    pub range: Range,
    pub decimals: Option<Range>,
    /// `None` if it may or may not.
    pub has_exponent: Option<bool>,
}

pub enum Duration {
    Times(Expr),
    While(Expr),
}

pub struct Loop {
    pub counter: Option<Variable>,
    pub duration: Duration,
    pub separator: Vec<Line>,
    pub body: Vec<Line>,
}

pub enum Command {
    Text(Expr),
    End,
    Integer(Range, Option<Variable>),
    Real(Box<Real>, Option<Variable>),
    Pattern(Expr, Option<Variable>),
    Assert(Expr),
    Set(Vec<(Variable, Expr)>),
    Unset(Vec<Name>),
    Loop(Box<Loop>),
    If(Expr, Vec<Line>, Vec<Line>),
}

struct Parser<'a> {
    /// The next one last.
    tokens: Vec<(Token<'a>, usize)>,
    line: usize,
    depth: usize,
    names: Vec<String>,
}

pub fn parse(script: &str) -> Result<Script> {
    let mut parser = Parser {
        tokens: tokens(script)?.into_iter().rev().collect(),
        line: 1,
        depth: 0,
        names: Vec::new(),
    };
    let mut lines = Vec::new();
    while !parser.tokens.is_empty() {
        lines.push(parser.line()?);
    }
    let names = parser.names;
    Ok(Script { lines, names })
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        let (token, line) = self.tokens.pop()?;
        self.line = line;
        Some(token)
    }

    fn is_at(&self, word: &str) -> bool {
        matches!(self.tokens.last(), Some((Token::Word(next), _)) if *next == word)
    }

    fn takes(&mut self, word: &str) -> bool {
        self.is_at(word) && self.next().is_some()
    }

    fn takes_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        Some(table.iter().find(|(word, _)| self.takes(word))?.1)
    }

    fn wants<T>(&self, what: &str) -> Result<T> {
        bail!("line {}: {what} was expected", self.line)
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.takes(word) {
            Ok(())
        } else {
            self.wants(word)
        }
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            bail!("line {}: it is nested over {MAX_DEPTH} deep", self.line);
        }
        Ok(())
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let inner = read(self)?;
        self.depth = depth;
        Ok(inner)
    }

    fn in_brackets<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let inner = self.nested(read)?;
        self.expect(")")?;
        Ok(inner)
    }

    fn after_comma<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.takes(",").then(|| read(self)).transpose()
    }

    fn list<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.takes(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn line(&mut self) -> Result<Line> {
        let Some(Token::Word(word)) = self.next() else {
            return self.wants("a command");
        };
        let number = self.line;
        let text = |text: &[u8]| Command::Text(Expr::Literal(Value::Text(text.into())));
        let command = match word {
            "SPACE" => text(b" "),
            "NEWLINE" => text(b"\n"),
            "EOF" => Command::End,
            "REP" | "REPI" | "WHILE" | "WHILEI" => self.repetition(word)?,
            "IF" => {
                let (condition, then) = (self.in_brackets(Self::condition)?, self.block()?);
                let otherwise = self.takes("ELSE").then(|| self.block()).transpose()?;
                self.expect("END")?;
                Command::If(condition, then, otherwise.unwrap_or_default())
            }
            "INT" | "FLOAT" | "FLOATP" | "STRING" | "REGEX" | "ASSERT" | "SET" | "UNSET" => {
                self.in_brackets(|parser| parser.arguments_of(word))?
            }
            _ => bail!("line {number}: {word} is no command here"),
        };
        Ok(Line { number, command })
    }

    fn arguments_of(&mut self, word: &str) -> Result<Command> {
        Ok(match word {
            "INT" => Command::Integer(self.range()?, self.after_comma(Self::variable)?),
            "STRING" => Command::Text(self.expression()?),
            "REGEX" => Command::Pattern(self.expression()?, self.after_comma(Self::variable)?),
            "ASSERT" => Command::Assert(self.condition()?),
            "SET" => Command::Set(self.list(Self::assignment)?),
            "UNSET" => Command::Unset(self.list(Self::name)?),
            _ => {
                let range = self.range()?;
                let decimals = match word {
                    "FLOATP" => self.expect(",").and_then(|()| self.range().map(Some))?,
                    _ => None,
                };
                let variable = self.after_comma(Self::variable)?;
                let has_exponent = self.after_comma(|parser| {
                    let notation = parser.takes_one_of(&[("FIXED", false), ("SCIENTIFIC", true)]);
                    notation.map_or_else(|| parser.wants("FIXED or SCIENTIFIC"), Ok)
                })?;
                let real = Real {
                    range,
                    decimals,
                    has_exponent,
                };
                Command::Real(Box::new(real), variable)
            }
        })
    }

    fn repetition(&mut self, word: &str) -> Result<Command> {
        let (counter, duration, separator) = self.in_brackets(|parser| {
            let mut counter = None;
            if word.ends_with('I') {
                counter = Some(parser.variable()?);
                parser.expect(",")?;
            }
            let duration = match word {
                "REP" | "REPI" => Duration::Times(parser.expression()?),
                _ => Duration::While(parser.condition()?),
            };
            Ok((counter, duration, parser.after_comma(Self::line)?))
        })?;
        let body = self.block()?;
        self.expect("END")?;
        Ok(Command::Loop(Box::new(Loop {
            counter,
            duration,
            separator: Vec::from_iter(separator),
            body,
        })))
    }

    fn block(&mut self) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while !(self.tokens.is_empty() || self.is_at("END") || self.is_at("ELSE")) {
            lines.push(self.nested(Self::line)?);
        }
        Ok(lines)
    }

    fn range(&mut self) -> Result<Range> {
        let low = self.expression()?;
        self.expect(",")?;
        let high = self.expression()?;
        Ok(Range { low, high })
    }

    fn assignment(&mut self) -> Result<(Variable, Expr)> {
        let variable = self.variable()?;
        self.expect("=")?;
        Ok((variable, self.expression()?))
    }

    fn name(&mut self) -> Result<Name> {
        let Some(Token::Name(name)) = self.next() else {
            return self.wants("a value or a name");
        };
        let known = self.names.iter().position(|known| known == name);
        Ok(known.unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        }))
    }

    fn variable(&mut self) -> Result<Variable> {
        let (name, mut indexes) = (self.name()?, Vec::new());
        if self.takes("[") {
            indexes = self.list(Self::expression)?;
            self.expect("]")?;
        }
        Ok(Variable { name, indexes })
    }

    /// Its signs bind as usual, as in the interpreter that Kattis's and BAPC's tools use.
    fn condition(&mut self) -> Result<Expr> {
        let left = self.conjunction()?;
        Ok(match self.takes("||") {
            true => Expr::Or(left.into(), self.nested(Self::condition)?.into()),
            false => left,
        })
    }

    fn conjunction(&mut self) -> Result<Expr> {
        let left = self.comparison()?;
        Ok(match self.takes("&&") {
            true => Expr::And(left.into(), self.nested(Self::conjunction)?.into()),
            false => left,
        })
    }

    fn comparison(&mut self) -> Result<Expr> {
        if self.takes("!") {
            return Ok(Expr::Not(self.nested(Self::comparison)?.into()));
        }
        let left = self.expression()?;
        Ok(match self.takes_one_of(&RELATIONS) {
            Some(relation) => Expr::Comparison(left.into(), relation, self.expression()?.into()),
            None => left,
        })
    }

    fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| parser.operations(&OPERATORS))
    }

    fn operations(&mut self, levels: &[&[(&str, Operator)]]) -> Result<Expr> {
        let Some((loosest, tighter)) = levels.split_first() else {
            return self.factor();
        };
        let mut left = self.operations(tighter)?;
        while let Some(operator) = self.takes_one_of(loosest) {
            self.deepen()?;
            left = Expr::Arithmetic(left.into(), operator, self.operations(tighter)?.into());
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Expr> {
        Ok(if self.is_at("(") {
            self.in_brackets(Self::condition)?
        } else if self.takes("-") {
            let power = self.nested(|parser| parser.operations(&OPERATORS[2..]))?;
            let zero = Expr::Literal(Value::Integer(0.into()));
            Expr::Arithmetic(zero.into(), Operator::Minus, power.into())
        } else if self.takes("ISEOF") {
            Expr::IsAtEnd
        } else if self.takes("STRLEN") {
            Expr::Length(self.in_brackets(Self::expression)?.into())
        } else if self.takes("MATCH") {
            Expr::NextIsAmong(self.in_brackets(Self::expression)?.into())
        } else if self.takes("UNIQUE") {
            Expr::Unique(self.in_brackets(|parser| parser.list(Self::name))?)
        } else if self.takes("INARRAY") {
            self.in_brackets(|parser| {
                let value = parser.expression()?;
                parser.expect(",")?;
                Ok(Expr::InArray(value.into(), parser.name()?))
            })?
        } else if let Some((Token::Literal(value), _)) = self.tokens.last().cloned() {
            self.next();
            Expr::Literal(value)
        } else {
            Expr::Variable(self.variable()?)
        })
    }
}
