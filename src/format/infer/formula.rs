//! The few expressions that inferred counts and bounds are made of.

/// A name of the format. Fields are numbered in the order in which they are read.
pub type FieldId = usize;

/// Every formula grows with each of its fields, for fields that are not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    Constant(i64),
    /// The 1-based place in the innermost array or repetition.
    Place,
    /// A field plus a constant.
    Shifted(FieldId, i64),
    /// A field times a factor, plus a constant.
    Scaled {
        field: FieldId,
        factor: i64,
        shift: i64,
    },
    Product(FieldId, FieldId),
    /// Two to the power of a field, plus a constant.
    PowerOfTwo(FieldId, i64),
    /// The edges of a complete graph.
    Pairs(FieldId),
    /// The edges of a complete directed graph.
    OrderedPairs(FieldId),
}

impl Formula {
    pub fn of(field: FieldId) -> Self {
        Self::Shifted(field, 0)
    }

    /// The multiples of a field that lengths often are.
    pub fn multiples(field: FieldId) -> [Self; 6] {
        [(2, 0), (3, 0), (4, 0), (2, -1), (2, 1), (4, -1)].map(|(factor, shift)| Self::Scaled {
            field,
            factor,
            shift,
        })
    }

    /// The field, if the formula is nothing more.
    pub fn plain(self) -> Option<FieldId> {
        match self {
            Self::Shifted(field, 0) => Some(field),
            _ => None,
        }
    }

    pub fn fields(self) -> Vec<FieldId> {
        match self {
            Self::Constant(_) | Self::Place => Vec::new(),
            Self::Product(one, other) if one != other => vec![one, other],
            Self::Shifted(field, _)
            | Self::Scaled { field, .. }
            | Self::Product(field, _)
            | Self::PowerOfTwo(field, _)
            | Self::Pairs(field)
            | Self::OrderedPairs(field) => vec![field],
        }
    }

    /// Saturates rather than overflows. `None` if a field has no value.
    pub fn value(self, place: i64, field: impl Fn(FieldId) -> Option<i64>) -> Option<i64> {
        let ordered_pairs = |nodes: i64| nodes.saturating_mul(nodes.saturating_sub(1));
        Some(match self {
            Self::Constant(value) => value,
            Self::Place => place,
            Self::Shifted(id, shift) => field(id)?.saturating_add(shift),
            Self::Scaled {
                field: id,
                factor,
                shift,
            } => field(id)?.saturating_mul(factor).saturating_add(shift),
            Self::Product(one, other) => field(one)?.saturating_mul(field(other)?),
            Self::PowerOfTwo(id, shift) => {
                let power = 2_i64.saturating_pow(u32::try_from(field(id)?).ok()?);
                power.saturating_add(shift)
            }
            Self::Pairs(id) => ordered_pairs(field(id)?) / 2,
            Self::OrderedPairs(id) => ordered_pairs(field(id)?),
        })
    }
}
