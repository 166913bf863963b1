//! The variables while they are being replaced by one another: a union-find whose links are forms.
//!
//! A root is a variable that nothing has replaced. Only a root's domain counts, and it is never
//! empty. Only a root is ever replaced, and never by a form on itself, so there can be no cycle.

use std::cell::Cell;

use super::form::{Form, Reading};
use crate::problem::{Id, Term, Variable};
use crate::set::{NO_MAX, NO_MIN, Set};

/// No link may make a scale or an offset larger than this, so following links cannot overflow.
const LARGEST_LINK: i128 = 1 << 40;

pub struct Variables {
    declared: Vec<Variable>,
    links: Vec<Cell<Form>>,
    /// For each root, the largest scale and the largest offset of a form on it.
    reach: Vec<(i64, i64)>,
    pub infeasible: bool,
}

impl Variables {
    pub fn new(mut declared: Vec<Variable>) -> Self {
        let mut infeasible = false;
        for variable in declared.iter_mut().filter(|variable| variable.domain.runs().is_empty()) {
            (infeasible, variable.domain) = (true, Set::only(0));
        }
        let links = (0..declared.len() as Id).map(|id| Form::of(id, Reading::Value).into());
        Self { links: links.collect(), reach: vec![(1, 0); declared.len()], declared, infeasible }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.declared.len() as Id
    }

    pub fn declared(&self, id: Id) -> &Variable {
        &self.declared[id as usize]
    }

    pub fn is_root(&self, id: Id) -> bool {
        self.links[id as usize].get().root() == Some(id)
    }

    pub fn domain(&self, root: Id) -> &Set {
        &self.declared(root).domain
    }

    pub fn root_bounds(&self, root: Id) -> (i64, i64) {
        self.domain(root).bounds().expect("a domain is never empty")
    }

    /// A term as a form on a root.
    pub fn form(&self, term: Term) -> Form {
        match term {
            Term::Constant(value) => Form::constant(value),
            Term::Variable(id) => self.simplified(self.followed(id)),
            Term::Negation(id) => !self.simplified(self.followed(id)),
        }
    }

    /// The least and greatest value of a form, each if it has one.
    pub fn bounds(&self, form: Form) -> [Option<i128>; 2] {
        let (min, max) = form.scaled_root().map_or((0, 1), |root| self.root_bounds(root));
        let image = |end: i64| {
            let value = i128::from(form.scale) * i128::from(end) + i128::from(form.offset);
            (end != NO_MIN && end != NO_MAX).then_some(value)
        };
        if form.scale < 0 { [image(max), image(min)] } else { [image(min), image(max)] }
    }

    /// The same form, as a constant if the domain decides it, and with no test on a Boolean.
    pub fn simplified(&self, form: Form) -> Form {
        let Some(root) = form.root() else { return form };
        let (min, max) = self.root_bounds(root);
        let (passes, fails) = (Form::truth(true), Form::truth(false));
        let base = match form.base.reading {
            Reading::Value if min == max => Form::constant(min),
            Reading::Value => return form,
            Reading::Is(value) if !self.domain(root).contains(value) => fails,
            Reading::Is(_) if min == max => passes,
            Reading::AtMost(value) if value < min => fails,
            Reading::AtMost(value) if value >= max => passes,
            _ if max.abs_diff(min) > 1 || min.unsigned_abs() > 1 << 10 => return form,
            Reading::Is(value) if value == max => Form::of(root, Reading::Value).affine(1, -min),
            _ => Form::of(root, Reading::Value).affine(-1, max),
        };
        base.checked_affine(form.scale, form.offset).unwrap_or(form)
    }

    /// The truth of a form being in a set, if a form can say it.
    pub fn membership(&self, form: Form, set: &Set) -> Option<Form> {
        let Some(root) = form.scaled_root() else {
            return Some(form.judged(|value| set.contains(value)));
        };
        let wanted = form.preimage(set);
        let [inside, outside] =
            [&wanted, &wanted.complement()].map(|set| self.domain(root).intersection(set).bounds());
        let truth = match (inside, outside) {
            (None, _) | (_, None) => Form::truth(inside.is_some()),
            (Some((min, max)), _) if min == max => Form::of(root, Reading::Is(min)),
            (_, Some((min, max))) if min == max => !Form::of(root, Reading::Is(min)),
            (Some((_, max)), Some((min, _))) if max < min => Form::of(root, Reading::AtMost(max)),
            (Some((min, _)), Some((_, max))) if max < min => !Form::of(root, Reading::AtMost(max)),
            _ => return None,
        };
        Some(self.simplified(truth))
    }

    /// Keeps a form within a set.
    pub fn restrict(&mut self, form: Form, set: &Set) {
        let Some(root) = form.root() else { return self.infeasible |= !set.contains(form.offset) };
        let domain = &mut self.declared[root as usize].domain;
        let allowed = form.preimage(set);
        match allowed.complement().runs() {
            few @ ([] | [_] | [_, _]) => few.iter().for_each(|&(min, max)| domain.remove(min, max)),
            _ => *domain = domain.intersection(&allowed),
        }
        if domain.runs().is_empty() {
            (self.infeasible, *domain) = (true, Set::only(0));
        }
    }

    /// Makes two forms equal by replacing the root of the first, if that is exact.
    pub fn replace(&mut self, form: Form, by: Form) -> bool {
        let Some(root) = form.scaled_root().filter(|&root| by.root().is_some_and(|it| it != root))
        else {
            return false;
        };
        let offset = by.offset - form.offset;
        if by.scale % form.scale != 0 || offset % form.scale != 0 {
            return false;
        }
        let link = Form { scale: by.scale / form.scale, offset: offset / form.scale, ..by };
        let (scale, offset) = self.reach[root as usize];
        let offset = i128::from(scale) * i128::from(link.offset.abs()) + i128::from(offset);
        let scale = i128::from(scale) * i128::from(link.scale.abs());
        if scale.max(offset) > LARGEST_LINK {
            return false;
        }
        let reach = &mut self.reach[link.base.root as usize];
        *reach = (reach.0.max(scale as i64), reach.1.max(offset as i64));
        let domain = std::mem::take(&mut self.declared[root as usize].domain);
        self.links[root as usize].set(link);
        self.restrict(link, &domain);
        true
    }

    /// Makes two forms equal by replacing either root: the later one if it can be.
    pub fn unify(&mut self, a: Form, b: Form) -> bool {
        let (earlier, later) = if a.base.root < b.base.root { (a, b) } else { (b, a) };
        self.replace(later, earlier) || self.replace(earlier, later)
    }

    /// Follows a variable's links to a root, and shortens them on the way back.
    fn followed(&self, id: Id) -> Form {
        let link = |id: Id| &self.links[id as usize];
        let (mut passed, mut last) = (Vec::new(), id);
        while let Some(next) = link(last).get().root().filter(|&next| !self.is_root(next)) {
            passed.push(std::mem::replace(&mut last, next));
        }
        passed.into_iter().rfold(link(last).get(), |inner, id| {
            link(id).update(|form| form.after(inner));
            link(id).get()
        })
    }
}
