//! Conditions as clauses, and as flat constraints that each apply under one literal.

use std::sync::Arc;

use super::expressions::Guards;
use super::flattener::{Flat, Flattener};
use crate::language::{
    Argument, Call, Comparison, Condition, Connective, Form, Mistake, Ranges, Witnesses, iff, term,
};
use crate::terms::Lit;

fn signed(lit: Lit, holds: bool) -> Lit {
    if holds { lit } else { !lit }
}

impl Flattener {
    /// Adds that if `when` is true, the condition holds; or that it does not.
    pub(super) fn post(&mut self, when: Lit, condition: &Condition, holds: bool) -> Flat {
        if when == Lit::FALSE {
            return Ok(());
        }
        match &condition.form {
            Form::Literal(lit) => self.clause([!when, signed(*lit, holds)]),
            Form::Logic(connective, parts) => match (connective, holds) {
                (Connective::Not, _) => self.post(when, &parts[0], !holds)?,
                (Connective::All, true) | (Connective::Any, false) => {
                    parts.iter().try_for_each(|part| self.post(when, part, holds))?;
                }
                (Connective::Implies, false) => {
                    self.post(when, &parts[0], true)?;
                    self.post(when, &parts[1], false)?;
                }
                (Connective::Iff, _) if when == Lit::TRUE => {
                    let truth = signed(self.reified(&parts[0])?, holds);
                    self.post(truth, &parts[1], true)?;
                    self.post(!truth, &parts[1], false)?;
                }
                (Connective::Iff, _) => {
                    let [a, b] =
                        [self.reified(&parts[0])?, signed(self.reified(&parts[1])?, holds)];
                    self.clause([!when, !a, b]);
                    self.clause([!when, a, !b]);
                }
                _ => self.post_alternatives(when, condition, holds)?,
            },
            Form::Compare(_) | Form::Call(_) | Form::Custom(_) => {
                let mut guards = (when != Lit::TRUE || !holds).then(Vec::new);
                let flat = self.atom(condition, &mut guards)?;
                let guards = guards.unwrap_or_default();
                if holds {
                    guards.into_iter().for_each(|guard| self.clause([!when, guard]));
                    return self.add(when, flat);
                }
                let applies = self.unless(when, guards.into_iter().map(|guard| !guard).collect());
                self.post_negation(applies, flat)?;
            }
            Form::Mistake(mistake) => return Err(Mistake::clone(mistake)),
        }
        Ok(())
    }

    /// A literal that is true exactly when the condition holds.
    pub(super) fn reified(&mut self, condition: &Condition) -> Flat<Lit> {
        match &condition.form {
            Form::Logic(Connective::Not, parts) => Ok(!self.reified(&parts[0])?),
            Form::Compare(comparison) if !self.model.of_expr(&comparison.sum)?.is_partial => {
                let flat = self.comparison(comparison, &mut Some(Vec::new()))?;
                self.reified_comparison(flat)
            }
            // From its parts' own literals, so that each part is flattened once and not twice.
            Form::Logic(connective, parts) => self.shared(condition, None, |this, truth| {
                let lits: Vec<_> =
                    parts.iter().map(|part| this.reified(part)).collect::<Flat<_>>()?;
                let shallow =
                    this.remember(Condition::joined(*connective, lits.into_iter().map(Into::into)));
                this.post(truth, &shallow, true).and_then(|()| this.post(!truth, &shallow, false))
            }),
            _ => self.shared(condition, None, |this, truth| {
                this.post(truth, condition, true).and_then(|()| this.post(!truth, condition, false))
            }),
        }
    }

    fn reified_comparison(&mut self, flat: Comparison) -> Flat<Lit> {
        let key = |it: &Comparison| (it.sum.terms.clone(), it.relation, it.total);
        let opposite = || self.comparisons.get(&key(&flat.opposite())).map(|&lit| !lit);
        if let Some(known) =
            flat.literal().or(self.comparisons.get(&key(&flat)).copied()).or_else(opposite)
        {
            return Ok(known);
        }
        let (truth, key) = (self.flag(), key(&flat));
        self.add(Lit::TRUE, iff(truth, flat))?;
        self.comparisons.insert(key, truth);
        Ok(truth)
    }

    /// A literal for a condition in one direction, or in both, which `define` gives its meaning
    /// the first time that it is asked for.
    fn shared(
        &mut self,
        condition: &Condition,
        holds: Option<bool>,
        define: impl FnOnce(&mut Self, Lit) -> Flat,
    ) -> Flat<Lit> {
        let address = match &condition.form {
            Form::Literal(lit) => return Ok(signed(*lit, holds != Some(false))),
            Form::Compare(it) => Arc::as_ptr(it).addr(),
            Form::Logic(_, it) => Arc::as_ptr(it).addr(),
            Form::Call(it) => Arc::as_ptr(it).addr(),
            Form::Custom(it) => Arc::as_ptr(it).addr(),
            Form::Mistake(mistake) => return Err(Mistake::clone(mistake)),
        };
        if let Some(&known) = self.conditions.get(&(address, holds)) {
            return Ok(known);
        }
        let lit = self.flag();
        define(self, lit)?;
        self.conditions.insert((address, holds), lit);
        Ok(lit)
    }

