//! A model that Python's threads share. A search takes a snapshot, and a change copies on write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use csp_core::{Mistake, Model};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{ModelError, refusal};

/// The data of a `csp_core.Model`.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Store {
    /// The same for a model, its copies and its pickles, which share variables.
    #[pyo3(get)]
    pub family: u64,
    /// Of two in a family, the later has the variables of both, if either has.
    serial: u64,
    state: Mutex<State>,
}

#[derive(Clone)]
pub struct State {
    pub model: Arc<Model>,
    pub calls_python: bool,
}

/// What a term's variables belong to, and whether it has a Python function inside.
#[derive(Default)]
pub struct Origin {
    pub store: Option<Py<Store>>,
    pub calls_python: bool,
}

impl Clone for Origin {
    fn clone(&self) -> Self {
        let store = self.store.as_ref().map(|store| Python::attach(|py| store.clone_ref(py)));
        Self { store, calls_python: self.calls_python }
    }
}

impl Origin {
    pub fn of(store: &Bound<Store>) -> Self {
        Self { store: Some(store.clone().unbind()), calls_python: false }
    }

    pub fn join(&mut self, other: &Self) -> PyResult<()> {
        self.calls_python |= other.calls_python;
        if let Some(own) = &self.store {
            other.check(own.get().family)?;
        }
        let serial = |origin: &Self| origin.store.as_ref().map(|store| store.get().serial);
        if serial(other) > serial(self) {
            self.store = other.clone().store;
        }
        Ok(())
    }

    pub fn check(&self, family: u64) -> PyResult<()> {
        let is_own = self.store.as_ref().is_none_or(|store| store.get().family == family);
        if is_own { Ok(()) } else { Err(refusal(Mistake::ForeignVariable)) }
    }

    pub fn model(&self) -> Arc<Model> {
        self.store.as_ref().map_or_else(Arc::default, |store| store.get().snapshot().model)
    }
}

impl Store {
    fn with(family: u64, model: Model, calls_python: bool) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let state = Mutex::new(State { model: Arc::new(model), calls_python });
        Self { family, serial: MADE.fetch_add(1, Relaxed), state }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> State {
        self.lock().clone()
    }

    /// Adds terms of this origin to the model. The change must not call Python.
    pub fn change<T>(
        &self,
        origin: &Origin,
        change: impl FnOnce(&mut Model) -> Result<T, Mistake>,
    ) -> PyResult<T> {
        origin.check(self.family)?;
        let mut state = self.lock();
        let result = change(Arc::make_mut(&mut state.model)).map_err(refusal)?;
        state.calls_python |= origin.calls_python;
        Ok(result)
    }
}

#[pymethods]
impl Store {
    #[new]
    #[pyo3(signature = (family, saved = None))]
    fn new(family: u64, saved: Option<&str>) -> PyResult<Self> {
        let model = saved.map(serde_json::from_str).transpose();
        let model = model.map_err(|error| ModelError::new_err(format!("not a model: {error}")))?;
        Ok(Self::with(family, model.unwrap_or_default(), false))
    }

    fn copy(&self) -> Self {
        let State { model, calls_python } = self.snapshot();
        Self::with(self.family, Model::clone(&model), calls_python)
    }

    fn saved(&self) -> PyResult<String> {
        let State { model, calls_python } = self.snapshot();
        if calls_python {
            return Err(ModelError::new_err(
                "a model with a Python function as a constraint cannot be saved or pickled: \
                 state the rule as a `table`, or build the model where it is needed",
            ));
        }
        serde_json::to_string(&*model).map_err(|error| ModelError::new_err(error.to_string()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (u64, String))> {
        Ok((slf.get_type(), (slf.get().family, slf.get().saved()?)))
    }

    fn __str__(&self) -> String {
        self.snapshot().model.to_string()
    }

    /// How many variables, constraints and preferences it has.
    fn sizes(&self) -> (usize, usize, usize) {
        let model = self.snapshot().model;
        (model.variables().len(), model.constraints().len(), model.preferences().len())
    }

    fn variable_names(&self) -> Vec<Option<String>> {
        let model = self.snapshot().model;
        model.variables().map(|var| model.var_name(var).map(String::from)).collect()
    }

    fn constraint_names(&self) -> Vec<Option<String>> {
        let model = self.snapshot().model;
        model.constraints().map(|id| model.constraint_name(id).map(String::from)).collect()
    }
}
