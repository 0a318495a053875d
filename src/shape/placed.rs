//! A shape in world space, and the traversals that find its parts near a box or along a sweep.
//!
//! Queries decide on points in world space, and never in one shape's local space. That is why testing `a`
//! against `b` always gives the same answer as `b` against `a`.

use super::data::Content;
use super::parts::Parts;
use super::placed_part::PlacedPart;
use super::posed::{PosedShape, Primitive};
use super::subshape::Subshape;
use super::tiles::TileMap;
use super::transform::Transform;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};

/// A posed shape at a position.
#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    pub posed: &'a PosedShape,
    pub position: DVec2,
}

/// A part as an obstacle to a move. An axis-aligned box needs only its bounds and its part number, which cost
/// far less to make than a `PlacedPart`.
pub(crate) struct ObstaclePart<'a> {
    pub bounds: Aabb,
    pub index: u32,
    /// `None` if the part is the box `bounds`.
    pub outline: Option<&'a PlacedPart<'a>>,
}

impl<'a> Parts<'a> for PlacedShape<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        match self.only_part() {
            Some(part) => part.any_near(bounds, test),
            None => self.subshape().any_near(bounds, test),
        }
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        match self.only_part() {
            _ if swept_aabb.entry(&self.bounds(), max_time).is_none() => max_time,
            Some(part) => visit(&part),
            None => self.subshape().along(swept_aabb, max_time, visit),
        }
    }
}

impl<'a> PlacedShape<'a> {
    #[inline]
    pub fn at(&self, position: DVec2) -> Self {
        Self { position, ..*self }
    }

    #[inline]
    pub fn primitive(&self) -> Primitive {
        self.posed.primitive
    }

    #[inline]
    pub fn transform(&self) -> Transform<'a> {
        Transform::new(&self.posed.basis, self.position)
    }

    /// A bounding box, which may be loose for a rotated or round shape.
    pub fn bounds(&self) -> Aabb {
        self.posed.local_bounds.translated(self.position)
    }

    /// The centre of the shape's local box, in world space. For a circle it is exactly the circle's centre.
    pub fn centre(&self) -> DVec2 {
        let shape = &self.posed.shape;
        self.transform()
            .to_world(shape.only_part().map_or_else(|| shape.0.bounds.centre(), |part| part.centre))
    }

    pub fn only_part(&self) -> Option<PlacedPart<'a>> {
        Some(PlacedPart::new(self.posed.shape.only_part()?, self.transform(), self.bounds(), 0))
    }

    pub fn for_each_part(&self, visit: &mut dyn FnMut(&PlacedPart<'a>)) {
        self.for_each_near(&self.bounds().inflated(MARGIN), visit);
    }

    /// Whether every tile that may overlap `bounds` fills its cell and passes the test, which is given the
    /// tile's box and index. `None` unless the shape is a tile map that is only translated.
    #[inline(always)]
    pub fn all_tiles_near(&self, bounds: &Aabb, test: &mut impl FnMut(&Aabb, u32) -> bool) -> Option<bool> {
        let has_failure = self.translated_tile_map()?.any_near(
            &bounds.translated(-self.position).inflated(MARGIN),
            #[inline(always)]
            |tile| !(tile.fills_cell && test(&tile.bounds.translated(self.position), tile.index)),
        );
        Some(!has_failure)
    }

    /// The tile map, if it is only translated. Most maps are, and then a tile's box takes two additions.
    #[inline]
    fn translated_tile_map(&self) -> Option<&'a TileMap> {
        self.posed.shape.as_tile_map().filter(|_| self.posed.is_only_translated)
    }

    /// As `any_near`, but makes no `PlacedPart` for an axis-aligned box.
    #[inline]
    pub fn any_obstacle_part_near(&self, bounds: &Aabb, mut test: impl FnMut(&ObstaclePart) -> bool) -> bool {
        let transform = self.transform();
        let test_part = |part: &PlacedPart, test: &mut dyn FnMut(&ObstaclePart) -> bool| {
            test(&ObstaclePart {
                bounds: part.bounds,
                index: part.index,
                outline: (!part.is_box).then_some(part),
            })
        };
        match self.translated_tile_map() {
            _ if self.primitive() == Primitive::Box => {
                let own = self.bounds();
                own.touches(bounds) && test(&ObstaclePart { bounds: own, index: 0, outline: None })
            }
            Some(tiles) => tiles.any_near(&bounds.translated(-self.position), |tile| {
                let (own, part) = match &tile.shape.0.content {
                    _ if tile.fills_cell => (tile.bounds, None),
                    Content::Single(part) if !part.kind.is_round() => {
                        (part.bounds.translated(tile.bounds.min), Some(part).filter(|part| !part.is_box))
                    }
                    _ => {
                        let subshape = self.subshape().tile(&tile);
                        return subshape.any_near(bounds, &mut |part| test_part(part, &mut test));
                    }
                };
                let own = own.translated(self.position);
                own.touches(bounds)
                    && match part {
                        None => test(&ObstaclePart { bounds: own, index: tile.index, outline: None }),
                        Some(part) => test_part(
                            &PlacedPart::new(part, transform.within(tile.bounds.min), own, tile.index),
                            &mut test,
                        ),
                    }
            }),
            _ => self.any_near(bounds, &mut |part| test_part(part, &mut test)),
        }
    }

    /// A small box swept along the length of the shape so as to cover it. For a long, thin, diagonal shape
    /// that covers far less than its bounding box.
    pub fn swept_aabb(&self) -> SweptAabb {
        self.only_part().and_then(|part| part.swept_aabb()).unwrap_or_else(|| {
            let transform = self.transform();
            let bounds = self.posed.shape.0.bounds;
            let scaled = bounds.size() * transform.basis.pose.scale.abs();
            let length = bounds.size() * if scaled.x > scaled.y { DVec2::X } else { DVec2::Y };
            let half = transform.basis.apply_to_extent((bounds.size() - length) * 0.5);
            SweptAabb::new(
                transform.to_world(bounds.centre() - length * 0.5),
                transform.basis.apply(length),
                half,
            )
        })
    }

    pub(super) fn subshape(&self) -> Subshape<'a> {
        Subshape::root(&self.posed.shape, self.transform())
    }
}
