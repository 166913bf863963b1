//! Comparisons of linear expressions. `equal(x, y)` and `less(x + 2 * y, z)` are both this one
//! constraint, which picks its propagators by its shape.

mod equality;
mod sum;

pub(super) use equality::{blame_disjoint, make_equal, mirror};

use super::{Builder, Constraint};
use crate::state::Domains;
use crate::terms::{Expr, Lit, MAX_VALUE, Relation, View};
use crate::{LocalForm, Tracker};
use equality::Equality;
use sum::{SumAtMost, SumIsNot};

/// A comparison of two linear expressions: see [`equal`] and its neighbours.
///
/// All are bounds-consistent. [`not_equal`] is domain-consistent, and so is an [`equal`] between
/// two variables. A broken one's [`violation`](Constraint::violation) is its distance from
/// holding.
#[derive(Clone, Debug)]
pub struct Linear {
    /// One for each variable, with no offset.
    terms: Vec<View>,
    relation: Relation,
    total: i128,
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident: $relation:ident $margin:literal;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(left: impl Into<Expr>, right: impl Into<Expr>) -> Linear {
            Linear::new(left.into() - right.into(), Relation::$relation, $margin)
        }
    )*};
}

comparisons! {
    /// `left = right`.
    equal: Equal 0;
    /// `left != right`.
    not_equal: NotEqual 0;
    /// `left < right`.
    less: AtMost -1;
    /// `left <= right`.
    less_or_equal: AtMost 0;
    /// `left > right`.
    greater: AtLeast 1;
    /// `left >= right`.
    greater_or_equal: AtLeast 0;
}

/// The most terms that one propagator adds up. A longer sum becomes a tree of partial sums, so
/// that one change costs its depth and not its length.
const BRANCHING: usize = 64;
/// From this many terms, local search keeps the sum, and does not add it up for each move.
const LONG: usize = 8;

impl Linear {
    #[track_caller]
    fn new(difference: Expr, relation: Relation, margin: i64) -> Self {
        let Expr { terms, constant } = difference.merged();
        Self { terms, relation, total: i128::from(margin) - i128::from(constant) }
    }

    /// How far a sum of the terms is from holding.
    fn distance(&self, sum: i128) -> u64 {
        let distance = match self.relation {
            Relation::Equal => (sum - self.total).abs(),
            Relation::NotEqual => (sum == self.total).into(),
            Relation::AtMost => sum - self.total,
            Relation::AtLeast => self.total - sum,
        };
        distance.clamp(0, u64::MAX.into()) as u64
    }

    pub(crate) fn is_equation(&self) -> bool {
        self.relation == Relation::Equal
    }

    /// If this is an equation that says so in whole numbers: what a term, with no offset, equals.
    pub(crate) fn solved_for(&self, term: View) -> Option<Expr> {
        let own = self.terms.iter().find(|own| own.var == term.var)?;
        let factor = term.scale / own.scale;
        (self.is_equation() && term.scale % own.scale == 0).then_some(())?;
        let others = self.terms.iter().filter(|other| other.var != term.var);
        let moved =
            |other: &View| Some(View { scale: other.scale.checked_mul(-factor)?, ..*other });
        let constant = self.total.checked_mul(factor.into())?.try_into().ok()?;
        Some(Expr { terms: others.map(moved).collect::<Option<_>>()?, constant })
    }

    /// Adds the propagators. Dividing by the common factor first settles `2x + 2y = 1` at once,
    /// which bounds alone would do one value at a time.
    pub(crate) fn propagators(&self, builder: &mut Builder) {
        let factor = self.terms.iter().fold(0, |factor, term| gcd(factor, term.scale.abs())).max(1);
        let terms =
            self.terms.iter().map(|&term| View { scale: term.scale / factor, ..term }).collect();
        let terms = builder.under(Lit::TRUE, |builder| shortened(terms, builder));
        let (floor, exact) =
            (self.total.div_euclid(factor.into()), self.total % i128::from(factor) == 0);
        match self.relation {
            Relation::Equal if exact => add_equality(terms, floor, builder),
            Relation::Equal => builder.clause([Lit::FALSE]),
            Relation::NotEqual if exact => add_disequality(terms, floor, builder),
            Relation::NotEqual => {}
            Relation::AtMost => add_at_most(terms, floor, builder),
            Relation::AtLeast => add_at_most(negated(&terms), -floor - i128::from(!exact), builder),
        }
    }
}

