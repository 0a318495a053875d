#![no_main]

use hitpoly_tools::parse_points;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(outline) = parse_points(text) {
        assert!(outline.point_count >= 3);
    }
});
