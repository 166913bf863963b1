//! A Sudoku rule from outside the crate: in each 2x2 square, the digits are not all odd and not all
//! even. Stating it is enough to generate puzzles with it, and to solve, check and explain them.

use csp_core::predicate;
use csp_sudoku::generate::Generator;
use csp_sudoku::rules::{Poster, Rule};
use csp_sudoku::{Puzzle, Shape};

struct MixedParity;

impl Rule for MixedParity {
    fn name(&self) -> String {
        "the mixed parity rule".into()
    }

    fn demand(&self) -> String {
        "each 2x2 square must have an odd digit and an even one".into()
    }

    fn post(&self, poster: &mut Poster) {
        let shape = poster.shape();
        for corner in shape.cells() {
            let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| shape.step(corner, by));
            if let [Some(a), Some(b), Some(c), Some(d)] = square {
                let is_mixed = |digits: &[i64]| digits.iter().any(|d| d % 2 != digits[0] % 2);
                poster.constraint(&[a, b, c, d], move |vars| predicate(vars, is_mixed));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Generator::new(Shape::CLASSIC).rule(MixedParity).puzzle(0)?.puzzle;
    println!("the puzzle:       {}", puzzle.givens());
    println!("with the rule:    {:?}", puzzle.solve());
    println!("without the rule: {:?}", Puzzle::new(puzzle.givens().clone()).solve());
    Ok(())
}

#[test]
fn the_rule_is_obeyed_needed_checked_and_explained() {
    use csp_sudoku::logic::{Logic, Strategies};
    use csp_sudoku::{Grid, Notation, Verdict};

    let made = Generator::new(Shape::CLASSIC).rule(MixedParity).puzzle(0).unwrap();
    let odd = |at: usize| [0, 1, 9, 10].map(|by| made.solution.values()[at + by] % 2).iter().sum();
    assert!((0..71).filter(|at| at % 9 != 8).all(|at| (1..=3_u8).contains(&odd(at))));
    assert_eq!(made.puzzle.solve(), Verdict::Unique(made.solution.clone()));
    assert!(matches!(Puzzle::new(made.puzzle.givens().clone()).solve(), Verdict::Multiple(_)));
    assert_eq!(Logic::new(&Strategies::all()).explain(&made.puzzle).end.grid(), &made.solution);
    assert_eq!(made.puzzle.write(Notation::Toml), None);

    let mut all_odd = [0; 81];
    [all_odd[0], all_odd[1], all_odd[9], all_odd[10]] = [1, 3, 5, 7];
    let broken = made.puzzle.with_givens(Grid::from_values(Shape::CLASSIC, &all_odd).unwrap());
    assert!(
        broken.faults()[0].text(broken.symbols()).starts_with("the mixed parity rule is broken")
    );
}
