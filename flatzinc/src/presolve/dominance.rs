//! Replaces the Booleans that half-reification leaves free.
//!
//! If `a or b` is the only rule that can object to `a` being false, then any solution stays one
//! when `a` is set to `not b`. So the `c` of `c -> x = 3` becomes that literal, and the two
//! conditions of a disjunction become one. Nothing that is printed is ever replaced in this way.
//! This is dual reduction by locks (Achterberg, "Constraint Integer Programming", 2007).

use super::{Form, Sum, Variables};
use crate::error::Result;
use crate::problem::{Body, Problem, Relation};

/// For each root, how many rules might object to its falling, and how many to its rising.
struct Locks(Vec<[u32; 2]>);

impl Locks {
    fn against_falling(&mut self, form: Form) -> &mut u32 {
        &mut self.0[form.base.root as usize][usize::from(form.scale < 0)]
    }

    /// Notes that so many rules might object to the form falling.
    fn add(&mut self, form: Form, rules: u32) {
        let rising = form.scaled_root().is_none().then(|| form.affine(-1, 0));
        for side in [form].into_iter().chain(rising).filter(|_| form.root().is_some()) {
            *self.against_falling(side) = self.against_falling(side).saturating_add(rules);
        }
    }

    fn pin(&mut self, form: Form) {
        if let Some(root) = form.root() {
            self.0[root as usize] = [u32::MAX; 2];
        }
    }
}

pub fn replace_conditions(problem: &mut Problem, variables: &mut Variables) -> Result<()> {
    let mut locks = count_locks(problem, variables)?;
    problem.rules.retain(|rule| {
        let Some(&[a, b]) = variables.as_clause(rule).as_deref() else { return true };
        ![(a, b), (b, a)].into_iter().any(|(own, other)| {
            let replaced = *locks.against_falling(own) == 1 && variables.replace(own, !other);
            if replaced {
                let heirs = *locks.against_falling(!own);
                locks.add(other, heirs);
            }
            replaced
        })
    });
    Ok(())
}

fn count_locks(problem: &Problem, variables: &Variables) -> Result<Locks> {
    let mut locks = Locks(vec![[0; 2]; variables.ids().len()]);
    problem.observed().for_each(|term| locks.pin(variables.form(term)));

    for rule in &problem.rules {
        if let Some(literals) = variables.as_clause(rule) {
            literals.into_iter().for_each(|literal| locks.add(literal, 1));
            continue;
        }
        let when = variables.form(rule.control.when);
        if rule.control.both_ways {
            locks.pin(when)
        } else {
            locks.add(!when, 1)
        }
        match &rule.body {
            Body::Linear(linear)
                if linear.relation == Relation::AtMost && !rule.control.both_ways =>
            {
                let terms = Sum::new(linear, variables, rule.at)?.terms;
                terms.into_iter().for_each(|term| locks.add(term.affine(-1, 0), 1));
            }
            body => body.for_each_term(|term| locks.pin(variables.form(term))),
        }
    }
    Ok(locks)
}
