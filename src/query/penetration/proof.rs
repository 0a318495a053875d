//! Regions of moves that are surely blocked, learnt from one blocked move.

use super::budget::Budget;
use super::features::Feature;
use super::track::{Course, Track};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, fast_min};
use crate::shape::PartKind;

/// A disc's rim need not be a true boundary, and ever shallower discs would never reach the one that is.
const LEAST_DISC_DEPTH: f64 = 0.01;
/// In pixels: how much nearer one end of an edge must be to another than its other end, not to be parallel.
const LEAST_SLANT: f64 = 0.01;

/// The moves whose product with `normal` is between the two limits.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    normal: DVec2,
    low: f64,
    high: f64,
}

impl Strip {
    /// From one point to another, less an inset on each side.
    fn new(normal: DVec2, one: DVec2, other: DVec2, inset: f64) -> Self {
        let (one, other) = (normal.dot(one), normal.dot(other));
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        Self { normal, low: low + inset, high: high - inset }
    }

    /// How far inside the move is.
    #[inline]
    fn depth(&self, shift: DVec2) -> f64 {
        let place = self.normal.dot(shift);
        fast_min(place - self.low, self.high - place)
    }
}

/// Edges that follow each other, and stray no farther than `width` from the chord between their ends.
pub(super) struct Chain {
    pub chord: Segment,
    pub width: f64,
}

impl Chain {
    /// The outline for about `reach` on either side of an edge. Where that has a break, it is the edge alone.
    pub fn around(middle: &Feature, list: &[Feature], reach: f64, budget: &Budget) -> Self {
        let mut chain = Self { chord: middle.edge, width: 0.0 };
        let (index, count) = (middle.index, round_to_u32(reach / chain.chord.direction().length()));
        let range = index.wrapping_sub(count) as usize..index.wrapping_add(count) as usize;
        if let Some([first, rest @ ..]) = list.get(range)
            && let [.., last] = rest
        {
            let chord = Segment::new(first.edge.a, last.edge.a);
            let (normal, mut before, mut width) = (chord.normal(), first, 0.0_f64);
            budget.spend(rest.len());
            for link in rest {
                // A mirrored outline's edges are listed backwards.
                if link.part != before.part || (link.edge.a != before.edge.b && link.edge.b != before.edge.a)
                {
                    return chain;
                }
                (width, before) = (width.max(normal.dot(link.edge.a - chord.a).abs()), link);
            }
            chain = Self { chord, width: width + MARGIN };
        }
        chain
    }
}

#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// The moves that keep two chains crossed, two rects overlapping, or a point too close beside an edge.
    Parallelogram(Strip, Strip),
    /// The moves that keep two points too close.
    BoundingCircle { centre: DVec2, radius: f64 },
}

impl Proof {
    /// Two chains cross for as long as the ends of each lie on either side of all of the other.
    pub fn of_chains(moving: &Chain, still: &Chain) -> Self {
        let (a, b) = (&moving.chord, &still.chord);
        Self::Parallelogram(
            Strip::new(a.normal(), b.a - a.a, b.b - a.a, moving.width),
            Strip::new(b.normal(), b.a - a.a, b.a - a.b, still.width),
        )
    }

    /// Takes in a little more of two edges' crossing, on a side where one sinks wholly into the other's area.
    /// That is blocked too, and outlines of whole numbers have many tracks along it. Two tips may be free
    /// where two such sides meet, so only the one nearer to this move is taken.
    pub fn deepen(&mut self, [moving, still]: [PartKind; 2], shift: DVec2, by: f64) {
        if let Self::Parallelogram(first, second) = self
            && first.high - first.low > LEAST_SLANT
            && second.high - second.low > LEAST_SLANT
        {
            match (first.depth(shift) < second.depth(shift), moving, still) {
                (true, PartKind::Area, _) => first.high += by,
                (false, _, PartKind::Area) => second.low -= by,
                _ => {}
            }
        }
    }

    /// The moves that are less than `radius` to either side of these.
    pub fn beside(moves: &Segment, radius: f64) -> Self {
        let normal = moves.normal();
        Self::Parallelogram(
            Strip::new(normal, moves.a, moves.a, -radius),
            Strip::new(normal.perp(), moves.a, moves.b, 0.0),
        )
    }

    pub fn of_box(&Aabb { min, max }: &Aabb) -> Self {
        Self::Parallelogram(Strip::new(DVec2::X, min, max, 0.0), Strip::new(DVec2::Y, min, max, 0.0))
    }

    /// How far inside the move is.
    pub fn depth(&self, shift: DVec2) -> f64 {
        match self {
            Self::Parallelogram(first, second) => fast_min(first.depth(shift), second.depth(shift)),
            Self::BoundingCircle { centre, radius } => radius - LEAST_DISC_DEPTH - centre.distance(shift),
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
        match self {
            &Self::BoundingCircle { centre, radius } => {
                track.meet_circle(centre, radius, &mut |point| offer(track.progress_at(point)));
            }
            Self::Parallelogram(first, second) => {
                for &&Strip { normal, low, high } in &[first, second] {
                    for &limit in &[low, high] {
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
