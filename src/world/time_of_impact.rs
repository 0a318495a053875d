//! Whether two colliders hit at any time in the frame just closed, with both moving along their paths.

use crate::DVec2;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::SKIN;
use crate::geometry::{Segment, fast_min};
use crate::query::{self, SWEPT_INSET, SweepHit, SweepOptions, overlaps, overlaps_box};
use crate::shape::{PlacedShape, Primitive};
use crate::store::Path;

/// More than the legs of a slide sink into what they pass.
const SLID_INSET: f64 = 2.0 * SWEPT_INSET;

/// How two colliders first met, as the first of them sees it.
pub(super) enum TimeOfImpact {
    Struck(SweepHit),
    /// They overlapped at these positions, with this relative motion.
    Overlapped {
        time: f64,
        positions: [DVec2; 2],
        motion: DVec2,
    },
}

impl TimeOfImpact {
    pub fn overlapped(time: f64, [a, b]: &[PlacedShape; 2], motion: DVec2) -> Self {
        Self::Overlapped { time, positions: [a.position, b.position], motion }
    }
}

pub(super) fn time_of_impact(shapes: &[PlacedShape; 2], paths: &[Option<Path>; 2]) -> Option<TimeOfImpact> {
    let [a, b] = shapes;
    let [Some(first), Some(second)] = paths else {
        return overlaps(a, b).then(|| TimeOfImpact::overlapped(0.0, shapes, DVec2::ZERO));
    };
    let motion = (first.end - first.start) - (second.end - second.start);
    let is_plain = first.runs_straight_to(a.position) && second.runs_straight_to(b.position);
    if is_plain && !may_pass_through(shapes, motion) {
        return None;
    }
    let mut way = Way::new(shapes, [first, second]);
    follow(shapes, &mut way).or_else(|| way.hits_now.then(|| TimeOfImpact::overlapped(1.0, shapes, motion)))
}

/// Rules out most near misses with one exact test, against all that one of the two boxes has covered.
fn may_pass_through([a, b]: &[PlacedShape; 2], motion: DVec2) -> bool {
    match (a.primitive(), b.primitive()) {
        (_, Primitive::Box) => overlaps_box(a, &b.bounds().swept(motion)),
        (Primitive::Box, _) => overlaps_box(b, &a.bounds().swept(-motion)),
        _ => a.bounds().swept(-motion).touches(&b.bounds()),
    }
}

/// Sweeps each piece of the way.
fn follow(shapes: &[PlacedShape; 2], way: &mut Way) -> Option<TimeOfImpact> {
    // A later piece starts inside only if the one before did, as that would have struck.
    let mut starts_inside = true;
    while way.go_on() {
        let [own, other] = &way.legs;
        let at = |time: f64| [shapes[0].at(own.at(time)), shapes[1].at(other.at(time))];
        let (starts, motion) = (at(0.0), own.direction() - other.direction());
        starts_inside = starts_inside && way.is_inside(&starts);
        if starts_inside && !way.is_leaving {
            return Some(TimeOfImpact::overlapped(way.begun, &starts, motion));
        }
        let is_free = |time: f64| {
            let [a, b] = &at(time);
            !overlaps(a, b)
        };
        if let Some(mut sweep_hit) = first_hit(&starts, motion, way, starts_inside.then_some(&is_free)) {
            let time = sweep_hit.touch_time(motion).max(0.0);
            sweep_hit.impact.point += other.direction() * time;
            sweep_hit.impact.time = way.time_at(back_off(time, &is_free));
            return Some(TimeOfImpact::Struck(sweep_hit));
        }
        way.is_leaving = starts_inside;
    }
    None
}

