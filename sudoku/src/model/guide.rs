use std::cell::RefCell;
use std::rc::Rc;

use csp_core::{Domains, Event, Lit, Restarts, Search, Var};

use super::{PuzzleModel, knob};
use crate::rules::Fact;

struct Guide {
    vars: Vec<Var>,
    houses: Vec<Vec<usize>>,
    score: Vec<f32>,
    lit: Vec<f32>,
    value: Vec<f32>,
    size: usize,
    masks: Vec<u64>,
    last: Option<(usize, usize)>,
    stay: Option<usize>,
    inc: f32,
    decay: f32,
    bonus: f32,
    litw: f32,
    k_stay: i64,
    k_house: i64,
    k_val: i64,
    k_empt: f32,
}

impl Guide {
    fn choose(&mut self, d: &Domains) -> Option<Lit> {
        for (m, v) in self.masks.iter_mut().zip(&self.vars) { *m = d.window(v, 1); }
        let (top, tops) = self.value.iter().enumerate().fold((0, 0.0), |b, (i, &s)| if s > b.1 { (i, s) } else { b });
        let least = self.value.iter().fold(f32::MAX, |a, &b| a.min(b));
        let bonus = if tops > 1.5 * least { tops * self.bonus } else { 0.0 };
        let stay = self.stay.take().filter(|&c| self.k_stay > 0 && self.masks[c].count_ones() > 1);
        let (mut best, mut bs) = (usize::MAX, -1.0f32);
        if let Some(c) = stay { best = c } else {
        for (c, &m) in self.masks.iter().enumerate() {
            if m & (m - 1) != 0 {
                let mut s = self.score[c] + if m >> top & 1 == 1 { bonus } else { 0.0 };
                if self.litw > 0.0 { s += self.litw * crate::logic::ones(m).map(|v| self.lit[c * self.size + v]).sum::<f32>(); }
                let s = s / m.count_ones() as f32;
                if s > bs { (best, bs) = (c, s); }
            }
        } }
        let m = *self.masks.get(best)?;
        let mut value = m.trailing_zeros() as usize;
        if self.k_val == 1 { value = crate::logic::ones(m).max_by(|&a, &b| self.lit[best * self.size + a].total_cmp(&self.lit[best * self.size + b]))?; }
        if self.k_val == 2 { value = crate::logic::ones(m).max_by(|&a, &b| self.value[a].total_cmp(&self.value[b]))?; }
        if stay.is_none() && self.k_house > 0 && (m.count_ones() > 2 || self.k_house > 1) {
            for h in &self.houses {
                let (mut a, mut b, mut c) = (0, 0, 0);
                for &i in h { let m = self.masks[i]; c |= b & m; b |= a & m; a |= m; }
                let two = b & !c;
                if two != 0 { for &i in h { let m = self.masks[i] & two; if m != 0 {
                    for v in crate::logic::ones(m) {
                        let s = (self.score[i] + if self.k_house > 1 { self.litw * 2.0 * self.lit[i * self.size + v] + if v == top { bonus } else { 0.0 } } else { 0.0 }) * 0.5;
                        if s > bs { (best, bs, value) = (i, s, v); }
                    }
                } } }
            }
        }
        Some(self.vars[best].is(value as i64 + 1))
    }

    fn see(&mut self, event: Event) {
        match event {
            Event::Try(lit) => self.last = lit.assignment().filter(|a| a.0.index() < self.vars.len()).map(|(v, x)| (v.index(), x as usize - 1)),
            Event::Refute(lit) => { self.last = (!lit).assignment().filter(|a| a.0.index() < self.vars.len()).map(|(v, x)| (v.index(), x as usize - 1)); self.stay = self.last.map(|l| l.0); }
            Event::Clash { var, .. } => {
                if let Some((c, v)) = self.last { self.score[c] += self.inc; self.value[v] += self.inc; self.lit[c * self.size + v] += self.inc; }
                if let Some(v) = var.filter(|v| v.index() < self.vars.len()) { self.score[v.index()] += self.inc * self.k_empt; }
                self.inc *= self.decay;
                if self.inc > 1e20 { for s in self.score.iter_mut().chain(&mut self.value).chain(&mut self.lit) { *s *= 1e-20; } self.inc *= 1e-20; }
            }
            _ => {}
        }
    }
}

impl PuzzleModel {
    pub(crate) fn guided(&self) -> Search<'_> {
        if knob("G", 1) == 0 { return self.model.search(); }
        let (shape, size) = (self.shape(), self.shape().size());
        let mut score = vec![0.0; shape.cell_count()];
        for (_, cells) in &self.facts.houses { for &c in cells { score[shape.index(c)] += size as f32; } }
        for f in self.facts.stated() {
            let cells = f.cells();
            let w = match f { Fact::Sum(_) | Fact::Sets(..) => (2 * size).saturating_sub(cells.len()).max(size), Fact::Pair(..) => knob("PAIR", 4) as usize, _ => cells.len() };
            for c in cells { score[shape.index(c)] += w as f32; }
        }
        for h in &self.facts.implied().sums { for &(c, _) in &h.sum.terms { score[shape.index(c)] += knob("IMP", 40) as f32 / h.sum.terms.len() as f32; } }
        let init = knob("INIT", 100) as f32 / 100.0;
        score.iter_mut().for_each(|s| *s *= init);
        let g = Rc::new(RefCell::new(Guide {
            vars: self.cells.clone(), houses: self.facts.houses.iter().map(|h| h.1.iter().map(|&c| shape.index(c)).collect()).collect(),
            score, lit: vec![0.0; size * size * size], value: vec![0.0; size], size, masks: vec![0; size * size], last: None, stay: None, inc: 1.0,
            decay: 1.0 + 1.0 / knob("DECAY", 20000) as f32, bonus: knob("BONUS", 20) as f32 / 100.0, litw: knob("LITW", 0) as f32 / 100.0,
            k_stay: knob("STAY", 1), k_house: knob("HOUSE", 1), k_val: knob("VAL", 0), k_empt: knob("EMPT", 0) as f32 / 100.0,
        }));
        let h = g.clone();
        let r = knob("RESTART", 0) as u64;
        self.model.search().restarts(if r == 0 { Restarts::Never } else { Restarts::Geometric(r) }).branch_with(move |d| g.borrow_mut().choose(d)).observe(move |e, _| h.borrow_mut().see(e))
    }
}
