//! Continuous collision detection: when two colliders first hit during the frame that the last step closed.
//!
//! Each collider moves at constant speed along its recorded path, which is a polyline. The frame is split
//! into intervals in which both move in straight lines, and each interval is one shape cast with the relative
//! motion.

mod intervals;
mod rotating;

pub(super) use rotating::rotating_time_of_impact;

use self::intervals::{Interval, PathIntervals};
use crate::DVec2;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::{PATH_HIT_DEPTH, SKIN};
use crate::query::{self, SweepHit, SweepOptions, overlaps, overlaps_box};
use crate::shape::{PlacedShape, Primitive};
use crate::store::Path;

/// How two colliders first hit, seen from the first of them.
pub(super) enum TimeOfImpact {
    /// They were apart, and then came into contact.
    Contact(SweepHit),
    /// They already overlapped at this time and these positions, with this relative motion.
    Overlap { time: f64, positions: [DVec2; 2], motion: DVec2 },
}

impl TimeOfImpact {
    fn overlap(time: f64, [a, b]: &[PlacedShape; 2], motion: DVec2) -> Self {
        Self::Overlap { time, positions: [a.position, b.position], motion }
    }
}

/// The first hit of two shapes that do not rotate. `shapes` are at their current positions. A path is `None`
/// if its collider was added or teleported after the step, and then only the current positions are tested.
pub(super) fn time_of_impact(shapes: &[PlacedShape; 2], paths: &[Option<Path>; 2]) -> Option<TimeOfImpact> {
    let [a, b] = shapes;
    let [Some(first), Some(second)] = paths else {
        return overlaps(a, b).then(|| TimeOfImpact::overlap(0.0, shapes, DVec2::ZERO));
    };
    let motion = (first.end - first.start) - (second.end - second.start);
    let are_straight = first.runs_straight_to(a.position) && second.runs_straight_to(b.position);
    if are_straight && !swept_bounds_overlap(shapes, motion) {
        return None;
    }
    let rules = HitRules::new(shapes, [first, second]);
    if rules.only_touched {
        return None;
    }
    first_hit_on_paths(shapes, [first, second], &rules)
        .or_else(|| rules.overlaps_now.then(|| TimeOfImpact::overlap(1.0, shapes, motion)))
}

/// What decides which contacts and overlaps along two paths count as hits.
struct HitRules {
    /// The index (0 or 1) of the first collider whose path has bends, which means that it slid. It ran along
    /// what it touched, so only an overlap deeper than `PATH_HIT_DEPTH` counts.
    slider: Option<usize>,
    /// Whether the shapes overlap at their current positions.
    overlaps_now: bool,
    /// Whether an overlap at the start of the paths is ignored. That is so if the previous step has already
    /// reported the overlap, and the shapes have parted since.
    ignores_initial_overlap: bool,
    /// Whether a move of one collider stopped at the other or stood on it, and they are not inside each other
    /// now. That move saw the other where it ended, so replaying both at an even speed could invent a hit.
    only_touched: bool,
}

impl HitRules {
    fn new([a, b]: &[PlacedShape; 2], paths: [&Path; 2]) -> Self {
        let overlaps_now = overlaps(a, b);
        let has_touched = |own: usize| paths[own].contacts.contains(&paths[1 - own].id);
        Self {
            slider: paths.iter().position(|path| !path.bends.is_empty()),
            only_touched: (has_touched(0) && !query::penetrates_shape_by(a, b, PATH_HIT_DEPTH))
                || (has_touched(1) && !query::penetrates_shape_by(b, a, PATH_HIT_DEPTH)),
            overlaps_now,
            ignores_initial_overlap: !overlaps_now && !paths.iter().any(|path| path.is_fresh),
        }
    }

    /// Whether the shapes overlap, and by more than `PATH_HIT_DEPTH` if either of them slid.
    fn penetrates(&self, [a, b]: &[PlacedShape; 2]) -> bool {
        match self.slider {
            Some(0) => query::penetrates_shape_by(a, b, PATH_HIT_DEPTH),
            Some(_) => query::penetrates_shape_by(b, a, PATH_HIT_DEPTH),
            None => overlaps(a, b),
        }
    }
}

