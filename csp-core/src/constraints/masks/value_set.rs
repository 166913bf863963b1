//! Views that all differ, and whose values together are one of some listed sets.

use super::fitting::Fitting;
use super::{all_differ, is_lone, ones};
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

/// Views that differ from some of the members.
#[derive(Clone, Debug)]
struct Outsiders {
    places: u64,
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
    /// Also says that each of `others` differs from the views at some places of the scope: bit `i`
    /// of `places` stands for the view at `i`. Then `others` lose any value that every remaining
    /// set has, and that fits only at those places.
    #[must_use]
    pub fn apart(mut self, places: u64, others: impl IntoIterator<Item: Into<View>>) -> Self {
        let places = ones(places).filter(|&place| (place as usize) < self.members.len());
        let places = places.map(|place| 1 << place).sum();
        self.outsiders.push(Outsiders { places, views: views(others) });
        self
    }
}

impl Constraint for ValueSet {
    fn scope(&self) -> Vec<View> {
        let outsiders = self.outsiders.iter().flat_map(|group| &group.views);
        self.members.iter().chain(outsiders).copied().collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (members, mut rest) = values.split_at(self.members.len());
        let is_it = |&set: &u64| ones(set).all(|i| members.contains(&(self.first + i64::from(i))));
        let are_apart = self.outsiders.iter().all(|group| {
            let others = rest.split_off(..group.views.len()).unwrap_or_default();
            ones(group.places).all(|place| !others.contains(&members[place as usize]))
        });
        all_differ(members) && self.sets.iter().any(is_it) && are_apart
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let banned = self.outsiders.iter().map(|_| builder.reversible(0)).collect();
        let (domains, open, fitting) = Default::default();
        builder.add(Sets { rule: self, banned, started: false, domains, open, fitting });
    }
}

struct Sets<'m> {
    rule: &'m ValueSet,
    /// For each group of outsiders, the values that it has lost already.
    banned: Vec<Reversible>,
    /// Whether the first run, at the root, has cut each domain down to the word.
    started: bool,
    domains: Vec<u64>,
    /// The domains that hold several values, without the values of those that hold one.
    open: Vec<u64>,
    fitting: Fitting,
}

impl Sets<'_> {
    /// Fits each set to the open domains, and returns the values that all that fit have.
    #[inline]
    fn fit(&mut self, fixed: u64) -> Result<u64, Conflict> {
        let possible = self.open.iter().fold(fixed, |all, domain| all | domain);
        let (mut required, mut unsupported, mut any) = (u64::MAX, u64::MAX, false);
        self.fitting.start(self.open.len());
        for &set in &self.rule.sets {
            let is_news = !any | (set & unsupported | required & !set != 0);
            if (set & !possible | fixed & !set == 0) & is_news
                && self.fitting.add(&self.open, set ^ fixed)
            {
                (required, any) = (required & set, true);
                unsupported = self.fitting.unsupported(&self.open);
            }
        }
        if any { Ok(required) } else { Err(Conflict) }
    }

    #[inline]
    fn ban(&self, cx: &mut Context, required: u64) -> Result<(), Conflict> {
        for (group, &banned) in self.rule.outsiders.iter().zip(&self.banned) {
            let elsewhere = self.domains.iter().enumerate().fold(0, |all, (place, &domain)| {
                all | if group.places >> place & 1 == 0 { domain } else { 0 }
            });
            let new = required & !elsewhere & !cx.get(banned);
            if new != 0 {
                cx.set(banned, cx.get(banned) | new);
                for view in &group.views {
                    cx.remove_window(view, self.rule.first, new)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Sets<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.rule.members, On::Domain).idempotent();
        self.rule.outsiders.iter().for_each(|group| _ = attachment.watch(&group.views, On::Fixed));
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let ValueSet { members, first, .. } = self.rule;
        if !std::mem::replace(&mut self.started, true) {
            for view in members {
                cx.set_min(view, *first)?;
                cx.set_max(view, first + 63)?;
            }
        }
        self.domains.clear();
        self.domains.extend(members.iter().map(|view| cx.window(view, *first)));
        let mut fixed = 0;
        for &value in self.domains.iter().filter(|&&domain| is_lone(domain)) {
            if fixed & value != 0 {
                return Err(Conflict);
            }
            fixed |= value;
        }
        self.open.clear();
        self.open.extend(self.domains.iter().filter(|&&d| !is_lone(d)).map(|d| d & !fixed));

        let required = self.fit(fixed)?;
        let open = members.iter().zip(&mut self.domains).filter(|(_, domain)| !is_lone(**domain));
        for ((view, domain), &kept) in open.zip(&self.fitting.kept) {
            if std::mem::replace(domain, kept) != kept {
                cx.remove_window(view, *first, !kept)?;
            }
        }
        self.ban(cx, required)?;
        if self.open.is_empty() {
            cx.entail();
        }
        Ok(())
    }
}
