//! With as many values as views, every value must be used. Sudoku calls this a hidden single.

use crate::propagation::{Attachment, Context, On, Propagator};
use crate::state::{Conflict, Domains};
use crate::terms::View;

pub(super) struct Counting<'m> {
    scope: &'m [View],
    /// The first value of each window of 64 that the domains span.
    windows: std::iter::StepBy<std::ops::RangeInclusive<i64>>,
}

impl<'m> Counting<'m> {
    /// The propagator, if there are no values to spare and they lie close enough together.
    pub(super) fn if_tight(scope: &'m [View], domains: &Domains) -> Option<Self> {
        let min = scope.iter().map(|view| domains.min(view)).min()?;
        let max = scope.iter().map(|view| domains.max(view)).max()?;
        if max.abs_diff(min) >= 64 * scope.len() as u64 {
            return None;
        }
        let counting = Self { scope, windows: (min..=max).step_by(64) };
        let values: u32 = counting
            .windows
            .clone()
            .map(|first| counting.tally(domains, first).0.count_ones())
            .sum();
        (values as usize <= scope.len()).then_some(counting)
    }

    /// The values of a window that some view has, and those that just one open view has.
    #[inline]
    fn tally(&self, domains: &Domains, first: i64) -> (u64, u64) {
        let (mut once, mut settled) = (0, 0);
        for view in self.scope {
            let values = domains.window(view, first);
            settled |= if domains.is_fixed(view) { values } else { once & values };
            once |= values;
        }
        (once, once & !settled)
    }
}

impl Propagator for Counting<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.scope, On::Domain);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let mut values = 0;
        for first in self.windows.clone() {
            let (present, mut lone) = self.tally(cx, first);
            values += present.count_ones() as usize;
            for view in self.scope {
                if lone == 0 {
                    break;
                }
                let own = cx.window(view, first) & lone;
                if own != 0 {
                    // If the view is the last place for two values, the next run misses one.
                    cx.fix(view, first + i64::from(own.trailing_zeros()))?;
                    lone &= !own;
                }
            }
        }
        if values < self.scope.len() { Err(Conflict) } else { Ok(()) }
    }
}
