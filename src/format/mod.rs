//! One model of a problem's input, which serves to validate, generate, mutate and shrink.

mod check;
mod compile;
mod components;
mod expr;
mod interval;
mod model;
mod narrow;
mod notation;
mod read;
mod scanner;
mod syntax;
mod table;
mod view;
mod walk;

pub use syntax::FormatError;

use crate::model::Invalid;
use model::Model;
use read::Reading;
use std::sync::Arc;

/// Nothing larger is generated.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// A format: what a problem's input looks like, and the rules that it obeys.
#[derive(Clone)]
pub struct Spec {
    model: Arc<Model>,
}

/// A valid input.
#[derive(Clone)]
pub struct Instance {
    reading: Arc<Reading>,
}

impl Spec {
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let model = syntax::parse(text).and_then(|syntax| compile::compile(&syntax));
        let model = model.map_err(|mistake| mistake.placed_in(text))?;
        Ok(Self {
            model: Arc::new(model),
        })
    }

    /// Lines matter, but line endings, extra spaces and blank lines at the end do not.
    pub fn read(&self, text: &str) -> Result<Instance, Invalid> {
        let reading =
            read::read(&self.model, text).map_err(|fault| fault.placed_in(&self.model, text))?;
        Ok(Instance {
            reading: Arc::new(reading),
        })
    }
}

impl Instance {
    /// With single spaces, and a newline after each line.
    pub fn text(&self) -> String {
        self.reading.text.clone()
    }
}
