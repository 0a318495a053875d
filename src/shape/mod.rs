//! Shapes: checked once, indexed once, and then shared by any number of colliders.

mod clean;
mod index;
mod part;
mod placed;
mod pose;
mod rings;
mod sequence;

use std::sync::Arc;

use crate::geometry::Aabb;
use crate::limits::{MAX_POINTS, check_memory, check_number, check_point};
use crate::{Cause, DVec2, Error};
use index::{Bands, Index};
pub(crate) use part::Kind;
use part::{Part, Vertex};
pub(crate) use placed::{Placed, PlacedPart};
pub(crate) use pose::Basis;
pub use pose::Pose;

/// More than checking and storing a point can take, with all that is thrown away afterwards.
const BYTES_A_POINT: usize = 400;

/// An outline in its own pixels. Cloning one is cheap, and shares it.
#[derive(Clone)]
pub struct Shape(Arc<Parts>);

struct Parts {
    parts: Vec<Part>,
    index: Index,
    bounds: Aabb,
    largest_radius: f64,
    /// Whether it is a single upright rectangle, and so equal to its bounds.
    is_box: bool,
}

impl Shape {
    /// A concave or convex polygon, in either winding.
    ///
    /// Doubled and collinear points, zero-width spikes and rings that touch are accepted; crossings are not.
    pub fn polygon(points: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Self, Error> {
        let rings: Vec<&[DVec2]> = std::iter::once(points).chain(holes.iter().map(Vec::as_slice)).collect();
        check_lists(&rings)?;
        Ok(Self::of(vec![Part::area(&rings::resolve(&rings)?)]))
    }

    /// An upright rectangle with its top-left corner at `corner`.
    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self, Error> {
        check_lists(&[&[corner, size]])?;
        let far = corner + size;
        if far.x <= corner.x || far.y <= corner.y {
            return Err(Cause::NoArea.into());
        }
        let ring = vec![corner, DVec2::new(far.x, corner.y), far, DVec2::new(corner.x, far.y)];
        Ok(Self::of(vec![Part::area(&[ring])]))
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
        Ok(Self::of(vec![Part::chain(&[a, b], radius)]))
    }

    /// An open line with no thickness. It may cross itself.
    pub fn polyline(points: &[DVec2]) -> Result<Self, Error> {
        check_lists(&[points])?;
        if points.iter().all(|point| *point == points[0]) {
            return Err(Cause::NoLength.into());
        }
        Ok(Self::of(vec![Part::chain(points, 0.0)]))
    }

    /// Several shapes as one. They may overlap or share edges, and each is judged alone.
    pub fn compound(mut shapes: Vec<Self>) -> Result<Self, Error> {
        if shapes.len() < 2 {
            return shapes.pop().ok_or_else(|| Error::from(Cause::NoParts));
        }
        let parts = || shapes.iter().flat_map(|shape| &shape.0.parts);
        check_count(parts().fold(0, |count, part| part.len().saturating_add(count)))?;
        Ok(Self::of(parts().cloned().collect()))
    }

    /// The vertices and their index, if the shape is one polygon of a sprite's size.
    #[inline(always)]
    pub(crate) fn banded_area(&self) -> Option<(&[Vertex], &Bands)> {
        match &self.0.parts[..] {
            [Part { kind: Kind::Area, vertices, index: Index::Bands(bands), .. }] => Some((vertices, bands)),
            _ => None,
        }
    }

    #[inline(never)]
    fn of(parts: Vec<Part>) -> Self {
        let (mut bounds, mut largest_radius) = (Aabb::EMPTY, 0.0);
        for part in &parts {
            bounds = bounds.union(&part.bounds);
            if part.radius > largest_radius {
                largest_radius = part.radius;
            }
        }
        let index = Index::new(parts.len(), &bounds, &|part| parts[part as usize].bounds);
        let is_box = matches!(&parts[..], [part] if part.is_box);
        Self(Arc::new(Parts { parts, index, bounds, largest_radius, is_box }))
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "Shape of {} parts from {} to {}",
            self.0.parts.len(),
            self.0.bounds.min,
            self.0.bounds.max
        )
    }
}

#[inline(never)]
fn check_lists(lists: &[&[DVec2]]) -> Result<(), Error> {
    check_count(lists.iter().map(|list| list.len()).sum())?;
    lists.iter().copied().flatten().try_for_each(|&point| check_point(point))
}

fn check_count(points: usize) -> Result<(), Error> {
    if points > MAX_POINTS {
        return Err(Cause::TooManyPoints(points).into());
    }
    check_memory(4096 + points * BYTES_A_POINT)
}
