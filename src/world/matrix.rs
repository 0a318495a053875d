//! Placing a collider by a matrix. The engines' adapters do so for every sprite that turns, in every frame.

use super::state::World;
use crate::limits::{MAX_COORDINATE, check_points};
use crate::shape::Basis;
use crate::{ColliderId, DVec2, Error, Pose, Shape};

/// The share by which rounding may make a matrix's axes differ from square and even.
const MATRIX_NOISE: f64 = 1e-12;
/// Engines that keep matrices as 32-bit floats add this much. A circle stays one, if that moves its rim by
/// less than a tenth of what standing in a polygon for it would.
const FLOAT_NOISE: f64 = 1e-6;
const RIM_ERROR: f64 = 4e-4;

impl World {
    /// Places the shape as a canvas's `setTransform(a, b, c, d, e, f)` would its picture. The pivot stays.
    ///
    /// The scales keep their signs. If the mirroring changes, the one flips that keeps the rotation nearer. A
    /// singular matrix is a scale of 0.
    pub fn set_matrix(&mut self, id: ColliderId, matrix: [f64; 6]) -> Result<(), Error> {
        let (position, pose, skew) = placement_by(&matrix, &self.body(id)?.posed.shape, self.pose(id)?)?;
        self.broad_phase.set_placement(id, position, Basis::new(pose, skew)?, None)
    }

    /// The same, but within the collider's allowance the pose is only written. Gives the skew.
    #[inline]
    pub(crate) fn write_matrix(&mut self, slot: usize, matrix: &[f64; 6]) -> Result<f64, Error> {
        let is_open = *self.broad_phase.direct_write_limit() > 0.0;
        let (page, row) = self.broad_phase.store.page_and_row_mut(slot);
        let body = page.body(row).ok_or_else(crate::store::removed)?;
        let basis = &body.posed.basis;
        let (position, pose, skew) = placement_by(matrix, &body.posed.shape, page.pose(row, basis))?;
        let (size, max_direct_scale) = (pose.scale.abs(), page.columns.turns[row].max_direct_scale);
        if is_open && skew == basis.skew && size.max_element() <= max_direct_scale && !Basis::collapses(size)
        {
            let columns = &mut *page.columns;
            (columns.positions[row], columns.scales[row], columns.turns[row].rotation) =
                (position, pose.scale, pose.rotation);
        } else {
            let id = body.id;
            self.broad_phase.write_pose(id, position, pose, skew)?;
        }
        Ok(skew)
    }
}

/// The position, pose and skew that come to the matrix, for a shape that has this pose now.
#[inline]
fn placement_by(matrix: &[f64; 6], shape: &Shape, pose: Pose) -> Result<(DVec2, Pose, f64), Error> {
    let [a, b, c, d, e, f] = *matrix;
    let [x_axis, y_axis, origin] = [DVec2::new(a, b), DVec2::new(c, d), DVec2::new(e, f)];
    let position = origin + x_axis * pose.pivot.x + y_axis * pose.pivot.y;
    let radius = shape.largest_radius();
    let noise = if radius > 0.0 { FLOAT_NOISE.min(RIM_ERROR / (radius * x_axis.length())) } else { 0.0 };
    let (pose, skew) = pose.with_axes(x_axis, y_axis, MATRIX_NOISE + noise);
    // No scale is longer than its axis, so one sum nearly always vouches for them all. A NaN spoils it.
    let sum = (x_axis.abs() + y_axis.abs() + origin.abs() + position.abs()).element_sum();
    if sum.is_nan() || sum > MAX_COORDINATE {
        check_points(&[x_axis, y_axis, origin, position, pose.scale])?;
    }
    Ok((position, pose, skew))
}
