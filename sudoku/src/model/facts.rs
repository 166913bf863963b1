//! All that a puzzle's houses and rules state. None of it depends on the givens.

use std::mem::discriminant;
use std::sync::{Arc, OnceLock};

use super::sight::Sight;
use crate::puzzle::{Fact, Rule, Sum};
use crate::{Cell, House, Shape};

pub(crate) struct Facts {
    pub shape: Shape,
    /// The rows, the columns, any boxes, and then those of the rules.
    pub houses: Vec<(House, Vec<Cell>)>,
    /// Each rule, with what it states besides houses.
    pub rules: Vec<(Arc<dyn Rule>, Vec<Fact>)>,
    sight: OnceLock<Sight>,
}

impl Facts {
    pub(crate) fn new(
        shape: Shape,
        rules: impl Iterator<Item = (Arc<dyn Rule>, Vec<Fact>)>,
    ) -> Self {
        let own = shape.houses().map(|house| (house, shape.cells_of(house).collect()));
        let (mut houses, mut rules): (Vec<(House, Vec<Cell>)>, Vec<_>) =
            (own.collect(), rules.collect());
        for (_, facts) in &mut rules {
            facts.retain(|fact| {
                let Fact::House(house, cells) = fact else { return true };
                let alike =
                    houses.iter().filter(|(other, _)| discriminant(other) == discriminant(house));
                let numbered = house.numbered(alike.count());
                if houses.iter().all(|(other, _)| *other != numbered) {
                    houses.push((numbered, Cell::each_once(cells)));
                } else {
                    // A diagonal that two rules name, or one house too many to number.
                    return !matches!(house, House::DiagonalDown | House::DiagonalUp);
                }
                false
            });
        }
        Self { shape, houses, rules, sight: OnceLock::new() }
    }

    pub(super) fn stated(&self) -> impl Iterator<Item = &Fact> {
        self.rules.iter().flat_map(|(_, facts)| facts)
    }

    pub(super) fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.stated().filter_map(|fact| if let Fact::Sum(sum) = fact { Some(sum) } else { None })
    }

    pub(crate) fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| Sight::new(self.shape, &self.houses, self.stated()))
    }
}
