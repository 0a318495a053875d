//! The fast path for a box that slides among axis-aligned boxes, as most moves on a tile map do.
//!
//! It handles a move that meets faces of one direction only: one segment up to the nearest face, and one
//! along it. Any other move is left to the general slide, whose answers this shares.

use super::context::MoveScratch;
use super::mover::{MoveResult, Touch};
use super::obstacle_cache::{CachedPart, cache_parts};
use crate::DVec2;
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{EPSILON, MARGIN, SWEPT_INSET, max_seam_gap};
use crate::geometry::{Aabb, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::query::CERTAIN_MARGIN;
use crate::shape::{PlacedShape, Primitive};
use crate::store::Body;

/// Gives where the box meets the first face, and where it ends, or `None` if the general slide is needed. It
/// fills in the result's `touched`, but not its path. `local_bounds` is the box relative to its position.
#[inline(always)]
pub(crate) fn slide_box(
    broad_phase: &mut BroadPhase,
    filter: &QueryFilter,
    local_bounds: &Aabb,
    start: DVec2,
    motion: DVec2,
    scratch: &mut MoveScratch,
) -> Fallible<Option<[DVec2; 2]>> {
    let MoveScratch { result: MoveResult { touched, stuck, .. }, cache, .. } = scratch;
    let goal = start + motion;
    let motion = goal - start;
    let path = Aabb::spanning(start, goal);
    let swept = Aabb { min: path.min + local_bounds.min, max: path.max + local_bounds.max };
    broad_phase.search_loosely(&swept, filter)?;
    stuck.clear();

    // All the boxes must lie ahead along one axis. The other axis is then free. Floors are more common than
    // walls, so y is tried first.
    'axes: for is_wall in [false, true] {
        // The code below is written for a floor. For a wall, this swaps x and y on the way in and out.
        let swap = |point: DVec2| if is_wall { DVec2::new(point.y, point.x) } else { point };
        let velocity = swap(motion);
        let own_min = swap(start + local_bounds.min);
        let own_max = swap(start + local_bounds.max);
        // `front`, `face` and `nearest` are measured in the direction of the motion.
        let (sign, front) = if velocity.y < 0.0 { (-1.0, -own_min.y) } else { (1.0, own_max.y) };
        let speed = velocity.y.abs();
        let drift = velocity.x / speed;
        let normal = swap(DVec2::new(0.0, -sign));
        let mut nearest = f64::INFINITY;
        let mut is_certain = true;
        touched.clear();
        for &id in &broad_phase.found {
            let Some((body, shape)) = broad_phase.store.get(id.slot()) else { continue };
            let is_one_way = body.is_one_way();
            let are_ahead = all_boxes_in(
                body,
                &shape,
                &swept,
                &mut cache.parts,
                #[inline(always)]
                |bounds, part| {
                    if !bounds.overlaps(&swept) {
                        return true;
                    }
                    if is_one_way {
                        return false;
                    }
                    let (min, max) = (swap(bounds.min), swap(bounds.max));
                    let face = if velocity.y < 0.0 { -max.y } else { min.y };
                    if face < nearest - MARGIN {
                        touched.clear();
                        nearest = face;
                        is_certain = true;
                    }
                    if face != nearest || face < front {
                        return face > nearest + MARGIN;
                    }
                    // How much of the face the core covers, when it gets there.
                    let shift = drift * (face - front + SWEPT_INSET);
                    let margin = fast_min(own_max.x + shift - min.x, max.x - shift - own_min.x) - SWEPT_INSET;
                    if margin <= EPSILON {
                        return margin < -EPSILON;
                    }
                    is_certain &= margin > CERTAIN_MARGIN;
                    match touched.last_mut().filter(|last| last.collider == id) {
                        Some(last) => last.part = last.part.min(part),
                        None => return touched.try_push(Touch { collider: id, normal, part }).is_ok(),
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
        let gap = nearest - front;
        if touched.is_empty() || gap + MARGIN > speed {
            continue;
        }
        let mut stop = start;
        let mut fraction = 0.0;
        if gap > 0.0 && gap > max_seam_gap(start.abs().max_element()) {
            fraction = gap / speed;
            stop = snap_to_subpixel(start, start + motion * fraction, start + motion * fraction);
            // If rounding leaves an overlap, the general slide settles it.
            let leading_corner = if velocity.y < 0.0 { local_bounds.min } else { local_bounds.max };
            if swap(stop + leading_corner).y * sign > nearest {
                break;
            }
        }
        let goes_on = velocity.x.abs() * (1.0 - fraction) >= EPSILON;
        let end = DVec2::new(swap(if goes_on { goal } else { start }).x, swap(stop).y);
        return Ok((goes_on || is_certain).then_some([stop, swap(end)]));
    }
    Ok(None)
}

/// Whether each part of a collider near `region` is an axis-aligned box that passes the test. The test is
/// given the box and the part's index.
#[inline(always)]
fn all_boxes_in(
    body: &Body,
    shape: &PlacedShape,
    region: &Aabb,
    parts: &mut Vec<CachedPart>,
    mut test: impl FnMut(&Aabb, u32) -> bool,
) -> bool {
    if let Some(answer) = shape.all_tiles_near(region, &mut test) {
        return answer;
    }
    if shape.primitive() == Primitive::Box {
        return test(&shape.bounds(), 0);
    }
    parts.clear();
    if !matches!(cache_parts(body, shape, region, parts, None), Ok(true)) {
        return false;
    }
    for part in parts {
        if !test(&part.bounds, part.part) {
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
                    .insert(PosedShape::new(shape.unwrap(), Basis::IDENTITY).unwrap(), position, false, 1)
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
                        .map(|touch| (touch.collider, touch.normal, touch.part))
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
