//! Finds tasks that are kept apart pair by pair, and states them as one `disjunctive`.
//!
//! Many scheduling models say `a + p <= b or b + q <= a` for every two tasks of a machine. No pair
//! can see that the machine is overloaded, and the global constraint can.

use std::collections::BTreeMap;

use csp_core::disjunctive;
use foldhash::HashMap;

use super::Variables;
use crate::problem::{Body, Control, Id, Linear, Problem, Relation, Rule, Term};
use crate::set::Set;

/// With fewer tasks, the pairs say nearly all that there is.
const SMALLEST_MACHINE: usize = 4;
/// How often a task may fail to start a machine. The limit keeps the search for them quick.
const MOST_FAILURES: usize = 4;

/// A start and a duration.
type Task = (Id, i64);
/// For each task and each of its rivals, the places of the two rules that keep them apart.
type Rivals = BTreeMap<Task, BTreeMap<Task, [usize; 2]>>;

pub fn find_machines(problem: &mut Problem, variables: &mut Variables) {
    let mut rivals = find_rivals(problem, variables);
    let mut is_replaced = vec![false; problem.rules.len()];
    for task in Vec::from_iter(rivals.keys().copied()) {
        let mut failures = 0;
        while failures < MOST_FAILURES && !rivals[&task].is_empty() {
            let (machine, rules) = take_clique(task, &mut rivals);
            if machine.len() < SMALLEST_MACHINE {
                failures += 1;
                continue;
            }
            rules.iter().for_each(|&rule| is_replaced[rule] = true);
            for &rule in rules.iter().step_by(2) {
                variables.restrict(variables.form(problem.rules[rule].control.when), &Set::only(0));
            }
            let starts = machine.iter().map(|&(start, _)| Term::Variable(start)).collect();
            let durations = machine.iter().map(|&(_, duration)| Term::Constant(duration)).collect();
            let body = Body::global([starts, durations], |[s, d]| disjunctive(s, d));
            problem.rules.push(Rule {
                body,
                control: Control::ALWAYS,
                at: problem.rules[rules[0]].at,
            });
        }
    }
    let mut is_replaced = is_replaced.into_iter();
    problem.rules.retain(|_| is_replaced.next() != Some(true));
}

/// Pairs of precedences whose conditions are opposite, and mean nothing to the rest of the model.
fn find_rivals(problem: &Problem, variables: &Variables) -> Rivals {
    let mut uses = vec![0_usize; variables.ids().len()];
    let mut count =
        |term| variables.form(term).root().into_iter().for_each(|root| uses[root as usize] += 1);
    problem.observed().for_each(&mut count);
    problem.rules.iter().for_each(|rule| rule.for_each_term(&mut count));

    let (mut rivals, mut halves) = (Rivals::new(), HashMap::default());
    for (place, rule) in problem.rules.iter().enumerate() {
        let when = variables.form(rule.control.when);
        let Some(root) = when.scaled_root().filter(|&root| uses[root as usize] == 2) else {
            continue;
        };
        let Some((a, after_a)) = precedence(rule) else { continue };
        if let Some((other, other_when, b, after_b)) =
            halves.insert(root, (place, when, a, after_a))
            && (other_when, after_a, after_b) == (!when, b.0, a.0)
        {
            rivals.entry(a).or_default().insert(b, [other, place]);
            rivals.entry(b).or_default().insert(a, [other, place]);
        }
    }
    rivals
}

/// For a rule that, on a condition, makes a task end before another start: the task and that start.
fn precedence(rule: &Rule) -> Option<(Task, Id)> {
    let Body::Linear(Linear { terms, relation: Relation::AtMost, total: total @ ..0, .. }) =
        &rule.body
    else {
        return None;
    };
    match terms[..] {
        [(1, Term::Variable(before)), (-1, Term::Variable(after))]
        | [(-1, Term::Variable(after)), (1, Term::Variable(before))] => {
            (before != after && !rule.control.both_ways).then_some(((before, -total), after))
        }
        _ => None,
    }
}

/// Grows a clique greedily, and takes its edges out. Returns it, and those edges' rules in pairs.
fn take_clique(seed: Task, rivals: &mut Rivals) -> (Vec<Task>, Vec<usize>) {
    let mut clique = vec![seed];
    for candidate in rivals[&seed].keys() {
        if clique.iter().all(|member| rivals[candidate].contains_key(member)) {
            clique.push(*candidate);
        }
    }
    let pairs = clique.iter().flat_map(|a| clique.iter().map(move |b| (a, b)));
    let rules = pairs.filter_map(|(a, b)| rivals.get_mut(a)?.remove(b).filter(|_| a < b));
    let rules = rules.flatten().collect();
    (clique, rules)
}
