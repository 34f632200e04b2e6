//! One word for another: a text, a function or a variable.

use super::editor::{Editor, Written, is_printed};
use crate::repair::syntax::{Grammar, Kind, Node, Type};

/// Functions that are taken for one another.
const TWINS: [(&str, &str); 14] = [
    ("min", "max"),
    ("floor", "ceil"),
    ("any", "all"),
    ("bisect_left", "bisect_right"),
    ("lower_bound", "upper_bound"),
    ("append", "appendleft"),
    ("pop", "popleft"),
    ("front", "back"),
    ("first", "second"),
    ("print", "println"),
    ("next", "nextLine"),
    ("indexOf", "lastIndexOf"),
    ("find", "rfind"),
    ("upper", "lower"),
];
/// How many of the variables that are mentioned most nearly may stand for a name, and for a number.
const NAMES_FOR_NAME: usize = 10;
const NAMES_FOR_NUMBER: usize = 5;

pub fn other_word(editor: &mut Editor, node: Node) {
    let clues = editor.clues;
    if let Some((wrong, right)) = &clues.words
        && is_printed(node)
        && node.text() == wrong
        && right.parse::<f64>().is_err()
        && is_plain(right)
    {
        editor.splice(node.span(), format!("\"{right}\""), 0);
    }
    if !matches!(node.kind(), Kind::Text | Kind::Character) {
        return;
    }
    let Some(word) = node
        .text()
        .get(1..node.text().len().saturating_sub(1))
        .filter(|_| node.text().starts_with(['"', '\'']))
    else {
        return;
    };
    let inside = node.span().start + 1..node.span().end - 1;
    let fits = |other: &str| is_plain(other) && (node.is(Kind::Text) || other.len() == 1);
    if let Some((wrong, right)) = clues.words.as_ref().filter(|(_, right)| fits(right)) {
        let mut pieces = word.split("\\n").flat_map(|line| line.split(' '));
        if pieces.any(|piece| piece == wrong) {
            // A word that the problem uses may only be in the wrong branch.
            let extra_cost = if clues.vocabulary.contains(wrong) {
                20
            } else {
                -6
            };
            editor.splice(inside.clone(), word.replacen(wrong, right, 1), extra_cost);
        }
    }
    if word.trim().is_empty() || !is_plain(word) {
        return;
    }
    let is_known = clues.vocabulary.contains(word);
    let is_near = |other: &&String| {
        strsim::damerau_levenshtein(word, other) <= word.chars().count().div_ceil(3)
    };
    let near = clues.vocabulary.iter().filter(is_near).take(8).cloned();
    let recased = [word.to_uppercase(), word.to_lowercase()];
    let same_but_case = clues
        .vocabulary
        .iter()
        .filter(|other| other.eq_ignore_ascii_case(word))
        .cloned();
    let others = same_but_case
        .map(|other| (other, 0))
        .chain(near.map(|other| (other, 6)))
        .chain(recased.map(|other| (other, 10)));
    for (other, extra_cost) in others.filter(|(other, _)| fits(other)) {
        editor.splice(
            inside.clone(),
            other,
            extra_cost + if is_known { 14 } else { 0 },
        );
    }
}

/// Whether it can stand between quotes as it is.
fn is_plain(word: &str) -> bool {
    word.len() <= 40
        && !word.contains(['"', '\'', '\\', '%', '{'])
        && !word.contains(char::is_control)
}

pub fn twin(editor: &mut Editor, node: Node) {
    let is_called = node
        .ancestors()
        .take(2)
        .any(|outer| outer.callee() == Some(node));
    if !is_called && !node.is(Kind::FieldName) {
        return;
    }
    let pairs = TWINS
        .iter()
        .flat_map(|&(one, other)| [(one, other), (other, one)]);
    for (_, other) in pairs.filter(|(written, _)| *written == node.text()) {
        let exists = match other {
            "println" => editor.grammar == Grammar::Java,
            "nextLine" | "next" => node.syntax.text.contains("new Scanner(System.in"),
            "appendleft" | "popleft" | "any" => editor.grammar == Grammar::Python,
            "rfind" => node
                .parent()
                .and_then(|member| member.children().next())
                .is_some_and(|owner| editor.type_of(owner) == Type::Text),
            _ => true,
        };
        if exists {
            editor.splice(node.span(), other, if is_called { 0 } else { 5 });
        }
    }
}

