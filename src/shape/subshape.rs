//! The recursive descent through compounds and tile maps to the parts that a query may touch.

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
    shape: &'a Shape,
    transform: Transform<'a>,
    /// The part number that games see. The outermost compound or tile map sets it.
    index: Option<u32>,
    /// For a tile that fills its cell, the box of the cell in world space.
    cell: Option<Aabb>,
}

impl Shape {
    /// The parts in the shape's own local space.
    pub(crate) fn local_parts(&self) -> impl Parts<'_> {
        Subshape::root(self, Transform::new(&Basis::PLAIN, DVec2::ZERO))
    }
}

impl<'a> Subshape<'a> {
    pub fn root(shape: &'a Shape, transform: Transform<'a>) -> Self {
        Self { shape, transform, index: None, cell: None }
    }

    pub fn tile(&self, tile: &Tile<'a>) -> Self {
        let cell = tile.fills_cell.then(|| self.transform.box_to_world(&tile.bounds));
        Self {
            shape: tile.shape,
            transform: self.transform.within(tile.bounds.min),
            index: self.index.or(Some(tile.index)),
            cell,
        }
    }

    fn child(&self, child: &'a CompoundChild) -> Self {
        Self { shape: &child.shape, index: self.index.or(Some(child.part)), ..*self }
    }

    fn placed(&self, part: &'a Part) -> PlacedPart<'a> {
        let bounds = self.cell.unwrap_or_else(|| self.transform.box_to_world(&part.bounds));
        let bounds = if part.radius > 0.0 { bounds.inflated(MARGIN) } else { bounds };
        PlacedPart::new(part, self.transform, bounds, self.index.unwrap_or(0))
    }
}

impl<'a> Parts<'a> for Subshape<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        match &self.shape.0.content {
            Content::Single(part) => self.placed(part).any_near(bounds, test),
            Content::Compound(children, index) => index
                .near(|| self.transform.box_to_local(bounds))
                .any(|child| self.child(&children[child]).any_near(bounds, test)),
            Content::TileMap(tiles) => tiles.any_near(&self.transform.box_to_local(bounds), |tile| {
                self.tile(&tile).any_near(bounds, test)
            }),
        }
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        match &self.shape.0.content {
            Content::Single(part) => self.placed(part).along(swept_aabb, max_time, visit),
            Content::Compound(children, index) => {
                index.along(&self.transform.swept_aabb_to_local(swept_aabb), max_time, &mut |child| {
                    max_time = self.child(&children[child]).along(swept_aabb, max_time, visit);
                    max_time
                })
            }
            Content::TileMap(tiles) => {
                tiles.along(&self.transform.swept_aabb_to_local(swept_aabb), max_time, &mut |tile| {
                    max_time = self.tile(&tile).along(swept_aabb, max_time, visit);
                    max_time
                })
            }
        }
    }
}
