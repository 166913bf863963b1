//! Rules that become clauses.

use csp_core::{Lit, clause};

use super::{Translation, is_true};
use crate::presolve::{Form, Reading};
use crate::set::Set;

/// Up to this many values, a set is also spelt out value by value, which propagates its holes.
const FEW_VALUES: u128 = 64;

impl Translation {
    pub(super) fn post_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let lits: Vec<_> = lits.into_iter().filter(|&lit| lit != Lit::FALSE).collect();
        if !lits.iter().copied().any(is_true) {
            self.model.post(clause(lits));
        }
    }

    /// If `when`, one of the literals holds; if `otherwise`, none does.
    pub(super) fn post_disjunction(&mut self, when: Lit, otherwise: Lit, lits: &[Lit]) {
        self.post_clause(lits.iter().copied().chain([!when]));
        if otherwise != Lit::FALSE {
            lits.iter().for_each(|&lit| self.post_clause([!otherwise, !lit]));
        }
    }

    /// If `when`, the form is in the set.
    pub(super) fn post_membership(&mut self, when: Lit, form: Form, set: &Set) {
        if let Some(truth) = self.variables.membership(form, set) {
            return self.post_clause([!when, self.lit(truth)]);
        }
        let Some(root) = form.root().filter(|_| when != Lit::FALSE) else { return };
        let x = Form::of(root, Reading::Value);
        let allowed = self.variables.domain(root).intersection(&form.preimage(set));
        let banned = self.variables.domain(root).intersection(&allowed.complement());
        for &(first, last) in allowed.complement().runs() {
            let gap = banned.intersection(&Set::between(first, last));
            if gap.size() <= FEW_VALUES {
                gap.values().for_each(|value| self.post_clause([!when, !self.lit(x.is(value))]));
            }
            if gap.size() > 1 {
                let sides = [!x.at_least(first), !x.at_most(last)].map(|side| self.lit(side));
                self.post_clause(sides.into_iter().chain([!when]));
            }
        }
        if allowed.size() <= FEW_VALUES {
            let values: Vec<_> = allowed.values().map(|value| self.lit(x.is(value))).collect();
            self.post_disjunction(when, Lit::FALSE, &values);
        }
    }
}
