//! Two lists that hold the same values, each as often, in any order.

use super::{is_lone, ones, span};
use crate::language::{
    Builtin, Comparable, Condition, Mistake, Operand, Reader, Witnesses, any_of, call, count_of,
    not_equal, terms,
};
use crate::lowering::{Builder, Constraint};
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::sorting::LeanSort;
use crate::state::Conflict;
use crate::terms::View;

pub(crate) struct SameValues([Vec<View>; 2]);

/// One list is a rearrangement of the other, which must be as long. It propagates where all their values lie within 64 of
/// each other, and otherwise as a [`predicate`](crate::predicate) does.
///
/// ```
/// # use csp_core::{prelude::*, same_values};
/// let mut model = Model::new();
/// let anagram = model.vars(3, 0..10);
/// model.post(same_values(&anagram, [1, 1, 2]));
/// assert_eq!(model.count(), 3);
/// ```
pub fn same_values<T: Operand>(
    a: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item: Operand<Value: Comparable<T::Value>>>,
) -> Condition {
    call::<SameValues>("same_values", [terms(a), terms(b)])
}

impl Builtin for SameValues {
    fn read(arguments: &mut Reader) -> Result<Self, Mistake> {
        arguments.equally_long().map(Self)
    }

    fn refutation(&self, _: &mut Witnesses) -> Condition {
        let [a, b] = &self.0;
        any_of(a.iter().map(|value| not_equal(count_of(a, value), count_of(b, value))))
    }
}

impl Constraint for SameValues {
    fn scope(&self) -> Vec<View> {
        self.0.concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut values = values.to_vec();
        let (a, b) = values.split_at_mut(self.0[0].len());
        a.sort_lean();
        b.sort_lean();
        a == b
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        match span(self.0.iter().flatten(), builder.domains()) {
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
