//! Which lines an input has, and what counts them. Kinds and bounds come later.

use super::formula::{FieldId, Formula};

#[derive(Clone, Debug)]
pub struct Layout {
    pub nodes: Vec<Node>,
    pub field_count: usize,
}

#[derive(Clone, Debug)]
pub enum Node {
    Line(Line),
    Repeat { end: End, body: Vec<Node> },
}

#[derive(Clone, Debug)]
pub enum End {
    Count(Formula),
    /// At the sentinel line, or else at the end of the file. The counter is a
    /// field that is not in the text, and holds the number of repetitions.
    Until {
        counter: FieldId,
        sentinel: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub enum Line {
    Values {
        scalars: Vec<FieldId>,
        array: Option<Array>,
    },
    Text(FieldId),
    /// The tag is a field that holds the leading literal.
    Choice {
        tag: FieldId,
        alternatives: Vec<Alternative>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub field: FieldId,
    pub length: Formula,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub literal: String,
    pub scalars: Vec<FieldId>,
}

impl Line {
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Values { scalars, array } => {
                let array = array.map(|array| array.field);
                scalars.iter().copied().chain(array).collect()
            }
            Self::Text(field) => vec![*field],
            Self::Choice { tag, alternatives } => {
                let scalars = alternatives.iter().flat_map(|each| &each.scalars);
                std::iter::once(tag).chain(scalars).copied().collect()
            }
        }
    }
}

impl End {
    pub fn count(&self) -> Formula {
        match self {
            Self::Count(formula) => *formula,
            Self::Until { counter, .. } => Formula::of(*counter),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Scalar,
    Array(Formula),
    Text,
    Tag,
    Counter,
}

/// Where a field stands in its layout.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub role: Role,
    /// The counts of the repetitions around it, from the outermost.
    pub repeats: Vec<Formula>,
    /// Its line is all that the innermost repetition repeats.
    pub is_listed: bool,
    pub is_in_alternative: bool,
    /// The scalars that have one value by the time it is read.
    pub visible: Vec<FieldId>,
    /// The scalars before it on its own line.
    pub neighbours: Vec<FieldId>,
}

impl Site {
    pub fn is_array(&self) -> bool {
        matches!(self.role, Role::Array(_))
    }

    /// It is one of a list of like values, rather than a header of some test.
    pub fn is_element(&self) -> bool {
        self.is_array() || self.is_listed
    }

    /// The length of the innermost array or repetition that holds it.
    pub fn group_length(&self) -> Option<Formula> {
        match self.role {
            Role::Array(length) => Some(length),
            _ => self.repeats.last().copied(),
        }
    }

    /// The lengths of all that holds it, from the outermost.
    pub fn lengths(&self) -> Vec<Formula> {
        let own = self.group_length().filter(|_| self.is_array());
        self.repeats.iter().copied().chain(own).collect()
    }

    fn with_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    /// Gives each scalar its site, and moves past it.
    fn pass(&mut self, scalars: &[FieldId], sites: &mut [Site]) {
        for &scalar in scalars {
            sites[scalar] = self.clone();
            self.visible.push(scalar);
            self.neighbours.push(scalar);
        }
    }
}

impl Layout {
    pub fn sites(&self) -> Vec<Site> {
        let mut sites = vec![Site::default(); self.field_count];
        locate(&self.nodes, Site::default(), &mut sites);
        sites
    }
}

fn locate(nodes: &[Node], mut here: Site, sites: &mut [Site]) {
    for node in nodes {
        here.neighbours.clear();
        match node {
            Node::Line(Line::Values { scalars, array }) => {
                here.pass(scalars, sites);
                if let Some(array) = array {
                    sites[array.field] = here.with_role(Role::Array(array.length));
                }
            }
            Node::Line(Line::Text(field)) => sites[*field] = here.with_role(Role::Text),
            Node::Line(Line::Choice { tag, alternatives }) => {
                sites[*tag] = here.with_role(Role::Tag);
                for alternative in alternatives {
                    let mut inside = here.clone();
                    inside.is_in_alternative = true;
                    inside.pass(&alternative.scalars, sites);
                }
            }
            Node::Repeat { end, body } => {
                if let End::Until { counter, .. } = end {
                    sites[*counter] = here.with_role(Role::Counter);
                }
                let mut inside = here.clone();
                inside.repeats.push(end.count());
                inside.is_listed = matches!(body[..], [Node::Line(_)]);
                locate(body, inside, sites);
            }
        }
    }
}
