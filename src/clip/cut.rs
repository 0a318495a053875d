//! Subtracts a brush from a shape, adds one to it, or keeps only what lies under one.
//!
//! The tiles of a map and the children of a compound stay as they are until a brush reaches them. Then they
//! move into the k-d tree, with their part numbers, and are cut there.

use super::boolean::Operation;
use super::half_plane::{Coverage, coverage, keep_inside};
use super::kd_leaf;
use super::kd_tree::{self, Action, MAX_LEAF_POINTS};
use super::merge::{CURVE_TOLERANCE, append_area_rings, collider_curves, curve_tolerance, moments_of};
use super::offset::{Curves, append_rings};
use super::ring::{self, Ring};
use crate::geometry::Aabb;
use crate::limits::check_point;
use crate::memory::{Fallible, Once, TryGrow, out_of_memory_if, try_collect, try_share};
use crate::shape::{CompoundChild, CutShape, Moments, Parts, PlacedShape, RunningMoments, TileMap};
use crate::{Cause, DVec2, Error, Shape};

/// The curves of a brush are followed to within this share of their radius, so that a small circle is round.
const BRUSH_CURVE_SHARE: f64 = 0.01;

/// The target's shape after the operation, and the area in the world that it gained or lost. `None` if the
/// operation changes nothing.
pub(crate) fn cut(
    target: &PlacedShape,
    operation: Operation,
    brush: &PlacedShape,
) -> Result<Option<(Shape, f64)>, Error> {
    let basis = &target.posed.basis;
    if basis.is_collapsed() {
        return Ok(None);
    }
    let shape = &target.posed.shape;
    let brush = local_brush(brush, target, operation)?;
    let tolerance = curve_tolerance(basis);
    let mut cutter = Cutter { cut: as_cut_shape(shape, tolerance)?, tolerance, changed_area: 0.0 };
    match operation {
        Operation::Difference => cutter.remove(Action::Subtract, brush)?,
        Operation::Intersection => cutter.remove(Action::Intersect, brush)?,
        Operation::Union => cutter.add(brush)?,
        Operation::Xor => unreachable!("colliders have no such call"),
    }
    if cutter.changed_area <= 0.0 {
        return Ok(None);
    }
    let area = cutter.changed_area * basis.determinant().abs();
    Ok(Some((cutter.cut.into_shape(Aabb::at(shape.bounds().centre()))?, area)))
}

/// Sets a cell of a tile map that has been cut, which makes the cell whole. The shape's bounds stay.
pub(crate) fn set_cut_cell(shape: &mut Shape, cell: usize, id: u32) -> Result<(), Error> {
    let mut cut = shape.as_cut().ok_or(Cause::NotTiles)?.clone();
    let map = cut.tile_ids().and_then(Shape::as_tile_map).ok_or(Cause::NotTiles)?;
    cut.tree =
        kd_tree::without_part(&cut.tree, cell as u32, &map.content_bounds_of_cell(cell), cut.may_overlap)?;
    for map in [&mut cut.original, &mut cut.uncut].into_iter().flatten() {
        map.set_cell(cell, id)?;
    }
    *shape = cut.into_shape_with_bounds(shape.bounds())?;
    Ok(())
}

/// The rings of the brush in the target's local space. Its curves are circumscribed, so a circle fits the
/// hole that it has dug.
fn local_brush(brush: &PlacedShape, target: &PlacedShape, operation: Operation) -> Result<Vec<Ring>, Error> {
    let mut rings = Vec::new();
    if brush.posed.basis.is_collapsed() {
        return Ok(rings);
    }
    let relevant = if operation == Operation::Union { brush.bounds() } else { target.bounds() };
    let tolerance = CURVE_TOLERANCE * target.posed.basis.stretch().min(1.0);
    let curves = |radius: f64| Curves::Circumscribed(tolerance.min(radius * BRUSH_CURVE_SHARE));
    append_area_rings(brush, &relevant, &curves, &mut rings)?;
    let transform = target.transform();
    for ring in &mut rings {
        ring.iter_mut().for_each(|point| *point = transform.to_local(*point));
        if transform.basis.is_mirrored() {
            ring.reverse();
        }
    }
    if operation == Operation::Union {
        rings.iter().flatten().try_for_each(|&point| check_point(point))?;
    }
    Ok(rings)
}

