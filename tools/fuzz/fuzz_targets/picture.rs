#![no_main]

use hitpoly_tools::Picture;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Picture::decode(bytes);
});
