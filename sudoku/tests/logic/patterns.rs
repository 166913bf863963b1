//! Textbook patterns on an otherwise empty 9x9, each with exactly what it should conclude.

use csp_sudoku::logic::{Logic, Marks, Strategies};
use csp_sudoku::{Digits, Grid, Puzzle, Shape};

use crate::puzzles::{cell, digit};

/// Words of two kinds: `r1c1=12` gives a cell's candidates, and `5@row1:14` leaves 5 only in the
/// first and fourth cells of row 1.
fn sketch(words: &str) -> Puzzle {
    let shape = Shape::CLASSIC;
    let digits = |text: &str| text.bytes().map(|symbol| digit(symbol - b'0')).collect::<Digits>();
    let mut puzzle = Puzzle::new(Grid::empty(shape));
    for word in words.split(' ') {
        match word.split(['=', '@', ':']).collect::<Vec<_>>()[..] {
            [at, kept] => puzzle.restrict(cell(at), digits(kept)),
            [confined, name, places] => {
                let house = shape.houses().find(|house| house.to_string().replace(' ', "") == name);
                for (cell, place) in shape.cells_of(house.unwrap()).zip('1'..) {
                    if !places.contains(place) {
                        puzzle.restrict(cell, shape.digits() - digits(confined));
                    }
                }
            }
            _ => panic!("cannot read {word}"),
        }
    }
    puzzle
}

/// Strategy and rating | sketch | conclusion.
const CASES: &str = "\
hidden-single 1.2 | 5@box5:1 | r4c4 is 5
hidden-single 1.5 | 5@row1:4 | r1c4 is 5
direct-pointing 1.7 | 5@box1:12 5@box2:15 | r2c5 is 5
direct-claiming 1.9 | 5@row1:12 5@row2:15 | r2c5 is 5
direct-hidden-pair 2.0 | 12@row1:14 3@row1:147 | r1c7 is 3
naked-single 2.3 | r2c3=7 | r2c3 is 7
direct-hidden-triple 2.5 | 123@row1:147 4@row1:149 | r1c9 is 4
pointing 2.6 | 5@box1:12 | r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9 cannot be 5
claiming 2.8 | 5@row1:12 | r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3 cannot be 5
naked-pair 3.0 | r1c1=12 r1c4=12 12@row1:149 | r1c9 cannot be 1 or 2
x-wing 3.2 | 5@row1:14 5@row4:14 5@column1:149 5@column4:14 | r9c1 cannot be 5
hidden-pair 3.4 | 12@row1:14 r1c1=123 r1c4=12 | r1c1 cannot be 3
naked-triple 3.6 | r1c1=12 r1c4=23 r1c7=13 123@row1:1479 | r1c9 cannot be 1, 2 or 3
swordfish 3.8 | 5@row1:14 5@row4:47 5@row7:17 5@column1:179 5@column4:14 5@column7:47 | r9c1 cannot be 5
hidden-triple 4.0 | 123@row1:147 r1c1=124 r1c4=23 r1c7=13 | r1c1 cannot be 4
skyscraper 4.0 | 5@row1:14 5@row4:15 | r2c5, r3c5, r5c4 and r6c4 cannot be 5
two-string-kite 4.1 | 5@row1:27 5@column1:27 | r7c7 cannot be 5
turbot-fish 4.1 | 5@box1:15 5@row7:27 | r1c7 cannot be 5
xy-wing 4.2 | r1c1=12 r1c5=13 r5c1=23 | r5c5 cannot be 3
finned-x-wing 4.3 | 5@row1:14 5@row4:145 | r5c4 and r6c4 cannot be 5
empty-rectangle 4.3 | 5@box1:2347 5@row7:17 | r1c7 cannot be 5
grouped-turbot-fish 4.3 | 5@row1:237 5@column1:237 | r7c7 cannot be 5
xyz-wing 4.4 | r1c1=123 r1c5=13 r2c2=23 | r1c2 and r1c3 cannot be 3
unique-rectangle 4.5 | r1c1=12 r1c4=12 r2c1=12 r2c4=1234 | r2c4 cannot be 1 or 2
unique-rectangle 4.5 | r1c1=12 r2c1=12 r1c4=123 r2c4=123 3@box2:14 3@column4:129 | r9c4 cannot be 3
unique-rectangle 4.6 | r1c1=12 r1c4=12 r2c1=123 r2c4=124 r2c9=34 34@row2:1489 | r2c8 cannot be 3 or 4
unique-rectangle 4.5 | r1c1=12 r1c4=12 1@row2:14 | r2c1 and r2c4 cannot be 2
unique-loop 4.6 | r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12 r3c1=123 | r3c1 cannot be 1 or 2
naked-quad 5.0 | r1c1=12 r1c2=23 r1c4=34 r1c7=14 1234@row1:12479 | r1c9 cannot be 1, 2, 3 or 4
hidden-quad 5.4 | 1234@row1:1247 r1c1=125 r1c2=23 r1c4=34 r1c7=14 | r1c1 cannot be 5
simple-colouring 5.4 | 5@row1:27 5@box1:24 5@column1:27 | r7c7 cannot be 5
x-chain 5.4 | 5@row1:14 5@row4:47 5@row7:27 | r2c2, r3c2, r8c1 and r9c1 cannot be 5
wxyz-wing 5.5 | r1c1=123 r1c2=1234 r1c5=234 r2c3=14 | r1c3 cannot be 4
finned-swordfish 5.7 | 5@row1:14 5@row4:47 5@row7:178 | r8c7 and r9c7 cannot be 5
w-wing 7.0 | r1c1=12 r4c4=12 1@row7:14 | r1c4 and r4c1 cannot be 2
xy-chain 7.2 | r1c1=12 r1c5=23 r5c5=34 r5c9=14 | r1c9 and r5c1 cannot be 1
aic 7.1 | r1c1=12 2@column5:15 1@row5:59 | r1c9 cannot be 1
als-xz 7.5 | r1c1=12 r1c5=23 r5c5=34 r5c9=14 | r1c9 and r5c1 cannot be 1";

