//! The outline tools behind `hitpoly/tools` and the command.
//!
//! Games use them through JavaScript. The Rust API serves the fuzz targets, and may change in any release.

#![forbid(unsafe_code)]

mod atlas;
mod data;
mod level;
mod outline;
mod physics_editor;
mod picture;
mod points;
mod preview;
mod problem;
mod psd;
mod region;
mod svg;
mod trace;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use atlas::{AtlasFormat, read_atlas};
pub use data::Files;
pub use level::{Level, LevelOptions, Levels, from_ldtk, from_tiled};
pub use outline::Outline;
pub use physics_editor::from_physics_editor;
pub use picture::{Grid, Picture};
pub use points::{parse_points, read_points};
pub use preview::{preview, preview_level};
pub use problem::{Code, Note, Problem};
pub use psd::{from_psd, psd_picture};
pub use svg::from_svg;
pub use trace::{TraceOptions, trace};
