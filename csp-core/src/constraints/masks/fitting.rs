//! Whether some views, which must all differ, can take exactly the values of a set.
//!
//! Within one set the views are a permutation, so a lone value leaves the other domains, and a
//! value with one place goes there. That is nearly as strong as matching, and far cheaper.

use super::is_lone;

/// Gathers, set by set, the values that each open view can take.
#[derive(Default)]
pub(super) struct Fitting {
    /// The values that some set has given each view so far.
    pub(super) kept: Vec<u64>,
    trial: Vec<u64>,
}

impl Fitting {
    #[inline]
    pub(super) fn start(&mut self, views: usize) {
        self.kept.clear();
        self.kept.resize(views, 0);
        self.trial.resize(views, 0);
    }

    /// Whether the set, which has a value for each domain, may fit. If so, its supports are kept.
    #[inline]
    pub(super) fn add(&mut self, domains: &[u64], set: u64) -> bool {
        self.trial.iter_mut().zip(domains).for_each(|(trial, domain)| *trial = domain & set);
        let mut settled = 0;
        loop {
            let (mut once, mut twice, mut taken, mut broken) = (0, 0, 0, false);
            for &values in &self.trial {
                let value = if is_lone(values) { values } else { 0 };
                broken |= (values == 0) | (taken & value != 0);
                taken |= value;
                twice |= once & values;
                once |= values;
            }
            if broken || once != set {
                return false;
            }
            let homed = set & !twice & !taken;
            if taken & !settled & twice | homed == 0 {
                break;
            }
            for values in &mut self.trial {
                *values = match *values & homed {
                    _ if is_lone(*values) => *values,
                    0 => *values & !taken,
                    own if is_lone(own) => own,
                    _ => return false,
                };
            }
            settled = taken;
        }
        self.kept.iter_mut().zip(&self.trial).for_each(|(kept, trial)| *kept |= trial);
        true
    }

    /// The values that some domain has, and no set has yet supported there.
    #[inline]
    pub(super) fn unsupported(&self, domains: &[u64]) -> u64 {
        domains.iter().zip(&self.kept).fold(0, |all, (domain, kept)| all | domain & !kept)
    }
}
