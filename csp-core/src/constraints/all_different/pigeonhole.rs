//! Fails when some views have fewer values between them than they are many (Hall, 1935).
//!
//! Search alone takes exponential time to find that out, with learning or without. This is the
//! feasibility half of domain consistency, run as a [`SpotCheck`], so it costs next to nothing
//! where it finds nothing.

use super::hall::Hall;
use super::matching::Matching;
use crate::constraints::backoff::SpotCheck;
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::sorting::LeanSort;
use crate::state::{Conflict, Domains};
use crate::terms::View;
use crate::tuning::propagation::spot_check::MOST_STEPS;

pub(super) struct Pigeonhole<'m> {
    scope: &'m [View],
    /// Whether it also runs below the root. Plain search, which is for easy problems, is spared.
    keeps_watch: bool,
    spot_check: SpotCheck,
}

impl<'m> Pigeonhole<'m> {
    pub(super) fn new(scope: &'m [View], keeps_watch: bool) -> Self {
        Self { scope, keeps_watch, spot_check: SpotCheck::default() }
    }
}

/// The greatest `k` for which `k` open views have fewer than `k` values each, or else 0; and how
/// many values those have in all. No other view can be one of too many.
fn largest_crowd(scope: &[View], domains: &Domains) -> (u64, u64) {
    let mut sizes: Vec<_> = scope.iter().map(|view| domains.size(view)).collect();
    sizes.retain(|&size| (2..scope.len() as u64).contains(&size));
    sizes.sort_lean();
    let crowd = (0..sizes.len()).rfind(|&at| sizes[at] <= at as u64).map_or(0, |last| last + 1);
    (crowd as u64, sizes[..crowd].iter().sum())
}

impl Propagator for Pigeonhole<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        if self.keeps_watch {
            attachment.watch(self.scope, On::Fixed);
        }
        attachment.priority(Priority::Slow).mostly_idle();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let scope = self.scope;
        self.spot_check.run(|| {
            let (crowd, edges) = largest_crowd(scope, cx);
            match edges {
                0 => {}
                1..=MOST_STEPS => Matching::new(scope).match_smaller_than(crowd, cx)?,
                _ => Hall::new(scope.iter().copied()).propagate(cx)?,
            }
            Ok(scope.len() as u64 + edges.min(MOST_STEPS))
        })
    }
}
