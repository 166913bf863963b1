//! Sums taken together. Two low sums that share houses cannot both have the lowest digits, so their
//! total has less slack than the two have apart.

use csp_core::LeanSort;

use super::{HiddenSum, Source};
use crate::model::Facts;
use crate::puzzle::Sum;

/// Every two are compared, so only this many of the tightest take part.
const MOST_SUMS: usize = 48;

/// The most cells of a merged sum.
const MOST_TERMS: usize = 64;

/// How much less slack two sums must have together than apart.
const LEAST_GAIN: i64 = 3;

pub(super) fn find(facts: &Facts) -> Vec<HiddenSum> {
    let (sight, size) = (facts.sight(), facts.shape.size() as i64);
    let short = facts.sums().enumerate().filter(|(_, sum)| sum.terms.len() < MOST_TERMS);
    let entry =
        |(at, sum): (_, &Sum)| (sight.slack(sum), sum.clone(), vec![(Source::Stated(at), 1)]);
    let mut pool: Vec<_> = short.map(entry).collect();
    pool.sort_lean();
    pool.truncate(MOST_SUMS);
    let merged = |(slack_a, a, _): &(i64, Sum, _), (slack_b, b, _): &(i64, Sum, _)| {
        let sum = Sum::new([&a.terms[..], &b.terms].concat(), a.total + b.total);
        let are_apart = sum.terms.len() == a.terms.len() + b.terms.len();
        let links = a.terms.iter().flat_map(|a| b.terms.iter().filter(|b| sight.sees(a.0, b.0)));
        (are_apart && sum.terms.len() <= MOST_TERMS && links.count() >= 3).then_some(())?;
        let slack = sight.slack(&sum);
        let gain = slack_a + slack_b - slack;
        (gain >= LEAST_GAIN && slack <= 2 * size).then_some((slack - gain, slack, sum))
    };
    let mut offers = Vec::new();
    let (mut is_used, mut found, mut compared) = (vec![false; pool.len()], Vec::new(), 0);
    loop {
        for b in std::mem::replace(&mut compared, pool.len())..pool.len() {
            let partners = (0..b).filter(|&a| !is_used[a]);
            offers.extend(partners.filter_map(|a| Some((merged(&pool[a], &pool[b])?, [a, b]))));
        }
        offers.retain(|(_, parents)| parents.iter().all(|&at| !is_used[at]));
        let Some(((_, slack, sum), parents)) = offers.iter().min().cloned() else { return found };
        parents.into_iter().for_each(|at| is_used[at] = true);
        let sources = parents.map(|at| &pool[at].2[..]).concat();
        if slack <= size {
            found.push(HiddenSum { sum: sum.clone(), sources: sources.clone() });
        }
        pool.push((slack, sum, sources));
        is_used.push(false);
    }
}
