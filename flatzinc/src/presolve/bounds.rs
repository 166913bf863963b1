//! Gives every root bounds that the engine can hold. They are inferred where the rules imply them,
//! and assumed otherwise. An assumed bound may cut off solutions, so it is reported.

use std::collections::{BTreeMap, BTreeSet};

use csp_core::MAX_VALUE;

use super::form::saturated;
use super::{Form, Reading, Sum, Variables};
use crate::error::{Fault, Result};
use crate::problem::{Body, Id, Operation, Problem, Relation, Rule, Term};
use crate::set::{NO_MAX, NO_MIN, Set};

/// The least that an assumed bound allows: what a solver with 32-bit integers does.
const USUAL_REACH: u64 = i32::MAX as u64;

type Bounds = [Option<i128>; 2];

struct Closer<'a> {
    variables: &'a mut Variables,
    rules: &'a [Rule],
    /// The rules of each root that lacks a bound.
    uses: BTreeMap<Id, Vec<usize>>,
    pending: BTreeSet<usize>,
    first_assumed: Option<Id>,
}

/// Returns a warning if some bound is assumed.
pub fn close_bounds(problem: &Problem, variables: &mut Variables) -> Result<Option<Fault>> {
    let is_open = |&id: &Id| {
        variables.is_root(id) && variables.bounds(Form::of(id, Reading::Value)).contains(&None)
    };
    let uses = variables.ids().filter(is_open).map(|root| (root, Vec::new())).collect();
    let (rules, pending) = (&problem.rules, BTreeSet::new());
    let mut closer = Closer { variables, rules, uses, pending, first_assumed: None };
    if !closer.uses.is_empty() {
        closer.close(problem.largest_number.saturating_mul(2).max(USUAL_REACH))?;
    }
    closer.fit_every_term()?;
    Ok(closer.first_assumed.map(|root| {
        let (min, max) = variables.root_bounds(root);
        let message = format!(
            "the answer is proved only within assumed bounds: this variable was kept in {min}..{max}"
        );
        Fault::new(variables.declared(root).at, message, "give it the bounds that you mean")
    }))
}

