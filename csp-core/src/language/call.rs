//! Calls of built-in constraints. One reading of the arguments serves a call in Rust, a call that
//! is loaded, and a call whose expressions have been replaced by views.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::tree::{Argument, Builtin, Call, Form, Payload, Read, Reader, Size};
use super::{Condition, Expr, Mistake, Operand};
use crate::terms::{Lit, Var, View};

/// A call of the built-in constraint `B`, under one of its names.
pub(crate) fn call<B: Builtin>(
    name: &'static str,
    arguments: impl Into<Vec<Argument>>,
) -> Condition {
    Condition::call(name, read_as::<B>, arguments.into())
}

pub(crate) fn read_as<B: Builtin>(reader: &mut Reader) -> Result<Box<dyn Builtin>, Mistake> {
    Ok(Box::new(B::read(reader)?))
}

pub(crate) fn term(term: impl Operand) -> Argument {
    Argument::Term(term.into_expr())
}

pub(crate) fn terms(terms: impl IntoIterator<Item: Operand>) -> Argument {
    Argument::list(&mut terms.into_iter().map(term))
}

pub(crate) fn conditions(conditions: impl IntoIterator<Item: Into<Condition>>) -> Argument {
    let condition = |it: Condition| Argument::Condition(it.simplest());
    Argument::List(conditions.into_iter().map(Into::into).map(condition).collect())
}

/// Unsigned numbers, each as the `i64` of the same bits.
pub(crate) fn numbers(numbers: impl IntoIterator<Item = u64>) -> Argument {
    Argument::Views(numbers.into_iter().map(|number| (number as i64).into()).collect())
}

/// A [`Payload`] argument that can be read back from what it was unpacked to.
pub(crate) trait Unpack: Payload + Sized {
    fn read(fields: &mut Reader) -> Result<Self, Mistake>;
}

impl Argument {
    pub(crate) fn list(items: &mut dyn Iterator<Item = Self>) -> Self {
        let mut views = Vec::with_capacity(items.size_hint().0);
        while let Some(item) = items.next() {
            let view = if let Self::Term(expr) = &item { expr.view() } else { None };
            let Some(view) = view else {
                return Self::List(
                    views.into_iter().map(term).chain([item]).chain(items).collect(),
                );
            };
            views.push(view);
        }
        Self::Views(views)
    }

    fn is_flat(&self) -> bool {
        match self {
            Self::Term(expr) => expr.view().is_some(),
            Self::Condition(condition) => condition.literal().is_some(),
            Self::List(items) => items.iter().all(Self::is_flat),
            Self::Views(_) | Self::Payload(_) => true,
        }
    }

    /// The same, with another in place of each term and each condition.
    fn mapped(&self, map: &mut dyn FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Term(_) | Self::Condition(_) => map(self),
            Self::List(items) => Self::list(&mut items.iter().map(|item| item.mapped(map))),
            Self::Views(views) => Self::list(&mut views.iter().map(|view| map(&term(view)))),
            Self::Payload(_) => self.clone(),
        }
    }
}

impl Condition {
    pub(crate) fn call(name: &'static str, read: Read, arguments: Vec<Argument>) -> Self {
        let parameters = (!arguments.iter().all(Argument::is_flat)).then(Vec::new);
        let mut reader = Reader { name, rest: &arguments, parameters };
        let builtin = read(&mut reader).and_then(|builtin| reader.end().map(|()| builtin));
        let parameters = reader.parameters.unwrap_or_default();
        match builtin {
            Ok(builtin) => {
                let arguments = builtin.arguments().is_none().then_some(arguments);
                Call { name, read, arguments, scope: builtin.scope().into(), builtin, parameters }
                    .into()
            }
            Err(Mistake::Malformed(what)) => {
                Mistake::Malformed(format!("in `{name}`, {what}")).into()
            }
            Err(mistake) => mistake.into(),
        }
    }

