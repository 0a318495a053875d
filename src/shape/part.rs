//! One part of a shape. Every kind is linked vertices and a radius, so queries need few cases.

use std::f64::consts::{PI, TAU};

use super::index::Index;
use super::pose::cos_sin;
use crate::DVec2;
use crate::geometry::{Aabb, Segment, Side, normalize_or_zero};
use crate::limits::MAX_STRETCHED_RADIUS;
use crate::memory::{Fallible, Once, OutOfMemory, TryGrow, try_box};

/// How far the polygon that stands in for an ellipse may lie inside it: two of them still make only 0.01 px.
const FLATTENING_ERROR: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PartKind {
    /// Rings, with the inside on the left of each edge.
    Area,
    /// An open chain with no thickness.
    Line,
    /// One or two vertices and a radius.
    Round,
}

/// The ends of a chain link to themselves, so that every vertex starts an edge.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub point: DVec2,
    pub previous: u32,
    pub next: u32,
}

pub(crate) struct Part {
    pub kind: PartKind,
    pub is_box: bool,
    pub is_convex: bool,
    pub radius: f64,
    pub bounds: Aabb,
    /// Of its bounds, and for a circle exactly its own.
    pub centre: DVec2,
    /// Of the largest circle about `centre` that lies inside it, or 0.
    pub inner_radius: f64,
    /// Of the smallest circle about `centre` that it lies in.
    pub outer_radius: f64,
    /// Ring after ring.
    pub vertices: Vec<Vertex>,
    /// Of the edges, without the radius.
    pub(super) index: Index,
    /// A round part starts a chain of polygons that stand in for it under an uneven scale. The first serves
    /// up to a radius of 1 px, and each other to four times that of the one before.
    finer: Once<Box<Part>>,
}

impl Part {
    /// One ring, or one chain.
    pub fn of_points(
        kind: PartKind,
        count: usize,
        point: &dyn Fn(usize) -> DVec2,
        radius: f64,
    ) -> Fallible<Self> {
        let mut vertices = Vec::new();
        vertices.try_reserve_exact(count).map_err(|_| OutOfMemory)?;
        link(&mut vertices, count, point, kind == PartKind::Area)?;
        Self::new(kind, vertices, radius)
    }

