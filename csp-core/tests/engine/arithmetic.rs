//! Arithmetic that is not linear: audits, Rust's own operators as the oracle, and huge values.

use csp_core::prelude::*;
use csp_core::{Case, Constraint, Discrepancy, MAX_VALUE};

use crate::audit;

type Make = fn(View, View, View) -> Box<dyn Constraint>;
type Compute = fn(i64, i64) -> Option<i64>;

const OPERATIONS: [(Make, Compute); 4] = [
    (|x, y, z| Box::new(times(x, y, z)), i64::checked_mul),
    (|x, y, z| Box::new(divide(x, y, z)), i64::checked_div),
    (|x, y, z| Box::new(modulo(x, y, z)), i64::checked_rem),
    (
        |x, y, z| Box::new(power(x, y, z)),
        |x, n| match n {
            0.. => x.checked_pow(n.try_into().ok()?),
            _ => 1_i64.checked_div(x.saturating_pow((-n).try_into().ok()?)),
        },
    ),
];

fn audit_operation(operation: usize) -> Result<(), Discrepancy> {
    let make = OPERATIONS[operation].0;
    audit(1200).run(|case| make(case.view(), case.view(), case.view()))
}

#[test]
fn times_is_sound() -> Result<(), Discrepancy> {
    audit_operation(0)
}

#[test]
fn divide_is_sound() -> Result<(), Discrepancy> {
    audit_operation(1)
}

#[test]
fn modulo_is_sound() -> Result<(), Discrepancy> {
    audit_operation(2)
}

#[test]
fn power_is_sound() -> Result<(), Discrepancy> {
    audit_operation(3)
}

#[test]
fn absolute_is_sound() -> Result<(), Discrepancy> {
    audit(1200).run(|case| absolute(case.view(), case.view()))
}

#[test]
fn minimum_and_maximum_are_sound() -> Result<(), Discrepancy> {
    audit(600).run(|case| maximum(case.views(), case.view()))?;
    audit(600).run(|case| minimum(case.views(), case.view()))
}

#[test]
fn parity_is_domain_consistent() -> Result<(), Discrepancy> {
    let lit = |case: &mut Case, view: View| {
        [View::is, View::is_not, View::at_most][case.number(0..=2) as usize](
            view,
            case.number(0..=2),
        )
    };
    audit(600).domain_consistent().run(|case| {
        let lits: Vec<_> = case.views().into_iter().map(|view| lit(case, view)).collect();
        parity(lits, case.view().at_least(1))
    })
}

#[test]
fn each_operation_has_exactly_the_solutions_of_rusts() {
    for (make, compute) in OPERATIONS {
        let mut model = Model::new();
        let (x, y, z) = (model.var(-30..=30), model.var(-7..=7), model.var(-130..=130));
        model.post(make(x.into(), y.into(), z.into()));
        let mut found: Vec<_> = model.solutions().map(|it| it.values([x, y, z])).collect();
        found.sort();
        let pairs = (-30..=30).flat_map(|x| (-7..=7).map(move |y| (x, y)));
        let all = pairs.filter_map(|(x, y)| Some(vec![x, y, compute(x, y)?]));
        assert_eq!(found, all.filter(|values| values[2].abs() <= 130).collect::<Vec<_>>());
    }
}

#[test]
fn a_result_is_exact_or_impossible_however_large() {
    let large = [-MAX_VALUE, -(1 << 32), -1_000_000_000, -3, -1, 0, 2, 37, 1 << 32, MAX_VALUE];
    for ((make, compute), x) in OPERATIONS.into_iter().flat_map(|it| large.map(|x| (it, x))) {
        // Rust takes no exponent beyond 32 bits.
        for y in large.into_iter().filter(|y| x.abs() > 1 && *y > -100 || y.abs() < 100) {
            let mut model = Model::new();
            let [a, b, z] = model.array(-MAX_VALUE..=MAX_VALUE);
            model.post(make(a.into(), b.into(), z.into()));
            model.post(a.is(x));
            model.post(b.is(y));
            let found: Vec<_> = model.solutions().map(|solution| solution.value(z)).collect();
            let expected = compute(x, y).filter(|z| z.unsigned_abs() <= MAX_VALUE as u64);
            assert_eq!(found, Vec::from_iter(expected), "{x}, {y}");
        }
    }
}
