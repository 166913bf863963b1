//! What a Python expression stands for, and arithmetic and logic on that.

use csp_core::{Condition, Expr, Lit, Var, View, all_of, any_of};

use super::chain::Chain;
use super::store::Origin;

/// A sum of up to so many terms is copied to be extended.
const NARROW: usize = 16;

#[derive(Clone)]
pub struct Term {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Value {
    Number(i64),
    Var(Var),
    Expr(Expr),
    /// A long sum. Like terms are collected whenever its width passes the limit, which then doubles.
    Sum {
        parts: Chain<Expr>,
        width: usize,
        limit: usize,
    },
    Truth(bool),
    Bool(Var),
    /// The negation of a Boolean variable, which in a sum is still linear.
    NotBool(Var),
    Condition(Condition),
    Joined(Connective, Chain<Condition>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connective {
    Any,
    All,
}

impl Value {
    pub fn expr(&self) -> Expr {
        match self {
            Self::Number(number) => number.into(),
            Self::Truth(truth) => i64::from(*truth).into(),
            Self::Var(var) | Self::Bool(var) => var.into(),
            Self::NotBool(var) => (1 - *var).into(),
            Self::Expr(expr) => expr.clone(),
            Self::Sum { parts, .. } => parts.read(|parts| parts.iter().sum::<Expr>()).collected(),
            Self::Condition(_) | Self::Joined(..) => {
                self.condition().map(Expr::from).unwrap_or_default()
            }
        }
    }

    /// `None` for a number, even one that is only ever 0 or 1.
    pub fn condition(&self) -> Option<Condition> {
        Some(match self {
            Self::Truth(truth) => if *truth { Lit::TRUE } else { Lit::FALSE }.into(),
            Self::Bool(var) => var.at_least(1).into(),
            Self::NotBool(var) => var.at_most(0).into(),
            Self::Condition(condition) => condition.clone(),
            Self::Joined(Connective::Any, parts) => parts.read(|parts| any_of(parts)),
            Self::Joined(Connective::All, parts) => parts.read(|parts| all_of(parts)),
            Self::Number(_) | Self::Var(_) | Self::Expr(_) | Self::Sum { .. } => return None,
        })
    }

    pub fn is_condition(&self) -> bool {
        !matches!(self, Self::Number(_) | Self::Var(_) | Self::Expr(_) | Self::Sum { .. })
    }

    pub fn var(&self) -> Option<Var> {
        if let Self::Var(var) | Self::Bool(var) = self { Some(*var) } else { None }
    }

    pub fn view(&self) -> Option<View> {
        self.expr().collected().view()
    }

    fn width(&self) -> usize {
        match self {
            Self::Sum { width, .. } => *width,
            Self::Expr(expr) => expr.width(),
            _ => 1,
        }
    }

    fn sum(expr: Expr) -> Self {
        let width = expr.width();
        Self::Sum { parts: Chain::new(vec![expr]), width, limit: 2 * width + NARROW }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let width = self.width() + other.width();
        match self {
            _ if width <= NARROW => Self::Expr(self.expr() + other.expr()),
            _ if self.width() < other.width() => other.plus(self),
            Self::Sum { parts, limit, .. } if width <= *limit => {
                Self::Sum { parts: parts.with(other.expr()), width, limit: *limit }
            }
            _ => Self::sum((self.expr() + other.expr()).collected()),
        }
    }

    pub fn joined(&self, connective: Connective, other: &Self) -> Option<Self> {
        let parts = match (self, other) {
            (Self::Joined(own, parts), _) if *own == connective => parts.with(other.condition()?),
            (_, Self::Joined(own, parts)) if *own == connective && parts.length() > NARROW => {
                parts.with(self.condition()?)
            }
            (_, Self::Joined(own, parts)) if *own == connective => {
                let first = self.condition()?;
                Chain::new(parts.read(|parts| [&[first], parts].concat()))
            }
            _ => Chain::new(vec![self.condition()?, other.condition()?]),
        };
        Some(Self::Joined(connective, parts))
    }

    pub fn negated(&self) -> Option<Self> {
        Some(match self {
            Self::Truth(truth) => Self::Truth(!truth),
            Self::Bool(var) => Self::NotBool(*var),
            Self::NotBool(var) => Self::Bool(*var),
            _ => Self::Condition(!self.condition()?),
        })
    }
}
