//! Applies a brush to the k-d tree of a cut shape, and returns the new tree. The old one is left as it was.
//!
//! Each cell of the tree is halved across its longer side. The brush is split along with the cells on its way
//! down, so the library sees only one leaf and the part of the brush that lies over it.

use super::boolean::{FillRule, Operation, combine};
use super::grid::{Grid, power_of_two_above};
use super::half_plane::{Coverage, coverage, keep_inside, keep_side};
use super::ring::{self, Ring};
use crate::geometry::Aabb;
use crate::memory::{Fallible, Shared, TryGrow, try_collect, try_share};
use crate::shape::{CompoundChild, CutShape, KdContent, KdNode, KdTree, Moments};
use crate::{DVec2, Error, Shape};

/// A leaf is split before a cut if it and the brush have more points than this inside its cell.
pub(super) const MAX_LEAF_POINTS: usize = 64;
/// A leaf is also split if it is this many times as large as the brush. Crossings are rounded in proportion
/// to the size of the leaf, and a change is reported as the leaf's polygons.
const MAX_LEAF_TO_BRUSH: f64 = 64.0;
/// A cell that is smaller than this share of the root's coordinates is not split, however many points
/// coincide in it. That bounds the depth of the tree.
const MIN_CELL_SHARE: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Subtract,
    Intersect,
    /// Adds the brush to the polygons that have this part number.
    Add(u32),
}

/// Applies the non-zero fill of `brush` to the shape's tree, and returns the area that the tree gained.
pub(super) fn apply(cut: &mut CutShape, action: Action, brush: Vec<Ring>) -> Result<f64, Error> {
    let brush_bounds = ring::bounds(&brush);
    let brush = match action {
        Action::Add(_) if brush.is_empty() => return Ok(0.0),
        Action::Add(_) => {
            grow_to_cover(cut, &brush_bounds)?;
            brush
        }
        Action::Subtract | Action::Intersect => keep_inside(brush, &cut.root_cell)?,
    };
    let mut edit = TreeEdit {
        action,
        may_overlap: cut.may_overlap,
        max_leaf_size: brush_bounds.size().max_element() * MAX_LEAF_TO_BRUSH,
        min_cell_size: cut.root_cell.magnitude() * MIN_CELL_SHARE,
        gained_area: 0.0,
    };
    if let Edited::To(tree) = edit.subtree(&cut.tree, &cut.root_cell, &brush)? {
        cut.tree = tree;
    }
    Ok(edit.gained_area)
}

/// The tree without the polygons that have this part number, all of which touch `bounds`.
pub(super) fn without_part(
    tree: &KdTree,
    part: u32,
    bounds: &Aabb,
    may_overlap: bool,
) -> Result<KdTree, Error> {
    let Some(node) = tree.as_ref().filter(|node| node.bounds.touches(bounds)) else {
        return Ok(tree.clone());
    };
    match &node.content {
        KdContent::Leaf(polygons) if polygons.iter().all(|polygon| polygon.part != part) => Ok(tree.clone()),
        KdContent::Leaf(polygons) => {
            leaf(try_collect(polygons.iter().filter(|polygon| polygon.part != part).cloned())?, may_overlap)
        }
        KdContent::Split { axis, at, children: [low, high] } => {
            let low = without_part(low, part, bounds, may_overlap)?;
            Ok(split(*axis, *at, [low, without_part(high, part, bounds, may_overlap)?])?)
        }
    }
}

/// A square around the box whose sides, and the lines that halve it again and again, have round coordinates.
pub(super) fn cell_around(bounds: &Aabb) -> Aabb {
    let mut half = power_of_two_above(bounds.size().max_element().max(f64::MIN_POSITIVE)) / 4.0;
    loop {
        let min = (bounds.min / half).floor() * half;
        let cell = Aabb { min, max: min + 2.0 * half };
        if cell.contains(bounds.min) && cell.contains(bounds.max) {
            return cell;
        }
        half *= 2.0;
    }
}

/// Doubles the root cell until it covers the box.
fn grow_to_cover(cut: &mut CutShape, bounds: &Aabb) -> Fallible {
    if cut.tree.is_none() {
        cut.root_cell = cell_around(bounds);
    }
    while !(cut.root_cell.contains(bounds.min) && cut.root_cell.contains(bounds.max)) {
        let size = cut.root_cell.size();
        let axis = usize::from(size.y <= size.x);
        let Aabb { min, max } = cut.root_cell;
        if bounds.min[axis] < min[axis] {
            cut.root_cell.min[axis] -= size[axis];
            cut.tree = split(axis, min[axis], [None, cut.tree.take()])?;
        } else {
            cut.root_cell.max[axis] += size[axis];
            cut.tree = split(axis, max[axis], [cut.tree.take(), None])?;
        }
    }
    Ok(())
}

enum Edited {
    Not,
    To(KdTree),
}

struct TreeEdit {
    action: Action,
    may_overlap: bool,
    max_leaf_size: f64,
    min_cell_size: f64,
    gained_area: f64,
}

