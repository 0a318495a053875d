//! Moves a shape as far as it can go, sliding along what blocks it.
//!
//! Where it is stopped, it tries what is left of the motion along each surface that it touches, and takes
//! the first that gets anywhere. The seam between two flush tiles offers a false surface, but sliding along
//! that gets nowhere. Every leg gains ground on the motion that was asked for, so nothing jitters.

use super::overlaps;
use super::rounding::{NOISE, back_off, nudge, tidy};
use super::sweep::{Strike, sweep};
use crate::DVec2;
use crate::geometry::unit;
use crate::shape::Placed;

/// Steps this low are made by rounding, and are stepped over.
pub(crate) const LEDGE: f64 = 1e-6;
const LIFT: f64 = 2.0 * LEDGE;
/// Surfaces that are reached this soon after each other are reached together.
const TOGETHER: f64 = 10.0 * LEDGE;
/// A blocked leg that is shorter than this has got nowhere.
const PROGRESS: f64 = 100.0 * LEDGE;
/// Bounds the work of one call, as when sliding round the inside of a finely traced bowl.
const MOST_LEGS: usize = 256;
const MOST_SURFACES: usize = 8;

pub(crate) struct Slid {
    /// The start, each place where the direction changed, and the end.
    pub path: Vec<DVec2>,
    /// The obstacles that blocked it, as indices, each with its normal.
    pub touched: Vec<(usize, DVec2)>,
}

/// A straight move, which ends in a free place.
struct Run {
    end: DVec2,
    /// The share of the move that was made.
    done: f64,
    blockers: Vec<(usize, Strike)>,
}

struct Slider<'a> {
    mover: &'a Placed<'a>,
    obstacles: &'a [Placed<'a>],
    slid: Slid,
}

/// The mover must start free of the obstacles.
pub(crate) fn slide(mover: &Placed, motion: DVec2, obstacles: &[Placed]) -> Slid {
    let mut path = Vec::with_capacity(8);
    path.push(mover.position);
    let mut slider = Slider { mover, obstacles, slid: Slid { path, touched: Vec::new() } };
    let (mut run, mut left) = (slider.advance(motion), motion);
    while !run.blockers.is_empty() {
        left *= 1.0 - run.done;
        let Some(next) = slider.turn(run.blockers, left) else { break };
        run = next;
    }
    slider.slid
}

