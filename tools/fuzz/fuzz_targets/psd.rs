#![no_main]

use hitpoly_fuzz::expect_no_invalid_outline;
use hitpoly_tools::{from_psd, psd_picture};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    expect_no_invalid_outline(from_psd(bytes, 0.25));
    let _ = psd_picture(bytes);
});
