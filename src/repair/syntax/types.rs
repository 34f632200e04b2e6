//! Rough types: enough to keep an edit from adding 1 to a list, or comparing two words with `<`.

use super::{Binding, Grammar, Kind, Names, Node};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    /// An integer of 64 bits, in a language that has narrower ones.
    Long,
    Real,
    Character,
    Text,
    Truth,
    /// Anything that can be indexed, by what that gives.
    Many(Box<Type>),
    Other(String),
    Unknown,
}

impl Type {
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Integer | Self::Long)
    }

    pub fn is_number(&self) -> bool {
        self.is_whole() || *self == Self::Real
    }

    pub fn many(self) -> Self {
        Self::Many(Box::new(self))
    }

    /// What indexing it gives.
    pub fn item(self, grammar: Grammar) -> Self {
        match self {
            Self::Many(item) => *item,
            Self::Text if grammar.is_compiled() => Self::Character,
            Self::Text => Self::Text,
            _ => Self::Unknown,
        }
    }

    /// Reads a declaration's type, or Python's name for a value's, such as `list<int>`.
    /// `alias` gives what the program has defined a word to mean.
    pub(super) fn spelled(text: &str, alias: &dyn Fn(&str) -> Option<Self>) -> Self {
        const SEQUENCES: [&str; 7] = [
            "vector",
            "deque",
            "array",
            "list",
            "List",
            "ArrayList",
            "valarray",
        ];
        let text = text.trim().trim_start_matches("std::");
        if let Some(item) = text.strip_suffix("[]") {
            return Self::spelled(item, alias).many();
        } else if let Some((outer, inner)) =
            text.strip_suffix('>').and_then(|text| text.split_once('<'))
        {
            return match inner.split_once(',') {
                Some((item, _)) if outer == "array" => Self::spelled(item, alias).many(),
                Some((key, value)) if outer.ends_with("map") && !key.contains('<') => {
                    Self::spelled(value, alias).many()
                }
                _ if SEQUENCES.contains(&outer.trim()) => Self::spelled(inner, alias).many(),
                _ => Self::Other(text.replace(' ', "")),
            };
        }
        let has = |words: &[&str]| text.split(' ').any(|word| words.contains(&word));
        alias(text).unwrap_or(match () {
            () if has(&["double", "float", "Double"]) => Self::Real,
            () if has(&["char", "Character"]) => Self::Character,
            () if has(&["long", "Long", "int64_t", "uint64_t", "size_t", "__int64"]) => Self::Long,
            () if has(&["int", "short", "signed", "unsigned", "Integer", "int32_t"]) => {
                Self::Integer
            }
            () if has(&["string", "String", "str"]) => Self::Text,
            () if has(&["bool", "boolean"]) => Self::Truth,
            () if has(&["auto", "var", "unknown"]) => Self::Unknown,
            () => Self::Other(text.to_owned()),
        })
    }

    /// Of a sum or a product of the two.
    fn joined(self, other: Self) -> Self {
        match (self, other) {
            (kind @ (Self::Text | Self::Many(_) | Self::Other(_)), _)
            | (_, kind @ (Self::Text | Self::Many(_) | Self::Other(_))) => kind,
            (Self::Real, _) | (_, Self::Real) => Self::Real,
            (Self::Long, _) | (_, Self::Long) => Self::Long,
            (Self::Unknown, Self::Unknown) => Self::Unknown,
            _ => Self::Integer,
        }
    }
}

impl Names<'_> {
    pub fn type_of(&self, node: Node) -> Type {
        let grammar = node.syntax.grammar;
        let parts = node.parts();
        let of = |part: Option<&Node>| part.map_or(Type::Unknown, |&part| self.type_of(part));
        match node.kind() {
            Kind::Number => number_type(node.text()),
            Kind::Text => Type::Text,
            Kind::Character => Type::Character,
            Kind::Truth => Type::Truth,
            Kind::Name => self
                .declared(node)
                .map_or(Type::Unknown, |known| known.kind.clone()),
            Kind::Member => parts
                .last()
                .map_or(Type::Unknown, |field| self.field_type(field.text())),
            Kind::Index if parts.last().is_some_and(|last| last.is(Kind::Slice)) => {
                of(parts.first())
            }
            Kind::Index => of(parts.first()).item(grammar),
            Kind::Binary if node.stream().is_some() => Type::Other("stream".into()),
            Kind::Binary => match (node.binding(), node.operator().map(Node::text)) {
                (Binding::Or | Binding::And | Binding::Comparison, _) => Type::Truth,
                (_, Some("/")) if !grammar.is_compiled() => Type::Real,
                _ => of(parts.first()).joined(of(parts.last())),
            },
            Kind::Unary if node.text().starts_with(['!', 'n']) => Type::Truth,
            Kind::Unary | Kind::Step | Kind::Brackets | Kind::Assignment => of(parts.first()),
            Kind::Choice if grammar.is_compiled() => of(parts.last()),
            Kind::Choice => of(parts.first()),
            Kind::Cast => parts
                .first()
                .map_or(Type::Unknown, |kind| self.spelled(kind.text())),
            Kind::Call => self.result_of(node),
            Kind::Items | Kind::Comprehension => Type::Unknown.many(),
            _ => Type::Other(node.rule().into()),
        }
    }

    fn result_of(&self, call: Node) -> Type {
        let Some(callee) = call.callee() else {
            return Type::Unknown;
        };
        let arguments = call.arguments();
        let grammar = call.syntax.grammar;
        let owner = call.child("object").or(callee
            .within(Kind::Member)
            .and_then(|member| member.children().next()));
        match callee.text() {
            "len" | "size" | "length" | "strlen" | "int" | "ord" | "count" | "index"
            | "indexOf" | "nextInt" | "parseInt" | "sum" | "bisect" | "bisect_left"
            | "bisect_right" | "sz" => Type::Integer,
            "nextLong" | "parseLong" => Type::Long,
            "pow" if !grammar.is_compiled() => Type::Integer,
            "sqrt" | "pow" | "log" | "float" | "nextDouble" => Type::Real,
            "str" | "input" | "join" | "chr" | "substr" | "substring" | "toString" | "strip"
            | "rstrip" => Type::Text,
            "charAt" => Type::Character,
            "range" | "map" | "list" | "sorted" | "reversed" | "set" | "split" | "zip"
            | "enumerate" | "tuple" => Type::Unknown.many(),
            "get" | "at" | "back" | "front" | "pop" => {
                owner.map_or(Type::Unknown, |owner| self.type_of(owner).item(grammar))
            }
            "min" | "max" | "abs" => match arguments.first().map(|&first| self.type_of(first)) {
                Some(Type::Many(item)) => *item,
                first => first.unwrap_or(Type::Unknown),
            },
            name => self.result_type(name),
        }
    }
}

fn number_type(text: &str) -> Type {
    if text.contains(['.', 'e', 'E']) && !text.contains(['x', 'X']) {
        Type::Real
    } else if text.ends_with(['l', 'L']) {
        Type::Long
    } else {
        Type::Integer
    }
}
