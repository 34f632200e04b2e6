//! Follows a script through one input.

use super::numbers;
use super::parser::{Command, Duration, Expr, Line, Loop, Name, Range, Real, Script, Variable};
use super::pattern::Patterns;
use super::value::Value;
use crate::model::{Cancel, text};
use dashu_int::IBig;
use smallvec::SmallVec;
use std::collections::{HashMap, HashSet};

const TURNS_BETWEEN_LOOKS: usize = 4096;
const LONGEST_COMPLAINT: usize = 200;

pub enum Stop {
    Refused(String),
    Cancelled,
}

impl<Words: Into<String>> From<Words> for Stop {
    fn from(words: Words) -> Self {
        Self::Refused(words.into())
    }
}

type Indexes = SmallVec<[IBig; 1]>;

/// All that goes by one name.
#[derive(Default)]
struct Store {
    scalar: Option<Value>,
    cells: HashMap<Indexes, Value>,
    /// How often each value is in the cells; kept once `INARRAY` has asked.
    counts: Option<HashMap<Value, usize>>,
}

impl Store {
    fn set(&mut self, indexes: Indexes, value: Value) {
        if indexes.is_empty() {
            self.scalar = Some(value);
            return;
        }
        let old = self.cells.insert(indexes, value.clone());
        if let Some(counts) = &mut self.counts {
            *counts.entry(value).or_default() += 1;
            if let Some(count) = old.and_then(|old| counts.get_mut(&old)) {
                *count -= 1;
            }
        }
    }

    fn has(&mut self, wanted: &Value) -> bool {
        let counts = self.counts.get_or_insert_with(|| {
            let mut counts = HashMap::new();
            for value in self.cells.values() {
                *counts.entry(value.clone()).or_default() += 1;
            }
            counts
        });
        counts.get(wanted).is_some_and(|&count| count > 0)
    }
}

pub struct Machine<'a> {
    script: &'a Script,
    patterns: &'a Patterns,
    input: &'a [u8],
    /// What has yet to be read of the input.
    rest: &'a [u8],
    stores: Vec<Store>,
    /// The script's.
    line: usize,
    turns: usize,
    cancel: &'a Cancel,
}

impl<'a> Machine<'a> {
    pub fn new(
        script: &'a Script,
        patterns: &'a Patterns,
        input: &'a str,
        cancel: &'a Cancel,
    ) -> Self {
        Self {
            script,
            patterns,
            input: input.as_bytes(),
            rest: input.as_bytes(),
            stores: script.names.iter().map(|_| Store::default()).collect(),
            line: 1,
            turns: 0,
            cancel,
        }
    }

    pub fn run(mut self) -> Result<(), Stop> {
        let result = self.follow(&self.script.lines);
        match result.and_then(|()| self.obey(&Command::End)) {
            Err(Stop::Refused(reason)) => {
                let read = &self.input[..self.input.len() - self.rest.len()];
                let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
                Err(Stop::Refused(format!(
                    "line {line} of the input, at line {} of the script: {}",
                    self.line,
                    text::clip(&reason, LONGEST_COMPLAINT)
                )))
            }
            other => other,
        }
    }

    fn follow(&mut self, lines: &[Line]) -> Result<(), Stop> {
        lines.iter().try_for_each(|line| {
            self.line = line.number;
            self.obey(&line.command)
        })
    }

    fn obey(&mut self, command: &Command) -> Result<(), Stop> {
        match command {
            Command::Text(expr) => {
                let wanted = self.value_of(expr)?;
                let after = self.rest.strip_prefix(wanted.text()?);
                self.rest = after.ok_or_else(|| format!("{wanted} was expected"))?;
            }
            Command::End if self.rest.is_empty() => {}
            Command::End => Err("the input should end here")?,
            Command::Integer(range, variable) => {
                let (integer, length) = numbers::scan_integer(self.rest)?;
                let value = Value::Integer(integer);
                self.check_range(&value, range, variable.as_ref())?;
                self.take(length, variable, value)?;
            }
            Command::Real(real, variable) => self.read_real(real, variable)?,
            Command::Pattern(expr, variable) => {
                let pattern = self.value_of(expr)?;
                let length = self.patterns.longest_match(pattern.text()?, self.rest)?;
                let length =
                    length.ok_or_else(|| format!("it does not match the pattern {pattern}"))?;
                self.take(length, variable, Value::Text(self.rest[..length].into()))?;
            }
            Command::Assert(condition) if self.holds(condition)? => {}
            Command::Assert(_) => Err("an assertion fails")?,
            Command::Set(assignments) => {
                for (variable, expr) in assignments {
                    let value = self.value_of(expr)?;
                    self.set(variable, value)?;
                }
            }
            Command::Unset(names) => names
                .iter()
                .for_each(|&name| self.stores[name] = Store::default()),
            Command::Loop(repetition) => self.repeat(repetition)?,
            Command::If(condition, then, _) if self.holds(condition)? => self.follow(then)?,
            Command::If(_, _, otherwise) => self.follow(otherwise)?,
        }
        Ok(())
    }

