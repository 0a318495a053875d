#![no_main]

use hitpoly_fuzz::expect_no_invalid_outline;
use hitpoly_tools::from_svg;

libfuzzer_sys::fuzz_target!(|text: &str| {
    expect_no_invalid_outline(from_svg(text, 0.25, text.len().is_multiple_of(2)));
});
