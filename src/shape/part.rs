//! One part of a shape. Every kind is linked vertices and a radius, so queries need few cases.

use std::f64::consts::{PI, TAU};

use super::index::Index;
use super::pose::turn_of;
use crate::DVec2;
use crate::geometry::{Aabb, Segment, Side, side, unit};
use crate::limits::MAX_STRETCHED_RADIUS;
use crate::memory::{Fallible, Once, check_memory, try_box};

/// How far the polygon that stands in for an ellipse may lie inside it: two of them still make only 0.01 px.
const FLATTENING_ERROR: f64 = 0.004;
/// The polygon of level `n` serves up to a radius of `4^n` px.
const LEVELS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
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
    pub kind: Kind,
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
    pub vertices: Box<[Vertex]>,
    /// Of the edges, without the radius.
    pub(super) index: Index,
    flattened: Box<[Once<Box<Part>>]>,
}

/// Whoever builds one has made sure of the memory for its points.
impl Part {
    pub fn area(rings: &[Vec<DVec2>]) -> Fallible<Self> {
        let mut vertices = Vec::with_capacity(rings.iter().map(Vec::len).sum());
        for ring in rings {
            link(&mut vertices, ring, true);
        }
        Self::new(Kind::Area, vertices, 0.0)
    }

    pub fn chain(points: &[DVec2], radius: f64) -> Fallible<Self> {
        let mut points = points.to_vec();
        points.dedup();
        let mut vertices = Vec::with_capacity(points.len());
        link(&mut vertices, &points, false);
        Self::new(if radius > 0.0 { Kind::Round } else { Kind::Line }, vertices, radius)
    }

    fn new(kind: Kind, vertices: Vec<Vertex>, radius: f64) -> Fallible<Self> {
        let edge = |vertex: &Vertex| Segment::new(vertex.point, vertices[vertex.next as usize].point);
        let extent =
            vertices.iter().fold(Aabb::EMPTY, |extent, vertex| extent.union(&Aabb::at(vertex.point)));
        let is_upright = |vertex| edge(vertex).direction().abs().min_element() == 0.0;
        let turns_left = |vertex: &Vertex| {
            side(vertices[vertex.previous as usize].point, vertex.point, edge(vertex).b) != Side::Right
        };
        let is_one_ring = vertices[0].previous as usize == vertices.len() - 1;
        Ok(Self {
            kind,
            is_box: kind == Kind::Area && vertices.len() == 4 && vertices.iter().all(is_upright),
            is_convex: kind == Kind::Round
                || (kind == Kind::Area && is_one_ring && vertices.iter().all(turns_left)),
            radius,
            bounds: extent.grown(radius),
            centre: extent.centre(),
            inner_radius: if kind == Kind::Area {
                depth_inside(vertices.iter().map(edge), extent.centre())
            } else {
                radius
            },
            outer_radius: vertices
                .iter()
                .map(|vertex| vertex.point.distance(extent.centre()))
                .fold(0.0, f64::max)
                + radius,
            flattened: (0..if kind == Kind::Round { LEVELS } else { 0 }).map(|_| Once::new()).collect(),
            index: Index::new(vertices.len(), &extent, &|index| edge(&vertices[index as usize]).bounds())?,
            vertices: vertices.into(),
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn is_line(&self) -> bool {
        self.kind == Kind::Line
    }

    /// Whether it has few enough edges to name each by a bit.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !matches!(self.index, Index::Tree(_))
    }

    /// The edges of a small part that may touch a box in its own pixels.
    #[inline(always)]
    pub fn edge_bits_near(&self, bounds: &Aabb) -> u64 {
        self.index.bits(
            #[inline(always)]
            |bands| bands.near(bounds),
        )
    }

    /// Whether a point in a small area's own pixels is inside, if it is too far from the edges for rounding
    /// to tell.
    #[inline]
    pub fn roughly_holds(&self, point: DVec2) -> bool {
        if self.kind != Kind::Area || !self.bounds.holds(point) {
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
    #[inline(always)]
    pub fn take_edge(&self, bits: &mut u64) -> Option<Segment> {
        // With no bit left, the index is 64, which no small part has.
        let vertex = self.vertices.get(bits.trailing_zeros() as usize)?;
        *bits &= *bits - 1;
        Some(Segment::new(vertex.point, self.vertices.get(vertex.next as usize)?.point))
    }

    #[inline(always)]
    pub fn is_one_ring(&self) -> bool {
        self.kind != Kind::Area || self.vertices[0].previous as usize == self.len() - 1
    }

    /// Which polygon stands in for a round part under an uneven scale, and the radius that it serves up to.
    fn level(&self, stretch: f64) -> (usize, f64) {
        let (mut level, mut served) = (0, 1.0);
        while served < self.radius * stretch && served < MAX_STRETCHED_RADIUS {
            (level, served) = (level + 1, served * 4.0);
        }
        (level, served)
    }

    /// Makes the polygon that stands in for a round part under an uneven scale of at most `stretch`.
    pub fn flatten(&self, stretch: f64) -> Fallible {
        let (level, served) = self.level(stretch);
        if self.flattened[level].get().is_none() {
            let polygon = try_box(self.inscribed(served)?)?;
            self.flattened[level].get_or_init(|| polygon);
        }
        Ok(())
    }

    /// What `flatten` made.
    #[inline(never)]
    pub fn flattened(&self, stretch: f64) -> &Self {
        self.flattened[self.level(stretch).0].get().expect("posing a shape flattens it")
    }

    fn inscribed(&self, pixel_radius: f64) -> Fallible<Self> {
        // A multiple of four sides keeps a circle's top, bottom and sides exact.
        let quarter = (PI * (pixel_radius / (2.0 * FLATTENING_ERROR)).sqrt() / 4.0) as usize + 1;
        check_memory(1024 + 4 * quarter * (size_of::<DVec2>() + size_of::<Vertex>()))?;
        let ends = [self.vertices[0].point, self.vertices[self.len() - 1].point];
        let mut outwards = if self.len() == 1 { DVec2::X } else { unit(ends[0] - ends[1]) };
        let mut ring = Vec::with_capacity(4 * quarter + 2);
        for centre in ends {
            for step in 0..=2 * quarter {
                let turn = turn_of(TAU * step as f64 / (4 * quarter) as f64);
                ring.push(centre + turn.rotate(-outwards.perp()) * self.radius);
            }
            outwards = -outwards;
            if self.len() == 1 {
                ring.pop();
            }
        }
        Self::area(&[ring])
    }
}

/// How far inside the rings the point is, or 0.
fn depth_inside(edges: impl Iterator<Item = Segment>, point: DVec2) -> f64 {
    let (mut is_inside, mut depth) = (false, f64::INFINITY);
    for edge in edges {
        let rises = edge.b.y > point.y;
        is_inside ^= (edge.a.y > point.y) != rises && (edge.side(point) == Side::Left) == rises;
        depth = depth.min(edge.closest_to(point).distance(point));
    }
    if is_inside { depth } else { 0.0 }
}

fn link(vertices: &mut Vec<Vertex>, points: &[DVec2], closed: bool) {
    let first = vertices.len() as u32;
    let last = (first + points.len() as u32).saturating_sub(1);
    let (before_first, after_last) = if closed { (last, first) } else { (first, last) };
    vertices.extend(points.iter().zip(first..).map(|(&point, index)| Vertex {
        point,
        previous: if index == first { before_first } else { index - 1 },
        next: if index == last { after_last } else { index + 1 },
    }));
}
