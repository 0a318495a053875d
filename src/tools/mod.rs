//! The outline tools behind `hitpoly/tools` and the command.
//!
//! This is public for the fuzz targets alone, and is no part of the crate's promised API.
#![allow(missing_docs)]

mod outline;
mod picture;
mod points;
mod preview;
mod problem;
mod psd;
mod region;
mod svg;
mod trace;

pub use outline::Outline;
pub use picture::{Grid, Picture, read_atlas};
pub use points::parse_points;
pub use preview::preview;
pub use problem::{Code, Problem};
pub use psd::{from_psd, psd_picture};
pub use svg::from_svg;
pub use trace::{TraceOptions, trace};
