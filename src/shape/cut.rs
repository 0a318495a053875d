//! How a shape is stored once it has been cut, and the constructors that the `clip` module cuts it with.
//!
//! What cuts have reached is held as small polygons in the leaves of a k-d tree, so a cut rebuilds only the
//! leaves under its brush. The tree is persistent: a cut copies the path to those leaves and shares the rest
//! with the shape as it was, so a snapshot of the old shape costs little. A cut shape belongs to its
//! collider, and is never put in a compound or a tile.

use super::data::{CompoundChild, Content, Shape};
use super::part::{Part, PartKind, link};
use super::rings::normalize_oriented;
use crate::geometry::Aabb;
use crate::memory::{Once, Shared, TryGrow, try_collect};
use crate::{Cause, DVec2, Error};

#[derive(Clone)]
pub(crate) struct CutShape {
    /// The shape before any cut, if it is a tile map or has polylines. It still gives the ids of the cells,
    /// and the polylines, which no cut changes.
    pub original: Option<Shape>,
    /// The tiles of a map, or the children of a compound, that no cut has reached. Its polylines are ignored.
    pub uncut: Option<Shape>,
    pub tree: KdTree,
    /// The region that the root of the tree divides.
    pub root_cell: Aabb,
    /// Whether polygons with different part numbers may overlap.
    pub may_overlap: bool,
    /// The part number of material that is added outside any cell of a tile map.
    pub added_part: u32,
    /// Only a compound has this.
    pub running_moments: Option<RunningMoments>,
    /// Nothing can make a cut shape without the feature, so the core wasm needs no code to read one.
    #[cfg(not(feature = "cutting"))]
    never: std::convert::Infallible,
}

/// The moments of a cut compound. Its uncut children may overlap the tree, so the two cannot just be added up.
/// The compound is measured once instead, if a game asks, and each cut keeps count of what it changes.
#[derive(Clone)]
pub(crate) struct RunningMoments {
    /// The shape before any cut, and how closely its curves were followed at the first cut.
    pub compound: Shape,
    pub tolerance: f64,
    pub of_compound: Shared<Once<Moments>>,
    pub gained: Moments,
}

/// `None` is a region with nothing in it.
pub(crate) type KdTree = Option<Shared<KdNode>>;

pub(crate) struct KdNode {
    /// The smallest box around the polygons in and below the node.
    pub bounds: Aabb,
    /// The moments of the union of those polygons.
    pub moments: Moments,
    pub content: KdContent,
}

pub(crate) enum KdContent {
    /// Connected polygons. Those with the same part number do not overlap.
    Leaf(Vec<CompoundChild>),
    /// The regions below and above the coordinate `at`, on axis 0 (x) or 1 (y).
    Split { axis: usize, at: f64, children: [KdTree; 2] },
}

/// An area and its first moment, which is the area times its centroid. Both add up over disjoint regions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub area: f64,
    pub first: DVec2,
}

impl std::ops::Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { area: self.area + other.area, first: self.first + other.first }
    }
}

impl std::ops::Sub for Moments {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { area: self.area - other.area, first: self.first - other.first }
    }
}

impl std::iter::Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(moments: I) -> Self {
        moments.fold(Self::default(), |sum, next| sum + next)
    }
}

impl KdNode {
    /// Whether any polygon in a leaf that touches `bounds` passes the test.
    pub(super) fn any_near<'a>(
        &'a self,
        bounds: &Aabb,
        test: &mut dyn FnMut(&'a CompoundChild) -> bool,
    ) -> bool {
        self.bounds.touches(bounds)
            && match &self.content {
                KdContent::Leaf(polygons) => polygons.iter().any(test),
                KdContent::Split { children, .. } => {
                    children.iter().flatten().any(|child| child.any_near(bounds, test))
                }
            }
    }

    /// The polygon, if the node has exactly one in and below it.
    fn only_polygon(&self) -> Option<&CompoundChild> {
        match &self.content {
            KdContent::Leaf(polygons) => polygons.first().filter(|_| polygons.len() == 1),
            KdContent::Split { children: [Some(only), None] | [None, Some(only)], .. } => only.only_polygon(),
            KdContent::Split { .. } => None,
        }
    }
}

impl CutShape {
    /// The ids of the cells, if the shape that was cut is a tile map.
    pub fn tile_ids(&self) -> Option<&Shape> {
        self.original.as_ref().filter(|original| original.as_tile_map().is_some())
    }

