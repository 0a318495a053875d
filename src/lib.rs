//! Exact 2D hit detection for canvas games.
//!
//! Two shapes hit when their insides overlap; touching is not a hit. Units are pixels, with y down.
//! This crate is the core of the `hitpoly` npm package, and works natively too.
//!
//! ```
//! use hitpoly::{DVec2, Shape, World};
//!
//! let u = [(0, 0), (30, 0), (30, 100), (70, 100), (70, 0), (100, 0), (100, 130), (0, 130)];
//! let u = u.map(|(x, y)| DVec2::new(f64::from(x), f64::from(y)));
//! let mut world = World::new();
//! let hero = world.add(Shape::polygon(&u, &[])?, DVec2::ZERO)?;
//! world.set_hero(Some(hero))?;
//! let rock = world.add(Shape::rect(DVec2::ZERO, DVec2::splat(20.0))?, DVec2::new(40.0, 20.0))?;
//!
//! assert_eq!(world.step_to(DVec2::ZERO)?, 0); // The rock is in the notch.
//! assert_eq!(world.step_to(DVec2::new(15.0, 0.0))?, 1);
//! assert_eq!(world.entered(), [rock]);
//! # Ok::<(), hitpoly::Error>(())
//! ```

#![forbid(unsafe_code)]
// Only the wasm exports call some functions, so dead code is reported in the full wasm build alone.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "exports", feature = "cutting")), allow(dead_code))]

mod broad_phase;
mod character;
#[cfg(feature = "cutting")]
pub mod clip;
mod crowd;
mod error;
mod geometry;
pub mod limits;
mod memory;
#[cfg(feature = "routes")]
mod navigation;
mod query;
mod shape;
mod store;
#[cfg(all(target_arch = "wasm32", feature = "exports"))]
mod wasm;
mod world;

pub use character::{Bounce, Bounced, Touch, WalkOptions};
pub use crowd::SeparateOptions;
pub use error::{Cause, EdgeId, Error};
pub use glam::DVec2;
#[cfg(feature = "routes")]
pub use navigation::Route;
pub use query::{ClosestPoints, Impact, line_judge, segment_intersection};
pub use shape::{Pose, Shape};
pub use store::ColliderId;
#[cfg(feature = "cutting")]
pub use world::Island;
#[cfg(feature = "routes")]
pub use world::NavigationId;
#[cfg(feature = "cutting")]
pub use world::VisibilityOptions;
pub use world::{
    AreaOptions, BounceOptions, CastOptions, Contact, Filter, MoveOptions, OverlapOptions, RayOptions, Slide,
    Snapshot, Stroke, Walk, WatchId, World,
};
