//! Writes a model in the format language: the layout, then one rule a line.

use super::layout::{End, Line, Node, Role};
use super::model::{Field, Kind, Model};
use super::names::names;
use super::prune::essential_rules;
use super::rule::{Comparison, Graph, Relation, Rule, Shape, Spot};
use super::term::{FieldId, Term};
use std::collections::BTreeSet;

const INDENT: &str = "  ";
/// Numbers that end in this many zeros are written as `2e5`.
const ZEROS_FOR_AN_EXPONENT: usize = 4;
/// This many consecutive characters are written as `a-d`.
const SHORTEST_RUN: usize = 4;

pub fn text(model: &Model) -> String {
    let mut writer = Writer {
        model,
        names: names(model),
        unwritten: essential_rules(model),
        lines: Vec::new(),
    };
    writer.nodes(&model.layout.nodes, 0);
    writer.bounds();
    let rules = writer.unwritten.iter().filter_map(|rule| writer.rule(rule));
    let rules: Vec<_> = rules.collect();
    writer.lines.extend(rules);
    writer.lines.join("\n") + "\n"
}

/// What stands either side of the names in `1 <= u, v <= n`.
#[derive(PartialEq)]
struct Frame {
    before: String,
    after: String,
}

struct Writer<'a> {
    model: &'a Model,
    names: Vec<String>,
    unwritten: Vec<Rule>,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node], depth: usize) {
        let indent = INDENT.repeat(depth);
        for node in nodes {
            let (end, body) = match node {
                Node::Repeat { end, body } => (end, body),
                Node::Line(line) => {
                    self.lines.push(format!("{indent}{}", self.line(line)));
                    continue;
                }
            };
            let head = match end {
                End::Count(term) => format!("{} times", term.text(&self.names)),
                End::Until { sentinel, .. } => {
                    format!("until {}", sentinel.as_deref().map_or("eof".into(), quoted))
                }
            };
            if let [Node::Line(line)] = &body[..] {
                self.lines
                    .push(format!("{indent}{head}: {}", self.line(line)));
            } else {
                self.lines.push(format!("{indent}{head} {{"));
                self.nodes(body, depth + 1);
                self.lines.push(format!("{indent}}}"));
            }
        }
    }

    fn line(&self, line: &Line) -> String {
        let name = |&field: &FieldId| self.names[field].clone();
        match line {
            Line::Values { .. } if line.fields().is_empty() => quoted(""),
            Line::Values { scalars, array } => {
                let array = array.map(|array| {
                    format!("{}[{}]", name(&array.field), array.length.text(&self.names))
                });
                joined(scalars.iter().map(name).chain(array), " ")
            }
            Line::Text(field) => name(field),
            Line::Choice { alternatives, .. } => {
                let alternatives = alternatives.iter().map(|alternative| {
                    let literal = std::iter::once(quoted(&alternative.literal));
                    joined(literal.chain(alternative.scalars.iter().map(name)), " ")
                });
                joined(alternatives, " | ")
            }
        }
    }

    /// The expression for a field's measure.
    fn measure(&self, field: FieldId) -> String {
        let own = &self.model.fields[field];
        if own.site.role == Role::Counter {
            let is_direct = |&inner: &FieldId| {
                let site = &self.model.fields[inner].site;
                site.repeats == [Term::of(field)] && site.role != Role::Tag
            };
            let counted = self.model.ids().find(is_direct).unwrap_or(field);
            return format!("count({})", self.names[counted]);
        }
        match own.kind {
            Kind::Word => format!("len({})", self.names[field]),
            _ => self.names[field].clone(),
        }
    }

    fn bounds(&mut self) {
        let mut groups: Vec<(Frame, Vec<String>)> = Vec::new();
        let mut decimals = Vec::new();
        for field in self.model.ids() {
            let Field { site, kind, .. } = &self.model.fields[field];
            if site.role == Role::Tag {
                continue;
            }
            let frame = self.frame(field);
            let name = match site.role {
                Role::Counter => self.measure(field),
                _ => self.names[field].clone(),
            };
            let is_chain = !frame.before.is_empty() && site.role != Role::Counter;
            match groups.last_mut() {
                Some((last, names)) if is_chain && *last == frame && !names[0].contains('(') => {
                    names.push(name);
                }
                _ => groups.push((frame, vec![name])),
            }
            if let Kind::Decimal { places, is_padded } = kind {
                let sign = if *is_padded { "=" } else { "<=" };
                decimals.push(format!("decimals({}) {sign} {places}", self.names[field]));
            }
        }
        for (Frame { before, after }, names) in groups {
            self.lines
                .push(format!("{before}{}{after}", names.join(", ")));
        }
        self.lines.extend(decimals);
    }

    /// Takes the first unwritten rule of a field that `pick` has a use for.
    fn take<T>(&mut self, field: FieldId, pick: impl Fn(&Rule) -> Option<T>) -> Option<T> {
        let is_picked = |rule: &Rule| rule.subject() == field && pick(rule).is_some();
        let index = self.unwritten.iter().position(is_picked)?;
        pick(&self.unwritten.remove(index))
    }

    fn frame(&mut self, field: FieldId) -> Frame {
        let model = self.model;
        let Field {
            kind, low, high, ..
        } = model.fields[field];
        let suffix = |after| Frame {
            before: String::new(),
            after,
        };
        let list = self.take(field, |rule| match rule {
            Rule::Among { words, .. } => Some(words.clone()),
            _ => None,
        });
        if let Some(words) = list {
            let words = words.iter().map(|word| literal(kind, word));
            return suffix(format!(" in {{{}}}", joined(words, ", ")));
        }
        // A comparison stands in for the upper bound if that adds nothing to it.
        let limit = self.take(field, |rule| {
            let Rule::Compare(comparison) = rule else {
                return None;
            };
            let most = *model.span(field, comparison.term).end();
            let most = most.saturating_sub(comparison.relation.upper_gap()?);
            let is_node = model.graph_of(field, Shape::Any).is_some_and(|graph| {
                comparison.term == Term::of(graph.nodes) && most <= high.saturating_add(1)
            });
            let is_neighbour = model.fields[field].site.is_listed
                && (comparison.term.plain())
                    .is_some_and(|other| model.fields[other].site.is_listed);
            let is_enough = most <= high && !is_neighbour;
            (is_enough || is_node || comparison.relation == Relation::Equal).then_some(*comparison)
        });
        if kind == Kind::Word {
            let length = match limit {
                Some(comparison) => comparison.term.text(&self.names),
                None if low == high => low.to_string(),
                None => format!("{low},{high}"),
            };
            return suffix(format!(" in [{}]{{{length}}}", class(&model.fields[field])));
        }
        let after = match limit {
            Some(Comparison {
                relation: Relation::Equal,
                term,
                ..
            }) => return suffix(format!(" = {}", term.text(&self.names))),
            Some(Comparison { relation, term, .. }) => {
                format!(" {} {}", sign(relation), term.text(&self.names))
            }
            None if low == high => return suffix(format!(" = {}", number(kind, low))),
            None => format!(" <= {}", number(kind, high)),
        };
        Frame {
            before: format!("{} <= ", number(kind, low)),
            after,
        }
    }

    fn rule(&self, rule: &Rule) -> Option<String> {
        let field = rule.subject();
        let name = &self.names[field];
        Some(match rule {
            Rule::Compare(comparison) => self.comparison(*comparison),
            Rule::Remainder {
                modulus, remainder, ..
            } => format!("{name} % {modulus} = {remainder}"),
            Rule::Among { .. } => return None,
            Rule::NoLeadingZero(_) => format!("{name}[1] != \"0\""),
            Rule::Distinct(_) if self.model.is_permutation(field) && self.starts_at_one(field) => {
                format!("permutation({name})")
            }
            Rule::Distinct(_) => format!("distinct({name})"),
            Rule::DistinctPairs(_, second) => format!("distinct({name}, {})", self.names[*second]),
            Rule::Sorted(_) => format!("sorted({name})"),
            Rule::Descending(_) => format!("descending({name})"),
            Rule::Graph(graph, shape) => self.graph(*graph, *shape)?,
            Rule::Cells { spot, mark, .. } => self.cells(field, *spot, mark)?,
            Rule::Sum { limit, .. } => {
                let limit = number(Kind::Integer, *limit);
                format!("sum({}) <= {limit}", self.measure(field))
            }
            Rule::Area { width, limit, .. } => {
                let limit = number(Kind::Integer, *limit);
                format!("{name}*{} <= {limit}", self.names[*width])
            }
        })
    }

    fn starts_at_one(&self, field: FieldId) -> bool {
        self.model.fields[field].low == 1
    }

    fn comparison(&self, comparison: Comparison) -> String {
        let name = self.measure(comparison.field);
        let term = comparison.term.text(&self.names);
        match comparison.relation {
            Relation::AtLeast => format!("{term} <= {name}"),
            Relation::Above => format!("{term} < {name}"),
            Relation::Differs => format!("{term} != {name}"),
            relation => format!("{name} {} {term}", sign(relation)),
        }
    }

    fn graph(&self, graph: Graph, shape: Shape) -> Option<String> {
        let nodes = &self.names[graph.nodes];
        let ends = format!("{}, {}", self.names[graph.from], self.names[graph.to]);
        match shape {
            Shape::Any => None,
            Shape::Connected if self.model.is_tree(graph) => Some(format!("tree({nodes}, {ends})")),
            Shape::Connected => Some(format!("connected({nodes}, {ends})")),
            Shape::Simple => Some(format!("simple({ends})")),
            Shape::Acyclic => Some(format!("acyclic({ends})")),
        }
    }

    fn cells(&self, field: FieldId, spot: Spot, mark: &str) -> Option<String> {
        let name = &self.names[field];
        let mark = literal(self.model.fields[field].kind, mark);
        let dimensions = self.model.dimensions(field);
        let rank = 1 + usize::from(self.model.fields[field].site.is_listed);
        let dimensions = dimensions.get(dimensions.len().checked_sub(rank)?..)?;
        let last = |&length: &Term| match length.plain() {
            Some(counter) => format!("[{}]", self.measure(counter)),
            None => format!("[{}]", length.text(&self.names)),
        };
        Some(match spot {
            Spot::First => format!("{name}{} = {mark}", "[1]".repeat(rank)),
            Spot::Last => format!("{name}{} = {mark}", joined(dimensions.iter().map(last), "")),
            Spot::Border => format!("border({name}) = {mark}"),
            Spot::Once => format!("count({name}, {mark}) = 1"),
        })
    }
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::AtMost => "<=",
        Relation::Below => "<",
        Relation::AtLeast => ">=",
        Relation::Above => ">",
        Relation::Differs => "!=",
    }
}

fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

fn literal(kind: Kind, word: &str) -> String {
    match kind {
        Kind::Word => quoted(word),
        _ => word.to_owned(),
    }
}

fn number(kind: Kind, measure: i64) -> String {
    let spelled = kind.spell(measure);
    let plain = match kind {
        Kind::Decimal { .. } => spelled.trim_end_matches('0').trim_end_matches('.'),
        _ => &spelled,
    };
    let leading = plain.trim_end_matches('0');
    let zeros = plain.len() - leading.len();
    match zeros >= ZEROS_FOR_AN_EXPONENT && leading.trim_start_matches('-').len() == 1 {
        true => format!("{leading}e{zeros}"),
        false => plain.to_owned(),
    }
}

fn class(field: &Field) -> String {
    let mut alphabet: BTreeSet<char> = field.alphabet.clone();
    // It is the space that makes a class read a whole line.
    if field.site.role == Role::Text {
        alphabet.insert(' ');
    }
    let characters: Vec<char> = alphabet.into_iter().collect();
    let escaped = |&character: &char| match character {
        '\\' | '[' | ']' | '-' | '^' => format!("\\{character}"),
        _ => character.to_string(),
    };
    // `0-9:` reads better than `0-:`, but `!-~` better than its parts.
    let has_all = ('!'..='~').all(|character| characters.contains(&character));
    let runs = characters.chunk_by(|&one, &next| {
        let are_alike = has_all || (one.is_alphanumeric() && next.is_alphanumeric());
        are_alike && u32::from(one) + 1 == u32::from(next)
    });
    let run = |run: &[char]| match run {
        [first, .., last] if run.len() >= SHORTEST_RUN => {
            format!("{}-{}", escaped(first), escaped(last))
        }
        _ => joined(run.iter().map(escaped), ""),
    };
    joined(runs.map(run), "")
}
