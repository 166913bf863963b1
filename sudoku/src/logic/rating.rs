//! Difficulty on the scale of Nicolas Juillerat's Sudoku Explainer.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::InvalidValue;

/// How hard a step is, to one decimal place. A puzzle is as hard as its hardest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// Above every step.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating of so many tenths: 32 is 3.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that the rating falls in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.into_iter().find(holds).unwrap_or(Level::Diabolical)
    }

    pub(super) const fn plus(self, tenths: u8) -> Self {
        Self(self.0.saturating_add(tenths))
    }

    /// Adds the scale's charge for a chain of so many links: a tenth for passing each of 4, 6, 8,
    /// 12, 16, 24, 32, 48 and so on.
    pub(super) fn plus_length(self, links: usize) -> Self {
        let thresholds = (0..40).map(|n| [4, 6][n % 2] << (n / 2));
        self.plus(thresholds.take_while(|&threshold| links > threshold).count() as u8)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Below 1.5.
    Easy,
    /// From 1.5, and below 2.5.
    Medium,
    /// From 2.5, and below 5.0.
    Hard,
    /// From 5.0.
    Diabolical,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    /// The ratings at this level.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating(0)..=Rating(14),
            Self::Medium => Rating(15)..=Rating(24),
            Self::Hard => Rating(25)..=Rating(49),
            Self::Diabolical => Rating(50)..=Rating::MAX,
        }
    }

    /// The name, in small letters.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            InvalidValue(format!("{text:?} is not a level: use easy, medium, hard or diabolical"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_change_at_the_stated_ratings() {
        let levels = [14, 15, 24, 25, 49, 50].map(|tenths| Rating(tenths).level().name());
        assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
        assert_eq!(" Hard".parse(), Ok(Level::Hard));
        assert!("tough".parse::<Level>().is_err());
    }

    #[test]
    fn longer_chains_cost_more() {
        let rated = [4, 5, 6, 8, 12, 13, 1024].map(|n| Rating(70).plus_length(n).to_string());
        assert_eq!(rated, ["7.0", "7.1", "7.1", "7.2", "7.3", "7.4", "8.6"]);
    }
}
