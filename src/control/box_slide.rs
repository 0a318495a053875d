//! A box that slides among upright boxes, which is most of a tile map's moves: one leg to the first face, and
//! one along it. Whatever is less plain than that it leaves to the general slide, whose answers it shares.

use super::mover::Touch;
use super::trip::Scratch;
use crate::broad::{Sight, Space};
use crate::geometry::Aabb;
use crate::geometry::rounding::tidy;
use crate::geometry::tolerance::{NOISE, SLACK, crack};
use crate::memory::{Fallible, Grow};
use crate::query::{CERTAIN_MARGIN, SWEPT_INSET};
use crate::{ColliderId, DVec2};

/// A box in the way. Its sides are measured along each axis in the direction of the motion.
pub(super) struct Obstacle {
    near: [f64; 2],
    far: [f64; 2],
    id: ColliderId,
    part: u32,
}

/// The box with each axis that is `backwards` turned round.
#[inline(always)]
fn facing(bounds: &Aabb, backwards: [bool; 2]) -> [[f64; 2]; 2] {
    let Aabb { min, max } = bounds;
    let x = if backwards[0] { [-max.x, -min.x] } else { [min.x, max.x] };
    let y = if backwards[1] { [-max.y, -min.y] } else { [min.y, max.y] };
    [[x[0], y[0]], [x[1], y[1]]]
}

/// Where a box with this `reach` from `start` meets the first face, and where it ends. It logs its touches, but
/// not its path. `None` if the move is not that plain.
#[inline(always)]
pub(crate) fn slide_box(
    space: &mut Space,
    sight: &Sight,
    reach: &Aabb,
    start: DVec2,
    motion: DVec2,
    scratch: &mut Scratch,
) -> Fallible<Option<[DVec2; 2]>> {
    let (Scratch { log, obstacles, .. }, goal) = (scratch, start + motion);
    log.touched.clear();
    log.stuck.clear();
    let (motion, swept) = (goal - start, Aabb::spanning(start, goal));
    let swept = Aabb { min: swept.min + reach.min, max: swept.max + reach.max };
    let backwards = [motion.x < 0.0, motion.y < 0.0];
    space.search_loosely(&swept, sight)?;
    obstacles.clear();
    for &id in &space.found {
        if let Some((body, shape)) = space.store.get_inline(id.slot())
            && (body.is_one_way()
                || !shape.all_boxes_in(
                    &swept,
                    #[inline(always)]
                    |bounds, part| {
                        let [near, far] = facing(bounds, backwards);
                        obstacles.try_push_inline(Obstacle { near, far, id, part }).is_ok()
                    },
                ))
        {
            return Ok(None);
        }
    }
    let Some((first, rest)) = obstacles.split_first() else { return Ok(Some([start, goal])) };

    // All of them must lie ahead along one axis, and then the other is free up to the nearest.
    let nearest = rest.iter().fold(DVec2::from(first.near), |nearest, other| nearest.min(other.near.into()));
    let ([back, front], speed) = (facing(&reach.moved(start), backwards), motion.abs().to_array());
    let gaps = (nearest - DVec2::from(front)).to_array();
    let axis = usize::from(gaps[0] < 0.0 || (gaps[1] >= 0.0 && gaps[1] * speed[0] > gaps[0] * speed[1]));
    let (other, gap, face) = (1 - axis, gaps[axis], nearest.to_array()[axis]);
    if gap < 0.0 || gap + SLACK > speed[axis] {
        return Ok(None);
    }

    let sign = if backwards[axis] { 1.0 } else { -1.0 };
    let normal = if axis == 0 { DVec2::new(sign, 0.0) } else { DVec2::new(0.0, sign) };
    // Where its sides are by the time that its core reaches the face.
    let shift = speed[other] * (gap + SWEPT_INSET) / speed[axis];
    let (back, front) = (back[other] + shift + SWEPT_INSET, front[other] + shift - SWEPT_INSET);
    let (touched, mut is_certain) = (&mut log.touched, true);
    for &Obstacle { ref near, ref far, id, part } in &*obstacles {
        let margin = DVec2::new(front - near[other], far[other] - back).min_element();
        if margin < -NOISE || near[axis] > face + SLACK {
            continue;
        }
        is_certain &= margin > CERTAIN_MARGIN;
        match touched.last_mut() {
            _ if margin <= NOISE || near[axis] != face => return Ok(None),
            Some(last) if last.id == id => last.part = last.part.min(part),
            _ => touched.try_push_inline(Touch { id, normal, part })?,
        }
    }

    let (mut stop, mut done) = (start, 0.0);
    if gap > 0.0 && gap > crack(start.abs().max_element()) {
        done = gap / speed[axis];
        stop = tidy(start, start + motion * done, start + motion * done);
        if facing(&reach.moved(stop), backwards)[1][axis] > face {
            return Ok(None);
        }
    }
    let goes_on = speed[other] * (1.0 - done) >= NOISE;
    if touched.is_empty() || !(goes_on || is_certain) {
        return Ok(None);
    }
    let along = if goes_on { goal } else { start };
    Ok(Some([stop, if axis == 0 { DVec2::new(stop.x, along.y) } else { DVec2::new(along.x, stop.y) }]))
}

#[cfg(test)]
mod tests {
    use crate::broad::{Sight, Space};
    use crate::control::{Log, Scratch, Trip};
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
                let touches = |log: &Log| {
                    log.touched.iter().map(|touch| (touch.id, touch.normal, touch.part)).collect::<Vec<_>>()
                };
                let quick =
                    super::slide_box(&mut space, &sight, &reach, position, motion, &mut scratch).unwrap();
                let quick = quick.map(|[_, end]| (end, touches(&scratch.log)));
                let mut trip = Trip::new(&mut space, id, position, sight, &mut scratch).unwrap();
                trip.slide(motion, f64::INFINITY).unwrap();
                if let Some((end, touched)) = quick {
                    assert!(end.distance(trip.position) < 1e-8, "seed {seed}: from {position} by {motion}");
                    assert_eq!(touched, touches(trip.log()), "seed {seed}: from {position} by {motion}");
                    (taken, touching) = (taken + 1, touching + usize::from(!touched.is_empty()));
                }
                position = trip.position;
            }
        }
        assert!(taken > 10_000 && touching > 2000, "{taken} taken, {touching} touching");
    }
}
