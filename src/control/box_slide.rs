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
            if body.is_one_way() || !add_blocks(body, &shape, &region, blocks, None)? {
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

#[cfg(test)]
mod tests {
    use crate::broad::{Sight, Space};
    use crate::control::{Scratch, Trip};
    use crate::shape::{Basis, Posed};
    use crate::{DVec2, Shape};

    #[test]
    fn it_ends_where_the_general_slide_does_and_touches_the_same() {
        let (mut taken, mut touching) = (0, 0);
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (side, mut space) = ([32.0, 41.4, 750.0 / 23.0][seed as usize % 3], Space::default());
            let mut add = |shape: Result<Shape, _>, position| {
                space.insert(Posed::new(shape.unwrap(), Basis::PLAIN).unwrap(), position, false).unwrap()
            };
            let cells: Vec<u32> =
                (0..64).map(|cell| u32::from(cell != 27 && (cell >= 56 || random.u8(0..4) == 0))).collect();
            let origin = if seed % 2 == 0 { DVec2::ZERO } else { DVec2::new(0.1, -77.7) };
            add(Shape::tiles(8, 8, DVec2::splat(side), &cells, &[]), origin);
            add(Shape::rect(DVec2::ZERO, DVec2::splat(side)), origin + DVec2::new(8.0, 7.0) * side);
            let size = if seed % 5 == 0 { DVec2::splat(side) } else { DVec2::new(20.0, 30.0) };
            let mut position = origin + 3.0 * side;
            let id = add(Shape::rect(DVec2::ZERO, size), position);
            let sight = Sight { mask: 1, asker: Some(id), ignored: &[], sees_sensors: false };
            let (mut scratch, reach) = (Scratch::default(), space.store.find(id).unwrap().0.posed.reach);
            for _ in 0..300 {
                let motion =
                    DVec2::new(f64::from(random.i32(-3..=3)) * 4.0, f64::from(random.i32(-4..=6)) * 2.5);
                let touches = |trip: &Trip| {
                    trip.log()
                        .touched
                        .iter()
                        .map(|touch| (touch.id, touch.normal, touch.part))
                        .collect::<Vec<_>>()
                };
                let mut trip = Trip::new(&mut space, id, position, sight, &mut scratch).unwrap();
                let quick = trip.slide_box(&reach, motion).unwrap().then(|| (trip.position, touches(&trip)));
                let mut trip = Trip::new(&mut space, id, position, sight, &mut scratch).unwrap();
                trip.slide_any(motion, f64::INFINITY).unwrap();
                if let Some((end, touched)) = quick {
                    assert!(end.distance(trip.position) < 1e-8, "seed {seed}: from {position} by {motion}");
                    assert_eq!(touched, touches(&trip), "seed {seed}: from {position} by {motion}");
                    (taken, touching) = (taken + 1, touching + usize::from(!touched.is_empty()));
                }
                position = trip.position;
            }
        }
        assert!(taken > 10_000 && touching > 2000, "{taken} taken, {touching} touching");
    }
}
