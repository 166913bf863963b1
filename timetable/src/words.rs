//! Lists and numbers in English.

/// "a", "a and b", or "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item: Into<String>>) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// "1 slot" or "3 slots".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
