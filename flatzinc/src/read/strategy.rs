//! The annotations of the solve item. Any of them may be ignored without making an answer wrong.

use csp_core::{Restarts, ValueOrder, VarOrder};

use super::call::constant;
use super::value::Value;
use crate::problem::{Strategy, Term};

impl Strategy {
    /// Takes in some annotations, and names the first thing in them that is not understood.
    pub(super) fn extend<'s>(&mut self, annotations: &[Value<'s>]) -> Option<&'s str> {
        let ignored = annotations.iter().map(|annotation| match annotation {
            Value::Annotation(name, arguments) => self.add(name, arguments),
            _ => None,
        });
        ignored.fold(None, Option::or)
    }

    fn add<'s>(&mut self, name: &'s str, arguments: &[Value<'s>]) -> Option<&'s str> {
        use Value::{Annotation, List, Terms};
        let scale = match arguments.last() {
            Some(&Value::Term(Term::Constant(scale))) => scale.unsigned_abs(),
            _ => 1,
        };
        match (name, arguments) {
            ("seq_search" | "warm_start_array", [List(inner)]) => return self.extend(inner),
            ("seq_search" | "warm_start_array", [Terms(_)]) => {}
            (
                "int_search" | "bool_search",
                [Terms(terms), Annotation(pick, _), Annotation(split, _), ..],
            ) => {
                let (var, value) = (var_order(pick), value_order(split));
                self.phases.push((
                    terms.clone(),
                    var.unwrap_or_default(),
                    value.unwrap_or_default(),
                ));
                return var.map_or(Some(*pick), |_| value.is_none().then_some(*split));
            }
            ("warm_start", [Terms(terms), Terms(values)]) => {
                let pairs = terms.iter().zip(values.iter());
                self.hints
                    .extend(pairs.filter_map(|(&term, &value)| Some((term, constant(value)?))));
            }
            ("restart_none", _) => self.restarts = Some(Restarts::Never),
            ("restart_geometric", _) => self.restarts = Some(Restarts::Geometric(scale)),
            // Luby's cutoffs grow slowly, and unlike a constant one they keep the search complete.
            ("restart_luby" | "restart_linear" | "restart_constant", _) => {
                self.restarts = Some(Restarts::Luby(scale));
            }
            _ => return Some(name),
        }
        None
    }
}

fn var_order(name: &str) -> Option<VarOrder> {
    Some(match name {
        "input_order" => VarOrder::Input,
        "first_fail" | "most_constrained" => VarOrder::SmallestDomain,
        "anti_first_fail" => VarOrder::LargestDomain,
        "smallest" => VarOrder::SmallestMin,
        "largest" => VarOrder::LargestMax,
        "occurrence" => VarOrder::Degree,
        "max_regret" => VarOrder::MaxRegret,
        "dom_w_deg" | "impact" => VarOrder::FailFirst,
        "random" | "random_order" => VarOrder::Random,
        _ => return None,
    })
}

fn value_order(name: &str) -> Option<ValueOrder> {
    Some(match name {
        "indomain" | "indomain_min" => ValueOrder::Min,
        "indomain_max" => ValueOrder::Max,
        "indomain_middle" => ValueOrder::Middle,
        "indomain_median" | "outdomain_median" => ValueOrder::Median,
        "indomain_random" | "indomain_split_random" | "outdomain_random" => ValueOrder::Random,
        "indomain_split" | "indomain_interval" => ValueOrder::Split,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        "outdomain_min" => ValueOrder::NotMin,
        "outdomain_max" => ValueOrder::NotMax,
        _ => return None,
    })
}
