//! Lists the tracks: each convex vertex with each edge that it can touch without its own edges cutting in.

use super::budget::Budget;
use super::raster::Raster;
use super::track::{Course, Track};
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Corner, Segment, unit};
use crate::memory::Grow;
use crate::query::closed::boxes::blocked_moves;
use crate::shape::{Kind, Parts, Placed, PlacedPart};
use crate::{DVec2, Error};

/// Edges that were parallel before they were rotated must still count as parallel.
const PARALLEL: f64 = 1e-7;

struct Lister<'a> {
    tracks: Vec<Track>,
    searched: f64,
    radius: f64,
    raster: Option<&'a Raster>,
    budget: &'a mut Budget,
}

/// The tracks with moves whose length is between the two radii.
pub(super) fn between(
    mover: &Placed,
    obstacles: &[PlacedPart],
    searched: f64,
    radius: f64,
    raster: Option<&Raster>,
    budget: &mut Budget,
) -> Result<Vec<Track>, Error> {
    let mut lister = Lister { tracks: Vec::new(), searched, radius, raster, budget };
    let mut outcome = Ok(());
    for still in obstacles {
        let Some(moves) = lister.open_among(&blocked_moves(&mover.bounds(), &still.bounds)) else { continue };
        mover.any_near(&blocked_moves(&moves, &still.bounds), &mut |moving| {
            outcome = lister
                .pair_up(moving, still, &moves, 1.0)
                .and_then(|()| lister.pair_up(still, moving, &moves, -1.0));
            outcome.is_err()
        });
        outcome.clone()?;
    }
    Ok(lister.tracks)
}

impl Lister<'_> {
    /// A box round those of the moves that are still to be looked at, if any are.
    #[inline(never)]
    fn open_among(&self, moves: &Aabb) -> Option<Aabb> {
        let near = Aabb::around(DVec2::ZERO, DVec2::splat(self.radius + SLACK));
        match self.raster {
            _ if !near.touches(moves) => None,
            Some(raster) => raster.open_among(moves),
            None => Some(near),
        }
    }

    /// `sign` is 1 if the corners are the mover's, and -1 if the edges are.
    fn pair_up(
        &mut self,
        corners: &PlacedPart,
        edges: &PlacedPart,
        moves: &Aabb,
        sign: f64,
    ) -> Result<(), Error> {
        let apart = corners.radius + edges.radius;
        // From a corner to the edges that it can touch.
        let reach = Aabb::spanning(moves.min * sign, moves.max * sign).grown(apart + SLACK);
        for index in corners.edges_near(&blocked_moves(&reach, &edges.bounds)) {
            let corner = corners.corner(index);
            let around = reach.moved(corner.at);
            if !around.touches(&edges.bounds) || (corners.kind == Kind::Area && corner.is_reflex()) {
                continue;
            }
            let rays = directions(&corner);
            let (mut looked_at, before) = (1, self.tracks.len());
            for index in edges.edges_near(&around) {
                looked_at += 1;
                // Two faces and four quadrants, each cut in two.
                self.tracks.make_room(12)?;
                let edge = edges.edge(index);
                let sides = if edge.is_point() { 0 } else { 1 + usize::from(edges.kind != Kind::Area) };
                for face in &[edge, edge.reversed()][..sides] {
                    let outwards = -face.direction().perp();
                    let allowance = -PARALLEL * outwards.abs().element_sum();
                    if rays[0].dot(outwards) >= allowance && rays[1].dot(outwards) >= allowance {
                        let normal = face.normal();
                        let span = face.moved(-corner.at).moved(normal * apart);
                        self.add_straight(Segment::new(span.a * sign, span.b * sign), normal * sign);
                    }
                }
                if apart > 0.0 && sign > 0.0 {
                    self.add_arcs(edge.a - corner.at, apart, rays, directions(&edges.corner(index)));
                }
            }
            self.budget.spend(looked_at, self.tracks.len() - before)?;
        }
        Ok(())
    }

    fn add_straight(&mut self, span: Segment, normal: DVec2) {
        if self.open_among(&span.bounds()).is_none() {
            return;
        }
        let nearest = span.closest_to(DVec2::ZERO);
        for end in [span.a, span.b] {
            if end != nearest {
                self.add(Segment::new(nearest, end), Course::Straight { normal });
            }
        }
    }

    /// The directions in which the two vertices can touch are those that none of their edges leans into.
    fn add_arcs(&mut self, centre: DVec2, radius: f64, moving: [DVec2; 2], still: [DVec2; 2]) {
        let course = Course::Arc { centre, radius };
        let mut quadrant = Segment::new(DVec2::NEG_Y, DVec2::X);
        for _ in 0..4 {
            quadrant = quadrant.quarter_turned();
            let (mut from, mut to) = (0.0_f64, 1.0_f64);
            for ray in [moving[0], moving[1], -still[0], -still[1]] {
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
            // Cut where the arc is nearest to no move, or farthest.
            let cut = quadrant.fraction_to(&Segment::new(DVec2::ZERO, centre)).max(from).min(to);
            for end in [from, to].into_iter().filter(|&end| end != cut) {
                let span = Segment::new(quadrant.at(cut), quadrant.at(end));
                let grows = unit(span.a).dot(centre) <= unit(span.b).dot(centre);
                self.add(if grows { span } else { span.reversed() }, course);
            }
        }
    }

    fn add(&mut self, span: Segment, course: Course) {
        let mut track = Track { span, course, progress: 0.0 };
        let start = track.here().length();
        if start > self.radius || track.at(1.0).length() < self.searched {
            return;
        }
        // Going back a little makes sure that no move falls between two searches.
        let resume = self.searched * 0.99;
        if start < resume {
            let whole = track;
            whole.meet_circle(DVec2::ZERO, resume, &mut |point| {
                if (0.0..1.0).contains(&whole.progress_at(point)) {
                    track.progress = whole.progress_at(point);
                }
            });
        }
        self.tracks.push(track);
    }
}

fn directions(corner: &Corner) -> [DVec2; 2] {
    corner.rays().map(|ray| unit(ray.direction()))
}
