//! A candidate is false if what it forces leaves a cell with no digit, or a digit with no place.
//! Read backwards, the linear form is a cell or region forcing chain.

use crate::logic::patterns::{Inference, Trial};
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct ForcingChain {
    name: &'static str,
    tenths: u8,
    inference: Inference,
}

pub const NISHIO: ForcingChain =
    ForcingChain { name: "nishio", tenths: 75, inference: Inference::OneDigit };
pub const LINEAR: ForcingChain =
    ForcingChain { name: "forcing-chain", tenths: 80, inference: Inference::Linear };
pub const DYNAMIC: ForcingChain =
    ForcingChain { name: "dynamic-forcing-chain", tenths: 85, inference: Inference::Dynamic };

impl Strategy for ForcingChain {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        Trial::new(marks, self.inference).shortest_proof(scan)?.step(marks, scan, self.rating())
    }
}
