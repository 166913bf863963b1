//! The modelling language by name, for a program that learns what to call only as it runs: the
//! binding to another language, or the reader of a file.

use std::fmt::Write;

use super::BUILTINS;
use crate::language::{Argument, Condition, Expr, Form, Mistake, Parser, Printer};

/// An argument of a call by name, or its result.
///
/// The names, and the order of the arguments, are those in which a model prints.
///
/// ```
/// # use csp_core::{Formula, prelude::*};
/// let mut model = Model::new();
/// let seats = model.vars(3, 0..3).into_iter().map(|seat| Formula::Term(seat.into())).collect();
/// let Formula::Condition(apart) = Formula::call("all_different", [Formula::List(seats)])? else {
///     panic!("a constraint is a condition")
/// };
/// model.post(apart);
/// assert_eq!(model.count(), 6);
/// # Ok::<(), csp_core::Mistake>(())
/// ```
#[derive(Clone, Debug)]
pub enum Formula {
    /// An integer expression, or a constant.
    Term(Expr),
    /// A condition.
    Condition(Condition),
    /// A list of any of these.
    List(Vec<Formula>),
}

impl Formula {
    /// A built-in constraint, a function such as `max`, or a connective such as `any_of`.
    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Result<Self, Mistake> {
        let arguments = arguments.into_iter().map(Argument::from).collect();
        Parser::new("", BUILTINS).call(name, arguments).and_then(Self::try_from)
    }

    /// Reads the [`text`](Self::text) of one. Its variables serve for any model that has so many.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Parser::new(text, BUILTINS).whole().and_then(Self::try_from)
    }

    /// As a saved model has it, unless it is one that [cannot be saved](crate::Model).
    pub fn text(&self) -> Option<String> {
        let (printer, mut text) = (Printer { is_exact: true, ..Printer::PLAIN }, String::new());
        let written = match self {
            Self::Term(expr) => write!(text, "{}", printer.expr(expr)),
            Self::Condition(condition) => write!(text, "{}", printer.condition(condition)),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::text).collect::<Option<_>>()?;
                write!(text, "[{}]", items.join(", "))
            }
        };
        written.ok().map(|()| text)
    }
}

impl From<Formula> for Argument {
    fn from(formula: Formula) -> Self {
        match formula {
            Formula::Term(expr) => Self::Term(expr),
            Formula::Condition(condition) => Self::Condition(condition.simplest()),
            Formula::List(items) => Self::list(&mut items.into_iter().map(Self::from)),
        }
    }
}

impl TryFrom<Argument> for Formula {
    type Error = Mistake;

    fn try_from(argument: Argument) -> Result<Self, Mistake> {
        Ok(match argument {
            Argument::Term(expr) => Self::Term(expr),
            Argument::Condition(Condition { form: Form::Mistake(mistake), .. }) => {
                return Err(Mistake::clone(&mistake));
            }
            Argument::Condition(condition) => Self::Condition(condition),
            Argument::List(items) => {
                Self::List(items.into_iter().map(Self::try_from).collect::<Result<_, _>>()?)
            }
            Argument::Views(views) => {
                Self::List(views.into_iter().map(|view| Self::Term(view.into())).collect())
            }
            Argument::Payload(_) => unreachable!("only a call has one, among its arguments"),
        })
    }
}
