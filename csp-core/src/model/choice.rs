//! Variables over a user's own values.
//!
//! The model gives each distinct value one integer code, whichever lists it appears in. So two
//! choices are equal as integers exactly when they are equal as values.

use std::any::Any;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::{Evaluate, Model, Solution};
use crate::terms::{Lit, MAX_VALUE, Var, View};

/// A variable whose value is one of a list of `T`s. See [`Model::choice`].
#[derive(Clone, Debug)]
pub struct Choice<T> {
    var: Var,
    /// In order of their codes.
    options: Vec<(i64, Arc<T>)>,
}

type AnyValue = Arc<dyn Any + Send + Sync>;

/// Every value so far, with its code, by its hash.
#[derive(Clone, Default)]
pub(super) struct Codes {
    by_hash: HashMap<u64, Vec<(i64, AnyValue)>>,
    next: i64,
}

impl Codes {
    fn of<T: Eq + Hash + Send + Sync + 'static>(&mut self, value: T) -> (i64, Arc<T>) {
        if let Some(integer) = as_integer(&value) {
            return (integer, Arc::new(value));
        }
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        let bucket = self.by_hash.entry(hasher.finish()).or_default();
        let mut same_type =
            bucket.iter().filter_map(|(code, known)| Some((*code, known.clone().downcast().ok()?)));
        same_type.find(|(_, known): &(_, Arc<T>)| **known == value).unwrap_or_else(|| {
            let (code, value) = (self.next, Arc::new(value));
            self.next += 1;
            bucket.push((code, value.clone()));
            (code, value)
        })
    }
}

/// An integer is its own code, so that comparing it with a number means what it says.
fn as_integer(value: &dyn Any) -> Option<i64> {
    macro_rules! first_of {
        ($($Integer:ty),*) => { None$(.or(value.downcast_ref::<$Integer>().map(|&value| value as i128)))* };
    }
    let integer = first_of!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize)?;
    (integer.abs() <= MAX_VALUE.into()).then_some(integer as i64)
}

impl Model {
    /// Adds a variable that takes one of your own values. Pass it to constraints by reference.
    ///
    /// Constraints see each value as an integer code: an integer is its own, and other values count
    /// up from 0 in the order that the model first met them. So `equal`, `not_equal` and
    /// `all_different` compare the values themselves, even between different lists.
    ///
    /// ```
    /// # use csp_core::prelude::*;
    /// let mut model = Model::new();
    /// let shirt = model.choice(["red", "blue"]);
    /// let tie = model.choice(["blue", "green"]);
    /// model.post(equal(&shirt, &tie));
    /// assert_eq!(*model.solve().unwrap().value(&tie), "blue");
    /// ```
    pub fn choice<T>(&mut self, options: impl IntoIterator<Item = T>) -> Choice<T>
    where
        T: Eq + Hash + Send + Sync + 'static,
    {
        let mut options: Vec<_> = options.into_iter().map(|option| self.codes.of(option)).collect();
        options.sort_by_key(|&(code, _)| code);
        let codes: Vec<_> = options.iter().map(|&(code, _)| code).collect();
        Choice { var: self.var(codes), options }
    }
}

impl<T> Choice<T> {
    /// The integer variable behind the choice.
    pub fn var(&self) -> Var {
        self.var
    }

    /// The value that a code stands for, as a [`predicate`](crate::predicate) may need to know.
    pub fn option(&self, code: i64) -> Option<&T> {
        let place = self.options.binary_search_by_key(&code, |&(code, _)| code).ok()?;
        Some(&self.options[place].1)
    }

    /// The literal that says that the choice is this value. It is false if that is not on the list.
    pub fn is<U>(&self, value: U) -> Lit
    where
        T: PartialEq<U>,
    {
        let option = self.options.iter().find(|(_, option)| **option == value);
        option.map_or(Lit::FALSE, |&(code, _)| self.var.is(code))
    }
}

impl<T> From<&Choice<T>> for View {
    fn from(choice: &Choice<T>) -> Self {
        choice.var.into()
    }
}

impl<'a, T> Evaluate for &'a Choice<T> {
    type Value = &'a T;

    fn evaluate(self, solution: &Solution) -> &'a T {
        self.option(solution.value(self.var)).expect("the solution is of another model")
    }
}
