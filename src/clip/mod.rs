//! Polygon clipping: boolean operations, fill rules, offsets and slices, over the `i_overlay` crate.
//!
//! That crate works on integers. Each call here rounds its input to a grid of about a billionth of the
//! input's size. Afterwards it gives the input's points their exact coordinates back, and computes the
//! crossings anew in floats. Only features within a few steps of that grid are rounded, and every result is a
//! valid polygon for [`Shape::polygon`].
//!
//! The crate aborts if an allocation fails. So each call first bounds its work and makes sure of its memory,
//! and returns an error if either is too much.
//!
//! | Files | Job |
//! |---|---|
//! | `boolean`, `budget`, `grid`, `input`, `restore` | One call to the crate, from rounding to restoring |
//! | `cut`, `kd_tree`, `kd_leaf` | Applying a brush to the part of a shape that it reaches |
//! | `merge`, `union`, `slice`, `mesh` | A whole shape as polygons, pieces, triangles or convex parts |
//! | `weiler_atherton`, `ears` | Fast paths for the commonest cuts and meshes |
//! | `offset` | Curves as polygons, and offsets |
//! | `ring`, `half_plane` | Measures of rings, and cuts along the axes |
//!
//! ```
//! use hitpoly::DVec2;
//! use hitpoly::clip::{FillRule, Operation, area, boolean};
//!
//! let square = |x: f64| [(x, 0.0), (x + 2.0, 0.0), (x + 2.0, 2.0), (x, 2.0)].map(DVec2::from).to_vec();
//! let polygons = boolean(&[square(0.0)], Operation::Difference, &[square(1.0)], FillRule::NonZero)?;
//! assert_eq!(area(&polygons[0]), 2.0);
//! # Ok::<(), hitpoly::Error>(())
//! ```
//!
//! [`Shape::polygon`]: crate::Shape::polygon

mod boolean;
pub(crate) mod budget;
pub(crate) mod cut;
mod ears;
mod grid;
pub(crate) mod half_plane;
mod input;
mod kd_leaf;
mod kd_tree;
pub(crate) mod merge;
pub(crate) mod mesh;
pub(crate) mod offset;
mod restore;
mod ring;
mod slice;
mod union;
mod weiler_atherton;

pub use boolean::{FillRule, Operation, boolean, boolean_rounded, fill};
pub use mesh::TriangleMesh;
pub use offset::{offset, shape_polygons};
pub(crate) use ring::polygon_moments;
pub use ring::{Polygon, Ring, area};