impl Slider<'_> {
    fn position(&self) -> DVec2 {
        self.slid.path.last().copied().unwrap_or(self.mover.position)
    }

    #[inline(never)]
    fn go_to(&mut self, place: DVec2) {
        if place != self.position() {
            self.slid.path.push(place);
        }
    }

    /// Goes on along one of the surfaces that block the motion, if any of them leads anywhere.
    fn turn(&mut self, mut blockers: Vec<(usize, Strike)>, motion: DVec2) -> Option<Run> {
        let (start, legs) = (self.position(), self.slid.path.len());
        let is_same = |a: DVec2, b: DVec2| a.distance_squared(b) < 1e-18;
        let (mut tried, mut found) = (Vec::new(), None);
        while found.is_none() && tried.len() < MOST_SURFACES && legs < MOST_LEGS {
            // The surface that takes least away from the motion goes first.
            let normals = blockers.iter().map(|(_, strike)| strike.impact.normal);
            let untried = normals.filter(|&normal| !tried.iter().any(|&known| is_same(known, normal)));
            let Some(normal) = untried.reduce(|a, b| if b.dot(motion) > a.dot(motion) { b } else { a })
            else {
                break;
            };
            tried.push(normal);
            let along = motion - normal * normal.dot(motion).min(0.0);
            if along.length() < NOISE {
                continue;
            }
            // A slanting surface cannot be followed exactly, so keep just clear of it.
            if normal.x != 0.0 && normal.y != 0.0 {
                self.lift(normal);
            }
            let run = self.advance(along);
            if run.blockers.is_empty() || run.end.distance(start) > PROGRESS {
                found = Some((normal, run));
            } else {
                self.slid.path.truncate(legs);
                blockers.extend(run.blockers);
            }
        }
        let any_is_certain = blockers.iter().any(|(_, strike)| strike.is_certain);
        for (obstacle, Strike { impact, is_certain, .. }) in blockers {
            let is_real = is_certain
                || found.as_ref().map_or(!any_is_certain, |(used, _)| is_same(*used, impact.normal));
            let touched = &mut self.slid.touched;
            if is_real
                && !touched.iter().any(|&(known, normal)| known == obstacle && is_same(normal, impact.normal))
            {
                touched.push((obstacle, impact.normal));
            }
        }
        found.map(|(_, run)| run)
    }

    /// Moves straight on, and over any ledges.
    #[inline(never)]
    fn advance(&mut self, motion: DVec2) -> Run {
        let mut run = self.run(motion);
        self.go_to(run.end);
        let aside = unit(motion).perp();
        'stepping: while self.slid.path.len() < MOST_LEGS {
            let rest = motion * (1.0 - run.done);
            let is_slight = |(_, strike): &(usize, Strike)| {
                strike.is_graze || (-strike.impact.normal.dot(rest) < LEDGE && rest.length() > PROGRESS)
            };
            if run.blockers.is_empty() || !run.blockers.iter().all(is_slight) {
                break;
            }
            let legs = self.slid.path.len();
            for direction in [aside, -aside] {
                if self.lift(direction) {
                    let next = self.run(rest);
                    if next.blockers.is_empty() || next.end.distance(run.end) > PROGRESS {
                        self.go_to(next.end);
                        run = Run { done: run.done + (1.0 - run.done) * next.done, ..next };
                        continue 'stepping;
                    }
                    self.slid.path.truncate(legs);
                }
            }
            break;
        }
        run
    }

    #[inline(never)]
    fn lift(&mut self, direction: DVec2) -> bool {
        let run = self.run(direction * LIFT);
        if run.blockers.is_empty() {
            self.go_to(run.end);
        }
        run.blockers.is_empty()
    }

    #[inline(never)]
    fn run(&self, motion: DVec2) -> Run {
        let start = self.position();
        // Sweeping the move as it will be rounded makes the path safe to sweep again, in a continuous step.
        let goal = start + motion;
        let (mover, motion) = (self.mover.at(start), goal - start);
        let together = TOGETHER / motion.length().max(TOGETHER);
        // To arrive in touch is not to be blocked, however the time is rounded.
        let arrival = 1.0 - NOISE / motion.length().max(1.0);
        let (mut done, mut blockers) = (1.0_f64, Vec::new());
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            sweep(&mover, motion, obstacle, (done + together).min(1.0), &mut |strike| {
                if strike.impact.time < arrival {
                    done = done.min(strike.impact.time);
                    blockers.push((index, strike));
                }
                (done + together).min(1.0)
            });
        }
        blockers.retain(|(_, strike)| strike.impact.time <= done + together);
        let end = match blockers.first() {
            None if self.is_free(goal) => goal,
            None => self.settle(start, motion, -unit(motion)),
            Some((_, strike)) => self.settle(start, motion * done, strike.impact.normal),
        };
        Run { end, done, blockers }
    }

    /// A free place as near as can be to the end of a move that stops at a surface.
    fn settle(&self, start: DVec2, motion: DVec2, normal: DVec2) -> DVec2 {
        let stop = start + motion;
        // Closing the gap that the last nudge left would creep along the surface in every frame.
        if motion.length() < PROGRESS && -normal.dot(motion) < NOISE {
            let tidied = tidy(start, stop, start);
            return if tidied == start || self.is_free(tidied) { tidied } else { start };
        }
        let step = normal * nudge(self.mover.at(stop).bounds().magnitude());
        [tidy(start, stop, stop), stop, stop + step, stop + step + step.perp(), stop + step - step.perp()]
            .iter()
            .copied()
            .find(|&place| self.is_free(place))
            .unwrap_or_else(|| start + motion * back_off(1.0, &|time| self.is_free(start + motion * time)))
    }

    #[inline(never)]
    fn is_free(&self, position: DVec2) -> bool {
        let mover = self.mover.at(position);
        !self.obstacles.iter().any(|obstacle| overlaps(&mover, obstacle))
    }
}
