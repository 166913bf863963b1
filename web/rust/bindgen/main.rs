//! `wasm-bindgen` as a step of `web/build`. Built from the lock file, it is always of the version
//! that the module needs, and there is nothing to install.

mod likeness;
mod order;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &paths[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("sudoku").web(true)?.typescript(true).generate(folder)?;
    let bound = folder.join("sudoku_bg.wasm");
    Ok(fs::write(&bound, order::reordered(&fs::read(&bound)?)?)?)
}
