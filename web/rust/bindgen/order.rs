//! Puts a module's functions in the order that compresses best.
//!
//! The instances of a generic function are nearly alike. Side by side, they make the whole about 7%
//! smaller with gzip than in the order of size that `wasm-bindgen` leaves.

use std::cmp::Reverse;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, Operator, Parser,
    Payload, TypeRef,
};

use crate::likeness;

/// An index below this takes one byte.
const SHORT_INDICES: usize = 128;

/// The same module, less its custom sections.
pub fn reordered(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut ordered = Module::new();
    Order::new(module)?.parse_core_module(&mut ordered, Parser::new(0), module)?;
    Ok(ordered.finish())
}

struct Order {
    /// The module's own functions in their new order, each as its old place among them.
    places: Vec<usize>,
    /// For each old index of a function. Imports come first, and keep theirs.
    indices: Vec<u32>,
}

impl Order {
    fn new(module: &[u8]) -> Result<Self, Error> {
        let (mut imports, mut bodies) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => bodies.push(body),
                _ => {}
            }
        }
        let (calls, mut places) = (calls(&bodies, imports)?, Vec::from_iter(0..bodies.len()));
        places.sort_by_key(|&place| Reverse(calls[imports + place]));
        let rest = places.split_off(SHORT_INDICES.saturating_sub(imports).min(places.len()));
        let code = Vec::from_iter(rest.iter().map(|&place| bodies[place].as_bytes()));
        places.extend(likeness::order(&code).into_iter().map(|at| rest[at]));

        let mut indices = Vec::from_iter(0..calls.len() as u32);
        for (new, &old) in places.iter().enumerate() {
            indices[imports + old] = (imports + new) as u32;
        }
        Ok(Self { places, indices })
    }
}

/// For each index of a function, how many places call it.
fn calls(bodies: &[FunctionBody], imports: usize) -> Result<Vec<usize>, Error> {
    let mut calls = vec![0; imports + bodies.len()];
    for body in bodies {
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index } = operator? {
                calls[function_index as usize] += 1;
            }
        }
    }
    Ok(calls)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.places {
            functions.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let places = self.places.clone();
        places.into_iter().try_for_each(|at| self.parse_function_body(code, bodies[at].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
