//! The kinds of shape, and how each is checked and built.

use super::index::Index;
use super::part::{Part, PartKind};
use super::rings;
use super::tiles::Tiles;
use crate::geometry::Aabb;
use crate::limits::{MAX_POINTS, check_number, check_points};
use crate::memory::{Fallible, Shared, TryGrow, try_collect, try_share};
use crate::{Cause, DVec2, Error};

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

impl Content {
    /// One of the shapes that it is made of.
    fn inner(&self, index: usize) -> Option<&Shape> {
        match self {
            Self::One(_) => None,
            Self::Many(members, _) => members.get(index).map(|member| &member.shape),
            Self::Tiles(tiles) => tiles.shape(index),
        }
    }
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
        let mut rings = Vec::new();
        for ring in std::iter::once(points).chain(holes.iter().map(Vec::as_slice)) {
            rings.try_push(try_collect(ring.iter().copied())?)?;
        }
        Self::of_rings(&rings)
    }

    /// The outline, and then its holes.
    pub(crate) fn of_rings(rings: &[Vec<DVec2>]) -> Result<Self, Error> {
        check_count(rings.iter().map(Vec::len).sum())?;
        rings.iter().try_for_each(|ring| check_list(ring))?;
        let mut vertices = Vec::new();
        rings::resolve(rings, &mut vertices)?;
        Self::of(Part::new(PartKind::Area, vertices, 0.0))
    }

    /// An upright rectangle with its top-left corner at `corner`.
    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self, Error> {
        check_list(&[corner, size])?;
        let far = corner + size;
        if far.x <= corner.x || far.y <= corner.y {
            return Err(Cause::NoArea.into());
        }
        let ring = [corner, DVec2::new(far.x, corner.y), far, DVec2::new(corner.x, far.y)];
        Self::of_points(PartKind::Area, &ring, 0.0)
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
        Self::of_points(PartKind::Round, &[a, b][..if a == b { 1 } else { 2 }], radius)
    }

    /// Everything within `radius` of a line through the points, such as a finger draws. It may cross itself.
    pub fn thick_line(points: &[DVec2], radius: f64) -> Result<Self, Error> {
        let mut members = Vec::new();
        match *points {
            [] => return Err(Cause::NoArea.into()),
            [a] | [a, _] => return Self::capsule(a, points[points.len() - 1], radius),
            _ => check_list(points)?,
        }
        for ends in points.windows(2) {
            members.try_push(Member { shape: Self::capsule(ends[0], ends[1], radius)?, part: 0 })?;
        }
        Self::of_members(members, points.len())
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

    pub(crate) fn of_parts(shapes: &[Self]) -> Result<Self, Error> {
        match shapes {
            [] => return Err(Cause::NoParts.into()),
            [only] if only.only_part().is_some() => return Ok(only.clone()),
            _ => {}
        }
        let points =
            check_count(shapes.iter().fold(0, |points, shape| shape.0.points.saturating_add(points)))?;
        let mut members = Vec::new();
        for (shape, part) in shapes.iter().zip(0..) {
            let mut add = |shape: &Self| members.try_push(Member { shape: shape.clone(), part });
            match &shape.0.content {
                Content::Many(inner, _) => inner.iter().try_for_each(|member| add(&member.shape))?,
                Content::One(_) | Content::Tiles(_) => add(shape)?,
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
        let (mut points, mut tile_bounds) = (0, Aabb::spanning(DVec2::ZERO, tile_size));
        for (_, Self(outline)) in shapes {
            if outline.has_tiles {
                return Err(Cause::NestedTiles.into());
            }
            (points, tile_bounds) =
                (outline.points.saturating_add(points), tile_bounds.union(&outline.bounds));
        }
        check_count(points)?;
        let tiles =
            Tiles::new([columns, rows], tile_size, tile_bounds, Self::rect(DVec2::ZERO, tile_size)?, shapes)?;
        Self::of_content(&tiles.bounds(), Content::Tiles(tiles), points)
    }

    fn of_points(kind: PartKind, points: &[DVec2], radius: f64) -> Result<Self, Error> {
        Self::of(Part::of_points(kind, points.len(), &|index| points[index], radius))
    }

    fn of(part: Fallible<Part>) -> Result<Self, Error> {
        let part = part?;
        let (bounds, points) = (part.bounds, part.len());
        Self::of_content(&bounds, Content::One(part), points)
    }

    fn of_members(members: Vec<Member>, points: usize) -> Result<Self, Error> {
        let bounds = members.iter().fold(Aabb::EMPTY, |bounds, member| bounds.union(&member.shape.0.bounds));
        let index = Index::new(members.len(), &bounds, &|member| members[member as usize].shape.0.bounds)?;
        Self::of_content(&bounds, Content::Many(members, index), points)
    }

    fn of_content(&bounds: &Aabb, content: Content, points: usize) -> Result<Self, Error> {
        let (mut span, mut largest_radius, mut has_lines) = (bounds.size().length() * 0.5, 0.0, false);
        let mut has_tiles = matches!(content, Content::Tiles(_));
        if let Content::One(part) = &content {
            (span, largest_radius, has_lines) = (part.outer_radius, part.radius, part.is_line());
        }
        for Self(inner) in (0..).map_while(|index| content.inner(index)) {
            largest_radius = inner.largest_radius.max(largest_radius);
            has_lines |= inner.has_lines;
            has_tiles |= inner.has_tiles;
        }
        Ok(Self(try_share(Outline { content, bounds, largest_radius, span, points, has_lines, has_tiles })?))
    }

    #[inline]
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
            content => {
                (0..).map_while(|index| content.inner(index)).try_for_each(|shape| shape.flatten(stretch))
            }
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

fn check_list(points: &[DVec2]) -> Result<(), Error> {
    check_count(points.len())?;
    check_points(points)
}

fn check_count(points: usize) -> Result<usize, Error> {
    if points > MAX_POINTS { Err(Cause::TooManyPoints(points).into()) } else { Ok(points) }
}
