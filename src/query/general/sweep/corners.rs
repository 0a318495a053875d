//! Two vertices meet head on: do the shapes then overlap, or only brush past?

use crate::DVec2;
use crate::geometry::{Corner, Segment, Side, opposing_normal, turn};
use crate::query::general::overlap::run_together;
use crate::shape::PartKind;

/// The normals that an impact could be said to have: none if it is no impact, and two if it is corner on.
#[derive(Default)]
pub(super) struct Normals {
    pub list: [DVec2; 2],
    pub len: usize,
}

impl Normals {
    fn add(&mut self, normal: DVec2) {
        if self.len == 0 || normal.distance_squared(self.list[0]) > 1e-18 {
            let place = self.len.min(1);
            (self.list[place], self.len) = (normal, place + 1);
        }
    }

    pub fn find(&mut self, moving: &Corner, heading: &Segment, still: &Corner, still_kind: PartKind) {
        let (is_reflex, outside) = (still.is_reflex(), still.outside());
        let hollow = if is_reflex { still } else { &outside };
        // With no dividing line, one lies in the crook of a polyline. If it is the mover's, the pass the
        // other way round sees it.
        let is_in_hollow = (still_kind == PartKind::Area && is_reflex)
            || (!self.add_dividing_lines(moving, heading, still)
                && still_kind == PartKind::Line
                && !hollow.is_entered_by(moving));
        if is_in_hollow && hollow.opens_towards(heading) {
            for wall in &[Segment::new(hollow.previous, hollow.at), Segment::new(hollow.at, hollow.next)] {
                if turn(wall, heading) == Side::Left {
                    self.add(wall.normal());
                }
            }
        }
    }

    /// It is an impact if the motion crosses every line that divides the two corners. False if no line does.
    fn add_dividing_lines(&mut self, moving: &Corner, heading: &Segment, still: &Corner) -> bool {
        let rays = &[
            Segment::new(still.at, still.next),
            Segment::new(still.at, still.previous),
            Segment::new(moving.next, moving.at),
            Segment::new(moving.previous, moving.at),
        ];
        for way in 0..8 {
            let (ray, forbidden) = (&rays[way / 2], if way % 2 == 0 { Side::Right } else { Side::Left });
            if ray.is_point() || rays.iter().any(|other| turn(ray, other) == forbidden) {
                continue;
            }
            if !turn(ray, heading).opposes(forbidden) {
                self.len = 0;
                return true;
            }
            self.add(ray.normal() * if way % 2 == 0 { 1.0 } else { -1.0 });
        }
        self.len > 0
    }

    /// Corrects them for two polylines, which need not cross to hit: any shared point will do that is an end
    /// of neither. `are_ends` tells whether each corner is where its polyline ends, if only by passing there.
    pub fn correct_for_lines(
        &mut self,
        moving: &Corner,
        heading: &Segment,
        still: &Corner,
        are_ends: [bool; 2],
    ) {
        let shares_a_point = ((!are_ends[0] || moving.runs_towards(&heading.reversed()))
            && (!are_ends[1] || still.runs_towards(heading)))
            || run_together(moving, still);
        let (own, theirs) = (&moving.rays(), &still.rays());
        let will_cross = |pair: usize| {
            let (own, theirs) = (&own[pair / 2], &theirs[pair % 2]);
            let side = turn(own, heading);
            side != Side::On && turn(theirs, heading) == side && turn(own, theirs) == side
        };
        // Dividing lines mislead where the two may lie across each other already.
        let passes_an_end = (are_ends[0] && !moving.is_end()) || (are_ends[1] && !still.is_end());
        if shares_a_point || (passes_an_end && (0..4).any(will_cross)) {
            if self.len == 0 {
                self.add(opposing_normal(heading.direction()));
            }
        } else if passes_an_end {
            self.len = 0;
        }
    }
}
