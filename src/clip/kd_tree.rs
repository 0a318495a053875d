//! Applies a brush to the k-d tree of a cut shape, and returns the new tree. The old one is left as it was.
//!
//! Each cell of the tree is halved across its longer side. The brush is split along with the cells on its way
//! down, so the library sees only one leaf and the part of the brush that lies over it.

use super::grid::power_of_two_above;
use super::half_plane::{Coverage, coverage, keep_inside, keep_side};
use super::kd_leaf;
use super::restore::is_well_apart;
use super::ring::{self, Ring};
use super::weiler_atherton::Keep;
use crate::geometry::Aabb;
use crate::memory::{Fallible, Shared, try_collect, try_share};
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
/// In pixels. It bounds how often the root can double, each time of which adds a level.
const MIN_ROOT_SIZE: f64 = 1e-3;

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
    let mut simple_brush = None;
    let brush = match action {
        Action::Add(_) if brush.is_empty() => return Ok(0.0),
        Action::Add(_) => {
            grow_to_cover(cut, &brush_bounds)?;
            brush
        }
        Action::Subtract | Action::Intersect => {
            // A brush of one ring comes from one valid part, so that ring does not cross itself.
            if let [ring] = &brush[..]
                && is_well_apart(&brush)?
            {
                simple_brush = Some(try_collect(ring.iter().copied())?);
            }
            keep_inside(brush, &cut.root_cell)?
        }
    };
    let mut edit = TreeEdit {
        action,
        simple_brush,
        may_overlap: cut.may_overlap,
        max_leaf_size: brush_bounds.size().max_element() * MAX_LEAF_TO_BRUSH,
        min_cell_size: cut.root_cell.magnitude() * MIN_CELL_SHARE,
        gained_area: 0.0,
    };
    if let Outcome::Changed(tree) = edit.subtree(&cut.tree, &cut.root_cell, &BrushPart::new(brush))? {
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
        KdContent::Leaf(polygons) => kd_leaf::new(
            try_collect(polygons.iter().filter(|polygon| polygon.part != part).cloned())?,
            may_overlap,
        ),
        KdContent::Split { axis, at, children: [low, high] } => {
            let low = without_part(low, part, bounds, may_overlap)?;
            Ok(split_node(*axis, *at, [low, without_part(high, part, bounds, may_overlap)?])?)
        }
    }
}

/// A square around the box whose sides, and the lines that halve it again and again, have round coordinates.
pub(super) fn cell_around(bounds: &Aabb) -> Aabb {
    let mut half = power_of_two_above(bounds.size().max_element().max(MIN_ROOT_SIZE)) / 4.0;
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
            cut.tree = split_node(axis, min[axis], [None, cut.tree.take()])?;
        } else {
            cut.root_cell.max[axis] += size[axis];
            cut.tree = split_node(axis, max[axis], [cut.tree.take(), None])?;
        }
    }
    Ok(())
}

/// What a brush has over one cell.
struct BrushPart {
    rings: Vec<Ring>,
    bounds: Aabb,
}

impl BrushPart {
    fn new(rings: Vec<Ring>) -> Self {
        Self { bounds: ring::bounds(&rings), rings }
    }

    /// The boxes alone decide for most nodes. `Partial` is always a safe answer.
    fn coverage(&self, bounds: &Aabb) -> Coverage {
        if !self.bounds.overlaps(bounds) {
            Coverage::None
        } else if self.bounds.union(bounds) != self.bounds {
            Coverage::Partial
        } else {
            coverage(&self.rings, bounds)
        }
    }
}

enum Outcome {
    Unchanged,
    Changed(KdTree),
}

struct TreeEdit {
    action: Action,
    /// The brush before it was clipped to any cell, if it is one ring that keeps well clear of itself.
    simple_brush: Option<Ring>,
    may_overlap: bool,
    max_leaf_size: f64,
    min_cell_size: f64,
    gained_area: f64,
}

