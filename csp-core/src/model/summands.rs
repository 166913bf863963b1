//! Looks through the equations that define a variable as a sum of others.
//!
//! A modeller writes `total = fixed + running`, with two more equations for those, and minimises
//! `total`. The search wants the terms at the bottom.

use super::Model;
use crate::language::{Comparison, Expr, Form};
use crate::terms::{MAX_VALUE, Relation, Var, View};
use crate::tuning::presolve::summands::MOST_EFFORT;

impl Model {
    /// An expression that equals the sum of these terms in every solution, in the most terms.
    pub(crate) fn summands(&self, terms: &[View]) -> Expr {
        let mut equations: Vec<Vec<(&Comparison, usize)>> =
            vec![Vec::new(); self.domains.len() + 1];
        for (id, posted) in self.constraints.iter().enumerate() {
            if let Form::Compare(linear) = &posted.condition.form
                && linear.relation == Relation::Equal
                && linear.sum.is_linear()
            {
                posted.scope.iter().for_each(|view| equations[view.var.slot()].push((linear, id)));
            }
        }
        let (mut unread, mut sum) = (terms.to_vec(), Expr::default());
        let mut is_replaced = vec![false; equations.len()];
        let (mut is_used, mut effort) = (vec![false; self.constraints.len()], 0);
        while let Some(term) = unread.pop() {
            let is_whole = terms.len() == 1 && terms[0] == term;
            let is_usable = |(parts, _): &(Expr, usize)| {
                let [least, _] = self.extent(parts);
                // A variable whose own domain holds it above its parts says more than they do.
                (is_whole || least >= self.extent(&term.into())[0])
                    && parts
                        .terms
                        .iter()
                        .all(|part| !is_replaced[part.var.slot()] && self.is_narrower(*part, term))
                    && (i128::from(parts.constant) + i128::from(sum.constant)).abs()
                        <= MAX_VALUE.into()
            };
            let candidates = std::mem::take(&mut equations[term.var.slot()]);
            let mut definitions = candidates.into_iter().filter_map(|(linear, id)| {
                (!is_used[id] && effort < MOST_EFFORT).then_some(())?;
                effort += self.constraints[id].scope.len();
                Some((solved_for(linear, term)?, id))
            });
            match definitions.find(is_usable) {
                Some((parts, id)) => {
                    (is_replaced[term.var.slot()], is_used[id]) = (true, true);
                    sum.constant += parts.constant;
                    unread.extend(parts.terms);
                }
                None => sum.terms.push(term),
            }
        }
        sum.merged()
    }

    /// Whether a part could be a summand of a whole, rather than the total that both belong to.
    fn is_narrower(&self, part: View, whole: View) -> bool {
        let span = |var: Var| self.domain(var).max - self.domain(var).min;
        let [min, max] = self.extent(&part.into());
        min.abs().max(max.abs()) <= (MAX_VALUE >> 20).into()
            && (span(part.var) <= span(whole.var) || part.var < whole.var)
    }

    fn extent(&self, expr: &Expr) -> [i128; 2] {
        expr.terms.iter().fold([expr.constant.into(); 2], |[least, greatest], term| {
            let domain = self.domain(term.var);
            let [a, b] =
                [domain.min, domain.max].map(|value| i128::from(term.scale) * i128::from(value));
            [least.saturating_add(a.min(b)), greatest.saturating_add(a.max(b))]
        })
    }
}

/// What a term, with no offset, equals, if an equation says so in whole numbers.
fn solved_for(equation: &Comparison, term: View) -> Option<Expr> {
    let own = equation.sum.terms.iter().find(|own| own.var == term.var)?;
    let factor = (term.scale % own.scale == 0).then(|| term.scale / own.scale)?;
    let others = equation.sum.terms.iter().filter(|other| other.var != term.var);
    let moved = |other: &View| Some(View { scale: other.scale.checked_mul(-factor)?, ..*other });
    let constant = equation.total.checked_mul(factor.into())?.try_into().ok()?;
    Some(Expr { terms: others.map(moved).collect::<Option<_>>()?, constant, functions: Vec::new() })
}
