//! Exact 2D hit detection for canvas games.
#![allow(dead_code, unused_imports)]

mod error;
mod geometry;
mod limits;
mod shape;

pub use error::{EdgeId, Error};
pub use glam::DVec2;
pub use shape::Shape;
