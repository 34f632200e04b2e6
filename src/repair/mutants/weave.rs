//! Writes one source that holds many mutants, each on lines of its own, so that a compiler's
//! complaint tells which to leave out.

use crate::repair::edits::Mutant;
use crate::repair::syntax::{Form, Grammar, Kind, Place, Syntax};

const PYTHON: &str = include_str!("mutants.py");
const JAVA: &str = include_str!("BanryeMutants.java");

/// What a line of the woven source is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Source,
    Place(usize),
    Mutant(usize),
}

/// A place, with its number and the numbers of its mutants.
pub struct Switch<'a> {
    pub number: usize,
    pub place: Place<'a>,
    pub mutants: Vec<(usize, &'a Mutant)>,
}

pub struct Woven {
    pub text: String,
    /// For each line.
    owners: Vec<Owner>,
}

impl Woven {
    /// Python compiles a mutant when it is chosen, so it is given them as data.
    pub fn for_python(source: &str, mutants: &[Mutant]) -> String {
        let edit = |mutant: &Mutant| {
            serde_json::json!([mutant.span.start, mutant.span.end, mutant.replacement])
        };
        let held = serde_json::json!([source, Vec::from_iter(mutants.iter().map(edit))]);
        let literal = serde_json::Value::from(held.to_string());
        PYTHON.replacen("HELD = \"[]\"", &format!("HELD = {literal}"), 1)
    }

    /// `switches` are in the order of the text.
    pub fn new(syntax: &Syntax, switches: &[Switch]) -> Self {
        let mut woven = Self {
            text: String::new(),
            owners: Vec::new(),
        };
        let mut done = 0;
        if syntax.grammar.has_macros() {
            // A precompiled header stands in only for the includes that a file opens with.
            let mut outermost = syntax.root().children();
            let first = outermost.find(|node| node.rule() != "preproc_include");
            done = first.map_or(0, |node| node.span().start);
            let linkage = if syntax.grammar == Grammar::Cpp {
                "extern \"C\""
            } else {
                "extern"
            };
            woven.add(Owner::Source, &syntax.text[..done]);
            woven.add(
                Owner::Source,
                &format!("{linkage} unsigned banrye_chosen, banrye_at(unsigned, unsigned);"),
            );
        }
        for switch in switches {
            let span = switch.place.node.span();
            woven.add(Owner::Source, &syntax.text[done..span.start]);
            woven.add_switch(switch, syntax);
            done = span.end;
        }
        woven.add(Owner::Source, &syntax.text[done..]);
        if syntax.grammar == Grammar::Java {
            woven.add(Owner::Source, JAVA);
        }
        woven
    }

    /// Of a line, from 1.
    pub fn owner(&self, line: usize) -> Owner {
        self.owners
            .get(line.wrapping_sub(1))
            .copied()
            .unwrap_or(Owner::Source)
    }

    fn add(&mut self, owner: Owner, lines: &str) {
        self.text.extend([lines, "\n"]);
        self.owners.extend(lines.split('\n').map(|_| owner));
    }

    fn add_switch(&mut self, switch: &Switch, syntax: &Syntax) {
        let Place { node, form } = switch.place;
        let is_java = syntax.grammar == Grammar::Java;
        let (at, chosen) = match is_java {
            true => ("BanryeMutants.at", "BanryeMutants.CHOSEN"),
            false => ("banrye_at", "banrye_chosen"),
        };
        let is_here = format!("{at}({}, {})", switch.number, node.line());
        let (own, original, span) = (Owner::Place(switch.number), node.text(), node.span());
        let changed = |mutant: &Mutant| {
            let (before, after) = (span.start..mutant.span.start, mutant.span.end..span.end);
            [
                &syntax.text[before],
                &mutant.replacement,
                &syntax.text[after],
            ]
            .concat()
        };
        if form == Form::Statement {
            self.add(own, &format!("{{ if ({is_here}) {{"));
            for &(number, mutant) in &switch.mutants {
                self.add(
                    Owner::Mutant(number),
                    &format!("if ({chosen} == {number}) {{ {} }} else", changed(mutant)),
                );
            }
            self.add(
                own,
                &format!("{{ {original} }} }} else {{ {original} }} }}"),
            );
            return;
        }
        let declarator = node
            .parent()
            .filter(|parent| parent.child("dimensions").is_none());
        let declaration = declarator.and_then(|declarator| declarator.within(Kind::Declaration));
        let is_int = declaration
            .and_then(|declaration| declaration.child("type"))
            .is_some_and(|kind| kind.text() == "int");
        let (outer, inner) = match form {
            Form::Condition => ("", "!!"),
            Form::Effect if is_java => ("BanryeMutants.use", ""),
            Form::Effect => ("", "(void)"),
            _ if is_java && is_int => ("", "BanryeMutants.asInt"),
            _ => ("", ""),
        };
        self.add(own, &format!("{outer}({is_here} ? ("));
        for &(number, mutant) in &switch.mutants {
            self.add(
                Owner::Mutant(number),
                &format!("{chosen} == {number} ? {inner}({}) :", changed(mutant)),
            );
        }
        self.add(own, &format!("{inner}({original})) : {inner}({original}))"));
    }
}
