#![no_main]

use hitpoly_tools::AtlasFormat::{Cocos, DragonBones, Egret, Laya, Libgdx, Starling, TexturePacker};
use hitpoly_tools::{Picture, read_atlas};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sheet = Picture::new(64, 48, vec![255; 64 * 48 * 4]).unwrap();
    for format in [TexturePacker, Laya, Cocos, Libgdx, Starling, DragonBones, Egret] {
        let Ok(atlas) = read_atlas(format, bytes) else { continue };
        for frame in atlas.pages.iter().flat_map(|page| &page.frames).take(4) {
            if let Ok(sprite) = sheet.frame(frame) {
                assert_eq!(sprite.size(), frame.untrimmed);
            }
        }
    }
});
