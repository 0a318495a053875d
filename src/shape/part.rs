//! A part: one polygon, polyline, circle or capsule of a shape, in local space. Every kind is stored as
//! linked vertices and a radius, so queries need few cases.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use super::index::ShapeIndex;
use super::pose::cos_sin;
use crate::DVec2;
use crate::geometry::{Aabb, Segment, Side, fast_max, fast_min, normalize_or_zero};
use crate::limits::MAX_STRETCHED_RADIUS;
use crate::memory::{Fallible, Once, TryGrow, try_box, try_with_capacity};

/// How far the polygon that approximates an ellipse may lie inside it. Two such errors stay under 0.01 px.
pub(super) const FLATTENING_ERROR: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PartKind {
    /// A polygon: closed rings, with the inside on the left of each edge.
    Area,
    /// A polyline: an open chain with no thickness.
    Line,
    /// A circle or a capsule: one or two vertices and a radius.
    Round,
}

impl PartKind {
    #[inline]
    pub fn is_area(self) -> bool {
        match self {
            Self::Area => true,
            Self::Line | Self::Round => false,
        }
    }

    #[inline]
    pub fn is_line(self) -> bool {
        match self {
            Self::Line => true,
            Self::Area | Self::Round => false,
        }
    }

    #[inline]
    pub fn is_round(self) -> bool {
        match self {
            Self::Round => true,
            Self::Area | Self::Line => false,
        }
    }
}

/// A node of a doubly linked ring or chain. The ends of a chain link to themselves, so that every vertex
/// starts an edge.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub point: DVec2,
    pub previous: u32,
    pub next: u32,
}

pub(crate) struct Part {
    pub kind: PartKind,
    /// Whether the part is an axis-aligned rectangle.
    pub is_box: bool,
    /// Whether the part is round or a convex polygon. A polyline never counts as convex.
    pub is_convex: bool,
    /// Above 0 for a round part, and 0 for any other.
    pub radius: f64,
    pub bounds: Aabb,
    /// The centre of `bounds`. For a circle it is exactly the circle's centre.
    pub centre: DVec2,
    /// The radius of the largest circle about `centre` that lies inside the part, or 0.
    pub inner_radius: f64,
    /// The radius of the smallest circle about `centre` that contains the part.
    pub outer_radius: f64,
    /// Each ring's vertices are stored together, in order.
    pub vertices: Vec<Vertex>,
    /// An index of the edges. Their boxes leave out the radius.
    pub(super) index: ShapeIndex,
    /// A round part heads a linked list of ever finer polygons that approximate it under a non-uniform scale.
    /// The first is accurate up to a scaled radius of 1 px, and each later one up to four times the last.
    finer: Once<Box<Part>>,
}

impl Part {
    /// A part that has a single ring or chain.
    pub fn of_points(
        kind: PartKind,
        points: impl ExactSizeIterator<Item = DVec2>,
        radius: f64,
    ) -> Fallible<Self> {
        let mut vertices = try_with_capacity(points.len())?;
        link(&mut vertices, points, kind.is_area())?;
        Self::new(kind, vertices, radius)
    }

