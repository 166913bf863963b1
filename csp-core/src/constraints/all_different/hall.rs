//! Bounds consistency by Hall intervals (Puget, "A fast algorithm for the bound consistency of
//! alldiff constraints", 1998), explained as by Downing, Feydy and Stuckey (2012).
//!
//! An interval that holds as many views as it has values is full, and every other view's bound
//! jumps over it. Taken in order of their greatest values, the views are tasks of length one, and
//! an interval is full when they can only just finish in time.

use crate::constraints::theta_tree::{Load, ThetaTree};
use crate::propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::View;

/// Raises least values. A second one, on the negated views, lowers the greatest.
pub(super) struct Hall {
    /// In order of `min`. Both orders are kept between runs, so they are nearly sorted.
    ranges: Vec<Range>,
    by_max: Vec<usize>,
    tree: ThetaTree<Load>,
    /// The largest full intervals so far, ascending and apart.
    full: Vec<(i64, i64)>,
}

#[derive(Clone, Copy)]
struct Range {
    view: View,
    min: i64,
    max: i64,
}

impl Hall {
    pub(super) fn new(views: impl Iterator<Item = View>) -> Self {
        let ranges: Vec<_> = views.map(|view| Range { view, min: 0, max: 0 }).collect();
        let by_max = (0..ranges.len()).collect();
        Self { ranges, by_max, tree: ThetaTree::new(), full: Vec::new() }
    }

    /// Blames the shortest full interval that ends at `last` and holds the least value of `pushed`.
    fn blame(&self, pushed: usize, last: i64, why: &mut Explanation) {
        let Range { view, min, .. } = self.ranges[pushed];
        let inside = || {
            let ranges = self.ranges.iter().enumerate().rev();
            ranges.filter(|&(at, range)| at != pushed && range.max <= last).map(|(_, range)| range)
        };
        let (first, count) = inside()
            .zip(1..)
            .map(|(range, count)| (range.min, count))
            .find(|&(first, count)| first <= min && count > last - first)
            .expect("the interval is full");
        why.add(view.at_least(first));
        for range in inside().take(count as usize) {
            why.add(range.view.at_least(first));
            why.add(range.view.at_most(last));
        }
    }
}

impl Propagator for Hall {
    fn attach(&self, attachment: &mut Attachment) {
        let views = self.ranges.iter().map(|range| range.view);
        attachment.watch(views, On::Bounds).priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        for range in &mut self.ranges {
            (range.min, range.max) = (cx.min(range.view), cx.max(range.view));
        }
        self.ranges.sort_by_key(|range| range.min);
        self.by_max.sort_by_key(|&at| self.ranges[at].max);
        self.tree.reset(self.ranges.len());
        self.full.clear();
        for &at in &self.by_max {
            let Range { view, min, max } = self.ranges[at];
            let around = self.full.get(self.full.partition_point(|&(_, last)| last < min));
            if let Some(&(_, last)) = around.filter(|&&(first, _)| first <= min) {
                // This is also what fails when an interval holds one view too many.
                cx.deduce(view.at_least(last + 1), |why| self.blame(at, last, why))?;
            }
            self.tree.set(at, Load::new(min, 1));
            let Load { finish, since, .. } = self.tree.root();
            if finish > max {
                self.full.truncate(self.full.partition_point(|&(first, _)| first < since));
                self.full.push((since, max));
            }
        }
        Ok(())
    }
}
