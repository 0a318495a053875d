//! The public `Shape`: its kinds, the constructors that validate and index each, and access to a tile map's
//! cells.

use super::cut::CutShape;
use super::index::ShapeIndex;
use super::part::{Part, PartKind};
use super::rings;
use super::simple::simple_polygon;
use super::tiles::TileMap;
use crate::geometry::Aabb;
use crate::limits::{MAX_POINTS, check_number, check_points};
use crate::memory::{Fallible, Shared, TryGrow, try_collect, try_share};
use crate::{Cause, DVec2, Error};

/// An outline in local space, which is in pixels. Cloning is cheap, because clones share their data.
#[derive(Clone)]
pub struct Shape(pub(super) Shared<ShapeData>);

pub(super) struct ShapeData {
    pub content: Content,
    pub bounds: Aabb,
    /// The largest radius of any circle or capsule in the shape.
    pub largest_radius: f64,
    /// The radius of a circle about the centre of `bounds` that contains the shape.
    pub bounding_radius: f64,
    /// The number of points, as counted against `MAX_POINTS`.
    pub points: usize,
    has_lines: bool,
    has_tiles: bool,
}

pub(super) enum Content {
    Single(Part),
    Compound(Vec<CompoundChild>, ShapeIndex),
    TileMap(TileMap),
    Cut(CutShape),
}

impl Content {
    /// By index, a compound's child, a tile map's tile shape, or a cut shape's `original` and `uncut`.
    fn inner(&self, index: usize) -> Option<&Shape> {
        match self {
            Self::Single(_) => None,
            Self::Compound(children, _) => children.get(index).map(|child| &child.shape),
            Self::TileMap(tiles) => tiles.shape(index),
            Self::Cut(cut) => cut.original.iter().chain(&cut.uncut).nth(index),
        }
    }
}

/// A shape in a compound. Nested compounds are flattened, so a child is never a compound itself.
#[derive(Clone)]
pub(crate) struct CompoundChild {
    pub shape: Shape,
    /// The index, in the list that the compound was made from, of the shape that this child came from.
    pub part: u32,
}

