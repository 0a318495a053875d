//! The part of the `wasm-bindgen` command that the build uses, without the 200 crates behind the rest.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: hitpoly-bindgen INPUT.wasm FOLDER NAME [--strip] [--resettable]";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [input, folder, name, flags @ ..] = args.as_slice() else {
        return Err(USAGE.into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name(name).web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    for flag in flags {
        match flag.as_str() {
            "--strip" => bindgen.remove_name_section(true).remove_producers_section(true),
            "--resettable" => bindgen.reset_state_function(true),
            _ => return Err(USAGE.into()),
        };
    }
    Ok(bindgen.generate(folder)?)
}
