//! Says a draft's layout and habits in the format language.

use super::draft::{Draft, Field, Kind};
use super::formula::{FieldId, Formula};
use super::habit::{Comparison, Graph, Habit, Relation, Shape, Spot};
use super::layout::{End, Line, Node, Role};
use crate::format::syntax::{Item, Operator, Statement, Term, Written};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub draft: &'a Draft,
    pub names: &'a [String],
}

fn product(left: Term, right: Term) -> Term {
    left.join(Operator::Multiply, right)
}

fn has_remainder(dividend: Term, divisor: Term, remainder: i64) -> Written {
    let left = dividend.join(Operator::Remainder, divisor);
    left.is(Relation::Equal, Term::integer(remainder))
}

fn characters(set: &BTreeSet<char>) -> Vec<Term> {
    set.iter()
        .map(|&character| Term::quoted(character))
        .collect()
}

impl Lowering<'_> {
    pub fn layout(self) -> Vec<Statement> {
        self.statements(&self.draft.layout.nodes)
    }

    fn statements(self, nodes: &[Node]) -> Vec<Statement> {
        let statement = |node: &Node| match node {
            Node::Line(line) => Statement::Line {
                at: 0,
                alternatives: self.alternatives(line),
            },
            Node::Repeat { end, body } => match end {
                End::Count(count) => Statement::Times {
                    count: self.formula(*count),
                    body: self.statements(body),
                },
                End::Until { sentinel, .. } => Statement::Until {
                    at: 0,
                    sentinel: sentinel.clone(),
                    body: self.statements(body),
                },
            },
        };
        nodes.iter().map(statement).collect()
    }

    fn alternatives(self, line: &Line) -> Vec<Vec<Item>> {
        let item = |field: FieldId| Item::Name {
            name: self.names[field].clone(),
            at: 0,
            length: match self.draft.fields[field].site.role {
                Role::Array(length) => Some(self.formula(length)),
                _ => None,
            },
        };
        let Line::Choice { alternatives, .. } = line else {
            return vec![line.fields().into_iter().map(item).collect()];
        };
        let alternatives = alternatives.iter().map(|alternative| {
            let literal = [Item::Literal(alternative.literal.clone())].into_iter();
            literal
                .chain(alternative.scalars.iter().copied().map(item))
                .collect()
        });
        alternatives.collect()
    }

    pub fn name(self, field: FieldId) -> Term {
        Term::name(&self.names[field])
    }

    /// `None` for a field that the language has no name for.
    pub fn measure(self, field: FieldId) -> Option<Term> {
        let Field { site, kind, .. } = &self.draft.fields[field];
        match (site.role, kind) {
            (Role::Tag, _) => None,
            (Role::Counter, _) => Some(Term::call(
                "count",
                vec![self.name(self.counted_by(field)?)],
            )),
            (_, Kind::Word) => Some(Term::call("len", vec![self.name(field)])),
            _ => Some(self.name(field)),
        }
    }

    /// A name that occurs once in each repetition that a counter counts.
    fn counted_by(self, counter: FieldId) -> Option<FieldId> {
        self.draft.ids().find(|&field| {
            let site = &self.draft.fields[field].site;
            site.repeats == [Formula::of(counter)]
                && matches!(site.role, Role::Scalar | Role::Text)
                && !site.is_in_alternative
        })
    }

    /// The number that has this measure.
    pub fn number(self, field: FieldId, measure: i64) -> Term {
        match self.draft.fields[field].kind {
            Kind::Decimal { places, .. } => Term::number(measure.into(), places as u32),
            _ => Term::integer(measure),
        }
    }

    fn literal(self, field: FieldId, word: &str) -> Term {
        match self.draft.fields[field].kind {
            Kind::Word => Term::quoted(word),
            kind => self.number(field, kind.measure(word).unwrap_or_default()),
        }
    }

    pub fn formula(self, formula: Formula) -> Term {
        let of = |field| self.measure(field).unwrap_or_else(|| self.name(field));
        let ordered_pairs = |nodes| product(of(nodes), of(nodes).plus(-1));
        match formula {
            Formula::Constant(value) => Term::integer(value),
            Formula::Place => Term::name("i"),
            Formula::Shifted(field, shift) => of(field).plus(shift),
            Formula::Scaled {
                field,
                factor,
                shift,
            } => product(Term::integer(factor), of(field)).plus(shift),
            Formula::Product(one, other) => product(of(one), of(other)),
            Formula::PowerOfTwo(field, shift) => Term::integer(2)
                .join(Operator::Power, of(field))
                .plus(shift),
            Formula::Pairs(nodes) => ordered_pairs(nodes).join(Operator::Divide, Term::integer(2)),
            Formula::OrderedPairs(nodes) => ordered_pairs(nodes),
        }
    }

    /// `None` if the language cannot say it.
    pub fn habit(self, habit: &Habit) -> Option<Written> {
        let field = habit.subject();
        let (name, measure) = (self.name(field), self.measure(field)?);
        let at = |place: Term| Term::element(&self.names[field], vec![place]);
        let (first, any) = (at(Term::integer(1)), at(Term::name("i")));
        Some(match habit {
            Habit::Compare(comparison) => self.comparison(measure, *comparison),
            Habit::Remainder {
                modulus, remainder, ..
            } => has_remainder(name, Term::integer(*modulus), *remainder),
            Habit::Among { words, .. } => {
                let options = words.iter().map(|word| self.literal(field, word));
                Written::InList(name, options.collect())
            }
            Habit::NoLeadingZero(_) => first.is(Relation::Unequal, Term::quoted("0")),
            Habit::Distinct(_) => Written::Property("distinct", vec![name]),
            Habit::DistinctPairs(_, second) => {
                Written::Property("distinct", vec![name, self.name(*second)])
            }
            Habit::Sorted(_) => Written::Property("sorted", vec![name]),
            Habit::Descending(_) => Written::Property("descending", vec![name]),
            Habit::Graph(graph, shape) => self.graph(*graph, *shape),
            Habit::Cells { spot, mark, .. } => self.cells(field, *spot, mark)?,
            Habit::Sum { limit, .. } => {
                Term::call("sum", vec![measure]).is(Relation::AtMost, Term::integer(*limit))
            }
            Habit::Area { width, limit, .. } => {
                product(name, self.name(*width)).is(Relation::AtMost, Term::integer(*limit))
            }
            Habit::Least(_, least) => measure.is(Relation::AtLeast, self.number(field, *least)),
            Habit::Most(_, most) => measure.is(Relation::AtMost, self.number(field, *most)),
            Habit::Alphabet(_, set) => Written::InList(any, characters(set)),
            Habit::CharacterAt(_, place, set) => {
                let character = at(Term::integer(*place));
                let (least, most) = (*set.first()?, *set.last()?);
                match set.len() > 2 && (least..=most).count() == set.len() {
                    true => between(Term::quoted(least), vec![character], Term::quoted(most)),
                    false => Written::InList(character, characters(set)),
                }
            }
            Habit::Starts(_, value) => first.is(Relation::Equal, self.number(field, *value)),
            Habit::NonZero(_) => name.is(Relation::Unequal, Term::integer(0)),
            Habit::Prime(_) => Written::Property("prime", vec![name]),
            Habit::Multiples(_) => has_remainder(any, at(Term::name("i").plus(-1)), 0),
            Habit::WholeMean(_) => {
                let length = self.draft.fields[field].site.group_length()?;
                has_remainder(Term::call("sum", vec![name]), self.formula(length), 0)
            }
            Habit::Lengths(_, relation, other) => measure.is(*relation, self.measure(*other)?),
        })
    }

    /// With the lesser side first.
    fn comparison(self, measure: Term, comparison: Comparison) -> Written {
        let other = self.formula(comparison.formula);
        match comparison.relation {
            relation @ (Relation::AtLeast | Relation::Above | Relation::Unequal) => {
                other.is(relation.mirrored(), measure)
            }
            relation => measure.is(relation, other),
        }
    }

    fn graph(self, graph: Graph, shape: Shape) -> Written {
        let [nodes, from, to] = [graph.nodes, graph.from, graph.to].map(|field| self.name(field));
        let function = match shape {
            Shape::Any => {
                let first = Term::integer(graph.base);
                return between(first, vec![from, to], nodes.plus(graph.base - 1));
            }
            Shape::Connected => "connected",
            Shape::Simple => "simple",
            Shape::Acyclic => "acyclic",
        };
        Written::Property(function, vec![nodes, from, to])
    }

    fn cells(self, field: FieldId, spot: Spot, mark: &str) -> Option<Written> {
        let mark = self.literal(field, mark);
        let dimensions = self.draft.dimensions(field);
        let rank = 1 + usize::from(self.draft.fields[field].site.is_listed);
        let dimensions = dimensions.get(dimensions.len().checked_sub(rank)?..)?;
        let cells = match spot {
            Spot::First => Term::element(&self.names[field], vec![Term::integer(1); rank]),
            Spot::Last => {
                let places = dimensions.iter().map(|&length| self.formula(length));
                Term::element(&self.names[field], places.collect())
            }
            Spot::Border => Term::call("border", vec![self.name(field)]),
            Spot::Once => {
                let count = Term::call("count", vec![self.name(field), mark]);
                return Some(count.is(Relation::Equal, Term::integer(1)));
            }
        };
        Some(cells.is(Relation::Equal, mark))
    }
}

fn between(least: Term, terms: Vec<Term>, most: Term) -> Written {
    let links = [terms, vec![most]].map(|terms| (Relation::AtMost, terms));
    Written::Chain(vec![least], links.into())
}
