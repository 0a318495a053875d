//! The two cases in which a one-way platform lets a mover pass a face that would block it: the mover is
//! already partway through the platform, or it only brushes the platform's end.

use super::impact::Impact;
use super::skin::{penetrates_part_by, penetrates_shape_by};
use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, SWEPT_INSET};
use crate::shape::{Parts, PlacedPart, PlacedShape};

/// Whether the mover is on its way through a one-way part, which then does not block it.
pub(crate) fn is_crossing_part(mover: &PlacedShape, part: &PlacedPart) -> bool {
    penetrates_part_by(mover, part, SWEPT_INSET)
}

/// As `is_crossing_part`, for any part of a one-way shape.
pub(crate) fn is_crossing(mover: &PlacedShape, shape: &PlacedShape) -> bool {
    penetrates_shape_by(mover, shape, SWEPT_INSET)
}

/// A mover lands on the end of a one-way platform only with a normal within about 50° of the blocking side.
const MIN_END_LANDING_COS: f64 = 0.65;

/// Whether a hit is to be ignored because it only brushes the end of a platform that blocks from `side`.
///
/// A box that comes from beside a platform passes into it. A curve or a slanted edge meets the platform's
/// corner with a tilted normal, which points partly to `side`. That hit counts only if the mover comes down
/// onto the end.
pub(super) fn passes_platform_end(
    platform: &PlacedShape,
    impact: &Impact,
    motion: DVec2,
    side: DVec2,
) -> bool {
    let outwards = side.perp() * impact.normal.dot(side.perp()).signum();
    let (cos, sin) = (impact.normal.dot(side), impact.normal.dot(outwards));
    let descent = -motion.dot(side);
    // The last test is whether a circle's bounding box, on the same path, would have landed on the platform.
    if cos >= MIN_END_LANDING_COS
        && descent > 0.0
        && -motion.dot(outwards) * (1.0 - cos) <= descent * (1.0 - sin)
    {
        return false;
    }
    // The hit is on a slope or a crest, and not on an end, if a blocking face at the point is tilted at least
    // as far as the normal is.
    let near = Aabb::at(impact.point).inflated(MARGIN);
    let leans_as_far = |normal: DVec2| normal.dot(side) > EPSILON && normal.dot(outwards) >= sin - SKIN;
    !platform.any_near(&near, &mut |part| {
        part.kind.is_round()
            || part.edges_near(&near).map(|index| part.edge(index)).any(|edge| {
                !edge.is_point()
                    && near.contains(edge.closest_to(impact.point))
                    && (leans_as_far(edge.normal()) || (part.kind.is_line() && leans_as_far(-edge.normal())))
            })
    })
}
