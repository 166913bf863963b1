//! Which variable a move starts from: a lottery that favours those that are slow to move.
//!
//! One that has little impact for the temperature, or that moves whenever it is asked, would only
//! wander. A move that is made costs far more than one that is refused, so it gets fewer tickets.

use super::rng::Rng;
use crate::tuning::local::attention::*;

pub(super) struct Attention {
    /// For each variable, how often it was drawn of late, and how often it moved.
    records: Vec<(f32, f32)>,
    tickets: Vec<u32>,
    /// The work at which they are dealt again.
    next_deal: u64,
}

impl Attention {
    pub(super) fn new(vars: usize) -> Self {
        Self { records: vec![(0.0, 0.0); vars], tickets: Vec::new(), next_deal: 0 }
    }

    #[inline]
    pub(super) fn draw(&mut self, rng: &mut Rng) -> usize {
        let var = rng.pick(&self.tickets) as usize;
        self.records[var].0 += 1.0;
        var
    }

    #[inline]
    pub(super) fn note_move(&mut self, var: usize) {
        self.records[var].1 += 1.0;
    }

    /// Deals the tickets afresh if it is time to, by systematic sampling. `heft` is a variable's
    /// impact as a share of what the temperature calls for.
    pub(super) fn deal(
        &mut self,
        vars: &[u32],
        heft: impl Fn(usize) -> f64,
        rng: &mut Rng,
        work: &mut u64,
    ) {
        if *work < self.next_deal {
            return;
        }
        let claim = |&var: &u32| {
            let (draws, moves) = &mut self.records[var as usize];
            let mobility = f64::from(*moves / (*draws + 1.0)).min(1.0);
            (*draws, *moves) = (MEMORY * *draws, MEMORY * *moves);
            (heft(var as usize).min(1.0) + LEAST) / (1.0 + DEARNESS * mobility)
        };
        let claims: Vec<_> = vars.iter().map(claim).collect();
        let scale = TICKETS_EACH * vars.len() as f64 / claims.iter().sum::<f64>();
        let mut credit = rng.fraction();
        self.tickets.clear();
        for (&var, claim) in vars.iter().zip(claims) {
            credit += claim * scale;
            self.tickets.extend(std::iter::repeat_n(var, credit as usize));
            credit -= f64::from(credit as u32);
        }
        *work += 20 * vars.len() as u64;
        self.next_deal = *work + INTERVAL * vars.len() as u64;
    }
}
