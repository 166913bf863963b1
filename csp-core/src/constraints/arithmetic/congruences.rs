//! Congruences on wide variables. Each remainder, and each equation, moves a bound by less than its
//! own modulus, so together they creep to the first common solution, or for ever if there is none.
//!
//! The residue class of each variable is therefore worked out beforehand, through the equations.
//! During search a [`Stride`] joins that with the remainders that have become known, and
//! [`Recheck`] now and then goes through the equations again.

use std::collections::{BTreeMap, BTreeSet};

use super::residue::Residue;
use super::stride::{Division, Stride};
use crate::constraints::backoff::SpotCheck;
use crate::language::{Condition, Form};
use crate::lowering::{Builder, ENUMERABLE};
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::state::{Conflict, Domains};
use crate::terms::{Lit, Relation, Var, View, gcd};
use crate::tuning::propagation::congruences::{MOST_ROUNDS, STEPS_PER_ROW};

/// The sum of the terms, less the total, is a multiple of the modulus, which is 0 in an equation.
struct Row {
    terms: Vec<(Var, i128)>,
    total: i128,
    modulus: i128,
}

/// Fails if the rows have no solution, with the values that the search has given to remainders.
struct Recheck {
    rows: Vec<Row>,
    /// The variables whose values it heeds. A reason that named a wide one would teach nothing.
    narrow: Vec<Var>,
    spot_check: SpotCheck,
}

pub(in crate::constraints) fn add_congruences(posted: &[(Lit, &Condition)], builder: &mut Builder) {
    let domains = builder.domains();
    let is_wide = |var: Var| domains.size(var) > ENUMERABLE;
    if !(0..domains.len()).map(Var::at).any(is_wide) {
        return;
    }
    let mut divisions: BTreeMap<Var, Vec<Division>> = BTreeMap::new();
    for &(when, condition) in posted {
        if let Some(division) = Division::of(when, condition).filter(|it| is_wide(it.dividend.var))
        {
            divisions.entry(division.dividend.var).or_default().push(division);
        }
    }
    let certain = posted.iter().filter(|(when, _)| *when == Lit::TRUE);
    let mut rows: Vec<_> = certain.filter_map(|(_, it)| Row::of(it, domains)).collect();
    rows.retain(|row| row.terms.len() == 1 || row.terms.iter().any(|&(var, _)| is_wide(var)));
    let narrow: Vec<_> = variables(&rows).filter(|&var| !is_wide(var)).collect();
    let Some(classes) = Classes::of(&rows, &fixed_among(&narrow, domains)) else {
        return builder.clause([Lit::FALSE]);
    };

    let has_open_remainder = divisions.values().flatten().any(|it| !domains.is_fixed(it.remainder));

    // What one constraint says of a variable, its own propagator sees to.
    let divided = divisions.iter().filter(|(_, all)| all.len() > 1).map(|(&var, _)| var);
    let refined = classes.known.iter().filter(|&(&var, &(_, refinements))| {
        is_wide(var) && refinements + usize::from(divisions.contains_key(&var)) > 1
    });
    for var in BTreeSet::from_iter(divided.chain(refined.map(|(&var, _)| var))) {
        let class = classes.get(var);
        builder.add(Stride { var, class, divisions: divisions.remove(&var).unwrap_or_default() });
    }
    if has_open_remainder && rows.len() > 1 {
        builder.add(Recheck { rows, narrow, spot_check: SpotCheck::default() });
    }
}

impl Row {
    fn of(condition: &Condition, domains: &Domains) -> Option<Self> {
        let new = |views: &[View], total: i128, modulus: i64| Self {
            terms: views.iter().map(|view| (view.var, view.scale.into())).collect(),
            total: total - views.iter().map(|view| i128::from(view.offset)).sum::<i128>(),
            modulus: modulus.abs().into(),
        };
        match &condition.form {
            Form::Literal(lit) => {
                lit.assignment().map(|(var, value)| new(&[var.into()], value.into(), 0))
            }
            Form::Compare(it) => (it.relation == Relation::Equal && it.sum.is_linear())
                .then(|| new(&it.sum.terms, it.total, 0)),
            _ => {
                let Division { dividend, divisor, remainder, .. } =
                    Division::of(Lit::TRUE, condition)?;
                Some(new(&[dividend, -remainder], 0, domains.value(divisor)?))
            }
        }
    }
}

struct Classes {
    /// Each with how often it has been refined.
    known: BTreeMap<Var, (Residue, usize)>,
}

impl Classes {
    /// `None` if the rows have no solution. Sweeps go both ways, so a chain takes few of them.
    fn of(rows: &[Row], fixed: &[(Var, i64)]) -> Option<Self> {
        let only =
            |&(var, value): &(Var, i64)| (var, (Residue { rest: value.into(), modulus: 0 }, 0));
        let mut classes = Self { known: fixed.iter().map(only).collect() };
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for row in rows.iter().chain(rows.iter().rev()) {
                has_changed |= classes.revise(row)?;
            }
            if !has_changed {
                break;
            }
        }
        Some(classes)
    }

    fn get(&self, var: Var) -> Residue {
        self.known.get(&var).map_or(Residue::ANY, |&(class, _)| class)
    }

    /// Each term makes up the total, but for a multiple of what divides the steps of all the others.
    fn revise(&mut self, row: &Row) -> Option<bool> {
        let terms: Vec<_> =
            row.terms.iter().map(|&(var, factor)| (var, factor, self.get(var))).collect();
        let mut rests = terms.iter().map(|(_, factor, class)| factor * class.rest);
        let gap = rests.try_fold(row.total, i128::checked_sub);
        let Some(gap) = gap.filter(|gap| gap.unsigned_abs() < 1 << 120) else { return Some(false) };
        let mut later = vec![row.modulus; terms.len() + 1];
        for (at, (_, factor, class)) in terms.iter().enumerate().rev() {
            later[at] = gcd(later[at + 1], factor.abs() * class.modulus);
        }
        let (mut earlier, mut has_changed) = (0, false);
        for (&(var, factor, class), &later) in terms.iter().zip(&later[1..]) {
            let finer = class.such_that(factor, gap + factor * class.rest, gcd(earlier, later))?;
            if finer != class {
                let (known, refinements) = self.known.entry(var).or_insert((finer, 0));
                (*known, *refinements, has_changed) = (finer, *refinements + 1, true);
            }
            earlier = gcd(earlier, factor.abs() * class.modulus);
        }
        Some(has_changed)
    }
}

impl Propagator for Recheck {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(variables(&self.rows), On::Bounds).priority(Priority::Slow).mostly_idle();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        self.spot_check.run(|| {
            let fixed = fixed_among(&self.narrow, cx);
            if Classes::of(&self.rows, &fixed).is_none() {
                cx.fail(|why| fixed.iter().for_each(|&(var, value)| why.add(var.is(value))))?;
            }
            Ok(STEPS_PER_ROW * self.rows.len() as u64)
        })
    }
}

fn variables(rows: &[Row]) -> impl Iterator<Item = Var> {
    rows.iter().flat_map(|row| &row.terms).map(|&(var, _)| var)
}

fn fixed_among(vars: &[Var], domains: &Domains) -> Vec<(Var, i64)> {
    vars.iter().filter_map(|&var| Some((var, domains.value(var)?))).collect()
}
