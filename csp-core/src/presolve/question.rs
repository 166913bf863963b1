//! What presolve is told of a question, and what it hands the search.

use std::borrow::Cow;

use super::encode::Encoder;
use super::flatten::Flattener;
use super::postsolve::Postsolve;
use super::probing::probe;
use super::reductions::reduce;
use super::working::{Interests, WorkingModel};
use crate::language::{Expr, Ranges};
use crate::lowering::ConstraintId;
use crate::model::{Model, Solution};
use crate::terms::{Lit, View};
use crate::tuning::IS_COMPACT;

/// What a question needs to be left as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Keeps {
    /// Each variable, under its own number: the user's callbacks read the domains.
    #[default]
    Variables,
    /// Every solution.
    Solutions,
    /// Some solution, and a best one, for each value of the views that are observed.
    OneSolution,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Question<'q> {
    /// Each has been checked against the model. A solution must give each a value.
    pub(crate) objectives: &'q [Expr],
    pub(crate) keeps: Keeps,
    pub(crate) interests: Interests<'q>,
}

/// A flat model that answers a question for the user's.
pub(crate) struct Presolved<'m> {
    user: &'m Model,
    /// The variables that stand for none of the user's are helpers, and must not add to a count.
    pub(crate) model: Cow<'m, Model>,
    /// Linear.
    pub(crate) objectives: Vec<Expr>,
    way_back: WayBack,
}

enum WayBack {
    /// The model is the user's own.
    Identity,
    /// For each constraint, the user's that it came from. The user's variables come first.
    Flattened(Vec<Option<ConstraintId>>),
    Reduced(Postsolve),
}

pub(crate) fn presolve<'m>(user: &'m Model, question: Question) -> Presolved<'m> {
    let Question { objectives, keeps, .. } = question;
    if !IS_COMPACT
        && keeps != Keeps::Variables
        && let Some(reduced) = reduced(user, question)
    {
        return reduced;
    }
    flattened(user, objectives, Flattener::post_all)
}

/// For a search by plain checks, which would try every value of a helper: only objectives get any.
pub(crate) fn as_written<'m>(user: &'m Model, objectives: &[Expr]) -> Presolved<'m> {
    flattened(user, objectives, Flattener::post_whole)
}

fn flattened<'m>(
    user: &'m Model,
    objectives: &[Expr],
    post: fn(&mut Flattener, &Model),
) -> Presolved<'m> {
    if user.is_flat && objectives.iter().all(Expr::is_linear) {
        let (model, objectives) = (Cow::Borrowed(user), objectives.to_vec());
        return Presolved { user, model, objectives, way_back: WayBack::Identity };
    }
    let mut flattener = Flattener::new(user);
    post(&mut flattener, user);
    let objectives = objectives.iter().map(|objective| flattener.objective(objective)).collect();
    let (mut model, origins) = flattener.finish();
    model.preferences.clone_from(&user.preferences);
    Presolved { user, model: Cow::Owned(model), objectives, way_back: WayBack::Flattened(origins) }
}

/// `None` in the rare case that substitution makes a number too large.
fn reduced<'m>(user: &'m Model, question: Question) -> Option<Presolved<'m>> {
    let Question { objectives, keeps, interests } = question;
    let (mut working, empty) =
        WorkingModel::load(user, objectives, interests, keeps == Keeps::Solutions);
    reduce(&mut working, probe);

    let WorkingModel { variables, rows, objectives, definitions, .. } = working;
    let mut encoder = Encoder::new(empty, variables, definitions);
    let objectives = objectives.iter().map(|objective| {
        let terms = objective.terms.iter().map(|&term| encoder.view(term));
        (terms.sum::<Expr>() + objective.constant).merged()
    });
    let objectives: Vec<_> = objectives.collect();
    encoder.post_rows(&rows);
    drop(rows);
    interests.observed.iter().chain(interests.branched).for_each(|&view| _ = encoder.view(view));
    if keeps == Keeps::Solutions {
        // Helpers do not tell solutions apart, so a variable that only a helper decides must stay.
        for var in user.variables() {
            if encoder.variables.affine(var.into()).view.var.slot() > user.variables().len() {
                encoder.view(var.into());
            }
        }
    }
    let (mut model, postsolve) = encoder.finish()?;
    model.preferences.clone_from(&user.preferences);
    let fits = objectives.iter().all(|objective| model.of_expr(objective).is_ok());
    fits.then(|| Presolved {
        user,
        model: Cow::Owned(model),
        objectives,
        way_back: WayBack::Reduced(postsolve),
    })
}

impl Presolved<'_> {
    /// What stands for one of the user's views. It may be a constant if the view was not observed.
    pub(crate) fn view(&self, view: View) -> View {
        if let WayBack::Reduced(postsolve) = &self.way_back { postsolve.view(view) } else { view }
    }

    /// What stands for one of the user's literals. It may be true if that was not observed.
    pub(crate) fn lit(&self, lit: Lit) -> Lit {
        if let WayBack::Reduced(postsolve) = &self.way_back { postsolve.lit(lit) } else { lit }
    }

    /// The user's solution, from the values of the variables by their slots.
    pub(crate) fn postsolve(&self, values: &[i64]) -> Solution {
        let count = self.user.variables().len();
        match &self.way_back {
            WayBack::Reduced(postsolve) => self.user.solution(postsolve.values(values).take(count)),
            _ => self.user.solution(values[1..=count].iter().copied()),
        }
    }

    /// The user's constraint behind one that is searched, if there is one. It is only known where
    /// the question [keeps the variables](Keeps::Variables), as one that is watched does.
    pub(crate) fn origin(&self, constraint: ConstraintId) -> Option<ConstraintId> {
        match &self.way_back {
            WayBack::Identity => Some(constraint),
            WayBack::Flattened(origins) => origins[constraint.index()],
            WayBack::Reduced(_) => None,
        }
    }
}

impl Model {
    /// The same problem with nothing nested, as the search sees it before presolve. Its first
    /// variables are this model's, and the others are helpers: count it `distinct_on` the first.
    pub fn flattened(&self) -> Self {
        presolve(self, Question::default()).model.into_owned()
    }
}
