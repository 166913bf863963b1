//! Builds the `csp-core` model: a variable for each root, and constraints for each rule.

mod function;
mod linear;
mod logic;

use csp_core::{Lit, Model, Solution, Var, View, clause, parity};
use foldhash::HashMap;

use crate::error::Result;
use crate::presolve::{Base, Form, Reading, Sum, Variables};
use crate::problem::{Body, Rule, Term};
use crate::set::Set;

/// A domain with gaps is listed value by value up to this size, and has them cut out beyond it.
const LARGEST_LISTED: u128 = 4096;

pub struct Translation {
    pub model: Model,
    pub variables: Variables,
    /// By id, for each root that is not fixed.
    vars: Vec<Option<Var>>,
    /// For each test that some constraint needs as a number.
    indicators: HashMap<Base, View>,
    /// How many more tuples may be spent on making sums domain-consistent.
    spare_tuples: u128,
}

impl Translation {
    pub fn new(variables: Variables) -> Self {
        let mut model = Model::new();
        let vars = variables.ids().map(|id| {
            let is_open = variables.is_root(id) && variables.domain(id).size() > 1;
            is_open.then(|| declare(&mut model, variables.domain(id)))
        });
        let (vars, indicators) = (vars.collect(), HashMap::default());
        Self { model, variables, vars, indicators, spare_tuples: linear::MOST_TUPLES }
    }

    pub fn post(&mut self, rule: &Rule) -> Result<()> {
        let when = self.lit(self.variables.form(rule.control.when));
        let otherwise = if rule.control.both_ways { !when } else { Lit::FALSE };
        match &rule.body {
            Body::Linear(linear) => {
                let sum = Sum::new(linear, &self.variables, rule.at)?;
                if !(linear.by_domain && is_true(when) && self.post_as_table(&sum)) {
                    self.post_sum(when, otherwise, sum);
                }
            }
            Body::Clause(terms) => self.post_disjunction(when, otherwise, &self.lits(terms)),
            Body::Member(term, set) => {
                let form = self.variables.form(*term);
                self.post_membership(when, form, set);
                self.post_membership(otherwise, form, &set.complement());
            }
            Body::Function(operation, operands, result) => {
                self.post_function(*operation, operands, *result);
            }
            Body::Odd(terms) => _ = self.model.post(parity(self.lits(terms), Lit::TRUE)),
            Body::Global(lists, make) => {
                let lists: Vec<_> = lists.iter().map(|terms| self.views(terms)).collect();
                self.model.post(make(&lists));
            }
        }
        Ok(())
    }

    /// The literal for a form that is 0 or 1.
    pub fn lit(&self, truth: Form) -> Lit {
        let truth = self.variables.simplified(truth);
        let Some(var) = self.var(truth) else {
            return if truth.offset == 1 { Lit::TRUE } else { Lit::FALSE };
        };
        let test = match truth.base.reading {
            Reading::Value => return (var * truth.scale + truth.offset).at_least(1),
            Reading::Is(value) => var.is(value),
            Reading::AtMost(value) => var.at_most(value),
        };
        if truth.scale > 0 { test } else { !test }
    }

    /// The view for a form. A test gets its indicator variable here, the first time.
    pub fn view(&mut self, form: Form) -> View {
        let base = match self.var(form) {
            None => return form.offset.into(),
            Some(var) if form.base.reading == Reading::Value => var.into(),
            Some(_) => {
                let test = self.lit(Form { scale: 1, offset: 0, ..form });
                let model = &mut self.model;
                *self.indicators.entry(form.base).or_insert_with(|| model.indicator(test).into())
            }
        };
        base * form.scale + form.offset
    }

    pub fn views(&mut self, terms: &[Term]) -> Vec<View> {
        terms.iter().map(|&term| self.view(self.variables.form(term))).collect()
    }

    pub fn value(&self, form: Form, solution: &Solution) -> i64 {
        let root = self.var(form).map_or(0, |var| solution.value(var));
        form.after(Form::constant(root)).offset
    }

    fn lits(&self, terms: &[Term]) -> Vec<Lit> {
        terms.iter().map(|&term| self.lit(self.variables.form(term))).collect()
    }

    fn var(&self, form: Form) -> Option<Var> {
        self.vars[form.root()? as usize]
    }

    /// For a form with just two values: the literal for the greater, and the values in order.
    fn two_valued(&self, form: Form) -> Option<(Lit, [i64; 2])> {
        form.root()?;
        let [min, max] = self.bounds(form);
        let is_two = form.scaled_root().is_none_or(|root| {
            matches!(self.variables.domain(root).runs(), [(a, b), (c, d)] if a == b && c == d)
                || max.abs_diff(min) == form.scale.unsigned_abs()
        });
        is_two.then(|| (self.lit(form.at_least(max)), [min, max]))
    }

    fn bounds(&self, form: Form) -> [i64; 2] {
        self.variables.bounds(form).map(|end| end.expect("every bound is closed by now") as i64)
    }
}

fn is_true(lit: Lit) -> bool {
    lit == Lit::TRUE
}

fn declare(model: &mut Model, domain: &Set) -> Var {
    let runs = domain.runs();
    if runs.len() > 1 && domain.size() <= LARGEST_LISTED.max(4 * runs.len() as u128) {
        return model.var(domain.values().collect::<csp_core::Domain>());
    }
    let var = model.var(runs[0].0..=runs[runs.len() - 1].1);
    for (first, last) in domain.gaps() {
        match first == last {
            true => model.post(var.is_not(first)),
            false => model.post(clause([var.at_most(first - 1), var.at_least(last + 1)])),
        };
    }
    var
}