#[test]
fn each_pattern_concludes_what_the_textbook_says() {
    for case in CASES.lines() {
        let [heading, words, conclusion] = case.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("cannot read {case}");
        };
        let strategies: Strategies = heading.split(' ').next().unwrap().parse().unwrap();
        let hint = Logic::new(&strategies).known_unique(true).step(&Marks::new(&sketch(words)));
        let Ok(Some(step)) = hint else { panic!("{case}: {hint:?}") };
        assert_eq!(format!("{} {}", step.strategy(), step.rating()), heading);
        assert!(step.text().ends_with(&format!("So {conclusion}.")), "{case}: {}", step.text());
    }
}

#[test]
fn a_rectangle_is_deadly_only_if_unique_in_two_boxes_and_with_both_digits_in_every_corner() {
    let strategies: Strategies = "unique-rectangle".parse().unwrap();
    let fires = |words, unique| {
        Logic::new(&strategies).known_unique(unique).step(&Marks::new(&sketch(words))).is_ok()
    };
    assert!(fires("r1c1=12 r1c4=12 r2c1=12 r2c4=123", true));
    assert!(!fires("r1c1=12 r1c4=12 r2c1=12 r2c4=123", false));
    assert!(!fires("r1c1=12 r1c4=12 r4c1=12 r4c4=123", true));
    assert!(!fires("r1c1=12 r1c4=12 r2c1=12 r2c4=13", true));
}

fn text_of(strategy: &str, words: &str) -> Option<String> {
    match Logic::new(&strategy.parse().unwrap()).step(&Marks::new(&sketch(words))) {
        Ok(Some(step)) => Some(step.text().into()),
        _ => None,
    }
}

#[test]
fn a_line_with_one_place_is_no_part_of_a_fish() {
    assert_eq!(text_of("x-wing", "5@row1:1 5@row4:4"), None);
    assert_eq!(text_of("swordfish", "5@row1:1 5@row4:47 5@row7:17"), None);
    assert_eq!(text_of("finned-x-wing", "5@row1:1 5@row4:145"), None);
}

#[test]
fn sets_and_colours_come_with_their_links() {
    for (strategy, words, reason) in [
        (
            "wxyz-wing",
            "r1c1=123 r1c2=1234 r1c5=234 r2c3=14",
            "Set B is r2c3, which is 1 or 4. Every 1 in A (r1c1 and r1c2) sees every 1 in B (r2c3).",
        ),
        (
            "simple-colouring",
            "5@row1:27 5@box1:24 5@column1:27",
            "row 1 (r1c2 or r1c7), box 1 (r1c2 or r2c1) and column 1 (r2c1 or r7c1)",
        ),
    ] {
        let text = text_of(strategy, words).unwrap();
        assert!(text.contains(reason), "{text}");
    }
}
