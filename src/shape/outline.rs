//! The kinds of shape, and how each is checked and built.

use super::index::Index;
use super::part::Part;
use super::rings;
use super::tiles::Tiles;
use crate::geometry::Aabb;
use crate::limits::{MAX_POINTS, check_number, check_points};
use crate::memory::{Fallible, Grow, Shared, check_memory, try_collect, try_share};
use crate::{Cause, DVec2, Error};

/// More than checking and storing a point can take, with all that is thrown away afterwards.
const BYTES_A_POINT: usize = 400;

/// An outline in its own pixels. Cloning one is cheap, and shares it.
#[derive(Clone)]
pub struct Shape(pub(super) Shared<Outline>);

pub(super) struct Outline {
    pub content: Content,
    pub bounds: Aabb,
    pub largest_radius: f64,
    /// How far it reaches from the centre of its bounds, however it is turned.
    pub span: f64,
    pub points: usize,
    has_lines: bool,
    has_tiles: bool,
}

pub(super) enum Content {
    One(Part),
    Many(Vec<Member>, Index),
    Tiles(Tiles<Shape>),
}

/// No member is a compound itself.
pub(super) struct Member {
    pub shape: Shape,
    /// Which of the parts that the compound was given it belongs to.
    pub part: u32,
}

impl Shape {
    /// A concave or convex polygon, in either winding.
    ///
    /// Doubled and collinear points, zero-width spikes and rings that touch are accepted; crossings are not.
    pub fn polygon(points: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Self, Error> {
        let rings = try_collect(std::iter::once(points).chain(holes.iter().map(Vec::as_slice)))?;
        check_lists(&rings)?;
        Ok(Self::of(Part::area(&rings::resolve(&rings)?)?)?)
    }

    /// An upright rectangle with its top-left corner at `corner`.
    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self, Error> {
        check_lists(&[&[corner, size]])?;
        let far = corner + size;
        if far.x <= corner.x || far.y <= corner.y {
            return Err(Cause::NoArea.into());
        }
        let ring = vec![corner, DVec2::new(far.x, corner.y), far, DVec2::new(corner.x, far.y)];
        Ok(Self::of(Part::area(&[ring])?)?)
    }

    /// A true circle.
    pub fn circle(centre: DVec2, radius: f64) -> Result<Self, Error> {
        Self::capsule(centre, centre, radius)
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: DVec2, b: DVec2, radius: f64) -> Result<Self, Error> {
        check_lists(&[&[a, b]])?;
        check_number(radius)?;
        if radius <= 0.0 {
            return Err(Cause::NoArea.into());
        }
        Ok(Self::of(Part::chain(&[a, b], radius)?)?)
    }

    /// Everything within `radius` of a line through the points, such as a finger draws. It may cross itself.
    pub fn thick_line(points: &[DVec2], radius: f64) -> Result<Self, Error> {
        let mut members = Vec::new();
        match *points {
            [] => return Err(Cause::NoArea.into()),
            [a] | [a, _] => return Self::capsule(a, points[points.len() - 1], radius),
            _ => check_lists(&[points])?,
        }
        for ends in points.windows(2) {
            members.try_push(Member { shape: Self::capsule(ends[0], ends[1], radius)?, part: 0 })?;
        }
        Self::of_members(members, points.len())
    }

    /// An open line with no thickness. It may cross itself.
    pub fn polyline(points: &[DVec2]) -> Result<Self, Error> {
        check_lists(&[points])?;
        if points.iter().all(|point| *point == points[0]) {
            return Err(Cause::NoLength.into());
        }
        Ok(Self::of(Part::chain(points, 0.0)?)?)
    }

    /// Several shapes as one, whose inside is that of their union. They may overlap or share edges.
    pub fn compound(shapes: Vec<Self>) -> Result<Self, Error> {
        match &shapes[..] {
            [] => return Err(Cause::NoParts.into()),
            [only] if only.only_part().is_some() => return Ok(only.clone()),
            _ => {}
        }
        let points = count_points(&mut shapes.iter())?;
        let mut members = Vec::new();
        for (shape, part) in shapes.into_iter().zip(0..) {
            match &shape.0.content {
                Content::Many(inner, _) => members
                    .try_extend(inner.iter().map(|member| Member { shape: member.shape.clone(), part }))?,
                Content::One(_) | Content::Tiles(_) => members.try_push(Member { shape, part })?,
            }
        }
        Self::of_members(members, points)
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
        let each = || shapes.iter().map(|(_, shape)| shape);
        if each().any(|shape| shape.0.has_tiles) {
            return Err(Cause::NestedTiles.into());
        }
        let points = count_points(&mut each())?;
        let block = Self::rect(DVec2::ZERO, tile_size)?;
        let tile_bounds = each().fold(block.0.bounds, |bounds, shape| bounds.union(&shape.0.bounds));
        let tiles = Tiles::new([columns, rows], tile_size, tile_bounds, block, shapes)?;
        let bounds = tiles.bounds();
        Ok(Self::of_several(Content::Tiles(tiles), bounds, points, &mut each())?)
    }

    fn of(part: Part) -> Fallible<Self> {
        let (bounds, largest_radius, points) = (part.bounds, part.radius, part.len());
        let (span, has_lines) = (part.outer_radius, part.is_line());
        let content = Content::One(part);
        try_share(Outline { content, bounds, largest_radius, span, points, has_lines, has_tiles: false })
            .map(Self)
    }

    fn of_members(members: Vec<Member>, points: usize) -> Result<Self, Error> {
        let shapes = try_collect(members.iter().map(|member| member.shape.clone()))?;
        let bounds = shapes.iter().fold(Aabb::EMPTY, |bounds, shape| bounds.union(&shape.0.bounds));
        let index = Index::new(shapes.len(), &bounds, &|member| shapes[member as usize].0.bounds)?;
        Ok(Self::of_several(Content::Many(members, index), bounds, points, &mut shapes.iter())?)
    }

    fn of_several(
        content: Content,
        bounds: Aabb,
        points: usize,
        within: &mut dyn Iterator<Item = &Self>,
    ) -> Fallible<Self> {
        let (span, has_tiles) = (bounds.size().length() * 0.5, matches!(content, Content::Tiles(_)));
        let mut outline =
            Outline { content, bounds, largest_radius: 0.0, span, points, has_lines: false, has_tiles };
        for shape in within {
            outline.largest_radius = outline.largest_radius.max(shape.0.largest_radius);
            outline.has_lines |= shape.0.has_lines;
            outline.has_tiles |= shape.0.has_tiles;
        }
        try_share(outline).map(Self)
    }

    #[inline(always)]
    pub(crate) fn only_part(&self) -> Option<&Part> {
        if let Content::One(part) = &self.0.content { Some(part) } else { None }
    }

    /// Whether any of it is a polyline.
    #[inline]
    pub(crate) fn has_lines(&self) -> bool {
        self.0.has_lines
    }

    pub(crate) fn largest_radius(&self) -> f64 {
        self.0.largest_radius
    }

    /// Makes the polygons that stand in for its round parts under an uneven scale, so that no query has to.
    pub(super) fn flatten(&self, stretch: f64) -> Fallible {
        match &self.0.content {
            _ if self.0.largest_radius == 0.0 => Ok(()),
            Content::One(part) => part.flatten(stretch),
            Content::Many(members, _) => members.iter().try_for_each(|member| member.shape.flatten(stretch)),
            Content::Tiles(tiles) => tiles.shapes().try_for_each(|shape| shape.flatten(stretch)),
        }
    }

    fn map(&self) -> Result<&Tiles<Self>, Error> {
        if let Content::Tiles(tiles) = &self.0.content { Ok(tiles) } else { Err(Cause::NotTiles.into()) }
    }

    /// The index of a tile map's cell, if that is in the map.
    pub(crate) fn cell_at(&self, column: i32, row: i32) -> Result<Option<usize>, Error> {
        Ok(self.map()?.cell_at(column, row))
    }

    pub(crate) fn cell(&self, cell: usize) -> Result<u32, Error> {
        Ok(self.map()?.get(cell))
    }

    /// Changes a tile map for this handle alone. What it shares with others is copied as it is written to.
    pub(crate) fn set_cell(&mut self, cell: usize, id: u32) -> Result<(), Error> {
        if self.cell(cell)? == id {
            return Ok(());
        }
        if Shared::get_mut(&mut self.0).is_none() {
            self.0 = try_share(Outline { content: Content::Tiles(self.map()?.try_clone()?), ..*self.0 })?;
        }
        if let Some(Outline { content: Content::Tiles(tiles), .. }) = Shared::get_mut(&mut self.0) {
            tiles.set(cell, id)?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Outline { points, bounds, .. } = &*self.0;
        write!(formatter, "Shape of {points} points from {} to {}", bounds.min, bounds.max)
    }
}

/// Also makes sure of the memory to build a part of these points, which takes many small allocations.
fn check_lists(lists: &[&[DVec2]]) -> Result<(), Error> {
    let points = check_count(lists.iter().map(|list| list.len()).sum())?;
    check_memory(4096 + (points + lists.len()) * BYTES_A_POINT)?;
    lists.iter().try_for_each(|list| check_points(list))
}

fn count_points(shapes: &mut dyn Iterator<Item = &Shape>) -> Result<usize, Error> {
    check_count(shapes.fold(0, |points, shape| shape.0.points.saturating_add(points)))
}

fn check_count(points: usize) -> Result<usize, Error> {
    if points > MAX_POINTS { Err(Cause::TooManyPoints(points).into()) } else { Ok(points) }
}
