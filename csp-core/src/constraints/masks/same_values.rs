//! Two lists that hold the same values, each as often, in any order.

use super::{is_lone, ones, span};
use crate::constraints::{Builder, Constraint, views};
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::{Lit, View};

/// See [`same_values`].
#[derive(Clone, Debug)]
pub struct SameValues([Vec<View>; 2]);

/// One list is a rearrangement of the other. It propagates where all their values lie within 64 of
/// each other, and otherwise as a [`predicate`](crate::predicate) does.
///
/// ```
/// # use csp_core::{prelude::*, same_values};
/// let mut model = Model::new();
/// let anagram = model.vars(3, 0..10);
/// model.post(same_values(&anagram, [1, 1, 2]));
/// assert_eq!(model.count(), 3);
/// ```
pub fn same_values(
    a: impl IntoIterator<Item: Into<View>>,
    b: impl IntoIterator<Item: Into<View>>,
) -> SameValues {
    SameValues([views(a), views(b)])
}

impl Constraint for SameValues {
    fn scope(&self) -> Vec<View> {
        self.0.concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut values = values.to_vec();
        let (a, b) = values.split_at_mut(self.0[0].len());
        a.sort_unstable();
        b.sort_unstable();
        a == b
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        match span(self.0.iter().flatten(), builder.domains()) {
            _ if self.0[0].len() != self.0[1].len() => builder.add(Lit::FALSE),
            Some((first, _)) => builder.add(Counts { lists: &self.0, first }),
            None => builder.add_check(),
        }
    }
}

struct Counts<'m> {
    lists: &'m [Vec<View>; 2],
    first: i64,
}

impl Counts<'_> {
    /// `to` may hold only what `from` may, and must hold what `from` does.
    fn carry(&self, cx: &mut Context, from: &[View], to: &[View]) -> Result<(), Conflict> {
        let (mut possible, mut fixed) = (0, 0);
        for domain in from.iter().map(|view| cx.window(view, self.first)) {
            possible |= domain;
            fixed |= if is_lone(domain) { domain } else { 0 };
        }
        to.iter().try_for_each(|view| cx.remove_window(view, self.first, !possible))?;
        for value in ones(fixed).map(|bit| self.first + i64::from(bit)) {
            let needed = from.iter().filter(|&view| cx.value(view) == Some(value)).count();
            let places = to.iter().filter(|&view| cx.contains(view, value)).count();
            if places < needed {
                return Err(Conflict);
            }
            for view in to.iter().filter(|_| places == needed) {
                if cx.contains(view, value) {
                    cx.fix(view, value)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Counts<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.lists.iter().flatten(), On::Domain).priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let [a, b] = self.lists;
        self.carry(cx, a, b)?;
        self.carry(cx, b, a)
    }
}
