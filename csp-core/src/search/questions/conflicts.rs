//! Minimal unsatisfiable subsets, of constraints or of groups of them.
//!
//! Each suspect gets a selector, and the search assumes that all are on. Then one at a time is left
//! off: if there is still no solution, it goes, along with all others that are not in the core
//! (Marques-Silva and Lynce, "On improving MUS extraction algorithms", 2011). One learner answers
//! every query, so each proof starts from the clauses of those before.

use std::collections::HashSet;

use super::search::Search;
use crate::lowering::ConstraintId;
use crate::model::Model;
use crate::search::answers::Diagnosis;
use crate::search::options::Learning;
use crate::sorting::LeanSort;
use crate::terms::Lit;

impl Search<'_> {
    /// A minimal set of the suspects that cannot hold together, in the order posted. Constraints
    /// that are not suspects always hold. The later a suspect is listed, the sooner it is cleared.
    pub fn minimal_conflict(
        &mut self,
        suspects: impl IntoIterator<Item = ConstraintId>,
    ) -> Diagnosis {
        let mut listed = HashSet::new();
        let suspects: Vec<_> = suspects.into_iter().filter(|&id| listed.insert(id)).collect();
        let ids = |places: Vec<usize>| {
            let mut ids: Vec<_> = places.into_iter().map(|place| suspects[place]).collect();
            ids.sort_lean();
            ids
        };
        match self.minimal_conflict_of_groups(suspects.iter().map(|&id| [id])) {
            Diagnosis::Feasible => Diagnosis::Feasible,
            Diagnosis::Minimal(places) => Diagnosis::Minimal(ids(places)),
            Diagnosis::Stopped(places, stop) => Diagnosis::Stopped(places.map(ids), stop),
        }
    }

    /// The same for groups of constraints that stand or fall together, by their places in the list.
    /// A constraint that is in several holds while any of them does.
    pub fn minimal_conflict_of_groups(
        &mut self,
        groups: impl IntoIterator<Item: IntoIterator<Item = ConstraintId>>,
    ) -> Diagnosis<usize> {
        let groups: Vec<Vec<_>> = groups.into_iter().map(Vec::from_iter).collect();
        let (model, selectors) = self.model.with_switches(&groups);
        let selector = |place: usize| Lit::from(selectors[place]);
        // The suspects in conflict. The first `needed` cannot be done without.
        let (mut conflict, mut needed): (Option<Vec<usize>>, usize) = (None, 0);
        let stop = self.queries(Some(&model), Some(Learning::Always), |scheduler, callbacks| {
            loop {
                let on = match &conflict {
                    None => (0..groups.len()).collect(),
                    Some(all) if all.len() == needed => return None,
                    Some(all) => all[..all.len() - 1].to_vec(),
                };
                let assumptions = on.iter().copied().map(selector).collect();
                let verdict = scheduler.ask(assumptions, callbacks);
                match (verdict.best, &mut conflict) {
                    _ if verdict.stop.is_some() => return verdict.stop,
                    (Some(_), None) => return None,
                    (Some(_), Some(all)) => {
                        all[needed..].rotate_right(1);
                        needed += 1;
                    }
                    (None, _) => {
                        let core: HashSet<_> = verdict.core.into_iter().collect();
                        let used = on.into_iter().filter(|&place| core.contains(&selector(place)));
                        conflict = Some(used.collect());
                    }
                }
            }
        });
        conflict.iter_mut().for_each(|places| places.sort_lean());
        match stop {
            Some(stop) => Diagnosis::Stopped(conflict, stop),
            None => conflict.map_or(Diagnosis::Feasible, Diagnosis::Minimal),
        }
    }
}

impl Model {
    /// If there is no solution: the names of a minimal set of [named](Self::post_named) constraints
    /// that cannot hold together with the unnamed ones; or that of a variable with no values.
    ///
    /// ```
    /// # use csp_core::prelude::*;
    /// let mut model = Model::new();
    /// let [wash, dry, fold] = model.array(0..10);
    /// model.post_named("wash before drying", less(wash, dry));
    /// model.post_named("fold by five", fold.at_most(5));
    /// model.post_named("dry before folding", less(dry, fold));
    /// model.post_named("fold first", less(fold, wash));
    /// let names = model.minimal_conflict().unwrap();
    /// assert_eq!(names, ["wash before drying", "dry before folding", "fold first"]);
    /// ```
    pub fn minimal_conflict(&self) -> Option<Vec<&str>> {
        let mut empty = self.variables().filter(|&var| self.domain(var).is_empty());
        if let Some(name) = empty.find_map(|var| self.var_name(var)) {
            return Some(vec![name]);
        }
        let named = self.constraints().filter(|&id| self.constraint_name(id).is_some());
        match self.search().minimal_conflict(named) {
            Diagnosis::Minimal(ids) => {
                Some(ids.into_iter().filter_map(|id| self.constraint_name(id)).collect())
            }
            Diagnosis::Feasible | Diagnosis::Stopped(..) => None,
        }
    }
}
