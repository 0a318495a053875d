//! The exports of the game's wasm file. js-glue/abi.ts describes the other side.

mod colliders;
mod events;
mod exchange;
mod handles;
mod motion;
mod queries;
mod reply;
mod shapes;
mod worlds;

/// The standard allocator ignores the memory that the file starts with, and growing is unreliable on iOS.
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;
