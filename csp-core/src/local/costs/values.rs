//! A cost for each value of a variable.

use super::entry;
use crate::local::form::{LocalForm, Shape};
use crate::{Attachment, Builder, Conflict, Constraint, Context, Propagator, Var, View};

/// See [`value_costs`].
#[derive(Clone, Debug)]
pub struct ValueCosts {
    pub(in crate::local) vars: Vec<Var>,
    costs: Vec<u64>,
}

/// Each of the variables costs `costs[value]`. A value outside the list costs nothing.
pub fn value_costs(
    vars: impl IntoIterator<Item = Var>,
    costs: impl IntoIterator<Item = u64>,
) -> ValueCosts {
    ValueCosts { vars: vars.into_iter().collect(), costs: costs.into_iter().collect() }
}

impl ValueCosts {
    pub(in crate::local) fn cost(&self, value: i64) -> u64 {
        entry(&self.costs, value).copied().unwrap_or(0)
    }

    pub(in crate::local) fn largest(&self) -> u64 {
        self.costs.iter().copied().max().unwrap_or(0)
    }
}

impl Constraint for ValueCosts {
    fn scope(&self) -> Vec<View> {
        self.vars.iter().map(View::from).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.violation(values) == 0
    }

    fn violation(&self, values: &[i64]) -> u64 {
        values.iter().map(|&value| self.cost(value)).fold(0, u64::saturating_add)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(RemoveCostly(self));
    }

    fn local_form(&self) -> LocalForm<'_> {
        LocalForm(Shape::Values(self))
    }
}

struct RemoveCostly<'m>(&'m ValueCosts);

impl Propagator for RemoveCostly<'_> {
    // The first run, at the root, settles it for good.
    fn attach(&self, _: &mut Attachment) {}

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        for (value, _) in (0..).zip(&self.0.costs).filter(|&(_, &cost)| cost > 0) {
            self.0.vars.iter().try_for_each(|var| cx.remove(var, value))?;
        }
        Ok(())
    }
}
