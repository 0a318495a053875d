//! Placing a collider by an affine matrix, which is decomposed into a rotation, two scales and a skew. The
//! engines' adapters do so for every sprite that turns, in every frame.

use glam::{DAffine2, DMat2};

use super::state::World;
use crate::limits::{MAX_COORDINATE, check_points};
use crate::shape::{Basis, Transform};
use crate::{ColliderId, DVec2, Error, Pose, Shape};

/// Axes that are perpendicular and of equal length to within this relative error count as exactly so.
const DOUBLE_ROUNDING: f64 = 1e-12;
/// The same for engines that keep their matrices as 32-bit floats. It applies to round shapes alone, which an
/// uneven scale would turn into polygons.
const FLOAT_ROUNDING: f64 = 1e-6;
/// The farthest that `FLOAT_ROUNDING` may move a circle's rim, in pixels: a tenth of the error of following
/// the circle with a polygon.
const MAX_RIM_ERROR: f64 = 4e-4;

impl World {
    /// Places the shape as a canvas's `setTransform(a, b, c, d, e, f)` would its picture. The pivot stays.
    ///
    /// The scales keep their signs. If the mirroring changes, one scale changes sign: whichever changes the
    /// rotation less. A singular matrix is a scale of 0.
    pub fn set_matrix(&mut self, id: ColliderId, matrix: [f64; 6]) -> Result<(), Error> {
        let (position, pose, skew) = decompose(&matrix, &self.body(id)?.posed.shape, self.pose(id)?)?;
        self.broad_phase.set_placement(id, position, Basis::new(pose, skew)?, None)
    }

    /// As `set_matrix`, but may leave the shape stale, as `BroadPhase::write_pose` does. Gives the skew.
    pub(crate) fn write_matrix(&mut self, id: ColliderId, matrix: &[f64; 6]) -> Result<f64, Error> {
        let (position, pose, skew) = decompose(matrix, &self.body(id)?.posed.shape, self.pose(id)?)?;
        self.broad_phase.write_pose(id, position, pose, skew).map(|()| skew)
    }

    /// Lays the collider over a sprite, whose `transform` takes the picture's pixels from `anchor` into the
    /// world. The anchor becomes the pivot. `offset` places the shape within the picture. Gives the pivot, in
    /// the shape's own pixels, and the skew.
    pub(crate) fn follow_sprite(
        &mut self,
        id: ColliderId,
        transform: DAffine2,
        anchor: DVec2,
        offset: Option<(DVec2, Basis)>,
    ) -> Result<(DVec2, f64), Error> {
        check_points(&[anchor, transform.translation])?;
        let mut axes = transform.matrix2;
        let mut pivot = anchor;
        if let Some((position, basis)) = offset {
            axes *= DMat2::from_cols(basis.x_axis, basis.y_axis);
            pivot = if basis.is_collapsed() {
                DVec2::ZERO
            } else {
                Transform::new(&basis, position).to_local(anchor)
            };
        }
        let matrix = DAffine2::from_mat2(axes).to_cols_array();
        let about_origin = Pose { pivot: DVec2::ZERO, ..self.pose(id)? };
        let (_, pose, skew) = decompose(&matrix, &self.body(id)?.posed.shape, about_origin)?;
        self.broad_phase
            .write_pose(id, transform.translation, Pose { pivot, ..pose }, skew)
            .map(|()| (pivot, skew))
    }
}

/// The position, pose and skew that make up the matrix. `pose` is the present one, whose pivot is kept.
fn decompose(matrix: &[f64; 6], shape: &Shape, pose: Pose) -> Result<(DVec2, Pose, f64), Error> {
    let [a, b, c, d, e, f] = *matrix;
    let [x_axis, y_axis, origin] = [DVec2::new(a, b), DVec2::new(c, d), DVec2::new(e, f)];
    let position = origin + x_axis * pose.pivot.x + y_axis * pose.pivot.y;
    let radius = shape.largest_radius();
    let extra_error =
        if radius > 0.0 { FLOAT_ROUNDING.min(MAX_RIM_ERROR / (radius * x_axis.length())) } else { 0.0 };
    let (pose, skew) = pose.with_axes(x_axis, y_axis, DOUBLE_ROUNDING + extra_error);
    // No scale exceeds its axis's length, so if this sum is within the limit, every number is.
    let sum = (x_axis.abs() + y_axis.abs() + origin.abs() + position.abs()).element_sum();
    if sum.is_nan() || sum > MAX_COORDINATE {
        check_points(&[x_axis, y_axis, origin, position, pose.scale])?;
    }
    Ok((position, pose, skew))
}
