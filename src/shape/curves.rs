//! Sectors and ellipses, which are stored as inscribed polygons.

use std::f64::consts::TAU;

use super::data::Shape;
use super::part::FLATTENING_ERROR;
use super::pose::cos_sin;
use crate::limits::{MAX_STRETCHED_RADIUS, check_number, check_point};
use crate::memory::{TryGrow, try_collect};
use crate::{Cause, DVec2, Error};

/// A polygon is within `FLATTENING_ERROR` of its curve, and also within this share of the radius, so that a
/// small shape stays round when it is scaled up.
const MAX_ERROR_SHARE: f64 = 2e-4;

impl Shape {
    /// A fan that opens from `centre` by the whole angle `spread`, half to each side of the angle
    /// `direction`. A spread of a full turn or more gives a circle.
    pub fn sector(centre: DVec2, radius: f64, spread: f64, direction: f64) -> Result<Self, Error> {
        check_point(centre)?;
        [radius, spread, direction].into_iter().try_for_each(check_number)?;
        if spread >= TAU {
            return Self::circle(centre, radius);
        }
        if spread <= 0.0 {
            return Err(Cause::NoArea.into());
        }
        // An even number of steps puts a point at the very front of the fan.
        let half = arc_steps(radius, spread / 2.0)?;
        let rim = |step: i32| {
            centre + cos_sin(direction + spread / 2.0 * f64::from(step) / f64::from(half)) * radius
        };
        let mut ring = try_collect((-half..=half).map(rim))?;
        ring.try_push(centre)?;
        Self::of_rings(&[ring])
    }

    /// An axis-aligned ellipse with these two radii.
    pub fn ellipse(centre: DVec2, radii: DVec2) -> Result<Self, Error> {
        check_point(centre)?;
        check_point(radii)?;
        if radii.x == radii.y || radii.min_element() <= 0.0 {
            return Self::circle(centre, radii.min_element());
        }
        // A multiple of four steps keeps the top, the bottom and the sides exact.
        let steps = 4 * arc_steps(radii.max_element(), TAU / 4.0)?;
        let rim = |step: i32| centre + cos_sin(TAU * f64::from(step) / f64::from(steps)) * radii;
        Self::of_rings(&[try_collect((0..steps).map(rim))?])
    }
}

/// How many chords follow an arc of this radius and angle closely enough.
fn arc_steps(radius: f64, angle: f64) -> Result<i32, Error> {
    if radius <= 0.0 {
        return Err(Cause::NoArea.into());
    }
    // An arc beyond the largest radius has too many points for a shape anyway, so their number is capped.
    let error_share = MAX_ERROR_SHARE.min(FLATTENING_ERROR / radius.min(MAX_STRETCHED_RADIUS));
    // A chord of the angle θ lies at most θ² / 8 of the radius inside its arc.
    Ok((angle / (8.0 * error_share).sqrt()) as i32 + 1)
}
