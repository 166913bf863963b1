//! Parallel rows: comparisons of one sum that leave it no value, as `x + y < z` and `z < x + y` do.
//! Bounds would find that out for one value of `x` at a time.

use std::collections::HashMap;

use crate::language::{Comparison, Condition, Form};
use crate::lowering::{Builder, ENUMERABLE};
use crate::sorting::LeanSort;
use crate::terms::{Lit, Relation, View, gcd};

/// Refutes the model if it has such rows on wide variables. Those of two terms make a positive
/// cycle, which the engine detects.
pub(in crate::constraints) fn refute_opposed(posted: &[(Lit, &Condition)], builder: &mut Builder) {
    let mut ranges: HashMap<Vec<View>, [i128; 2]> = HashMap::new();
    for (when, condition) in posted {
        let (true, Form::Compare(comparison)) = (*when == Lit::TRUE, &condition.form) else {
            continue;
        };
        let Comparison { sum, relation, total } = &**comparison;
        let is_wide = |term: &View| builder.domains().size(term) > ENUMERABLE;
        if sum.terms.len() < 3 || !sum.is_linear() || !sum.terms.iter().any(is_wide) {
            continue;
        }
        let mut terms = sum.terms.clone();
        terms.sort_lean();
        let factor = terms.iter().fold(0, |factor, term| gcd(factor, term.scale.abs()));
        let sign = terms[0].scale.signum();
        terms.iter_mut().for_each(|term| term.scale /= sign * factor);
        let (total, factor) = (total * i128::from(sign), i128::from(factor));
        let [least, most] = ranges.entry(terms).or_insert([i128::MIN, i128::MAX]);
        let [floors, caps] = match (relation, sign) {
            (Relation::NotEqual, _) => [false, false],
            (Relation::Equal, _) => [true, true],
            (Relation::AtLeast, 1) | (Relation::AtMost, -1) => [true, false],
            _ => [false, true],
        };
        if floors {
            *least = (*least).max(-(-total).div_euclid(factor));
        }
        if caps {
            *most = (*most).min(total.div_euclid(factor));
        }
        if least > most {
            return builder.clause([Lit::FALSE]);
        }
    }
}
