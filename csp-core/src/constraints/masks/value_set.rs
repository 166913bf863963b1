//! Views that all differ, and whose values together are one of some listed sets.

use super::fitting::Fitting;
use super::memo::Memo;
use super::{is_lone, ones};
use crate::constraints::{Builder, Constraint, views};
use crate::propagation::{Attachment, Context, On, Propagator};
use crate::state::{Conflict, Reversible};
use crate::terms::View;

/// See [`value_set`].
#[derive(Clone, Debug)]
pub struct ValueSet {
    members: Vec<View>,
    first: i64,
    /// Bit `i` of a set stands for `first + i`.
    sets: Vec<u64>,
    outsiders: Vec<Outsiders>,
}

/// Views that differ from all of the members but those at some places.
#[derive(Clone, Debug)]
struct Outsiders {
    except: u64,
    views: Vec<View>,
}

/// The views all differ, and their values are one of the sets, in any order. Bit `i` of a set
/// stands for the value `first + i`.
///
/// ```
/// # use csp_core::{prelude::*, value_set};
/// let mut model = Model::new();
/// let straight = model.vars(3, 1..=5);
/// model.post(value_set(&straight, 1, [0b00111, 0b01110, 0b11100]));
/// assert_eq!(model.count(), 3 * 6);
/// ```
pub fn value_set(
    scope: impl IntoIterator<Item: Into<View>>,
    first: i64,
    sets: impl IntoIterator<Item = u64>,
) -> ValueSet {
    let members = views(scope);
    let sets = sets.into_iter().filter(|set| set.count_ones() as usize == members.len()).collect();
    ValueSet { members, first, sets, outsiders: Vec::new() }
}

impl ValueSet {
    /// Promises that other constraints of the model keep each of `others` different from the views
    /// at some places of the scope: bit `i` of `places` stands for the view at `i`. Then `others`
    /// lose any value that every remaining set has, and that fits only at those places.
    #[must_use]
    pub fn known_apart(mut self, places: u64, others: impl IntoIterator<Item: Into<View>>) -> Self {
        let all = u64::MAX.unbounded_shr(64 - self.members.len().min(64) as u32);
        self.outsiders.push(Outsiders { except: all & !places, views: views(others) });
        self
    }

    /// Narrows the domains to the sets that fit. It returns the values that all of those have,
    /// besides the ones that were fixed already.
    fn narrow(
        &self,
        domains: &mut [u64],
        open: &mut Vec<u64>,
        fitting: &mut Fitting,
    ) -> Option<u64> {
        let (mut fixed, mut possible) = (0, 0);
        for &domain in &*domains {
            let value = if is_lone(domain) { domain } else { 0 };
            (domain != 0 && fixed & value == 0).then_some(())?;
            (fixed, possible) = (fixed | value, possible | domain);
        }
        open.clear();
        open.extend(
            domains.iter().filter(|&&domain| !is_lone(domain)).map(|domain| domain & !fixed),
        );
        let (mut required, mut unsupported, mut any) = (!fixed, u64::MAX, false);
        fitting.start(open.len());
        for &set in &self.sets {
            let is_news = !any | (set & unsupported | required & !set != 0);
            if (set & !possible | fixed & !set == 0) & is_news && fitting.add(open, set ^ fixed) {
                (required, unsupported, any) = (required & set, fitting.unsupported(open), true);
            }
        }
        let open = domains.iter_mut().filter(|domain| !is_lone(**domain));
        open.zip(&fitting.kept).for_each(|(domain, &kept)| *domain = kept);
        any.then_some(required)
    }
}

impl Constraint for ValueSet {
    fn scope(&self) -> Vec<View> {
        self.members.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.sets
            .iter()
            .any(|&set| ones(set).all(|i| values.contains(&(self.first + i64::from(i)))))
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        // What lies outside the sets' word is never seen, so it goes first.
        let width = 64 - self.sets.iter().fold(1, |all, set| all | set).leading_zeros();
        for view in &self.members {
            for bound in
                [view.at_least(self.first), view.at_most(self.first + i64::from(width) - 1)]
            {
                if builder.domains().truth(bound) != Some(true) {
                    builder.add(bound);
                }
            }
        }
        let banned = self.outsiders.iter().map(|_| builder.reversible(0)).collect();
        let (open, fitting, memo) = Default::default();
        let domains = vec![0; self.members.len()];
        builder.add(Sets { rule: self, width, banned, domains, open, fitting, memo });
    }
}

struct Sets<'m> {
    rule: &'m ValueSet,
    /// No set has a bit from here on.
    width: u32,
    /// For each group of outsiders, the values that it has lost already.
    banned: Vec<Reversible>,
    domains: Vec<u64>,
    open: Vec<u64>,
    fitting: Fitting,
    /// Where the domains fit one word side by side: what is left of them, and the required values.
    /// Nothing is left if no set fits.
    memo: Memo<(u64, u64)>,
}

impl Sets<'_> {
    /// Narrows the views and `domains`, and returns the required values.
    #[inline]
    fn narrow(&mut self, cx: &mut Context) -> Result<u64, Conflict> {
        let Self { rule, width, domains, open, fitting, memo, .. } = self;
        let (all, mut key) = (u64::MAX >> (64 - *width), 0_u64);
        for (domain, view) in domains.iter_mut().zip(&rule.members) {
            *domain = cx.window(view, rule.first) & all;
            key = key.wrapping_shl(*width) | *domain;
        }
        let required = if domains.len() * *width as usize >= 64 || key == 0 {
            rule.narrow(domains, open, fitting).ok_or(Conflict)?
        } else {
            let (mut left, required) =
                memo.get_or(key, || match rule.narrow(domains, open, fitting) {
                    Some(required) => {
                        (domains.iter().fold(0, |key, domain| key << *width | domain), required)
                    }
                    None => (0, 0),
                });
            match left {
                0 => return Err(Conflict),
                _ if left == key => return Ok(required),
                _ => domains
                    .iter_mut()
                    .rev()
                    .for_each(|domain| (*domain, left) = (left & all, left >> *width)),
            }
            required
        };
        for (view, kept) in rule.members.iter().zip(&*domains) {
            cx.remove_window(view, rule.first, !kept)?;
        }
        Ok(required)
    }
}

impl Propagator for Sets<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.rule.members, On::Domain).idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let required = self.narrow(cx)?;
        for (group, &banned) in
            self.rule.outsiders.iter().zip(&self.banned).take_while(|_| required != 0)
        {
            let new = ones(group.except)
                .fold(required & !cx.get(banned), |new, at| new & !self.domains[at as usize]);
            if new != 0 {
                cx.set(banned, cx.get(banned) | new);
                group
                    .views
                    .iter()
                    .try_for_each(|view| cx.remove_window(view, self.rule.first, new))?;
            }
        }
        Ok(())
    }
}
