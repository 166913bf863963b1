//! Lists as a sentence has them.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`, with any conjunction.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
