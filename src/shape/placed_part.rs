//! One part of a shape in world coordinates. Vertices are placed only when a query asks for them.

use super::index::Near;
use super::part::{Part, PartKind};
use super::transform::Transform;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, BoxTree, Corner, Segment, SweptAabb, fast_min, normalize_or_zero};

/// The tip of a spike draws back by no more than this many insets.
const MITRE_LIMIT: f64 = 4.0;

/// The move of a corner that draws in by 1 the two edges that have these normals.
pub(crate) fn mitre(before: DVec2, after: DVec2) -> DVec2 {
    let sharpness = 1.0 + before.dot(after);
    if sharpness * MITRE_LIMIT * MITRE_LIMIT > 2.0 {
        (before + after) / -sharpness
    } else {
        normalize_or_zero(before + after) * -MITRE_LIMIT
    }
}

/// Edge `i` starts at corner `i`, and on an area has the inside on its left, even when mirrored.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPart<'a> {
    pub part: &'a Part,
    pub transform: Transform<'a>,
    runs_backwards: bool,
    pub kind: PartKind,
    /// Whether the part is all of its bounds.
    pub is_box: bool,
    pub radius: f64,
    /// How far inside its true outline it is taken to end.
    pub inset: f64,
    pub bounds: Aabb,
    /// Its index in its shape, as games know it: a cell, or one of the parts that a compound was given.
    pub index: u32,
    /// Free for whoever lists the parts of several shapes, to tell them apart.
    pub owner: u32,
}

impl<'a> PlacedPart<'a> {
    pub(super) fn new(mut part: &'a Part, transform: Transform<'a>, bounds: Aabb, index: u32) -> Self {
        let (basis, mut radius) = (transform.basis, 0.0);
        if part.kind == PartKind::Round {
            if basis.is_uniform() {
                radius = part.radius * basis.pose.scale.x.abs();
            } else {
                part = part.flattened(basis.stretch());
            }
        }
        let (kind, is_box) = (part.kind, part.is_box && basis.is_axis_aligned());
        let runs_backwards = kind == PartKind::Area && basis.is_mirrored();
        Self { part, transform, runs_backwards, kind, is_box, radius, inset: 0.0, bounds, index, owner: 0 }
    }

    #[inline]
    pub fn owned_by(&self, owner: u32) -> Self {
        Self { owner, ..*self }
    }

    pub fn translated(&self, offset: DVec2) -> Self {
        let transform = Transform { position: self.transform.position + offset, ..self.transform };
        Self { transform, bounds: self.bounds.translated(offset), ..*self }
    }

    /// The same part with its outline drawn in by a length of at most `MARGIN / MITRE_LIMIT`. A line stays as
    /// it is.
    pub fn inset(&self, length: f64) -> Self {
        let (mut core, inset) =
            (*self, if self.kind == PartKind::Line { 0.0 } else { self.room_for(length) });
        core.inset = inset;
        if self.is_box {
            core.bounds = self.bounds.inflated(-inset);
        } else if self.kind == PartKind::Round {
            core.radius -= inset;
        }
        core
    }

    /// As much of an inset as leaves something of the part.
    pub fn room_for(&self, inset: f64) -> f64 {
        let room =
            if self.kind == PartKind::Round { self.radius } else { self.bounds.size().min_element() } * 0.25;
        fast_min(inset, room)
    }

    /// How far a corner has been drawn back, measured along a unit vector that points out of the part.
    pub fn skin(&self, index: usize, outwards: DVec2) -> f64 {
        if self.kind != PartKind::Area || self.inset == 0.0 {
            return self.inset;
        }
        if self.is_box {
            return outwards.abs().element_sum() * self.inset;
        }
        let vertex = if self.runs_backwards { self.part.vertices[index].next as usize } else { index };
        -self.mitre(vertex).dot(outwards) * self.inset
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.part.len()
    }

