//! All three kinds of domain, under random changes and undos, against a plain set.

use std::collections::{BTreeMap, BTreeSet};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Cause, Domains};
use crate::terms::{Var, View};

fn assert_agree(domains: &Domains, var: Var, set: &BTreeSet<i64>, probe: i64) {
    for view in [View::from(var), var + 7, 3 - 2 * var] {
        let values: BTreeSet<_> = set.iter().map(|&value| view.image(value)).collect();
        assert!(domains.values(view).eq(values.iter().copied()));
        assert_eq!(domains.size(view), values.len() as u64);
        assert_eq!(Some(&domains.min(view)), values.first());
        assert_eq!(Some(&domains.max(view)), values.last());
        assert_eq!(domains.contains(view, probe), values.contains(&probe));
        let window: u64 = values.range(probe..probe + 64).map(|value| 1 << (value - probe)).sum();
        assert_eq!(domains.window(view, probe), window);
    }
}

#[test]
fn domains_behave_like_sets_and_remember_who_removed_what() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..600 {
        let span = [20, 64, 65, 300][round % 4];
        let mut set: BTreeSet<i64> =
            (-10..span - 10).filter(|_| round % 5 == 0 || rng.random_bool(0.8)).collect();
        set.extend((round % 3 == 0).then_some(1 << 40));
        let mut domains = Domains::with_capacity(2);
        domains.add(&(0..100).into());
        let var = domains.add(&set.iter().copied().collect());
        if round % 7 < 3 {
            domains.index_history();
        }
        let (mut removed_by, mut saved) = (BTreeMap::new(), Vec::new());

        for step in 0..60 {
            let (a, b) = (rng.random_range(-15..span), rng.random_range(0..12));
            saved.push((domains.mark(), set.clone(), removed_by.clone()));
            domains.cause = Cause::Propagator(step);
            let (result, keep): (_, &dyn Fn(i64) -> bool) = match rng.random_range(0..6) {
                0 => (domains.enforce(var.at_least(a / 3)), &|value| value >= a / 3),
                1 => (domains.enforce(var.at_most(a + 9 * b)), &|value| value <= a + 9 * b),
                2 => (domains.retain(var, |_, value| value % 12 != b), &|value| value % 12 != b),
                3 => (domains.remove_range(var, a, a + b), &|value| value < a || value > a + b),
                _ => (domains.remove(var, a), &|value| value != a),
            };
            removed_by.extend(
                set.iter()
                    .filter(|&&value| !keep(value))
                    .map(|&value| (value, Cause::Propagator(step))),
            );
            set.retain(|&value| keep(value));
            assert_eq!(result.is_err(), set.is_empty());
            if set.is_empty() || rng.random_bool(0.2) {
                let mark;
                (mark, set, removed_by) =
                    saved.drain(rng.random_range(0..saved.len())..).next().unwrap();
                domains.undo_to(mark);
            }
            assert_agree(&domains, var, &set, a);
            if let Some((mark, then, _)) = saved.get(step as usize % 7) {
                assert!(domains.values_at(mark.entries, var, a).eq(then.range(a..).copied()));
                assert_eq!(domains.had_at(mark.entries, var, a), then.contains(&a));
            }
            if !set.contains(&a) {
                assert_eq!(
                    domains.removal(var, a).map(|at| &domains.trail()[at].cause),
                    removed_by.get(&a)
                );
            }
        }
    }
}