impl TreeEdit {
    /// `brush` has been clipped to `cell`.
    fn subtree(&mut self, tree: &KdTree, cell: &Aabb, brush: &[Ring]) -> Result<Edited, Error> {
        match (self.action, tree) {
            (Action::Add(_), _) if brush.is_empty() => return Ok(Edited::Not),
            (Action::Add(_), _) => {}
            (_, None) => return Ok(Edited::Not),
            (action, Some(node)) => match (action, coverage(brush, &node.bounds)) {
                (Action::Subtract, Coverage::None) | (Action::Intersect, Coverage::Full) => {
                    return Ok(Edited::Not);
                }
                (Action::Subtract, Coverage::Full) | (Action::Intersect, Coverage::None) => {
                    self.gained_area -= node.moments.area;
                    return Ok(Edited::To(None));
                }
                _ => {}
            },
        }
        let polygons = match tree.as_ref().map(|node| &node.content) {
            Some(KdContent::Split { axis, at, children }) => {
                return self.halves(*axis, *at, children, cell, brush);
            }
            Some(KdContent::Leaf(polygons)) => &polygons[..],
            None => &[],
        };
        if self.needs_split(polygons, cell, brush) {
            let axis = usize::from(cell.size().y > cell.size().x);
            let at = cell.centre()[axis];
            let children =
                [self.half_of_leaf(polygons, axis, at, 0)?, self.half_of_leaf(polygons, axis, at, 1)?];
            return self.halves(axis, at, &children, cell, brush);
        }
        let edited = self.leaf(polygons, brush)?;
        if let Edited::To(new) = &edited {
            self.gained_area += moments(new).area - moments(tree).area;
        }
        Ok(edited)
    }

    fn halves(
        &mut self,
        axis: usize,
        at: f64,
        children: &[KdTree; 2],
        cell: &Aabb,
        brush: &[Ring],
    ) -> Result<Edited, Error> {
        let mut cells = [*cell; 2];
        cells[0].max[axis] = at;
        cells[1].min[axis] = at;
        let reaches = [
            brush.iter().flatten().any(|point| point[axis] < at),
            brush.iter().flatten().any(|point| point[axis] > at),
        ];
        let mut edited = None;
        for side in 0..2 {
            let result = match (reaches[side], reaches[1 - side]) {
                (false, _) => self.subtree(&children[side], &cells[side], &[])?,
                (true, false) => self.subtree(&children[side], &cells[side], brush)?,
                (true, true) => {
                    self.subtree(&children[side], &cells[side], &keep_side(brush, axis, at, side)?)?
                }
            };
            if let Edited::To(child) = result {
                edited.get_or_insert_with(|| children.clone())[side] = child;
            }
        }
        let Some(children) = edited else { return Ok(Edited::Not) };
        // Two halves that have been filled become one box again, so solid ground stays a few large parts.
        if let [Some(part), Some(other)] = [0, 1].map(|side| part_that_fills(&children[side], &cells[side]))
            && part == other
        {
            let whole = CompoundChild { shape: Shape::of_ring(&cell.corners())?, part };
            return Ok(Edited::To(leaf(try_collect([whole])?, false)?));
        }
        Ok(Edited::To(split(axis, at, children)?))
    }

    fn needs_split(&self, polygons: &[CompoundChild], cell: &Aabb, brush: &[Ring]) -> bool {
        if cell.size().max_element() <= self.min_cell_size {
            return false;
        }
        let is_inside = |point: &DVec2| cell.overlaps(&Aabb::at(*point));
        let points =
            polygons.iter().flat_map(|polygon| polygon.shape.points()).chain(brush.iter().flatten().copied());
        points.filter(is_inside).count() > MAX_LEAF_POINTS
            || polygons.iter().any(|polygon| polygon.shape.bounds().size().max_element() > self.max_leaf_size)
    }

    fn half_of_leaf(
        &self,
        polygons: &[CompoundChild],
        axis: usize,
        at: f64,
        side: usize,
    ) -> Result<KdTree, Error> {
        let mut kept = Vec::new();
        for polygon in polygons {
            let bounds = polygon.shape.bounds();
            let reaches = [bounds.min[axis] < at, bounds.max[axis] > at];
            if reaches[side] && reaches[1 - side] {
                let rings = keep_side(&rings_of([polygon])?, axis, at, side)?;
                append_combined(&mut kept, polygon.part, &rings, Operation::Union, &[])?;
            } else if reaches[side] {
                kept.try_push(polygon.clone())?;
            }
        }
        leaf(kept, self.may_overlap)
    }

