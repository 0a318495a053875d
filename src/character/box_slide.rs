//! A box that slides among upright boxes, which is most of a tile map's moves: one leg to the first face, and
//! one along it. Whatever is less plain than that it leaves to the general slide, whose answers it shares.

use super::mover::{Log, Touch};
use super::terrain::{Block, add_blocks};
use super::trip::Scratch;
use crate::DVec2;
use crate::broad_phase::{Sight, Space};
use crate::geometry::rounding::tidy;
use crate::geometry::tolerance::{NOISE, SLACK, crack};
use crate::geometry::{Aabb, lesser};
use crate::memory::{Fallible, Grow};
use crate::query::{CERTAIN_MARGIN, SWEPT_INSET};
use crate::shape::{Form, Placed};
use crate::store::Body;

/// Where a box with this `reach` from `start` meets the first face, and where it ends. It logs its touches,
/// but not its path. `None` if the move is not that plain.
#[inline(always)]
pub(crate) fn slide_box(
    space: &mut Space,
    sight: &Sight,
    reach: &Aabb,
    start: DVec2,
    motion: DVec2,
    Scratch { log: Log { touched, stuck, .. }, lists, .. }: &mut Scratch,
) -> Fallible<Option<[DVec2; 2]>> {
    let goal = start + motion;
    let (motion, swept) = (goal - start, Aabb::spanning(start, goal));
    let swept = Aabb { min: swept.min + reach.min, max: swept.max + reach.max };
    space.search_loosely(&swept, sight)?;
    stuck.clear();

    // All the boxes must lie ahead along one axis, and then the other is free up to the nearest. Floors are
    // commoner than walls, so y is tried first.
    'axes: for is_wall in [false, true] {
        // Makes that axis y.
        let turned = |point: DVec2| if is_wall { DVec2::new(point.y, point.x) } else { point };
        let (way, own_min, own_max) = (turned(motion), turned(start + reach.min), turned(start + reach.max));
        // Faces are measured in the direction of the motion.
        let (sign, front) = if way.y < 0.0 { (-1.0, -own_min.y) } else { (1.0, own_max.y) };
        let (speed, slope, normal) = (way.y.abs(), way.x / way.y.abs(), turned(DVec2::new(0.0, -sign)));
        let (mut nearest, mut is_certain) = (f64::INFINITY, true);
        touched.clear();
        for &id in &space.found {
            let Some((body, shape)) = space.store.get_inline(id.slot()) else { continue };
            let is_one_way = body.is_one_way();
            let are_ahead = all_boxes_in(
                body,
                &shape,
                &swept,
                &mut lists.blocks,
                #[inline(always)]
                |bounds, part| {
                    if !bounds.overlaps(&swept) {
                        return true;
                    }
                    if is_one_way {
                        return false;
                    }
                    let (min, max) = (turned(bounds.min), turned(bounds.max));
                    let face = if way.y < 0.0 { -max.y } else { min.y };
                    if face < nearest - SLACK {
                        touched.clear();
                        (nearest, is_certain) = (face, true);
                    }
                    if face != nearest || face < front {
                        return face > nearest + SLACK;
                    }
                    // By how much its core meets the face.
                    let shift = slope * (face - front + SWEPT_INSET);
                    let margin = lesser(own_max.x + shift - min.x, max.x - shift - own_min.x) - SWEPT_INSET;
                    if margin <= NOISE {
                        return margin < -NOISE;
                    }
                    is_certain &= margin > CERTAIN_MARGIN;
                    match touched.last_mut().filter(|last| last.id == id) {
                        Some(last) => last.part = last.part.min(part),
                        None => return touched.try_push_inline(Touch { id, normal, part }).is_ok(),
                    }
                    true
                },
            );
            if !are_ahead {
                continue 'axes;
            }
        }
        if nearest == f64::INFINITY {
            return Ok(Some([start, goal]));
        }
        let (gap, mut stop, mut done) = (nearest - front, start, 0.0);
        if touched.is_empty() || gap + SLACK > speed {
            continue;
        }
        if gap > 0.0 && gap > crack(start.abs().max_element()) {
            done = gap / speed;
            stop = tidy(start, start + motion * done, start + motion * done);
            if turned(stop + if way.y < 0.0 { reach.min } else { reach.max }).y * sign > nearest {
                break;
            }
        }
        let goes_on = way.x.abs() * (1.0 - done) >= NOISE;
        let end = DVec2::new(turned(if goes_on { goal } else { start }).x, turned(stop).y);
        return Ok((goes_on || is_certain).then_some([stop, turned(end)]));
    }
    Ok(None)
}

/// Whether each part of a collider near `bounds` is an upright box that passes the test, which is given its
/// index too.
#[inline(always)]
fn all_boxes_in(
    body: &Body,
    shape: &Placed,
    bounds: &Aabb,
    blocks: &mut Vec<Block>,
    mut test: impl FnMut(&Aabb, u32) -> bool,
) -> bool {
    if let Some(answer) = shape.all_cells_in(bounds, &mut test) {
        return answer;
    }
    blocks.clear();
    if shape.form() != Form::Box && !matches!(add_blocks(body, shape, bounds, blocks, None), Ok(true)) {
        return false;
    }
    // A rect is not worth listing.
    for index in 0..blocks.len() + usize::from(shape.form() == Form::Box) {
        let (bounds, part) =
            blocks.get(index).map_or((shape.bounds(), 0), |block| (block.bounds, block.part));
        if !test(&bounds, part) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use crate::broad_phase::{Sight, Space};
    use crate::character::{Log, Scratch, Trip};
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
            let map = || Shape::tiles(8, 8, DVec2::splat(side), &cells, &[]);
            // A map inside a compound has its boxes listed, as a scaled one has.
            add(if seed % 4 == 3 { Shape::compound(vec![map().unwrap()]) } else { map() }, origin);
            let ledge =
                add(Shape::rect(DVec2::ZERO, DVec2::new(side, 4.0)), origin + DVec2::new(4.0, 5.5) * side);
            add(Shape::rect(DVec2::ZERO, DVec2::splat(side)), origin + DVec2::new(8.0, 7.0) * side);
            let size = if seed % 5 == 0 { DVec2::splat(side) } else { DVec2::new(20.0, 30.0) };
            let mut position = origin + 3.0 * side;
            let id = add(Shape::rect(DVec2::ZERO, size), position);
            space.set_one_way(ledge, (seed % 3 == 0).then_some(DVec2::NEG_Y)).unwrap();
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
