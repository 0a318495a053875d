//! Exact 2D hit detection for canvas games.

pub use glam::DVec2;
