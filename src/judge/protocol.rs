//! Whose rules a validator, a checker or an interactor was written to.

use crate::exec::GivenFile;
use crate::model::End;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// It exits with 0 to accept
    #[default]
    #[value(alias = "polygon")]
    Testlib,
    /// It exits with 42 to accept, and a checker with 43 to reject
    #[value(alias = "kattis")]
    Icpc,
    /// A checker that gets no answer, and rejects by any status but 0.
    #[value(skip)]
    Cph,
}

const ICPC_ACCEPTS: i32 = 42;
pub(super) const ICPC_REJECTS: End = End::Status(43);
/// Where an ICPC checker gives its reason. It is there from the start, and so is its folder.
pub(super) const FEEDBACK: GivenFile = GivenFile {
    name: "feedback/judgemessage.txt",
    contents: "",
};

impl Protocol {
    pub fn accepting_status(self) -> i32 {
        match self {
            Self::Icpc => ICPC_ACCEPTS,
            Self::Testlib | Self::Cph => 0,
        }
    }

    /// What a checker or an interactor gets before its own flags.
    pub fn leading_arguments(self) -> &'static [&'static str] {
        match self {
            Self::Icpc => &["input", "answer", "feedback/"],
            Self::Testlib | Self::Cph => &[],
        }
    }

    /// A sentence to add, if a program that ended so may speak ICPC's protocol in place of this one.
    pub fn advice(self, end: End, option: &str) -> String {
        let sounds_like_icpc = end == End::Status(ICPC_ACCEPTS) || end == ICPC_REJECTS;
        match self != Self::Icpc && sounds_like_icpc {
            true => format!("\nIf it is from an ICPC package, pass {option} icpc"),
            false => String::new(),
        }
    }
}