    fn leaf(&self, polygons: &[CompoundChild], brush: &[Ring]) -> Result<Edited, Error> {
        let brush_bounds = ring::bounds(brush);
        let mut kept = Vec::new();
        let mut changed = Vec::new();
        let mut has_changed = false;
        if let Action::Add(part) = self.action {
            let joins = |polygon: &&CompoundChild| {
                polygon.part == part && polygon.shape.bounds().touches(&brush_bounds)
            };
            kept.try_extend(polygons.iter().filter(|polygon| !joins(polygon)).cloned())?;
            let subject = rings_of(polygons.iter().filter(joins))?;
            let gained = append_combined(&mut changed, part, &subject, Operation::Union, brush)?
                - ring::area(&subject);
            has_changed = gained > rounding_area(&ring::bounds(&subject).union(&brush_bounds), &brush_bounds);
        } else {
            let operation =
                if self.action == Action::Subtract { Operation::Difference } else { Operation::Intersection };
            for polygon in polygons {
                let bounds = polygon.shape.bounds();
                let is_kept = match coverage(brush, &bounds) {
                    Coverage::None => self.action == Action::Subtract,
                    Coverage::Full => self.action == Action::Intersect,
                    Coverage::Partial => {
                        let first = changed.len();
                        let subject = rings_of([polygon])?;
                        let lost = ring::area(&subject)
                            - append_combined(&mut changed, polygon.part, &subject, operation, brush)?;
                        // A polygon that is left with nothing is gone, however small it was.
                        let is_whole = changed.len() > first
                            && lost
                                <= rounding_area(
                                    &bounds.union(&brush_bounds),
                                    &bounds.intersection(&brush_bounds),
                                );
                        if is_whole {
                            changed.truncate(first);
                        }
                        is_whole
                    }
                };
                if is_kept {
                    kept.try_push(polygon.clone())?;
                }
                has_changed |= !is_kept;
            }
        }
        if !has_changed {
            return Ok(Edited::Not);
        }
        kept.try_extend(changed)?;
        Ok(Edited::To(leaf(kept, self.may_overlap)?))
    }
}

/// The change of area that rounding alone can cause within `affected`, in an operation on all of `operands`.
/// A cut that changes no more is dropped, so that repeating a cut adds no points.
fn rounding_area(operands: &Aabb, affected: &Aabb) -> f64 {
    Grid::covering(operands).step() * affected.size().element_sum()
}

/// Appends the result of an operation as polygons with this part number, and returns its area.
fn append_combined(
    polygons: &mut Vec<CompoundChild>,
    part: u32,
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
) -> Result<f64, Error> {
    // Whole tiles and solid ground are boxes, which need no library call.
    if let (Operation::Union, [ring], []) | (Operation::Union, [], [ring]) = (operation, subject, clip)
        && let Some(bounds) = ring::as_box(ring)
    {
        polygons.try_push(CompoundChild { shape: Shape::of_ring(&bounds.corners())?, part })?;
        return Ok(bounds.size().element_product());
    }
    let result = combine(subject, operation, clip, FillRule::NonZero)?;
    let mut area = 0.0;
    for polygon in &result.polygons {
        polygons.try_push(CompoundChild { shape: Shape::of_clipped(polygon, result.may_touch)?, part })?;
        area += ring::area(polygon);
    }
    Ok(area)
}

fn rings_of<'a>(polygons: impl IntoIterator<Item = &'a CompoundChild>) -> Fallible<Vec<Ring>> {
    let mut rings = Vec::new();
    for part in polygons.into_iter().filter_map(|polygon| polygon.shape.only_part()) {
        for range in part.rings() {
            rings.try_push(try_collect(part.vertices[range].iter().map(|vertex| vertex.point))?)?;
        }
    }
    Ok(rings)
}

fn part_that_fills(tree: &KdTree, cell: &Aabb) -> Option<u32> {
    let node = tree.as_ref().filter(|node| node.bounds == *cell)?;
    match &node.content {
        KdContent::Leaf(polygons) if polygons.len() == 1 && polygons[0].shape.only_part()?.is_box => {
            Some(polygons[0].part)
        }
        KdContent::Leaf(_) | KdContent::Split { .. } => None,
    }
}

pub(super) fn moments(tree: &KdTree) -> Moments {
    tree.as_ref().map_or_else(Moments::default, |node| node.moments)
}

pub(super) fn leaf(polygons: Vec<CompoundChild>, may_overlap: bool) -> Result<KdTree, Error> {
    let Some(first) = polygons.first() else { return Ok(None) };
    let bounds = polygons.iter().fold(Aabb::EMPTY, |bounds, polygon| bounds.union(&polygon.shape.bounds()));
    let moments = if may_overlap && polygons.iter().any(|polygon| polygon.part != first.part) {
        let union = combine(&rings_of(&polygons)?, Operation::Union, &[], FillRule::NonZero)?;
        ring::moments(union.polygons.iter().flatten().flat_map(|ring| ring::edges(ring)))
    } else {
        ring::moments(
            polygons.iter().filter_map(|polygon| polygon.shape.only_part()).flat_map(|part| part.edges()),
        )
    };
    Ok(Some(try_share(KdNode { bounds, moments, content: KdContent::Leaf(polygons) })?))
}

fn split(axis: usize, at: f64, children: [KdTree; 2]) -> Fallible<KdTree> {
    let node_bounds = children.iter().flatten().map(|child: &Shared<KdNode>| child.bounds);
    let Some(bounds) = node_bounds.reduce(|a, b| a.union(&b)) else { return Ok(None) };
    let moments = moments(&children[0]) + moments(&children[1]);
    Ok(Some(try_share(KdNode { bounds, moments, content: KdContent::Split { axis, at, children } })?))
}
