//! Lists the tracks: each convex vertex with each edge that it can touch without its own edges cutting in.

use super::budget::{Budget, LIMIT, MOST, TRACK_COST};
use super::features::{Descent, Feature, Features};
use super::raster::Raster;
use super::track::{Course, Track};
use crate::DVec2;
use crate::geometry::{Aabb, Segment, unit};
use crate::shape::Kind;

/// Edges that were parallel before they were rotated must still count as parallel.
const PARALLEL: f64 = 1.5e-7;

/// One corner in so many is looked at to foretell the cost of all.
const SAMPLED: usize = 32;

/// The moves whose length is between two radii, less those that the raster rules out.
pub(super) struct Ring<'a> {
    pub inner: f64,
    pub outer: f64,
    pub raster: Option<&'a Raster>,
}

impl Ring<'_> {
    /// It never errs towards "no".
    fn touches(&self, moves: &Aabb) -> bool {
        moves.closest_to(DVec2::ZERO).length_squared() <= self.outer * self.outer
            && moves.max.max(-moves.min).length_squared() >= self.inner * self.inner
            && self.raster.is_none_or(|raster| raster.has_open_among(moves))
    }

    /// Visits the tracks that have moves in the ring, of all the corners or of a sample. Stops, with true,
    /// when one passes the test or the budget is spent.
    #[inline(never)]
    pub fn any_track(
        &self,
        sides: &[Features; 2],
        budget: &Budget,
        is_sample: bool,
        test: &mut dyn FnMut(&Track) -> bool,
    ) -> bool {
        let mut lister = Lister { ring: self, budget, test, rank: 0 };
        let [moving, still] = sides;
        [[&moving.corners, &still.edges], [&moving.edges, &still.corners]].iter().zip(0..).any(
            |(&trees, side)| {
                let mut descent = Descent {
                    sides,
                    trees,
                    are_both_edges: false,
                    near: Aabb::around(DVec2::ZERO, DVec2::splat(self.outer)),
                    is_wanted: &|moves| self.touches(moves),
                    test: &mut |moving, still| lister.pair_up(moving, still, side == 0),
                    budget,
                };
                let mut nodes = [trees[0].root(), trees[1].root()];
                (0..if is_sample { sides[side].list.len() / SAMPLED } else { 1 }).any(|sample| {
                    if is_sample {
                        // At no fixed step, since outlines repeat themselves.
                        nodes[side] = sample * SAMPLED + sample * 13 % SAMPLED;
                    }
                    descent.any_under(nodes)
                })
            },
        )
    }
}

/// Whether listing every track, in rings that treble from `outer` to beyond the depth, would pass the limit.
pub(super) fn are_too_many(sides: &[Features; 2], outer: f64, depth: f64) -> bool {
    let mut ring = Ring { inner: 0.0, outer, raster: None };
    let budget = Budget::new(MOST - LIMIT / SAMPLED);
    while ring.inner <= depth {
        if ring.any_track(sides, &budget, true, &mut |_| false) {
            return true;
        }
        (ring.inner, ring.outer) = (ring.outer, 3.0 * ring.outer);
    }
    false
}

/// Its methods stop as `any_track` does.
struct Lister<'a, 'b> {
    ring: &'a Ring<'a>,
    budget: &'a Budget<'b>,
    test: &'a mut dyn FnMut(&Track) -> bool,
    /// Of the tracks being added.
    rank: u64,
}

impl Lister<'_, '_> {
    /// The corner of one with the edge of the other.
    fn pair_up(&mut self, moving: &Feature, still: &Feature, corner_moves: bool) -> bool {
        let (own, other, sign) = if corner_moves { (moving, still, 1.0) } else { (still, moving, -1.0) };
        let group = 2 * still.part + u32::from(!corner_moves);
        self.rank = u64::from(group) << 40 | u64::from(own.index) << 20 | u64::from(other.index);
        let (at, apart, mut face) = (own.edge.a, own.radius + other.radius, other.edge);
        let rays = [own.previous - at, own.edge.b - at, face.a - other.previous, -face.direction()];
        for _ in 0..if face.is_point() { 0 } else { 1 + usize::from(other.kind != Kind::Area) } {
            let normal = face.normal();
            if rays[..2].iter().all(|ray| ray.dot(normal) >= -PARALLEL * ray.length()) {
                let span = face.moved(-at).moved(normal * apart);
                let span = Segment::new(span.a * sign, span.b * sign);
                let (nearest, course) =
                    (span.closest_to(DVec2::ZERO), Course::Straight { normal: normal * sign });
                if self.add(nearest, span.a, &course) || self.add(nearest, span.b, &course) {
                    return true;
                }
            }
            face = face.reversed();
        }
        apart > 0.0 && corner_moves && self.add_arcs(other.edge.a - at, apart, &rays)
    }

    /// Two vertices can touch in the directions that none of the rays leans against.
    fn add_arcs(&mut self, centre: DVec2, radius: f64, rays: &[DVec2]) -> bool {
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
                        if unit(cut).dot(centre) <= unit(end).dot(centre) { (cut, end) } else { (end, cut) };
                    if self.add(start, end, &course) {
                        return true;
                    }
                }
            }
        }
        false
    }

    #[inline(never)]
    fn add(&mut self, start: DVec2, end: DVec2, course: &Course) -> bool {
        let mut track =
            Track { span: Segment::new(start, end), course: *course, progress: 0.0, rank: self.rank };
        let least = track.here().length();
        if start == end || least > self.ring.outer || track.at(1.0).length() < self.ring.inner {
            return false;
        }
        // Going back a little makes sure that no move falls between two rings.
        let (resume, mut progress) = (self.ring.inner * 0.99, 0.0);
        if least < resume {
            track.meet_circle(DVec2::ZERO, resume, &mut |point| {
                if let there @ 0.0..1.0 = track.progress_at(point) {
                    progress = there;
                }
            });
        }
        track.progress = progress;
        !self.budget.spend(TRACK_COST) || (self.test)(&track)
    }
}
