//! The kernel at each instruction set that this machine has, against plain recursion.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Cells, InstructionSet, Jobs};

/// What the kernel tells of one puzzle, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Event {
    Solution(Option<Cells>),
    Asked,
    Ended { guesses: u64 },
}

struct Listener<'a> {
    puzzles: &'a [Cells],
    only_counts: bool,
    /// A search is stopped at this many solutions.
    limit: usize,
    found: Vec<usize>,
    events: Vec<Vec<Event>>,
}

impl Jobs for Listener<'_> {
    type Ticket = usize;

    fn next(&mut self) -> Option<(usize, &Cells)> {
        let ticket = self.events.len();
        let puzzle = self.puzzles.get(ticket)?;
        self.events.push(Vec::new());
        Some((ticket, puzzle))
    }

    fn restrict(&self, ticket: usize, mut exclude: impl FnMut(usize, usize)) {
        let (cell, digit) = pencil_mark(&self.puzzles[ticket]);
        exclude(cell, usize::from(digit) - 1);
    }

    fn only_counts(&self) -> bool {
        self.only_counts
    }

    fn solution(&mut self, ticket: usize, cells: Option<&Cells>) -> bool {
        self.events[ticket].push(Event::Solution(cells.copied()));
        self.found[ticket] += 1;
        self.found[ticket] < self.limit
    }

    fn keep_going(&mut self, ticket: usize) -> bool {
        self.events[ticket].push(Event::Asked);
        true
    }

    fn ended(&mut self, ticket: usize, guesses: u64) {
        // Lanes that have finished a search between them do not ask whether they should have.
        let events = &mut self.events[ticket];
        while events.pop_if(|event| *event == Event::Asked).is_some() {}
        events.push(Event::Ended { guesses });
    }
}

/// A cell of a puzzle, and a digit that it may not hold.
fn pencil_mark(cells: &Cells) -> (usize, u8) {
    let sum: usize = cells.iter().map(|&value| usize::from(value)).sum();
    (sum % 81, (sum / 2 % 9 + 1) as u8)
}

fn events(
    set: InstructionSet,
    puzzles: &[Cells],
    only_counts: bool,
    limit: usize,
) -> Vec<Vec<Event>> {
    let found = vec![0; puzzles.len()];
    let mut listener = Listener { puzzles, only_counts, limit, found, events: Vec::new() };
    set.run(&mut listener);
    listener.events
}

fn solutions(events: &[Event]) -> Vec<Option<Cells>> {
    let solution =
        |event: &Event| if let Event::Solution(cells) = event { Some(*cells) } else { None };
    events.iter().filter_map(solution).collect()
}

/// Parts of one full grid. Every second has a random digit written in, which may clash.
fn puzzles(count: usize, shares_kept: &[f64]) -> Vec<Cells> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let puzzle = |round: usize| {
        let full = |at: usize| ((at % 9 + at / 9 * 3 + at / 27) % 9 + 1) as u8;
        let kept = shares_kept[round % shares_kept.len()];
        let mut cells: Cells =
            std::array::from_fn(|at| if rng.random_bool(kept) { full(at) } else { 0 });
        if round.is_multiple_of(2) {
            cells[rng.random_range(0..81)] = rng.random_range(1..=9);
        }
        cells
    };
    (0..count).map(puzzle).collect()
}

fn is_legal(cells: &Cells, at: usize) -> bool {
    let sees = |other: usize| {
        other / 9 == at / 9
            || other % 9 == at % 9
            || (other / 27, other % 9 / 3) == (at / 27, at % 9 / 3)
    };
    cells[at] == 0 || !(0..81).any(|other| other != at && cells[other] == cells[at] && sees(other))
}

fn completions(mut cells: Cells) -> Vec<Cells> {
    let Some(at) = cells.iter().position(|&value| value == 0) else { return vec![cells] };
    let with_digit = |digit| {
        cells[at] = digit;
        if is_legal(&cells, at) { completions(cells) } else { vec![] }
    };
    (1..=9).flat_map(with_digit).collect()
}

#[test]
fn every_instruction_set_lists_and_counts_exactly_the_solutions() {
    let puzzles = puzzles(300, &[0.45, 0.5, 1.0]);
    let solve = |&cells: &Cells| {
        let (cell, digit) = pencil_mark(&cells);
        let mut all =
            if (0..81).all(|at| is_legal(&cells, at)) { completions(cells) } else { vec![] };
        all.retain(|solution| solution[cell] != digit);
        all
    };
    let expected: Vec<_> = puzzles.iter().map(solve).collect();
    assert!([0, 1, 2].iter().all(|&count| expected.iter().any(|all| all.len() == count)));

    // In a batch of one, all the lanes share the search.
    for ((name, set), size) in
        InstructionSet::all().into_iter().flat_map(|set| [(set, 1), (set, 300)])
    {
        for (batch, expected) in puzzles.chunks(size).zip(expected.chunks(size)) {
            let [lists, counts] =
                [false, true].map(|counts| events(set, batch, counts, usize::MAX));
            for ((list, count), expected) in lists.iter().zip(&counts).zip(expected) {
                let mut listed: Vec<_> = solutions(list).into_iter().flatten().collect();
                listed.sort_unstable();
                assert!(listed == *expected, "{name}");
                assert_eq!(solutions(count).len(), expected.len(), "{name}");
                assert_eq!(count.last(), list.last(), "the guesses differ at {name}");
            }
        }
    }
}

/// With a copy of the puzzle in every lane, no lane is ever idle while another is busy.
#[test]
fn sharing_a_search_changes_no_solution_no_order_and_no_count_of_guesses() {
    let puzzles = puzzles(21, &[0.15, 0.3, 0.35]);
    let mut asked = false;
    for limit in [1, 2, 40, 2500] {
        let unshared =
            |&puzzle| events(InstructionSet::best(), &[puzzle; 32], false, limit).remove(0);
        let expected: Vec<_> = puzzles.iter().map(unshared).collect();
        asked |= expected.iter().flatten().any(|event| *event == Event::Asked);
        for ((name, set), size) in
            InstructionSet::all().into_iter().flat_map(|set| [(set, 1), (set, 21)])
        {
            let heard = puzzles.chunks(size).flat_map(|batch| events(set, batch, false, limit));
            assert!(heard.eq(expected.iter().cloned()), "{name}, {size} at a time, to {limit}");
        }
    }
    assert!(asked, "no search was long enough to ask");
}

#[test]
fn a_shared_count_stops_at_its_limit_and_ends_once() {
    for (_, set) in InstructionSet::all() {
        for events in events(set, &[[0; 81]; 3], true, 5000) {
            assert_eq!(solutions(&events).len(), 5000);
            let end = events.iter().position(|event| matches!(event, Event::Ended { .. }));
            assert_eq!(end, Some(events.len() - 1));
        }
    }
}
