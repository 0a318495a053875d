//! The exports of the game's wasm file, which js-glue calls. They convert arguments and results, and leave
//! all the work to `World`. `exchange` describes the calling convention.

mod colliders;
mod crowd;
#[cfg(feature = "cutting")]
mod cutting;
mod edges;
mod exchange;
mod group;
mod handles;
mod motion;
#[cfg(feature = "routes")]
mod navigation;
mod options;
mod queries;
mod reply;
mod rollback;
mod shapes;
#[cfg(feature = "cutting")]
mod visibility;
mod watches;
mod worlds;

/// The standard allocator ignores the memory that the file starts with, and growing is unreliable on iOS.
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;
