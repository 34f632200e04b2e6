//! What every edit needs: a way to offer a change, with the brackets and spaces that it calls for.

use super::Cost;
use crate::repair::clues::Clues;
use crate::repair::syntax::{Binding, Form, Grammar, Kind, Names, Node, Place, Syntax, Type};
use std::ops::Range;

/// What a clue takes off an edit's cost.
const INDICATED: Cost = 14;

pub struct Offer {
    pub span: Range<usize>,
    pub replacement: String,
    /// Beyond that of its edit.
    pub extra_cost: Cost,
    pub is_indicated: bool,
}

impl Offer {
    /// Says whether the failure points to it.
    pub fn indicated(&mut self, is_indicated: bool) {
        self.is_indicated = is_indicated;
        self.extra_cost -= if is_indicated { INDICATED } else { 0 };
    }
}

/// The text of an expression.
pub struct Written {
    pub text: String,
    pub binding: Binding,
}

impl Written {
    pub fn atom(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            binding: Binding::Atom,
        }
    }

    /// In brackets, if it holds together less tightly than `least`.
    pub fn at_least(self, least: Binding) -> String {
        if self.binding < least {
            format!("({})", self.text)
        } else {
            self.text
        }
    }
}

impl From<Node<'_>> for Written {
    fn from(node: Node) -> Self {
        Self {
            text: node.text().to_owned(),
            binding: node.binding(),
        }
    }
}

pub struct Editor<'a> {
    pub grammar: Grammar,
    pub names: &'a Names<'a>,
    pub clues: &'a Clues,
    /// The one being edited.
    pub place: Option<Place<'a>>,
    /// What the program takes remainders by, if that is a name or is large.
    pub moduli: Vec<&'a str>,
    pub offers: Vec<Offer>,
    gap: &'static str,
}

impl<'a> Editor<'a> {
    pub fn new(syntax: &'a Syntax, names: &'a Names<'a>, clues: &'a Clues) -> Self {
        Self {
            grammar: syntax.grammar,
            names,
            clues,
            place: None,
            moduli: super::numbers::moduli(syntax, names),
            offers: Vec::new(),
            gap: if syntax.is_spaced() { " " } else { "" },
        }
    }

    pub fn splice(
        &mut self,
        span: Range<usize>,
        text: impl Into<String>,
        extra_cost: Cost,
    ) -> &mut Offer {
        self.offers.push_mut(Offer {
            span,
            replacement: text.into(),
            extra_cost,
            is_indicated: false,
        })
    }

    /// Offers another expression in place of `node`.
    pub fn replace(&mut self, node: Node, new: impl Into<Written>, extra_cost: Cost) -> &mut Offer {
        let new = new.into();
        let needs_brackets = node.parent().is_some_and(|parent| match parent.kind() {
            Kind::Binary => {
                let is_first = parent.children().next() == Some(node);
                new.binding < parent.binding() || (new.binding == parent.binding() && !is_first)
            }
            Kind::Unary | Kind::Cast => new.binding < parent.binding(),
            Kind::Index | Kind::Member | Kind::Call => {
                parent.children().next() == Some(node) && new.binding < Binding::Atom
            }
            _ => false,
        });
        // `a--1` would be a decrement.
        let follows_sign =
            new.text.starts_with('-') && node.syntax.text[..node.span().start].ends_with('-');
        let text = if needs_brackets || follows_sign {
            format!("({})", new.text)
        } else {
            new.text
        };
        self.splice(node.span(), text, extra_cost)
    }

    pub fn join(
        &self,
        left: impl Into<Written>,
        operator: &str,
        right: impl Into<Written>,
    ) -> Written {
        let binding = self.grammar.binding(operator);
        let right = right.into();
        let right = if right.binding <= binding {
            format!("({})", right.text)
        } else {
            right.text
        };
        let gap = if operator.starts_with(char::is_alphabetic) {
            " "
        } else {
            self.gap
        };
        Written {
            text: format!(
                "{}{gap}{operator}{gap}{right}",
                left.into().at_least(binding)
            ),
            binding,
        }
    }

    pub fn call(&self, function: &str, arguments: &[&str]) -> Written {
        Written::atom(format!(
            "{function}({})",
            arguments.join(&format!(",{}", self.gap))
        ))
    }

