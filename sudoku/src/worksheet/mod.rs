//! A puzzle on a desk, for a program that lets people set and solve: each [`Edit`] of it, all of it
//! as a short [address](Worksheet::to_address), and its [review](Worksheet::review) and
//! [hints](Worksheet::hint).
//!
//! ```
//! use csp_sudoku::worksheet::{Edit, Worksheet};
//! use csp_sudoku::{Cell, Digit, Puzzle, rules};
//!
//! let sheet = Worksheet::new(&"box = [2, 2]".parse::<Puzzle>()?)?
//!     .edited(Edit::Add(rules::thermo(Cell::list("r1c1-r1c4")?)))?
//!     .edited(Edit::Enter(Cell::list("r1c1")?, Digit::new(4)))?;
//! assert_eq!(sheet.played().faults().len(), 1);
//! assert_eq!(Worksheet::from_address(&sheet.to_address())?, sheet);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod edit;
mod hint;
mod open;
mod review;
mod sheet;

pub use edit::Edit;
pub use hint::Hint;
pub use open::Opened;
pub use review::Finding;
pub use sheet::Worksheet;
