//! One part of a shape. Every kind is linked vertices and a radius, so queries need few cases.

use std::f64::consts::{PI, TAU};
// WebAssembly has no threads to lock against, and the lock would cost every game bytes.
#[cfg(target_arch = "wasm32")]
use std::cell::OnceCell as OnceLock;
#[cfg(not(target_arch = "wasm32"))]
use std::sync::OnceLock;

use super::index::Index;
use crate::DVec2;
use crate::geometry::{Aabb, Segment, unit};
use crate::limits::MAX_STRETCHED_RADIUS;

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

pub(super) struct Part {
    pub kind: Kind,
    pub is_box: bool,
    pub radius: f64,
    pub bounds: Aabb,
    /// Ring after ring.
    pub vertices: Box<[Vertex]>,
    /// Of the edges, without the radius.
    pub index: Index,
    flattened: Box<[OnceLock<Box<Part>>]>,
}

impl Part {
    pub fn area(rings: &[Vec<DVec2>]) -> Self {
        let mut vertices = Vec::with_capacity(rings.iter().map(Vec::len).sum());
        for ring in rings {
            link(&mut vertices, ring, true);
        }
        Self::new(Kind::Area, vertices, 0.0)
    }

    pub fn chain(points: &[DVec2], radius: f64) -> Self {
        let mut points = points.to_vec();
        points.dedup();
        let mut vertices = Vec::with_capacity(points.len());
        link(&mut vertices, &points, false);
        Self::new(if radius > 0.0 { Kind::Round } else { Kind::Line }, vertices, radius)
    }

    #[inline(never)]
    fn new(kind: Kind, vertices: Vec<Vertex>, radius: f64) -> Self {
        let edge = |vertex: &Vertex| Segment::new(vertex.point, vertices[vertex.next as usize].point);
        let extent =
            vertices.iter().fold(Aabb::EMPTY, |extent, vertex| extent.union(&Aabb::at(vertex.point)));
        let is_upright = |vertex| edge(vertex).direction().abs().min_element() == 0.0;
        Self {
            kind,
            is_box: kind == Kind::Area && vertices.len() == 4 && vertices.iter().all(is_upright),
            radius,
            bounds: extent.grown(radius),
            index: Index::new(vertices.len(), &extent, &|index| edge(&vertices[index as usize]).bounds()),
            flattened: (0..if kind == Kind::Round { LEVELS } else { 0 }).map(|_| OnceLock::new()).collect(),
            vertices: vertices.into(),
        }
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    /// The polygon that stands in for a round part under an uneven scale of at most `stretch`.
    #[inline(never)]
    pub fn flattened(&self, stretch: f64) -> &Self {
        let (mut level, mut served) = (0, 1.0);
        while served < self.radius * stretch && served < MAX_STRETCHED_RADIUS {
            (level, served) = (level + 1, served * 4.0);
        }
        self.flattened[level].get_or_init(|| Box::new(self.inscribed(served)))
    }

    fn inscribed(&self, pixel_radius: f64) -> Self {
        // A multiple of four sides keeps a circle's top, bottom and sides exact.
        let quarter = (PI * (pixel_radius / (2.0 * FLATTENING_ERROR)).sqrt() / 4.0) as usize + 1;
        let ends = [self.vertices[0].point, self.vertices[self.len() - 1].point];
        let mut outwards = if self.len() == 1 { DVec2::X } else { unit(ends[0] - ends[1]) };
        let mut ring = Vec::with_capacity(4 * quarter + 2);
        for centre in ends {
            for step in 0..=2 * quarter {
                let turn = super::pose::turn_of(TAU * step as f64 / (4 * quarter) as f64);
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
