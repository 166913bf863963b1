//! Links the conditions of opposite comparisons: `a -> x + y = z` and `b -> x + y != z` give
//! `not a or not b`.
//!
//! Half-reification states the two branches of an "if" apart. Propagation then sees that they
//! cannot both apply only once the comparison is decided, and probing not at all.

use std::collections::HashMap;

use crate::presolve::working::{Affine, Body, Row, Sum, WorkingModel};
use crate::terms::{Lit, Relation};
use crate::tuning::presolve::opposites::MOST_LINKS;

pub(super) fn link(WorkingModel { variables, rows, .. }: &mut WorkingModel) {
    let (mut conditions, mut clauses) = (HashMap::<_, Vec<Lit>>::new(), Vec::new());
    for row in rows.iter() {
        let (when, Body::Linear(linear)) = (variables.lit(row.when), &row.body) else { continue };
        let sum = when.var().and_then(|_| Sum::new(linear, variables));
        let Some(sum) = sum.filter(|sum| sum.terms.len() > 1) else { continue };
        let opposite = key(sum.clone().negated());
        let own = key(sum);
        let sides = [(when, &own, &opposite), (!when, &opposite, &own)];
        for &(when, own, opposite) in &sides[..1 + usize::from(row.is_reified)] {
            let rivals = conditions.get(opposite).into_iter().flatten().filter(|&&it| it != !when);
            clauses.extend(rivals.map(|&rival| Row::always(Body::Clause([!when, !rival].into()))));
            let known = conditions.entry(own.clone()).or_default();
            if known.len() < MOST_LINKS && !known.contains(&when) {
                known.push(when);
            }
        }
    }
    rows.extend(clauses);
}

/// The same for an equation and its mirror image.
fn key(Sum { terms, relation, total }: Sum) -> (Vec<Affine>, Relation, i64) {
    let sign = if relation == Relation::AtMost { 1 } else { terms[0].view.scale.signum() };
    (terms.into_iter().map(|term| term.scaled(sign, 0)).collect(), relation, total * sign)
}
