//! Whether two colliders hit at any time in the frame just closed, with both moving along their paths.

use super::hits::Detail;
use crate::DVec2;
use crate::broad::{Body, Path, Store};
use crate::geometry::{Segment, unit};
use crate::query::{Impact, LEDGE, Strike, back_off, overlaps, overlaps_box, sweep};
use crate::shape::Placed;

pub(super) struct Passage {
    pub time: f64,
    pub detail: Detail,
}

#[inline(never)]
pub(super) fn passage(store: &Store, a: (&Body, &DVec2), b: (&Body, &DVec2)) -> Option<Passage> {
    let shapes = [a.0.at(*a.1), b.0.at(*b.1)];
    let overlapped =
        |time, motion| Passage { time, detail: Detail::Overlapped { positions: [*a.1, *b.1], motion } };
    let (Some(first), Some(second)) = (store.closed_path(a.0), store.closed_path(b.0)) else {
        return overlaps(&shapes[0], &shapes[1]).then(|| overlapped(0.0, DVec2::ZERO));
    };
    let motion = (first.end - first.start) - (second.end - second.start);
    let is_plain =
        first.bends.is_empty() && second.bends.is_empty() && [first.end, second.end] == [*a.1, *b.1];
    if is_plain && !may_pass_through(&shapes, motion) {
        return None;
    }
    let hits_now = overlaps(&shapes[0], &shapes[1]);
    follow(&shapes, [&first, &second], hits_now).or_else(|| hits_now.then(|| overlapped(1.0, motion)))
}

/// Rules out most near misses with one exact test, against all that one of the two boxes has covered.
fn may_pass_through([a, b]: &[Placed; 2], motion: DVec2) -> bool {
    match (a.is_box, b.is_box) {
        (_, true) => overlaps_box(a, &b.bounds().swept(motion)),
        (true, _) => overlaps_box(b, &a.bounds().swept(-motion)),
        _ => a.bounds().swept(-motion).touches(&b.bounds()),
    }
}

/// Cuts the frame wherever either path bends, and sweeps each piece.
fn follow(shapes: &[Placed; 2], paths: [&Path; 2], hits_now: bool) -> Option<Passage> {
    let mut walkers = paths.map(Walker::new);
    // An overlap that the step before has reported is no news unless it lasts.
    let mut is_leaving = !(hits_now || paths[0].is_fresh || paths[1].is_fresh);
    let has_slid = paths.iter().any(|path| !path.bends.is_empty());
    let mut begun = 0.0;
    while !walkers.iter().all(Walker::is_done) {
        let ended = walkers[0].leg_ends.min(walkers[1].leg_ends);
        let legs = [walkers[0].advance(ended), walkers[1].advance(ended)];
        let (a, b) = (shapes[0].at(legs[0].a), shapes[1].at(legs[1].a));
        let motion = legs[0].direction() - legs[1].direction();
        let starts_inside = overlaps(&a, &b);
        if starts_inside && !is_leaving {
            let detail = Detail::Overlapped { positions: [a.position, b.position], motion };
            return Some(Passage { time: begun, detail });
        }
        is_leaving = starts_inside;
        let doubts = Doubts { starts_inside, ends_apart: !hits_now, has_slid };
        if let Some(Impact { time, point, normal }) = first_impact(&a, motion, &b, &doubts) {
            let is_free = |time| !overlaps(&a.at(legs[0].at(time)), &b.at(legs[1].at(time)));
            let detail = Detail::Struck { point: point + legs[1].direction() * time, normal };
            return Some(Passage { time: begun + (ended - begun) * back_off(time, &is_free), detail });
        }
        begun = ended;
    }
    None
}

/// Reasons to take a strike for less than a new hit.
struct Doubts {
    /// The shapes overlap at the start, so a strike counts only if they have parted before it.
    starts_inside: bool,
    /// They end apart. A move that ends in touch may be rounded to the faintest of hits.
    ends_apart: bool,
    /// One has slid, and may have cleared a corner by less than rounding.
    has_slid: bool,
}

fn first_impact(a: &Placed, motion: DVec2, b: &Placed, doubts: &Doubts) -> Option<Impact> {
    let moment = 10.0 * LEDGE / motion.length();
    let aside = unit(motion).perp() * LEDGE * 0.5;
    let overlaps_at = |time: f64, offset: DVec2| overlaps(&a.at(a.position + motion * time + offset), b);
    let sinks_in = |time: f64| overlaps_at(time, aside) && overlaps_at(time, -aside);
    let mut first: Option<Impact> = None;
    sweep(a, motion, b, 1.0, &mut |Strike { impact, is_graze, .. }| {
        let is_faint = || {
            -impact.normal.dot(motion) * (1.0 - impact.time) < LEDGE
                || (doubts.has_slid && is_graze && !sinks_in(impact.time + 10.0 * moment))
        };
        let is_from_inside = || impact.time <= moment || overlaps_at(impact.time - moment, DVec2::ZERO);
        if first.is_none_or(|first| impact.comes_before(&first, motion))
            && !(doubts.ends_apart && is_faint())
            && !(doubts.starts_inside && is_from_inside())
        {
            first = Some(impact);
        }
        first.map_or(1.0, |first| first.time)
    });
    first
}

/// Goes along a path at an even speed, from time 0 to 1.
struct Walker<'a> {
    path: &'a Path<'a>,
    length: f64,
    /// The leg that it is on ends at this bend, or at the path's end.
    leg: usize,
    leg_ends: f64,
    time: f64,
    position: DVec2,
}

impl<'a> Walker<'a> {
    #[inline(never)]
    fn new(path: &'a Path<'a>) -> Self {
        let mut walker = Self { path, length: 0.0, leg: 0, leg_ends: 1.0, time: 0.0, position: path.start };
        if !path.bends.is_empty() {
            let places = path.bends.iter().chain([&path.end]);
            walker.length =
                places.fold((0.0, path.start), |(sum, from), &to| (sum + from.distance(to), to)).0;
            walker.start_leg();
        }
        walker
    }

    fn is_done(&self) -> bool {
        self.leg > self.path.bends.len()
    }

    fn start_leg(&mut self) {
        self.leg_ends = match self.path.bends.get(self.leg) {
            Some(&bend) => (self.time + self.position.distance(bend) / self.length).min(1.0),
            None => 1.0,
        };
    }

    /// Goes on until `time`, which must not be past the end of the leg, and gives the way covered.
    #[inline(never)]
    fn advance(&mut self, time: f64) -> Segment {
        let goal = self.path.bends.get(self.leg).copied().unwrap_or(self.path.end);
        let (rest, share) =
            (Segment::new(self.position, goal), (time - self.time) / (self.leg_ends - self.time));
        self.time = time;
        if time < self.leg_ends {
            self.position = rest.at(share);
        } else {
            (self.position, self.leg) = (goal, self.leg + 1);
            self.start_leg();
        }
        Segment::new(rest.a, self.position)
    }
}
