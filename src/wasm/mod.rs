//! The only module that knows of JavaScript: the exports of the game's wasm file, or of the tools'.

#[cfg(not(feature = "tools"))]
mod exchange;
#[cfg(not(feature = "tools"))]
mod questions;
#[cfg(not(feature = "tools"))]
mod shapes;
#[cfg(feature = "tools")]
mod tools;
#[cfg(not(feature = "tools"))]
mod worlds;

/// The standard allocator ignores the memory that the file starts with, and growing is unreliable on iOS.
#[cfg(not(feature = "tools"))]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;
