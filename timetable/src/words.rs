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

/// A sentence names this many things of a kind, and counts the rest.
pub(crate) const NAMED: usize = 5;

/// "a, b, c, d, e and 7 others".
pub(crate) fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    up_to(NAMED, names)
}

/// Up to so many names. Those that are only numbers need their noun: "slot 3", or "slots 3 and 4".
pub(crate) fn named(
    noun: &str,
    names: impl ExactSizeIterator<Item = String> + Clone,
    most: usize,
) -> String {
    let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
    if names.len() > 1 && names.clone().take(most).all(|name| is_number(&name)) {
        return format!("{noun}s {}", up_to(most, names));
    }
    up_to(most, names.map(|name| if is_number(&name) { format!("{noun} {name}") } else { name }))
}

fn up_to(most: usize, names: impl ExactSizeIterator<Item = String>) -> String {
    let rest = names.len().checked_sub(most).filter(|&rest| rest > 0);
    listed(names.take(most).chain(rest.map(|rest| counted(rest, "other"))))
}
