#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hitpoly_fuzz::check_levels(bytes, hitpoly_tools::from_ldtk));