impl TreeEdit {
    /// `brush` has been clipped to `cell`.
    fn subtree(&mut self, tree: &KdTree, cell: &Aabb, brush: &BrushPart) -> Result<Outcome, Error> {
        match (self.action, tree) {
            (Action::Add(_), _) if brush.rings.is_empty() => return Ok(Outcome::Unchanged),
            (Action::Add(_), _) => {}
            (_, None) => return Ok(Outcome::Unchanged),
            (action, Some(node)) => match (action, brush.coverage(&node.bounds)) {
                (Action::Subtract, Coverage::None) | (Action::Intersect, Coverage::Full) => {
                    return Ok(Outcome::Unchanged);
                }
                (Action::Subtract, Coverage::Full) | (Action::Intersect, Coverage::None) => {
                    self.gained_area -= node.moments.area;
                    return Ok(Outcome::Changed(None));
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
            let [low, high] = kd_leaf::split(polygons, axis, at)?;
            let children = [kd_leaf::new(low, self.may_overlap)?, kd_leaf::new(high, self.may_overlap)?];
            return self.halves(axis, at, &children, cell, brush);
        }
        let simple_brush = self.simple_brush.as_ref();
        let edited = match self.action {
            Action::Add(part) => kd_leaf::add(polygons, part, &brush.rings)?,
            Action::Subtract => kd_leaf::remove(polygons, Keep::Outside, &brush.rings, simple_brush)?,
            Action::Intersect => kd_leaf::remove(polygons, Keep::Inside, &brush.rings, simple_brush)?,
        };
        let Some(polygons) = edited else { return Ok(Outcome::Unchanged) };
        let new = kd_leaf::new(polygons, self.may_overlap)?;
        self.gained_area += moments(&new).area - moments(tree).area;
        Ok(Outcome::Changed(new))
    }

    /// Edits both sides of the line at the coordinate `at` on an axis.
    fn halves(
        &mut self,
        axis: usize,
        at: f64,
        children: &[KdTree; 2],
        cell: &Aabb,
        brush: &BrushPart,
    ) -> Result<Outcome, Error> {
        let mut cells = [*cell; 2];
        cells[0].max[axis] = at;
        cells[1].min[axis] = at;
        let reaches = [brush.bounds.min[axis] < at, brush.bounds.max[axis] > at];
        let mut edited = None;
        for side in 0..2 {
            let result = match (reaches[side], reaches[1 - side]) {
                (false, _) => self.subtree(&children[side], &cells[side], &BrushPart::new(Vec::new()))?,
                (true, false) => self.subtree(&children[side], &cells[side], brush)?,
                (true, true) => self.subtree(
                    &children[side],
                    &cells[side],
                    &BrushPart::new(keep_side(&brush.rings, axis, at, side)?),
                )?,
            };
            if let Outcome::Changed(child) = result {
                edited.get_or_insert_with(|| children.clone())[side] = child;
            }
        }
        let Some(children) = edited else { return Ok(Outcome::Unchanged) };
        // Two halves that have been filled become one box again, so solid ground stays a few large parts.
        if let [Some(part), Some(other)] = [0, 1].map(|side| part_that_fills(&children[side], &cells[side]))
            && part == other
        {
            let whole = CompoundChild { shape: Shape::of_ring(&cell.corners())?, part };
            return Ok(Outcome::Changed(kd_leaf::new(try_collect([whole])?, false)?));
        }
        Ok(Outcome::Changed(split_node(axis, at, children)?))
    }

    fn needs_split(&self, polygons: &[CompoundChild], cell: &Aabb, brush: &BrushPart) -> bool {
        if cell.size().max_element() <= self.min_cell_size {
            return false;
        }
        let is_inside = |point: DVec2| cell.overlaps(&Aabb::at(point));
        let parts = || polygons.iter().filter_map(|polygon| polygon.shape.only_part());
        let in_leaf: usize =
            parts().map(|part| part.vertices.iter().filter(|vertex| is_inside(vertex.point)).count()).sum();
        let in_brush: usize =
            brush.rings.iter().map(|ring| ring.iter().filter(|&&point| is_inside(point)).count()).sum();
        in_leaf + in_brush > MAX_LEAF_POINTS
            || parts().any(|part| part.bounds.size().max_element() > self.max_leaf_size)
    }
}

/// The part number of the tree's only polygon, if that is a box that fills the cell.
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

/// The node above two halves, or an empty tree if both are empty.
fn split_node(axis: usize, at: f64, children: [KdTree; 2]) -> Fallible<KdTree> {
    let node_bounds = children.iter().flatten().map(|child: &Shared<KdNode>| child.bounds);
    let Some(bounds) = node_bounds.reduce(|a, b| a.union(&b)) else { return Ok(None) };
    let moments = moments(&children[0]) + moments(&children[1]);
    Ok(Some(try_share(KdNode { bounds, moments, content: KdContent::Split { axis, at, children } })?))
}
