//! Puts a module's functions in order of their names, and then drops the names.
//!
//! gzip looks back only 32 KB, and the instances of a generic function are nearly alike. Side by
//! side, they make the whole about 6% smaller than in the order of size that `wasm-bindgen` leaves.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(module: &[u8]) -> Result<Vec<u8>, Error> {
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
        let (mut imports, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut places = Vec::from_iter(0..sizes.len());
        places.sort_by_key(|&place| (names.get(&(imports + place)), sizes[place]));
        let mut indices = Vec::from_iter(0..(imports + places.len()) as u32);
        for (new, &old) in places.iter().enumerate() {
            indices[imports + old] = (imports + new) as u32;
        }
        Ok(Self { places, indices })
    }
}

/// Each with its index, and without the hash that tells instances apart.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>, Error> {
    let mut names = Vec::new();
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(names) };
    for part in parts {
        let Name::Function(functions) = part? else { continue };
        for function in functions {
            let function = function?;
            let name = function.name.rsplit_once("::h").map_or(function.name, |(path, _)| path);
            names.push((function.index as usize, name));
        }
    }
    Ok(names)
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
