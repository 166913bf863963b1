//! Forcing chains that use other forcing chains on the way, nested as deep as is needed. That
//! finishes any puzzle with one solution, and refutes any with none.
//!
//! With several solutions, ever deeper nesting would search for ever, so the strategy keeps away
//! from such grids. In a variant it nests only once.

use crate::logic::patterns::{Inference, Trial};
use crate::logic::{Marks, Rating, Scan, Step, Strategy};

pub struct NestedForcingChain;

/// The work allowed for finding out whether a grid has several solutions.
const GUESSES: usize = 200_000;

/// How many proofs to choose the easiest from, at the first depth. Deeper ones are too dear.
const CHOICES: usize = 5;

/// No chain that is nested twice rates lower.
const TWICE_NESTED: Rating = Rating::from_tenths(110);

impl Strategy for NestedForcingChain {
    named!("nested-forcing-chain", 90);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        // Lone candidates that agree leave nothing to refute, at any depth.
        marks.open_cells().find(|(_, digits)| digits.len() > 1)?;
        let mut trial = Trial::new(marks, Inference::Dynamic);
        for depth in 1.. {
            let is_too_deep = scan.ceiling() < TWICE_NESTED || marks.layout().variant.is_some();
            if (depth > 1 && is_too_deep) || scan.should_stop() || trial.is_spent() {
                break;
            }
            // A caller's word on uniqueness is checked too, before it can cost much.
            if depth == if scan.is_unique() { 2 } else { 1 } {
                let count = trial.count_to_two(&mut { GUESSES }, scan);
                if count.map_or(!scan.is_unique(), |count| count > 1) {
                    break;
                }
            }
            if let Some(proof) = trial.nested_proof(
                depth,
                if depth == 1 && marks.parts().is_empty() { CHOICES } else { 1 },
                scan,
            ) {
                return proof.step(marks, scan, proof.nested_rating());
            }
        }
        None
    }
}
