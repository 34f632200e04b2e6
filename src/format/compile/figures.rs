//! Compiles the rules on a whole run: a grammar, `balanced` and `convex`.

use super::Compiler;
use super::names::{Context, Refusal};
use super::productions::{self, Lowered};
use super::values::Type;
use crate::format::expr::{Comparison, Expr, Operator, Relation};
use crate::format::grammar::{Alternatives, Grammar, Lengths, START, Symbol};
use crate::format::model::{Check, FieldId, Figure, FigureKind, MAX_INPUT_BYTES, Model};
use crate::format::notation::character;
use crate::format::polygon::{self, MAX_COORDINATE};
use crate::format::syntax::{GRAMMAR_EXAMPLE, Mistake, Source, Term};

const BALANCED_EXAMPLE: &str = r"s in [()\[\]]{2,100}; balanced(s)";
const CONVEX_EXAMPLE: &str = "n; n times: x y; 3 <= n <= 100; |x|, |y| <= 1e9; convex(x, y)";
/// A vertex takes four bytes or more.
const MAX_VERTICES: usize = MAX_INPUT_BYTES / 4;

impl Compiler<'_> {
    pub(super) fn in_grammar(
        &mut self,
        subject: &Term,
        start: &Term,
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let (field, class) = self.characters(subject, context, GRAMMAR_EXAMPLE)?;
        let lowered = Lowered::new(self.rules, start)?;
        let whole = grammar(lowered.names.clone(), source)?;
        let mut spelled = lowered.spelled.iter();
        if let Some((name, &(_, at))) = spelled.find(|(_, it)| whole.lengths(it.0).is_empty()) {
            let cause =
                format!("`{name}` has no word; it needs an alternative that ends the recursion");
            return Err(Mistake::new(at, cause, GRAMMAR_EXAMPLE).into());
        }
        let mut names = lowered.names;
        for symbol in names.iter_mut().flatten().flatten() {
            if let Symbol::Class(own) = symbol {
                own.retain(|member| class.binary_search(member).is_ok());
            }
        }
        Ok(self.add_word(field, grammar(names, source)?, source)?)
    }

    pub(super) fn balanced(
        &mut self,
        subject: &Term,
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let (field, class) = self.characters(subject, context, BALANCED_EXAMPLE)?;
        let Some(names) = productions::balanced(&class) else {
            let cause = format!(
                "the class of `{}` has no pair of brackets",
                self.model.fields[field].name
            );
            return Err(Mistake::new(subject.at, cause, BALANCED_EXAMPLE).into());
        };
        // What is drawn for a grammar of the same word is more likely to fit both, so that comes last.
        self.add_word(field, grammar(names, source)?, source)?;
        self.model.figures.rotate_right(1);
        Ok(())
    }

    /// The field and the class of a word, or of a run of single characters.
    fn characters(
        &self,
        name: &Term,
        context: &Context,
        example: &str,
    ) -> Result<(FieldId, Vec<char>), Mistake> {
        let field = self.declaration(name, context)?.field;
        if self.cell(field).kind != Type::Character {
            let cause = "this rule is about a word; give its characters and lengths";
            return Err(Mistake::new(name.at, cause, example));
        }
        self.run_of(name, context)?;
        let members = self.model.fields[field].members.iter();
        Ok((field, members.copied().map(character).collect()))
    }

    fn add_word(
        &mut self,
        field: FieldId,
        grammar: Grammar,
        source: &Source,
    ) -> Result<(), Mistake> {
        if grammar.lengths(START).is_empty() {
            return Err(Mistake::unsatisfiable(source));
        }
        self.add_figure(vec![field], FigureKind::Word(grammar), source);
        Ok(())
    }

    fn add_figure(&mut self, fields: Vec<FieldId>, kind: FigureKind, source: &Source) {
        let figures = &mut self.model.figures;
        figures.retain(|known| known.fields != fields || known.source.at != source.at);
        let source = source.clone();
        figures.push(Figure {
            fields,
            kind,
            source,
        });
    }

    pub(super) fn convex(
        &mut self,
        names: [&Term; 2],
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let mut fields = Vec::new();
        let mut scopes = Vec::new();
        for name in names {
            let field = self.declaration(name, context)?.field;
            if !self.model.fields[field].is_number() || fields.contains(&field) {
                let cause = "`convex` takes the names of two coordinates";
                return Err(Mistake::new(name.at, cause, CONVEX_EXAMPLE).into());
            }
            fields.push(field);
            scopes.push(self.run_of(name, context)?);
        }
        if scopes[0] != scopes[1] && !self.model.are_paired(scopes[0], scopes[1]) {
            return Err(Refusal::Apart);
        }
        let rows = &self.model.scopes[scopes[0]];
        let is_polygon = Comparison::new(rows.count.clone(), Relation::AtLeast, Expr::Constant(3));
        self.add_rule(vec![is_polygon], rows.parent, source)?;
        self.add_figure(fields, FigureKind::Polygon, source);
        Ok(())
    }
}

