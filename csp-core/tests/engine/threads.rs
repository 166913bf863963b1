//! One tree on several threads, and possible values from leads.

use std::collections::BTreeSet;

use csp_core::prelude::*;
use csp_core::{Brancher, Domains, Leads, Symmetry};

use crate::queens;

#[derive(Clone)]
struct InOrder(Vec<Var>);

impl Brancher for InOrder {
    fn decide(&mut self, domains: &Domains) -> Option<Lit> {
        self.0.iter().find(|&var| !domains.is_fixed(var)).map(|var| var.is(domains.min(var)))
    }

    fn fork(&self) -> Option<Box<dyn Brancher + Send>> {
        Some(Box::new(self.clone()))
    }
}

#[test]
fn threads_count_each_solution_once_and_leave_the_listing_where_it_was() {
    for (n, count) in [(3, 0), (6, 4), (9, 352)] {
        let (model, x) = queens(n);
        let search = || model.search().brancher(InOrder(x.clone()));
        assert!(search().solutions().count_on_threads(1000).is_none());
        let mut solutions = search().threads(3).solutions();
        let first = solutions.next();
        let (found, any) = solutions.count_on_threads(1000).unwrap();
        assert_eq!((found, any.is_some()), (Count::Exactly(count), count > 0));
        let limited = if count > 3 { Count::AtLeast(3) } else { found };
        assert_eq!(solutions.count_on_threads(3).unwrap().0, limited);
        assert!(first.into_iter().chain(solutions).eq(search().solutions()));
    }
}

#[test]
fn possible_values_are_the_same_from_any_leads_and_on_any_threads() {
    let (mut model, x) = queens(12);
    model.post(equal(x[0] + x[11], 7));
    model.post(equal(x[5] + x[6], 14));
    let mut expected = vec![BTreeSet::new(); 12];
    for solution in model.solutions() {
        expected.iter_mut().zip(solution.values(&x)).for_each(|(all, row)| _ = all.insert(row));
    }
    let expected = Vec::from_iter(expected.into_iter().map(Vec::from_iter));
    let mirror = Symmetry { places: (0..12).rev().collect(), swaps: vec![], is_certain: true };
    let false_guess =
        Symmetry { swaps: (0..6).map(|row| [row, 11 - row]).collect(), ..Symmetry::default() };
    let solutions = vec![vec![0; 12], vec![99; 12], vec![1]];
    let mut leads = Leads { solutions, symmetries: vec![mirror, false_guess] };
    for threads in [1, 3, 1] {
        let mut search = model.search().brancher(InOrder(x.clone())).threads(threads);
        assert_eq!(search.possible_values(&x).values, expected);
        assert_eq!(search.possible_values_from(&x, &mut leads, |_| {}).values, expected);
        assert_eq!(model.search().threads(threads).possible_values(&x).values, expected);
    }
}