    /// A call of a constraint that keeps [its own arguments](Builtin::arguments).
    pub(crate) fn built<B: Builtin>(name: &'static str, builtin: Result<B, Mistake>) -> Self {
        builtin.map_or_else(Self::from, |builtin| {
            let (scope, builtin, read) = (builtin.scope().into(), Box::new(builtin), read_as::<B>);
            Call { name, read, arguments: None, builtin, scope, parameters: Vec::new() }.into()
        })
    }

    /// The same call with other arguments, for a method that only some constraints have.
    pub(crate) fn amended(
        self,
        names: &[&str],
        method: &str,
        amend: impl FnOnce(&str, &mut Vec<Argument>),
    ) -> Self {
        match &self.form {
            Form::Call(call) if names.contains(&call.name) => {
                let mut arguments = call.arguments().into_owned();
                amend(call.name, &mut arguments);
                Self::call(call.name, call.read, arguments)
            }
            Form::Mistake(_) => self,
            _ => {
                let verb = if names.len() == 1 { "has" } else { "have" };
                let names = names.join("`, `");
                Mistake::Malformed(format!("only `{names}` {verb} `{method}`")).into()
            }
        }
    }
}

impl From<Call> for Condition {
    fn from(call: Call) -> Self {
        let size = Size::of_atom(call.parameters.iter().flat_map(Expr::sizes));
        Self::node(Form::Call(Arc::new(call)), size)
    }
}

impl Call {
    pub(crate) fn is_flat(&self) -> bool {
        self.parameters.is_empty()
    }

