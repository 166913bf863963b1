//! Narrows the domains of views that all differ to those of some listed sets that still fit.

use super::fitting::Fitting;
use super::is_lone;
use super::memo::Memo;

pub(super) struct Sieve<'m> {
    sets: &'m [u64],
    /// No set has a bit from here on.
    width: u32,
    open: Vec<u64>,
    fitting: Fitting,
    /// Where the domains fit one word side by side: what is left of them, and the required values.
    /// Nothing is left if no set fits.
    memo: Memo<(u64, u64)>,
}

impl<'m> Sieve<'m> {
    pub(super) fn new(sets: &'m [u64], width: u32) -> Self {
        Self { sets, width, open: Vec::new(), fitting: Fitting::new(width), memo: Memo::default() }
    }

    /// The bits that a domain may have.
    #[inline]
    pub(super) fn values(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    /// Writes what is left of each domain, unless no set fits. It returns the values that all of
    /// the fitting sets have, besides those that were fixed already.
    #[inline]
    pub(super) fn narrow(&mut self, domains: &[u64], kept: &mut [u64]) -> Option<u64> {
        let (all, Self { sets, width, open, fitting, memo }) = (self.values(), self);
        let pack = |domains: &[u64]| {
            domains.iter().fold(0_u64, |key, domain| key.wrapping_shl(*width) | domain)
        };
        let key = pack(domains);
        if domains.len() * *width as usize >= 64 || key == 0 {
            return sift(sets, domains, kept, open, fitting);
        }
        let (mut left, required) = memo.get_or(key, || {
            sift(sets, domains, kept, open, fitting)
                .map_or((0, 0), |required| (pack(kept), required))
        });
        (left != 0).then_some(())?;
        kept.iter_mut().rev().for_each(|kept| (*kept, left) = (left & all, left >> *width));
        Some(required)
    }
}

fn sift(
    sets: &[u64],
    domains: &[u64],
    kept: &mut [u64],
    open: &mut Vec<u64>,
    fitting: &mut Fitting,
) -> Option<u64> {
    let (mut fixed, mut is_broken, mut count) = (0, false, 0);
    open.resize(domains.len(), 0);
    for &domain in domains {
        let value = domain * u64::from(is_lone(domain));
        is_broken |= (domain == 0) | (fixed & value != 0);
        fixed |= value;
        open[count] = domain;
        count += usize::from(value == 0);
    }
    (!is_broken).then_some(())?;
    let open = &mut open[..count];
    open.iter_mut().for_each(|domain| *domain &= !fixed);
    // A set that lacks a fixed value gains it here, and no open domain can then supply it.
    let required = fitting.fit(open, sets.iter().map(|set| set ^ fixed), u64::MAX)?;
    let mut next = 0;
    for (at, &domain) in domains.iter().enumerate() {
        let narrowed = fitting.kept.get(next).copied().unwrap_or(0);
        kept[at] = if is_lone(domain) { domain } else { narrowed };
        next += usize::from(!is_lone(domain));
    }
    Some(required)
}
