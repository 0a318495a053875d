//! A collider's outline as points in the world, with its curves flattened, for drawing.

use std::f64::consts::PI;

use super::state::World;
use crate::geometry::{normalize_or_zero, sorted_indices};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::{PartKind, Parts, PlacedPart, cos_sin};
use crate::{ColliderId, DVec2, Error};

/// How far a curve may lie from its polygon, with room to spare under the 0.25 px promised.
const CURVE_ERROR: f64 = 0.2;

/// A ring or a line of a collider's outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// In world space. A ring does not repeat its first point.
    pub points: Vec<DVec2>,
    /// Whether it is a ring.
    pub is_closed: bool,
}

impl World {
    /// The rings and lines of each of the collider's parts in turn, with curves within 0.25 px.
    pub fn outline(&self, id: ColliderId) -> Result<Vec<Stroke>, Error> {
        let mut strokes = Vec::new();
        self.for_each_stroke(id, &mut |points, is_closed| {
            strokes.try_push(Stroke { points: try_collect(points.iter().copied())?, is_closed })
        })?;
        Ok(strokes)
    }

    /// Calls `visit` with the points of each stroke, and whether it is a ring.
    pub(crate) fn for_each_stroke(
        &self,
        id: ColliderId,
        visit: &mut dyn FnMut(&[DVec2], bool) -> Fallible,
    ) -> Result<(), Error> {
        let shape = self.placed(id)?;
        if shape.posed.basis.is_collapsed() {
            return Ok(());
        }
        let mut parts = Vec::new();
        shape.list_near(&shape.bounds().inflated(1.0), &mut parts)?;
        // The parts of a cut shape are no concern of the game's, so their area is drawn merged.
        #[cfg(feature = "cutting")]
        if shape.posed.shape.as_cut().is_some() {
            for mut ring in crate::clip::merge::islands(&shape)?.into_iter().flatten() {
                ring.iter_mut().for_each(|point| *point = shape.transform().to_world(*point));
                visit(&ring, true)?;
            }
            parts.retain(|part| part.kind.is_line());
        }
        let mut points = Vec::new();
        for index in sorted_indices(parts.len(), &|a, b| parts[a].index.cmp(&parts[b].index))? {
            let part = &parts[index as usize];
            for mut ring in part.rings() {
                points.clear();
                match part.kind {
                    PartKind::Round => flatten_round(part, &mut points)?,
                    PartKind::Area | PartKind::Line => {
                        ring.try_for_each(|vertex| points.try_push(part.point(vertex)))?
                    }
                }
                visit(&points, !part.part.is_line())?;
            }
        }
        Ok(())
    }
}

/// Appends the polygon of a circle or a capsule: half a circle about each end.
fn flatten_round(part: &PlacedPart, points: &mut Vec<DVec2>) -> Fallible {
    let spine = part.edge(0);
    // A chord of angle a lies radius * a² / 8 inside its arc. An even count puts a point at the tip.
    let steps = 2 * ((PI / 4.0 * (part.radius / (2.0 * CURVE_ERROR)).sqrt()) as u32 + 2);
    let mut side =
        if spine.is_point() { DVec2::X } else { normalize_or_zero(spine.direction()).perp() } * part.radius;
    for centre in [spine.a, spine.b] {
        for step in 0..steps + u32::from(!spine.is_point()) {
            points.try_push(centre + cos_sin(PI * f64::from(step) / f64::from(steps)).rotate(side))?;
        }
        side = -side;
    }
    Ok(())
}