impl Constraint for Linear {
    fn scope(&self) -> Vec<View> {
        self.terms.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.violation(values) == 0
    }

    fn violation(&self, values: &[i64]) -> u64 {
        self.distance(sum_of(values))
    }

    fn local_form(&self) -> LocalForm<'_> {
        match self.terms.len() {
            ..LONG => LocalForm::default(),
            _ => LocalForm::tracked(|values| RunningSum { linear: self, sum: sum_of(values) }),
        }
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        self.propagators(builder);
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        let (relation, total) = match self.relation {
            Relation::Equal => (Relation::NotEqual, self.total),
            Relation::NotEqual => (Relation::Equal, self.total),
            Relation::AtMost => (Relation::AtLeast, self.total + 1),
            Relation::AtLeast => (Relation::AtMost, self.total - 1),
        };
        Some(Box::new(Self { terms: self.terms.clone(), relation, total }))
    }
}

fn sum_of(values: &[i64]) -> i128 {
    values.iter().map(|&value| i128::from(value)).sum()
}

struct RunningSum<'m> {
    linear: &'m Linear,
    sum: i128,
}

impl Tracker for RunningSum<'_> {
    fn change(&mut self, _: usize, from: i64, to: i64) -> i64 {
        let before = self.linear.distance(self.sum);
        self.sum += i128::from(to) - i128::from(from);
        self.linear.distance(self.sum).wrapping_sub(before) as i64
    }
}

fn negated(terms: &[View]) -> Vec<View> {
    terms.iter().map(|&term| -term).collect()
}

/// A total, moved no nearer than just out of the reach of any one term.
fn clamped(total: i128) -> i64 {
    total.clamp((-2 * MAX_VALUE).into(), (2 * MAX_VALUE).into()) as i64
}

fn add_at_most(terms: Vec<View>, total: i128, builder: &mut Builder) {
    match terms[..] {
        [only] => builder.clause([only.at_most(clamped(total))]),
        _ => builder.add_regardless(SumAtMost { condition: builder.condition(), terms, total }),
    }
}

fn add_disequality(terms: Vec<View>, total: i128, builder: &mut Builder) {
    match terms[..] {
        [only] => builder.clause([only.is_not(clamped(total))]),
        _ => builder.add_regardless(SumIsNot { condition: builder.condition(), terms, total }),
    }
}

fn add_equality(terms: Vec<View>, total: i128, builder: &mut Builder) {
    match terms[..] {
        [only] => builder.clause([only.is(clamped(total))]),
        [a, b] if total == clamped(total).into() => {
            let views = [a, total as i64 - b];
            builder.add_regardless(Equality { condition: builder.condition(), views });
        }
        _ => {
            add_at_most(negated(&terms), -total, builder);
            add_at_most(terms, total, builder);
        }
    }
}

/// Replaces groups of terms by their sums, until few are left or a sum would be too large.
fn shortened(mut terms: Vec<View>, builder: &mut Builder) -> Vec<View> {
    while terms.len() > 2 * BRANCHING {
        let bounds = terms.chunks(BRANCHING).map(|group| bounds_of_sum(group, builder.domains()));
        let Some(bounds) = bounds.collect::<Option<Vec<_>>>() else { break };
        let mut sum_of = |(group, (min, max)): (&[View], _)| {
            let sum = builder.var(min..=max);
            add_equality([group, &[-sum]].concat(), 0, builder);
            View::from(sum)
        };
        terms = terms.chunks(BRANCHING).zip(bounds).map(&mut sum_of).collect();
    }
    terms
}

/// The least and greatest sum of some views, if a variable could hold them.
pub(crate) fn bounds_of_sum(terms: &[View], domains: &Domains) -> Option<(i64, i64)> {
    let min: i128 = terms.iter().map(|term| i128::from(domains.min(term))).sum();
    let max: i128 = terms.iter().map(|term| i128::from(domains.max(term))).sum();
    (min.abs().max(max.abs()) <= MAX_VALUE.into()).then_some((min as i64, max as i64))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
