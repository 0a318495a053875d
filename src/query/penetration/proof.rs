//! Regions of moves that are surely blocked, learnt from one blocked move.

use super::budget::Budget;
use super::features::Feature;
use super::track::{Course, Track};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::query::closed::boxes::blocked_moves;
use crate::query::general::nearest::nearest_edge;
use crate::query::general::point::{Location, enclosed_vertex, locate};
use crate::shape::{Kind, PlacedPart};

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
    #[inline(never)]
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
    fn of_box(&Aabb { min, max }: &Aabb) -> Self {
        Self::Parallelogram([
            Strip { normal: DVec2::X, low: min.x, high: max.x },
            Strip { normal: DVec2::Y, low: min.y, high: max.y },
        ])
    }

    /// Whether the move is inside by more than the margin.
    #[inline(never)]
    pub fn covers(&self, shift: DVec2, margin: f64) -> bool {
        match self {
            Self::Parallelogram([first, second]) => {
                first.depth(shift) > margin && second.depth(shift) > margin
            }
            Self::Disc { centre, radius } => centre.distance(shift) < radius - LEAST_DISC_DEPTH - margin,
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

/// A proof from two edges that cross, or come too close, after the move.
pub(super) fn of_edges(moving: &Feature, still: &Feature, shift: DVec2, margin: f64) -> Option<Proof> {
    let (a, b, radius) = (&moving.edge, &still.edge, moving.radius + still.radius);
    let gap = b.a - a.a;
    // Most pairs fail here, where it is cheap.
    let (start, along) = (b.direction().perp_dot(gap - shift), b.direction().perp_dot(a.direction()));
    if radius == 0.0 && start * (start - along) >= 0.0 {
        return None;
    }
    let mut proof = Proof::Parallelogram([
        Strip::new(a.normal(), gap, b.b - a.a),
        Strip::new(b.normal(), gap, b.a - a.b),
    ]);
    if radius > 0.0 && !proof.covers(shift, margin) {
        // The edges' other ends start edges too.
        let (first, second) = (b.closest_to(a.a + shift) - a.a, b.a - a.closest_to(b.a - shift));
        let is_first = first.distance_squared(shift) < second.distance_squared(shift);
        proof = Proof::Disc { centre: if is_first { first } else { second }, radius };
    }
    proof.covers(shift, margin).then_some(proof)
}

/// A proof from one part being inside the other, where `moved` has been moved by `shift` already. It must
/// reach farther than `to_beat`, which is 0 if their edges have proved nothing.
pub(super) fn of_parts(
    moved: &PlacedPart,
    still: &PlacedPart,
    shift: DVec2,
    to_beat: f64,
    budget: &Budget,
) -> Option<Proof> {
    if moved.is_box && still.is_box {
        return Some(Proof::of_box(&blocked_moves(&moved.bounds.moved(-shift), &still.bounds)));
    }
    if to_beat == 0.0 {
        enclosed_vertex(moved, still)?;
    }
    // A vertex that is deep inside the other part stays inside for any move shorter than that depth.
    let least = to_beat + 10.0 * LEAST_DISC_DEPTH;
    let mut depth = least;
    for &(inner, outer) in &[(moved, still), (still, moved)] {
        let (samples, apart) = (SAMPLES.min(inner.len()), inner.radius + outer.radius);
        for sample in 0..samples {
            budget.spend(12 + outer.len().min(400) * 3 / 8);
            let point = inner.point(sample * inner.len() / samples);
            if outer.kind == Kind::Area
                && locate(outer, point) == Location::Inside
                && nearest_edge(point, outer, depth - apart).is_none()
            {
                depth = nearest_edge(point, outer, f64::INFINITY)?.distance + apart;
            }
        }
    }
    (depth > least).then_some(Proof::Disc { centre: shift, radius: depth })
}
