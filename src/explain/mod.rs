//! Why a program failed. Each explainer has a file, and says only what it has seen.

mod carried_state;
mod constant_output;
mod ending;
mod extra_output;
mod faults;
mod growth;
mod hacked;
mod local_file;
mod near_miss;
mod overflow;
mod recursion;
mod repetition;
mod standstill;
mod undefined;

pub use faults::Catalogue;

use crate::problem::Explainer;

/// The explainers that serve any problem.
pub fn general() -> Vec<Box<dyn Explainer>> {
    vec![
        Box::new(repetition::explain),
        Box::new(near_miss::explain),
        Box::new(local_file::explain),
        Box::new(constant_output::explain),
        Box::new(extra_output::explain),
        Box::new(carried_state::explain),
        Box::new(overflow::explain),
        Box::new(recursion::explain),
        Box::new(ending::explain),
        Box::new(hacked::explain),
        Box::new(growth::explain),
        Box::new(undefined::explain),
    ]
}

/// Those that need neither a right output nor a run without the interactor.
pub fn interactive() -> Vec<Box<dyn Explainer>> {
    vec![
        Box::new(repetition::explain),
        Box::new(standstill::explain),
        Box::new(ending::explain),
        Box::new(undefined::explain),
    ]
}
