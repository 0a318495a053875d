//! One edge of the convolution, and how far the search has advanced along it.
//!
//! A straight edge is the set of translations that keep one vertex touching one edge. An arc is the set that
//! keeps two vertices touching, where a part is round. Each is split beforehand so that its distance from the
//! origin only grows from its start to its end.

use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, circle_crossings, normalize_or_zero};

#[derive(Clone, Copy)]
pub(super) enum EdgeGeometry {
    /// `span` is the edge itself.
    Straight { normal: DVec2 },
    /// The ends of `span` are two directions from the centre, within one quadrant. The arc is that segment
    /// projected onto the circle, so it needs no angles.
    Arc { centre: DVec2, radius: f64 },
}

#[derive(Clone, Copy)]
pub(super) struct ConvolutionEdge {
    pub span: Segment,
    pub geometry: EdgeGeometry,
    /// The fraction of the edge that is known to be blocked. The point there is the edge's current point.
    pub progress: f64,
    /// The distance of the current point from the origin, or infinity once the whole edge is blocked.
    pub distance: f64,
    /// Whether a blocked region round the current point has been looked for, and none was found.
    pub needs_exact_test: bool,
    /// Breaks ties between equal distances, lowest first. Edges rank by obstacle, then those of the mover's
    /// corners before those of its edges, and then in the order of the outlines.
    pub rank: u64,
}

impl ConvolutionEdge {
    pub fn new(span: Segment, geometry: EdgeGeometry, rank: u64) -> Self {
        let mut edge = Self { span, geometry, progress: 0.0, distance: 0.0, needs_exact_test: false, rank };
        edge.advance_to(0.0);
        edge
    }

    #[inline]
    pub fn current_point(&self) -> DVec2 {
        self.at(self.progress)
    }

    pub fn advance_to(&mut self, progress: f64) {
        debug_assert!(progress >= self.progress);
        self.progress = progress;
        self.needs_exact_test = false;
        self.distance = if progress <= 1.0 { self.current_point().length() } else { f64::INFINITY };
    }

    pub fn at(&self, progress: f64) -> DVec2 {
        match self.geometry {
            EdgeGeometry::Straight { .. } => self.span.at(progress),
            EdgeGeometry::Arc { centre, radius } => {
                centre + normalize_or_zero(self.span.at(progress)) * radius
            }
        }
    }

    /// The unit normal, which points away from the blocked side.
    pub fn normal_at(&self, progress: f64) -> DVec2 {
        match self.geometry {
            EdgeGeometry::Straight { normal } => normal,
            EdgeGeometry::Arc { .. } => normalize_or_zero(self.span.at(progress)),
        }
    }

    /// An arc stays within one quadrant, so its ends bound it too.
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.at(0.0), self.at(1.0)).inflated(MARGIN)
    }

    /// The progress at a point of the edge's line or circle. For a point beyond the ends of the edge, it is
    /// outside 0 to 1, or NaN.
    pub fn progress_at(&self, point: DVec2) -> f64 {
        let along = self.span.direction();
        match self.geometry {
            EdgeGeometry::Straight { .. } => along.dot(point - self.span.a) / along.length_squared(),
            EdgeGeometry::Arc { centre, .. } if self.span.at(0.5).dot(point - centre) > 0.0 => {
                self.span.fraction_to(&Segment::new(DVec2::ZERO, point - centre))
            }
            EdgeGeometry::Arc { .. } => f64::NAN,
        }
    }

    /// The points where the edge's whole line or circle meets a circle.
    pub fn circle_crossings(&self, centre: DVec2, radius: f64) -> Option<[DVec2; 2]> {
        match self.geometry {
            EdgeGeometry::Straight { .. } => {
                self.span.circle_fractions(centre, radius).map(|both| both.map(|fraction| self.at(fraction)))
            }
            EdgeGeometry::Arc { centre: own_centre, radius: own_radius } => {
                circle_crossings(own_centre, own_radius, centre, radius)
            }
        }
    }

    /// Visits the progress at each point where the other edge crosses this one, or ends on it.
    pub fn for_each_crossing(&self, other: &Self, tolerance: f64, visit: &mut dyn FnMut(f64)) {
        let mut visit_if_on_both = |point: DVec2| {
            let progress_on = |edge: &Self| {
                let progress = edge.progress_at(point).clamp(0.0, 1.0);
                (edge.at(progress).distance(point) < 100.0 * tolerance).then_some(progress)
            };
            if let (Some(progress), Some(_)) = (progress_on(self), progress_on(other)) {
                visit(progress);
            }
        };
        match (self.geometry, other.geometry) {
            (_, EdgeGeometry::Arc { centre, radius }) => {
                self.circle_crossings(centre, radius).into_iter().flatten().for_each(&mut visit_if_on_both);
            }
            (EdgeGeometry::Arc { centre, radius }, EdgeGeometry::Straight { .. }) => {
                other.circle_crossings(centre, radius).into_iter().flatten().for_each(&mut visit_if_on_both);
            }
            (EdgeGeometry::Straight { .. }, EdgeGeometry::Straight { .. }) => {
                visit_if_on_both(self.at(self.span.fraction_to(&other.span)));
            }
        }
        // Edges that join smoothly or are collinear have no crossing that survives rounding, so the ends
        // count.
        visit_if_on_both(other.at(0.0));
        visit_if_on_both(other.at(1.0));
    }
}