fn grammar(names: Vec<Alternatives>, source: &Source) -> Result<Grammar, Mistake> {
    let cause = "the lengths of this grammar's words are too irregular to build them";
    Grammar::new(names)
        .ok_or_else(|| Mistake::new(source.at, cause, "w ::= [a-z]+, with fewer counted repeats"))
}

/// Asks only for lengths that a word's grammar has.
pub fn limit_words(model: &mut Model) {
    for index in 0..model.figures.len() {
        let Figure {
            fields,
            kind: FigureKind::Word(grammar),
            source,
        } = &model.figures[index]
        else {
            continue;
        };
        let source = source.clone();
        let word = model.fields[fields[0]].scope;
        let rules = model
            .counts(word)
            .flat_map(|count| length_rules(count, grammar.lengths(START)));
        for any_of in Vec::from_iter(rules) {
            model.add_rule(any_of, model.scopes[word].parent, &source, Check::Never);
        }
    }
}

/// Rules that leave a length only the values in a set.
fn length_rules(length: &Expr, lengths: &Lengths) -> Vec<Vec<Comparison>> {
    let is = |relation, value: usize| {
        Comparison::new(length.clone(), relation, Expr::Constant(value as i128))
    };
    let mut rules = vec![vec![is(Relation::AtLeast, lengths.least)]];
    let period = lengths.period;
    let known = lengths.least..lengths.horizon().min(lengths.most.saturating_add(1));
    let is_bounded = lengths.most != usize::MAX;
    let is_usual = |value: usize| is_bounded || lengths.has(value + lengths.horizon() * period);
    if is_bounded {
        rules.push(vec![is(Relation::AtMost, lengths.most)]);
    }
    let gaps = known
        .clone()
        .filter(|&value| is_usual(value) && !lengths.has(value));
    rules.extend(gaps.map(|gap| vec![is(Relation::Unequal, gap)]));
    if !(0..period).all(is_usual) {
        let remainder = length
            .clone()
            .join(Operator::Remainder, Expr::Constant(period as i128));
        let leaves = |value: usize| {
            Comparison::new(
                remainder.clone(),
                Relation::Equal,
                Expr::Constant(value as i128),
            )
        };
        let usual = (0..period).filter(|&value| is_usual(value)).map(leaves);
        let odd = known.filter(|&value| !is_usual(value) && lengths.has(value));
        rules.push(
            usual
                .chain(odd.map(|value| is(Relation::Equal, value)))
                .collect(),
        );
    }
    rules
}

/// Asks for no more vertices than can be built within the coordinates' ranges.
pub fn limit_polygons(model: &mut Model) -> Result<(), Mistake> {
    for index in 0..model.figures.len() {
        let figure = &model.figures[index];
        let (FigureKind::Polygon, &[x, y]) = (&figure.kind, &figure.fields[..]) else {
            continue;
        };
        let source = figure.source.clone();
        let ranges = [x, y].map(|field| model.fields[field].range);
        if ranges
            .iter()
            .any(|range| range.magnitude().high > MAX_COORDINATE)
        {
            let cause = "a polygon's coordinates are at most 10^18, counting their decimals";
            return Err(Mistake::new(source.at, cause, CONVEX_EXAMPLE));
        }
        let rows = &model.scopes[model.fields[x].scope];
        let wanted = rows.count_range.high.min(MAX_VERTICES as i128) as usize;
        if let Some(most) = polygon::capacity(wanted, ranges.map(|range| range.width())) {
            let fits = Comparison::new(
                rows.count.clone(),
                Relation::AtMost,
                Expr::Constant(most as i128),
            );
            model.add_rule(vec![fits], rows.parent, &source, Check::Never);
        }
    }
    Ok(())
}
