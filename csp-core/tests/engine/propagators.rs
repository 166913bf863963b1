//! Every propagator goes through the one audit, and the audit itself through faulty ones.

use csp_core::prelude::*;
use csp_core::{
    Attachment, Audit, Builder, Case, Conflict, Constraint, Context, Discrepancy, On, Propagator,
};

use crate::audit;

const LITERALS: [fn(View, i64) -> Lit; 4] = [View::is, View::is_not, View::at_most, View::at_least];

fn sum(case: &mut Case) -> Expr {
    case.views().into_iter().map(|view| view * case.number(-2..=3)).sum()
}

#[test]
fn linear_equality_is_sound() -> Result<(), Discrepancy> {
    audit(600).run(|case| equal(sum(case), case.view()))
}

#[test]
fn equality_of_two_views_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| equal(case.view(), case.view()))
}

#[test]
fn linear_disequality_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| not_equal(sum(case), case.view()))
}

#[test]
fn orderings_are_domain_consistent() -> Result<(), Discrepancy> {
    let orderings: [fn(Expr, View) -> _; 4] = [less, less_or_equal, greater, greater_or_equal];
    orderings.iter().try_for_each(|order| {
        audit(150).domain_consistent().run(|case| order(sum(case), case.view()))
    })
}

#[test]
fn all_different_is_sound_at_the_weaker_levels() -> Result<(), Discrepancy> {
    [Consistency::Value, Consistency::Counting].into_iter().try_for_each(|level| {
        audit(1200).run(|case| all_different(case.views()).consistency(level))
    })
}

#[test]
fn all_different_by_matching_is_domain_consistent() -> Result<(), Discrepancy> {
    let audit = audit(1500).domain_consistent();
    audit.run(|case| all_different(case.views()).consistency(Consistency::Domain))
}

#[test]
fn table_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| {
        let scope = case.views();
        let count = case.number(0..=4).pow(scope.len() as u32).min(900);
        let tuples: Vec<Vec<_>> =
            (0..count).map(|_| scope.iter().map(|_| case.number(-1..=3)).collect()).collect();
        table(scope, tuples)
    })
}

#[test]
fn element_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(1200).domain_consistent().run(|case| {
        let (index, result) = (case.view(), case.view());
        element(case.views(), index, result)
    })
}

#[test]
fn a_small_predicate_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| {
        let scope = case.views().into_iter().take(3);
        predicate(scope, |values| {
            values.iter().zip(1..).map(|(value, k)| value * k).sum::<i64>() % 3 == 1
        })
    })
}

#[test]
fn literals_are_domain_consistent() -> Result<(), Discrepancy> {
    LITERALS.iter().try_for_each(|lit| {
        audit(600).domain_consistent().run(|case| lit(case.view(), case.number(-4..=4)))
    })
}

/// `a <= b`, with a propagator that prunes `a` to `margin` above `b`'s greatest value.
#[derive(Clone, Copy)]
struct AtMost {
    views: [View; 2],
    margin: i64,
    on: On,
    /// What its explanation claims of `b`, beyond the truth.
    exaggeration: i64,
}

impl Constraint for AtMost {
    fn scope(&self) -> Vec<View> {
        self.views.into()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] <= values[1]
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(*self);
    }
}

impl Propagator for AtMost {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.views, self.on);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let [a, b] = self.views;
        let max = cx.max(b);
        cx.deduce(a.at_most(max + self.margin), |why| why.add(b.at_most(max - self.exaggeration)))
    }
}

#[test]
fn the_audit_catches_each_kind_of_fault() {
    let fault = |audit: Audit, margin, on| {
        audit
            .run(|case| AtMost { views: [case.view(), case.view()], margin, on, exaggeration: 0 })
            .err()
            .map(|e| e.to_string())
    };
    assert_eq!(fault(Audit::new().cases(300), 0, On::Max), None);
    assert!(fault(Audit::new().cases(300), -1, On::Max).unwrap().contains("lose"));
    assert!(fault(Audit::new().cases(300), 1, On::Max).unwrap().contains("accept"));
    assert!(fault(Audit::new().cases(300), 0, On::Min).unwrap().contains("accept"));
    assert!(
        fault(Audit::new().cases(300).bounds_supported(), 0, On::Max).unwrap().contains("leaves")
    );
    for (exaggeration, words) in [(1, "was not true"), (-1, "does not follow")] {
        let lying = |case: &mut Case| AtMost {
            views: [case.view(), case.view()],
            margin: 0,
            on: On::Max,
            exaggeration,
        };
        assert!(Audit::new().cases(300).run(lying).unwrap_err().to_string().contains(words));
    }
    assert!(Audit::new().cases(300).run(|case| predicate(case.views(), |_| true)).is_err());
}

#[test]
fn iff_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| iff(literal(case), literal(case)))
}

fn literal(case: &mut Case) -> Lit {
    LITERALS[case.number(0..=3) as usize](case.view(), case.number(-2..=3))
}

fn literals(case: &mut Case) -> Vec<Lit> {
    (0..case.number(0..=5)).map(|_| literal(case)).collect()
}

#[test]
fn a_clause_is_domain_consistent() -> Result<(), Discrepancy> {
    audit(600).domain_consistent().run(|case| clause(literals(case)))
}

#[test]
fn reified_constraints_are_sound() -> Result<(), Discrepancy> {
    let audit = audit(100);
    let comparisons: [fn(Expr, View) -> _; 4] = [equal, not_equal, less, greater_or_equal];
    for compare in comparisons {
        audit.run(|case| reify(literal(case), compare(sum(case), case.view())))?;
        audit.run(|case| reify(literal(case), compare(case.view().into(), case.view())))?;
    }
    audit.run(|case| reify(literal(case), clause(literals(case))))?;
    audit.run(|case| reify(literal(case), iff(literal(case), literal(case))))?;
    audit.run(|case| reify(literal(case), all_different(case.views())))?;
    audit.run(|case| implies(literal(case), not(literal(case))))
}
