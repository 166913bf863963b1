//! Sums: as clauses where those say the same, as a table where that keeps the holes of an index,
//! and otherwise as linear constraints.

use std::collections::HashSet;

use super::encoder::Encoder;
use crate::constraints::table;
use crate::language::{Comparison, Condition, Expr, iff};
use crate::presolve::working::{Affine, Row, Sum, Variables};
use crate::sorting::LeanSort;
use crate::terms::{Lit, Relation, Var};
use crate::tuning::presolve::encoding::{FEW_FLAGS, LARGEST_TABLE, MOST_TUPLES};

/// The literal for a term's greater value, and its two values in order.
type Flag = (Lit, [i64; 2]);

/// Which equations are made domain-consistent.
pub(super) struct IndexTables {
    /// The roots that index an array.
    indices: HashSet<Var>,
    spare_tuples: u64,
}

impl IndexTables {
    pub(super) fn new(rows: &[Row], variables: &Variables) -> Self {
        let indices =
            rows.iter().filter_map(|row| variables.affine(row.body.lookup()?.0).injective_root());
        Self { indices: indices.collect(), spare_tuples: MOST_TUPLES }
    }
}

impl Encoder {
    /// If `when`, the comparison holds; if `otherwise`, it does not. The second is the negation of
    /// the first, or false.
    pub(super) fn post_sum(&mut self, when: Lit, otherwise: Lit, sum: Sum) {
        let sum = sum.tightened(&self.variables);
        if otherwise == Lit::FALSE {
            return self.post_implied(when, &sum);
        }
        let negated = sum.clone().negated();
        if when != Lit::FALSE && [&sum, &negated].iter().all(|sum| self.as_clauses(sum).is_none()) {
            let reified = iff(self.postsolve.renamed(when), self.linear(&sum));
            return self.post(Lit::TRUE, reified);
        }
        self.post_implied(when, &sum);
        self.post_implied(otherwise, &negated);
    }

    /// Posts `index = a * row + column` as its solutions, if they are few. That is how an index
    /// into a matrix keeps the holes of its row and column.
    pub(super) fn post_as_table(&mut self, sum: &Sum, tables: &mut IndexTables) -> bool {
        let (&[a, b, c], Relation::Equal) = (&sum.terms[..], sum.relation) else { return false };
        let (mut terms, domain) = ([a, b, c], |term: Affine| self.variables.domain(term.view.var));
        if !terms.iter().any(|term| tables.indices.contains(&term.view.var))
            || terms.iter().any(|term| term.literal().is_some())
        {
            return false;
        }
        terms.sort_lean_by_key(|&term| domain(term).size());
        let [a, b, _] = terms;
        let size = domain(a).size().saturating_mul(domain(b).size());
        if size > LARGEST_TABLE.min(tables.spare_tuples) {
            return false;
        }
        tables.spare_tuples -= size;
        let pairs = domain(a).values().flat_map(|x| domain(b).values().map(move |y| (x, y)));
        let pairs = pairs.map(|(x, y)| (a.image(x), b.image(y)));
        let tuples: Vec<_> = pairs.map(|(x, y)| [x, y, sum.total - x - y]).collect();
        let scope = terms.map(|term| self.searched(term));
        self.post(Lit::TRUE, table(scope, tuples));
        true
    }

    fn post_implied(&mut self, when: Lit, sum: &Sum) {
        if when == Lit::FALSE {
            return;
        }
        if let Some(clauses) = self.as_clauses(sum) {
            return clauses.iter().for_each(|lits| self.post_disjunction(when, Lit::FALSE, lits));
        }
        let linear = self.linear(sum);
        self.post(when, linear);
    }

    fn as_clauses(&self, sum: &Sum) -> Option<Vec<Vec<Lit>>> {
        if let Some(truth) = sum.literal(&self.variables) {
            return Some(vec![vec![truth]]);
        }
        // Each value of a Boolean leaves a test on the other term.
        if let [a, b] = sum.terms[..] {
            let split = |flag, other| {
                let (high, values) = self.variables.two_valued(flag)?;
                let [if_low, if_high] =
                    values.map(|value| self.variables.test(other, sum.relation, sum.total - value));
                Some(vec![vec![high, if_low], vec![!high, if_high]])
            };
            return split(a, b).or_else(|| split(b, a));
        }
        let flags = || {
            sum.terms
                .iter()
                .map(|&term| self.variables.two_valued(term))
                .collect::<Option<Vec<_>>>()
        };
        match sum.relation {
            Relation::AtMost => limit_as_clause(&flags()?, sum.total).map(|lits| vec![lits]),
            Relation::NotEqual if sum.terms.len() <= FEW_FLAGS => {
                Some(ways_to_reach(&flags()?, sum.total))
            }
            _ => None,
        }
    }

    fn linear(&mut self, sum: &Sum) -> Condition {
        let terms = sum.terms.iter().map(|&term| self.searched(term)).collect();
        let terms = Expr { terms, ..Expr::default() }.merged();
        Comparison { sum: terms, relation: sum.relation, total: sum.total.into() }.into()
    }
}

/// The clause for a limit that only all of the flags together can break.
fn limit_as_clause(flags: &[Flag], limit: i64) -> Option<Vec<Lit>> {
    let most: i128 = flags.iter().map(|&(_, [_, high])| i128::from(high)).sum();
    let excess = most - i128::from(limit);
    let any_suffices = flags.iter().all(|&(_, [low, high])| i128::from(high - low) >= excess);
    (excess > 0 && any_suffices).then(|| flags.iter().map(|&(high, _)| !high).collect())
}

/// A clause against each assignment of the flags that adds up to the total.
fn ways_to_reach(flags: &[Flag], total: i64) -> Vec<Vec<Lit>> {
    let picks =
        |mask: usize| flags.iter().enumerate().map(move |(at, flag)| (flag, mask >> at & 1));
    let sum = |&mask: &usize| picks(mask).map(|((_, values), pick)| values[pick]).sum::<i64>();
    let against = |mask| picks(mask).map(|(&(high, _), pick)| [high, !high][pick]).collect();
    (0..1 << flags.len()).filter(|mask| sum(mask) == total).map(against).collect()
}
