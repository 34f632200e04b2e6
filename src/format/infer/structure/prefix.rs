//! The start of a layout.

use super::cost::Cost;
use super::scope::Scope;
use crate::format::infer::cursor::Cursor;
use crate::format::infer::layout::Node;

/// Some nodes, and where they leave each example.
#[derive(Clone)]
pub struct Prefix<'a> {
    pub nodes: Vec<Node>,
    pub cost: Cost,
    pub scope: Scope,
    pub cursors: Vec<Cursor<'a>>,
}

impl<'a> Prefix<'a> {
    pub fn empty(scope: Scope, cursors: Vec<Cursor<'a>>) -> Self {
        Self {
            nodes: Vec::new(),
            cost: 0,
            scope,
            cursors,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.cursors.iter().all(|cursor| cursor.rows_left() == 0)
    }
}
