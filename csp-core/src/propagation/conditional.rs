//! A propagator that applies only once a literal is true.

use std::cell::Cell;

use super::{Attachment, Context, Explanation, Propagator};
use crate::state::{Conflict, Reversible};
use crate::terms::Lit;

pub(crate) struct Conditional<P> {
    condition: Lit,
    inner: P,
    /// Whether the inner propagator has had its first run on this path.
    started: Reversible,
    /// How many views the inner propagator watches.
    watched: Cell<u32>,
    changed: Vec<u32>,
}

impl<P> Conditional<P> {
    pub(crate) fn new(condition: Lit, inner: P, started: Reversible) -> Self {
        Self { condition, inner, started, watched: Cell::new(0), changed: Vec::new() }
    }
}

impl<P: Propagator> Propagator for Conditional<P> {
    fn attach(&self, attachment: &mut Attachment) {
        self.inner.attach(attachment);
        self.watched.set(attachment.watched);
        attachment.watch_literal(self.condition);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        match cx.truth(self.condition) {
            Some(true) => {}
            Some(false) => {
                cx.entail();
                return Ok(());
            }
            None => return Ok(()),
        }
        self.changed.clear();
        if cx.get(self.started) == 0 {
            cx.set(self.started, 1);
            self.changed.extend(0..self.watched.get());
        } else {
            self.changed.extend(cx.changed.iter().filter(|&&at| at < self.watched.get()));
        }
        let mut inner = Context {
            domains: cx.domains,
            changed: &self.changed,
            statements: cx.statements.as_deref_mut(),
            condition: Some(self.condition),
            entailed: false,
        };
        let result = self.inner.propagate(&mut inner);
        cx.entailed = inner.entailed;
        result
    }

    fn explain(&self, lit: Lit, why: &mut Explanation) {
        why.add(self.condition);
        self.inner.explain(lit, why);
    }
}
