//! Reads an input by its format. Whatever is generated or edited is read back here too, so this
//! alone decides what is valid.

use super::check::{self, Breach};
use super::model::{FieldId, Model, ROOT, Role, ScopeId, ScopeKind, Step};
use super::notation::code;
use super::scanner::Scanner;
use super::stock::Link;
use super::syntax::Source;
use super::table::{Cell, Table};
use super::walk::Walk;
use crate::model::{Invalid, text};
use std::sync::Arc;

/// A valid input.
pub struct Reading {
    pub table: Table,
    /// For each value under `earlier` or `takes`, the one that it repeats.
    pub links: Vec<Link>,
    /// With single spaces, and a newline after each line.
    pub text: Arc<String>,
}

/// Why reading stopped.
pub struct Fault {
    offset: usize,
    message: String,
    /// The rule that is broken, unless the layout is.
    pub rule: Option<Source>,
    /// A value to point at, once a second reading has found its place.
    cell: Option<Cell>,
}

type Outcome = Result<(), Box<Fault>>;

struct Reader<'a> {
    walk: Walk<'a>,
    scanner: Scanner<'a>,
    text: String,
    /// Where the value that is being checked starts.
    value_offset: usize,
    /// A value at which to stop, in order to learn its place.
    sought: Option<Cell>,
}

pub fn read(model: &Model, text: &str) -> Result<Reading, Box<Fault>> {
    let mut reader = Reader::new(model, text, None);
    reader.input()?;
    match check::first_breach(
        &mut reader.walk,
        &model.rules,
        &model.distinct,
        &model.graphs,
    ) {
        Some(breach) => Err(Fault::of(breach, 0)),
        None => Ok(Reading {
            table: reader.walk.table,
            links: reader.walk.links,
            text: Arc::new(reader.text),
        }),
    }
}

/// How an input breaks each of these watched rules that it does break. `None` if it cannot be read.
pub fn watch(
    model: &Model,
    text: &str,
    watched: impl Iterator<Item = usize>,
) -> Option<Vec<(usize, Breach)>> {
    let mut reader = Reader::new(model, text, None);
    reader.input().ok()?;
    let breach = |index: usize| {
        let rule = &model.watched[index];
        let walk = &mut reader.walk;
        Some((
            index,
            check::first_breach(walk, &rule.rules, &rule.distinct, &rule.graphs)?,
        ))
    };
    Some(watched.filter_map(breach).collect())
}

impl Fault {
    fn of(breach: Breach, offset: usize) -> Box<Self> {
        Box::new(Self {
            offset,
            message: breach.message(),
            cell: breach.cell,
            rule: Some(breach.rule),
        })
    }

    pub fn placed_in(self, model: &Model, text: &str) -> Invalid {
        let found = self
            .cell
            .and_then(|cell| Reader::new(model, text, Some(cell)).input().err());
        let offset = found.map_or(self.offset, |found| found.offset);
        Invalid {
            place: Some(Scanner::new(text).place(offset)),
            rule: self.message,
        }
    }
}

impl<'a> Reader<'a> {
    fn new(model: &'a Model, text: &'a str, sought: Option<Cell>) -> Self {
        Self {
            walk: Walk::new(model),
            scanner: Scanner::new(text),
            text: String::with_capacity(text.len() + 1),
            value_offset: 0,
            sought,
        }
    }

    fn fault(&self, message: String) -> Box<Fault> {
        Box::new(Fault {
            offset: self.scanner.offset,
            message,
            rule: None,
            cell: None,
        })
    }

    fn expected(&mut self, wanted: &str) -> Box<Fault> {
        const MAX_SHOWN: usize = 40;
        let found = match self.scanner.peek() {
            "" if self.scanner.is_finished() => "the input ends".to_owned(),
            "" => "the line ends".to_owned(),
            token => format!("found `{}`", text::clip(token, MAX_SHOWN)),
        };
        self.fault(format!("expected {wanted}, but {found}"))
    }

    fn input(&mut self) -> Outcome {
        self.row(ROOT)?;
        if self.scanner.is_finished() {
            return Ok(());
        }
        while self.scanner.peek().is_empty() {
            self.scanner.next_line();
        }
        Err(self.expected("the end of the input"))
    }

