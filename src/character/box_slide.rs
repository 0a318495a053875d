//! A box that slides among upright boxes, which is most of a tile map's moves: one leg to the first face, and
//! one along it. Whatever is less plain than that it leaves to the general slide, whose answers it shares.

use super::context::MoveScratch;
use super::mover::{MoveResult, Touch};
use super::obstacles::{Block, add_blocks};
use crate::DVec2;
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{EPSILON, MARGIN, max_seam_gap};
use crate::geometry::{Aabb, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::query::{CERTAIN_MARGIN, SWEPT_INSET};
use crate::shape::{PlacedShape, Primitive};
use crate::store::Body;

/// Where a box with this `reach` from `start` meets the first face, and where it ends. It logs its touches,
/// but not its path. `None` if the move is not that plain.
#[inline]
pub(crate) fn slide_box(
    broad_phase: &mut BroadPhase,
    query_filter: &QueryFilter,
    reach: &Aabb,
    start: DVec2,
    motion: DVec2,
    MoveScratch { result: MoveResult { touched, stuck, .. }, lists, .. }: &mut MoveScratch,
) -> Fallible<Option<[DVec2; 2]>> {
    let goal = start + motion;
    let (motion, swept) = (goal - start, Aabb::spanning(start, goal));
    let swept = Aabb { min: swept.min + reach.min, max: swept.max + reach.max };
    broad_phase.search_loosely(&swept, query_filter)?;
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
        for &id in &broad_phase.found {
            let Some((body, shape)) = broad_phase.store.get(id.slot()) else { continue };
            let is_one_way = body.is_one_way();
            let are_ahead = all_boxes_in(body, &shape, &swept, &mut lists.blocks, |bounds, part| {
                if !bounds.overlaps(&swept) {
                    return true;
                }
                if is_one_way {
                    return false;
                }
                let (min, max) = (turned(bounds.min), turned(bounds.max));
                let face = if way.y < 0.0 { -max.y } else { min.y };
                if face < nearest - MARGIN {
                    touched.clear();
                    (nearest, is_certain) = (face, true);
                }
                if face != nearest || face < front {
                    return face > nearest + MARGIN;
                }
                // By how much its core meets the face.
                let shift = slope * (face - front + SWEPT_INSET);
                let margin = fast_min(own_max.x + shift - min.x, max.x - shift - own_min.x) - SWEPT_INSET;
                if margin <= EPSILON {
                    return margin < -EPSILON;
                }
                is_certain &= margin > CERTAIN_MARGIN;
                match touched.last_mut().filter(|last| last.id == id) {
                    Some(last) => last.part = last.part.min(part),
                    None => return touched.try_push(Touch { id, normal, part }).is_ok(),
                }
                true
            });
            if !are_ahead {
                continue 'axes;
            }
        }
        if nearest == f64::INFINITY {
            return Ok(Some([start, goal]));
        }
        let (gap, mut stop, mut done) = (nearest - front, start, 0.0);
        if touched.is_empty() || gap + MARGIN > speed {
            continue;
        }
        if gap > 0.0 && gap > max_seam_gap(start.abs().max_element()) {
            done = gap / speed;
            stop = snap_to_subpixel(start, start + motion * done, start + motion * done);
            if turned(stop + if way.y < 0.0 { reach.min } else { reach.max }).y * sign > nearest {
                break;
            }
        }
        let goes_on = way.x.abs() * (1.0 - done) >= EPSILON;
        let end = DVec2::new(turned(if goes_on { goal } else { start }).x, turned(stop).y);
        return Ok((goes_on || is_certain).then_some([stop, turned(end)]));
    }
    Ok(None)
}

/// Whether each part of a collider near `bounds` is an upright box that passes the test, which is given its
/// index too.
#[inline]
fn all_boxes_in(
    body: &Body,
    shape: &PlacedShape,
    bounds: &Aabb,
    blocks: &mut Vec<Block>,
    mut test: impl FnMut(&Aabb, u32) -> bool,
) -> bool {
    if let Some(answer) = shape.all_cells_in(bounds, &mut test) {
        return answer;
    }
    blocks.clear();
    if shape.primitive() != Primitive::Box
        && !matches!(add_blocks(body, shape, bounds, blocks, None), Ok(true))
    {
        return false;
    }
    // A rect is not worth listing.
    for index in 0..blocks.len() + usize::from(shape.primitive() == Primitive::Box) {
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
    use crate::broad_phase::{BroadPhase, QueryFilter};
    use crate::character::{MoveContext, MoveResult, MoveScratch};
    use crate::shape::{Basis, PosedShape};
    use crate::{DVec2, Shape};

    #[test]
    fn it_ends_where_the_general_slide_does_and_touches_the_same() {
        let (mut taken, mut touching) = (0, 0);
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (side, mut broad_phase) =
                ([32.0, 41.4, 750.0 / 23.0][seed as usize % 3], BroadPhase::default());
            let mut add = |shape: Result<Shape, _>, position| {
                broad_phase
                    .insert(PosedShape::new(shape.unwrap(), Basis::PLAIN).unwrap(), position, false)
                    .unwrap()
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
            broad_phase.set_one_way(ledge, (seed % 3 == 0).then_some(DVec2::NEG_Y)).unwrap();
            let query_filter = QueryFilter { source: Some(id), ..QueryFilter::solids_on(1) };
            let (mut scratch, reach) =
                (MoveScratch::default(), broad_phase.store.find(id).unwrap().0.posed.local_bounds);
            for _ in 0..300 {
                let motion =
                    DVec2::new(f64::from(random.i32(-3..=3)) * 4.0, f64::from(random.i32(-4..=6)) * 2.5);
                let touches = |result: &MoveResult| {
                    result
                        .touched
                        .iter()
                        .map(|touch| (touch.id, touch.normal, touch.part))
                        .collect::<Vec<_>>()
                };
                let quick =
                    super::slide_box(&mut broad_phase, &query_filter, &reach, position, motion, &mut scratch)
                        .unwrap();
                let quick = quick.map(|[_, end]| (end, touches(&scratch.result)));
                let mut context =
                    MoveContext::new(&mut broad_phase, id, position, query_filter, &mut scratch).unwrap();
                context.slide(motion, f64::INFINITY).unwrap();
                if let Some((end, touched)) = quick {
                    assert!(
                        end.distance(context.position) < 1e-8,
                        "seed {seed}: from {position} by {motion}"
                    );
                    assert_eq!(
                        touched,
                        touches(context.result()),
                        "seed {seed}: from {position} by {motion}"
                    );
                    (taken, touching) = (taken + 1, touching + usize::from(!touched.is_empty()));
                }
                position = context.position;
            }
        }
        assert!(taken > 10_000 && touching > 2000, "{taken} taken, {touching} touching");
    }
}