    pub fn new(kind: PartKind, vertices: Vec<Vertex>, radius: f64) -> Fallible<Self> {
        debug_assert!(vertices.iter().all(|vertex| vertex.next.max(vertex.previous) < vertices.len() as u32));
        debug_assert_eq!(radius > 0.0, kind.is_round());
        let edge = |vertex: &Vertex| Segment::new(vertex.point, vertices[vertex.next as usize].point);
        let extent =
            vertices.iter().fold(Aabb::EMPTY, |extent, vertex| extent.union(&Aabb::at(vertex.point)));
        let centre = extent.centre();
        let is_area = kind.is_area();
        let mut is_box = is_area && vertices.len() == 4;
        let mut is_convex = is_area;
        let mut contains_centre = false;
        let mut farthest_squared = 0.0;
        for (index, vertex) in vertices.iter().enumerate() {
            let edge = edge(vertex);
            let rises = edge.b.y > centre.y;
            is_box &= edge.a.x == edge.b.x || edge.a.y == edge.b.y;
            // A convex polygon has a single ring, and no reflex corner.
            is_convex = is_convex
                && vertex.next as usize == (index + 1) % vertices.len()
                && edge.side(vertices[vertex.previous as usize].point) != Side::Right;
            // The crossing number test, with a ray from the centre towards larger x.
            contains_centre ^= (edge.a.y > centre.y) != rises && (edge.side(centre) == Side::Left) == rises;
            farthest_squared = fast_max(farthest_squared, edge.a.distance_squared(centre));
        }
        let inner_radius = if is_area && contains_centre {
            let squares =
                vertices.iter().map(|vertex| edge(vertex).closest_to(centre).distance_squared(centre));
            squares.fold(f64::INFINITY, fast_min).sqrt()
        } else {
            radius
        };
        Ok(Self {
            kind,
            is_box,
            is_convex: is_convex || kind.is_round(),
            radius,
            bounds: extent.inflated(radius),
            centre,
            inner_radius,
            outer_radius: farthest_squared.sqrt() + radius,
            finer: Once::new(),
            index: ShapeIndex::new(vertices.len(), &extent, |index| {
                edge(&vertices[index as usize]).bounds()
            })?,
            vertices,
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn is_line(&self) -> bool {
        self.kind.is_line()
    }

    /// Only a circle has a single vertex.
    #[inline]
    pub fn is_circle(&self) -> bool {
        self.len() == 1
    }

    /// Whether the part has at most 64 edges, so that a set of them fits a bit mask.
    #[inline]
    pub fn is_small(&self) -> bool {
        !matches!(self.index, ShapeIndex::Tree(_))
    }

    /// A bit mask of the edges of a small part that may touch a box in local space.
    #[inline]
    pub fn edge_bits_near(&self, bounds: &Aabb) -> u64 {
        self.index.bits(|bands| bands.near(bounds))
    }

    /// Whether a small polygon contains a point in local space, by the crossing number test in plain floats.
    /// The answer is reliable only for a point that is farther from the edges than rounding error.
    #[inline]
    pub fn contains_inexactly(&self, point: DVec2) -> bool {
        if !self.kind.is_area() || !self.bounds.contains(point) {
            return false;
        }
        let mut edges = self.index.bits(|bands| bands.right_of(point));
        let mut is_inside = false;
        while let Some(edge) = self.take_edge(&mut edges) {
            let (a, b) = (edge.a - point, edge.b - point);
            is_inside ^= ((a.y > 0.0) != (b.y > 0.0)) & ((a.perp_dot(b - a) > 0.0) == (b.y > 0.0));
        }
        is_inside
    }

    /// Clears the lowest bit of a mask of edges, and returns that edge in local space.
    #[inline]
    pub fn take_edge(&self, bits: &mut u64) -> Option<Segment> {
        // With no bit left, the index is 64, which no small part has.
        let vertex = self.vertices.get(bits.trailing_zeros() as usize)?;
        *bits &= *bits - 1;
        Some(Segment::new(vertex.point, self.vertices.get(vertex.next as usize)?.point))
    }

    /// The edge that starts at each vertex, in local space.
    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.vertices
            .iter()
            .map(|vertex| Segment::new(vertex.point, self.vertices[vertex.next as usize].point))
    }

    /// The range of vertex indices of each ring, or of the one chain.
    pub fn rings(&self) -> impl Iterator<Item = Range<usize>> {
        let mut first = 0;
        std::iter::from_fn(move || {
            let last = self.vertices.get(first)?.previous as usize;
            let end = if self.kind.is_area() { last + 1 } else { self.len() };
            Some(std::mem::replace(&mut first, end)..end)
        })
    }

    #[inline]
    pub fn is_one_ring(&self) -> bool {
        !self.kind.is_area() || self.vertices[0].previous as usize == self.len() - 1
    }

    /// Whether a polygon that is accurate up to the radius `accurate_radius` will do under this stretch.
    fn is_fine_enough(&self, stretch: f64, accurate_radius: f64) -> bool {
        accurate_radius >= self.radius * stretch || accurate_radius >= MAX_STRETCHED_RADIUS
    }

    /// Builds the polygon that approximates a round part under a non-uniform scale of at most `stretch`.
    pub fn flatten(&self, stretch: f64) -> Fallible {
        debug_assert!(self.kind.is_round());
        let mut last = self;
        let mut accurate_radius = 1.0;
        loop {
            last = match last.finer.get() {
                Some(polygon) => polygon,
                None => {
                    let polygon = try_box(self.inscribed(accurate_radius)?)?;
                    last.finer.get_or_init(|| polygon)
                }
            };
            if self.is_fine_enough(stretch, accurate_radius) {
                return Ok(());
            }
            accurate_radius *= 4.0;
        }
    }

    /// The polygon that `flatten` built for this stretch.
    pub fn flattened(&self, stretch: f64) -> &Self {
        let mut last = self;
        let mut accurate_radius = 1.0;
        while let Some(polygon) = last.finer.get() {
            last = polygon;
            if self.is_fine_enough(stretch, accurate_radius) {
                break;
            }
            accurate_radius *= 4.0;
        }
        last
    }

    /// A polygon inscribed in a circle or capsule, as half a circle about each end. It is within
    /// `FLATTENING_ERROR` of the curve when the radius is scaled to `pixel_radius`.
    fn inscribed(&self, pixel_radius: f64) -> Fallible<Self> {
        // A multiple of four sides keeps a circle's top, bottom and sides exact.
        let quarter = (PI * (pixel_radius / (2.0 * FLATTENING_ERROR)).sqrt() / 4.0) as usize + 1;
        let (a, b) = (self.vertices[0].point, self.vertices[self.len() - 1].point);
        // `half` is the number of points about each end. A half circle of a capsule needs both its ends.
        let (outwards, half) =
            if a == b { (DVec2::X, 2 * quarter) } else { (normalize_or_zero(a - b), 2 * quarter + 1) };
        let point = |index: usize| {
            let (centre, outwards, step) =
                if index < half { (a, outwards, index) } else { (b, -outwards, index - half) };
            centre + cos_sin(TAU * step as f64 / (4 * quarter) as f64).rotate(-outwards.perp()) * self.radius
        };
        Self::of_points(PartKind::Area, (0..2 * half).map(point), 0.0)
    }
}

/// Appends the points as a linked ring if `closed`, or else as a chain without its repeated points.
pub(super) fn link(
    vertices: &mut Vec<Vertex>,
    points: impl Iterator<Item = DVec2>,
    closed: bool,
) -> Fallible {
    let first = vertices.len();
    for point in points {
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
