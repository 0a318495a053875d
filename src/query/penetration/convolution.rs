//! Generates the reduced convolution of the mover and the obstacles.
//!
//! It has a straight edge for each convex vertex of one side and each edge of the other side that the vertex
//! can touch without its own two edges cutting in. Where a part is round, it also has an arc for each pair of
//! vertices that can touch.

use super::budget::{self, Budget};
use super::convolution_edge::{ConvolutionEdge, EdgeGeometry};
use super::features::{DualTreeWalk, Feature, FeatureTree};
use super::raster::BlockedRaster;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, normalize_or_zero};

/// Edges within this angle count as parallel, since rounding tilts parallel edges when they are rotated.
const PARALLEL_TOLERANCE: f64 = 1.5e-7;

/// The translations whose length is between two radii, less those that the raster shows to be blocked.
pub(super) struct Annulus<'a> {
    pub inner: f64,
    pub outer: f64,
    pub raster: Option<&'a BlockedRaster>,
}

impl Annulus<'_> {
    /// Whether a box of translations may touch the annulus. It never wrongly says no.
    fn may_touch(&self, shifts: &Aabb, budget: &Budget) -> bool {
        budget.spend(budget::NODE);
        shifts.closest_to(DVec2::ZERO).length_squared() <= self.outer * self.outer
            && shifts.max.max(-shifts.min).length_squared() >= self.inner * self.inner
            && self.raster.is_none_or(|raster| raster.has_candidate_in(shifts))
    }

    /// Visits the convolution edges that reach into the annulus, until the budget is spent.
    pub fn for_each_edge(
        &self,
        features: &[FeatureTree; 2],
        budget: &Budget,
        visit: &mut dyn FnMut(&mut ConvolutionEdge),
    ) {
        let mut builder = ConvolutionBuilder { annulus: self, budget, visit, rank: 0 };
        DualTreeWalk {
            features,
            shifts: Aabb::around(DVec2::ZERO, DVec2::splat(self.outer)),
            convolution_filter: Some(&|shifts| self.may_touch(shifts, budget)),
            test: &mut |moving, fixed| {
                builder.add_pair(moving, fixed, true);
                builder.add_pair(moving, fixed, false);
                false
            },
            budget,
        }
        .any(None);
    }
}

struct ConvolutionBuilder<'a> {
    annulus: &'a Annulus<'a>,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&mut ConvolutionEdge),
    /// The rank of the edges that the current pair of features makes.
    rank: u64,
}

impl ConvolutionBuilder<'_> {
    /// Convolves the corner of one feature with the edge of the other.
    fn add_pair(&mut self, moving: &Feature, fixed: &Feature, is_corner_moving: bool) {
        let (corner, other, sign) =
            if is_corner_moving { (moving, fixed, 1.0) } else { (fixed, moving, -1.0) };
        if corner.directions.corner & other.directions.edge == 0 {
            return;
        }
        let vertex = corner.edge.a;
        let face = other.edge;
        let radius = corner.radius + other.radius;
        // The translations that put the vertex on the face.
        let span = Segment::new((face.a - vertex) * sign, (face.b - vertex) * sign);
        if !self.annulus.may_touch(&span.bounds().inflated(radius + MARGIN), self.budget) {
            return;
        }
        self.budget.spend(budget::STEP);
        let group = 2 * fixed.first_of_part + u32::from(!is_corner_moving);
        self.rank = u64::from(group) << 40 | u64::from(corner.index) << 20 | u64::from(other.index);

        // The directions in which the corner's own two edges leave it.
        let corner_rays = [corner.previous - vertex, corner.edge.b - vertex];
        let mut add_side = |span: Segment, normal: DVec2| {
            if corner_rays.iter().all(|ray| ray.dot(normal) >= -PARALLEL_TOLERANCE * ray.length()) {
                self.add_segment(span.translated(normal * sign * radius), normal * sign);
            }
        };
        if !face.is_point() {
            add_side(span, face.normal());
            // A polyline or a capsule can be touched from both sides.
            if !other.kind.is_area() {
                add_side(span.reversed(), -face.normal());
            }
        }
        if radius > 0.0 && is_corner_moving {
            let rays = [corner_rays[0], corner_rays[1], face.a - other.previous, -face.direction()];
            self.add_arcs(face.a - vertex, radius, &rays);
        }
    }

    /// Splits the segment at its nearest point to the origin, so that each half leads away from the origin.
    fn add_segment(&mut self, segment: Segment, normal: DVec2) {
        let nearest = segment.closest_to(DVec2::ZERO);
        self.add(Segment::new(nearest, segment.a), EdgeGeometry::Straight { normal });
        self.add(Segment::new(nearest, segment.b), EdgeGeometry::Straight { normal });
    }

    /// Adds the arcs of a circle of translations on which two vertices touch. They can touch only in the
    /// directions that have no negative dot product with any of `rays`, which are their four edges.
    fn add_arcs(&mut self, centre: DVec2, radius: f64, rays: &[DVec2; 4]) {
        self.budget.spend(budget::STEP);
        // The directions of a quadrant are the points of a chord, so clipping them needs no angles.
        let mut quadrant = Segment::new(DVec2::NEG_Y, DVec2::X);
        for _ in 0..4 {
            quadrant = quadrant.quarter_turned();
            let (mut from, mut to) = (0.0_f64, 1.0_f64);
            for ray in rays {
                let (start, end) = (ray.dot(quadrant.a), ray.dot(quadrant.b));
                match (start < 0.0, end < 0.0) {
                    (true, true) => to = -1.0,
                    (true, false) => from = from.max(start / (start - end)),
                    (false, true) => to = to.min(start / (start - end)),
                    (false, false) => {}
                }
            }
            if from >= to {
                continue;
            }
            // The arc is split where it is nearest to the origin or farthest from it.
            let split =
                quadrant.at(quadrant.fraction_to(&Segment::new(DVec2::ZERO, centre)).max(from).min(to));
            for end in [quadrant.at(from), quadrant.at(to)] {
                let is_split_nearer =
                    normalize_or_zero(split).dot(centre) <= normalize_or_zero(end).dot(centre);
                let span = if is_split_nearer { Segment::new(split, end) } else { Segment::new(end, split) };
                self.add(span, EdgeGeometry::Arc { centre, radius });
            }
        }
    }

    /// Visits the edge if it reaches into the annulus, with its progress set to where it enters.
    fn add(&mut self, span: Segment, geometry: EdgeGeometry) {
        let Annulus { inner, outer, .. } = *self.annulus;
        let mut edge = ConvolutionEdge::new(span, geometry, self.rank);
        if span.is_point() || edge.distance > outer || edge.at(1.0).length() < inner {
            return;
        }
        // Starting a little inside makes sure that no translation falls between two annuli.
        let start_radius = inner * 0.99;
        if edge.distance < start_radius {
            let mut progress = 0.0;
            for point in edge.circle_crossings(DVec2::ZERO, start_radius).into_iter().flatten() {
                if let crossing @ 0.0..1.0 = edge.progress_at(point) {
                    progress = crossing;
                }
            }
            edge.advance_to(progress);
        }
        self.budget.spend(budget::STEP);
        (self.visit)(&mut edge);
    }
}
