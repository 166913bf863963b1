//! Reads FlatZinc in one pass, in time and memory that are linear in its length.

mod builtins;
mod call;
mod declaration;
mod globals;
mod lexer;
mod strategy;
mod value;

use foldhash::HashMap;

use crate::error::{Fault, Result};
use crate::problem::{Objective, Problem};
use call::Call;
use lexer::{Lexer, Token};
use value::Value;

const NO_FLOATS: &str = "this solver has only integers and Booleans: scale the quantities to \
                         integers, or choose a solver that has floats";
const USE_OUR_LIBRARY: &str =
    "compile the model with `minizinc --solver csp`, so that it uses only what this solver has";

struct Parser<'s> {
    lexer: Lexer<'s>,
    names: HashMap<&'s str, Value<'s>>,
    problem: Problem,
}

/// The problem, and a warning if a search annotation is not understood.
pub fn read(source: &str) -> Result<(Problem, Option<Fault>)> {
    let lexer = Lexer::new(source)?;
    let mut parser = Parser { lexer, names: HashMap::default(), problem: Problem::default() };
    loop {
        match parser.lexer.token {
            Token::Word("solve") => break,
            Token::Word("predicate") => parser.skip_predicate()?,
            Token::Word("constraint") => parser.constraint()?,
            Token::End => return Err(parser.lexer.expected("a `solve` item")),
            _ => parser.declaration()?,
        }
        parser.lexer.expect(Token::Sign(b';'))?;
    }
    let warning = parser.solve()?;
    parser.lexer.expect(Token::Sign(b';'))?;
    parser.lexer.expect(Token::End)?;
    Ok((Problem { largest_number: parser.lexer.largest_number, ..parser.problem }, warning))
}

impl Parser<'_> {
    /// A predicate's declaration says nothing that its uses do not.
    fn skip_predicate(&mut self) -> Result<()> {
        self.lexer.advance()?;
        self.lexer.word()?;
        self.lexer.expect(Token::Sign(b'('))?;
        while !matches!(self.lexer.token, Token::Sign(b')' | b';') | Token::End) {
            self.lexer.advance()?;
        }
        self.lexer.expect(Token::Sign(b')'))
    }

    fn constraint(&mut self) -> Result<()> {
        self.lexer.advance()?;
        let (at, name) = (self.lexer.at, self.lexer.word()?);
        self.lexer.expect(Token::Sign(b'('))?;
        let mut arguments = Vec::with_capacity(4);
        self.items(b')', |parser| parser.value().map(|value| arguments.push(value)))?;
        let annotations = self.annotations()?;
        Call::new(name, at, &arguments, &annotations, &mut self.problem).add_rules()
    }

    fn solve(&mut self) -> Result<Option<Fault>> {
        let at = self.lexer.at;
        self.lexer.advance()?;
        let annotations = self.annotations()?;
        let ignored = self.problem.strategy.extend(&annotations);
        let maximize = self.lexer.take(Token::Word("maximize"))?;
        if maximize || self.lexer.take(Token::Word("minimize"))? {
            let at = self.lexer.at;
            let Value::Term(term) = self.value()? else {
                return Err(Fault::new(at, "the objective is not an integer", NO_FLOATS));
            };
            self.problem.objective = Some(Objective { term, maximize });
        } else if !self.lexer.take(Token::Word("satisfy"))? {
            return Err(self.lexer.expected("`satisfy`, `minimize` or `maximize`"));
        }
        Ok(ignored.map(|name| {
            let message = format!("the search annotation `{name:.60}` is ignored");
            Fault::new(at, message, "the solver makes that choice itself")
        }))
    }
}
