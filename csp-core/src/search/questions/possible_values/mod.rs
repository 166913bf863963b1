//! The values that occur in some solution: global domain consistency, by probing with complete
//! search. Each solution supports a value of every view, and each refutation narrows later queries.

mod leads;
mod steering;
mod supports;
mod survey;

use super::search::Search;
use crate::language::Variable;
use crate::search::answers::PossibleValues;
use crate::terms::View;
pub use leads::{Leads, Symmetry};
use supports::Supports;
use survey::{Listener, Survey};

impl Search<'_> {
    /// For each view, exactly the values that it has in some solution.
    ///
    /// ```
    /// # use csp_core::prelude::*;
    /// let mut model = Model::new();
    /// let [x, y] = model.array(1..=6);
    /// model.post(times(x, y, 12));
    /// assert_eq!(model.search().possible_values([x]).values, [[2, 3, 4, 6]]);
    /// ```
    #[track_caller]
    pub fn possible_values(&mut self, views: impl IntoIterator<Item: Variable>) -> PossibleValues {
        self.survey(views.into_iter().map(Variable::into_view).collect(), None, None)
    }

    /// The same, from a head start. The listener hears on the calling thread whenever more is known.
    ///
    /// ```
    /// # use csp_core::{Leads, Symmetry, prelude::*};
    /// let mut model = Model::new();
    /// let [x, y] = model.array(1..=6);
    /// model.post(times(x, y, 12));
    /// let exchange = Symmetry { places: vec![1, 0], swaps: vec![], is_certain: true };
    /// let mut leads = Leads { solutions: vec![vec![2, 6], vec![5, 5]], symmetries: vec![exchange] };
    /// let found = model.search().possible_values_from([x, y], &mut leads, |_| {});
    /// assert_eq!(found.values[1], [2, 3, 4, 6]);
    /// ```
    #[track_caller]
    pub fn possible_values_from(
        &mut self,
        views: impl IntoIterator<Item: Variable>,
        leads: &mut Leads,
        mut listener: impl FnMut(&PossibleValues),
    ) -> PossibleValues {
        let views: Vec<View> = views.into_iter().map(Variable::into_view).collect();
        let mut places = leads.symmetries.iter().flat_map(|symmetry| &symmetry.places);
        assert!(places.all(|&place| place < views.len()), "a symmetry has a place with no view");
        self.survey(views, Some(leads), Some(&mut listener))
    }

    #[track_caller]
    fn survey(
        &mut self,
        views: Vec<View>,
        leads: Option<&mut Leads>,
        listener: Option<&mut Listener>,
    ) -> PossibleValues {
        for &view in &views {
            self.model.assert_fits(view);
        }
        let (chosen, budget) = (self.options.steering.chosen.take(), self.limits.start());
        let (answer, found) = self.queries(None, None, |scheduler, callbacks| {
            let symmetries = leads.as_ref().map_or(&[][..], |leads| &leads.symmetries);
            let mut supports = Supports::new(scheduler.task(), &views, symmetries);
            if let Some(leads) = &leads {
                supports.found = Some(Vec::new());
                leads.solutions.iter().for_each(|values| supports.guess(values));
            }
            let survey = Survey::new(supports, &budget);
            let outcome = survey.run(scheduler, callbacks, listener);
            let mut supports = survey.supports();
            (supports.answer(outcome.is_ok(), outcome.err()), supports.found.take())
        });
        self.options.steering.chosen = chosen;
        leads.into_iter().zip(found).for_each(|(leads, found)| leads.solutions.extend(found));
        answer
    }
}
