//! One descent from the root, with its backjumps, and the literals that it opens with.

use super::styles::Style;
use crate::state::Domains;
use crate::terms::Lit;

pub(super) struct Run {
    pub(super) style: Style,
    /// The literals to decide before any other: the assumptions, and then the style's own.
    pub(super) opening: Vec<Lit>,
    /// For each decision level within the opening, the place of its literal.
    places: Vec<usize>,
    /// The count of clashes at which it ends.
    pub(super) last_clash: u64,
}

/// What the opening of a run calls for.
pub(super) enum Opening {
    Decide(Lit),
    Refuted(usize),
    Over,
}

impl Run {
    pub(super) fn new(style: Style, opening: Vec<Lit>, last_clash: u64) -> Self {
        Self { style, opening, places: Vec::new(), last_clash }
    }

    pub(super) fn next(&mut self, domains: &Domains, depth: usize) -> Opening {
        // A last place, past the end, stands for all the deeper levels.
        self.places.truncate(depth + 1);
        let from =
            if self.places.len() > depth { self.places.pop() } else { self.places.last().copied() };
        for (place, &lit) in self.opening.iter().enumerate().skip(from.unwrap_or(0)) {
            match domains.truth(lit) {
                Some(true) => {}
                Some(false) => return Opening::Refuted(place),
                None => {
                    self.places.push(place);
                    return Opening::Decide(lit);
                }
            }
        }
        if self.places.last() != Some(&self.opening.len()) {
            self.places.push(self.opening.len());
        }
        Opening::Over
    }
}
