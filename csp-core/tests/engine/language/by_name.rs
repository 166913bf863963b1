//! What the binding to another language needs: calls by name, and answers in place of panics.

use csp_core::{Formula, Mistake, prelude::*};

fn list(vars: &[Var]) -> Formula {
    Formula::List(vars.iter().map(|var| Formula::Term(var.into())).collect())
}

#[test]
fn a_call_by_name_is_the_call_in_rust_and_reads_back_from_its_text() {
    let mut model = Model::new();
    let xs = model.vars(4, 0..4);
    let called = Formula::call("circuit", [list(&xs)]).unwrap();
    let text = called.text().unwrap();
    assert_eq!(Formula::Condition(circuit(&xs)).text().unwrap(), text);
    let Ok(Formula::Condition(tour)) = Formula::parse(&text) else { panic!("{text}") };
    model.post(tour);
    assert_eq!(model.count(), 6);

    for (name, arguments) in [("inverse", vec![list(&xs), list(&xs[1..])]), ("circus", vec![])] {
        let mistake = Formula::call(name, arguments).unwrap_err();
        assert!(mistake.to_string().contains(name), "{mistake}");
    }
    assert!(Formula::Condition(predicate(&xs, |_| true)).text().is_none());
}

#[test]
fn a_table_with_no_tuples_is_loaded() {
    let mut model = Model::new();
    let x = model.var(0..4);
    model.post(forbidden([x], Vec::<[i64; 1]>::new()));
    assert_eq!(super::reloaded(&model).count(), 4);
}

#[test]
fn floored_division_leaves_less_than_the_divisor_and_of_its_sign() {
    for xs in [-7..=7, 0..=7, -7..=0] {
        for ys in [-3..=3, 0..=3, -3..=0] {
            let mut model = Model::new();
            let (x, y) = (model.var(xs.clone()), model.var(ys));
            for divisor in [Expr::from(y), 3.into(), (-2).into()] {
                let parts = [model.div_floor(x, &divisor), model.mod_floor(x, &divisor)];
                for solution in model.solutions() {
                    let (a, b) = (solution.value(x), solution.value(&divisor));
                    let down = (b != 0).then(|| (a as f64 / b as f64).floor() as i64);
                    let expected = [down, down.map(|it| a - it * b)].map(|it| it.map(i128::from));
                    assert_eq!(
                        parts.each_ref().map(|it| solution.try_value(it).unwrap()),
                        expected
                    );
                }
            }
        }
    }
}

#[test]
fn a_strangers_variable_is_a_mistake_and_no_panic() {
    let (mut model, mut other) = (Model::new(), Model::new());
    let (x, stranger) = (model.var(1..=4), other.var(1..=4));
    assert_eq!(model.bounds(3 - 2 * x), Ok((-5, 1)));
    assert_eq!(model.bounds(x + stranger), Err(Mistake::ForeignVariable));
    assert_eq!(model.validate(&less(x, stranger)), Err(Mistake::ForeignVariable));
    assert_eq!(model.solve().unwrap().try_value(stranger), Err(Mistake::ForeignVariable));
}

#[test]
fn a_sum_that_is_doubled_stays_narrow_once_collected() {
    let mut model = Model::new();
    let x = model.var([-3]);
    let doubled = (0..40).fold(abs(x) + 2 * x, |sum, _| (&sum + &sum).collected());
    assert_eq!((doubled.width(), model.solve().unwrap().value(&doubled)), (2, -3 << 40));
}

#[test]
fn a_huge_constant_beside_an_expression_is_data_or_else_a_mistake() {
    let mut model = Model::new();
    let [x, y] = model.array(0..64);
    assert_eq!(model.try_post(minimum([x * y], i64::MIN)), Err(Mistake::TooLarge));
    model.prefer(csp_core::value_set([x * y], 0, [1 << 62]), 1);
    assert_eq!(model.minimize(0).unwrap().value(x * y), 62);
}
