//! The verdicts that a package expects of a submission.

use crate::model::Verdict;
use globset::GlobMatcher;
use std::fmt;
use std::ops::BitOr;
use std::path::Path;

/// A set of results of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grades(u8);

impl Grades {
    pub const AC: Self = Self(1);
    pub const WA: Self = Self(2);
    pub const TLE: Self = Self(4);
    pub const MLE: Self = Self(8);
    pub const RE: Self = Self(16);
    /// ICPC's judges cap memory, so that running out of it is a crash.
    pub const RTE: Self = Self(Self::RE.0 | Self::MLE.0);
    pub const FAILURES: Self = Self(Self::WA.0 | Self::TLE.0 | Self::RTE.0);
    pub const ALL: Self = Self(Self::AC.0 | Self::FAILURES.0);
    pub const NONE: Self = Self(0);

    /// The one failure that it has, if it has no other.
    pub fn sole_failure(self) -> Option<Verdict> {
        let named = [
            Verdict::WrongAnswer,
            Verdict::TimeLimit,
            Verdict::RuntimeError,
            Verdict::MemoryLimit,
        ];
        let mut held = named.into_iter().filter(|&verdict| self.has(Some(verdict)));
        held.next().filter(|_| held.next().is_none())
    }

    /// `None` is a pass. Judges differ on what too much output is, so it can be any failure.
    pub fn has(self, verdict: Option<Verdict>) -> bool {
        let grades = match verdict {
            None => Self::AC,
            Some(Verdict::WrongAnswer) => Self::WA,
            Some(Verdict::TimeLimit) => Self::TLE,
            Some(Verdict::MemoryLimit) => Self::MLE,
            Some(Verdict::RuntimeError) => Self::RE,
            Some(Verdict::OutputLimit) => Self::FAILURES,
        };
        self.0 & grades.0 != 0
    }
}

impl BitOr for Grades {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Grades {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let crash = match self.has(Some(Verdict::RuntimeError)) {
            true => (Self::RE, "RE"),
            false => (Self::MLE, "MLE"),
        };
        let named = [
            (Self::AC, "AC"),
            (Self::WA, "WA"),
            (Self::TLE, "TLE"),
            crash,
        ];
        let held = named.iter().filter(|(grade, _)| self.0 & grade.0 != 0);
        match *self {
            Self::ALL => formatter.write_str("any"),
            _ => formatter.write_str(&Vec::from_iter(held.map(|(_, code)| *code)).join("|")),
        }
    }
}

#[derive(Clone)]
pub struct Requirement {
    /// The tests or the groups that it is about; `None` is all.
    pub scope: Option<GlobMatcher>,
    /// Each of them must give one of these.
    pub permitted: Grades,
    /// One of them must give one of these.
    pub required: Grades,
    /// The checker must say this of one of them.
    pub message: Option<String>,
}

/// Whether a pattern fits a path, or a folder that it is in.
pub fn fits(pattern: &GlobMatcher, path: &str) -> bool {
    Path::new(path)
        .ancestors()
        .any(|part| pattern.is_match(part))
}

impl Requirement {
    pub fn new(permitted: Grades, required: Grades) -> Self {
        Self {
            scope: None,
            permitted,
            required,
            message: None,
        }
    }

    fn covers(&self, test: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| fits(scope, test))
    }
}

/// What one test made of a submission.
pub struct Graded {
    pub test: String,
    /// `None` is a pass.
    pub verdict: Option<Verdict>,
    /// The checker's reason for a wrong answer.
    pub complaint: Option<String>,
}

#[derive(Clone)]
pub struct Expectation {
    pub requirements: Vec<Requirement>,
    /// Its slowest run counts towards a time limit that nobody stated.
    pub bounds_time_limit: bool,
}

impl Expectation {
    pub fn of(requirements: Vec<Requirement>) -> Self {
        Self {
            requirements,
            bounds_time_limit: true,
        }
    }

    /// What all the requirements that are about every test have in common.
    fn overall(&self, part: fn(&Requirement) -> Grades) -> Grades {
        let general = self.requirements.iter().filter(|it| it.scope.is_none());
        Grades(general.fold(Grades::ALL.0, |common, it| common & part(it).0))
    }

    /// The results that some test must give.
    pub fn wanted(&self) -> Grades {
        self.overall(|it| Grades(it.permitted.0 & it.required.0))
    }

    pub fn must_pass(&self) -> bool {
        self.overall(|it| it.permitted) == Grades::AC
    }

    pub fn must_fail(&self) -> bool {
        !self.wanted().has(None)
    }

    pub fn permits(&self, graded: &Graded) -> bool {
        let mut own = self
            .requirements
            .iter()
            .filter(|it| it.covers(&graded.test));
        own.all(|it| it.permitted.has(graded.verdict))
    }

    /// What is required and has not happened, in words.
    pub fn unmet(&self, results: &[Graded]) -> Option<String> {
        self.requirements.iter().find_map(|requirement| {
            let mut own = results.iter().filter(|it| requirement.covers(&it.test));
            let place = match &requirement.scope {
                Some(scope) => format!(" in {}", scope.glob()),
                None => String::new(),
            };
            let required = requirement.required;
            if required != Grades::ALL && !own.clone().any(|it| required.has(it.verdict)) {
                return Some(format!("no test{place} gives it {required}"));
            }
            let message = requirement.message.as_ref()?;
            let is_said = own.any(|it| it.complaint.iter().any(|said| said.contains(message)));
            (!is_said).then(|| format!("the checker says \"{message}\" on no test{place}"))
        })
    }
}
