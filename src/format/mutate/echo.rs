//! Values that echo those an input already has. Guarantees tie values together, as a delete is
//! tied to its insert, and independent random values seldom keep them.

use crate::format::build::Wishes;
use crate::format::generate::Drawer;
use crate::format::interval::Interval;
use crate::format::model::{FieldId, Model, ScopeId};
use crate::format::spec::Instance;
use crate::format::walk::Walk;
use crate::model::Entropy;

/// Of new numbers, the share that echoes an old one.
const ECHO_PERCENT: usize = 65;
/// Of echoes, the share that is the same number again.
const SAME_PERCENT: usize = 60;

/// The free numbers that have a field's range, and so are likely to mean the same kind of thing.
pub fn kin(model: &Model, field: FieldId) -> Vec<FieldId> {
    let is_kin = |&other: &FieldId| {
        model.fields[other].is_number()
            && !model.sizes.contains(&other)
            && model.fields[other].range == model.fields[field].range
    };
    (0..model.fields.len()).filter(is_kin).collect()
}

/// A value of the field's kin, or one that is a step of arithmetic away from such values.
pub fn echo(input: &Instance, field: FieldId, entropy: &mut Entropy) -> Option<i128> {
    let kin = kin(input.model(), field);
    let columns = Vec::from_iter(kin.iter().map(|&field| &input.table().columns[field]));
    let values = || columns.iter().flat_map(|it| it.values(0..it.len()));
    let count = columns.iter().map(|column| column.len()).sum();
    if count == 0 {
        return None;
    }
    let one = values().nth(entropy.below(count))?;
    let other = values().nth(entropy.below(count))?;
    if entropy.percent(SAME_PERCENT) {
        return Some(one);
    }
    let factor = entropy.between(2, 3) as i128;
    let relatives = [
        one + 1,
        one - 1,
        one * factor,
        one / factor,
        one + other,
        one - other,
    ];
    entropy.pick(&relatives).copied()
}

/// Fills new rows, mostly with echoes.
pub struct Echoing<'a> {
    pub input: &'a Instance,
    pub drawer: Drawer<'a>,
    pub entropy: Entropy,
}

impl Wishes for Echoing<'_> {
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId) {
        self.drawer.begin_run(walk, scope);
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let model = walk.model;
        let is_free = model.fields[field].is_number()
            && !model.sizes.contains(&field)
            && !model.is_in_figure(field);
        (is_free && !is_retry && self.entropy.percent(ECHO_PERCENT))
            .then(|| echo(self.input, field, &mut self.entropy))
            .flatten()
            .filter(|&value| allowed.contains(value))
            .unwrap_or_else(|| self.drawer.wish(walk, field, allowed, is_retry))
    }

    fn can_vary(&self) -> bool {
        true
    }
}
