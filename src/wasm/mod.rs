//! The only module that knows of JavaScript: the exports of the game's wasm file, or of the tools'.

#[cfg(not(feature = "tools"))]
mod game;
#[cfg(feature = "tools")]
mod tools;
