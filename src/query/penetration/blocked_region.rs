//! Convex regions of translations that are certainly blocked, and so lie inside the Minkowski difference.
//!
//! The reason why one translation is blocked usually holds for a whole region round it. For example, two
//! edges that cross stay crossed throughout a parallelogram of translations, which is their own Minkowski
//! difference.

use super::budget::Budget;
use super::convolution_edge::{ConvolutionEdge, EdgeGeometry};
use super::features::Feature;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, fast_min, normalize_or_zero};
use crate::shape::PartKind;

/// A translation must be this deep in a disc to count as inside. The rim of a disc need not be on the true
/// boundary, and without a least depth the walk would creep towards that boundary by ever smaller discs.
const MIN_DISC_DEPTH: f64 = 0.01;
/// Two edges whose parallelogram is narrower than this many pixels count as parallel.
const MIN_PARALLELOGRAM_WIDTH: f64 = 0.01;

/// A shadow reaches this many pixels past each of its sides. The walk then leaves one shadow well inside the
/// next, or, at the end of a wall, where the line of sight is clear beyond any doubt.
const SHADOW_OVERHANG: f64 = MARGIN;

/// The translations whose dot product with `normal` is between the two limits.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    normal: DVec2,
    low: f64,
    high: f64,
}

impl Strip {
    /// The strip from one point to another, less an inset on each side.
    fn new(normal: DVec2, one: DVec2, other: DVec2, inset: f64) -> Self {
        let (one, other) = (normal.dot(one), normal.dot(other));
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        Self { normal, low: low + inset, high: high - inset }
    }

    /// The translations whose dot product with `normal` is over `low`.
    fn half_plane(normal: DVec2, low: f64) -> Self {
        Self { normal, low, high: f64::INFINITY }
    }

    /// Visits the progress at each point where the edge's line or circle meets a side of the strip.
    fn for_each_crossing(&self, edge: &ConvolutionEdge, visit: &mut impl FnMut(f64)) {
        let normal = self.normal;
        for limit in [self.low, self.high].into_iter().filter(|limit| limit.is_finite()) {
            match edge.geometry {
                EdgeGeometry::Straight { .. } => {
                    visit((limit - normal.dot(edge.span.a)) / normal.dot(edge.span.direction()));
                }
                EdgeGeometry::Arc { centre, radius } => {
                    let side = Segment::new(normal * limit, normal * limit + normal.perp());
                    for fraction in side.circle_fractions(centre, radius).into_iter().flatten() {
                        visit(edge.progress_at(side.at(fraction)));
                    }
                }
            }
        }
    }

    /// How far inside the translation is, which is negative outside.
    #[inline]
    fn depth(&self, shift: DVec2) -> f64 {
        let place = self.normal.dot(shift);
        fast_min(place - self.low, self.high - place)
    }
}

/// A run of consecutive edges, which strays no farther than `width` from the chord between its ends.
pub(super) struct EdgeChain {
    pub chord: Segment,
    pub width: f64,
}

impl EdgeChain {
    pub fn of_edge(feature: &Feature) -> Self {
        Self { chord: feature.edge, width: 0.0 }
    }

    /// The outline for about `reach` pixels to either side of an edge. If the list lacks part of that
    /// outline, the chain is the edge alone.
    pub fn around(middle: &Feature, list: &[Feature], reach: f64, budget: &Budget) -> Self {
        let single_edge = Self::of_edge(middle);
        let index = middle.index as usize;
        let count = round_to_u32(reach / middle.edge.direction().length()) as usize;
        let features = index.checked_sub(count).and_then(|start| list.get(start..index + count));
        let Some(features @ [first, .., last]) = features else { return single_edge };
        budget.spend(features.len() - 1);
        let chord = Segment::new(first.edge.a, last.edge.a);
        let normal = chord.normal();
        let mut width = 0.0_f64;
        for (before, after) in features.iter().zip(&features[1..]) {
            // The edges of a mirrored outline are listed backwards.
            let are_joined = after.edge.a == before.edge.b || after.edge.b == before.edge.a;
            if after.first_of_part != before.first_of_part || !are_joined {
                return single_edge;
            }
            width = width.max(normal.dot(after.edge.a - chord.a).abs());
        }
        Self { chord, width: width + MARGIN }
    }
}

