//! A box that slides among upright boxes, which is most of a tile map's moves: one leg to the first face, and
//! one along it. Whatever is less plain than that it leaves to the general slide, whose answers it shares.

use super::mover::Touch;
use super::terrain::{Block, add_blocks};
use super::trip::Trip;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::rounding::tidy;
use crate::geometry::tolerance::{NOISE, SKIN, SLACK, crack};
use crate::memory::{Fallible, Grow};
use crate::query::{CERTAIN_MARGIN, SWEPT_INSET};

impl Trip<'_> {
    /// False, with perhaps some touches logged, if the move is not that plain.
    #[inline(always)]
    pub(super) fn slide_box(&mut self, reach: &Aabb, motion: DVec2) -> Fallible<bool> {
        let (start, goal) = (self.position, self.position + motion);
        let (motion, bounds) = (goal - start, reach.moved(start));
        let swept = bounds.union(&reach.moved(goal));
        let (region, blocks) = (swept.grown(SLACK), &mut self.scratch.lists.blocks);
        self.space.search(&region, &self.sight)?;
        blocks.clear();
        for id in &self.space.found {
            let Some((body, shape)) = self.space.store.get_inline(id.slot()) else { continue };
            if body.is_one_way() || !add_blocks(body, &shape, &region, blocks)? {
                return Ok(false);
            }
        }

        let (touched, speed) = (&mut self.scratch.log.touched, motion.abs());
        let (backwards, together) = (motion.cmplt(DVec2::ZERO), NOISE / speed.max_element());
        // Of the first face that the core reaches: when, how far the true box is from it, and how sure it is.
        let (mut first, mut gap, mut is_certain) = (1.0 + together, 0.0, true);
        for &Block { bounds: still, id, part, .. } in &*blocks {
            let (before, after) = (still.min - bounds.max, bounds.min - still.max);
            let (gaps, beyond) =
                (DVec2::select(backwards, after, before), DVec2::select(backwards, before, after));
            if gaps.max(beyond).max_element() < -SKIN {
                return Ok(false);
            }
            let times = (gaps + SWEPT_INSET) / speed;
            let (time, is_across) = (times.max_element(), times.x > times.y);
            // How far the two would overlap along the face by then.
            let overlaps = (speed * time - gaps).min(-beyond - speed * time) - SWEPT_INSET;
            let margin = if is_across { overlaps.y } else { overlaps.x };
            if time > first + together || time < 0.0 || margin < -NOISE {
                continue;
            }
            let normal = if is_across {
                DVec2::new(-motion.x.signum(), 0.0)
            } else {
                DVec2::new(0.0, -motion.y.signum())
            };
            if time < first - together {
                touched.clear();
                (first, gap, is_certain) = (time, if is_across { gaps.x } else { gaps.y }, true);
            }
            is_certain &= margin > CERTAIN_MARGIN;
            match touched.last_mut() {
                _ if margin <= NOISE || time > 1.0 - together => return Ok(false),
                Some(last) if last.normal != normal => return Ok(false),
                Some(last) if last.id == id => last.part = last.part.min(part),
                _ => touched.try_push_inline(Touch { id, normal, part })?,
            }
        }

        let (mut stop, mut end) = (start, goal);
        if let Some(&Touch { normal, .. }) = touched.first() {
            let (mut done, tangent) = (0.0, normal.perp().abs());
            if gap > crack(start.abs().max_element()) {
                done = gap / speed.dot(normal.abs());
                stop = tidy(start, start + motion * done, start + motion * done);
            }
            let along = motion * (1.0 - done) * tangent;
            end = if along.length_squared() < NOISE * NOISE { stop } else { stop + along };
            if end == stop && !is_certain {
                return Ok(false);
            }
        }
        let rest =
            if touched.is_empty() { reach.moved(end) } else { reach.moved(stop).union(&reach.moved(end)) };
        for block in &*blocks {
            if block.bounds.overlaps(&rest) {
                return Ok(false);
            }
        }
        for place in [stop, end] {
            if place != self.position {
                self.scratch.log.path.try_push_inline(place)?;
                self.position = place;
            }
        }
        Ok(true)
    }
}
