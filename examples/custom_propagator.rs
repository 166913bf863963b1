//! A new constraint with its own propagator, and a puzzle that uses it: in a magic sequence, the
//! number at place `i` says how often `i` occurs in the sequence.

use csp_core::prelude::*;
use csp_core::{Attachment, Builder, Conflict, Constraint, Context, On, Propagator};

/// `value` occurs `times` times among `items`.
#[derive(Clone)]
struct Occurs {
    value: i64,
    items: Vec<View>,
    times: View,
}

impl Constraint for Occurs {
    fn scope(&self) -> Vec<View> {
        [&[self.times], &self.items[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] == values[1..].iter().filter(|&&value| value == self.value).count() as i64
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(self.clone());
    }
}

impl Propagator for Occurs {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.items, On::Domain).watch([self.times], On::Bounds);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let matches = || self.items.iter().map(|item| item.is(self.value));
        let certain = matches().filter(|&lit| cx.truth(lit) == Some(true)).count() as i64;
        let possible = matches().filter(|&lit| cx.truth(lit) != Some(false)).count() as i64;
        cx.set_min(self.times, certain)?;
        cx.set_max(self.times, possible)?;

        // At either extreme, the undecided items all go the same way.
        let all_must = match cx.value(self.times) {
            Some(times) if times == possible => true,
            Some(times) if times == certain => false,
            _ => return Ok(()),
        };
        for lit in matches() {
            if cx.truth(lit).is_none() {
                cx.enforce(if all_must { lit } else { !lit })?;
            }
        }
        Ok(())
    }
}

fn magic_sequences(length: usize) -> Vec<Vec<i64>> {
    let mut model = Model::new();
    let items: Vec<View> = model.vars(length, 0..length).iter().map(View::from).collect();
    for (value, &times) in (0..).zip(&items) {
        model.post(Occurs { value, items: items.clone(), times });
    }
    model.solutions().map(|solution| solution.values(&items)).collect()
}

fn main() {
    println!("{:?}", magic_sequences(10));
}

#[test]
fn the_propagator_agrees_with_the_check() -> Result<(), csp_core::Discrepancy> {
    let audit = csp_core::Audit::new().domain_consistent();
    audit.run(|case| Occurs { value: case.number(0..=2), items: case.views(), times: case.view() })
}

#[test]
fn the_sequences_are_the_known_ones() {
    assert_eq!(magic_sequences(10), [[6, 2, 1, 0, 0, 0, 1, 0, 0, 0]]);
    assert_eq!([3, 4, 5, 6, 7].map(|length| magic_sequences(length).len()), [0, 2, 1, 0, 1]);
}