/// With `is_free`, the shapes overlap at the start, so a strike counts only if they have parted before it.
fn first_hit(
    starts: &[PlacedShape; 2],
    motion: DVec2,
    way: &Way,
    is_free: Option<&dyn Fn(f64) -> bool>,
) -> Option<SweepHit> {
    // It is the one that has slid whose legs may sink a skin deep.
    let (inset, side) = way.slider.map_or((0.0, 0), |side| (SLID_INSET, side % 2));
    let (options, own_motion) =
        (SweepOptions { inset, one_way: None }, if side == 0 { motion } else { -motion });
    let mut first: Option<SweepHit> = None;
    query::sweep(&starts[side], own_motion, &starts[1 - side], options, 1.0, &mut |sweep_hit| {
        let sweep_hit = if side == 0 { sweep_hit } else { sweep_hit.reverse(motion) };
        // A move that ends in touch may be rounded to the faintest of hits.
        let is_faint = sweep_hit.skin == 0.0
            && sweep_hit.impact.normal.dot(motion) * (sweep_hit.impact.time - 1.0) < SKIN;
        let before = sweep_hit.touch_time(motion) - 10.0 * SKIN / motion.length();
        if (is_faint && !way.hits_now) || is_free.is_some_and(|is_free| before <= 0.0 || !is_free(before)) {
            return first.as_ref().map_or(1.0, |first| first.impact.time);
        }
        sweep_hit.keep_earliest(&mut first, motion)
    });
    first
}

/// Two paths, each taken at an even speed from time 0 to 1, and cut into pieces wherever either bends.
pub(super) struct Way<'a> {
    travellers: [Traveller<'a>; 2],
    /// The first whose path has bends.
    slider: Option<usize>,
    pub hits_now: bool,
    /// Whether an overlap at the start of the piece is no news, as the step before has reported it and it
    /// does not last.
    pub is_leaving: bool,
    /// What each covers in the piece, and when that is.
    pub legs: [Segment; 2],
    pub begun: f64,
    pub ended: f64,
}

/// Where one is on its path.
struct Traveller<'a> {
    path: &'a Path<'a>,
    length: f64,
    /// The leg that it is on ends at this bend, or at the path's end.
    leg: usize,
    /// How long the legs before that are, and where they end.
    covered: f64,
    corner: DVec2,
}

impl<'a> Way<'a> {
    pub fn new([a, b]: &[PlacedShape; 2], paths @ [first, second]: [&'a Path<'a>; 2]) -> Self {
        let hits_now = overlaps(a, b);
        let traveller =
            |path| Traveller { path, length: length_of(path), leg: 0, covered: 0.0, corner: path.start };
        Self {
            travellers: [traveller(first), traveller(second)],
            slider: paths.iter().position(|path| !path.bends.is_empty()),
            hits_now,
            is_leaving: !(hits_now || first.is_fresh || second.is_fresh),
            legs: [Segment::new(first.start, first.start), Segment::new(second.start, second.start)],
            begun: 0.0,
            ended: 0.0,
        }
    }

    /// Goes on to the next piece, if there is one.
    pub fn go_on(&mut self) -> bool {
        let [first, second] = &self.travellers;
        if first.leg > first.path.bends.len() && second.leg > second.path.bends.len() {
            return false;
        }
        let ends = [first.leg_ends(), second.leg_ends()];
        (self.begun, self.ended) = (self.ended, fast_min(ends[0], ends[1]));
        for ((traveller, leg), end) in self.travellers.iter_mut().zip(&mut self.legs).zip(ends) {
            let goal = traveller.goal();
            *leg = Segment::new(leg.b, goal);
            if self.ended < end {
                leg.b = leg.at((self.ended - self.begun) / (end - self.begun));
            } else {
                traveller.covered += traveller.corner.distance(goal);
                (traveller.leg, traveller.corner) = (traveller.leg + 1, goal);
            }
        }
        true
    }

    /// The time in the frame at a share of the piece.
    pub fn time_at(&self, share: f64) -> f64 {
        self.begun + (self.ended - self.begun) * share
    }

    /// Whether they overlap by more than a slide sinks, if either has slid.
    pub fn is_inside(&self, [a, b]: &[PlacedShape; 2]) -> bool {
        match self.slider {
            Some(0) => query::penetrates_shape_by(a, b, SLID_INSET),
            Some(_) => query::penetrates_shape_by(b, a, SLID_INSET),
            None => overlaps(a, b),
        }
    }
}

fn length_of(path: &Path) -> f64 {
    let (length, last) =
        path.bends.iter().fold((0.0, path.start), |(sum, from), &to| (sum + from.distance(to), to));
    length + last.distance(path.end)
}

impl Traveller<'_> {
    fn goal(&self) -> DVec2 {
        *self.path.bends.get(self.leg).unwrap_or(&self.path.end)
    }

    fn leg_ends(&self) -> f64 {
        let share = (self.covered + self.corner.distance(self.goal())) / self.length;
        if self.leg < self.path.bends.len() && share < 1.0 { share } else { 1.0 }
    }
}