/// What is printed may be of any type, and the answer may already stand in a variable.
pub fn other_printed(editor: &mut Editor, node: Node) {
    let is_formatted = node.ancestors().any(|outer| outer.calls(&["printf"]));
    let is_computed = matches!(node.kind(), Kind::Name | Kind::Binary | Kind::Index);
    if !is_printed(node) || !is_computed || is_formatted || !editor.is_value(node) {
        return;
    }
    let is_stream = node.stream().is_some() || node.text() == "cout";
    let (names, grammar) = (editor.names, editor.grammar);
    let around = names.around(node);
    let printable = around.iter().filter(|other| {
        let is_single =
            other.kind.is_number() || matches!(other.kind, Type::Text | Type::Character);
        is_single && !is_stream && (other.is_initialized || grammar != Grammar::Java)
    });
    for (rank, other) in (0..).zip(printable.take(NAMES_FOR_NUMBER)) {
        let is_unused = names.mentions(other.name).len() == 1;
        editor.splice(node.span(), other.name, rank - 10 * i32::from(is_unused));
    }
}

pub fn other_name(editor: &mut Editor, node: Node) {
    let names = editor.names;
    let is_variable = node.is(Kind::Name)
        && !matches!(node.role(), "name" | "function" | "attribute" | "field")
        && names.declared(node).is_some();
    let (count, extra_cost) = match node.kind() {
        Kind::Number if editor.is_value(node) => (NAMES_FOR_NUMBER, 8),
        _ if is_variable && node.is_stored_into() && editor.must_be_set(node) => return,
        _ if is_variable && node.is_stored_into() => (NAMES_FOR_NUMBER, 5),
        _ if is_variable => (NAMES_FOR_NAME, 0),
        _ => return,
    };
    let kind = editor.type_of(node);
    let grammar = editor.grammar;
    let is_stored = node.is_stored_into();
    let fits = |other: &Type| match (&kind, other) {
        (Type::Unknown, _) | (_, Type::Unknown) => !grammar.is_compiled(),
        // Java refuses to put a long where an int belongs.
        (Type::Integer, Type::Long) => grammar != Grammar::Java || is_stored,
        (Type::Long, Type::Integer) => grammar != Grammar::Java || !is_stored,
        _ => kind == *other,
    };
    let around = names.around(node);
    let others = around.iter().filter(|other| {
        other.name != node.text() && fits(&other.kind) && !(is_stored && other.is_constant)
    });
    let is_set = |name: &str| {
        names
            .mentions(name)
            .iter()
            .any(|mention| mention.is_stored_into() && mention.span().end < node.span().start)
    };
    let usable = others
        .filter(|other| other.is_initialized || grammar != Grammar::Java || is_set(other.name));
    // A loop that steps some other variable may work, but by accident.
    let stepped = node
        .ancestors()
        .find(|outer| outer.role() == "update")
        .filter(|_| is_stored);
    let condition = stepped.and_then(|step| step.parent()?.child("condition"));
    let is_tested = |name: &str| {
        condition.is_none_or(|condition| condition.descendants().any(|part| part.text() == name))
    };
    let usable = usable.filter(|other| is_tested(other.name));
    for (rank, other) in (0..).zip(usable.take(count)) {
        // A slip is mostly between names that look alike, or leaves a variable unused.
        let is_alike = node.text().len() > 1 && strsim::levenshtein(node.text(), other.name) == 1;
        let is_unused = names.mentions(other.name).len() == 1;
        let likeness = 4 * i32::from(is_alike) + 6 * i32::from(is_unused);
        editor.splice(node.span(), other.name, extra_cost + rank / 2 - likeness);
    }
    // A place in a list, for what the list holds there.
    if is_variable && kind == Type::Integer && editor.is_value(node) {
        let lists = around
            .iter()
            .filter(|other| matches!(&other.kind, Type::Many(item) if **item == kind));
        for list in lists.take(2) {
            editor.replace(
                node,
                Written::atom(format!("{}[{}]", list.name, node.text())),
                9,
            );
        }
    }
}