    /// Whether it is a circle, a capsule or a convex polygon.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.part.is_convex
    }

    #[inline]
    fn true_point(&self, vertex: usize) -> DVec2 {
        self.transform.to_world(self.part.vertices[vertex].point)
    }

    /// The move of a vertex that draws both of its edges in by 1.
    fn mitre(&self, vertex: usize) -> DVec2 {
        mitre(self.normal(self.part.vertices[vertex].previous as usize), self.normal(vertex))
    }

    /// The start of the edge as it is stored, which is one of its two ends.
    pub fn point(&self, index: usize) -> DVec2 {
        let point = self.true_point(index);
        if self.inset == 0.0 || self.kind != PartKind::Area {
            point
        } else if self.is_box {
            self.bounds.closest_to(point)
        } else {
            point + self.mitre(index) * self.inset
        }
    }

    pub fn edge(&self, index: usize) -> Segment {
        if self.inset == 0.0 {
            return self.true_edge(index);
        }
        let (start, end) = (self.point(index), self.point(self.part.vertices[index].next as usize));
        if self.runs_backwards { Segment::new(end, start) } else { Segment::new(start, end) }
    }

    /// With no inset.
    pub fn true_edge(&self, index: usize) -> Segment {
        let (start, end) = (self.true_point(index), self.true_point(self.part.vertices[index].next as usize));
        if self.runs_backwards { Segment::new(end, start) } else { Segment::new(start, end) }
    }

    /// Of the true edge. An inset one is tilted where it ends in a spike.
    pub fn normal(&self, index: usize) -> DVec2 {
        self.true_edge(index).normal()
    }

    /// The edge that starts where this one ends.
    #[inline]
    pub fn following(&self, index: usize) -> usize {
        let vertex = &self.part.vertices[index];
        (if self.runs_backwards { vertex.previous } else { vertex.next }) as usize
    }

    /// Where the edge starts.
    pub fn start(&self, index: usize) -> DVec2 {
        self.point(if self.runs_backwards { self.part.vertices[index].next as usize } else { index })
    }

    pub fn corner(&self, index: usize) -> Corner {
        let vertex = &self.part.vertices[index];
        let before =
            if self.runs_backwards { self.part.vertices[vertex.next as usize].next } else { vertex.previous };
        let edge = self.edge(index);
        Corner { previous: self.point(before as usize), at: edge.a, next: edge.b }
    }

    /// The edges that may touch `bounds`, the radius left aside.
    pub fn edges_near(&self, bounds: &Aabb) -> Near<'a> {
        self.part.index.near(|| self.transform.box_to_local(bounds))
    }

    /// A segment from `start` to beyond the part, and the edges that may touch it. It runs along the shape's
    /// own x axis, so that it covers a thin strip of the index however the shape is turned.
    pub fn edges_on_a_ray(&self, start: DVec2) -> (Segment, Near<'a>) {
        let basis = self.transform.basis;
        let length = (self.bounds.size().element_sum() + 1.0) / basis.pose.scale.x.abs();
        let strip = || {
            let mut strip = self.transform.box_to_local(&Aabb::at(start).inflated(MARGIN));
            strip.max.x = f64::MAX;
            strip
        };
        (Segment::new(start, start + basis.x_axis * length), self.part.index.near(strip))
    }

    /// Visits the edges that a point moving from `start` by `motion` may come within `margin` of.
    pub fn edges_on_a_track(
        &self,
        start: DVec2,
        motion: DVec2,
        margin: f64,
        visit: &mut dyn FnMut(usize, Segment),
    ) {
        let is_near = |bounds: &Aabb| bounds.inflated(margin).may_meet_track(start, motion);
        let mut offer = |index: usize| {
            let edge = self.edge(index);
            if is_near(&edge.bounds()) {
                visit(index, edge);
            }
        };
        match self.edge_tree() {
            // The box round a long slanting track would take in most of a large outline.
            Some(tree) => {
                tree.search(None, &|bounds| is_near(&self.transform.box_to_world(bounds)), &mut offer)
            }
            None => self.edges_near(&Aabb::at(start).swept(motion).inflated(margin)).for_each(offer),
        }
    }

    /// A beam that covers it along its length, if it has few enough points for that to be cheap.
    pub fn swept_aabb(&self) -> Option<SweptAabb> {
        if self.len() > 8 {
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

    /// The greatest product of one of its points with a unit vector.
    pub fn extent_along(&self, direction: DVec2) -> f64 {
        (0..self.len()).fold(f64::NEG_INFINITY, |extent, index| extent.max(self.point(index).dot(direction)))
            + self.radius
    }

    pub fn edge_tree(&self) -> Option<&'a BoxTree> {
        self.part.index.tree()
    }

    /// The indices of each ring, or of the one chain.
    pub fn rings(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<'a> {
        let (vertices, is_area, mut first) = (&self.part.vertices, self.kind == PartKind::Area, 0);
        std::iter::from_fn(move || {
            let last = vertices.get(first)?.previous as usize;
            let end = if is_area { last + 1 } else { vertices.len() };
            Some(std::mem::replace(&mut first, end)..end)
        })
    }
}
