//! The calls that cut a collider's outline, measure its area, and turn it into polygons and triangles.

use super::state::World;
use crate::clip::{self, Operation, Polygon, Ring, TriangleMesh};
use crate::geometry::{Aabb, sorted_indices};
use crate::limits::{check_point, check_points, check_size};
use crate::memory::{TryGrow, try_collect};
use crate::shape::{Basis, Moments, PlacedShape, PosedShape};
use crate::{ColliderId, DVec2, Error, Pose, Shape, query};

/// A connected piece of a collider.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Island {
    /// The outline and then the holes, in the collider's local space.
    pub polygon: Polygon,
    /// In the world.
    pub area: f64,
    /// In the world.
    pub centroid: DVec2,
}

impl World {
    /// Removes a shape, placed in the world, from this collider alone. Returns the area removed.
    pub fn subtract(
        &mut self,
        id: ColliderId,
        brush: &Shape,
        position: DVec2,
        pose: Pose,
    ) -> Result<f64, Error> {
        self.cut(id, Operation::Difference, brush.clone(), position, Basis::new(pose, 0.0)?)
    }

    /// Adds a shape, placed in the world, to this collider alone. Returns the area added.
    pub fn unite(
        &mut self,
        id: ColliderId,
        brush: &Shape,
        position: DVec2,
        pose: Pose,
    ) -> Result<f64, Error> {
        self.cut(id, Operation::Union, brush.clone(), position, Basis::new(pose, 0.0)?)
    }

    /// Keeps only what this collider has under a shape that is placed in the world. Returns the area removed.
    pub fn intersect(
        &mut self,
        id: ColliderId,
        brush: &Shape,
        position: DVec2,
        pose: Pose,
    ) -> Result<f64, Error> {
        self.cut(id, Operation::Intersection, brush.clone(), position, Basis::new(pose, 0.0)?)
    }

    pub(crate) fn cut(
        &mut self,
        id: ColliderId,
        operation: Operation,
        brush: Shape,
        position: DVec2,
        basis: Basis,
    ) -> Result<f64, Error> {
        check_point(position)?;
        let brush = PosedShape::new(brush, basis)?;
        let Some((shape, area)) = clip::cut::cut(&self.placed(id)?, operation, &brush.at(position))? else {
            return Ok(0.0);
        };
        self.set_shape(id, shape)?;
        Ok(area)
    }

    /// All the pieces that the collider would have after a cut along a polyline in the world, largest first.
    /// There are none if the line parts nothing. The collider does not change.
    pub fn slice(&self, id: ColliderId, line: &[DVec2]) -> Result<Vec<Island>, Error> {
        check_points(line)?;
        let shape = self.placed(id)?;
        largest_first(clip::merge::slices(&shape, line)?, &shape)
    }

    /// The collider's unconnected pieces, largest first.
    pub fn islands(&self, id: ColliderId) -> Result<Vec<Island>, Error> {
        let shape = self.placed(id)?;
        largest_first(clip::merge::islands(&shape)?, &shape)
    }

    /// The collider's area in the world. Where its parts overlap, the area counts once.
    pub fn area(&self, id: ColliderId) -> Result<f64, Error> {
        let shape = self.placed(id)?;
        Ok(world_area(clip::merge::shape_moments(&shape)?, &shape))
    }

    /// The centre of the collider's area in the world, if its shape has an area.
    pub fn centroid(&self, id: ColliderId) -> Result<Option<DVec2>, Error> {
        let shape = self.placed(id)?;
        let moments = clip::merge::shape_moments(&shape)?;
        Ok((moments.area > 0.0).then(|| world_centroid(moments, &shape)))
    }

    /// The area that two colliders share. Like [`distance`](Self::distance), it goes by their shapes alone.
    pub fn overlap_area(&self, id: ColliderId, other: ColliderId) -> Result<f64, Error> {
        match &self.uncollapsed_pair(id, other)? {
            Some([a, b]) if query::overlaps(a, b) => clip::merge::overlap_area(a, b),
            _ => Ok(0.0),
        }
    }

    /// The collider's area as triangles in its local space. With a `window`, given in that space as its
    /// top-left corner and its size, only what lies in the window.
    pub fn triangles(&self, id: ColliderId, window: Option<(DVec2, DVec2)>) -> Result<TriangleMesh, Error> {
        if let Some((corner, size)) = window {
            check_point(corner)?;
            size.to_array().into_iter().try_for_each(check_size)?;
        }
        let window = window.map(|(corner, size)| Aabb { min: corner, max: corner + size });
        clip::mesh::triangles(&self.placed(id)?, window.as_ref())
    }

    /// Convex polygons that tile the collider in its local space, for a physics engine. Each has at least 3
    /// points and at most `max_points`, or 3 if that is less. Slivers that such engines refuse are left out.
    pub fn convex_parts(&self, id: ColliderId, max_points: usize) -> Result<Vec<Ring>, Error> {
        clip::mesh::convex_parts(&self.placed(id)?, max_points)
    }
}

fn world_area(moments: Moments, shape: &PlacedShape) -> f64 {
    moments.area * shape.posed.basis.determinant().abs()
}

fn world_centroid(moments: Moments, shape: &PlacedShape) -> DVec2 {
    shape.transform().to_world(moments.first / moments.area)
}

fn largest_first(mut polygons: Vec<Polygon>, shape: &PlacedShape) -> Result<Vec<Island>, Error> {
    let moments = try_collect(polygons.iter().map(|polygon| clip::polygon_moments(polygon)))?;
    let mut islands = Vec::new();
    for index in sorted_indices(moments.len(), &|a, b| moments[b].area.total_cmp(&moments[a].area))? {
        let moments = moments[index as usize];
        let polygon = std::mem::take(&mut polygons[index as usize]);
        islands.try_push(Island {
            polygon,
            area: world_area(moments, shape),
            centroid: world_centroid(moments, shape),
        })?;
    }
    Ok(islands)
}
