//! Simplifies the pixel edges of a tile by the Douglas-Peucker method.
//!
//! What runs along the tile's border stays on it, so that no gap opens between tiles.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use super::super::figure::Form;
use crate::outline::edges;

pub(in super::super) type Ring = Vec<Point>;

pub(super) fn simplify(pixel_edge: &[[f64; 2]], border: Rect, tolerance: f64) -> Ring {
    let pixels: Ring = pixel_edge.iter().map(|&[x, y]| Point::new(x, y)).collect();
    let kept = douglas_peucker(&pixels, border, tolerance);
    let ring = without_straight_points(kept.into_iter().map(|index| pixels[index]).collect());
    // A rope that is thinner than the tolerance keeps its pixels.
    if area_ratio(&ring, &pixels) > 0.25 { ring } else { pixels }
}

/// The indices of the points to keep, in order.
fn douglas_peucker(ring: &[Point], border: Rect, tolerance: f64) -> Vec<usize> {
    let count = ring.len();
    let on_border = (0..count).filter(|&i| is_along_border(ring[i], ring[(i + 1) % count], border));
    let mut kept: Vec<_> = on_border.flat_map(|i| [i, (i + 1) % count]).collect();
    if kept.is_empty() {
        kept.extend([0, farthest(ring, 0..count, Line::new(ring[0], ring[0])).map_or(0, |(index, _)| index)]);
    }
    kept.sort_unstable();
    kept.dedup();
    let mut spans: Vec<_> =
        edges(&kept).map(|(from, to)| (from, if to > from { to } else { to + count })).collect();
    while let Some((from, to)) = spans.pop() {
        let chord = Line::new(ring[from % count], ring[to % count]);
        if let Some((split, _)) =
            farthest(ring, from + 1..to, chord).filter(|&(_, distance)| distance > tolerance)
        {
            kept.push(split % count);
            spans.extend([(from, split), (split, to)]);
        }
    }
    kept.sort_unstable();
    kept
}

/// The index and the distance of the point that is farthest from a segment. Indices wrap round the ring.
fn farthest(ring: &[Point], indices: impl Iterator<Item = usize>, segment: Line) -> Option<(usize, f64)> {
    let distances = indices.map(|i| (i, segment.nearest(ring[i % ring.len()], 0.0).distance_sq.sqrt()));
    distances.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Whether both points lie on one side of the border.
fn is_along_border(a: Point, b: Point, Rect { x0, y0, x1, y1 }: Rect) -> bool {
    a.x == b.x && (a.x == x0 || a.x == x1) || a.y == b.y && (a.y == y0 || a.y == y1)
}

/// Leaves out repeated points, and points on a line with their neighbours.
fn without_straight_points(mut ring: Ring) -> Ring {
    let (mut index, mut checked) = (0, 0);
    while ring.len() >= 3 && checked < ring.len() {
        let count = ring.len();
        let [a, b, c] = [index + count - 1, index, index + 1].map(|i| ring[i % count]);
        if (b - a).cross(c - b).abs() < 1e-9 {
            ring.remove(index % count);
            (index, checked) = ((index + count - 2) % (count - 1), 0);
        } else {
            (index, checked) = ((index + 1) % count, checked + 1);
        }
    }
    ring
}

pub(super) fn area_ratio(ring: &[Point], original: &[Point]) -> f64 {
    let twice_area = |ring: &[Point]| edges(ring).map(|(a, b)| a.to_vec2().cross(b.to_vec2())).sum::<f64>();
    twice_area(ring) / twice_area(original)
}

/// A rectangle if the ring is one, and else a polygon.
pub(in super::super) fn plainest_form(ring: Ring) -> Form {
    let ring = without_straight_points(ring);
    if ring.len() == 4 && edges(&ring).all(|(a, b)| a.x == b.x || a.y == b.y) {
        Form::Rect(Rect::from_points(ring[0], ring[2]))
    } else {
        Form::Polygon(ring)
    }
}
