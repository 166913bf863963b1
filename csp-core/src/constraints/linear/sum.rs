//! Propagators for a sum of views of different variables. Sums are 128 bits wide, so that none
//! can overflow.

use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::View;

/// No term can exceed its minimum by more than the slack that all the minima leave.
pub(super) struct SumAtMost {
    pub(super) terms: Vec<View>,
    pub(super) total: i128,
}

impl SumAtMost {
    pub(super) fn at_least(terms: &[View], total: i128) -> Self {
        Self { terms: terms.iter().map(|&term| -term).collect(), total: -total }
    }
}

impl Propagator for SumAtMost {
    fn attach(&self, attachment: &mut Attachment) {
        let priority = if self.terms.len() <= 3 { Priority::Fast } else { Priority::Normal };
        attachment.watch(&self.terms, On::Min).priority(priority).idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let slack =
            self.total - self.terms.iter().map(|term| i128::from(cx.min(term))).sum::<i128>();
        if slack < 0 {
            return Err(Conflict);
        }
        let slack = i64::try_from(slack).unwrap_or(i64::MAX);
        self.terms.iter().try_for_each(|term| cx.set_max(term, cx.min(term).saturating_add(slack)))
    }
}

/// Once one term is left open, it loses the value that would make the total.
pub(super) struct SumIsNot {
    pub(super) terms: Vec<View>,
    pub(super) total: i128,
}

impl Propagator for SumIsNot {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.terms, On::Fixed).priority(Priority::Fast).idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let (mut open, mut rest) = (None, self.total);
        for term in &self.terms {
            match cx.value(term) {
                Some(value) => rest -= i128::from(value),
                None if open.is_some() => return Ok(()),
                None => open = Some(*term),
            }
        }
        cx.entail();
        // With every term fixed, what is left open is the constant 0.
        i64::try_from(rest).map_or(Ok(()), |rest| cx.remove(open.unwrap_or(0.into()), rest))
    }
}
