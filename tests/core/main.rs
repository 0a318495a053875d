//! The geometry and the world, through the public API. Every test runs natively and in WebAssembly.

#[cfg(not(target_arch = "wasm32"))]
use core::prelude::v1::test as check;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as check;

mod casts;
#[cfg(feature = "cutting")]
mod cutting;
mod figures;
mod model;
#[cfg(feature = "routes")]
mod navigation;
mod overlaps;
mod progress;
mod pushes;
mod queries;
mod rings;
mod scene;
mod slides;
mod turns;
mod visibility;
mod walks;