    pub fn new(kind: PartKind, vertices: Vec<Vertex>, radius: f64) -> Fallible<Self> {
        let edge = |vertex: &Vertex| Segment::new(vertex.point, vertices[vertex.next as usize].point);
        let extent =
            vertices.iter().fold(Aabb::EMPTY, |extent, vertex| extent.union(&Aabb::at(vertex.point)));
        let (centre, is_area) = (extent.centre(), kind == PartKind::Area);
        let (mut is_box, mut is_convex) = (is_area && vertices.len() == 4, is_area);
        let (mut holds_centre, mut nearest, mut farthest) = (false, f64::INFINITY, 0.0_f64);
        for (index, vertex) in vertices.iter().enumerate() {
            let edge = edge(vertex);
            let rises = edge.b.y > centre.y;
            is_box &= edge.a.x == edge.b.x || edge.a.y == edge.b.y;
            is_convex = is_convex
                && vertex.next as usize == (index + 1) % vertices.len()
                && edge.side(vertices[vertex.previous as usize].point) != Side::Right;
            holds_centre ^= (edge.a.y > centre.y) != rises && (edge.side(centre) == Side::Left) == rises;
            nearest = nearest.min(edge.closest_to(centre).distance(centre));
            farthest = farthest.max(edge.a.distance(centre));
        }
        Ok(Self {
            kind,
            is_box,
            is_convex: is_convex || kind == PartKind::Round,
            radius,
            bounds: extent.inflated(radius),
            centre,
            inner_radius: if is_area && holds_centre { nearest } else { radius },
            outer_radius: farthest + radius,
            finer: Once::new(),
            index: Index::new(vertices.len(), &extent, &|index| edge(&vertices[index as usize]).bounds())?,
            vertices,
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn is_line(&self) -> bool {
        self.kind == PartKind::Line
    }

    /// Whether it has few enough edges to name each by a bit.
    #[inline]
    pub fn is_small(&self) -> bool {
        !matches!(self.index, Index::Tree(_))
    }

    /// The edges of a small part that may touch a box in its own pixels.
    #[inline]
    pub fn edge_bits_near(&self, bounds: &Aabb) -> u64 {
        self.index.bits(|bands| bands.near(bounds))
    }

    /// Whether a point in a small area's own pixels is inside, if it is too far from the edges for rounding
    /// to tell.
    #[inline]
    pub fn roughly_contains(&self, point: DVec2) -> bool {
        if self.kind != PartKind::Area || !self.bounds.contains(point) {
            return false;
        }
        let (mut edges, mut is_inside) = (self.index.bits(|bands| bands.right_of(point)), false);
        while let Some(edge) = self.take_edge(&mut edges) {
            let (a, b) = (edge.a - point, edge.b - point);
            is_inside ^= ((a.y > 0.0) != (b.y > 0.0)) & ((a.perp_dot(b - a) > 0.0) == (b.y > 0.0));
        }
        is_inside
    }

    /// The edge of the lowest bit, in its own pixels. Clears that bit.
    #[inline]
    pub fn take_edge(&self, bits: &mut u64) -> Option<Segment> {
        // With no bit left, the index is 64, which no small part has.
        let vertex = self.vertices.get(bits.trailing_zeros() as usize)?;
        *bits &= *bits - 1;
        Some(Segment::new(vertex.point, self.vertices.get(vertex.next as usize)?.point))
    }

    #[inline]
    pub fn is_one_ring(&self) -> bool {
        self.kind != PartKind::Area || self.vertices[0].previous as usize == self.len() - 1
    }

    fn is_served(&self, stretch: f64, served: f64) -> bool {
        served >= self.radius * stretch || served >= MAX_STRETCHED_RADIUS
    }

    /// Makes the polygon that stands in for a round part under an uneven scale of at most `stretch`.
    pub fn flatten(&self, stretch: f64) -> Fallible {
        let (mut last, mut served) = (self, 1.0);
        loop {
            last = match last.finer.get() {
                Some(polygon) => polygon,
                None => {
                    let polygon = try_box(self.inscribed(served)?)?;
                    last.finer.get_or_init(|| polygon)
                }
            };
            if self.is_served(stretch, served) {
                return Ok(());
            }
            served *= 4.0;
        }
    }

    /// What `flatten` made.
    pub fn flattened(&self, stretch: f64) -> &Self {
        let (mut last, mut served) = (self, 1.0);
        while let Some(polygon) = last.finer.get() {
            last = polygon;
            if self.is_served(stretch, served) {
                break;
            }
            served *= 4.0;
        }
        last
    }

    /// Half a circle about each end.
    fn inscribed(&self, pixel_radius: f64) -> Fallible<Self> {
        // A multiple of four sides keeps a circle's top, bottom and sides exact.
        let quarter = (PI * (pixel_radius / (2.0 * FLATTENING_ERROR)).sqrt() / 4.0) as usize + 1;
        let (a, b) = (self.vertices[0].point, self.vertices[self.len() - 1].point);
        let (outwards, half) =
            if a == b { (DVec2::X, 2 * quarter) } else { (normalize_or_zero(a - b), 2 * quarter + 1) };
        let point = |index: usize| {
            let (centre, outwards, step) =
                if index < half { (a, outwards, index) } else { (b, -outwards, index - half) };
            centre + cos_sin(TAU * step as f64 / (4 * quarter) as f64).rotate(-outwards.perp()) * self.radius
        };
        Self::of_points(PartKind::Area, 2 * half, &point, 0.0)
    }
}

/// Adds a ring, or a chain without its doubled points.
pub(super) fn link(
    vertices: &mut Vec<Vertex>,
    count: usize,
    point: &dyn Fn(usize) -> DVec2,
    closed: bool,
) -> Fallible {
    let first = vertices.len();
    for point in (0..count).map(point) {
        let index = vertices.len() as u32;
        if closed || vertices.last().is_none_or(|last| last.point != point) {
            vertices.try_push(Vertex { point, previous: index.wrapping_sub(1), next: index + 1 })?;
        }
    }
    let last = vertices.len().wrapping_sub(1);
    if let Some(vertex) = vertices.get_mut(first) {
        vertex.previous = if closed { last } else { first } as u32;
        vertices[last].next = if closed { first } else { last } as u32;
    }
    Ok(())
}
