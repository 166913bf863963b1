//! Probing (Savelsbergh, "Preprocessing and probing techniques for mixed integer programming
//! problems", 1994): tries each value of the variables that have few, with the real propagators,
//! and then both sides of each literal on a wider one that is the condition of a row.
//!
//! A value that fails goes, a bound that holds for every value holds, and a Boolean that always
//! follows another is replaced by it. It is an encoding of the working model that is propagated.

use std::collections::HashSet;

use super::encode::Encoder;
use super::working::{Affine, Body, Variables, WorkingModel};
use crate::lowering::Strength;
use crate::model::Model;
use crate::propagation::{Engine, Progress};
use crate::terms::{Domain, Lit, Var, View};
use crate::tuning::presolve::probing::*;

pub(super) fn probe(WorkingModel { variables, rows, definitions, .. }: &mut WorkingModel) {
    let mut size = 0;
    rows.iter().for_each(|row| row.body.for_each_view(|_| size += 1));
    // Nobody knows what a constraint of the user's own costs to run.
    if size > LARGEST_MODEL || rows.iter().any(|row| matches!(row.body, Body::Opaque(_))) {
        return;
    }
    let mut encoder = Encoder::new(Model::new(), variables.clone(), definitions.clone());
    encoder.post_rows(rows);
    let Some((model, postsolve)) = encoder.finish() else { return };
    let mut meanings = vec![Affine::constant(0); model.variables().len() + 1];
    for root in variables.all().filter(|root| postsolve.searched[root.slot()] != Var::ZERO) {
        meanings[postsolve.searched[root.slot()].slot()] = View::from(root).into();
    }
    postsolve.indicators.iter().for_each(|(&lit, flag)| meanings[flag.var.slot()] = lit.into());

    let conditions = rows.iter().map(|row| variables.lit(row.when));
    let is_wide = |lit: &Lit| variables.domain(lit.var).size() > MOST_VALUES;
    let is_searched = |lit: &Lit| postsolve.searched[lit.var.slot()] != Var::ZERO;
    let mut seen = HashSet::new();
    let splits = conditions.filter(is_wide).filter(is_searched).map(|lit| postsolve.renamed(lit));
    let splits: Vec<_> = splits.filter(|&lit| !seen.contains(&!lit) && seen.insert(lit)).collect();

    let (engine, allowance) =
        (model.lower(|_| Strength::Full, false).finish(), EFFORT * size + LEAST_EFFORT);
    let mut prober = Prober { engine, meanings, limit: allowance, equivalences: Vec::new() };
    variables.is_infeasible |= prober.run(&splits, allowance).is_none();
    prober.report(&model, variables);
}

/// The bounds of a variable, in a case that is being tried.
type Bounds = (Var, [i64; 2]);

struct Prober<'m> {
    engine: Engine<'m>,
    /// By slot, what each variable of the encoding is in the working model.
    meanings: Vec<Affine>,
    /// The engine's effort at which to give up.
    limit: u64,
    equivalences: Vec<[Lit; 2]>,
}

impl Prober<'_> {
    /// `None` if there is no solution. It goes on for longer while it is finding something.
    fn run(&mut self, splits: &[Lit], allowance: u64) -> Option<()> {
        let last = MOST_EFFORT.min(PERSISTENCE * allowance);
        self.propagate()?;
        let mut order = Vec::from_iter((1..self.meanings.len()).map(Var::at));
        order.sort_by_key(|&var| self.engine.domains.size(var));
        let mut known = 0;
        let splits = splits.iter().map(|&lit| (lit.var, Some(lit)));
        for (var, split) in order.into_iter().map(|var| (var, None)).chain(splits) {
            // The engine may then be short of a fixpoint, and cannot go on.
            if self.engine.effort() >= self.limit {
                break;
            }
            let found = self.engine.domains.trail().len() + self.equivalences.len();
            if found > std::mem::replace(&mut known, found) {
                self.limit = self.limit.max(last.min(self.engine.effort() + allowance / 2));
            }
            let domains = &self.engine.domains;
            let cases = match split {
                Some(lit) if domains.truth(lit).is_none() => vec![lit, !lit],
                None if (2..=MOST_VALUES).contains(&domains.size(var)) => {
                    domains.values(var).map(|value| var.is(value)).collect()
                }
                _ => continue,
            };
            self.try_cases(var, cases)?;
        }
        Some(())
    }

    /// `None` on a conflict. It stops short of the fixpoint once its effort is spent.
    fn propagate(&mut self) -> Option<()> {
        while self.engine.effort() < self.limit {
            match self.engine.step() {
                Progress::Ran => {}
                Progress::Fixpoint => break,
                Progress::Conflict(_) => return None,
            }
        }
        Some(())
    }

    /// For literals on the variable of which exactly one holds.
    fn try_cases(&mut self, var: Var, lits: Vec<Lit>) -> Option<()> {
        let (mut facts, mut cases) = (Vec::new(), Vec::new());
        for lit in lits {
            match self.consequences(lit) {
                Some(bounds) => cases.push((lit, bounds)),
                None => facts.push(!lit),
            }
        }
        let ((first, bounds), others) = cases.split_first()?;
        for &(other, own) in bounds {
            let find = |(_, bounds): &(Lit, Vec<Bounds>)| {
                Some(bounds[bounds.binary_search_by_key(&other, |it| it.0).ok()?].1)
            };
            let hull =
                |[min, max]: [i64; 2], case| find(case).map(|[a, b]| [min.min(a), max.max(b)]);
            let Some([min, max]) = others.iter().try_fold(own, hull) else { continue };
            facts.extend([other.at_least(min), other.at_most(max)]);
            // With two cases, a variable that is on different sides of a value tells them apart.
            if let [case] = others
                && let Some(theirs) = find(case).filter(|_| other != var)
            {
                let side = match (own[1] < theirs[0], theirs[1] < own[0]) {
                    (true, _) => other.at_most(own[1]),
                    (_, true) => other.at_least(own[0]),
                    _ => continue,
                };
                self.equivalences.push([*first, side]);
            }
        }
        facts.into_iter().try_for_each(|fact| self.engine.enforce(fact)).ok()?;
        self.propagate()
    }

    /// The variables that a literal narrows, in order, unless it fails.
    fn consequences(&mut self, lit: Lit) -> Option<Vec<Bounds>> {
        let root = self.engine.checkpoint();
        let outcome = self.engine.enforce(lit).ok().and_then(|()| self.propagate());
        let domains = &self.engine.domains;
        let bounds = outcome.map(|()| {
            let changed = domains.trail()[root.mark.entries..].iter().map(|entry| entry.asked.var);
            let mut vars = Vec::from_iter(changed.filter(|var| var.slot() < self.meanings.len()));
            vars.sort_unstable();
            vars.dedup();
            vars.into_iter().map(|var| (var, [domains.min(var), domains.max(var)])).collect()
        });
        self.engine.backtrack(root, drop);
        bounds
    }

    /// Passes what it has found on to the working model.
    fn report(&self, model: &Model, variables: &mut Variables) {
        let domains = &self.engine.domains;
        for var in model.variables().filter(|&var| domains.size(var) < model.domain(var).size()) {
            let left: Domain = match domains.size(var) <= MOST_LISTED {
                true => domains.values(var).collect(),
                false => (domains.min(var)..=domains.max(var)).into(),
            };
            variables.restrict(self.meanings[var.slot()], &left);
        }
        let meant = |lit: Lit| self.meanings[lit.var.slot()].test(lit.relation, lit.value);
        self.equivalences.iter().for_each(|&[a, b]| _ = variables.equate(meant(a), meant(b)));
    }
}
