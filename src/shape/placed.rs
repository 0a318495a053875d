//! A shape seen in world coordinates. Vertices are placed only when a query asks for them.
//!
//! Queries decide on the placed points and never in one shape's own frame, which is why `a` against `b`
//! always equals `b` against `a`.

use super::index::Near;
use super::part::{Kind, Part};
use super::{Basis, Shape};
use crate::DVec2;
use crate::geometry::{Aabb, BoxTree, Corner, Segment};
use crate::limits::SLACK;

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub shape: &'a Shape,
    pub basis: &'a Basis,
    /// What `Basis::reach` gave for the shape.
    pub reach: &'a Aabb,
    /// Whether the shape is all of its bounds.
    pub is_box: bool,
    pub position: DVec2,
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn at(&self, position: DVec2) -> Self {
        Self { position, ..*self }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.reach.moved(self.position)
    }

    pub fn part_count(&self) -> usize {
        self.shape.part_count()
    }

    #[inline(never)]
    pub fn part(&self, index: usize) -> PlacedPart<'a> {
        let mut part = self.shape.part(index);
        let mut bounds =
            if self.part_count() == 1 { *self.reach } else { self.basis.place_box(&part.bounds, f64::MAX) };
        let mut radius = 0.0;
        if part.kind == Kind::Round {
            bounds = bounds.grown(SLACK);
            if self.basis.is_even() {
                radius = part.radius * self.basis.stretch();
            } else {
                part = part.flattened(self.basis.stretch());
            }
        }
        PlacedPart {
            part,
            basis: self.basis,
            position: self.position,
            kind: part.kind,
            runs_backwards: part.kind == Kind::Area && self.basis.is_mirrored(),
            radius,
            bounds: bounds.moved(self.position),
        }
    }

    /// The parts whose boxes touch `bounds`.
    #[inline(never)]
    pub fn parts_near(&self, bounds: &Aabb) -> PartsNear<'a> {
        let near = self.shape.part_index().near(&|| self.basis.unplace_box(self.position, bounds));
        PartsNear { placed: *self, bounds: *bounds, near }
    }
}

pub(crate) struct PartsNear<'a> {
    placed: Placed<'a>,
    bounds: Aabb,
    near: Near<'a>,
}

impl<'a> Iterator for PartsNear<'a> {
    type Item = PlacedPart<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let part = self.placed.part(self.near.next()?);
            if part.bounds.touches(&self.bounds) {
                return Some(part);
            }
        }
    }
}

/// Edge `i` starts at corner `i`, and on an area has the inside on its left, even when mirrored.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPart<'a> {
    part: &'a Part,
    basis: &'a Basis,
    position: DVec2,
    runs_backwards: bool,
    pub kind: Kind,
    pub radius: f64,
    pub bounds: Aabb,
}

impl<'a> PlacedPart<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.part.len()
    }

    /// Whether the part is all of its bounds.
    #[inline]
    pub fn is_box(&self) -> bool {
        self.part.is_box && self.basis.is_upright()
    }

    #[inline]
    fn place(&self, vertex: usize) -> DVec2 {
        self.position + self.basis.place(self.part.vertices[vertex].point)
    }

    /// The start of the edge as it is stored, which is one of its two ends.
    #[inline(never)]
    pub fn point(&self, index: usize) -> DVec2 {
        self.place(index)
    }

    #[inline(never)]
    pub fn edge(&self, index: usize) -> Segment {
        let (start, end) = (self.place(index), self.place(self.part.vertices[index].next as usize));
        if self.runs_backwards { Segment::new(end, start) } else { Segment::new(start, end) }
    }

    #[inline(never)]
    pub fn corner(&self, index: usize) -> Corner {
        let vertex = &self.part.vertices[index];
        let before =
            if self.runs_backwards { self.part.vertices[vertex.next as usize].next } else { vertex.previous };
        let edge = self.edge(index);
        Corner { previous: self.point(before as usize), at: edge.a, next: edge.b }
    }

    /// The edges that may touch `bounds`, the radius left aside.
    #[inline(never)]
    pub fn edges_near(&self, bounds: &Aabb) -> Near<'a> {
        self.part.index.near(&|| self.basis.unplace_box(self.position, bounds))
    }

    /// A segment from `start` to beyond the part, and the edges that may touch it.
    pub fn edges_on_a_ray(&self, start: DVec2) -> (Segment, Near<'a>) {
        let beyond = start + self.basis.x_axis() * (self.bounds.size().element_sum() + 1.0);
        (Segment::new(start, beyond), self.part.index.near(&|| self.basis.unplace_ray(self.position, start)))
    }

    /// Visits the edges that a point moving from `start` by `motion` may come within `margin` of.
    #[inline(never)]
    pub fn edges_on_a_track(
        &self,
        start: DVec2,
        motion: DVec2,
        margin: f64,
        visit: &mut dyn FnMut(usize, Segment),
    ) {
        let is_near = |bounds: &Aabb| bounds.grown(margin).may_meet_track(start, motion);
        let mut offer = |index: usize| {
            let edge = self.edge(index);
            if is_near(&edge.bounds()) {
                visit(index, edge);
            }
        };
        match self.edge_tree() {
            // The box round a long slanting track would take in most of a large outline.
            Some(tree) => tree.search(None, &|bounds| is_near(&self.place_box(bounds)), &mut offer),
            None => self.edges_near(&Aabb::at(start).swept(motion).grown(margin)).for_each(offer),
        }
    }

    pub fn edge_tree(&self) -> Option<&'a BoxTree> {
        self.part.index.tree()
    }

    /// A box round a placed box of the part's own pixels.
    pub fn place_box(&self, bounds: &Aabb) -> Aabb {
        self.basis.place_box(bounds, f64::MAX).moved(self.position)
    }

    /// The indices of each ring, or of the one chain.
    pub fn rings(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<'a> {
        let (vertices, is_area, mut first) = (&self.part.vertices, self.kind == Kind::Area, 0);
        std::iter::from_fn(move || {
            let last = vertices.get(first)?.previous as usize;
            let end = if is_area { last + 1 } else { vertices.len() };
            Some(std::mem::replace(&mut first, end)..end)
        })
    }
}
