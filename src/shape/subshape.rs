//! The recursive descent through compounds, tile maps and cut shapes to the parts that a query may touch.

use super::cut::{CutShape, KdContent, KdNode};
use super::data::{CompoundChild, Content, Shape};
use super::part::Part;
use super::parts::Parts;
use super::placed_part::PlacedPart;
use super::pose::Basis;
use super::tiles::Tile;
use super::transform::Transform;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};

/// A step of the descent from a shape to its parts: the shape itself, a compound's child or a tile.
pub(super) struct Subshape<'a> {
    pub shape: &'a Shape,
    pub transform: Transform<'a>,
    /// The part number that games see. The outermost compound or tile map sets it.
    index: Option<u32>,
    /// For a tile that fills its cell, the box of the cell in world space.
    cell: Option<Aabb>,
    wanted: WantedParts,
}

/// A cut shape takes its polylines from one shape, and its uncut areas from another.
#[derive(Clone, Copy)]
enum WantedParts {
    All,
    Lines,
    Areas,
}

impl Shape {
    /// The parts in the shape's own local space.
    pub(crate) fn local_parts(&self) -> impl Parts<'_> {
        self.local_root()
    }

    /// Visits, in local space, the parts of an uncut shape that have this part number.
    pub(crate) fn for_each_part_numbered(&self, number: u32, visit: &mut dyn FnMut(&PlacedPart)) {
        debug_assert!(self.as_cut().is_none());
        let root = self.local_root();
        let bounds = self.bounds().inflated(1.0);
        match &self.0.content {
            Content::Single(_) | Content::Cut(_) => root.for_each_near(&bounds, visit),
            Content::Compound(children, _) => {
                let first = children.partition_point(|child| child.part < number);
                for child in children[first..].iter().take_while(|child| child.part == number) {
                    root.child(child).for_each_near(&bounds, visit);
                }
            }
            Content::TileMap(tiles) => {
                if let Some(tile) = tiles.tile_at(number as usize) {
                    root.tile(&tile).for_each_near(&bounds, visit);
                }
            }
        }
    }

    fn local_root(&self) -> Subshape<'_> {
        Subshape::root(self, Transform::new(&Basis::IDENTITY, DVec2::ZERO))
    }
}

impl<'a> Subshape<'a> {
    pub fn root(shape: &'a Shape, transform: Transform<'a>) -> Self {
        Self { shape, transform, index: None, cell: None, wanted: WantedParts::All }
    }

    pub fn tile(&self, tile: &Tile<'a>) -> Self {
        Self {
            shape: tile.shape,
            transform: self.transform.within(tile.bounds.min),
            index: self.index.or(Some(tile.index)),
            cell: tile.fills_cell.then(|| self.transform.box_to_world(&tile.bounds)),
            wanted: self.wanted,
        }
    }

    pub fn child(&self, child: &'a CompoundChild) -> Self {
        Self { shape: &child.shape, index: self.index.or(Some(child.part)), ..*self }
    }

    /// What a cut shape has outside its tree: the areas that no cut has reached, and the polylines.
    pub fn outside_tree(&self, cut: &'a CutShape) -> impl Iterator<Item = Self> {
        debug_assert!(matches!(self.wanted, WantedParts::All), "cut shapes are never nested");
        let sources = [(cut.uncut.as_ref(), WantedParts::Areas), (cut.lines(), WantedParts::Lines)];
        sources.into_iter().filter_map(|(shape, wanted)| Some(Self { shape: shape?, wanted, ..*self }))
    }

    /// The part in world space, if it is of a kind that is wanted.
    pub fn placed(&self, part: &'a Part) -> Option<PlacedPart<'a>> {
        let is_wanted = match self.wanted {
            WantedParts::All => true,
            WantedParts::Lines => part.is_line(),
            WantedParts::Areas => !part.is_line(),
        };
        let bounds = self.cell.unwrap_or_else(|| self.transform.box_to_world(&part.bounds));
        let bounds = if part.radius > 0.0 { bounds.inflated(MARGIN) } else { bounds };
        is_wanted.then(|| PlacedPart::new(part, self.transform, bounds, self.index.unwrap_or(0)))
    }
}

impl<'a> Parts<'a> for Subshape<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        let local_bounds = || self.transform.box_to_local(bounds);
        match &self.shape.0.content {
            Content::Single(part) => self.placed(part).is_some_and(|part| part.any_near(bounds, test)),
            Content::Compound(children, index) => {
                index.near(local_bounds).any(|child| self.child(&children[child]).any_near(bounds, test))
            }
            Content::TileMap(tiles) => {
                tiles.any_near(&local_bounds(), |tile| self.tile(&tile).any_near(bounds, test))
            }
            Content::Cut(cut) => {
                let mut test_polygon = |polygon| self.child(polygon).any_near(bounds, test);
                cut.tree.as_ref().is_some_and(|tree| tree.any_near(&local_bounds(), &mut test_polygon))
                    || self.outside_tree(cut).any(|rest| rest.any_near(bounds, test))
            }
        }
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        let local_sweep = || self.transform.swept_aabb_to_local(swept_aabb);
        match &self.shape.0.content {
            Content::Single(part) => {
                self.placed(part).map_or(max_time, |part| part.along(swept_aabb, max_time, visit))
            }
            Content::Compound(children, index) => index.along(&local_sweep(), max_time, &mut |child| {
                max_time = self.child(&children[child]).along(swept_aabb, max_time, visit);
                max_time
            }),
            Content::TileMap(tiles) => tiles.along(&local_sweep(), max_time, &mut |tile| {
                max_time = self.tile(&tile).along(swept_aabb, max_time, visit);
                max_time
            }),
            Content::Cut(cut) => {
                if let Some(tree) = &cut.tree {
                    max_time = polygons_along(tree, &local_sweep(), max_time, &mut |polygon, max_time| {
                        self.child(polygon).along(swept_aabb, max_time, visit)
                    });
                }
                self.outside_tree(cut)
                    .fold(max_time, |max_time, rest| rest.along(swept_aabb, max_time, visit))
            }
        }
    }
}

/// Visits the polygons of a k-d tree that the moving box may touch, the nearer side of each split first.
fn polygons_along<'a>(
    node: &'a KdNode,
    swept_aabb: &SweptAabb,
    max_time: f64,
    visit: &mut dyn FnMut(&'a CompoundChild, f64) -> f64,
) -> f64 {
    if swept_aabb.entry(&node.bounds, max_time).is_none() {
        return max_time;
    }
    match &node.content {
        KdContent::Leaf(polygons) => {
            polygons.iter().fold(max_time, |max_time, polygon| visit(polygon, max_time))
        }
        KdContent::Split { axis, children: [low, high], .. } => {
            let children = if swept_aabb.motion[*axis] < 0.0 { [high, low] } else { [low, high] };
            children
                .into_iter()
                .flatten()
                .fold(max_time, |max_time, child| polygons_along(child, swept_aabb, max_time, visit))
        }
    }
}