    pub fn type_of(&self, node: Node) -> Type {
        self.names.type_of(node)
    }

    /// Whether the compiler would refuse to read this variable where it may not have been set.
    pub fn must_be_set(&self, name: Node) -> bool {
        let variable = self.names.declared(name);
        self.grammar == Grammar::Java && variable.is_some_and(|variable| !variable.is_initialized)
    }

    pub fn form(&self) -> Option<Form> {
        self.place.map(|place| place.form)
    }

    /// Whether `node` is an expression whose value is used, and any other could stand for it.
    pub fn is_value(&self, node: Node) -> bool {
        let is_expression = matches!(
            node.kind(),
            Kind::Name
                | Kind::Number
                | Kind::Binary
                | Kind::Unary
                | Kind::Call
                | Kind::Index
                | Kind::Member
                | Kind::Brackets
                | Kind::Choice
                | Kind::Cast
        );
        let is_used = node.parent().is_some_and(|parent| match parent.kind() {
            Kind::Binary
            | Kind::Unary
            | Kind::Arguments
            | Kind::Slice
            | Kind::Items
            | Kind::Return
            | Kind::Choice
            | Kind::Cast
            | Kind::Brackets => true,
            Kind::Assignment => node.role() == "right",
            Kind::Index => parent.children().next() != Some(node),
            Kind::Comprehension | Kind::Lambda => node.role() == "body",
            _ => {
                matches!(parent.rule(), "keyword_argument" | "pair" | "interpolation")
                    && node.role() != "name"
            }
        });
        let is_whole_place = self
            .place
            .is_some_and(|place| place.node == node && place.form != Form::Effect);
        is_expression
            && (is_used || is_whole_place)
            && !node.is_stored_into()
            && !node.ancestors().any(|outer| outer.is(Kind::Constant))
    }

    /// Whether it is a value that holds a number, or may in a language that cannot refuse the guess.
    pub fn is_number(&self, node: Node) -> bool {
        let is_counted_with = || {
            node.parent().is_some_and(|parent| match parent.kind() {
                Kind::Binary => parent
                    .parts()
                    .iter()
                    .any(|&part| self.type_of(part).is_number()),
                Kind::Index => true,
                _ => false,
            })
        };
        self.is_value(node)
            && match self.type_of(node) {
                Type::Unknown if self.grammar.is_compiled() => is_counted_with(),
                // Python's `map(int, …)` takes a name that is no variable.
                Type::Unknown => !node.is(Kind::Name) || self.names.declared(node).is_some(),
                kind => kind.is_number(),
            }
    }
}

/// Whether `node` is printed as it is.
pub fn is_printed(node: Node) -> bool {
    let call = node.within(Kind::Arguments).and_then(Node::parent);
    call.or(node.within(Kind::Binary))
        .is_some_and(Node::is_printing)
}

/// Whether `node` is all that is stored or returned.
pub fn is_result(node: Node) -> bool {
    node.within(Kind::Return).is_some()
        || (node.role() == "right" && node.within(Kind::Assignment).is_some())
        || (node.role() == "value"
            && node
                .parent()
                .is_some_and(|parent| parent.rule().ends_with("declarator")))
}

/// The value of a whole number as it is written, such as `1'000LL` or `1e9`.
pub fn whole_value(text: &str) -> Option<i128> {
    let digits = text
        .trim()
        .trim_end_matches(['l', 'L', 'u', 'U'])
        .replace(['_', '\''], "");
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i128::from_str_radix(hexadecimal, 16).ok();
    }
    let real = digits
        .parse::<f64>()
        .ok()
        .filter(|real| real.fract() == 0.0 && real.abs() < 1e30);
    digits.parse().ok().or(real.map(|real| real as i128))
}

/// The value of an expression of whole numbers alone, such as `10**9 + 7`.
pub fn constant_value(node: Node) -> Option<i128> {
    let node = node.bare();
    if node.is(Kind::Cast) {
        return constant_value(node.child("value")?);
    }
    let Some((left, operator, right)) = node.binary() else {
        return whole_value(node.text())
            .filter(|_| node.is(Kind::Number) || node.rule() == "preproc_arg");
    };
    let (left, right) = (constant_value(left)?, constant_value(right)?);
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}
