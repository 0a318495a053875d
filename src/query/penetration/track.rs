//! A track: the moves that keep one vertex in touch with one edge (a segment), or, where a shape is round,
//! with one vertex (an arc). Each is cut so that its moves grow longer from its start to its end.

use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, circle_crossings, normalize_or_zero};

#[derive(Clone, Copy)]
pub(super) enum Course {
    /// `span` is the track itself.
    Straight { normal: DVec2 },
    /// `span` joins two directions from the centre that are at most a quarter turn apart, and so needs no
    /// angles.
    Arc { centre: DVec2, radius: f64 },
}

#[derive(Clone, Copy)]
pub(super) struct Track {
    pub span: Segment,
    pub course: Course,
    /// How much of the span is known to be blocked, from 0 to 1.
    pub progress: f64,
    /// Of the move at that progress, or infinite beyond the end.
    pub length: f64,
    /// Whether a proof that this move is blocked has been looked for in vain.
    pub is_unproven: bool,
    /// Of two moves of one length, that of the lower rank is taken: by obstacle, then the mover's corners
    /// before its edges, each in their order.
    pub rank: u64,
}

impl Track {
    #[inline]
    pub fn here(&self) -> DVec2 {
        self.at(self.progress)
    }

    /// Sets the progress, and the length with it.
    pub fn go_to(&mut self, progress: f64) {
        (self.progress, self.is_unproven) = (progress, false);
        self.length = if progress <= 1.0 { self.here().length() } else { f64::INFINITY };
    }

    pub fn at(&self, progress: f64) -> DVec2 {
        match self.course {
            Course::Straight { .. } => self.span.at(progress),
            Course::Arc { centre, radius } => centre + normalize_or_zero(self.span.at(progress)) * radius,
        }
    }

    /// Away from the blocked side.
    pub fn normal_at(&self, progress: f64) -> DVec2 {
        match self.course {
            Course::Straight { normal } => normal,
            Course::Arc { .. } => normalize_or_zero(self.span.at(progress)),
        }
    }

    /// An arc stays within one quadrant, so its ends bound it too.
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.at(0.0), self.at(1.0)).inflated(MARGIN)
    }

    /// The progress at a point of the track's line or circle. Not from 0 to 1 if it is beyond the ends.
    pub fn progress_at(&self, point: DVec2) -> f64 {
        let along = self.span.direction();
        match self.course {
            Course::Straight { .. } => along.dot(point - self.span.a) / along.length_squared(),
            Course::Arc { centre, .. } if self.span.at(0.5).dot(point - centre) > 0.0 => {
                self.span.fraction_to(&Segment::new(DVec2::ZERO, point - centre))
            }
            Course::Arc { .. } => f64::NAN,
        }
    }

    /// Visits the points where the track's line or circle meets a circle.
    pub fn meet_circle(&self, centre: DVec2, radius: f64, visit: &mut dyn FnMut(DVec2)) {
        let points = match self.course {
            Course::Straight { .. } => {
                self.span.circle_fractions(centre, radius).map(|both| both.map(|f| self.at(f)))
            }
            Course::Arc { centre: own, radius: own_radius } => {
                circle_crossings(own, own_radius, centre, radius)
            }
        };
        if let Some([first, second]) = points {
            visit(first);
            visit(second);
        }
    }

    /// Visits the progress at each place where the other track crosses this one, or ends on it.
    pub fn for_each_crossing(&self, other: &Self, tolerance: f64, visit: &mut dyn FnMut(f64)) {
        let mut offer = |point: DVec2| {
            let on = |track: &Self| {
                let progress = track.progress_at(point).clamp(0.0, 1.0);
                (track.at(progress).distance(point) < 100.0 * tolerance).then_some(progress)
            };
            if let (Some(progress), Some(_)) = (on(self), on(other)) {
                visit(progress);
            }
        };
        let (track, round) =
            if matches!(other.course, Course::Arc { .. }) { (self, other) } else { (other, self) };
        match round.course {
            Course::Arc { centre, radius } => track.meet_circle(centre, radius, &mut offer),
            Course::Straight { .. } => offer(self.at(self.span.fraction_to(&other.span))),
        }
        // Tracks that join smoothly, or run together, have no crossing that rounding can be trusted to find.
        offer(other.at(0.0));
        offer(other.at(1.0));
    }
}
