#![no_main]

use hitpoly_fuzz::expect_no_invalid_outline;
use hitpoly_tools::{Picture, TraceOptions, trace};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Four bytes of options, then a bit for each pixel.
    let Some((&[width, tolerance, cap, area], bits)) = bytes.split_first_chunk() else { return };
    let width = usize::from(width % 40) + 1;
    let height = bits.len() * 8 / width;
    let rgba =
        (0..width * height).flat_map(|i| [0, 0, 0, (bits[i / 8] >> (i % 8) & 1) * (255 - area)]).collect();
    let Ok(picture) = Picture::new(width as u32, height as u32, rgba) else { return };
    let options = TraceOptions {
        threshold: None,
        tolerance: f64::from(tolerance) / 32.0,
        max_points: (cap >= 3).then_some(cap.into()),
        min_area: f64::from(area / 2 % 8),
        holes: area % 2 == 0,
    };
    if let Some(outline) = expect_no_invalid_outline(trace(&picture, &options)) {
        assert!(outline.point_count <= options.max_points.unwrap_or(usize::MAX));
    }
});
