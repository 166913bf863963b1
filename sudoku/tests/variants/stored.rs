//! A sample of each format that users keep puzzles in. A later version must still open them, so
//! add to `tests/stored/`, and change nothing that is there.

use csp_sudoku::worksheet::Worksheet;
use csp_sudoku::{Cell, Digits, Puzzle, Verdict};

use crate::parsed;

const SOLUTION: &str =
    "128745369369182457574693812213574986945268731687931245851329674496817523732456198";

pub fn sample(name: &str) -> String {
    let path = format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn opened(name: &str, solution: &str) -> Puzzle {
    let puzzle = parsed(&sample(name));
    let Verdict::Unique(found) = puzzle.solve() else { panic!("{name} is not unique") };
    assert_eq!(found.to_string(), solution, "{name}");
    puzzle
}

#[test]
fn plain_puzzles_open_with_their_entered_digits() {
    for name in ["line.sdm", "grid.sdk", "puzzle.json"] {
        let puzzle = opened(name, SOLUTION);
        assert_eq!((puzzle.givens().filled().count(), puzzle.entered().len()), (28, 1), "{name}");
    }
}

#[test]
fn pencil_marks_open() {
    for name in ["marks.sdm", "marks.sdk"] {
        assert_eq!(opened(name, SOLUTION).candidates(Cell::new(0, 0)), Digits::between(1, 2));
    }
}

#[test]
fn variants_open_with_every_rule() {
    for (name, rules) in [("clues.toml", 33), ("clues.url", 32), ("f-puzzles.json", 22)] {
        assert_eq!(opened(name, SOLUTION).rules().len(), rules, "{name}");
    }
    assert_eq!(opened("jigsaw.toml", "412365253416541623634251126534365142").regions().len(), 6);
}

#[test]
fn the_notes_in_a_link_are_not_taken_for_rules() {
    let puzzle = parsed(&sample("notes.url"));
    assert_eq!((puzzle.unread(), puzzle.rules().len()), (&[][..], 1));
}

#[test]
fn an_address_opens_with_its_rules_digits_and_marks() {
    let sheet = Worksheet::from_address(&sample("worksheet.address")).unwrap();
    assert_eq!(sheet.puzzle(), &parsed(&sample("clues.toml")));
    assert_eq!(sheet.entered().values()[..2], [3, 0]);
    assert_eq!(sheet.marks(Cell::new(0, 1)), Digits::between(7, 7));
}
