//! What differs between the languages whose programs can be edited.

use crate::lang::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Python,
    C,
    Cpp,
    Java,
}

/// What a node of any grammar is, as far as an edit cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    /// The name after a dot, in C and C++. The other grammars call that a name too.
    FieldName,
    Number,
    Text,
    Character,
    Truth,
    Binary,
    Unary,
    /// `i++`.
    Step,
    Assignment,
    Choice,
    Brackets,
    Comma,
    Cast,
    Call,
    Arguments,
    Index,
    Slice,
    Member,
    /// A list, a tuple or the like, written out.
    Items,
    Lambda,
    Comprehension,
    /// An expression by itself.
    Statement,
    Return,
    /// `break` or `continue`.
    Jump,
    If,
    While,
    For,
    ForEach,
    Block,
    Function,
    Class,
    Declaration,
    /// Something that the compiler must work out, such as a template's argument.
    Constant,
    Macro,
    /// A keyword or a mark.
    Token,
    /// Text that the parser could not read.
    Broken,
    Other,
}

impl Kind {
    /// The kind of a node that one of tree-sitter's grammars calls `name`.
    pub(super) fn named(name: &str) -> Self {
        match name {
            "identifier" => Self::Name,
            "field_identifier" => Self::FieldName,
            "integer"
            | "float"
            | "number_literal"
            | "decimal_integer_literal"
            | "hex_integer_literal"
            | "decimal_floating_point_literal" => Self::Number,
            "string" | "string_literal" => Self::Text,
            "char_literal" | "character_literal" => Self::Character,
            "true" | "false" => Self::Truth,
            "binary_operator"
            | "boolean_operator"
            | "comparison_operator"
            | "binary_expression" => Self::Binary,
            "unary_operator" | "not_operator" | "unary_expression" => Self::Unary,
            "update_expression" => Self::Step,
            "assignment" | "augmented_assignment" | "assignment_expression" => Self::Assignment,
            "conditional_expression" | "ternary_expression" => Self::Choice,
            "parenthesized_expression" | "condition_clause" => Self::Brackets,
            "comma_expression" => Self::Comma,
            "cast_expression" => Self::Cast,
            "call" | "call_expression" | "method_invocation" => Self::Call,
            "argument_list" | "subscript_argument_list" | "dimensions_expr" => Self::Arguments,
            "subscript" | "subscript_expression" | "array_access" => Self::Index,
            "slice" => Self::Slice,
            "attribute" | "field_expression" | "field_access" => Self::Member,
            "list" | "tuple" | "set" | "expression_list" | "initializer_list"
            | "array_initializer" | "pattern_list" | "tuple_pattern" | "list_pattern" => {
                Self::Items
            }
            "lambda" | "lambda_expression" => Self::Lambda,
            "list_comprehension"
            | "set_comprehension"
            | "dictionary_comprehension"
            | "generator_expression" => Self::Comprehension,
            "expression_statement" => Self::Statement,
            "return_statement" => Self::Return,
            "break_statement" | "continue_statement" => Self::Jump,
            "if_statement" | "elif_clause" => Self::If,
            "while_statement" | "do_statement" => Self::While,
            "for_statement" => Self::For,
            "for_in_clause" | "for_range_loop" | "enhanced_for_statement" => Self::ForEach,
            "block" | "compound_statement" | "constructor_body" | "module" => Self::Block,
            "function_definition" | "method_declaration" | "constructor_declaration" => {
                Self::Function
            }
            "class_body" | "field_declaration_list" => Self::Class,
            "declaration"
            | "field_declaration"
            | "local_variable_declaration"
            | "parameter_declaration"
            | "optional_parameter_declaration"
            | "formal_parameter" => Self::Declaration,
            "template_argument_list"
            | "switch_label"
            | "static_assert_declaration"
            | "enumerator"
            | "sizeof_expression"
            | "type" => Self::Constant,
            "preproc_def" | "preproc_function_def" => Self::Macro,
            "ERROR" => Self::Broken,
            _ => Self::Other,
        }
    }
}

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Loose,
    Or,
    And,
    /// Python's `not`.
    Not,
    /// `&`, `|` and `^` outside Python.
    LooseBits,
    Comparison,
    Bits,
    Shift,
    Sum,
    Product,
    Prefix,
    Power,
    Atom,
}

impl Grammar {
    pub fn of(language: &Language) -> Option<Self> {
        match language.extensions.first() {
            Some(&"py") => Some(Self::Python),
            Some(&"c") => Some(Self::C),
            Some(&"cpp") => Some(Self::Cpp),
            Some(&"java") => Some(Self::Java),
            _ => None,
        }
    }

    pub(super) fn parser(self) -> tree_sitter::Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
        }
    }

    pub fn is_compiled(self) -> bool {
        self != Self::Python
    }

    pub fn has_macros(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Of a binary operator.
    pub fn binding(self, operator: &str) -> Binding {
        match operator {
            "or" | "||" => Binding::Or,
            "and" | "&&" => Binding::And,
            "&" | "|" | "^" if self.is_compiled() => Binding::LooseBits,
            "&" | "|" | "^" => Binding::Bits,
            "<<" | ">>" | ">>>" => Binding::Shift,
            "+" | "-" => Binding::Sum,
            "*" | "/" | "//" | "%" | "@" => Binding::Product,
            "**" => Binding::Power,
            _ => Binding::Comparison,
        }
    }

    /// The operator that negates a condition.
    pub fn not(self) -> (&'static str, Binding) {
        match self {
            Self::Python => ("not ", Binding::Not),
            _ => ("!", Binding::Prefix),
        }
    }

    /// How a program calls `max`, `min` or `abs`, if its language has them.
    pub fn math(self, function: &str) -> Option<String> {
        match self {
            Self::Python | Self::Cpp => Some(function.to_owned()),
            Self::Java => Some(format!("Math.{function}")),
            Self::C => None,
        }
    }

    /// The 64-bit type, and the ending of a number that has it.
    pub fn long(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Python => None,
            Self::C | Self::Cpp => Some(("long long", "LL")),
            Self::Java => Some(("long", "L")),
        }
    }

    /// A statement that does nothing.
    pub fn nothing(self) -> &'static str {
        if self.is_compiled() { "{}" } else { "pass" }
    }
}