impl Shape {
    /// A concave or convex polygon, in either winding.
    ///
    /// Doubled and collinear points, zero-width spikes and rings that touch are accepted; crossings are not.
    pub fn polygon(points: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Self, Error> {
        let mut rings = Vec::new();
        for ring in std::iter::once(points).chain(holes.iter().map(Vec::as_slice)) {
            rings.try_push(try_collect(ring.iter().copied())?)?;
        }
        Self::of_rings(&rings)
    }

    /// A polygon whose first ring is its outline, and whose other rings are holes.
    pub(crate) fn of_rings(rings: &[Vec<DVec2>]) -> Result<Self, Error> {
        check_rings(rings.iter())?;
        if let [ring] = rings
            && let Some(part) = simple_polygon(ring)?
        {
            return Self::of_part(part);
        }
        Self::of_part(Part::new(PartKind::Area, rings::normalize(rings)?, 0.0)?)
    }

    /// An axis-aligned rectangle with its top-left corner at `corner`.
    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self, Error> {
        check_list(&[corner, size])?;
        let far = corner + size;
        if far.x <= corner.x || far.y <= corner.y {
            return Err(Cause::NoArea.into());
        }
        Self::of_points(PartKind::Area, &Aabb { min: corner, max: far }.corners(), 0.0)
    }

    /// A true circle.
    pub fn circle(centre: DVec2, radius: f64) -> Result<Self, Error> {
        Self::capsule(centre, centre, radius)
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: DVec2, b: DVec2, radius: f64) -> Result<Self, Error> {
        check_list(&[a, b])?;
        check_number(radius)?;
        if radius <= 0.0 {
            return Err(Cause::NoArea.into());
        }
        let ends: &[DVec2] = if a == b { &[a] } else { &[a, b] };
        Self::of_points(PartKind::Round, ends, radius)
    }

    /// Everything within `radius` of a line through the points, such as a finger draws. It may cross itself.
    pub fn thick_line(points: &[DVec2], radius: f64) -> Result<Self, Error> {
        let mut children = Vec::new();
        match *points {
            [] => return Err(Cause::NoArea.into()),
            [a] | [a, _] => return Self::capsule(a, points[points.len() - 1], radius),
            _ => check_list(points)?,
        }
        for ends in points.windows(2) {
            children.try_push(CompoundChild { shape: Self::capsule(ends[0], ends[1], radius)?, part: 0 })?;
        }
        Self::of_counted_children(children, points.len())
    }

    /// An open line with no thickness. It may cross itself.
    pub fn polyline(points: &[DVec2]) -> Result<Self, Error> {
        check_list(points)?;
        if points.iter().all(|point| *point == points[0]) {
            return Err(Cause::NoLength.into());
        }
        Self::of_points(PartKind::Line, points, 0.0)
    }

    /// Several shapes as one, whose inside is that of their union. They may overlap or share edges.
    pub fn compound(shapes: Vec<Self>) -> Result<Self, Error> {
        Self::of_parts(&shapes)
    }

    /// As `compound`, for a caller that must keep its list if this fails.
    pub(crate) fn of_parts(shapes: &[Self]) -> Result<Self, Error> {
        match shapes {
            [] => return Err(Cause::NoParts.into()),
            [only] if !only.is_composite() => return Ok(only.clone()),
            _ => {}
        }
        let points =
            check_count(shapes.iter().fold(0, |points, shape| shape.0.points.saturating_add(points)))?;
        let mut children = Vec::new();
        for (shape, part) in shapes.iter().zip(0..) {
            let mut add = |shape: &Self| children.try_push(CompoundChild { shape: shape.clone(), part });
            match &shape.0.content {
                Content::Compound(inner, _) => inner.iter().try_for_each(|child| add(&child.shape))?,
                Content::Single(_) | Content::TileMap(_) | Content::Cut(_) => add(shape)?,
            }
        }
        Self::of_counted_children(children, points)
    }

    /// A map of `cells`, row by row. Id 0 is empty. An id that `shapes` lists has that shape, measured from
    /// its cell's top-left corner, and any other fills its cell.
    pub fn tiles(
        columns: usize,
        rows: usize,
        tile_size: DVec2,
        cells: &[u32],
        shapes: &[(u32, Self)],
    ) -> Result<Self, Error> {
        let mut map = Self::empty_tiles(columns, rows, tile_size, shapes)?;
        if cells.len() != columns * rows {
            return Err(Cause::CellCount { expected: columns * rows, given: cells.len() }.into());
        }
        cells.iter().enumerate().try_for_each(|(cell, &id)| map.set_cell(cell, id))?;
        Ok(map)
    }

    pub(crate) fn empty_tiles(
        columns: usize,
        rows: usize,
        tile_size: DVec2,
        shapes: &[(u32, Self)],
    ) -> Result<Self, Error> {
        let mut points = 0;
        let mut tile_bounds = Aabb::spanning(DVec2::ZERO, tile_size);
        for (_, Self(outline)) in shapes {
            if outline.has_tiles {
                return Err(Cause::NestedTiles.into());
            }
            points = outline.points.saturating_add(points);
            tile_bounds = tile_bounds.union(&outline.bounds);
        }
        check_count(points)?;
        let tiles = TileMap::new(
            [columns, rows],
            tile_size,
            tile_bounds,
            Self::rect(DVec2::ZERO, tile_size)?,
            shapes,
        )?;
        Self::of_content(tiles.bounds(), Content::TileMap(tiles), points)
    }

    fn of_points(kind: PartKind, points: &[DVec2], radius: f64) -> Result<Self, Error> {
        Self::of_part(Part::of_points(kind, points.iter().copied(), radius)?)
    }

    pub(super) fn of_part(part: Part) -> Result<Self, Error> {
        let bounds = part.bounds;
        let points = part.len();
        Self::of_content(bounds, Content::Single(part), points)
    }

    pub(super) fn of_children(children: Vec<CompoundChild>) -> Result<Self, Error> {
        let points = children.iter().map(|child| child.shape.0.points).sum();
        Self::of_counted_children(children, points)
    }

    fn of_counted_children(children: Vec<CompoundChild>, points: usize) -> Result<Self, Error> {
        debug_assert!(children.is_sorted_by_key(|child| child.part));
        let bounds = children.iter().fold(Aabb::EMPTY, |bounds, child| bounds.union(&child.shape.0.bounds));
        let index =
            ShapeIndex::new(children.len(), &bounds, |child| children[child as usize].shape.0.bounds)?;
        Self::of_content(bounds, Content::Compound(children, index), points)
    }

    pub(super) fn of_content(bounds: Aabb, content: Content, points: usize) -> Result<Self, Error> {
        let mut bounding_radius = bounds.size().length() * 0.5;
        let mut largest_radius = 0.0;
        let mut has_lines = false;
        let mut has_tiles = matches!(content, Content::TileMap(_));
        if let Content::Single(part) = &content {
            bounding_radius = part.outer_radius;
            largest_radius = part.radius;
            has_lines = part.is_line();
        }
        for Self(inner) in (0..).map_while(|index| content.inner(index)) {
            largest_radius = inner.largest_radius.max(largest_radius);
            has_lines |= inner.has_lines;
            has_tiles |= inner.has_tiles;
        }
        Ok(Self(try_share(ShapeData {
            content,
            bounds,
            largest_radius,
            bounding_radius,
            points,
            has_lines,
            has_tiles,
        })?))
    }

    /// The shape's one part, unless the shape is composite.
    #[inline]
    pub(crate) fn only_part(&self) -> Option<&Part> {
        if let Content::Single(part) = &self.0.content { Some(part) } else { None }
    }

    /// Whether the shape is a compound, a tile map or a cut shape. Only those can have seams.
    #[inline]
    pub(crate) fn is_composite(&self) -> bool {
        self.only_part().is_none()
    }

    /// A box around the shape in local space. For a tile map it covers the empty cells too.
    pub(crate) fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// Whether any part of the shape is a polyline.
    #[inline]
    pub(crate) fn has_lines(&self) -> bool {
        self.0.has_lines
    }

    /// Whether the shape is a tile map or contains one.
    pub(crate) fn has_tiles(&self) -> bool {
        self.0.has_tiles
    }

    pub(crate) fn largest_radius(&self) -> f64 {
        self.0.largest_radius
    }

    /// Builds the polygons that approximate the round parts under a non-uniform scale of at most `stretch`,
    /// so that no query has to allocate them.
    pub(super) fn flatten(&self, stretch: f64) -> Fallible {
        match &self.0.content {
            _ if self.0.largest_radius == 0.0 => Ok(()),
            Content::Single(part) => part.flatten(stretch),
            content => {
                (0..).map_while(|index| content.inner(index)).try_for_each(|shape| shape.flatten(stretch))
            }
        }
    }

    pub(crate) fn as_tile_map(&self) -> Option<&TileMap> {
        if let Content::TileMap(tiles) = &self.0.content { Some(tiles) } else { None }
    }

    pub(crate) fn as_cut(&self) -> Option<&CutShape> {
        if let Content::Cut(cut) = &self.0.content { Some(cut) } else { None }
    }

    /// The map that holds the ids of the cells, whether or not the shape has been cut.
    fn tile_map(&self) -> Result<&TileMap, Error> {
        let ids = self.as_cut().and_then(CutShape::tile_ids).unwrap_or(self);
        ids.as_tile_map().ok_or_else(|| Cause::NotTiles.into())
    }

    /// The index of a tile map's cell, if that is in the map.
    pub(crate) fn cell_at(&self, column: i32, row: i32) -> Result<Option<usize>, Error> {
        Ok(self.tile_map()?.cell_at(column, row))
    }

    /// The id in a tile map's cell.
    pub(crate) fn cell(&self, cell: usize) -> Result<u32, Error> {
        Ok(self.tile_map()?.get(cell))
    }

    /// Changes a cell for this clone of an uncut tile map alone, by copy-on-write.
    pub(crate) fn set_cell(&mut self, cell: usize, id: u32) -> Result<(), Error> {
        debug_assert!(self.as_cut().is_none());
        if self.cell(cell)? == id {
            return Ok(());
        }
        if Shared::get_mut(&mut self.0).is_none() {
            self.0 =
                try_share(ShapeData { content: Content::TileMap(self.tile_map()?.try_clone()?), ..*self.0 })?;
        }
        if let Some(ShapeData { content: Content::TileMap(tiles), .. }) = Shared::get_mut(&mut self.0) {
            tiles.set(cell, id)?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ShapeData { points, bounds, .. } = &*self.0;
        write!(formatter, "Shape of {points} points from {} to {}", bounds.min, bounds.max)
    }
}

pub(crate) fn check_rings<'a>(mut rings: impl Iterator<Item = &'a Vec<DVec2>> + Clone) -> Result<(), Error> {
    check_count(rings.clone().map(Vec::len).sum())?;
    rings.try_for_each(|ring| check_points(ring))
}

fn check_list(points: &[DVec2]) -> Result<(), Error> {
    check_count(points.len())?;
    check_points(points)
}

fn check_count(points: usize) -> Result<usize, Error> {
    if points > MAX_POINTS { Err(Cause::TooManyPoints(points).into()) } else { Ok(points) }
}
