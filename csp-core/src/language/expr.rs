//! Making expressions: from terms, by adding and scaling, and by applying a function.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tree::{Comparison, Condition, Expr, Form, Function, Operator, Size};
use crate::sorting::LeanSort;
use crate::terms::{Lit, Relation, Var, View};

impl Expr {
    pub(crate) fn plus(mut self, other: Self) -> Self {
        if self.terms.capacity() == 0 {
            self.terms = other.terms;
        } else {
            self.terms.extend(other.terms);
        }
        self.functions.extend(other.functions);
        match self.constant.checked_add(other.constant) {
            Some(constant) => Self { constant, ..self },
            None => Var::OVERFLOW.into(),
        }
    }

    pub(crate) fn times(mut self, factor: i64) -> Self {
        let mut overflows = false;
        let coefficients = self.functions.iter_mut().map(|(coefficient, _)| coefficient);
        let scales = self.terms.iter_mut().map(|term| &mut term.scale);
        for number in coefficients.chain(scales).chain([&mut self.constant]) {
            overflows |= number.checked_mul(factor).map(|product| *number = product).is_none();
        }
        // A function stays even so, for it may have no value.
        self.terms.retain(|term| term.scale != 0);
        if overflows { Var::OVERFLOW.into() } else { self }
    }

    pub(crate) fn apply(operator: Operator, operands: Vec<Self>) -> Self {
        let condition = if let Operator::Indicator(it) = &operator { Some(it.size) } else { None };
        match Size::of_function(operands.iter().flat_map(Self::sizes).chain(condition)) {
            Ok(size) => {
                let function = Arc::new(Function { operator, operands, size });
                Self { functions: vec![(1, function)], ..Self::default() }
            }
            Err(mistake) => Condition::from(mistake).into(),
        }
    }

    /// The same expression with one term for each variable that still matters.
    pub(crate) fn merged(mut self) -> Self {
        self.terms.sort_lean_by_key(|term| term.var);
        self.terms.dedup_by(|later, earlier| {
            let same = later.var.merges_with(earlier.var);
            if same {
                let scale = earlier.scale.checked_add(later.scale);
                *earlier = scale.map_or(Var::OVERFLOW.into(), |scale| View { scale, ..*earlier });
            }
            same
        });
        self.terms.retain(|term| term.scale != 0);
        self
    }

    /// The same with like terms collected: a variable, or a function that is shared, occurs once.
    /// A sum that is added to itself again and again would otherwise double in width each time.
    pub fn collected(mut self) -> Self {
        let (mut places, mut functions) = (BTreeMap::new(), Vec::<(i64, _)>::new());
        for (coefficient, function) in std::mem::take(&mut self.functions) {
            let place = *places.entry(Arc::as_ptr(&function)).or_insert(functions.len());
            match functions.get_mut(place) {
                None => functions.push((coefficient, function)),
                Some((total, _)) => match total.checked_add(coefficient) {
                    Some(sum) => *total = sum,
                    None => return Var::OVERFLOW.into(),
                },
            }
        }
        Self { functions, ..self }.merged()
    }

    /// How many terms it adds up, besides its constant.
    pub fn width(&self) -> usize {
        self.terms.len() + self.functions.len()
    }

    /// Each term with its coefficient. With the constant, they add up to it.
    pub(crate) fn summands(&self) -> Vec<Self> {
        let function =
            |it: &(i64, Arc<Function>)| Self { functions: vec![it.clone()], ..Self::default() };
        self.terms.iter().map(Self::from).chain(self.functions.iter().map(function)).collect()
    }

    pub(crate) fn is_linear(&self) -> bool {
        self.functions.is_empty()
    }

    /// The same as a view, if it is one.
    pub fn view(&self) -> Option<View> {
        match self.terms[..] {
            [] => Some(self.constant.into()),
            [only] => Some(View { offset: self.constant, ..only }),
            _ => None,
        }
        .filter(|_| self.is_linear())
    }

    /// The same as a number, if it has no variable.
    pub fn number(&self) -> Option<i64> {
        (self.terms.is_empty() && self.is_linear()).then_some(self.constant)
    }
}

impl Comparison {
    /// The same as a literal, if it is about one variable at most.
    pub(crate) fn literal(&self) -> Option<Lit> {
        let (view, total) = (self.sum.view()?, i64::try_from(self.total).ok()?);
        let lit = match self.relation {
            Relation::Equal => view.is(total),
            Relation::NotEqual => view.is_not(total),
            Relation::AtMost => view.at_most(total),
            Relation::AtLeast => view.at_least(total),
        };
        // One that has lost its variable would hide a mistake in it.
        (lit.var == view.var && total.checked_abs()? < i64::MAX).then_some(lit)
    }
}

impl Condition {
    /// The same, as a literal if it can be one. It holds for the same values, but may have another
    /// violation.
    pub(crate) fn simplest(self) -> Self {
        let Form::Compare(comparison) = &self.form else { return self };
        comparison.literal().map_or(self, Self::from)
    }

    /// The literal that holds for the same values, if there is one: to assume, or to give as a hint.
    pub fn to_literal(&self) -> Option<Lit> {
        self.clone().simplest().literal()
    }

    pub(crate) fn literal(&self) -> Option<Lit> {
        if let Form::Literal(lit) = self.form { Some(lit) } else { None }
    }
}

impl<T: Into<View>> From<T> for Expr {
    fn from(term: T) -> Self {
        let view = term.into();
        let terms = if view.var == Var::ZERO { vec![] } else { vec![View { offset: 0, ..view }] };
        Self { terms, functions: Vec::new(), constant: view.offset }
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

macro_rules! indicators {
    ($($Condition:ty),*) => {$(
        /// 1 if it holds, and otherwise 0.
        impl From<$Condition> for Expr {
            fn from(condition: $Condition) -> Self {
                Self::apply(Operator::Indicator(Condition::from(condition).simplest()), Vec::new())
            }
        }
    )*};
}

indicators!(Lit, &Lit, Condition, &Condition);
