//! The part of the `wasm-bindgen` command that the build uses, without the 200 crates behind the rest.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: hitpoly-bindgen game|tools INPUT.wasm FOLDER NAME";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [kind, input, folder, name] = args.as_slice() else {
        return Err(USAGE.into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    match kind.as_str() {
        "game" => bind_game(bindgen, input, name, folder),
        "tools" => {
            bindgen.remove_name_section(true).remove_producers_section(true).reset_state_function(true);
            Ok(bindgen.input_path(input).generate(folder)?)
        }
        _ => Err(USAGE.into()),
    }
}

/// The game ships none of wasm-bindgen's JavaScript, and its wasm must load on hosts with WebAssembly 1.0
/// alone.
fn bind_game(mut bindgen: Bindgen, input: &str, name: &str, folder: &str) -> Result<(), Box<dyn Error>> {
    let mut module = walrus::Module::from_file(input)?;
    // wasm-bindgen would believe this section, and add externref and a second table.
    module
        .customs
        .remove_raw("target_features")
        .ok_or("The wasm has no target_features section to remove.")?;
    let mut output = bindgen.input_bytes(name, module.emit_wasm()).generate_output()?;

    // These exports serve wasm-bindgen's own JavaScript, and some are globals, which iOS refuses.
    let exports = &mut output.wasm_mut().exports;
    let internal: Vec<_> =
        exports.iter().filter(|export| export.name.starts_with("__")).map(|e| e.id()).collect();
    internal.into_iter().for_each(|id| exports.delete(id));
    Ok(output.emit(folder)?)
}