fn as_cut_shape(shape: &Shape, tolerance: f64) -> Result<CutShape, Error> {
    if let Some(cut) = shape.as_cut() {
        return Ok(cut.clone());
    }
    let part_count = shape.part_count();
    let map = shape.as_tile_map();
    let mut cut = CutShape {
        original: (map.is_some() || shape.has_lines()).then(|| shape.clone()),
        uncut: Some(shape.clone()),
        tree: None,
        root_cell: kd_tree::cell_around(&shape.bounds()),
        may_overlap: map.map_or(part_count > 1, TileMap::has_overhang),
        added_part: if map.is_some() || part_count > 1 { part_count } else { 0 },
        running_moments: None,
    };
    if map.is_none() && part_count > 1 {
        let (compound, of_compound) = (shape.clone(), try_share(Once::new())?);
        cut.running_moments =
            Some(RunningMoments { compound, tolerance, of_compound, gained: Moments::default() });
    }
    if shape.only_part().is_some_and(|part| part.kind.is_area() && part.len() <= MAX_LEAF_POINTS) {
        cut.tree = kd_leaf::new(try_collect([CompoundChild { shape: shape.clone(), part: 0 }])?, false)?;
        cut.uncut = None;
    }
    Ok(cut)
}

struct Cutter {
    cut: CutShape,
    /// How closely the shape's own curves are followed, in local space.
    tolerance: f64,
    /// The area that has been gained or lost so far, in local space.
    changed_area: f64,
}

impl Cutter {
    /// Subtracts the brush, or keeps only what lies under it.
    fn remove(&mut self, action: Action, brush: Vec<Ring>) -> Result<(), Error> {
        let (bounds, untouched) = match action {
            Action::Intersect => (self.crop_uncut(&ring::bounds(&brush))?, Coverage::Full),
            Action::Subtract | Action::Add(_) => (ring::bounds(&brush), Coverage::None),
        };
        let may_overlap = self.cut.may_overlap;
        let mut taken = Vec::new();
        for part in self.uncut_parts_near(&bounds)? {
            let rings = self.uncut_rings(part)?;
            match coverage(&brush, &ring::bounds(&rings)) {
                covered if covered == untouched => continue,
                // A tile that goes whole need not enter the tree, unless others share its area.
                Coverage::None | Coverage::Full if !may_overlap && rings.len() == 1 => {
                    self.changed_area += ring::area(&rings);
                }
                _ => _ = kd_tree::apply(&mut self.cut, Action::Add(part), rings)?,
            }
            taken.try_push(part)?;
        }
        self.drop_uncut(&taken)?;
        self.changed_area -= self.apply_brush(action, brush)?;
        Ok(())
    }

    /// Drops the uncut tiles that are far from `bounds` all at once, which is far quicker than one by one.
    /// Returns a box around all that is still uncut.
    fn crop_uncut(&mut self, bounds: &Aabb) -> Result<Aabb, Error> {
        let Some(uncut) = &self.cut.uncut else { return Ok(Aabb::EMPTY) };
        let Some(map) = uncut.as_tile_map().filter(|_| !self.cut.may_overlap) else {
            return Ok(uncut.bounds());
        };
        let kept_bounds = bounds.inflated(2.0 * map.bounds_of_cell(0).size().max_element());
        let cropped = uncut.with_only_tiles_near(bounds)?;
        self.changed_area +=
            moments_of(uncut, self.tolerance)?.area - moments_of(&cropped, self.tolerance)?.area;
        self.cut.uncut = Some(cropped);
        Ok(kept_bounds)
    }

