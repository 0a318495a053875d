#![no_main]

use hitpoly::tools::{Picture, read_atlas};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sheet = Picture::new(64, 48, vec![255; 64 * 48 * 4]).unwrap();
    for frame in read_atlas(text).iter().flatten().flat_map(|page| &page.frames).take(4) {
        if let Ok(sprite) = sheet.frame(frame) {
            assert_eq!(sprite.size(), frame.untrimmed.map(f64::from));
        }
    }
});
