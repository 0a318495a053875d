#![no_main]

use hitpoly_tools::from_svg;
use hitpoly_fuzz::expect_no_invalid_outline;

libfuzzer_sys::fuzz_target!(|text: &str| {
    expect_no_invalid_outline(from_svg(text, 0.25, text.len().is_multiple_of(2)));
});
