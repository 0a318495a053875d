//! Shapes: checked once, indexed once, and then shared by any number of colliders.

mod clean;
mod index;
mod part;
mod placed;
mod pose;
mod rings;
mod sequence;

#[cfg(target_arch = "wasm32")]
use std::rc::Rc as Arc;
#[cfg(not(target_arch = "wasm32"))]
use std::sync::Arc;

use crate::geometry::Aabb;
use crate::limits::{MAX_POINTS, check_memory, check_number, check_points};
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
pub struct Shape(Arc<Outline>);

struct Outline {
    content: Content,
    bounds: Aabb,
    largest_radius: f64,
    /// How far it reaches from the centre of its bounds, however it is turned.
    span: f64,
    points: usize,
}

enum Content {
    One(Part),
    /// Each member is of one part.
    Many(Vec<Shape>, Index),
}

impl Shape {
    /// A concave or convex polygon, in either winding.
    ///
    /// Doubled and collinear points, zero-width spikes and rings that touch are accepted; crossings are not.
    pub fn polygon(points: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Self, Error> {
        let rings: Vec<&[DVec2]> = std::iter::once(points).chain(holes.iter().map(Vec::as_slice)).collect();
        check_lists(&rings)?;
        Ok(Self::of(Part::area(&rings::resolve(&rings)?)))
    }

    /// An upright rectangle with its top-left corner at `corner`.
    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self, Error> {
        check_lists(&[&[corner, size]])?;
        let far = corner + size;
        if far.x <= corner.x || far.y <= corner.y {
            return Err(Cause::NoArea.into());
        }
        let ring = vec![corner, DVec2::new(far.x, corner.y), far, DVec2::new(corner.x, far.y)];
        Ok(Self::of(Part::area(&[ring])))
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
        Ok(Self::of(Part::chain(&[a, b], radius)))
    }

    /// An open line with no thickness. It may cross itself.
    pub fn polyline(points: &[DVec2]) -> Result<Self, Error> {
        check_lists(&[points])?;
        if points.iter().all(|point| *point == points[0]) {
            return Err(Cause::NoLength.into());
        }
        Ok(Self::of(Part::chain(points, 0.0)))
    }

    /// Several shapes as one. They may overlap or share edges, and each is judged alone.
    pub fn compound(mut shapes: Vec<Self>) -> Result<Self, Error> {
        if shapes.len() < 2 {
            return shapes.pop().ok_or_else(|| Error::from(Cause::NoParts));
        }
        let (mut members, mut bounds, mut largest_radius, mut points) = (Vec::new(), Aabb::EMPTY, 0.0, 0);
        for shape in &shapes {
            points = shape.0.points.saturating_add(points);
            bounds = bounds.union(&shape.0.bounds);
            if shape.0.largest_radius > largest_radius {
                largest_radius = shape.0.largest_radius;
            }
        }
        check_count(points)?;
        for shape in &shapes {
            for index in 0..shape.part_count() {
                members.push(shape.member(index).clone());
            }
        }
        let index = Index::new(members.len(), &bounds, &|member| members[member as usize].0.bounds);
        let content = Content::Many(members, index);
        Ok(Self(Arc::new(Outline { content, bounds, largest_radius, span: f64::MAX, points })))
    }

    #[inline(never)]
    fn of(part: Part) -> Self {
        let (bounds, largest_radius, points) = (part.bounds, part.radius, part.len());
        let mut span = 0.0;
        for vertex in &part.vertices {
            let reach = vertex.point.distance(bounds.centre()) + part.radius;
            if reach > span {
                span = reach;
            }
        }
        Self(Arc::new(Outline { content: Content::One(part), bounds, largest_radius, span, points }))
    }

    fn part_count(&self) -> usize {
        match &self.0.content {
            Content::One(_) => 1,
            Content::Many(members, _) => members.len(),
        }
    }

    fn member(&self, index: usize) -> &Self {
        match &self.0.content {
            Content::One(_) => self,
            Content::Many(members, _) => &members[index],
        }
    }

    fn part(&self, index: usize) -> &Part {
        match &self.0.content {
            Content::One(part) => part,
            Content::Many(members, _) => members[index].part(0),
        }
    }

    fn part_index(&self) -> &Index {
        match &self.0.content {
            Content::One(_) => &Index::Few(1),
            Content::Many(_, index) => index,
        }
    }

    /// Whether it is a single upright rectangle, and so equal to its bounds.
    fn is_box(&self) -> bool {
        matches!(&self.0.content, Content::One(part) if part.is_box)
    }

    /// The vertices and their index, if the shape is one polygon of a sprite's size.
    #[inline(always)]
    pub(crate) fn banded_area(&self) -> Option<(&[Vertex], &Bands)> {
        match &self.0.content {
            Content::One(Part { kind: Kind::Area, vertices, index: Index::Bands(bands), .. }) => {
                Some((vertices, bands))
            }
            _ => None,
        }
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "Shape of {} points from {} to {}",
            self.0.points, self.0.bounds.min, self.0.bounds.max
        )
    }
}

#[inline(never)]
fn check_lists(lists: &[&[DVec2]]) -> Result<(), Error> {
    check_count(lists.iter().map(|list| list.len()).sum())?;
    lists.iter().try_for_each(|list| check_points(list))
}

fn check_count(points: usize) -> Result<(), Error> {
    if points > MAX_POINTS {
        return Err(Cause::TooManyPoints(points).into());
    }
    check_memory(4096 + points * BYTES_A_POINT)
}
