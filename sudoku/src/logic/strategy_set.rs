//! A choice of strategies, kept in the order in which they are tried.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Strategy, strategies};

/// A set of strategies, easiest first. It parses from, and displays as, a comma-separated list.
#[derive(Clone)]
pub struct Strategies(Vec<Arc<dyn Strategy>>);

/// A name that no strategy has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown strategy {name:?}: {advice}")]
pub struct UnknownStrategy {
    name: String,
    advice: String,
}

impl Strategies {
    /// Every built-in strategy.
    pub fn all() -> Self {
        Self(strategies::built_in())
    }

    /// The empty set.
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// Adds a strategy, after those that are no harder, and in place of any of the same name.
    #[must_use]
    pub fn with(self, strategy: impl Strategy + 'static) -> Self {
        self.with_shared(Arc::new(strategy))
    }

    /// Adds those of another set whose names this one lacks.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let new = other.0.iter().filter(|strategy| self.get(strategy.name()).is_err());
        new.cloned().fold(self.clone(), Self::with_shared)
    }

    fn with_shared(self, strategy: Arc<dyn Strategy>) -> Self {
        let mut set = self.filter(|other| other.name() != strategy.name());
        let place = set.0.partition_point(|other| other.rating() <= strategy.rating());
        set.0.insert(place, strategy);
        set
    }

    /// Those of the set that pass a test.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(&dyn Strategy) -> bool) -> Self {
        Self(self.0.iter().filter(|strategy| keep(strategy.as_ref())).cloned().collect())
    }

    /// Those of the set that a comma-separated list names. A stray comma is ignored.
    pub fn select(&self, list: &str) -> Result<Self, UnknownStrategy> {
        let names = list.split(',').filter(|name| !name.trim().is_empty());
        let chosen = names.map(|name| self.get(name).map(Strategy::name));
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
        if chosen.is_empty() {
            return Err(self.unknown(""));
        }
        Ok(self.filter(|strategy| chosen.contains(&strategy.name())))
    }

    /// The strategy of this name. Case, spaces and hyphens do not matter.
    pub fn get(&self, name: &str) -> Result<&dyn Strategy, UnknownStrategy> {
        let wanted = bare(name);
        self.iter()
            .find(|strategy| bare(strategy.name()) == wanted)
            .ok_or_else(|| self.unknown(name))
    }

    /// The strategies, easiest first.
    pub fn iter(&self) -> impl Iterator<Item = &dyn Strategy> {
        self.0.iter().map(Arc::as_ref)
    }

    fn unknown(&self, name: &str) -> UnknownStrategy {
        let wanted = bare(name);
        let likeness = |known| strsim::jaro_winkler(&wanted, &bare(known));
        let scored = self.iter().map(|strategy| (likeness(strategy.name()), strategy.name()));
        let advice = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((likeness, nearest)) if likeness > 0.8 => format!("did you mean {nearest:?}?"),
            _ => format!("choose from {self}"),
        };
        UnknownStrategy { name: name.trim().into(), advice }
    }
}

/// A name without its case and separators.
fn bare(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "")
}

impl Default for Strategies {
    fn default() -> Self {
        Self::all()
    }
}

impl FromStr for Strategies {
    type Err = UnknownStrategy;

    fn from_str(list: &str) -> Result<Self, UnknownStrategy> {
        Self::all().select(list)
    }
}

impl fmt::Display for Strategies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Strategy::name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Strategies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Strategies({self})")
    }
}
