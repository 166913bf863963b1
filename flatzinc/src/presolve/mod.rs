//! Takes out the variables that only rename others, and the rules that only say so.
//!
//! Most of a FlatZinc model is such glue. A Boolean that stands for `x <= 3` becomes that literal,
//! and `y = 2x + 1` becomes a view, so the engine learns about the model's real variables.

mod bounds;
mod dominance;
mod form;
mod machines;
mod sum;
mod variables;

pub use bounds::close_bounds;
pub use form::{Base, Form, Reading};
pub use sum::Sum;
pub use variables::Variables;

use crate::error::Result;
use crate::problem::{Body, Control, Operation, Problem, Relation, Rule};
use crate::set::Set;

/// One rule's going can let another go, but seldom for long.
const MOST_SWEEPS: usize = 3;

/// Moves the problem's variables into their new home, and leaves it the rules that still matter.
pub fn presolve(problem: &mut Problem) -> Result<Variables> {
    let mut variables = Variables::new(std::mem::take(&mut problem.variables));
    for _ in 0..MOST_SWEEPS {
        let before = problem.rules.len();
        let mut fault = Ok(());
        problem.rules.retain(|rule| {
            !variables.absorb(rule).unwrap_or_else(|first| {
                fault = fault.clone().and(Err(first));
                true
            })
        });
        fault?;
        if problem.rules.len() == before {
            break;
        }
    }
    dominance::replace_conditions(problem, &mut variables)?;
    machines::find_machines(problem, &mut variables);
    Ok(variables)
}

impl Variables {
    /// Takes what it can of a rule into domains and links, and says whether that was all of it.
    fn absorb(&mut self, rule: &Rule) -> Result<bool> {
        let Control { when, both_ways } = rule.control;
        let when = self.form(when);
        let truth = match (&rule.body, when.value()) {
            (_, Some(0)) if !both_ways => return Ok(true),
            (Body::Linear(linear), _) => {
                let sum = Sum::new(linear, self, rule.at)?;
                if let (&[a, b], Relation::Equal, Some(1)) =
                    (&sum.terms[..], sum.relation, when.value())
                {
                    return Ok(self.unify(a, b.affine(-1, sum.total)));
                }
                sum.truth()
            }
            (Body::Clause(terms), Some(0)) => {
                terms.iter().for_each(|&term| self.restrict(self.form(term), &Set::only(0)));
                return Ok(true);
            }
            (Body::Clause(terms), _) => disjunction(terms.iter().map(|&term| self.form(term))),
            (Body::Member(term, set), Some(holds)) => {
                self.restrict(
                    self.form(*term),
                    &if holds == 1 { Set::clone(set) } else { set.complement() },
                );
                return Ok(true);
            }
            (Body::Member(term, set), None) => self.membership(self.form(*term), set),
            (Body::Function(Operation::Element(index), array, _), _) => {
                self.restrict(self.form(*index), &Set::between(1, array.len() as i64));
                None
            }
            _ => None,
        };
        let Some(truth) = truth.map(|truth| self.simplified(truth)) else { return Ok(false) };
        match (when.value(), truth.value()) {
            (Some(holds), _) => self.restrict(truth, &Set::only(holds)),
            (_, Some(holds)) if both_ways || holds == 0 => self.restrict(when, &Set::only(holds)),
            (_, Some(_)) => {}
            (None, None) => return Ok(both_ways && self.unify(when, truth)),
        }
        Ok(true)
    }
}

/// The truth of a disjunction, if one of them is true or at most one is open.
fn disjunction(literals: impl Iterator<Item = Form>) -> Option<Form> {
    let (mut open, mut last) = (0, Form::truth(false));
    for literal in literals {
        match literal.value() {
            Some(0) => {}
            Some(_) => return Some(literal),
            None => (open, last) = (open + 1, literal),
        }
    }
    (open <= 1).then_some(last)
}
