//! A box that moves in a straight line, tested against other boxes by the slab method. Spatial indexes are
//! searched with one for rays, casts and long thin shapes. Its tests give no false negatives.

use super::Aabb;
use super::order::{fast_max, fast_min};
use super::tolerance::MARGIN;
use crate::DVec2;

/// Stands for the reciprocal of 0, and keeps its product with any coordinate finite.
const MAX_RECIPROCAL: f64 = 1e200;

#[derive(Clone, Copy)]
pub(crate) struct SweptAabb {
    /// Where the box's centre is at time 0.
    pub start: DVec2,
    /// How far it has moved by time 1.
    pub motion: DVec2,
    /// Half of the size of the box, with `MARGIN` added.
    pub half: DVec2,
    inverse_motion: DVec2,
}

impl SweptAabb {
    pub fn new(start: DVec2, motion: DVec2, half: DVec2) -> Self {
        let inverse_motion =
            motion.recip().min(DVec2::splat(MAX_RECIPROCAL)).max(DVec2::splat(-MAX_RECIPROCAL));
        Self { start, motion, half: half + MARGIN, inverse_motion }
    }

    #[inline]
    pub fn of_box(bounds: &Aabb, motion: DVec2) -> Self {
        Self::new(bounds.centre(), motion, bounds.size() * 0.5)
    }

    /// The bounds of everything that the box covers up to `max_time`.
    #[inline]
    pub fn bounds(&self, max_time: f64) -> Aabb {
        Aabb::around(self.start, self.half).swept(self.motion * max_time)
    }

    /// The time at which the moving box first touches `bounds`, if it does by `max_time`. The time is
    /// negative if they overlap at the start.
    pub fn entry(&self, bounds: &Aabb, max_time: f64) -> Option<f64> {
        let low = (bounds.min - self.half - self.start) * self.inverse_motion;
        let high = (bounds.max + self.half - self.start) * self.inverse_motion;
        let entry = low.min(high).max_element();
        let exit = low.max(high).min_element();
        (entry <= exit && entry <= max_time && exit >= 0.0).then_some(entry)
    }

    /// The least and greatest x that the box covers, up to `max_time`, while it touches the row from `top` to
    /// `bottom`.
    #[inline]
    pub fn span_in_row(&self, top: f64, bottom: f64, max_time: f64) -> Option<[f64; 2]> {
        let slab = DVec2::new(top - self.half.y, bottom + self.half.y);
        let times = (slab - self.start.y) * self.inverse_motion.y;
        let entry = fast_max(times.min_element(), 0.0);
        let exit = fast_min(times.max_element(), max_time);
        let [x0, x1] = [entry, exit].map(|time| time * self.motion.x + self.start.x);
        (entry <= exit).then(|| [fast_min(x0, x1) - self.half.x, fast_max(x0, x1) + self.half.x])
    }
}
