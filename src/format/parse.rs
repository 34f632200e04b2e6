//! Makes a `Spec` of a format's text, or of its syntax.

use super::model::Basis;
use super::spec::Spec;
use super::syntax::{self, FormatError, Mistake, Syntax};
use super::{compile, generate, read};
use std::sync::Arc;

impl Spec {
    /// Also refuses a format for which no input within the limit on its bytes can be built.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_as(Basis::Stated, text)
    }

    /// Whether the text is a format that these inputs satisfy. Unlike `parse` it builds no input, so
    /// it is quick also where no input exists.
    pub fn admits(text: &str, inputs: &[&str]) -> bool {
        let model = syntax::parse(text, Basis::Stated).and_then(|syntax| compile::compile(&syntax));
        model.is_ok_and(|model| inputs.iter().all(|input| read::read(&model, input).is_ok()))
    }

    pub(super) fn parse_as(basis: Basis, text: &str) -> Result<Self, FormatError> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let spec = syntax::parse(text, basis).and_then(|syntax| Self::of(&syntax));
        spec.map_err(|mistake| mistake.placed_in(text))
    }

    pub(super) fn of(syntax: &Syntax) -> Result<Self, Mistake> {
        let model = compile::compile(syntax)?;
        generate::require_an_input(&model)?;
        Ok(Self {
            model: Arc::new(model),
        })
    }
}
