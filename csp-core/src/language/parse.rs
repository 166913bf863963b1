//! Reads back the exact text that [`print`](super::print) writes, by recursive descent.
//!
//! ```text
//! value   = sum [("=" | "!=" | "<=" | ">=" | "<" | ">") sum]
//! sum     = product {("+" | "-") product}
//! product = atom {("*" | "/" | "%") atom}
//! atom    = number | "-" atom | variable | "true" | "false" | "{" value "}" | "(" value ")"
//!         | "[" values "]" | name "(" values ")"
//! ```

use super::compare::compared;
use super::tree::{Argument, Connective, Operator, Read, Size};
use super::{Condition, Expr, Mistake};
use crate::terms::{Lit, Relation, Var};

type Parsed<T = Argument> = Result<T, Mistake>;

pub(crate) struct Parser<'a> {
    rest: &'a str,
    builtins: &'a [(&'static str, Read)],
    depth: u32,
}

const RELATIONS: [(&str, Relation, i128); 6] = [
    ("=", Relation::Equal, 0),
    ("!=", Relation::NotEqual, 0),
    ("<=", Relation::AtMost, 0),
    (">=", Relation::AtLeast, 0),
    ("<", Relation::AtMost, -1),
    (">", Relation::AtLeast, 1),
];

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str, builtins: &'a [(&'static str, Read)]) -> Self {
        Self { rest: text, builtins, depth: 0 }
    }

    pub(crate) fn whole_condition(mut self) -> Parsed<Condition> {
        self.whole().and_then(|value| self.condition(value))
    }

    pub(crate) fn whole_expr(mut self) -> Parsed<Expr> {
        self.whole().and_then(|value| self.expr(value))
    }

    pub(crate) fn whole(&mut self) -> Parsed {
        let value = self.value()?;
        if self.rest.trim().is_empty() { Ok(value) } else { Err(self.expected("the end")) }
    }

    fn value(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some((_, relation, margin)) = RELATIONS.into_iter().find(|it| self.takes(it.0)) else {
            return Ok(left);
        };
        let right = self.sum()?;
        Ok(Argument::Condition(compared(self.expr(left)?, self.expr(right)?, relation, margin)))
    }

    fn sum(&mut self) -> Parsed {
        let mut sum = self.product()?;
        // A minus sign is left for the next term to take.
        while self.takes("+") || self.rest.trim_start().starts_with('-') {
            let term = self.product()?;
            sum = Argument::Term(self.expr(sum)? + self.expr(term)?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed {
        let mut product = self.atom()?;
        while let Some(symbol) = ["*", "/", "%"].into_iter().find(|symbol| self.takes(symbol)) {
            let next = self.atom()?;
            let (a, b) = (self.expr(product)?, self.expr(next)?);
            product = Argument::Term(match symbol {
                "*" => a * b,
                "/" => a / b,
                _ => a % b,
            });
        }
        Ok(product)
    }

    fn atom(&mut self) -> Parsed {
        // A node of a tree is written with three levels of brackets and signs at most.
        self.depth += 1;
        let atom =
            if self.depth > 3 * Size::DEEPEST { Err(Mistake::TooDeep) } else { self.bracketed() };
        self.depth -= 1;
        atom
    }

    fn bracketed(&mut self) -> Parsed {
        if self.takes("[") {
            Ok(Argument::list(&mut self.values("]")?.into_iter()))
        } else if self.takes("(") {
            let inner = self.one(")")?;
            self.expr(inner).map(Argument::Term)
        } else if self.takes("{") {
            let inner = self.one("}")?;
            Ok(Argument::Condition(self.condition(inner)?.simplest()))
        } else {
            self.word()
        }
    }

    fn word(&mut self) -> Parsed {
        let sign = if self.takes("-") { -1 } else { 1 };
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let word = &text[..end];
        if let Ok(number) = word.parse::<u64>() {
            self.rest = &text[end..];
            return Ok(Argument::Term(
                crate::terms::View::from(0).plus(i128::from(number) * sign).into(),
            ));
        } else if sign < 0 {
            let negated = self.atom()?;
            return Ok(Argument::Term(-self.expr(negated)?));
        }
        self.rest = &text[end..];
        match (word, word.strip_prefix('x').and_then(|index| index.parse::<u32>().ok())) {
            (_, Some(index)) => {
                Ok(Argument::Term(Var::at(index.saturating_add(1) as usize).into()))
            }
            ("true", _) => Ok(Argument::Condition(Lit::TRUE.into())),
            ("false", _) => Ok(Argument::Condition(Lit::FALSE.into())),
            _ if !word.is_empty() && self.takes("(") => {
                let arguments = self.values(")")?;
                self.call(word, arguments)
            }
            _ => Err(self.expected("a term or a condition")),
        }
    }

    pub(crate) fn call(&self, name: &str, mut arguments: Vec<Argument>) -> Parsed {
        if let Some(&(name, read)) = self.builtins.iter().find(|(known, _)| *known == name) {
            return Ok(Argument::Condition(Condition::call(name, read, arguments)));
        }
        let count = arguments.len();
        if name == "select" {
            arguments.reverse();
        }
        let mut parts = arguments.into_iter().flat_map(|argument| match argument {
            Argument::List(items) if count == 1 || name == "select" => items,
            Argument::Views(views) if count == 1 || name == "select" => {
                views.into_iter().map(|view| Argument::Term(view.into())).collect()
            }
            other => vec![other],
        });
        let mut join = |connective, arity: Option<usize>| {
            let parts: Vec<_> =
                parts.by_ref().map(|part| self.condition(part)).collect::<Parsed<_>>()?;
            Mistake::unless(arity.is_none_or(|it| it == parts.len()), || {
                format!("`{name}` has a wrong number of parts")
            })?;
            Ok(Argument::Condition(Condition::joined(connective, parts)))
        };
        let (operator, arities) = match name {
            "any_of" => return join(Connective::Any, None),
            "all_of" => return join(Connective::All, None),
            "not" => return join(Connective::Not, Some(1)),
            "implies" => return join(Connective::Implies, Some(2)),
            "iff" => return join(Connective::Iff, Some(2)),
            "abs" => (Operator::Abs, 1..=1),
            "min" => (Operator::Min, 0..=usize::MAX),
            "max" => (Operator::Max, 0..=usize::MAX),
            "pow" => (Operator::Power, 2..=2),
            "select" => (Operator::Select, 1..=usize::MAX),
            "if_then_else" => (Operator::IfThenElse, 3..=3),
            _ => {
                return Err(Mistake::Malformed(format!(
                    "there is no constraint or function `{name}`"
                )));
            }
        };
        let operands: Vec<_> = parts.map(|part| self.expr(part)).collect::<Parsed<_>>()?;
        Mistake::unless(arities.contains(&operands.len()), || {
            format!("`{name}` has a wrong number of operands")
        })?;
        Ok(Argument::Term(Expr::apply(operator, operands)))
    }

    fn values(&mut self, close: &str) -> Parsed<Vec<Argument>> {
        let mut values = Vec::new();
        while !self.takes(close) {
            if !values.is_empty() && !self.takes(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            values.push(self.value()?);
        }
        Ok(values)
    }

    fn one(&mut self, close: &str) -> Parsed {
        let value = self.value()?;
        if self.takes(close) { Ok(value) } else { Err(self.expected(&format!("`{close}`"))) }
    }

    fn takes(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expr(&self, value: Argument) -> Parsed<Expr> {
        match value {
            Argument::Term(expr) => Ok(expr),
            Argument::Condition(condition) => Ok(condition.into()),
            _ => Err(self.expected("a term, not a list,")),
        }
    }

    fn condition(&self, value: Argument) -> Parsed<Condition> {
        if let Argument::Condition(it) = value { Ok(it) } else { Err(self.expected("a condition")) }
    }

    fn expected(&self, what: &str) -> Mistake {
        let next: String = self.rest.trim_start().chars().take(20).collect();
        Mistake::Malformed(format!("expected {what} before {next:?}"))
    }
}
