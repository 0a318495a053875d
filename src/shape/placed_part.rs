//! One part of a shape in world space. A vertex is transformed only when a query asks for it.

use super::index::Candidates;
use super::part::{Part, PartKind};
use super::transform::Transform;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, MAX_INSET, MITRE_LIMIT};
use crate::geometry::{Aabb, BoxTree, Corner, Segment, SweptAabb, fast_min, normalize_or_zero};

/// `swept_aabb` visits every vertex three times, so it gives up on a part with more than this.
const MAX_SWEPT_AABB_VERTICES: usize = 8;

/// How a corner moves when its two edges, which have these normals, are inset by 1 (a mitre join).
pub(crate) fn mitre(before: DVec2, after: DVec2) -> DVec2 {
    let sharpness = 1.0 + before.dot(after);
    if sharpness * MITRE_LIMIT * MITRE_LIMIT > 2.0 {
        (before + after) / -sharpness
    } else {
        normalize_or_zero(before + after) * -MITRE_LIMIT
    }
}

/// A part with its transform. Edge `i` starts at corner `i`. A polygon's inside is on the left of each edge,
/// even under a transform that mirrors it.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPart<'a> {
    pub part: &'a Part,
    pub transform: Transform<'a>,
    /// Whether the edges are reversed, to make up for a transform that mirrors the part.
    is_reversed: bool,
    /// A circle or a capsule under a non-uniform scale is an `Area`: `part` is then its inscribed polygon.
    pub kind: PartKind,
    /// Whether the part is an axis-aligned rectangle in world space, and so equals `bounds`.
    pub is_box: bool,
    pub radius: f64,
    /// How far the outline that queries see lies inside the true outline.
    pub inset: f64,
    pub bounds: Aabb,
    /// The part number that games see: the index of a tile map's cell, or of a compound's child.
    pub index: u32,
    /// A tag that tells shapes apart in a list of the parts of several. The code that makes the list sets it.
    pub owner: u32,
}

impl<'a> PlacedPart<'a> {
    pub(super) fn new(mut part: &'a Part, transform: Transform<'a>, bounds: Aabb, index: u32) -> Self {
        let basis = transform.basis;
        let mut radius = 0.0;
        if part.kind.is_round() {
            if basis.is_uniform() {
                radius = part.radius * basis.pose.scale.x.abs();
            } else {
                part = part.flattened(basis.stretch());
            }
        }
        let kind = part.kind;
        let is_box = part.is_box && basis.is_axis_aligned();
        let is_reversed = kind.is_area() && basis.is_mirrored();
        Self { part, transform, is_reversed, kind, is_box, radius, inset: 0.0, bounds, index, owner: 0 }
    }

    #[inline]
    pub fn owned_by(&self, owner: u32) -> Self {
        Self { owner, ..*self }
    }

    pub fn translated(&self, offset: DVec2) -> Self {
        let transform = Transform { position: self.transform.position + offset, ..self.transform };
        Self { transform, bounds: self.bounds.translated(offset), ..*self }
    }

    /// The same part, shrunk by a `length` of at most `MAX_INSET`. A polyline is left unchanged.
    pub fn inset(&self, length: f64) -> Self {
        debug_assert!((0.0..=MAX_INSET).contains(&length));
        let inset = self.limited_inset(length);
        match self.kind {
            PartKind::Area if self.is_box => Self { inset, bounds: self.bounds.inflated(-inset), ..*self },
            PartKind::Area => Self { inset, ..*self },
            PartKind::Round => Self { inset, radius: self.radius - inset, ..*self },
            PartKind::Line => *self,
        }
    }

    /// The inset, reduced if need be so that a tiny part does not vanish.
    pub fn limited_inset(&self, inset: f64) -> f64 {
        let thickness = match self.kind {
            PartKind::Round => self.radius,
            PartKind::Area | PartKind::Line => self.bounds.size().min_element(),
        };
        fast_min(inset, thickness * 0.25)
    }

    /// How far the inset has moved a corner, measured along a unit vector that points out of the part.
    pub fn inset_along(&self, index: usize, outwards: DVec2) -> f64 {
        if !self.kind.is_area() || self.inset == 0.0 {
            return self.inset;
        }
        if self.is_box {
            return outwards.abs().element_sum() * self.inset;
        }
        let vertex = if self.is_reversed { self.part.vertices[index].next as usize } else { index };
        -self.mitre(vertex).dot(outwards) * self.inset
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.part.len()
    }

    #[inline]
    pub fn is_circle(&self) -> bool {
        self.part.is_circle()
    }