    pub(crate) fn arguments(&self) -> Cow<'_, [Argument]> {
        let own = || self.builtin.arguments().unwrap_or_default().into();
        self.arguments.as_deref().map_or_else(own, Cow::from)
    }

    /// Whether [`mapped`](Self::mapped) can put any view in place of a variable.
    pub(crate) fn takes_views(&self) -> bool {
        self.is_flat() && self.arguments.is_some()
    }

    /// The same call, with what `map` gives for each term and each condition among its arguments.
    pub(crate) fn mapped(&self, map: &mut dyn FnMut(&Argument) -> Argument) -> Condition {
        self.with_arguments(self.arguments().iter().map(|argument| argument.mapped(map)).collect())
    }

    pub(crate) fn with_arguments(&self, arguments: Vec<Argument>) -> Condition {
        Condition::call(self.name, self.read, arguments)
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn view(&mut self) -> Result<View, Mistake> {
        self.next().and_then(|argument| self.as_view(argument))
    }

    pub(crate) fn views(&mut self) -> Result<Vec<View>, Mistake> {
        match self.next()? {
            Argument::Views(views) if self.parameters.is_none() => Ok(views.clone()),
            Argument::Views(views) => views.iter().map(|view| self.as_view(&term(view))).collect(),
            Argument::List(items) => items.iter().map(|item| self.as_view(item)).collect(),
            _ => Err(expected("a list")),
        }
    }

    /// The next few lists, which must be of one length.
    pub(crate) fn equally_long<const N: usize>(&mut self) -> Result<[Vec<View>; N], Mistake> {
        let mut lists = [const { Vec::new() }; N];
        lists.iter_mut().try_for_each(|list| self.views().map(|views| *list = views))?;
        Mistake::unless_equally_long(&lists.each_ref().map(Vec::len)).map(|()| lists)
    }

    /// A list of variables that are not scaled, shifted or nested.
    pub(crate) fn vars(&mut self) -> Result<Vec<Var>, Mistake> {
        let is_flat = self.parameters.is_none();
        let var = |view: View| (is_flat && view == view.var.into()).then_some(view.var);
        self.views()?
            .into_iter()
            .map(var)
            .collect::<Option<_>>()
            .ok_or_else(|| expected("variables"))
    }

    pub(crate) fn lits(&mut self) -> Result<Vec<Lit>, Mistake> {
        let items = match self.next()? {
            Argument::List(items) => &items[..],
            Argument::Views(none) if none.is_empty() => &[],
            _ => return Err(expected("a list of conditions")),
        };
        let lit = |item: &Argument| match (item, &self.parameters) {
            (Argument::Condition(it), None) => it.literal().ok_or_else(|| expected("a literal")),
            (Argument::Condition(_), Some(_)) => Ok(self.as_view(item)?.at_least(1)),
            _ => Err(expected("a condition")),
        };
        items.iter().map(lit).collect()
    }

    /// For each of so many items, whether it takes part. Unless a list follows, all do.
    pub(crate) fn presences(&mut self, count: usize) -> Result<Vec<Lit>, Mistake> {
        let present = if self.is_done() { vec![Lit::TRUE; count] } else { self.lits()? };
        Mistake::unless_equally_long(&[count, present.len()]).map(|()| present)
    }

    pub(crate) fn number(&mut self) -> Result<i64, Mistake> {
        self.view().and_then(constant)
    }

    pub(crate) fn numbers(&mut self) -> Result<Vec<i64>, Mistake> {
        self.views()?.into_iter().map(constant).collect()
    }

    pub(crate) fn rows_of_numbers(&mut self) -> Result<Vec<Vec<i64>>, Mistake> {
        let rest = match self.next()? {
            Argument::List(rows) => &rows[..],
            Argument::Views(none) if none.is_empty() => &[],
            _ => return Err(expected("a list of lists")),
        };
        let mut rows = Reader { name: self.name, rest, parameters: None };
        rest.iter().map(|_| rows.numbers()).collect()
    }

    /// The inverse of [`numbers`].
    pub(crate) fn unsigned(&mut self) -> Result<Vec<u64>, Mistake> {
        Ok(self.numbers()?.into_iter().map(|number| number as u64).collect())
    }

    /// Places in a list that is this long.
    pub(crate) fn places(&mut self, length: usize) -> Result<Vec<usize>, Mistake> {
        let place = |number: i64| {
            let place = usize::try_from(number).ok().filter(|&place| place < length);
            place.ok_or_else(|| {
                Mistake::Malformed(format!("{number} is no place in a list of {length}"))
            })
        };
        self.numbers()?.into_iter().map(place).collect()
    }

    pub(crate) fn payload<T: Unpack>(&mut self) -> Result<Arc<T>, Mistake> {
        let fields = match self.next()? {
            Argument::Payload(payload) => {
                let payload = payload.clone() as Arc<dyn Any + Send + Sync>;
                return payload.downcast().map_err(|_| expected("other data"));
            }
            Argument::List(fields) => &fields[..],
            Argument::Views(none) if none.is_empty() => &[],
            _ => return Err(expected("a list of lists")),
        };
        let mut reader = Reader { name: self.name, rest: fields, parameters: None };
        T::read(&mut reader).and_then(|payload| reader.end().map(|()| Arc::new(payload)))
    }

    fn next(&mut self) -> Result<&'a Argument, Mistake> {
        self.rest.split_off_first().ok_or_else(|| expected("more arguments"))
    }

    fn end(&self) -> Result<(), Mistake> {
        if self.is_done() { Ok(()) } else { Err(expected("fewer arguments")) }
    }

    fn as_view(&mut self, argument: &Argument) -> Result<View, Mistake> {
        let expr = match argument {
            Argument::Term(expr) => Cow::Borrowed(expr),
            Argument::Condition(condition) => Cow::Owned(condition.into()),
            _ => return Err(expected("a term")),
        };
        match &mut self.parameters {
            Some(parameters) if expr.number().is_none() => {
                parameters.push(expr.into_owned());
                Ok(Var::at(parameters.len()).into())
            }
            _ => expr.view().ok_or_else(|| expected("a view")),
        }
    }
}

fn constant(view: View) -> Result<i64, Mistake> {
    match view.var() {
        None => Ok(view.offset),
        Some(var) if var == Var::OVERFLOW => Err(Mistake::TooLarge),
        Some(_) => Err(expected("a constant")),
    }
}

fn expected(what: &str) -> Mistake {
    Mistake::Malformed(format!("expected {what}"))
}
