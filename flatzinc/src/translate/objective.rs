//! The objective, as the sum that defines it where there is one, so that the engine sees its terms.

use csp_core::{Expr, MAX_VALUE};

use super::Translation;
use crate::presolve::{Form, Sum};
use crate::problem::{Body, Id, Relation, Rule};

impl Translation {
    /// An expression that equals the cost in every solution.
    pub fn objective(&mut self, cost: Form, rules: &[Rule]) -> Expr {
        match self.definition(cost, rules) {
            Some(terms) => terms.into_iter().map(|term| self.view(term)).sum(),
            None => self.view(cost).into(),
        }
    }

    /// The terms that the cost is the sum of. Nothing else may bear on the cost, not even a lower
    /// bound: a limit on the sum would not meet it, and the search would find out the hard way.
    fn definition(&self, cost: Form, rules: &[Rule]) -> Option<Vec<Form>> {
        let Sum { mut terms, total, .. } = self.only_equation(cost.scaled_root()?, rules)?;
        let own = terms.remove(terms.iter().position(|term| term.base == cost.base)?);
        let factor = (cost.scale % own.scale == 0).then_some(cost.scale / own.scale)?;

        // From `own + others = total` and `cost = factor * own + offset`.
        let others = terms.into_iter().map(|term| term.checked_affine(-factor, 0));
        let constant = Form::constant(total).checked_affine(factor, cost.offset);
        let terms: Vec<_> = others.chain([constant]).collect::<Option<_>>()?;
        let (mut least, mut reach) = (0, 0);
        for [min, max] in terms.iter().map(|&term| self.variables.bounds(term)) {
            (least, reach) = (least + min?, reach + min?.abs().max(max?.abs()));
            (reach <= MAX_VALUE.into()).then_some(())?;
        }
        (least >= self.bounds(cost)[0].into()).then_some(terms)
    }

    fn only_equation(&self, root: Id, rules: &[Rule]) -> Option<Sum> {
        let mut uses = rules.iter().flat_map(|rule| {
            let mut count = 0;
            rule.for_each_term(|term| {
                count += usize::from(self.variables.form(term).root() == Some(root));
            });
            std::iter::repeat_n(rule, count)
        });
        let (Some(Rule { body: Body::Linear(linear), control, at }), None) =
            (uses.next(), uses.next())
        else {
            return None;
        };
        let is_equation = linear.relation == Relation::Equal
            && self.variables.form(control.when).value() == Some(1);
        Sum::new(linear, &self.variables, *at).ok().filter(|_| is_equation)
    }
}