    /// The shape whose polylines are part of this one.
    pub(super) fn lines(&self) -> Option<&Shape> {
        self.original.as_ref().filter(|original| original.has_lines())
    }

    /// If a single small polygon is left, it becomes a plain shape again, which has faster queries.
    /// `bounds_if_empty` is used when nothing is left.
    pub fn into_shape(self, bounds_if_empty: Aabb) -> Result<Shape, Error> {
        if let (None, None, Some(tree)) = (&self.original, &self.uncut, &self.tree)
            && let Some(CompoundChild { shape, part: 0 }) = tree.only_polygon()
        {
            return Ok(shape.clone());
        }
        let shapes = self.original.iter().chain(&self.uncut).map(Shape::bounds);
        let bounds = shapes.chain(self.tree.iter().map(|tree| tree.bounds)).reduce(|a, b| a.union(&b));
        self.into_shape_with_bounds(bounds.unwrap_or(bounds_if_empty))
    }

    /// `bounds` must contain the shape.
    pub fn into_shape_with_bounds(self, bounds: Aabb) -> Result<Shape, Error> {
        Shape::of_content(bounds, Content::Cut(self), 0)
    }
}

/// What cutting needs of shapes.
impl Shape {
    /// A polygon from a counter-clockwise ring that is known to be simple.
    pub(crate) fn of_ring(ring: &[DVec2]) -> Result<Self, Error> {
        Self::of_part(Part::of_points(PartKind::Area, ring.iter().copied(), 0.0)?)
    }

    /// A polygon from rings that are known to be valid, with the inside on their left. Rings that `may_touch`
    /// themselves or each other are rebuilt by the plane sweep, and others are taken as they are.
    pub(crate) fn of_clipped(rings: &[Vec<DVec2>], may_touch: bool) -> Result<Self, Error> {
        let mut vertices = Vec::new();
        if may_touch {
            vertices = normalize_oriented(rings)?;
        } else {
            vertices.try_grow(rings.iter().map(Vec::len).sum())?;
            rings.iter().try_for_each(|ring| link(&mut vertices, ring.iter().copied(), true))?;
        }
        Self::of_part(Part::new(PartKind::Area, vertices, 0.0)?)
    }

    /// Several polygons as one shape, in which they all have the part number 0.
    pub(crate) fn of_polygons_as_one_part(shapes: &[Self]) -> Result<Self, Error> {
        match shapes {
            [] => Err(Cause::NoArea.into()),
            [only] => Ok(only.clone()),
            _ => Self::of_children(try_collect(
                shapes.iter().map(|shape| CompoundChild { shape: shape.clone(), part: 0 }),
            )?),
        }
    }

    /// The children of a compound, in order of their part numbers. Other shapes have none.
    pub(crate) fn children(&self) -> &[CompoundChild] {
        match &self.0.content {
            Content::Compound(children, _) => children,
            Content::Single(_) | Content::TileMap(_) | Content::Cut(_) => &[],
        }
    }

    /// One more than the greatest part number of an uncut shape.
    pub(crate) fn part_count(&self) -> u32 {
        debug_assert!(self.as_cut().is_none());
        match self.as_tile_map() {
            Some(map) => map.cell_count() as u32,
            None => self.children().last().map_or(1, |child| child.part + 1),
        }
    }

    /// An uncut tile map with only the tiles that may touch `bounds`.
    pub(crate) fn with_only_tiles_near(&self, bounds: &Aabb) -> Result<Self, Error> {
        let map = self.as_tile_map().ok_or(Cause::NotTiles)?;
        let mut cropped = map.emptied()?;
        map.cells_near(bounds)
            .filter(|&cell| map.get(cell) != 0)
            .try_for_each(|cell| cropped.set(cell, map.get(cell)))?;
        Self::of_content(self.bounds(), Content::TileMap(cropped), self.0.points)
    }

    /// An uncut shape without the parts that have these numbers, which are in rising order. `None` if that
    /// leaves nothing of a shape that is no tile map.
    pub(crate) fn without_parts(mut self, numbers: &[u32]) -> Result<Option<Self>, Error> {
        debug_assert!(self.as_cut().is_none() && !numbers.is_empty() && numbers.is_sorted());
        if self.as_tile_map().is_some() {
            numbers.iter().try_for_each(|&cell| self.set_cell(cell as usize, 0))?;
            return Ok(Some(self));
        }
        let kept = try_collect(
            self.children().iter().filter(|child| numbers.binary_search(&child.part).is_err()).cloned(),
        )?;
        (!kept.is_empty()).then(|| Self::of_children(kept)).transpose()
    }
}
