//! The order of a format's inputs: tiny ones, the ladder, and then small ones and mutations without end.

use super::climber::Climber;
use super::ladder::{self, Limits};
use super::maker::{Maker, Order, Tally};
use super::pool::Pool;
use super::rung::has_cheap_limits;
use super::{FromFormat, GUIDED, LADDER, SMALL};
use crate::format::Spec;
use crate::model::{Entropy, lock};
use crate::problem::{Batch, Observation, Plan, Source, Stream};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// The scales that small inputs are drawn from.
const SCALES: [u64; 16] = [2, 3, 4, 3, 4, 5, 6, 8, 5, 7, 10, 12, 10, 16, 30, 100];
const MUTATION_PERCENT: usize = 65;
/// Grown inputs get ever longer and keep their parents' values. So beside mutations, which are
/// grown when they are refused, a small input is first drawn again this often.
const REDRAWS: usize = 12;
/// The probes in a generation, and the steps by each measure: enough for every plain one of two names.
const GENERATION: (usize, usize) = (16, 8);
/// The same beside each later batch of small inputs, where the limits are cheap.
const LATER_GENERATION: (usize, usize) = (10, 2);
const TELLING_EXAMPLES: usize = 100;
/// Fewer inputs may lack a part of the format by chance.
const INPUTS_BEFORE_GAPS: usize = 100;

/// One batch.
#[derive(Clone, Copy)]
enum Stage {
    /// So many small inputs and mutations, from so many of the [`SCALES`].
    Small {
        count: usize,
        scales: usize,
        mutation_percent: usize,
    },
    FirstLarge,
    Growing,
    FirstProbes,
    ShapesAtLimits,
    Hacks,
    Generation,
    BestAtLimits,
}

const OPENING: [Stage; 3] = [
    Stage::Small {
        count: 24,
        scales: 3,
        mutation_percent: 0,
    },
    Stage::Small {
        count: 104,
        scales: 8,
        mutation_percent: 0,
    },
    Stage::Small {
        count: 256,
        scales: 12,
        mutation_percent: MUTATION_PERCENT,
    },
];
const LADDER_STAGES: [Stage; 8] = [
    Stage::Growing,
    Stage::FirstProbes,
    Stage::ShapesAtLimits,
    Stage::Hacks,
    Stage::Generation,
    Stage::Generation,
    Stage::Generation,
    Stage::BestAtLimits,
];
const LATER: Stage = Stage::Small {
    count: 256,
    scales: SCALES.len(),
    mutation_percent: MUTATION_PERCENT,
};

pub struct Made<'a> {
    source: &'a FromFormat,
    plan: Plan,
    /// The essential batches that are still to come.
    stages: VecDeque<Stage>,
    ordered: usize,
    /// The last whose least input was made. A guessed format is widened as the run goes on.
    spec: Option<&'a Spec>,
    pool: Pool,
    climber: Climber,
    limits: Limits,
    tally: Arc<Mutex<Tally>>,
}

impl<'a> Made<'a> {
    pub fn new(source: &'a FromFormat, plan: &Plan) -> Self {
        let mut stages = VecDeque::new();
        if plan.wants(SMALL) || plan.wants(GUIDED) {
            stages.extend(OPENING);
        }
        if plan.wants(LADDER) {
            stages.insert(stages.len().min(1), Stage::FirstLarge);
            stages.extend(LADDER_STAGES);
            stages.retain(|stage| !matches!(stage, Stage::Hacks) || !plan.hacks.is_empty());
        }
        Self {
            source,
            plan: plan.clone(),
            stages,
            ordered: 0,
            spec: None,
            pool: Pool::default(),
            climber: Climber::default(),
            limits: Limits::default(),
            tally: Arc::default(),
        }
    }

    fn orders(&mut self, spec: &'a Spec) -> Option<Vec<Order>> {
        let entropy = &mut Entropy::new(self.plan.seed, "recipes", self.ordered as u64);
        let Some(stage) = self.stages.pop_front() else {
            return self.later_orders(spec, entropy);
        };
        Some(self.orders_of(stage, spec, entropy))
    }

    fn later_orders(&mut self, spec: &'a Spec, entropy: &mut Entropy) -> Option<Vec<Order>> {
        if self.plan.family.as_deref() == Some(LADDER) {
            return None;
        }
        let mut orders = self.orders_of(LATER, spec, entropy);
        if self.plan.wants(LADDER) && has_cheap_limits(spec) {
            let (size, steps) = LATER_GENERATION;
            let probes = self.climber.generation(spec, size, steps, entropy);
            orders.extend(probes.into_iter().map(Order::Large));
        }
        Some(orders)
    }

