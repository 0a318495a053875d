//! When a shape that moves in a straight line first hits another. No stepping, and no margin.
//!
//! An overlap can only begin where a vertex of one shape reaches the other's outline, so each vertex is
//! followed as a ray. Whether reaching is an impact, or only sliding or brushing, is decided exactly.

mod boxes;
mod corners;
mod round;
mod straight;

use super::rounding::{NOISE, back_off};
use super::{LEDGE, overlaps, shared_point};
use crate::DVec2;
use crate::geometry::{Aabb, Radii, Segment, unit};
use crate::limits::SLACK;
use crate::shape::{Kind, Placed, PlacedPart};

/// When and where something that moves meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the move that is done by then, from 0 to 1.
    pub time: f64,
    /// Where the two meet.
    pub point: DVec2,
    /// Of length 1, pointing away from what was met.
    pub normal: DVec2,
}

impl Impact {
    /// Of two at one time, the one that faces the motion more squarely comes first.
    #[inline(never)]
    pub(crate) fn comes_before(&self, other: &Self, motion: DVec2) -> bool {
        self.time < other.time
            || (self.time == other.time && self.normal.dot(motion) < other.normal.dot(motion))
    }
}

/// One vertex running into the other shape. A single impact may show as several.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    pub impact: Impact,
    /// Whether a step aside as small as a ledge might miss it.
    pub is_graze: bool,
    /// Whether the normal is surely that of a surface, and not of a seam between two flush tiles.
    pub is_certain: bool,
}

impl Strike {
    /// A strike on a face, or on the path of a vertex along one, that has these two ends.
    #[inline(never)]
    fn on_face(impact: Impact, start: DVec2, motion: DVec2, face: &Segment) -> Self {
        let heading = unit(motion);
        let margin = heading.perp_dot(face.a - start).abs().min(heading.perp_dot(face.b - start).abs());
        Self::new(impact, margin)
    }

    /// `margin` is how far aside the vertex would have had to pass.
    fn new(impact: Impact, margin: f64) -> Self {
        Self { impact, is_graze: margin < 1.5 * LEDGE, is_certain: margin > 1000.0 * LEDGE }
    }
}

/// Takes each strike, and gives the latest time that is still of interest.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(Strike) -> f64;

/// Reports the strikes up to the time `until`, in no order. They are impacts if the shapes did not overlap before.
#[inline(never)]
pub(crate) fn sweep(mover: &Placed, motion: DVec2, fixed: &Placed, mut until: f64, listener: Listener) {
    let swept = |bounds: &Aabb, motion| bounds.swept(motion).grown(SLACK);
    if motion == DVec2::ZERO || !swept(&mover.bounds(), motion * until).touches(&fixed.bounds()) {
        return;
    }
    for moving in mover.parts_near(&swept(&fixed.bounds(), -motion * until)) {
        for still in fixed.parts_near(&swept(&moving.bounds, motion * until)) {
            let mut report = |strike: Strike| {
                if strike.impact.time <= until {
                    until = listener(strike);
                }
                until
            };
            if moving.is_box() && still.is_box() {
                boxes::strike(&moving.bounds, motion, &still.bounds, &mut report);
                continue;
            }
            follow_vertices(&moving, motion, &still, &mut report);
            // The fixed shape's vertices, as the mover sees them.
            follow_vertices(&still, -motion, &moving, &mut |mut strike| {
                strike.impact.point += motion * strike.impact.time;
                strike.impact.normal = -strike.impact.normal;
                report(strike)
            });
        }
    }
}

#[inline(never)]
fn follow_vertices(moving: &PlacedPart, motion: DVec2, still: &PlacedPart, listener: Listener) {
    let radii = Radii(moving.radius, still.radius);
    let target = still.bounds.grown(moving.radius);
    let mut until = 1.0 + NOISE;
    for index in moving.edges_near(&target.swept(-motion)) {
        if !target.may_meet_track(moving.edge(index).a, motion * until) {
            continue;
        }
        let corner = moving.corner(index);
        // A corner that trails behind the shape strikes nothing.
        if moving.kind == Kind::Area
            && (corner.is_reflex() || corner.opens_towards(&Segment::new(DVec2::ZERO, motion)))
        {
            continue;
        }
        still.edges_on_a_track(corner.at, motion * until, radii.sum(), &mut |index, edge| {
            let mut report = |strike| {
                until = listener(strike);
                until
            };
            if radii.sum() > 0.0 {
                round::strike(corner.at, motion, &edge, radii, &mut report);
            } else {
                straight::strike(&corner, moving.kind, motion, still, index, &edge, &mut report);
            }
        });
    }
}

/// The first obstacle that the move runs into, as an index, and how. At one time, the earlier index wins.
pub(crate) fn cast(mover: &Placed, motion: DVec2, obstacles: &[Placed]) -> Option<(usize, Impact)> {
    if let Some(index) = obstacles.iter().position(|obstacle| overlaps(mover, obstacle)) {
        return Some((index, impact_at_once(mover, motion, &obstacles[index])));
    }
    let tie = NOISE / motion.length().max(1.0);
    let at = |time: f64| mover.at(mover.position + motion * time);
    let mut first: Option<(usize, Strike)> = None;
    for (index, obstacle) in obstacles.iter().enumerate() {
        let until =
            |first: &Option<(usize, Strike)>| first.map_or(1.0, |(_, strike)| strike.impact.time) + tie;
        sweep(mover, motion, obstacle, until(&first), &mut |strike| {
            let is_better = first.is_none_or(|(known_index, known)| {
                if strike.impact.time < known.impact.time - tie {
                    true
                } else if strike.is_certain != known.is_certain {
                    strike.is_certain
                } else {
                    index == known_index && strike.impact.comes_before(&known.impact, motion)
                }
            });
            // Arriving in touch at the very end is no impact, and there the time alone cannot tell.
            if is_better && (strike.impact.time < 1.0 - tie || overlaps(&at(1.0), obstacle)) {
                first = Some((index, strike));
            }
            until(&first)
        });
    }
    let (index, Strike { impact, .. }) = first?;
    let is_free = |time| !obstacles.iter().any(|obstacle| overlaps(&at(time), obstacle));
    Some((index, Impact { time: back_off(impact.time.min(1.0), &is_free), ..impact }))
}

/// The impact of shapes that overlap from the start.
#[inline(never)]
pub(crate) fn impact_at_once(mover: &Placed, motion: DVec2, other: &Placed) -> Impact {
    let approach =
        if motion == DVec2::ZERO { other.bounds().centre() - mover.bounds().centre() } else { motion };
    Impact { time: 0.0, point: shared_point(mover, other), normal: against(approach) }
}

/// The unit vector that opposes the motion, or up if there is none.
#[inline(never)]
pub(super) fn against(motion: DVec2) -> DVec2 {
    let normal = unit(-motion);
    if normal == DVec2::ZERO { DVec2::NEG_Y } else { normal }
}

/// The normal of a round shape. One that is smaller than rounding leaves no `outwards` to go by.
pub(super) fn normal_along(outwards: DVec2, motion: DVec2) -> DVec2 {
    against(if outwards.length_squared() > 0.0 { -outwards } else { motion })
}
