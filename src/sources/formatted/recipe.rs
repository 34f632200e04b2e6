//! The ways to make one input of a format.

use super::ladder::Rung;
use super::{GUIDED, LADDER, SMALL};
use crate::format::{Aim, Concession, Instance, Spec};
use crate::model::Entropy;
use crate::problem::Case;
use std::sync::Arc;

#[derive(Clone)]
pub enum Recipe {
    Least,
    Small { scale: u64 },
    Rung(Rung),
    Mutation(Arc<str>),
}

/// One try at an input that the validator admits.
#[derive(Clone, Copy)]
pub enum Attempt {
    Draw(Option<Concession>),
    Stretch(Rung),
}

impl Recipe {
    /// What to try in turn, from the most varied input to the dullest.
    pub fn attempts(&self) -> Vec<Attempt> {
        let conceding = |concession| Attempt::Draw(Some(concession));
        let mut attempts = vec![Attempt::Draw(None)];
        match *self {
            Self::Least | Self::Mutation(_) => {}
            Self::Small { .. } => attempts.push(conceding(Concession::Parents)),
            Self::Rung(rung) => {
                attempts.extend([Concession::Parents, Concession::SmallValues].map(conceding));
                // A stretch takes dozens of trials, which only a large input is worth.
                attempts.extend(rung.is_timed.then_some(Attempt::Stretch(rung)));
                attempts.push(conceding(Concession::PlainValues));
            }
        }
        attempts
    }

    pub fn make(
        &self,
        spec: &Spec,
        constants: &[i128],
        concession: Option<Concession>,
        entropy: &mut Entropy,
    ) -> Option<Instance> {
        let aim = |plain: Aim, tame| Aim {
            constants,
            tame,
            concession,
            ..plain
        };
        match *self {
            Self::Least => spec.generate(&Aim::up_to(1), entropy),
            // Half keep their numbers small too, which a brute force may need, and which makes ties.
            Self::Small { scale } => {
                spec.generate(&aim(Aim::up_to(scale), entropy.percent(50)), entropy)
            }
            Self::Rung(rung) => {
                let is_tame = rung.may_be_tame && entropy.percent(33);
                spec.generate(&aim(rung.aim(), is_tame), entropy)
            }
            Self::Mutation(ref parent) => {
                let mut child = spec.mutate(&spec.read(parent).ok()?, constants, entropy)?;
                while entropy.percent(40) {
                    child = spec.mutate(&child, constants, entropy).unwrap_or(child);
                }
                Some(child)
            }
        }
    }

    pub fn family(&self) -> &'static str {
        match self {
            Self::Least | Self::Small { .. } => SMALL,
            Self::Rung(_) => LADDER,
            Self::Mutation(_) => GUIDED,
        }
    }

    /// Adds what is known of an input from the way that it was made.
    pub fn describe(&self, case: Case) -> Case {
        match self {
            Self::Least => Case {
                is_boundary: true,
                ..case
            },
            Self::Rung(rung) => Case {
                is_heavy: true,
                tag: rung.tag(),
                is_untimed: !rung.is_timed,
                is_boundary: rung.is_top(),
                ..case.named(rung.name())
            },
            Self::Small { .. } | Self::Mutation(_) => case,
        }
    }
}
