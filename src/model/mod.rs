//! The vocabulary that every other module speaks.

mod clock;
mod control;
pub mod drawing;
mod entropy;
pub mod files;
mod input;
mod limits;
mod outcome;
mod question;
mod site;
pub mod text;

pub use clock::Clock;
pub use control::{Cancel, Control, LONG_WAIT, Notice};
pub use entropy::Entropy;
pub use input::{
    Check, Extent, Invalid, Listing, Reply, Shape, Size, Span, Stray, Tidied, Validity,
};
pub use limits::{JudgeLimits, Limits, MEGABYTE};
pub use outcome::{End, Outcome, Signal, Usage, Verdict, WarmMode};
pub use question::{DoubtKind, Question};
pub use site::Site;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if another thread panicked while holding it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
