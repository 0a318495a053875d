//! Whether two colliders hit at any time in the frame just closed, with both moving along their paths.

use crate::DVec2;
use crate::geometry::Segment;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::SKIN;
use crate::query::{self, SWEPT_INSET, Strike, Terms, overlaps, overlaps_box};
use crate::shape::{Form, Placed};
use crate::store::Path;

/// More than the legs of a slide sink into what they pass.
pub(super) const SLID_INSET: f64 = 2.0 * SWEPT_INSET;

/// How two colliders first met, as the first of them sees it.
pub(super) enum Passage {
    Struck(Strike),
    /// They overlapped at these positions, with this relative motion.
    Overlapped {
        time: f64,
        positions: [DVec2; 2],
        motion: DVec2,
    },
}

#[inline(never)]
pub(super) fn passage(shapes: &[Placed; 2], paths: [Option<Path>; 2]) -> Option<Passage> {
    let positions = shapes.map(|shape| shape.position);
    let overlapped = |time, motion| Passage::Overlapped { time, positions, motion };
    let [Some(first), Some(second)] = paths else {
        return overlaps(&shapes[0], &shapes[1]).then(|| overlapped(0.0, DVec2::ZERO));
    };
    let motion = (first.end - first.start) - (second.end - second.start);
    let is_plain = first.bends.is_empty() && second.bends.is_empty() && [first.end, second.end] == positions;
    if is_plain && !may_pass_through(shapes, motion) {
        return None;
    }
    let hits_now = overlaps(&shapes[0], &shapes[1]);
    follow(shapes, [&first, &second], hits_now).or_else(|| hits_now.then(|| overlapped(1.0, motion)))
}

/// Rules out most near misses with one exact test, against all that one of the two boxes has covered.
fn may_pass_through([a, b]: &[Placed; 2], motion: DVec2) -> bool {
    match (a.form(), b.form()) {
        (_, Form::Box) => overlaps_box(a, &b.bounds().swept(motion)),
        (Form::Box, _) => overlaps_box(b, &a.bounds().swept(-motion)),
        _ => a.bounds().swept(-motion).touches(&b.bounds()),
    }
}

/// Cuts the frame wherever either path bends, and sweeps each piece.
fn follow(shapes: &[Placed; 2], paths: [&Path; 2], hits_now: bool) -> Option<Passage> {
    let mut travellers = paths.map(Traveller::new);
    // An overlap that the step before has reported is no news unless it lasts.
    let mut is_leaving = !(hits_now || paths[0].is_fresh || paths[1].is_fresh);
    let slider = paths.iter().position(|path| !path.bends.is_empty());
    // A later leg starts inside only if the one before did, as that would have struck.
    let (mut begun, mut may_start_inside) = (0.0, true);
    while !travellers.iter().all(Traveller::is_done) {
        let ended = travellers[0].leg_ends.min(travellers[1].leg_ends);
        let legs = [travellers[0].advance(ended), travellers[1].advance(ended)];
        let at = |side: usize, time: f64| shapes[side].at(legs[side].at(time));
        let (starts, motion) = ([at(0, 0.0), at(1, 0.0)], legs[0].direction() - legs[1].direction());
        let starts_inside = may_start_inside
            && match slider {
                Some(side) => query::is_deeper_in_shape(&starts[side], &starts[1 - side], SLID_INSET),
                None => overlaps(&starts[0], &starts[1]),
            };
        if starts_inside && !is_leaving {
            return Some(Passage::Overlapped {
                time: begun,
                positions: starts.map(|shape| shape.position),
                motion,
            });
        }
        (is_leaving, may_start_inside) = (starts_inside, starts_inside);
        let doubts = Doubts { starts_inside, ends_apart: !hits_now, has_slid: slider.is_some() };
        let strike = match slider {
            Some(1) => first_strike(&starts[1], -motion, &starts[0], &doubts)
                .map(|mut strike| *strike.reverse(motion)),
            _ => first_strike(&starts[0], motion, &starts[1], &doubts),
        };
        if let Some(mut strike) = strike {
            let time = strike.touch_time(motion).max(0.0);
            strike.impact.point += legs[1].direction() * time;
            strike.impact.time =
                begun + (ended - begun) * back_off(time, &|time| !overlaps(&at(0, time), &at(1, time)));
            return Some(Passage::Struck(strike));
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
    /// The first has slid, and its legs may sink a skin deep.
    has_slid: bool,
}

fn first_strike(a: &Placed, motion: DVec2, b: &Placed, doubts: &Doubts) -> Option<Strike> {
    let moment = 10.0 * SKIN / motion.length();
    let terms = Terms { inset: if doubts.has_slid { SLID_INSET } else { 0.0 }, one_way: None };
    let mut first: Option<Strike> = None;
    query::sweep(a, motion, b, terms, 1.0, &mut |strike| {
        let impact = strike.impact;
        let is_faint = || strike.skin == 0.0 && -impact.normal.dot(motion) * (1.0 - impact.time) < SKIN;
        let before = strike.touch_time(motion) - moment;
        let is_from_inside = || before <= 0.0 || overlaps(&a.at(a.position + motion * before), b);
        if (doubts.ends_apart && is_faint()) || (doubts.starts_inside && is_from_inside()) {
            return first.as_ref().map_or(1.0, |first| first.impact.time);
        }
        strike.vie(&mut first, motion)
    });
    first
}

/// Goes along a path at an even speed, from time 0 to 1.
pub(super) struct Traveller<'a> {
    path: &'a Path<'a>,
    length: f64,
    /// The leg that it is on ends at this bend, or at the path's end.
    leg: usize,
    pub(super) leg_ends: f64,
    time: f64,
    position: DVec2,
}

impl<'a> Traveller<'a> {
    pub(super) fn new(path: &'a Path<'a>) -> Self {
        let mut traveller =
            Self { path, length: 0.0, leg: 0, leg_ends: 1.0, time: 0.0, position: path.start };
        if !path.bends.is_empty() {
            let places = path.bends.iter().chain([&path.end]);
            traveller.length =
                places.fold((0.0, path.start), |(sum, from), &to| (sum + from.distance(to), to)).0;
            traveller.start_leg();
        }
        traveller
    }

    pub(super) fn is_done(&self) -> bool {
        self.leg > self.path.bends.len()
    }

    fn start_leg(&mut self) {
        self.leg_ends = match self.path.bends.get(self.leg) {
            Some(&bend) => (self.time + self.position.distance(bend) / self.length).min(1.0),
            None => 1.0,
        };
    }

    /// Goes on until `time`, which must not be past the end of the leg, and gives the way covered.
    pub(super) fn advance(&mut self, time: f64) -> Segment {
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
