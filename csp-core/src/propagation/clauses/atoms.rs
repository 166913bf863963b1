//! The literals that clauses mention, each with a number and a cached truth value.
//!
//! An atom is made when a clause first needs it, so a domain of a billion values costs only the
//! few that conflicts have singled out. The domains stay the authority: atoms copy their truth from
//! the trail, and in return a clause is tested with one byte for each literal, as in a SAT solver.

use std::collections::BinaryHeap;
use std::ops::Not;

use crate::state::{Domains, Entry};
use crate::terms::{Lit, Relation, Var};

/// A numbered literal. The even ones say `x <= v` or `x = v`, and each next odd one the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Atom(pub(super) u32);

impl Atom {
    /// The number that the atom shares with its negation.
    #[inline]
    pub(crate) fn pair(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub(crate) fn of_pair(pair: usize) -> Self {
        Self(2 * pair as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// Where one variable's atoms are.
#[derive(Clone, Copy)]
enum Place {
    Nowhere,
    /// A variable of two values has one pair, whose even atom says that it has the lower.
    Flag(Atom),
    Table(u32),
}

/// Even atoms, each with its value, in ascending order.
#[derive(Default)]
struct Table {
    at_most: Vec<(i64, Atom)>,
    equal: Vec<(i64, Atom)>,
}

#[derive(Default)]
pub(crate) struct Atoms {
    literals: Vec<Lit>,
    truths: Vec<Option<bool>>,
    places: Vec<Place>,
    tables: Vec<Table>,
    /// The atoms that have become true, in order.
    pub(super) trail: Vec<Atom>,
    /// The atoms that were true when made, each with the entry whose undoing opens it.
    latecomers: BinaryHeap<(usize, Atom)>,
    unused: Vec<Atom>,
}

impl Atoms {
    pub(crate) fn pairs(&self) -> usize {
        self.truths.len() / 2
    }

    #[inline]
    pub(crate) fn literal(&self, atom: Atom) -> Lit {
        self.literals[atom.index()]
    }

    #[inline]
    pub(crate) fn truth(&self, atom: Atom) -> Option<bool> {
        self.truths[atom.index()]
    }

    /// The atom of a literal that was open at the root, if it has one.
    #[inline]
    pub(crate) fn find(&self, lit: Lit) -> Option<Atom> {
        match *self.places.get(lit.var.slot())? {
            Place::Nowhere => None,
            Place::Flag(low) => Some(low.negated_if(!lit.accepts(self.literal(low).value))),
            Place::Table(table) => {
                let (even, negated) = even_form(lit);
                let Table { at_most, equal } = &self.tables[table as usize];
                let list = if even.relation == Relation::Equal { equal } else { at_most };
                let found = list.get(position(list, even.value)).filter(|at| at.0 == even.value);
                found.map(|&(_, atom)| atom.negated_if(negated))
            }
        }
    }

    /// The atom of a literal that was open at the root. Every entry must have been [followed].
    ///
    /// [followed]: Self::follow
    pub(crate) fn intern(&mut self, lit: Lit, domains: &Domains) -> Atom {
        if let Some(atom) = self.find(lit) {
            return atom;
        }
        self.places.resize(domains.len(), Place::Nowhere);
        let slot = lit.var.slot();
        if let Place::Nowhere = self.places[slot] {
            let root = domains.extent_at(0, lit.var);
            if root.max == root.min + 1 {
                self.places[slot] = Place::Flag(self.make(lit.var.at_most(root.min), domains));
            } else {
                self.places[slot] = Place::Table(self.tables.len() as u32);
                self.tables.push(Table::default());
            }
        }
        if let Place::Table(table) = self.places[slot] {
            let (even, _) = even_form(lit);
            let atom = self.make(even, domains);
            let Table { at_most, equal } = &mut self.tables[table as usize];
            let list = if even.relation == Relation::Equal { equal } else { at_most };
            list.insert(position(list, even.value), (even.value, atom));
        }
        self.find(lit).expect("it has just been made")
    }

    fn make(&mut self, even: Lit, domains: &Domains) -> Atom {
        let atom = self.unused.pop().unwrap_or_else(|| {
            self.literals.extend([Lit::TRUE, Lit::FALSE]);
            self.truths.extend([None; 2]);
            Atom::of_pair(self.pairs() - 1)
        });
        let truth = domains.truth(even);
        self.literals[atom.index()..][..2].copy_from_slice(&[even, !even]);
        self.truths[atom.index()..][..2].copy_from_slice(&[truth, truth.map(Not::not)]);
        if let Some(holding) = truth.map(|truth| atom.negated_if(!truth)) {
            self.latecomers.extend(domains.when(self.literal(holding)).map(|at| (at, holding)));
        }
        atom
    }

    #[inline]
    pub(super) fn set(&mut self, atom: Atom) {
        set(&mut self.truths, &mut self.trail, atom);
    }

    /// Copies to a variable's atoms what has happened to it since just before an entry.
    #[inline]
    pub(in crate::propagation) fn follow(&mut self, entry: &Entry, domains: &Domains) {
        match self.places.get(entry.asked.var.slot()) {
            None | Some(Place::Nowhere) => {}
            Some(&Place::Flag(low)) => self.set(low.negated_if(entry.changes.min)),
            Some(&Place::Table(table)) => self.follow_table(table as usize, entry, domains),
        }
    }

    fn follow_table(&mut self, table: usize, entry: &Entry, domains: &Domains) {
        let Table { at_most, equal } = &self.tables[table];
        let (old, now) = (&entry.old, domains.extent_at(usize::MAX, entry.asked.var));
        let mut set_all = |list: &[(i64, Atom)], first: i64, last: i64, truth: bool| {
            if first <= last && !list.is_empty() {
                for &(_, atom) in list[position(list, first)..].iter().take_while(|at| at.0 <= last)
                {
                    set(&mut self.truths, &mut self.trail, atom.negated_if(!truth));
                }
            }
        };
        if entry.changes.fixed {
            set_all(equal, now.min, now.min, true);
        }
        if entry.changes.min {
            set_all(at_most, old.min, now.min - 1, false);
            set_all(equal, old.min, now.min - 1, false);
        }
        if entry.changes.max {
            set_all(at_most, now.max, old.max - 1, true);
            set_all(equal, now.max + 1, old.max, false);
        }
        if entry.asked.relation == Relation::NotEqual && !equal.is_empty() {
            domains.each_hole_since(entry, |first, last| set_all(equal, first, last, false));
        }
    }

    /// Opens the atoms that came after so many of their own trail, and so many entries.
    pub(super) fn undo_to(&mut self, atoms: usize, entries: usize, mut opened: impl FnMut(Atom)) {
        while let Some(&(at, atom)) = self.latecomers.peek()
            && at >= entries
        {
            self.latecomers.pop();
            self.trail.push(atom);
        }
        for atom in self.trail.drain(atoms..) {
            self.truths[2 * atom.pair()..][..2].fill(None);
            opened(atom);
        }
    }

    pub(super) fn forget_history(&mut self, atoms: usize) {
        self.trail.drain(..atoms);
        self.latecomers.clear();
    }

    /// At the root, frees the atoms of wide tables that are not wanted. Until it is used again, a
    /// freed atom counts as true.
    pub(super) fn retain(&mut self, mut is_wanted: impl FnMut(Atom) -> bool) {
        const WIDE: usize = 32;
        let lists = self.tables.iter_mut().flat_map(|table| [&mut table.at_most, &mut table.equal]);
        for list in lists.filter(|list| list.len() > WIDE) {
            for (_, atom) in list.extract_if(.., |&mut (_, atom)| !is_wanted(atom)) {
                self.truths[atom.index()..][..2].copy_from_slice(&[Some(true), Some(false)]);
                self.unused.push(atom);
            }
        }
    }

    /// The variable of an atom.
    #[inline]
    pub(crate) fn var(&self, atom: Atom) -> Var {
        self.literal(atom).var
    }
}

#[inline]
fn set(truths: &mut [Option<bool>], trail: &mut Vec<Atom>, atom: Atom) {
    if truths[atom.index()].is_none() {
        (truths[atom.index()], truths[(!atom).index()]) = (Some(true), Some(false));
        trail.push(atom);
    }
}

/// The literal or its negation, whichever is an even atom's, and whether that is the negation.
#[inline]
fn even_form(lit: Lit) -> (Lit, bool) {
    match lit.relation {
        Relation::AtMost | Relation::Equal => (lit, false),
        Relation::AtLeast | Relation::NotEqual => (!lit, true),
    }
}

/// The first place with at least this value. A list with no gaps so far needs no search.
#[inline]
fn position(list: &[(i64, Atom)], value: i64) -> usize {
    let guess = list.first().map_or(0, |first| (value - first.0).max(0) as usize);
    match list.get(guess) {
        Some(at) if guess == 0 || at.0 == value => guess,
        _ => list.partition_point(|at| at.0 < value),
    }
}
