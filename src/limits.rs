//! The limits on a caller's input, and the checks that turn too much into an error instead of a trap.

use crate::{Cause, DVec2, Error};

/// The largest absolute value of any number that a caller passes.
pub const MAX_COORDINATE: f64 = 1e9;
/// The most points in one shape.
pub const MAX_POINTS: usize = 100_000;
/// The most cells in one tile map.
pub const MAX_CELLS: usize = 4096 * 4096;
/// The most edges that the solids of one navigation may have. A row of plain tiles has 4.
pub const MAX_NAVIGATION_EDGES: usize = 200_000;
pub(crate) const MAX_COLLIDERS: usize = 1_000_000;
/// How far a scaled shape may reach from its pivot: room for any unscaled shape about any pivot.
pub(crate) const MAX_REACH: f64 = 4.0 * MAX_COORDINATE;
/// The radius of the largest ellipse that a polygon of about 100,000 points follows within 0.01 px.
pub(crate) const MAX_STRETCHED_RADIUS: f64 = 1e7;
/// The most that a cast may turn, in radians. The work of a cast grows with its turn.
pub(crate) const MAX_TURN: f64 = 1e4;

#[inline]
pub(crate) fn check_number(value: f64) -> Result<(), Error> {
    if value.abs() <= MAX_COORDINATE {
        Ok(())
    } else if value.is_finite() {
        Err(Cause::OutOfRange(value).into())
    } else {
        Err(Cause::NotFinite(value).into())
    }
}

#[inline]
pub(crate) fn check_point(point: DVec2) -> Result<(), Error> {
    if point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE {
        return Ok(());
    }
    check_coordinates(point)
}

#[cold]
fn check_coordinates(point: DVec2) -> Result<(), Error> {
    check_number(point.x)?;
    check_number(point.y)
}

pub(crate) fn check_points(points: &[DVec2]) -> Result<(), Error> {
    points.iter().try_for_each(|&point| check_point(point))
}

pub(crate) fn check_size(size: f64) -> Result<(), Error> {
    check_number(size)?;
    if size < 0.0 { Err(Cause::Negative(size).into()) } else { Ok(()) }
}
