//! A box that moves in a straight line: what indexes are asked about for rays, casts and long thin shapes.
//! Its answers never err towards "no".

use super::Aabb;
use super::order::{fast_max, fast_min};
use super::tolerance::MARGIN;
use crate::DVec2;

/// Stands for the reciprocal of 0, and keeps its product with any coordinate finite.
const STEEPEST: f64 = 1e200;

#[derive(Clone, Copy)]
pub(crate) struct SweptAabb {
    /// Where the box's centre is at time 0.
    pub start: DVec2,
    /// How far it has moved by time 1.
    pub motion: DVec2,
    pub half: DVec2,
    times_a_pixel: DVec2,
}

impl SweptAabb {
    pub fn new(start: DVec2, motion: DVec2, half: DVec2) -> Self {
        let times_a_pixel = motion.recip().min(DVec2::splat(STEEPEST)).max(DVec2::splat(-STEEPEST));
        Self { start, motion, half: half + MARGIN, times_a_pixel }
    }

    #[inline]
    pub fn of_box(bounds: &Aabb, motion: DVec2) -> Self {
        Self::new(bounds.centre(), motion, bounds.size() * 0.5)
    }

    /// Round all that it covers up to a time.
    #[inline]
    pub fn bounds(&self, max_time: f64) -> Aabb {
        Aabb::around(self.start, self.half).swept(self.motion * max_time)
    }

    /// When it first touches the box, if it does by the time `max_time`.
    pub fn entry(&self, bounds: &Aabb, max_time: f64) -> Option<f64> {
        let low = (bounds.min - self.half - self.start) * self.times_a_pixel;
        let high = (bounds.max + self.half - self.start) * self.times_a_pixel;
        let (entry, exit) = (low.min(high).max_element(), low.max(high).min_element());
        (entry <= exit && entry <= max_time && exit >= 0.0).then_some(entry)
    }

    /// The least and greatest x that it covers while it touches the row from `top` to `bottom`, up to a time.
    #[inline]
    pub fn span_in_row(&self, top: f64, bottom: f64, max_time: f64) -> Option<[f64; 2]> {
        let reach = DVec2::new(top - self.half.y, bottom + self.half.y);
        let times = (reach - self.start.y) * self.times_a_pixel.y;
        let (entry, exit) = (times.min_element(), times.max_element());
        let times = DVec2::new(fast_max(entry, 0.0), fast_min(exit, max_time));
        let places = times * self.motion.x + self.start.x;
        (times.x <= times.y).then(|| [places.min_element() - self.half.x, places.max_element() + self.half.x])
    }
}
