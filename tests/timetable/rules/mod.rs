//! Every rule and cost, hard and weighted, against a separate scorer and brute force.

mod sample;
mod world;

use std::collections::BTreeSet;

use csp_timetable::{Problem, Slot, Solver, Source, Timetable, Unsolved};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use sample::Sample;
use world::{EXAMS, Placing, ROOMS, World, groups};

/// Every way to place one exam.
fn placings(world: &World, exam: usize) -> Vec<Placing> {
    let (plain, tagged) = (world.size(exam, false), world.size(exam, true));
    let seatings: Vec<_> = match world.most_rooms[exam] {
        0 => vec![[0; ROOMS + 1]],
        1 => vec![[plain, 0, tagged], [0, plain, tagged]],
        _ => (0..=plain).map(|first| [first, plain - first, tagged]).collect(),
    };
    let in_slot = |slot| seatings.iter().map(move |&seated| Placing { slot, seated });
    (0..world.slots.len()).flat_map(in_slot).collect()
}

fn to_timetable(problem: &Problem, at: &[Placing]) -> Timetable {
    let (exams, rooms): (Vec<_>, Vec<_>) = (problem.exams().collect(), problem.rooms().collect());
    let (mut timetable, lab) = (Timetable::empty(problem), problem.tags().collect::<Vec<_>>());
    exams.iter().zip(at).for_each(|(&exam, own)| timetable.place(exam, Slot::new(own.slot)));
    for (exam, room, is_tagged, students) in groups(at) {
        timetable.seat(
            exams[exam],
            rooms[room],
            if is_tagged { &lab } else { &[] },
            students as u32,
        );
    }
    timetable
}

fn from_timetable(problem: &Problem, timetable: &Timetable) -> Vec<Placing> {
    let placing = |(exam, slot): (_, Slot)| {
        let mut seated = [0; ROOMS + 1];
        for seating in timetable.seatings(exam) {
            seated[seating.room.index() + seating.tags.len()] += u64::from(seating.students);
        }
        Placing { slot: slot.index(), seated }
    };
    problem.exams().map(|exam| placing((exam, timetable.slot(exam).unwrap()))).collect()
}

fn sample(seed: u64) -> (Sample, Problem, [Vec<Placing>; EXAMS], Random) {
    let mut rng = Random::seed_from_u64(seed);
    let sample = Sample::new(&mut rng);
    let problem = sample.toml.parse().unwrap_or_else(|error| panic!("{error}\n{}", sample.toml));
    let choices = std::array::from_fn(|exam| placings(&sample.world, exam));
    (sample, problem, choices, rng)
}

fn thousandths(cost: f64) -> u64 {
    (1000.0 * cost).round() as u64
}

#[test]
fn any_timetable_is_scored_rightly_and_so_after_a_round_trip() {
    let mut broken = BTreeSet::new();
    for seed in 0..500 {
        let (sample, problem, choices, mut rng) = sample(seed);
        let converted: Problem = problem.to_toml().parse().unwrap();
        for _ in 0..8 {
            let at = choices.each_ref().map(|own| *own.choose(&mut rng).unwrap());
            let timetable = to_timetable(&problem, &at);
            let csv = Source::new("t.csv", &timetable.to_csv(&problem));
            let scores = [
                problem.check(&timetable),
                converted.check(&Timetable::read(&csv, &converted).unwrap()),
            ];
            for score in scores {
                let ours = (thousandths(score.cost), score.is_feasible());
                assert_eq!(ours, sample.score(&at), "{at:?}\n{score:#?}\n{}", sample.toml);
            }
            let rules = sample.rules.iter().filter(|(.., count)| count(&sample.world, &at) > 0);
            broken.extend(rules.map(|&(key, weight, _)| (key, weight.is_some())));
        }
    }
    assert_eq!(broken.len(), 10 + 2 * 17, "each cost, and each rule both ways: {broken:?}");
}

#[test]
fn the_proved_optimum_is_that_of_brute_force() {
    let mut feasible = 0;
    for seed in 0..400 {
        let (sample, problem, [first, second, third], _) = sample(seed);
        let all = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
        let scores = all
            .flat_map(|(a, b)| third.iter().map(move |&c| [a, b, c]))
            .map(|at| sample.score(&at));
        let least = scores.filter(|score| score.1).min();
        match Solver::new(&problem).work_limit(1_000_000_000).seed(seed).solve() {
            Ok(solved) => {
                let score = sample.score(&from_timetable(&problem, &solved.timetable));
                assert_eq!((Some(score), solved.stop), (least, None), "{}", sample.toml);
                assert_eq!(thousandths(solved.cost), score.0);
                feasible += 1;
            }
            Err(unsolved) => assert!(
                matches!(unsolved, Unsolved::Infeasible(_)) && least.is_none(),
                "{}",
                sample.toml
            ),
        }
    }
    assert!((100..380).contains(&feasible), "both verdicts must be common: {feasible}");
}
