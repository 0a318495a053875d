#![no_main]

use hitpoly_tools::from_physics_editor;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (is_plist, size) in [(false, None), (true, Some([64.0, 48.0]))] {
        for (_, outline) in
            from_physics_editor(bytes, is_plist, &|_| size).iter().flat_map(|all| &all.outlines)
        {
            assert!(outline.point_count >= 3 || !outline.circles.is_empty());
        }
    }
});
