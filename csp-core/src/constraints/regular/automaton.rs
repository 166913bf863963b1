//! Finite automata over integers.

use std::collections::{BTreeMap, BTreeSet};

use crate::language::{Argument, Mistake, Payload, Reader, Unpack, numbers, term, terms};
use crate::sorting::LeanSort;

/// A finite automaton, for [`regular`](crate::regular). Its states are numbers of your choice, and
/// its symbols are the values of views.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(super) start: usize,
    pub(super) accepting: BTreeSet<usize>,
    /// The symbols, in classes that no state tells apart. Each class is ascending.
    pub(super) classes: Vec<Vec<i64>>,
    /// A state, a class and the next state, in order.
    moves: Vec<(usize, usize, usize)>,
}

impl Automaton {
    /// Each transition is a state, a symbol and the next state. A symbol that has no transition
    /// from a state is rejected there, and one that has several may take any of them.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut by_symbol = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, symbol, to) in transitions {
            by_symbol.entry(symbol).or_default().insert((from, to));
        }
        let mut by_effect = BTreeMap::<_, Vec<_>>::new();
        for (symbol, effect) in by_symbol {
            by_effect.entry(effect).or_default().push(symbol);
        }
        let mut moves = Vec::new();
        for (class, effect) in by_effect.keys().enumerate() {
            moves.extend(effect.iter().map(|&(from, to)| (from, class, to)));
        }
        moves.sort_lean();
        let (accepting, classes) =
            (accepting.into_iter().collect(), by_effect.into_values().collect());
        Self { start, accepting, classes, moves }
    }

    /// Whether the symbols can lead from the start to an accepting state.
    pub fn accepts(&self, word: &[i64]) -> bool {
        let step = |states: BTreeSet<usize>, symbol: &i64| {
            let moves = states.into_iter().flat_map(|state| self.moves_from(state));
            let taken =
                moves.filter(|&(class, _)| self.classes[class].binary_search(symbol).is_ok());
            taken.map(|(_, to)| to).collect()
        };
        !word.iter().fold([self.start].into(), step).is_disjoint(&self.accepting)
    }

    /// Each class that a state has a transition for, and the next state.
    pub(super) fn moves_from(&self, state: usize) -> impl Iterator<Item = (usize, usize)> {
        let moves = &self.moves[self.moves.partition_point(|&(from, ..)| from < state)..];
        moves
            .iter()
            .take_while(move |&&(from, ..)| from == state)
            .map(|&(_, class, to)| (class, to))
    }
}

impl Payload for Automaton {
    /// The start, the accepting states, and the transitions in three columns.
    fn unpacked(&self) -> Option<Vec<Argument>> {
        let transitions = self.moves.iter().flat_map(|&(from, class, to)| {
            self.classes[class].iter().map(move |&symbol| (from as u64, symbol, to as u64))
        });
        let (from, symbols, to): (Vec<_>, Vec<_>, Vec<_>) = transitions.collect();
        let accepting = numbers(self.accepting.iter().map(|&state| state as u64));
        Some(vec![term(self.start as i64), accepting, numbers(from), terms(symbols), numbers(to)])
    }
}

impl Unpack for Automaton {
    fn read(fields: &mut Reader) -> Result<Self, Mistake> {
        let (start, accepting) = (fields.number()? as usize, fields.numbers()?);
        let (from, symbols, to) = (fields.numbers()?, fields.numbers()?, fields.numbers()?);
        Mistake::unless_equally_long(&[from.len(), symbols.len(), to.len()])?;
        let transitions =
            (0..from.len()).map(|at| (from[at] as usize, symbols[at], to[at] as usize));
        Ok(Self::new(start, transitions, accepting.into_iter().map(|state| state as usize)))
    }
}