    /// Whether the part is a circle, a capsule or a convex polygon.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.part.is_convex
    }

    #[inline]
    fn true_point(&self, vertex: usize) -> DVec2 {
        self.transform.to_world(self.part.vertices[vertex].point)
    }

    /// How a vertex moves when both of its edges are inset by 1.
    fn mitre(&self, vertex: usize) -> DVec2 {
        mitre(self.normal(self.part.vertices[vertex].previous as usize), self.normal(vertex))
    }

    /// A stored vertex, with the inset. It is the start of edge `index`, or its end if the part is mirrored.
    pub fn point(&self, index: usize) -> DVec2 {
        let point = self.true_point(index);
        if self.inset == 0.0 || !self.kind.is_area() {
            point
        } else if self.is_box {
            self.bounds.closest_to(point)
        } else {
            point + self.mitre(index) * self.inset
        }
    }

    /// The first and the last point of a polyline.
    pub fn ends(&self) -> [DVec2; 2] {
        debug_assert!(self.kind.is_line());
        [self.point(0), self.point(self.len() - 1)]
    }

    /// An edge, with the inset. Edge 0 of a round part is its axis, which for a circle is a point.
    pub fn edge(&self, index: usize) -> Segment {
        if self.inset == 0.0 {
            return self.true_edge(index);
        }
        let (start, end) = (self.point(index), self.point(self.part.vertices[index].next as usize));
        if self.is_reversed { Segment::new(end, start) } else { Segment::new(start, end) }
    }

    /// An edge of the true outline, without the inset.
    pub fn true_edge(&self, index: usize) -> Segment {
        let (start, end) = (self.true_point(index), self.true_point(self.part.vertices[index].next as usize));
        if self.is_reversed { Segment::new(end, start) } else { Segment::new(start, end) }
    }

    /// The outward normal of the true edge. An inset edge would be tilted where it ends in a spike.
    pub fn normal(&self, index: usize) -> DVec2 {
        self.true_edge(index).normal()
    }

    /// The edge that starts where this one ends.
    #[inline]
    pub fn following(&self, index: usize) -> usize {
        let vertex = &self.part.vertices[index];
        (if self.is_reversed { vertex.previous } else { vertex.next }) as usize
    }

    /// Where the edge starts.
    pub fn start(&self, index: usize) -> DVec2 {
        self.point(if self.is_reversed { self.part.vertices[index].next as usize } else { index })
    }

    /// The corner at the start of an edge.
    pub fn corner(&self, index: usize) -> Corner {
        let vertex = &self.part.vertices[index];
        let before =
            if self.is_reversed { self.part.vertices[vertex.next as usize].next } else { vertex.previous };
        let edge = self.edge(index);
        Corner { previous: self.point(before as usize), at: edge.a, next: edge.b }
    }

    /// The edges that may touch `bounds`, and so also the corners. The radius is not taken into account.
    pub fn edges_near(&self, bounds: &Aabb) -> Candidates<'a> {
        self.part.index.near(|| self.transform.box_to_local(bounds))
    }

    /// The ray for a point-in-polygon test, from `start` to beyond the part, and the edges that may touch it.
    /// It runs along the shape's own x axis, so it covers a thin strip of the index however the shape is
    /// turned.
    pub fn crossing_ray(&self, start: DVec2) -> (Segment, Candidates<'a>) {
        let basis = self.transform.basis;
        let length = (self.bounds.size().element_sum() + 1.0) / basis.pose.scale.x.abs();
        let strip = || {
            let mut strip = self.transform.box_to_local(&Aabb::at(start).inflated(MARGIN));
            strip.max.x = f64::MAX;
            strip
        };
        (Segment::new(start, start + basis.x_axis * length), self.part.index.near(strip))
    }

    /// Visits the edges that may be within `margin` of the segment from `start` to `start + motion`.
    pub fn for_each_edge_near_segment(
        &self,
        start: DVec2,
        motion: DVec2,
        margin: f64,
        visit: &mut dyn FnMut(usize, Segment),
    ) {
        let is_near = |bounds: &Aabb| bounds.inflated(margin).may_touch_segment(start, motion);
        let mut offer = |index: usize| {
            // An inset edge costs far more to place, and lies within `MARGIN` of the true edge.
            if is_near(&self.true_edge(index).bounds()) {
                visit(index, self.edge(index));
            }
        };
        match self.edge_tree() {
            // The box around a long diagonal segment would take in most of a large outline.
            Some(tree) => {
                tree.search(None, &|bounds| is_near(&self.transform.box_to_world(bounds)), &mut offer)
            }
            None => self.edges_near(&Aabb::at(start).swept(motion).inflated(margin)).for_each(offer),
        }
    }

    /// A small box swept along the length of the part so as to cover it. `None` if the part has too many
    /// points for that to be cheap.
    pub fn swept_aabb(&self) -> Option<SweptAabb> {
        if self.len() > MAX_SWEPT_AABB_VERTICES {
            return None;
        }
        let points = || (0..self.len()).map(|index| self.point(index));
        let farthest = |from: DVec2| {
            points()
                .fold(from, |a, b| if b.distance_squared(from) > a.distance_squared(from) { b } else { a })
        };
        let start = farthest(self.point(0));
        let spine = Segment::new(start, farthest(start));
        let half =
            points().fold(DVec2::ZERO, |half, point| half.max((point - spine.closest_to(point)).abs()));
        Some(SweptAabb::new(start, spine.direction(), half + self.radius))
    }

    /// The support function: the greatest dot product of any of the part's points with a unit vector.
    pub fn extent_along(&self, direction: DVec2) -> f64 {
        (0..self.len()).fold(f64::NEG_INFINITY, |extent, index| extent.max(self.point(index).dot(direction)))
            + self.radius
    }

    pub fn edge_tree(&self) -> Option<&'a BoxTree> {
        self.part.index.tree()
    }

    /// The range of vertex indices of each ring, or of the one chain.
    pub fn rings(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<'a> {
        self.part.rings()
    }
}
