//! Input that arrives in pieces, and output that must come in order.

use std::io::Read;
use std::ops::ControlFlow;

use csp_sudoku::{Reader, Solver};

use crate::grids::random_grid;
use crate::{OTHER, PUZZLE, banded, rows};

/// Gives out a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn mixed_input(count: u64) -> String {
    let entry = |seed| match seed % 50 {
        7 => "not 81 cells: 1234567890123456789012345678901234567890\r\n".into(),
        11 => format!("{}\n", random_grid("3x2", 0.6, false, seed)),
        13 => format!("Title\r\n{}\n", banded(&rows(OTHER, " ", " | "), "---+---\r\n")),
        17 => format!("[\n {{\"puzzle\": \"{PUZZLE}\"}}\n]\n"),
        _ => format!("{}\n", random_grid("3x3", 0.4, seed % 3 == 0, seed)),
    };
    (0..count).map(entry).collect()
}

#[test]
fn where_the_reads_are_cut_makes_no_difference() {
    let text = mixed_input(120);
    let whole: Vec<_> = Reader::new(text.as_bytes()).collect();
    assert_eq!((whole.len(), whole.iter().filter(|entry| entry.is_err()).count()), (120, 3));
    for piece in [1, 2, 7, 81, 82, 500] {
        assert!(
            Reader::new(Trickle(text.as_bytes(), piece)).eq(whole.iter().cloned()),
            "in pieces of {piece}"
        );
    }
}

#[test]
fn any_number_of_threads_gives_the_same_answers_in_order() {
    let text = mixed_input(6000);
    let expected: Vec<_> =
        Reader::new(text.as_bytes()).flatten().map(|puzzle| puzzle.solve()).collect();
    for threads in [1, 2, 7] {
        let mut verdicts = Vec::new();
        let flow: ControlFlow<()> = Reader::new(text.as_bytes()).in_batches(
            threads,
            |entries| Solver::new().solve_batch(entries.iter().flatten()),
            |batch| {
                verdicts.extend(batch);
                ControlFlow::Continue(())
            },
        );
        assert!(flow.is_continue() && verdicts == expected, "{threads} threads");
    }
}

#[test]
fn breaking_off_stops_an_endless_input() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            format!("{PUZZLE}\n").as_bytes().read(buffer)
        }
    }
    assert_eq!(
        Reader::new(Endless).in_batches(3, <[_]>::len, ControlFlow::Break),
        ControlFlow::Break(1)
    );
}