    fn orders_of(&mut self, stage: Stage, spec: &'a Spec, entropy: &mut Entropy) -> Vec<Order> {
        let (size, steps) = GENERATION;
        let rungs = match stage {
            Stage::Small {
                count,
                scales,
                mutation_percent,
            } => {
                return self.small(spec, count, &SCALES[..scales], mutation_percent, entropy);
            }
            Stage::FirstLarge => self.limits.first(spec, entropy),
            Stage::Hacks => self.limits.hacks(spec, &self.plan.hacks, entropy),
            Stage::Growing => ladder::growing(spec, entropy),
            Stage::FirstProbes => self.climber.start(spec, entropy),
            Stage::ShapesAtLimits => self.limits.shapes(spec, entropy),
            Stage::Generation => self.climber.generation(spec, size, steps, entropy),
            Stage::BestAtLimits => self.limits.best(spec, &self.climber),
        };
        rungs.into_iter().map(Order::Large).collect()
    }

    fn small(
        &mut self,
        spec: &'a Spec,
        count: usize,
        scales: &[u64],
        mutation_percent: usize,
        entropy: &mut Entropy,
    ) -> Vec<Order> {
        let order = |_| {
            let wants_mutation = self.plan.wants(GUIDED)
                && (!self.plan.wants(SMALL) || entropy.percent(mutation_percent));
            match wants_mutation.then(|| self.pool.parent(entropy)).flatten() {
                Some(parent) => Order::Mutation(parent),
                None => Order::Small {
                    scale: scales[entropy.below(scales.len())],
                    redraws: if mutation_percent > 0 { REDRAWS } else { 0 },
                },
            }
        };
        let mut orders: Vec<_> = (0..count).map(order).collect();
        // The least input is the same for every seed, so it is not the one that a plain `gen` prints.
        if !self
            .spec
            .replace(spec)
            .is_some_and(|last| std::ptr::eq(last, spec))
        {
            orders[1] = Order::Least;
        }
        orders
    }

    /// Valid inputs that did something new. For a large input to be fitted, the problem's own too.
    fn examples(&self, orders: &[Order]) -> Vec<Arc<str>> {
        let entropy = &mut Entropy::new(self.plan.seed, "examples", self.ordered as u64);
        let mut examples =
            Vec::from_iter((0..TELLING_EXAMPLES).filter_map(|_| self.pool.parent(entropy)));
        let must_fit = |order: &Order| matches!(order, Order::Large(rung) if rung.must_fit);
        if orders.iter().any(must_fit) {
            examples.extend_from_slice(self.source.format.examples());
            // Those of the format alone keep no guarantee.
            if !self.source.format.references.have_declined() {
                examples.extend(self.source.examples());
            }
        }
        examples
    }

    fn warn_if_the_limits_were_refused(&self) {
        let tally = lock(&self.tally);
        if tally.admitted_at_limits == 0 && tally.refused_at_limits > 0 {
            self.source.control.warn(
                "every input that was made at the limits was refused, for a rule that the format \
                 lacks, so the largest inputs are untested. A singlegen* program or \
                 a --generator can make them",
            );
        }
    }
}

impl<'a> Stream<'a> for Made<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let source = self.source;
        let Some(spec) = source.format.spec_after(self.ordered, &source.control)? else {
            return Ok(None);
        };
        if self.stages.is_empty() {
            self.warn_if_the_limits_were_refused();
        }
        let Some(orders) = self.orders(spec) else {
            return Ok(None);
        };
        let noun = match orders.first() {
            Some(Order::Large(_)) => "large input",
            _ => "small input",
        };
        let maker = Maker {
            source,
            spec,
            constants: self.plan.constants.clone(),
            examples: self.examples(&orders),
            asks_reference: source.format.references.have_declined(),
            tally: Arc::clone(&self.tally),
        };
        let (seed, first) = (self.plan.seed, self.ordered);
        self.ordered += orders.len();
        Ok(Some(
            Batch::new(orders.len(), move |offset| {
                let entropy = &mut Entropy::new(seed, "format", (first + offset) as u64);
                maker.case(&orders[offset], entropy)
            })
            .made_up(noun),
        ))
    }

    fn has_essentials(&self) -> bool {
        !self.stages.is_empty()
    }

    fn gaps(&self) -> Vec<String> {
        let tally = lock(&self.tally);
        if tally.tried < INPUTS_BEFORE_GAPS {
            return Vec::new();
        }
        tally.gaps.clone().unwrap_or_default()
    }

    fn observe(&mut self, seen: &[Observation]) {
        for observation in seen {
            self.pool.offer(observation);
            self.climber.observe(observation);
        }
    }
}
