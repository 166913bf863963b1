//! The solver and the checker against brute force, on random small problems.

use csp_timetable::{Exam, Problem, Rule, Slot, Solver, Strength, Timetable, Unsolved};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn is_proper(groups: &[Vec<Exam>], slot: impl Fn(Exam) -> Option<usize>) -> bool {
    let differ = |a: &Exam, b: &Exam| a == b || slot(*a).is_none() || slot(*a) != slot(*b);
    groups.iter().all(|group| group.iter().all(|a| group.iter().all(|b| differ(a, b))))
}

fn can_colour(groups: &[Vec<Exam>], exams: usize, slots: usize, so_far: &[usize]) -> bool {
    is_proper(groups, |exam| so_far.get(exam.index()).copied())
        && (so_far.len() == exams
            || (0..slots).any(|slot| can_colour(groups, exams, slots, &[so_far, &[slot]].concat())))
}

fn solver(problem: &Problem, seed: u64, strength: Strength) -> Solver<'_> {
    let solver = Solver::new(problem).seed(seed % 4).strength(strength).work_limit(1_000_000_000);
    if seed.is_multiple_of(5) { solver.trace(drop) } else { solver }
}

#[test]
fn verdicts_reasons_and_fewest_slots_are_right() {
    let mut reasons = [0, 0];
    for seed in 0..600 {
        let (mut rng, mut problem) = (Xoshiro256PlusPlus::seed_from_u64(seed), Problem::new());
        let exams: Vec<_> =
            (0..rng.random_range(1..10)).map(|exam| problem.add_exam(format!("e{exam}"))).collect();
        let group =
            |rng: &mut Xoshiro256PlusPlus, size| exams.iter().copied().choose_multiple(rng, size);
        let groups: Vec<_> = (0..rng.random_range(0..16))
            .map(|i| group(&mut rng, if i == 9 { 3 } else { 2 }))
            .collect();
        groups
            .iter()
            .for_each(|group| problem.add_rule(Rule::different_slot(group.iter().copied())));
        let fewest = (1..).find(|&slots| can_colour(&groups, exams.len(), slots, &[])).unwrap();

        let strength =
            [Strength::Full, Strength::ForwardChecking, Strength::CheckOnly][seed as usize % 3];
        let solve = |slots| {
            let mut problem = problem.clone();
            problem.set_slot_count(slots).unwrap();
            solver(&problem, seed, strength).solve()
        };
        let found = solver(&problem, seed, strength).fewest_slots().unwrap();
        assert_eq!((found.slots, found.lower_bound, found.proof.is_ok()), (fewest, fewest, true));
        let timetable = solve(fewest).unwrap().timetable;
        assert!(timetable.length() <= fewest && timetable.placements().count() == exams.len());
        assert!(is_proper(&groups, |exam| timetable.slot(exam).map(Slot::index)));

        let Err(Unsolved::Infeasible(reason)) = solve(fewest - 1) else { panic!("seed {seed}") };
        let named_only = |group: &Vec<Exam>| {
            group.iter().copied().filter(|exam| reason.exams.contains(exam)).collect()
        };
        let among_named: Vec<_> = groups.iter().map(named_only).collect();
        assert!(!can_colour(&among_named, exams.len(), fewest - 1, &[]));
        reasons[usize::from(reason.exams.len() == fewest)] += 1;

        problem.set_slot_count(6).unwrap();
        let mut guess = Timetable::empty(&problem);
        exams.iter().for_each(|&exam| guess.place(exam, Slot::new(rng.random_range(0..6))));
        assert_eq!(
            problem.check(&guess).is_feasible(),
            is_proper(&groups, |exam| guess.slot(exam).map(Slot::index))
        );
    }
    assert!(reasons.iter().all(|&count| count > 0), "some proofs are cliques, and some not");
}
