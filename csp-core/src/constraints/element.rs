//! Looking up an array with a variable (Van Hentenryck and Carillon, 1988).

use super::linear::{blame_disjoint, make_equal, mirror};
use super::{Builder, Constraint, ENUMERABLE, repeats_a_variable, views};
use crate::propagation::{Attachment, Context, Explanation, On, Propagator};
use crate::state::{Conflict, Domains};
use crate::terms::{Lit, View};

/// See [`element`].
#[derive(Clone, Debug)]
pub struct Element {
    array: Vec<View>,
    index: View,
    result: View,
}

/// `array[index] = result`, counting from 0. The array may hold constants, variables or views.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let (item, price) = (model.var(0..4), model.var(0..100));
/// model.post(element([40, 25, 70, 30], item, price));
/// assert_eq!(model.minimize(price).unwrap().value(item), 1);
/// ```
pub fn element(
    array: impl IntoIterator<Item: Into<View>>,
    index: impl Into<View>,
    result: impl Into<View>,
) -> Element {
    Element { array: views(array), index: index.into(), result: result.into() }
}

impl Element {
    pub(crate) fn propagators(&self, builder: &mut Builder) {
        let &Self { ref array, index, result } = self;

        let is_tangled = array.iter().any(|&entry| repeats_a_variable(&[index, result, entry]));
        builder.add(Lookup { element: self.clone(), is_tangled, reachable: Vec::new() });
    }
}

impl Constraint for Element {
    fn scope(&self) -> Vec<View> {
        [&[self.index, self.result], &self.array[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        usize::try_from(values[0]).is_ok_and(|index| values[2..].get(index) == Some(&values[1]))
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        self.propagators(builder);
    }
}

/// Domain-consistent, unless domains are too large to go through.
struct Lookup {
    element: Element,
    /// Whether one variable plays two of the parts: index, result and entry.
    is_tangled: bool,
    /// The values that the result shares with some entry that the index may pick.
    reachable: Vec<i64>,
}

/// The values that two views share, or `None` if both are too large to go through.
fn shared(domains: &Domains, a: View, b: View) -> Option<impl Iterator<Item = i64>> {
    let (small, large) = if domains.size(a) <= domains.size(b) { (a, b) } else { (b, a) };
    let values = domains.values(small).filter(move |&value| domains.contains(large, value));
    (domains.size(small) <= ENUMERABLE).then_some(values)
}

impl Propagator for Lookup {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.element.scope(), On::Domain);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let Element { ref array, index, result } = self.element;
        cx.deduce(index.at_least(0), |_| {})?;
        cx.deduce(index.at_most(array.len() as i64 - 1), |_| {})?;
        cx.retain(index, |domains, at| {
            let entry = array[at as usize];
            domains.min(entry) <= domains.max(result)
                && domains.max(entry) >= domains.min(result)
                && shared(domains, entry, result).is_none_or(|mut values| values.next().is_some())
        })?;
        if let Some(at) = cx.value(index) {
            return make_equal(cx, array[at as usize], result);
        }

        self.reachable.clear();
        let (mut min, mut max, mut all_listed) = (i64::MAX, i64::MIN, true);
        for entry in cx.values(index).map(|at| array[at as usize]) {
            (min, max) = (min.min(cx.min(entry)), max.max(cx.max(entry)));
            match shared(cx, entry, result) {
                Some(values) if all_listed => self.reachable.extend(values),
                _ => all_listed = false,
            }
        }
        cx.set_min(result, min)?;
        cx.set_max(result, max)?;
        if all_listed {
            self.reachable.sort_unstable();
            cx.keep_only(result, &self.reachable)?;
        }
        Ok(())
    }

    fn explain(&self, lit: Lit, why: &mut Explanation) {
        let Element { ref array, index, result } = self.element;
        if self.is_tangled || lit == Lit::FALSE {
            return why.blame_scope();
        }
        if let Some(at) = lit.excluded(index) {
            return blame_disjoint(array[at as usize], result, why);
        }
        if let Some(at) = why.value(index) {
            let entry = array[at as usize];
            why.add(index.is(at));
            let same = mirror(lit, entry, result).or_else(|| mirror(lit, result, entry));
            match same.filter(|&same| why.truth(same) == Some(true)) {
                Some(same) => why.add(same),
                None => [entry, result].into_iter().for_each(|view| why.blame(view)),
            }
            return;
        }
        // The literal is on the result. Each entry obeys it too, or cannot be picked.
        let (first, last) = (why.min(index), why.max(index));
        for (&entry, at) in array.iter().zip(0..) {
            let Some(same) = mirror(lit, result, entry) else { return why.blame_scope() };
            if why.holds_at_root(same) {
            } else if at < first {
                why.blame_min(index);
            } else if at > last {
                why.blame_max(index);
            } else if !why.contains(index, at) {
                why.add(index.is_not(at));
            } else if why.truth(same) == Some(true) {
                why.add(same);
            } else {
                why.blame(entry);
                why.blame(result);
            }
        }
    }
}
