//! Regions of moves that are surely blocked, learnt from one blocked move.

use super::track::{Course, Track};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::query::closed::boxes::blocked_moves;
use crate::query::general::meetings::{Meeting, any_meeting_counted};
use crate::query::general::nearest::{nearest_edge, nearest_edges};
use crate::query::general::point::{Location, enclosed_vertex, locate};
use crate::shape::PlacedPart;

/// A disc's rim need not be a true boundary, and ever shallower discs would never reach the one that is.
const LEAST_DISC_DEPTH: f64 = 0.01;
/// How many vertices of each part are tried for depth.
const SAMPLES: usize = 24;

/// The moves whose product with `normal` is between the two limits.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    normal: DVec2,
    low: f64,
    high: f64,
}

impl Strip {
    fn new(normal: DVec2, one: DVec2, other: DVec2) -> Self {
        let (one, other) = (normal.dot(one), normal.dot(other));
        if one < other {
            Self { normal, low: one, high: other }
        } else {
            Self { normal, low: other, high: one }
        }
    }

    /// How far inside the move is.
    #[inline]
    fn depth(&self, shift: DVec2) -> f64 {
        let place = self.normal.dot(shift);
        let (above, below) = (place - self.low, self.high - place);
        if above < below { above } else { below }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// The moves that keep two edges crossed, or two rects overlapping.
    Parallelogram([Strip; 2]),
    /// The moves that keep two points too close.
    Disc { centre: DVec2, radius: f64 },
}

impl Proof {
    pub fn of_box(&Aabb { min, max }: &Aabb) -> Self {
        Self::Parallelogram([
            Strip { normal: DVec2::X, low: min.x, high: max.x },
            Strip { normal: DVec2::Y, low: min.y, high: max.y },
        ])
    }

    /// Whether the move is inside by more than rounding can explain.
    #[inline]
    pub fn covers(&self, shift: DVec2, margin: f64) -> bool {
        match self {
            Self::Parallelogram([first, second]) => {
                first.depth(shift) > margin && second.depth(shift) > margin
            }
            Self::Disc { centre, radius } => centre.distance(shift) < radius - LEAST_DISC_DEPTH,
        }
    }

    /// The progress at which a track that is inside leaves.
    pub fn exit(&self, track: &Track) -> f64 {
        let mut exit = f64::INFINITY;
        let mut offer = |progress: f64| {
            if progress > track.progress && progress < exit {
                exit = progress;
            }
        };
        match *self {
            Self::Disc { centre, radius } => {
                track.meet_circle(centre, radius, &mut |point| offer(track.progress_at(point)));
            }
            Self::Parallelogram(strips) => {
                for &Strip { normal, low, high } in &strips {
                    for limit in [low, high] {
                        if let Course::Arc { centre, radius } = track.course {
                            let rim = Segment::new(normal * limit, normal * limit + normal.perp());
                            for &fraction in rim.circle_fractions(centre, radius).iter().flatten() {
                                offer(track.progress_at(rim.at(fraction)));
                            }
                        } else {
                            offer((limit - normal.dot(track.span.a)) / normal.dot(track.span.direction()));
                        }
                    }
                }
            }
        }
        // An exit at the very end, rounded to just beyond it, must still be tried.
        if exit < 1.0 + 1e-9 && track.progress < 1.0 { exit.min(1.0) } else { exit }
    }
}

/// A proof that covers `shift`, by which `moved` has been moved already. Adds what it cost to `work`.
pub(super) fn find(
    moved: &PlacedPart,
    still: &PlacedPart,
    shift: DVec2,
    margin: f64,
    work: &mut usize,
) -> Option<Proof> {
    if moved.is_box && still.is_box {
        let proof = Proof::of_box(&blocked_moves(&moved.bounds.moved(-shift), &still.bounds));
        return proof.covers(shift, margin).then_some(proof);
    }
    let apart = moved.radius + still.radius;
    if apart > 0.0 {
        *work += 10 * (moved.len() + still.len()).min(200);
        let nearest = nearest_edges(moved, still, apart - 2.0 * LEAST_DISC_DEPTH)?;
        return Some(Proof::Disc { centre: shift + nearest.link.direction(), radius: apart });
    }
    let (mut found, mut extent) = (None, 0.0);
    any_meeting_counted(moved, still, work, &mut |meeting| {
        let Meeting::Cross(a, b) = meeting else { return false };
        let a = a.moved(-shift);
        let strips =
            [Strip::new(a.normal(), b.a - a.a, b.b - a.a), Strip::new(b.normal(), b.a - a.a, b.a - a.b)];
        found = Some(Proof::Parallelogram(strips)).filter(|proof| proof.covers(shift, margin));
        extent = a.direction().length() + b.direction().length();
        found.is_some()
    });
    if found.is_none() {
        enclosed_vertex(moved, still)?;
        return buried_vertex([moved, still], shift, 0.1, work);
    }
    // The short edges of a finely traced outline stay crossed over only a tiny region.
    let is_tiny = extent * 150.0 < moved.bounds.size().min(still.bounds.size()).min_element();
    is_tiny.then(|| buried_vertex([moved, still], shift, extent, work)).flatten().or(found)
}

/// A vertex that is deep inside the other part stays inside for any move shorter than that depth.
fn buried_vertex(parts: [&PlacedPart; 2], shift: DVec2, least_depth: f64, work: &mut usize) -> Option<Proof> {
    let mut radius = least_depth;
    for side in 0..2 {
        let (inner, outer) = (parts[side], parts[1 - side]);
        for sample in 0..SAMPLES.min(inner.len()) {
            *work += 4 + outer.len().min(400) / 8;
            let point = inner.point(sample * inner.len() / SAMPLES.min(inner.len()));
            if locate(outer, point) == Location::Inside && nearest_edge(point, outer, radius).is_none() {
                radius = nearest_edge(point, outer, f64::INFINITY)?.distance;
            }
        }
    }
    (radius > least_depth).then_some(Proof::Disc { centre: shift, radius })
}