    fn row(&mut self, scope: ScopeId) -> Outcome {
        let model = self.walk.model;
        for step in &model.scopes[scope].steps {
            match step {
                Step::Value(field) => self.value(*field)?,
                Step::Literal(word) if self.scanner.peek() == word => self.take(word),
                Step::Literal(word) => return Err(self.expected(&format!("`{word}`"))),
                Step::Choice { field, branches } => self.choice(*field, branches)?,
                Step::EndLine => self.end_line()?,
                Step::Rows(inner) => {
                    let start = self.scanner.offset;
                    match &model.scopes[*inner].kind {
                        ScopeKind::Word { has_spaces } => self.word(*inner, *has_spaces)?,
                        ScopeKind::Until { sentinel } => self.until(*inner, sentinel.as_deref())?,
                        _ => self.counted(*inner)?,
                    }
                    self.value_offset = self.value_offset.min(start);
                    self.close(*inner)?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, token: &str) {
        if self.scanner.is_mid_line && !token.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(token);
        self.scanner.take(token);
    }

    /// A line that holds nothing, such as an array of no values, may be left out.
    fn end_line(&mut self) -> Outcome {
        let mut ahead = self.scanner;
        if ahead.peek().is_empty() {
            self.scanner.next_line();
        } else if self.scanner.is_mid_line {
            return Err(self.expected("the end of the line"));
        }
        self.text.push('\n');
        self.walk.end_line();
        Ok(())
    }

    fn value(&mut self, field: FieldId) -> Outcome {
        let model = self.walk.model;
        let declared = &model.fields[field];
        let token = self.scanner.peek();
        let value = match declared.role {
            Role::Written(notation) => notation.read(token, model),
            _ => None,
        };
        let Some(value) = value.filter(|&value| declared.admits(value)) else {
            return Err(self.unfit(field));
        };
        self.value_offset = self.scanner.offset;
        self.take(token);
        self.record(field, value)
    }

    fn unfit(&mut self, field: FieldId) -> Box<Fault> {
        let field = &self.walk.model.fields[field];
        let name = &field.name;
        self.expected(&match &field.domain {
            Some(domain) => format!("`{name}`, where `{}`", domain.text),
            None => format!("the integer `{name}`"),
        })
    }

    /// Stores a value, and checks the rules that it completes.
    fn record(&mut self, field: FieldId, value: i128) -> Outcome {
        let model = self.walk.model;
        let column = &mut self.walk.table.columns[field];
        if self.sought
            == Some(Cell {
                field,
                row: column.len(),
            })
        {
            self.scanner.offset = self.value_offset;
            return Err(self.fault(String::new()));
        }
        column.push(value);
        let declared = &model.fields[field];
        let is_in_range = declared.range.contains(value);
        for &rule in &declared.completes {
            let rule = &model.rules[rule];
            if !(rule.is_fixed_bound && is_in_range || self.walk.view().may_hold(rule)) {
                let mut breach = Breach::of(rule, &self.walk);
                breach.cell = None;
                return Err(Fault::of(breach, self.value_offset));
            }
        }
        self.walk.settle(field, value);
        Ok(())
    }

    /// Checks the rules that hold after each row, and moves on. They blame the row's start.
    fn finish_row(&mut self, scope: ScopeId, start: usize) -> Outcome {
        if let Some(mut breach) = check::breach_after_row(&mut self.walk, scope) {
            breach.cell = None;
            return Err(Fault::of(breach, start));
        }
        self.walk.finish_row(scope);
        Ok(())
    }

    fn count(&self, scope: ScopeId) -> Result<usize, Box<Fault>> {
        let message = "the count of what follows is negative, or too large for any input";
        self.walk
            .count(scope)
            .ok_or_else(|| self.fault(message.to_owned()))
    }

    fn counted(&mut self, scope: ScopeId) -> Outcome {
        let count = self.count(scope)?;
        self.walk.open(scope, count);
        for _ in 0..count {
            let start = self.scanner.next_token_offset();
            self.row(scope)?;
            self.finish_row(scope, start)?;
        }
        Ok(())
    }

    fn close(&mut self, scope: ScopeId) -> Outcome {
        self.walk.close(scope);
        let figures = self.walk.model.figures.iter();
        if let Some(breach) = check::broken_figure(&self.walk, scope, figures) {
            return Err(Fault::of(breach, self.value_offset));
        }
        for (index, field) in self.walk.model.totals_over(scope) {
            self.record(field, self.walk.running[index])?;
        }
        Ok(())
    }

    fn until(&mut self, scope: ScopeId, sentinel: Option<&str>) -> Outcome {
        self.walk.open(scope, 0);
        let mut repeats = 0;
        while !sentinel.map_or(self.scanner.is_finished(), |last| self.scanner.is_at(last)) {
            let start = self.scanner.offset;
            if let Some(last) = sentinel.filter(|_| self.scanner.is_finished()) {
                return Err(self.expected(&format!("the last line `{last}`")));
            }
            self.walk.extend(scope);
            self.row(scope)?;
            if self.scanner.offset == start {
                return Err(self.expected("a blank line"));
            }
            self.finish_row(scope, start)?;
            repeats += 1;
        }
        self.value_offset = self.scanner.offset;
        if let Some(last) = sentinel {
            self.text.extend([last, "\n"]);
            self.scanner.next_line();
        }
        let own_count = self.walk.model.scopes[scope].own_count;
        own_count.map_or(Ok(()), |field| self.record(field, repeats))
    }

    fn word(&mut self, scope: ScopeId, has_spaces: bool) -> Outcome {
        let model = self.walk.model;
        let field = model.scopes[scope].fields[0];
        let longest = self.walk.view().count(scope).high;
        let mut word = match has_spaces {
            _ if longest == 0 => "",
            true => self.scanner.peek_rest(),
            false => self.scanner.peek(),
        };
        let mut length = word.chars().count();
        while length as i128 > longest
            && let Some(shorter) = word.strip_suffix(' ')
        {
            word = shorter;
            length -= 1;
        }
        let start = self.scanner.offset;
        self.value_offset = start;
        if let Some(own_count) = model.scopes[scope].own_count {
            self.record(own_count, length as i128)?;
        }
        let count = self.count(scope)?;
        if count != length {
            let characters = text::counted(count, "character");
            return Err(self.expected(&format!("{characters} of `{}`", model.fields[field].name)));
        }
        self.walk.open(scope, length);
        for (offset, character) in word.char_indices() {
            self.value_offset = start + offset;
            if !model.fields[field].admits(code(character)) {
                return Err(self.stray_character(field, character));
            }
            self.record(field, code(character))?;
            self.finish_row(scope, start + offset)?;
        }
        self.take(word);
        Ok(())
    }

    fn stray_character(&mut self, field: FieldId, character: char) -> Box<Fault> {
        let field = &self.walk.model.fields[field];
        let rule = field.domain.as_ref().map_or("", |domain| &domain.text);
        self.scanner.offset = self.value_offset;
        self.fault(format!(
            "the rule `{rule}` is broken: `{}` holds {character:?}",
            field.name
        ))
    }

    /// Takes the first alternative that fits the whole line. If none does, the fault is that of
    /// the one that got furthest.
    fn choice(&mut self, field: FieldId, branches: &[ScopeId]) -> Outcome {
        let model = self.walk.model;
        let parent = model.fields[field].scope;
        let row = self.walk.row(parent);
        let first_token = self.scanner.peek();
        let scanner = self.scanner;
        let written = self.text.len();
        let mark = self.walk.mark();
        let mut furthest: Option<Box<Fault>> = None;
        for (index, &branch) in (0..).zip(branches) {
            if let Some(Step::Literal(word)) = model.scopes[branch].steps.first()
                && first_token != word
            {
                continue;
            }
            let Err(fault) = self.branch(branch) else {
                self.walk.skip_branches(branches, branch);
                return self.record(field, index);
            };
            if furthest
                .as_ref()
                .is_none_or(|furthest| furthest.offset < fault.offset)
            {
                furthest = Some(fault);
            }
            self.walk.table.forget_runs(model, branch, row);
            self.walk.rewind(parent, &mark);
            self.text.truncate(written);
            self.scanner = scanner;
        }
        Err(furthest.unwrap_or_else(|| self.expected("one of the line's alternatives")))
    }

    fn branch(&mut self, branch: ScopeId) -> Outcome {
        self.walk.open(branch, 1);
        self.row(branch)?;
        if !self.scanner.peek().is_empty() {
            return Err(self.expected("the end of the line"));
        }
        self.walk.finish_row(branch);
        self.walk.close(branch);
        Ok(())
    }
}