#[derive(Clone, Copy)]
pub(super) enum BlockedRegion {
    /// The translations that keep two chains crossed, two boxes overlapping, or a vertex too near to an edge.
    Parallelogram(Strip, Strip),
    /// The translations that keep two points too near to each other, or a point deep inside an area.
    Disc { centre: DVec2, radius: f64 },
    /// The translations that would take a point through a wall. Each strip is a half-plane.
    Shadow([Strip; 3]),
}

impl BlockedRegion {
    /// Two chains cross for as long as the ends of each lie on opposite sides of the whole of the other.
    pub fn of_chains(moving: &EdgeChain, fixed: &EdgeChain) -> Self {
        let (a, b) = (&moving.chord, &fixed.chord);
        Self::Parallelogram(
            Strip::new(a.normal(), b.a - a.a, b.b - a.a, moving.width),
            Strip::new(b.normal(), b.a - a.a, b.a - a.b, fixed.width),
        )
    }

    /// Extends the parallelogram of two crossing edges a little past a side where one edge sinks wholly into
    /// the other's area. That side is blocked too, and outlines with whole-number coordinates have many
    /// convolution edges along it. The corner where two such sides meet may be free, as two tips touch there,
    /// so only the side that is nearer to `shift` is moved.
    pub fn extend_into_area(&mut self, [moving, fixed]: [PartKind; 2], shift: DVec2, by: f64) {
        if let Self::Parallelogram(first, second) = self
            && first.high - first.low > MIN_PARALLELOGRAM_WIDTH
            && second.high - second.low > MIN_PARALLELOGRAM_WIDTH
        {
            let is_first_nearer = first.depth(shift) < second.depth(shift);
            if is_first_nearer && moving.is_area() {
                first.high += by;
            } else if !is_first_nearer && fixed.is_area() {
                second.low -= by;
            }
        }
    }

    /// The rectangle that reaches `radius` to either side of a segment of translations.
    pub fn around_segment(shifts: &Segment, radius: f64) -> Self {
        let normal = shifts.normal();
        Self::Parallelogram(
            Strip::new(normal, shifts.a, shifts.a, -radius),
            Strip::new(normal.perp(), shifts.a, shifts.b, 0.0),
        )
    }

    /// Everything behind a wall that runs counter-clockwise round the origin.
    pub fn shadow_of(wall: &Segment) -> Self {
        debug_assert!(wall.a.perp_dot(wall.b) > 0.0);
        let away = wall.normal();
        Self::Shadow([
            Strip::half_plane(away, away.dot(wall.a) + 4.0 * MARGIN),
            Strip::half_plane(normalize_or_zero(wall.a).perp(), -SHADOW_OVERHANG),
            Strip::half_plane(-normalize_or_zero(wall.b).perp(), -SHADOW_OVERHANG),
        ])
    }

    pub fn of_box(&Aabb { min, max }: &Aabb) -> Self {
        Self::Parallelogram(Strip::new(DVec2::X, min, max, 0.0), Strip::new(DVec2::Y, min, max, 0.0))
    }

    /// How far inside the translation is, which is negative outside.
    pub fn depth(&self, shift: DVec2) -> f64 {
        match self {
            Self::Parallelogram(first, second) => fast_min(first.depth(shift), second.depth(shift)),
            Self::Disc { centre, radius } => radius - MIN_DISC_DEPTH - centre.distance(shift),
            Self::Shadow([behind, left, right]) => {
                fast_min(behind.depth(shift), fast_min(left.depth(shift), right.depth(shift)))
            }
        }
    }

    /// The progress at which an edge leaves the region. Its current point must be inside.
    pub fn exit(&self, edge: &ConvolutionEdge) -> f64 {
        let mut exit = f64::INFINITY;
        let mut keep_if_first = |progress: f64| {
            if progress > edge.progress && progress < exit {
                exit = progress;
            }
        };
        match self {
            &Self::Disc { centre, radius } => {
                for point in edge.circle_crossings(centre, radius).into_iter().flatten() {
                    keep_if_first(edge.progress_at(point));
                }
            }
            Self::Parallelogram(first, second) => {
                first.for_each_crossing(edge, &mut keep_if_first);
                second.for_each_crossing(edge, &mut keep_if_first);
            }
            Self::Shadow(sides) => {
                sides.iter().for_each(|side| side.for_each_crossing(edge, &mut keep_if_first))
            }
        }
        // An exit at the very end of the edge may round to just beyond it, and that end must be tested.
        if exit < 1.0 + 1e-9 && edge.progress < 1.0 { exit.min(1.0) } else { exit }
    }
}