    fn add(&mut self, brush: Vec<Ring>) -> Result<(), Error> {
        let bounds = ring::bounds(&brush);
        let ids = self.cut.tile_ids().cloned();
        let map = ids.as_ref().and_then(Shape::as_tile_map);
        let mut taken = Vec::new();
        for part in self.uncut_parts_near(&bounds)? {
            let rings = self.uncut_rings(part)?;
            if !self.is_solid_cell(part) && coverage(&brush, &ring::bounds(&rings)) != Coverage::None {
                kd_tree::apply(&mut self.cut, Action::Add(part), rings)?;
                taken.try_push(part)?;
            }
        }
        self.drop_uncut(&taken)?;
        let Some(map) = map else { return self.add_as_part(self.cut.added_part, brush) };

        // What is added in a cell gets the cell's number, and what is added outside the map gets one more.
        for cell in map.cells_near(&bounds) {
            if !self.is_solid_cell(cell as u32) {
                self.add_as_part(
                    cell as u32,
                    keep_inside(ring::try_clone(&brush)?, &map.bounds_of_cell(cell))?,
                )?;
            }
        }
        let Aabb { min, max } = map.grid_bounds();
        let far = DVec2::INFINITY;
        for outside in [
            Aabb { min: -far, max: far.with_y(min.y) },
            Aabb { min: (-far).with_y(max.y), max: far },
            Aabb { min: (-far).with_y(min.y), max: max.with_x(min.x) },
            Aabb { min: min.with_x(max.x), max: far.with_y(max.y) },
        ] {
            self.add_as_part(self.cut.added_part, keep_inside(ring::try_clone(&brush)?, &outside)?)?;
        }
        Ok(())
    }

    fn add_as_part(&mut self, part: u32, brush: Vec<Ring>) -> Result<(), Error> {
        self.changed_area += self.apply_brush(Action::Add(part), brush)?;
        Ok(())
    }

    /// Returns the area gained. All that the brush changes must be in the tree by now.
    fn apply_brush(&mut self, action: Action, brush: Vec<Ring>) -> Result<f64, Error> {
        let before = kd_tree::moments(&self.cut.tree);
        let area = kd_tree::apply(&mut self.cut, action, brush)?;
        if let Some(running) = &mut self.cut.running_moments {
            running.gained = running.gained + (kd_tree::moments(&self.cut.tree) - before);
        }
        Ok(area)
    }

    /// Whether the part is an uncut tile that fills its cell, in a map where no other tile can reach into it.
    fn is_solid_cell(&self, part: u32) -> bool {
        let tile = self.cut.uncut.as_ref().and_then(|uncut| uncut.as_tile_map()?.tile_at(part as usize));
        !self.cut.may_overlap && tile.is_some_and(|tile| tile.fills_cell)
    }

    /// The numbers, in rising order, of the uncut parts with an area that may touch `bounds`.
    fn uncut_parts_near(&self, bounds: &Aabb) -> Fallible<Vec<u32>> {
        let mut numbers = Vec::new();
        let Some(uncut) = self.cut.uncut.as_ref().filter(|uncut| uncut.bounds().touches(bounds)) else {
            return Ok(numbers);
        };
        let has_failed = uncut.local_parts().any_near(&bounds.intersection(&uncut.bounds()), &mut |part| {
            !part.kind.is_line() && numbers.try_push(part.index).is_err()
        });
        out_of_memory_if(has_failed)?;
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    fn uncut_rings(&self, number: u32) -> Fallible<Vec<Ring>> {
        let mut rings = Vec::new();
        let mut result = Ok(());
        if let Some(uncut) = &self.cut.uncut {
            uncut.for_each_part_numbered(number, &mut |part| {
                let curves = collider_curves(self.tolerance, part.radius);
                result = result.and_then(|()| append_rings(part, 0.0, curves, &mut rings));
            });
        }
        result.map(|()| rings)
    }

    /// Removes these parts, whose numbers are in rising order, from the uncut shape.
    fn drop_uncut(&mut self, parts: &[u32]) -> Result<(), Error> {
        let Some(uncut) = self.cut.uncut.clone().filter(|_| !parts.is_empty()) else { return Ok(()) };
        self.cut.uncut = uncut.without_parts(parts)?;
        Ok(())
    }
}
