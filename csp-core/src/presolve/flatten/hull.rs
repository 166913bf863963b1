//! Constructive disjunction on bounds (Van Hentenryck, Saraswat and Deville, 1998):
//! `x = a or x = b or x = c` keeps `x` between the least and the greatest of the three.
//!
//! The clause alone says nothing of `x` until all its alternatives but one have failed.

use super::flattener::{Flat, Flattener};
use crate::language::{Condition, Expr, Form, Ranges, greater_or_equal, less_or_equal, max, min};
use crate::terms::{Lit, Relation, Var, View};
use crate::tuning::presolve::hull::{FEWEST_ALTERNATIVES, NARROWEST};

impl Flattener {
    /// Adds the bounds that follow if one of the conditions is true, or false, as it is marked.
    pub(super) fn post_hull(&mut self, alternatives: &[(&Condition, bool)]) -> Flat {
        let equations: Option<Vec<_>> =
            alternatives.iter().map(|&(it, holds)| equation(it).filter(|_| holds)).collect();
        let Some(equations) = equations.filter(|all| all.len() >= FEWEST_ALTERNATIVES) else {
            return Ok(());
        };
        for View { var, .. } in equations[0].0 {
            let values: Option<Vec<_>> = equations.iter().map(|&it| solved_for(var, it)).collect();
            let [least, greatest] = self.model.ends(var)?;
            let Some(values) = values.filter(|_| greatest - least >= NARROWEST) else { continue };
            let hull = greater_or_equal(var, min(&values)).and(less_or_equal(var, max(&values)));
            if self.model.check(&hull).is_ok() {
                let hull = self.remember(hull);
                return self.post(Lit::TRUE, &hull, true);
            }
        }
        Ok(())
    }
}

/// Two terms and their total.
type Equation = ([View; 2], i64);

fn equation(condition: &Condition) -> Option<Equation> {
    match &condition.form {
        Form::Compare(it) if it.relation == Relation::Equal && it.sum.is_linear() => {
            Some((it.sum.terms[..].try_into().ok()?, it.total.try_into().ok()?))
        }
        _ => None,
    }
}

fn solved_for(var: Var, ([a, b], total): Equation) -> Option<Expr> {
    let (own, other) = if a.var == var { (a, b) } else { (b, a) };
    (own.var == var && own.scale.abs() == 1).then(|| (Expr::from(total) - other) * own.scale)
}
