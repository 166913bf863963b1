//! A model as text for people: a line for each variable, constraint and preference.

use std::fmt::{Debug, Display, Formatter, Result};

use super::{Model, Objective, Sense};
use crate::language::{Condition, Expr, Printer};
use crate::terms::{Domain, Lit};

impl Model {
    /// A literal in words, such as `S = 9`.
    pub fn describe(&self, lit: Lit) -> String {
        self.show(&lit.into())
    }

    /// A condition in words, with the names of its variables.
    pub fn show(&self, condition: &Condition) -> String {
        Printer { name: &|var| self.name(var), is_exact: false }.condition(condition).to_string()
    }

    /// The same for an expression.
    pub fn show_expr(&self, expr: &Expr) -> String {
        Printer { name: &|var| self.name(var), is_exact: false }.expr(expr).to_string()
    }
}

fn runs(domain: &Domain) -> String {
    let runs = domain.runs().map(|run| match run.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}..={last}"),
    });
    match &runs.collect::<Vec<_>>()[..] {
        [only] if domain.min < domain.max => only.clone(),
        several => format!("[{}]", several.join(", ")),
    }
}

impl Display for Model {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let printer = Printer { name: &|var| self.name(var), is_exact: false };
        for var in self.variables() {
            writeln!(f, "var {} in {}", self.name(var), runs(self.domain(var)))?;
        }
        for id in self.constraints() {
            self.constraint_name(id).map_or(Ok(()), |name| write!(f, "{name:?}: "))?;
            writeln!(f, "{}", printer.condition(self.constraint(id)))?;
        }
        for soft in &self.preferences {
            writeln!(
                f,
                "prefer {} at weight {}",
                printer.condition(&soft.constraint),
                soft.weight
            )?;
        }
        self.objective.iter().try_for_each(|Objective { sense, expr }| {
            let verb = if *sense == Sense::Minimize { "minimize" } else { "maximize" };
            writeln!(f, "{verb} {}", printer.expr(expr))
        })
    }
}

impl Debug for Model {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "Model({} variables, {} constraints)", self.domains.len(), self.constraints.len())
    }
}