impl Closer<'_> {
    fn close(&mut self, reach: u64) -> Result<()> {
        for (place, rule) in self.rules.iter().enumerate() {
            rule.body.for_each_term(|term| {
                let root = self.variables.form(term).root();
                if let Some(uses) = root.and_then(|root| self.uses.get_mut(&root)) {
                    uses.push(place);
                    self.pending.insert(place);
                }
            });
        }
        // The bounds of a result follow from those assumed for its inputs.
        let open: Vec<_> = self.uses.keys().copied().collect();
        for results_too in [false, true] {
            while !self.pending.is_empty() {
                std::mem::take(&mut self.pending)
                    .into_iter()
                    .try_for_each(|rule| self.infer(rule))?;
            }
            for &root in &open {
                if results_too || !self.variables.declared(root).is_result {
                    self.assume(root, reach.into());
                }
            }
        }
        Ok(())
    }

    fn assume(&mut self, root: Id, reach: i128) {
        let form = Form::of(root, Reading::Value);
        let [min, max] = self.variables.bounds(form);
        if min.is_none() || max.is_none() {
            self.first_assumed.get_or_insert(root);
            let assumed = [max.unwrap_or(0).min(0) - reach, min.unwrap_or(0).max(0) + reach];
            self.supply(form, assumed.map(Some));
        }
    }

    /// Gives a form those of the bounds that it lacks.
    fn supply(&mut self, form: Form, [min, max]: Bounds) {
        let [own_min, own_max] = self.variables.bounds(form);
        let (min, max) = (min.filter(|_| own_min.is_none()), max.filter(|_| own_max.is_none()));
        if min.is_some() || max.is_some() {
            let range = Set::between(min.map_or(NO_MIN, saturated), max.map_or(NO_MAX, saturated));
            self.variables.restrict(form, &range);
            self.pending.extend(self.uses.get(&form.base.root).into_iter().flatten());
        }
    }

    fn infer(&mut self, place: usize) -> Result<()> {
        let rule = &self.rules[place];
        match &rule.body {
            Body::Linear(linear) if self.variables.form(rule.control.when).value() == Some(1) => {
                let Sum { terms, relation, total } = Sum::new(linear, self.variables, rule.at)?;
                if relation != Relation::NotEqual {
                    self.infer_from_sum(terms.iter().copied(), total);
                }
                if relation == Relation::Equal {
                    self.infer_from_sum(terms.iter().map(|term| term.affine(-1, 0)), -total);
                }
            }
            Body::Function(operation, operands, result) => {
                let forms: Vec<_> =
                    operands.iter().map(|&term| self.variables.form(term)).collect();
                let bounds: Vec<_> =
                    forms.iter().map(|&form| self.variables.bounds(form)).collect();
                let result = self.variables.form(*result);
                self.supply(result, image(*operation, &bounds));
                let inverse = preimage(*operation, self.variables.bounds(result));
                forms.into_iter().for_each(|operand| self.supply(operand, inverse));
            }
            _ => {}
        }
        Ok(())
    }

    /// No term of a sum can exceed the total less the least of the others.
    fn infer_from_sum(&mut self, terms: impl Iterator<Item = Form>, total: i64) {
        let minima: Vec<_> = terms.map(|term| (term, self.variables.bounds(term)[0])).collect();
        let missing = minima.iter().filter(|(_, min)| min.is_none()).count();
        let slack =
            minima.iter().filter_map(|&(_, min)| min).try_fold(total.into(), i128::checked_sub);
        for (term, min) in minima {
            if missing == usize::from(min.is_none()) {
                let max = slack.and_then(|slack| slack.checked_add(min.unwrap_or(0)));
                self.supply(term, [None, max]);
            }
        }
    }

    /// Narrows roots until no variable, and no term of a sum, can pass [`MAX_VALUE`].
    fn fit_every_term(&mut self) -> Result<()> {
        for id in self.variables.ids() {
            self.fit(self.variables.form(Term::Variable(id)), self.variables.declared(id).at)?;
        }
        for rule in self.rules {
            if let Body::Linear(linear) = &rule.body {
                let terms = Sum::new(linear, self.variables, rule.at)?.terms;
                terms.into_iter().try_for_each(|term| self.fit(term, rule.at))?;
            }
        }
        Ok(())
    }

    fn fit(&mut self, form: Form, at: usize) -> Result<()> {
        let fits = |end: &Option<i128>| end.is_some_and(|end| end.abs() <= MAX_VALUE.into());
        if self.variables.infeasible || self.variables.bounds(form).iter().all(fits) {
            return Ok(());
        }
        self.first_assumed.get_or_insert(form.base.root);
        self.variables.restrict(form, &Set::between(-MAX_VALUE, MAX_VALUE));
        if self.variables.infeasible { Err(Fault::too_large(at)) } else { Ok(()) }
    }
}

fn magnitude([min, max]: Bounds) -> Option<i128> {
    Some(min?.abs().max(max?.abs()))
}

fn around_zero(magnitude: Option<i128>) -> Bounds {
    [magnitude.map(|magnitude| -magnitude), magnitude]
}

/// Bounds on the result of an operation. The engine tightens them.
fn image(operation: Operation, operands: &[Bounds]) -> Bounds {
    let side = |side: usize| operands.iter().map(move |bounds| bounds[side]);
    let all = |end, pick: fn(i128, i128) -> i128| side(end).reduce(|a, b| Some(pick(a?, b?)))?;
    let size = |operand: usize| magnitude(operands[operand]);
    match operation {
        Operation::Absolute => [Some(0), size(0)],
        Operation::Times => around_zero(size(0).zip(size(1)).map(|(a, b)| a.saturating_mul(b))),
        Operation::Divide => around_zero(size(0)),
        Operation::Modulo => around_zero(size(1).or(size(0))),
        Operation::Power => around_zero(
            size(0)
                .zip(operands[1][1])
                .map(|(base, exponent)| base.max(1).saturating_pow(exponent.clamp(0, 127) as u32)),
        ),
        Operation::Minimum => [all(0, i128::min), side(1).flatten().min()],
        Operation::Maximum => [side(0).flatten().max(), all(1, i128::max)],
        Operation::Element { .. } => [all(0, i128::min), all(1, i128::max)],
    }
}

/// Bounds on every operand, from those of the result.
fn preimage(operation: Operation, result @ [min, max]: Bounds) -> Bounds {
    let is_nonzero = min.is_some_and(|min| min > 0) || max.is_some_and(|max| max < 0);
    match operation {
        Operation::Absolute => around_zero(max),
        Operation::Times if is_nonzero => around_zero(magnitude(result)),
        Operation::Minimum => [min, None],
        Operation::Maximum => [None, max],
        _ => [None, None],
    }
}
