//! A Sudoku strategy from outside the crate, which takes part in explanations, ratings and generation.

use csp_sudoku::generate::Generator;
use csp_sudoku::logic::{Drawing, Logic, Marks, Rating, Scan, Step, Strategies, Strategy};
use csp_sudoku::{Puzzle, Shape};

/// A cell that sees every place for a digit in some house cannot hold that digit.
struct SeesEveryPlace;

impl Strategy for SeesEveryPlace {
    fn name(&self) -> &'static str {
        "sees-every-place"
    }

    fn rating(&self) -> Rating {
        Rating::from_tenths(25)
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let digits = marks.grid().shape().digits();
        marks.houses().find_map(|house| {
            digits.iter().find_map(|digit| {
                let places = || marks.places(house, digit);
                places().next()?;
                let step = scan.step().remove(marks.seeing_all(places(), digit), digit);
                step.rests_on(places()).because(|words| {
                    let (digit, places) = (words.digit(digit), words.either(places()));
                    format!("The {digit} of {house} is in {places}.")
                })
            })
        })
    }
}

const PUZZLE: &str =
    "46.2.......5...1...23....57...1....9..8.624..5..89.........3..8.4.....7..7.9...6.";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;

    let singles: Strategies = "hidden-single, naked-single".parse()?;
    println!("Singles alone solve it: {}\n", Logic::new(&singles).solves(&puzzle));

    let strategies = singles.with(SeesEveryPlace);
    let logic = Logic::new(&strategies);
    let explanation = logic.explain(&puzzle);
    let mut marks = explanation.start;
    for step in &explanation.steps {
        if step.strategy() == SeesEveryPlace.name() {
            println!("{}\n{}", step.text(), Drawing::new(&marks, Some(step)));
        }
        marks.apply(step);
    }

    let difficulty = logic.rate(&puzzle)?;
    println!("Rated {}, for {}.", difficulty.rating, difficulty.hardest.unwrap_or("nothing"));

    let generator = Generator::new(Shape::CLASSIC).strategies(strategies);
    let made = generator.needs(SeesEveryPlace.name()).puzzle(0)?;
    println!("\nAnother puzzle that needs it:\n{}", made.puzzle.givens());
    Ok(())
}

#[test]
fn the_strategy_finishes_what_singles_cannot() {
    let (puzzle, singles): (Puzzle, Strategies) =
        (PUZZLE.parse().unwrap(), "singles".parse().unwrap());
    assert!(!Logic::new(&singles).solves(&puzzle));
    let explanation = Logic::new(&singles.with(SeesEveryPlace)).explain(&puzzle);
    assert_eq!(Some(explanation.end.grid()), puzzle.solve().solution());
}
