//! Writes a model in the format language: the layout, then one rule a line.

use super::layout::{End, Line, Node, Role};
use super::model::{Field, Kind, Model};
use super::names::names;
use super::prune::essential_rules;
use super::rule::{Comparison, Graph, Relation, Rule, Shape, Spot};
use super::spelling::{class, joined, literal, number, quoted, sign};
use super::term::{FieldId, Term};

const INDENT: &str = "  ";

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

    /// A name that occurs once in each repetition that a counter counts, to say `count(name)` of.
    fn counted_by(&self, counter: FieldId) -> Option<FieldId> {
        let occurs_once = |&field: &FieldId| {
            let site = &self.model.fields[field].site;
            site.repeats == [Term::of(counter)]
                && matches!(site.role, Role::Scalar | Role::Text)
                && !site.is_in_alternative
        };
        let is_counter = self.model.fields[counter].site.role == Role::Counter;
        self.model.ids().find(occurs_once).filter(|_| is_counter)
    }

    /// The expression for a field's measure.
    fn measure(&self, field: FieldId) -> String {
        let own = &self.model.fields[field];
        if let Some(counted) = self.counted_by(field) {
            return format!("count({})", self.names[counted]);
        }
        match own.kind {
            Kind::Word => format!("len({})", self.names[field]),
            _ => self.names[field].clone(),
        }
    }

    fn bounds(&mut self) {
        let mut groups: Vec<(Frame, Vec<String>)> = Vec::new();
        let mut is_last_open = false;
        let mut decimals = Vec::new();
        for field in self.model.ids() {
            let Field { site, kind, .. } = &self.model.fields[field];
            let is_unsayable = site.role == Role::Counter && self.counted_by(field).is_none();
            if site.role == Role::Tag || is_unsayable {
                continue;
            }
            let frame = self.frame(field);
            let name = match site.role {
                Role::Counter => self.measure(field),
                _ => self.names[field].clone(),
            };
            // Only plain names between two bounds can share a line.
            let is_open = !frame.before.is_empty() && site.role != Role::Counter;
            match groups.last_mut() {
                Some((last, names)) if is_open && is_last_open && *last == frame => {
                    names.push(name);
                }
                _ => groups.push((frame, vec![name])),
            }
            is_last_open = is_open;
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
        let limit = self.take(field, |rule| match rule {
            Rule::Compare(comparison) if can_be_the_bound(model, *comparison) => Some(*comparison),
            _ => None,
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

/// Whether a comparison can stand in for its field's upper bound, which then adds nothing.
fn can_be_the_bound(model: &Model, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        term,
    } = comparison;
    let Some(gap) = relation.upper_gap() else {
        return false;
    };
    let high = model.fields[field].high;
    let most = model.span(field, term).end().saturating_sub(gap);
    // In `u < v <= n` the first stops one short of the last node.
    let graph = model.graph_of(field, Shape::Any);
    let is_node =
        graph.is_some_and(|graph| term == Term::of(graph.nodes)) && most <= high.saturating_add(1);
    // `v <= u` reads better as a rule of its own.
    let is_neighbour = term
        .plain()
        .is_some_and(|other| model.fields[other].site.is_listed);
    relation == Relation::Equal || is_node || (most <= high && !is_neighbour)
}
