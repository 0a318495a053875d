//! Lists the tracks: each convex vertex with each edge that it can touch without its own edges cutting in.

use super::budget::{self, Budget};
use super::features::{Descent, Feature, Features};
use super::raster::Raster;
use super::track::{Course, Track};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::shape::PartKind;

/// Edges that were parallel before they were rotated must still count as parallel.
const PARALLEL: f64 = 1.5e-7;

/// The moves whose length is between two radii, less those that the raster rules out.
pub(super) struct Ring<'a> {
    pub inner: f64,
    pub outer: f64,
    pub raster: Option<&'a Raster>,
}

impl Ring<'_> {
    /// It never errs towards "no".
    fn touches(&self, moves: &Aabb, budget: &Budget) -> bool {
        budget.spend(budget::NODE);
        moves.closest_to(DVec2::ZERO).length_squared() <= self.outer * self.outer
            && moves.max.max(-moves.min).length_squared() >= self.inner * self.inner
            && self.raster.is_none_or(|raster| raster.has_open_among(moves))
    }

    /// Visits the tracks that have moves in the ring, until the budget is spent.
    pub fn each_track(&self, sides: &[Features; 2], budget: &Budget, visit: &mut dyn FnMut(&mut Track)) {
        let mut lister = Lister { ring: self, budget, visit, rank: 0 };
        Descent {
            sides,
            near: Aabb::around(DVec2::ZERO, DVec2::splat(self.outer)),
            has_tracks_among: Some(&|moves| self.touches(moves, budget)),
            test: &mut |moving, still| {
                lister.pair_up(moving, still, true);
                lister.pair_up(moving, still, false);
                false
            },
            budget,
        }
        .any(None);
    }
}

struct Lister<'a> {
    ring: &'a Ring<'a>,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&mut Track),
    /// Of the tracks being added.
    rank: u64,
}

impl Lister<'_> {
    /// The corner of one with the edge of the other.
    fn pair_up(&mut self, moving: &Feature, still: &Feature, corner_moves: bool) {
        let (own, other, sign) = if corner_moves { (moving, still, 1.0) } else { (still, moving, -1.0) };
        let (at, apart, face) = (own.edge.a, own.radius + other.radius, other.edge);
        if own.headings.corner & other.headings.edge == 0 {
            return;
        }
        // The moves that lay the corner on the edge.
        let mut span = Segment::new((face.a - at) * sign, (face.b - at) * sign);
        if !self.ring.touches(&span.bounds().inflated(apart + MARGIN), self.budget) {
            return;
        }
        self.budget.spend(budget::STEP);
        let group = 2 * still.part + u32::from(!corner_moves);
        self.rank = u64::from(group) << 40 | u64::from(own.index) << 20 | u64::from(other.index);
        let rays = [own.previous - at, own.edge.b - at, face.a - other.previous, -face.direction()];
        let mut normal = face.normal();
        for _ in 0..if face.is_point() { 0 } else { 1 + usize::from(other.kind != PartKind::Area) } {
            if rays[..2].iter().all(|ray| ray.dot(normal) >= -PARALLEL * ray.length()) {
                let away = normal * sign;
                let (moves, course) = (span.translated(away * apart), Course::Straight { normal: away });
                let nearest = moves.closest_to(DVec2::ZERO);
                self.add(nearest, moves.a, &course);
                self.add(nearest, moves.b, &course);
            }
            (span, normal) = (span.reversed(), -normal);
        }
        if apart > 0.0 && corner_moves {
            self.add_arcs(face.a - at, apart, &rays);
        }
    }

    /// Two vertices can touch in the directions that none of the rays leans against.
    fn add_arcs(&mut self, centre: DVec2, radius: f64, rays: &[DVec2]) {
        self.budget.spend(budget::STEP);
        let course = Course::Arc { centre, radius };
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
            if from < to {
                // Cut where the arc is nearest to no move, or farthest.
                let cut =
                    quadrant.at(quadrant.fraction_to(&Segment::new(DVec2::ZERO, centre)).max(from).min(to));
                for &end in &[from, to] {
                    let end = quadrant.at(end);
                    let (start, end) =
                        if normalize_or_zero(cut).dot(centre) <= normalize_or_zero(end).dot(centre) {
                            (cut, end)
                        } else {
                            (end, cut)
                        };
                    self.add(start, end, &course);
                }
            }
        }
    }

    fn add(&mut self, start: DVec2, end: DVec2, course: &Course) {
        let Ring { inner, outer, .. } = *self.ring;
        let span = Segment::new(start, end);
        let mut track =
            Track { span, course: *course, progress: 0.0, length: 0.0, is_unproven: false, rank: self.rank };
        track.go_to(0.0);
        if start == end || track.length > outer || track.at(1.0).length() < inner {
            return;
        }
        // Going back a little makes sure that no move falls between two rings.
        let (resume, mut progress) = (inner * 0.99, 0.0);
        if track.length < resume {
            track.meet_circle(DVec2::ZERO, resume, &mut |point| {
                if let there @ 0.0..1.0 = track.progress_at(point) {
                    progress = there;
                }
            });
            track.go_to(progress);
        }
        self.budget.spend(budget::STEP);
        (self.visit)(&mut track);
    }
}
