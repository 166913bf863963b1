#![allow(missing_docs)]
use csp_core::*;
pub trait Shim: Sized {
    fn threads(self, _: usize) -> Self {
        self
    }
    fn branch_on(self, _: &[View], _: VarOrder, _: ValueOrder) -> Self {
        self
    }
    fn strictly(self) -> Self {
        self
    }
}
impl Shim for Search<'_> {}