    fn repeat(&mut self, repetition: &Loop) -> Result<(), Stop> {
        let times = match &repetition.duration {
            Duration::Times(count) => self.value_of(count)?.count()?,
            Duration::While(_) => usize::MAX,
        };
        for turn in 0..=times {
            if let Some(counter) = &repetition.counter {
                self.set(counter, Value::Integer(turn.into()))?;
            }
            let goes_on = match &repetition.duration {
                Duration::Times(_) => turn < times,
                Duration::While(condition) => self.holds(condition)?,
            };
            self.turns += 1;
            if self.turns.is_multiple_of(TURNS_BETWEEN_LOOKS) && self.cancel.is_requested() {
                return Err(Stop::Cancelled);
            } else if !goes_on {
                break;
            } else if turn > 0 {
                self.follow(&repetition.separator)?;
            }
            self.follow(&repetition.body)?;
        }
        Ok(())
    }

    fn read_real(&mut self, real: &Real, variable: &Option<Variable>) -> Result<(), String> {
        let number = numbers::scan(self.rest, real.has_exponent != Some(false))?;
        if real.has_exponent == Some(true) && !number.has_exponent {
            return Err("an exponent was expected".into());
        }
        if let Some(allowed) = &real.decimals {
            if number.has_exponent && (number.whole_digits != 1 || number.decimals == 0) {
                return Err("one digit from 1 to 9 must come before the point".into());
            }
            let decimals = Value::Integer(number.decimals.into());
            self.check_range(&decimals, allowed, None)
                .map_err(|_| format!("a number has {decimals} decimals"))?;
        }
        let value = Value::Real(number.value.real()?);
        self.check_range(&value, &real.range, variable.as_ref())?;
        self.take(number.length, variable, value)
    }

    /// Its complaint is worded as testlib's is, so that the range can be read from it.
    fn check_range(
        &mut self,
        value: &Value,
        range: &Range,
        variable: Option<&Variable>,
    ) -> Result<(), String> {
        let (low, high) = (self.value_of(&range.low)?, self.value_of(&range.high)?);
        if value.compare(&low)?.is_ge() && value.compare(&high)?.is_le() {
            return Ok(());
        }
        let name = variable.map_or("a number", |it| &self.script.names[it.name]);
        Err(format!("{name} is outside the range [{low}, {high}]"))
    }

    fn take(&mut self, length: usize, into: &Option<Variable>, value: Value) -> Result<(), String> {
        self.rest = &self.rest[length..];
        into.as_ref().map_or(Ok(()), |it| self.set(it, value))
    }

    fn set(&mut self, variable: &Variable, value: Value) -> Result<(), String> {
        let indexes = self.indexes_of(variable)?;
        self.stores[variable.name].set(indexes, value);
        Ok(())
    }

    fn indexes_of(&mut self, variable: &Variable) -> Result<Indexes, String> {
        let index = |expr| self.value_of(expr)?.integer().cloned();
        variable.indexes.iter().map(index).collect()
    }

    fn holds(&mut self, condition: &Expr) -> Result<bool, String> {
        self.value_of(condition)?.truth()
    }

    fn value_of(&mut self, expr: &Expr) -> Result<Value, String> {
        Ok(match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Variable(variable) => {
                let (indexes, store) = (self.indexes_of(variable)?, &self.stores[variable.name]);
                let value = match indexes.is_empty() {
                    true => store.scalar.as_ref(),
                    false => store.cells.get(&indexes),
                };
                let name = &self.script.names[variable.name];
                value.ok_or_else(|| format!("{name} has no value"))?.clone()
            }
            Expr::Arithmetic(left, operator, right) => self
                .value_of(left)?
                .combine(*operator, &self.value_of(right)?)?,
            Expr::Comparison(left, relation, right) => Value::Truth(relation(
                self.value_of(left)?.compare(&self.value_of(right)?)?,
            )),
            Expr::And(left, right) => Value::Truth(self.holds(left)? && self.holds(right)?),
            Expr::Or(left, right) => Value::Truth(self.holds(left)? || self.holds(right)?),
            Expr::Not(inner) => Value::Truth(!self.holds(inner)?),
            Expr::Length(inner) => Value::Integer(self.value_of(inner)?.text()?.len().into()),
            Expr::IsAtEnd => Value::Truth(self.rest.is_empty()),
            Expr::NextIsAmong(marks) => {
                let marks = self.value_of(marks)?;
                let (marks, next) = (marks.text()?, self.rest.first());
                Value::Truth(next.is_some_and(|next| marks.contains(next)))
            }
            Expr::Unique(names) => Value::Truth(self.are_unique(names)),
            Expr::InArray(wanted, name) => {
                let wanted = self.value_of(wanted)?;
                Value::Truth(self.stores[*name].has(&wanted))
            }
        })
    }

    /// Whether the arrays have the same indexes, and no two of those the same values.
    fn are_unique(&self, names: &[Name]) -> bool {
        let arrays = Vec::from_iter(names.iter().map(|&name| &self.stores[name].cells));
        let row = |indexes| -> Option<SmallVec<[&Value; 2]>> {
            arrays.iter().map(|array| array.get(indexes)).collect()
        };
        let rows: HashSet<_> = arrays[0].keys().filter_map(row).collect();
        arrays.iter().all(|array| array.len() == rows.len())
    }
}
