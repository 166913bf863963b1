//! A puzzle's rules, and what is worked out from them once for all the puzzles that share them.

use std::sync::{Arc, OnceLock};

use super::kinds::region::REGION;
use super::{Clue, Poster, Rule};
use crate::logic::Layout;
use crate::model::Facts;
use crate::{Cell, Grid, House, InvalidValue, Puzzle};

#[derive(Default)]
pub(crate) struct Rulebook {
    pub(crate) rules: Vec<Arc<dyn Rule>>,
    facts: OnceLock<Arc<Facts>>,
    pub(crate) layout: OnceLock<Arc<Layout>>,
}

/// A copy is made only to be changed, so it keeps nothing that was worked out.
impl Clone for Rulebook {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), ..Self::default() }
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Arc<dyn Rule>, &Arc<dyn Rule>)| {
            Arc::ptr_eq(a, b) || a.as_clue().is_some_and(|a| Some(a) == b.as_clue())
        };
        self.rules.len() == other.rules.len() && self.rules.iter().zip(&other.rules).all(same)
    }
}

impl Eq for Rulebook {}

impl std::fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(&self.rules).finish()
    }
}

impl Puzzle {
    /// The most rules that a puzzle may have.
    pub(crate) const MAX_RULES: usize = 10_000;

    /// Adds a rule. It fails if the rule has a cell off the grid, or makes no sense there. Add
    /// [regions](super::region) before the rules that speak of them.
    pub fn add(&mut self, rule: impl Rule) -> Result<(), InvalidValue> {
        self.add_shared(Arc::new(rule))
    }

    pub(crate) fn add_shared(&mut self, rule: Arc<dyn Rule>) -> Result<(), InvalidValue> {
        if self.rules().len() == Self::MAX_RULES {
            return Err(InvalidValue(format!("a puzzle has at most {} rules", Self::MAX_RULES)));
        }
        let mut poster = Poster::new(self);
        rule.post(&mut poster);
        poster.refusal.map_or(Ok(()), |reason| Err(InvalidValue(reason)))?;
        self.edit_rules(|rules| rules.push(rule));
        Ok(())
    }

    /// Its rules besides those of its rows, columns and boxes, in the order added.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = &dyn Rule> + Clone {
        self.rulebook().map_or(&[][..], |book| &book.rules).iter().map(Arc::as_ref)
    }

    /// Whether it has any [`rules`](Self::rules).
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        self.rulebook().is_some()
    }

    /// Whether it is other than a plain Sudoku: it has rules, or it lacks boxes.
    pub fn is_variant(&self) -> bool {
        self.has_rules() || !self.shape().has_boxes()
    }

    /// The same puzzle without the rule at this place among its [`rules`](Self::rules).
    ///
    /// # Panics
    /// If it has no such rule.
    #[must_use]
    pub fn without_rule(&self, place: usize) -> Self {
        let mut puzzle = self.clone();
        puzzle.edit_rules(|rules| _ = rules.remove(place));
        puzzle
    }

    /// A puzzle with the same rules and symbols and other givens, with no marks or entered digits.
    ///
    /// # Panics
    /// If the grid has another shape.
    #[must_use]
    pub fn with_givens(&self, givens: Grid) -> Self {
        assert_eq!(givens.shape(), self.shape(), "the rules are for another shape");
        let mut puzzle = Self::new(givens).with_symbols(self.symbols());
        self.rulebook()
            .into_iter()
            .for_each(|book| *puzzle.rulebook_mut() = Some(Arc::clone(book)));
        puzzle
    }

    /// The cells of each box, or of each region that stands in for one, in reading order.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        let shape = self.shape();
        let boxes = shape.houses().filter(|house| matches!(house, House::Box(_)));
        let regions =
            self.clues().filter(|clue| clue.kind == &REGION).map(|clue| clue.cells.clone());
        boxes.map(|house| shape.cells_of(house).collect()).chain(regions).collect()
    }

    pub(crate) fn clues(&self) -> impl Iterator<Item = &Clue> + Clone {
        self.rules().filter_map(<dyn Rule>::as_clue)
    }

    /// All that its houses and rules state.
    pub(crate) fn facts(&self) -> Arc<Facts> {
        let posted = |rule: &Arc<dyn Rule>| {
            let mut poster = Poster::new(self);
            rule.post(&mut poster);
            (Arc::clone(rule), poster.facts)
        };
        let of =
            |rules: &[Arc<dyn Rule>]| Arc::new(Facts::new(self.shape(), rules.iter().map(posted)));
        match self.rulebook() {
            Some(book) => Arc::clone(book.facts.get_or_init(|| of(&book.rules))),
            None => of(&[]),
        }
    }

    fn edit_rules(&mut self, edit: impl FnOnce(&mut Vec<Arc<dyn Rule>>)) {
        let book = self.rulebook_mut().take().map(Arc::unwrap_or_clone);
        let mut rules = book.unwrap_or_default().rules;
        edit(&mut rules);
        if !rules.is_empty() {
            *self.rulebook_mut() = Some(Arc::new(Rulebook { rules, ..Rulebook::default() }));
        }
    }
}
