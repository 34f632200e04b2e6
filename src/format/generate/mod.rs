//! Generates valid inputs: small ones in a `style` at random, and large ones by a `recipe`.
//!
//! Recipes start as `shapes`, move by their `neighbours`, and are `fitted` to a validator.

mod copier;
mod describe;
mod drawer;
mod edges;
mod figures;
mod fitted;
mod hacked;
mod meshes;
mod neighbours;
mod numbers;
mod patterns;
mod polygons;
mod recalled;
mod recipe;
mod shapes;
mod style;

pub use drawer::Drawer;
pub use figures::taste;
pub use fitted::{Fitted, Fitter};
pub use numbers::notable;
pub use patterns::Pattern;
pub use polygons::draw as draw_polygon;
pub use recipe::{Design, Outline, Recipe};

use super::build::{Obstacle, build};
use super::model::MAX_INPUT_BYTES;
use super::model::{Model, Rule};
use super::read::Reading;
use super::sizes::{self, Spelling};
use super::spec::{Instance, Spec};
use super::syntax::Mistake;
use crate::model::Entropy;
use style::Style;

const MAX_ATTEMPTS: u64 = 400;
/// Attempts stop once they have written this many bytes in vain for each unit of the scale.
const WORK_PER_SCALE: usize = 64 << 10;
const MAX_WORK: usize = 3 * MAX_INPUT_BYTES;
/// After this many attempts any style will do, and after twice as many any smaller size.
const FAITHFUL_ATTEMPTS: u64 = 4;
/// The rules may need more than the scale gives, so its floor rises once in this many attempts.
const ATTEMPTS_PER_SCALE: u64 = 6;
/// Attempts that fail are given less and less room, down to this.
const LEAST_ROOM: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Sizes of at most about this many, and as near to it as the rules allow half of the time.
    /// `UpTo(1)` gives the least valid input.
    UpTo(u64),
    /// Sizes as near to this many as the rules and [`MAX_INPUT_BYTES`] allow.
    Exactly(u64),
}

/// What kind of input to generate.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    pub size: Scale,
    /// The most bytes that the input should take.
    pub room: usize,
    /// The most tests, where each has sizes of its own and the recipe is not one of many tests.
    pub most_tests: u64,
    /// Literals from the programs' sources, for values to favour.
    pub constants: &'a [i128],
    /// Keeps every magnitude within a few times the scale, or near its lower bound.
    pub tame: bool,
}

impl Scale {
    fn count(self) -> u64 {
        match self {
            Self::UpTo(count) | Self::Exactly(count) => count,
        }
    }
}

impl Aim<'_> {
    /// Mixed styles, with sizes of at most about `count`.
    pub fn up_to(count: u64) -> Self {
        Self {
            size: Scale::UpTo(count),
            room: MAX_INPUT_BYTES,
            most_tests: u64::MAX,
            constants: &[],
            tame: false,
        }
    }

    /// What to settle for after this many failures.
    fn relaxed(mut self, failures: u64) -> Self {
        let floor = 1 + failures.div_ceil(ATTEMPTS_PER_SCALE);
        if failures >= 2 * FAITHFUL_ATTEMPTS || self.size.count() < floor {
            self.size = Scale::UpTo(self.size.count().max(floor));
        }
        self
    }
}

/// Fails with what stood in the way of the last attempt.
fn attempt(
    model: &Model,
    aim: &Aim,
    design: Option<&Design>,
    entropy: &mut Entropy,
) -> Result<Reading, Obstacle> {
    let scale = usize::try_from(aim.size.count()).unwrap_or(usize::MAX);
    let most_work = scale.saturating_mul(WORK_PER_SCALE).min(MAX_WORK);
    let mut room = aim.room;
    let mut work = 0;
    let mut failures = 0;
    loop {
        let aim = Aim {
            room,
            ..aim.relaxed(failures)
        };
        let style = match design {
            Some(design) if failures < FAITHFUL_ATTEMPTS => Style::of(design, model, &aim, entropy),
            _ => Style::any(model, &aim, entropy),
        };
        let failure = match build(
            model,
            &mut Drawer::new(model, style, aim.constants, entropy),
        ) {
            Ok(reading) => return Ok(reading),
            Err(failure) => failure,
        };
        failures += 1;
        work += failure.work;
        if failures == MAX_ATTEMPTS || (work > most_work && failures > FAITHFUL_ATTEMPTS) {
            return Err(failure.obstacle);
        }
        let is_costly = failures > FAITHFUL_ATTEMPTS || work > most_work / 3;
        if is_costly || matches!(failure.obstacle, Obstacle::TooLarge) {
            room = LEAST_ROOM.max(room / 2);
        }
    }
}

/// The same on every call, so a format that has passed [`require_an_input`] always has one.
fn least(model: &Model) -> Result<Reading, Obstacle> {
    attempt(
        model,
        &Aim::up_to(1),
        None,
        &mut Entropy::new(0, "least input", 0),
    )
}

pub fn generate(model: &Model, aim: &Aim, entropy: &mut Entropy) -> Option<Reading> {
    let aimed = match aim.size {
        Scale::UpTo(0 | 1) => None,
        _ => attempt(model, aim, None, entropy).ok(),
    };
    aimed.or_else(|| least(model).ok())
}

/// Refuses a format for which no input can be built.
pub fn require_an_input(model: &Model) -> Result<(), Mistake> {
    let least_bytes = sizes::bytes(model, &model.ranges(), Spelling::Shortest);
    let obstacle = match least_bytes <= MAX_INPUT_BYTES as i128 {
        true => least(model).err(),
        false => Some(Obstacle::TooLarge),
    };
    obstacle.map_or(Ok(()), |obstacle| Err(blame(model, obstacle)))
}

fn blame(model: &Model, obstacle: Obstacle) -> Mistake {
    let rule = match &obstacle {
        Obstacle::TooLarge => {
            let limit = MAX_INPUT_BYTES >> 20;
            let cause = format!("the smallest input is over the limit of {limit} MB");
            return Mistake::new(
                0,
                cause,
                "n; a[n]; 1 <= n <= 10^9, with a small lower bound",
            );
        }
        Obstacle::NoCount => {
            let cause = "a count divides by zero, or needs a value that has not been read yet";
            return Mistake::new(0, cause, "n; k[n]; sum(k) times: x");
        }
        Obstacle::Rule(rule) => Some(rule),
        Obstacle::NoValue(field) => {
            let distinct = model
                .distinct
                .iter()
                .find(|distinct| distinct.fields.contains(field));
            let is_involved = |rule: &&Rule| {
                !rule.is_fixed_bound && model.dependencies(rule.parts()).contains(field)
            };
            let rule = model
                .rules
                .iter()
                .rfind(is_involved)
                .map(|rule| &rule.source);
            distinct.map(|distinct| &distinct.source).or(rule)
        }
        Obstacle::Ambiguous => None,
    };
    let Some(rule) = rule else {
        let cause = "every input would be misread, with a line that is blank or ends its `until`";
        return Mistake::new(0, cause, r#"until "0": n; 1 <= n <= 100"#);
    };
    let cause = format!(
        "found no input that satisfies `{}` together with the other rules",
        rule.text
    );
    Mistake::new(
        rule.at,
        cause,
        "n; a[n]; 1 <= a <= n; leave a rare condition to a validator",
    )
}

impl Spec {
    /// Settles for another style or size if the rules defeat the aim.
    pub fn generate(&self, aim: &Aim, entropy: &mut Entropy) -> Option<Instance> {
        generate(&self.model, aim, entropy).map(|reading| self.instance(reading))
    }
}
