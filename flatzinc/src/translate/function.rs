//! Arithmetic and array look-ups. On Booleans, several are just clauses.

use csp_core::{Lit, absolute, divide, element, maximum, minimum, modulo, power, times};

use super::Translation;
use crate::presolve::Form;
use crate::problem::{Operation, Term};
use crate::set::Set;

impl Translation {
    pub(super) fn post_function(&mut self, operation: Operation, operands: &[Term], result: Term) {
        let forms: Vec<_> = operands.iter().map(|&term| self.variables.form(term)).collect();
        let result = self.variables.form(result);
        if self.post_on_booleans(operation, &forms, result) {
            return;
        }
        let (x, result) = (self.views(operands), self.view(result));
        match operation {
            Operation::Absolute => self.model.post(absolute(x[0], result)),
            Operation::Times if x[0] == x[1] => self.model.post(power(x[0], 2, result)),
            Operation::Times => self.model.post(times(x[0], x[1], result)),
            Operation::Divide => self.model.post(divide(x[0], x[1], result)),
            Operation::Modulo => self.model.post(modulo(x[0], x[1], result)),
            Operation::Power => self.model.post(power(x[0], x[1], result)),
            Operation::Minimum => self.model.post(minimum(x, result)),
            Operation::Maximum => self.model.post(maximum(x, result)),
            Operation::Element { index, first } => {
                let index = self.view(self.variables.form(index));
                self.model.post(element(x, index - first, result))
            }
        };
    }

    fn post_on_booleans(&mut self, operation: Operation, operands: &[Form], result: Form) -> bool {
        let is_boolean = |&form: &Form| matches!(self.bounds(form), [0..=1, 0..=1]);
        if operands.is_empty() || !is_boolean(&result) || !operands.iter().all(is_boolean) {
            return false;
        }
        let result = self.lit(result);
        let lits = operands.iter().map(|&form| self.lit(form));
        match operation {
            Operation::Maximum => self.post_disjunction(result, !result, &lits.collect::<Vec<_>>()),
            Operation::Times | Operation::Minimum => {
                let failures: Vec<Lit> = lits.map(|lit| !lit).collect();
                self.post_disjunction(!result, result, &failures);
            }
            Operation::Element { index, first }
                if operands.iter().all(|form| form.root().is_none()) =>
            {
                let places = (first..).zip(operands).filter(|(_, form)| form.offset == 1);
                let ones: Set = places.map(|(place, _)| (place, place)).collect();
                let index = self.variables.form(index);
                self.post_membership(result, index, &ones);
                self.post_membership(!result, index, &ones.complement());
            }
            _ => return false,
        }
        true
    }
}
