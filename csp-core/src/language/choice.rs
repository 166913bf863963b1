//! Variables over a user's own values.
//!
//! A model gives each distinct value one integer code, whichever lists it appears in. So two
//! choices are equal as integers exactly when they are equal as values.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Expr, Mistake, Operand, Variable, select};
use crate::sorting::LeanSort;
use crate::terms::{Integer, Lit, Var, View};

/// A variable whose value is one of a list of `T`s. See [`Model::choice`](crate::Model::choice).
pub struct Choice<T> {
    var: Var,
    /// As they were listed, each with its code.
    options: Vec<(i64, Arc<T>)>,
    /// The places of the options, in order of their codes.
    by_code: Vec<usize>,
    codes: Codes,
}

/// The codes of a model's values. Its choices and its clones share them.
#[derive(Clone, Default)]
pub(crate) struct Codes(Arc<Mutex<Tables>>);

#[derive(Default)]
struct Tables {
    /// For each type `T`, a `Table<T>`.
    by_type: HashMap<TypeId, Box<dyn Any + Send>>,
    count: i64,
    /// Whether the model was loaded, and has codes whose values were not saved.
    is_lost: bool,
}

type Table<T> = HashMap<Arc<T>, i64>;

impl Codes {
    pub(crate) fn lost() -> Self {
        Self(Arc::new(Mutex::new(Tables { is_lost: true, ..Tables::default() })))
    }

    pub(crate) fn is_used(&self) -> bool {
        let tables = self.tables();
        tables.count > 0 || tables.is_lost
    }

    /// Refuses to code values that could not be told from those of a saved model.
    pub(crate) fn admit<T: 'static>(&self) -> Result<(), Mistake> {
        Mistake::unless(is_integer::<T>() || !self.tables().is_lost, || {
            "a loaded model lacks the values of its choices: make them all before it is saved"
                .into()
        })
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each option with its code.
    pub(crate) fn of<T: Eq + Hash + Send + Sync + 'static>(
        &self,
        options: Vec<T>,
    ) -> Vec<(i64, Arc<T>)> {
        let Tables { by_type, count, .. } = &mut *self.tables();
        let table = by_type.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Table::<T>::new()));
        let table: &mut Table<T> = table.downcast_mut().expect("each is filed under its type");
        let coded = |option: Arc<T>| {
            let next = || std::mem::replace(count, *count + 1);
            let code = as_integer(&*option);
            (code.unwrap_or_else(|| *table.entry(option.clone()).or_insert_with(next)), option)
        };
        options.into_iter().map(Arc::new).map(coded).collect()
    }

    fn has<T: PartialEq<U> + 'static, U>(&self, value: &U) -> bool {
        let tables = self.tables();
        let table =
            tables.by_type.get(&TypeId::of::<T>()).and_then(|it| it.downcast_ref::<Table<T>>());
        table.is_some_and(|table| table.keys().any(|known| **known == *value))
    }
}

macro_rules! integers {
    ($($Integer:ty),*) => {
        /// An integer is its own code, so that comparing it with a number means what it says.
        fn as_integer(value: &dyn Any) -> Option<i64> {
            None$(.or(value.downcast_ref::<$Integer>().map(|value| value.saturated())))*
        }

        fn is_integer<T: 'static>() -> bool {
            [$(TypeId::of::<$Integer>()),*].contains(&TypeId::of::<T>())
        }
    };
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl<T: 'static> Choice<T> {
    pub(crate) fn new(var: Var, options: Vec<(i64, Arc<T>)>, codes: Codes) -> Self {
        let mut by_code: Vec<_> = (0..options.len()).collect();
        by_code.sort_lean_by_key(|&place| options[place].0);
        by_code.dedup_by_key(|place| options[*place].0);
        Self { var, options, by_code, codes }
    }

    /// The integer variable behind the choice, whose values are codes.
    pub fn var(&self) -> Var {
        self.var
    }

    /// The value that a code stands for, as a [`predicate`](crate::predicate) may need to know.
    pub fn option(&self, code: i64) -> Option<&T> {
        Some(&self.options[self.place_of(code)?].1)
    }

    /// The literal that says that the choice is this value. It is false if that is only on the
    /// lists of other choices. If it is on none, and is no integer, a model refuses the literal.
    pub fn is<U>(&self, value: U) -> Lit
    where
        T: PartialEq<U>,
    {
        match self.options.iter().find(|(_, option)| **option == value) {
            Some(&(code, _)) => self.var.is(code),
            None if is_integer::<T>() || self.codes.has::<T, U>(&value) => Lit::FALSE,
            None => Var::NO_OPTION.is(0),
        }
    }

    /// The negation of [`is`](Self::is).
    pub fn is_not<U>(&self, value: U) -> Lit
    where
        T: PartialEq<U>,
    {
        !self.is(value)
    }

    /// The place of its value in the list that it was made from, counting from 0.
    pub fn place(&self) -> Expr {
        let first = self.options.first().map_or(0, |&(code, _)| code);
        if self.options.iter().zip(first..).all(|((code, _), expected)| *code == expected) {
            return (self.var - first).into();
        }
        self.by_code.iter().map(|&place| self.var.is(self.options[place].0) * place as i64).sum()
    }

    /// A number that depends on its value: `size.map(|size| size.price())`.
    pub fn map<N: Integer>(&self, number: impl FnMut(&T) -> N) -> Expr {
        let numbers = self.options.iter().map(|(_, option)| &**option).map(number);
        select(numbers.map(Integer::saturated), self.place())
    }

    fn place_of(&self, code: i64) -> Option<usize> {
        let at = self.by_code.binary_search_by_key(&code, |&place| self.options[place].0).ok()?;
        Some(self.by_code[at])
    }
}

impl<T: 'static> Operand for &Choice<T> {
    type Value = T;

    fn into_expr(self) -> Expr {
        self.var.into()
    }

    fn into_index(self) -> Expr {
        if is_integer::<T>() { self.var.into() } else { self.place() }
    }

    fn is_number() -> bool {
        is_integer::<T>()
    }
}

impl<T> Variable for &Choice<T> {
    fn into_view(self) -> View {
        self.var.into()
    }
}

impl<T> Clone for Choice<T> {
    fn clone(&self) -> Self {
        let Self { var, options, by_code, codes } = self;
        Self { var: *var, options: options.clone(), by_code: by_code.clone(), codes: codes.clone() }
    }
}

impl<T: fmt::Debug> fmt::Debug for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} in ", self.var)?;
        f.debug_list().entries(self.options.iter().map(|(_, option)| option)).finish()
    }
}