/// Rules out most near misses cheaply, by testing one shape against the swept bounding box of the other.
fn swept_bounds_overlap([a, b]: &[PlacedShape; 2], motion: DVec2) -> bool {
    match (a.primitive(), b.primitive()) {
        (_, Primitive::Box) => overlaps_box(a, &b.bounds().swept(motion)),
        (Primitive::Box, _) => overlaps_box(b, &a.bounds().swept(-motion)),
        _ => a.bounds().swept(-motion).touches(&b.bounds()),
    }
}

/// Casts the shapes through each interval in turn, and stops at the first hit.
fn first_hit_on_paths(
    shapes: &[PlacedShape; 2],
    paths: [&Path; 2],
    rules: &HitRules,
) -> Option<TimeOfImpact> {
    // An interval can start in overlap only if the previous one did. Otherwise that one would have had a hit.
    let mut starts_in_overlap = true;
    let mut ignores_overlap = rules.ignores_initial_overlap;
    for interval in PathIntervals::new(paths) {
        let Interval { segments: [own, other], start_time, .. } = &interval;
        let shapes_at = |fraction: f64| [shapes[0].at(own.at(fraction)), shapes[1].at(other.at(fraction))];
        let starts = shapes_at(0.0);
        let motion = own.direction() - other.direction();
        starts_in_overlap = starts_in_overlap && rules.penetrates(&starts);
        if starts_in_overlap && !ignores_overlap {
            return Some(TimeOfImpact::overlap(*start_time, &starts, motion));
        }
        let are_apart = |fraction: f64| {
            let [a, b] = &shapes_at(fraction);
            !overlaps(a, b)
        };
        // Shapes that start in overlap must have parted before a contact counts.
        let may_hit_after = |fraction: f64| !starts_in_overlap || (fraction > 0.0 && are_apart(fraction));
        if let Some(mut hit) = first_contact(&starts, motion, rules, may_hit_after) {
            let fraction = hit.touch_time(motion).max(0.0);
            hit.impact.point += other.direction() * fraction;
            hit.impact.time = interval.time_at(back_off(fraction, &are_apart));
            return Some(TimeOfImpact::Contact(hit));
        }
        ignores_overlap = starts_in_overlap;
    }
    None
}

/// The first contact while the first shape moves by `motion` relative to the second. A contact counts only if
/// `may_hit_after` accepts the fraction of the motion just before it.
fn first_contact(
    starts: &[PlacedShape; 2],
    motion: DVec2,
    rules: &HitRules,
    may_hit_after: impl Fn(f64) -> bool,
) -> Option<SweepHit> {
    // The inset shrinks the shape that is cast, so the collider that slid must be that shape.
    let cast_index = rules.slider.unwrap_or(0);
    let inset = if rules.slider.is_some() { PATH_HIT_DEPTH } else { 0.0 };
    let options = SweepOptions { inset, one_way: None };
    let cast_motion = if cast_index == 0 { motion } else { -motion };
    let mut first: Option<SweepHit> = None;
    query::sweep(&starts[cast_index], cast_motion, &starts[1 - cast_index], options, 1.0, &mut |hit| {
        let hit = if cast_index == 0 { hit } else { hit.reverse(motion) };
        // Rounding can turn a move that ends in mere touch into a very shallow hit.
        let final_depth = hit.impact.normal.dot(motion) * (hit.impact.time - 1.0);
        let is_rounding = hit.skin == 0.0 && final_depth < SKIN && !rules.overlaps_now;
        let just_before = hit.touch_time(motion) - 10.0 * SKIN / motion.length();
        if is_rounding || !may_hit_after(just_before) {
            return first.as_ref().map_or(1.0, |first| first.impact.time);
        }
        hit.keep_earliest(&mut first, motion)
    });
    first
}
