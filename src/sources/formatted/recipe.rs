//! The ways to make one input of a format.

use super::{GUIDED, LADDER, SMALL};
use crate::format::{Aim, Concession, Instance, SHAPES, Scale, Spec};
use crate::model::Entropy;
use std::sync::Arc;

#[derive(Clone)]
pub enum Recipe {
    Least,
    Small { scale: u64 },
    Rung { scale: u64, shape: Option<usize> },
    Mutation(Arc<str>),
}

impl Recipe {
    pub fn top(shape: Option<usize>) -> Self {
        Self::Rung {
            scale: u64::MAX,
            shape,
        }
    }

    /// What to try, in turn, when the validator refuses its input.
    pub fn concessions(&self) -> &'static [Concession] {
        match self {
            Self::Least | Self::Mutation(_) => &[],
            Self::Small { .. } => &[Concession::Parents],
            Self::Rung { .. } => &Concession::ALL,
        }
    }

    pub fn make(
        &self,
        spec: &Spec,
        constants: &[i128],
        concession: Option<Concession>,
        entropy: &mut Entropy,
    ) -> Option<Instance> {
        let aim = |size, shape, tame| Aim {
            size,
            shape,
            constants,
            tame,
            concession,
        };
        match *self {
            Self::Least => spec.generate(&Aim::up_to(1), entropy),
            // Half keep their numbers small too, which a brute force may need, and which makes ties.
            Self::Small { scale } => {
                spec.generate(&aim(Scale::UpTo(scale), None, entropy.percent(50)), entropy)
            }
            Self::Rung { scale, shape } => {
                let is_tame = scale != u64::MAX && entropy.percent(33);
                spec.generate(&aim(Scale::Exactly(scale), shape, is_tame), entropy)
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
            Self::Rung { .. } => LADDER,
            Self::Mutation(_) => GUIDED,
        }
    }

    pub fn name(&self) -> Option<String> {
        let Self::Rung {
            scale,
            shape: Some(shape),
        } = *self
        else {
            return None;
        };
        Some(if scale == u64::MAX {
            top_name(shape)
        } else {
            format!("{}, at size {scale}", SHAPES[shape])
        })
    }
}

pub fn top_name(shape: usize) -> String {
    format!("{}, at the limits", SHAPES[shape])
}
