//! The best solution of a walk, copied lazily.

#[derive(Clone)]
pub(crate) struct Best {
    pub(crate) cost: Option<i64>,
    pub(crate) values: Vec<i64>,
    /// The variables that have moved since, so that a new best costs no more than its moves did.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
}

impl Best {
    /// No solution yet, for a walk that starts from these values.
    pub(super) fn new(values: &[i64]) -> Self {
        let is_stale = vec![false; values.len()];
        Self { cost: None, values: values.to_vec(), stale: Vec::new(), is_stale }
    }

    #[inline]
    pub(super) fn note_move(&mut self, var: usize) {
        if !std::mem::replace(&mut self.is_stale[var], true) {
            self.stale.push(var as u32);
        }
    }

    /// Takes another's if that is cheaper, for a walk that now has the other's values.
    pub(super) fn adopt(&mut self, other: &Self) {
        if other.cost.is_some_and(|cost| self.cost.is_none_or(|own| cost < own)) {
            self.clone_from(other);
        }
    }

    /// Takes the walk's values if they are cheaper.
    #[inline]
    pub(super) fn offer(&mut self, cost: i64, values: &[i64]) {
        if self.cost.is_none_or(|best| cost < best) {
            self.cost = Some(cost);
            for var in self.stale.drain(..).map(|var| var as usize) {
                (self.values[var], self.is_stale[var]) = (values[var], false);
            }
        }
    }
}
