//! Bins and their items, whose layout is shared by the rules about them.

use csp_core::{Bins, Item, Model};
use pyo3::prelude::*;

use super::classes::{Object, object};
use super::store::{Origin, Store};
use super::term::Value;
use crate::errors::{ModelError, guarded_by};

/// A `csp_core.Item`.
#[derive(FromPyObject)]
pub struct Described<'py> {
    size: u32,
    time: Option<Object<'py>>,
    spans: Option<Vec<(usize, usize)>>,
    remaining: Option<Vec<Vec<u32>>>,
    among: Option<Vec<usize>>,
    parts: usize,
    kind: u32,
    owner: Option<u32>,
}

impl Described<'_> {
    fn item(self, origin: &mut Origin) -> PyResult<Item> {
        let item = Item::new(self.size).in_parts(self.parts).class(self.kind);
        let item = match (self.time.map(|time| origin.var(&time)).transpose()?, self.spans) {
            (Some(time), Some(spans)) => {
                item.during(time, spans.into_iter().map(|(start, end)| start..end).collect())
            }
            (Some(time), None) => item.at(time),
            (None, None) => item,
            (None, Some(_)) => return Err(ModelError::new_err("an item with spans needs a time")),
        };
        let item = self.remaining.into_iter().fold(item, |item, it| item.dwindling(it.into()));
        Ok(self.owner.into_iter().fold(self.among.into_iter().fold(item, Item::among), Item::owner))
    }
}

/// The data of a `csp_core.Bins`.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Packed(csp_core::Packed, Origin);

/// For each item, the bin of each of its parts, and the amount if it may be divided.
type Parts<'py> = Vec<Vec<(Object<'py>, Option<Object<'py>>)>>;

/// Adds the variables of some items, to bins that have a row of capacities for each period.
#[pyfunction]
pub fn pack<'py>(
    store: &Bound<'py, Store>,
    capacities: Vec<Vec<u32>>,
    items: Vec<Described>,
) -> PyResult<(Packed, Parts<'py>)> {
    let mut origin = Origin::of(store);
    let items = items.into_iter().map(|it| it.item(&mut origin)).collect::<PyResult<Vec<_>>>()?;
    let mut copy = Model::clone(&store.get().snapshot().model);
    let fill = || {
        let count = capacities.first().map_or(0, Vec::len);
        let mut bins = Bins::new(capacities.len(), count, |period, bin| capacities[period][bin]);
        let parts: Vec<_> = items.into_iter().map(|item| bins.add(&mut copy, item)).collect();
        (bins.finish(&mut copy), parts)
    };
    let (packed, parts) = guarded_by(fill, ModelError::new_err)?;
    store.get().change(&origin, |model| Ok(std::mem::replace(model, copy)))?;
    let var = |var| object(store.py(), Value::Var(var), Origin::of(store));
    let part = |it: csp_core::Part| Ok((var(it.bin)?, it.amount.map(var).transpose()?));
    let parts = parts.into_iter().map(|parts| parts.into_iter().map(part).collect());
    Ok((Packed(packed, Origin::of(store)), parts.collect::<PyResult<_>>()?))
}

#[pymethods]
impl Packed {
    fn rule<'py>(&self, name: &str, about: &Object<'py>) -> PyResult<Object<'py>> {
        let condition = match name {
            "within_capacity" => self.0.within_capacity(),
            "unmixed" => self.0.unmixed(),
            "unused" => self.0.unused(),
            "alone" => self.0.alone(about.extract::<Vec<_>>()?),
            "closed" => self.0.closed(about.extract::<Vec<_>>()?),
            "zoned" => {
                let zones: Vec<usize> = about.extract()?;
                self.0.zoned(|bin| zones.get(bin))
            }
            _ => {
                let (items, most): (Vec<_>, _) = about.extract()?;
                self.0.uncrowded(items, most)
            }
        };
        object(about.py(), Value::Condition(condition), self.1.clone())
    }
}
