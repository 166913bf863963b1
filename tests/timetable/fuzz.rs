//! The benchmarks' parsers on damaged files. Each is refused with a remedy, or is read as a problem
//! that can be solved, and that costs the same once it has been converted to TOML.

use csp_timetable::{Loaded, Problem, ReadError, Slot, Solver, Source, Timetable, Unsolved};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::university::ITC;

const COURSES: &str = include_str!("stored/0.1/toronto.crs");
const STUDENTS: &str = include_str!("stored/0.1/toronto.stu");
const ROUNDS: u64 = 8000;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "", "0", "1", "3", "4", "07", "-1", "+2", "1.5", "1e3", "31", "60", "9999", "600000", "1000000",
    "1000001", "4294967296", "18446744073709551616", ",", ";", ":", " ", "\t", "\n", "\r", "\n\n", "[",
    "]", "#", "\"", "'", "\\", "=", "é", "٣", "\u{1a}", "\u{7f}", "\u{a0}", "\u{feff}", "AFTER", "EXCLUSION",
    "Rooms", "Exams", "slots",
];

/// Replaces, drops, repeats or swaps a few words or lines, or cuts the text short.
fn damaged(text: &str, rng: &mut Random) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let mut parts: Vec<_> = match rng.random_bool(0.3) {
            true => text.split_inclusive('\n').collect(),
            false => words(&text),
        };
        parts.push("");
        let [a, b] = [(); 2].map(|()| rng.random_range(0..parts.len()));
        match rng.random_range(0..12) {
            0 => parts.truncate(a),
            1 => parts.swap(a, b),
            2 => parts.insert(a, parts[b]),
            3 => _ = parts.drain(a..parts.len().min(a + 4)),
            4 | 5 => parts.insert(a, PIECES.choose(rng).unwrap()),
            _ => parts[a] = PIECES.choose(rng).unwrap(),
        }
        text = parts.concat();
    }
    text
}

/// Each run of letters and digits, and each other character.
fn words(text: &str) -> Vec<&str> {
    let runs = text.split_inclusive(|character: char| !character.is_alphanumeric());
    let halves = runs
        .map(|run| run.split_at(run.trim_end_matches(|last: char| !last.is_alphanumeric()).len()));
    halves.flat_map(<[_; 2]>::from).filter(|part| !part.is_empty()).collect()
}

/// Whether it was read.
fn examine(read: Result<Loaded, ReadError>, rng: &mut Random, text: &str) -> bool {
    let mut problem = match read {
        Ok(loaded) => loaded.problem,
        Err(ReadError { errors, .. }) => {
            let mut places = errors.iter().flat_map(|note| &note.place);
            assert!(places.all(|place| place.text.get(place.span.clone()).is_some()), "{text}");
            assert!(
                !errors.is_empty() && errors.iter().all(|note| !note.help.is_empty()),
                "{text}"
            );
            return false;
        }
    };
    if problem.slots().len() == 0 {
        problem.set_slot_count(4).unwrap();
    }
    let converted: Problem =
        problem.to_toml().parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (mut guess, rooms) = (Timetable::empty(&problem), Vec::from_iter(problem.rooms()));
    for exam in problem.exams() {
        guess.place(exam, Slot::new(rng.random_range(0..problem.slots().len())));
        rooms.choose(rng).iter().for_each(|&&room| guess.seat(exam, room, &[], 0));
    }
    let sol = Source::new("t.sol", &guess.to_sol(&problem).unwrap());
    let [before, after] = [&problem, &converted].map(|problem| {
        let read = Timetable::read(&sol, problem).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(read.placements().eq(guess.placements()), "{text}");
        let score = problem.check(&read);
        (score.cost, score.breaches.len())
    });
    assert_eq!(before, after, "{text}");
    if rng.random_bool(0.05) {
        let outcome = Solver::new(&problem).work_limit(100_000_000).solve();
        assert!(!matches!(outcome, Err(Unsolved::Infeasible(_))) || before.1 > 0, "{text}");
    }
    true
}

fn assert_both_verdicts_are_common(read: impl Fn(&mut Random) -> bool) {
    let count = (0..ROUNDS).filter(|&seed| read(&mut Random::seed_from_u64(seed))).count() as u64;
    assert!((ROUNDS / 20..ROUNDS * 19 / 20).contains(&count), "{count} were read");
}

fn itc(text: &str) -> Result<Loaded, ReadError> {
    Problem::from_itc(&Source::new("u.exam", text))
}

fn toronto(students: &str, courses: &str) -> Result<Loaded, ReadError> {
    Problem::from_toronto(&Source::new("u.stu", students), &Source::new("u.crs", courses))
}

#[test]
fn a_damaged_itc_instance_is_refused_or_read_soundly() {
    let uncounted = ITC.replace(":4]", "]").replace(":2]", "]");
    assert_both_verdicts_are_common(|rng| {
        let text = damaged([ITC, &uncounted].choose(rng).unwrap(), rng);
        examine(itc(&text), rng, &text)
    });
}

#[test]
fn a_damaged_toronto_instance_is_refused_or_read_soundly() {
    assert_both_verdicts_are_common(|rng| {
        let (mut files, which) = ([STUDENTS, COURSES].map(String::from), rng.random_range(0..2));
        files[which] = damaged(&files[which], rng);
        examine(toronto(&files[0], &files[1]), rng, &files.join("----\n"))
    });
}

#[test]
fn an_itc_length_that_toml_could_not_hold_is_refused() {
    for text in
        [ITC.replace("15:00:00, 120", "15:00:00, 600000"), ITC.replace("90, 5", "600000, 5")]
    {
        assert!(itc(&text).unwrap_err().to_string().contains("keep within the limits"));
    }
}

#[test]
fn an_itc_instance_needs_exams_periods_and_rooms_even_if_its_headings_have_no_counts() {
    let text = ITC.replace("[Rooms:2]\n4, 0\n2, 11\n", "[Rooms]\n");
    assert!(itc(&text).unwrap_err().to_string().contains("this section has 0 lines"));
}

#[test]
fn an_itc_year_has_four_digits() {
    for year in ["-1", "05"] {
        assert!(itc(&ITC.replace("18:04:2005", &format!("18:04:{year}"))).is_err());
    }
}
