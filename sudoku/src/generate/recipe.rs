//! A variant to make, by the names of its rules and kinds of clue.

use std::str::FromStr;

use super::{Family, Generator};
use crate::rules::RuleNames;
use crate::{InvalidValue, Shape};

/// Rules for the whole grid, and kinds of clue to make up. It parses from a list such as
/// `killer, diagonals`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    rules: RuleNames,
    families: Vec<Family>,
}

impl Recipe {
    /// A generator of such puzzles. With `no-boxes`, only the shape's size counts.
    pub fn generator(&self, shape: Shape) -> Result<Generator, InvalidValue> {
        let shape =
            if self.rules.has_no_boxes() { Shape::without_boxes(shape.size())? } else { shape };
        let ruled = self.rules.rules().fold(Generator::new(shape), Generator::rule);
        Ok(self.families.iter().copied().fold(ruled, Generator::clues))
    }
}

impl FromStr for Recipe {
    type Err = InvalidValue;

    fn from_str(list: &str) -> Result<Self, InvalidValue> {
        let mut recipe = Self::default();
        for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            match (name.parse(), recipe.rules.with(name)) {
                (Ok(family), _) => recipe.families.push(family),
                (_, Ok(more)) => recipe.rules = more,
                _ => {
                    let names: Vec<_> =
                        RuleNames::all().chain(Family::ALL.map(|(name, _)| name)).collect();
                    return Err(InvalidValue(format!(
                        "puzzles cannot be made for {name:?}; the rules are {}",
                        names.join(", ")
                    )));
                }
            }
        }
        Ok(recipe)
    }
}