    /// For a condition that comes to "one of these".
    fn post_alternatives(&mut self, when: Lit, condition: &Condition, holds: bool) -> Flat {
        let (mut lits, mut others) = (Vec::new(), Vec::new());
        gather_alternatives(condition, holds, &mut lits, &mut others);
        match others[..] {
            [(only, holds)] if lits.len() + usize::from(when != Lit::TRUE) <= 1 => {
                return self.post(lits.first().map_or(when, |&lit| !lit), only, holds);
            }
            // One Boolean says which of two it is, and makes a good decision.
            [(a, a_holds), (b, b_holds)] if lits.is_empty() && when == Lit::TRUE => {
                let is_first = self.flag();
                self.post(is_first, a, a_holds)?;
                return self.post(!is_first, b, b_holds);
            }
            _ if lits.is_empty() && when == Lit::TRUE => self.post_hull(&others)?,
            _ => {}
        }
        for (other, holds) in others {
            lits.push(self.shared(other, Some(holds), |this, lit| this.post(lit, other, holds))?);
        }
        self.clause(lits.into_iter().chain([!when]));
        Ok(())
    }

    /// A literal that is true at least where `when` is, and none of the excuses.
    fn unless(&mut self, when: Lit, excuses: Vec<Lit>) -> Lit {
        if excuses.is_empty() {
            return when;
        }
        let applies = self.flag();
        self.clause(excuses.into_iter().chain([!when, applies]));
        applies
    }

    /// A comparison or a constraint, on views.
    fn atom(&mut self, condition: &Condition, guards: &mut Guards) -> Flat<Condition> {
        match &condition.form {
            Form::Compare(it) if !it.sum.is_linear() => self.comparison(it, guards).map(Into::into),
            Form::Call(call) if !call.is_flat() => self.call(call, guards),
            _ => Ok(condition.clone()),
        }
    }

    fn comparison(&mut self, nested: &Comparison, guards: &mut Guards) -> Flat<Comparison> {
        let mut sum = self.linear(&nested.sum, guards)?.merged();
        let total = nested.total - i128::from(std::mem::take(&mut sum.constant));
        Ok(Comparison { sum, relation: nested.relation, total })
    }

    fn call(&mut self, nested: &Call, guards: &mut Guards) -> Flat<Condition> {
        let flat = nested.mapped(&mut |argument| {
            let flat = match argument {
                // A constant may be data, such as a set of bits, that no variable could hold.
                Argument::Term(expr) if expr.number().is_none() => {
                    self.view(expr, guards).map(term)
                }
                Argument::Condition(it) => {
                    self.reified(it).map(|lit| Argument::Condition(lit.into()))
                }
                _ => Ok(argument.clone()),
            };
            flat.unwrap_or_else(|mistake| Argument::Condition(mistake.into()))
        });
        self.model.check(&flat).map(|()| flat)
    }

    fn post_negation(&mut self, when: Lit, flat: Condition) -> Flat {
        let negation = match &flat.form {
            Form::Compare(comparison) => return self.add(when, comparison.opposite().into()),
            Form::Call(call) => {
                Some(call.builtin.refutation(&mut Witnesses(&mut |count| self.model.var(0..count))))
            }
            _ => flat.inner().and_then(|custom| custom.negation()).map(Condition::new),
        };
        // A negation that is too large to state, as of a product, is left to the plain check.
        match negation.filter(|negation| self.model.check(negation).is_ok()) {
            Some(negation) => {
                let negation = self.remember(negation);
                self.post(when, &negation, true)
            }
            None => self.add(when, !flat),
        }
    }
}

/// Sorts the alternatives of a condition, or of its negation, into literals and others.
fn gather_alternatives<'c>(
    condition: &'c Condition,
    holds: bool,
    lits: &mut Vec<Lit>,
    others: &mut Vec<(&'c Condition, bool)>,
) {
    match (&condition.form, holds) {
        (Form::Literal(lit), _) => lits.push(signed(*lit, holds)),
        (Form::Logic(Connective::Not, parts), _) => {
            gather_alternatives(&parts[0], !holds, lits, others)
        }
        (Form::Logic(Connective::Implies, parts), true) => {
            gather_alternatives(&parts[0], false, lits, others);
            gather_alternatives(&parts[1], true, lits, others);
        }
        (Form::Logic(connective @ (Connective::Any | Connective::All), parts), _)
            if (*connective == Connective::Any) == holds || parts.len() == 1 =>
        {
            parts.iter().for_each(|part| gather_alternatives(part, holds, lits, others));
        }
        _ => others.push((condition, holds)),
    }
}
