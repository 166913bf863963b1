//! Looking up an array with a variable (Van Hentenryck and Carillon, 1988).

use super::linear::make_equal;
use super::{Builder, Constraint, ENUMERABLE, views};
use crate::propagation::{Attachment, Context, On, Propagator};
use crate::state::{Conflict, Domains};
use crate::terms::View;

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

impl Constraint for Element {
    fn scope(&self) -> Vec<View> {
        [&[self.index, self.result], &self.array[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        usize::try_from(values[0]).is_ok_and(|index| values[2..].get(index) == Some(&values[1]))
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(Lookup { element: self, reachable: Vec::new() });
    }
}

/// Domain-consistent, unless domains are too large to go through.
struct Lookup<'m> {
    element: &'m Element,
    /// The values that the result shares with some entry that the index may pick.
    reachable: Vec<i64>,
}

/// The values that two views share, or `None` if both are too large to go through.
fn shared(domains: &Domains, a: View, b: View) -> Option<impl Iterator<Item = i64>> {
    let (small, large) = if domains.size(a) <= domains.size(b) { (a, b) } else { (b, a) };
    let values = domains.values(small).filter(move |&value| domains.contains(large, value));
    (domains.size(small) <= ENUMERABLE).then_some(values)
}

impl Propagator for Lookup<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.element.scope(), On::Domain);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let &Element { ref array, index, result } = self.element;
        cx.set_min(index, 0)?;
        cx.set_max(index, array.len() as i64 - 1)?;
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
        if all_listed {
            self.reachable.sort_unstable();
            return cx.keep_only(result, &self.reachable);
        }
        cx.set_min(result, min)?;
        cx.set_max(result, max)
    }
}
