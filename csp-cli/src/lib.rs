//! What the commands built on `csp-core` share. It is their plumbing, not an API to build on.

mod diagnostic;
mod exit;
mod flags;
mod input;
mod interrupt;
mod output;

pub use diagnostic::{Diagnostic, note, printable};
pub use exit::{Exit, Failure, run};
pub use flags::{Completions, Flags, seconds};
pub use input::open;
pub use interrupt::cancel_on_ctrl_c;
pub use output::Output;
