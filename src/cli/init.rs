//! `banrye init`.

use super::options::Words;
use super::process::Status;
use crate::load::template::{TEMPLATES, Template};
use crate::report;
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

/// Write a small working problem folder to start from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  banrye init my-problem\n  banrye init my-game --template interactive"
)]
pub struct Args {
    /// The folder to write; no file in it is overwritten
    dir: PathBuf,
    /// The kind of problem
    #[arg(long, value_name = "KIND", default_value = TEMPLATES[0].name, value_parser = templates())]
    template: &'static Template,
}

fn templates() -> impl TypedValueParser<Value = &'static Template> {
    let named = |template: &Template| PossibleValue::new(template.name).help(template.about);
    PossibleValuesParser::new(TEMPLATES.iter().map(named)).try_map(|name| {
        let found = TEMPLATES.iter().find(|template| template.name == name);
        found.ok_or("there is no such template")
    })
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let names = self.template.write(&self.dir)?;
        // A bare number would name a built-in problem.
        let is_ambiguous = crate::puzzles::by_id(&self.dir.to_string_lossy()).is_some();
        let folder = if is_ambiguous {
            PathBuf::from(".").join(&self.dir)
        } else {
            self.dir
        };
        let mut command = Words::banrye("stress");
        command.path(&folder);
        command.path(&folder.join("rejected.py"));
        report::line(&format!(
            "wrote {} in {}",
            names.join(", "),
            folder.display()
        ));
        report::line(&match names.contains(&"rejected.py") {
            true => format!("try: {command}"),
            false => "fill it in; a solution in that folder is then judged by it".into(),
        });
        Ok(Status::Clean)
    }
}
