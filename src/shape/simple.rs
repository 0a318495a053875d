//! The fast path for reading the commonest polygon: one small ring that nowhere touches itself.
//!
//! The part's own index finds the few pairs of edges that could meet, which is quicker than the plane sweep
//! in `rings`. The result is the same part that the sweep gives.

use super::clean::{is_counter_clockwise, turning_point, turning_points};
use super::index::MAX_BAND_ITEMS;
use super::part::{Part, PartKind};
use crate::DVec2;
use crate::geometry::left_to_right;
use crate::memory::Fallible;

/// The polygon of a small, simple ring. `None` leaves the ring to the plane sweep.
pub(super) fn simple_polygon(ring: &[DVec2]) -> Fallible<Option<Part>> {
    if ring.len() > MAX_BAND_ITEMS {
        return Ok(None);
    }
    let mut scratch = Vec::new();
    let turns = turning_points(ring, &mut scratch)?;
    let count = turns.len();
    let point = |turn: usize| turning_point(ring, turns, turn);
    let Some(leftmost) = (0..count).min_by(|&a, &b| left_to_right(point(a), point(b))) else {
        return Ok(None);
    };
    // Like the sweep, start at the leftmost point and run counter-clockwise.
    let stride = if is_counter_clockwise(ring, turns) { 1 } else { count - 1 };
    let part = Part::of_points(PartKind::Area, (0..count).map(|step| point(leftmost + step * stride)), 0.0)?;
    Ok((!touches_itself(&part)).then_some(part))
}

fn touches_itself(part: &Part) -> bool {
    part.edges().enumerate().any(|(index, edge)| {
        // Each point is the start of one edge. That edge and the one before it rightly contain the point.
        let mut others =
            part.edge_bits_near(&edge.bounds()) & !(1 << index | 1 << part.vertices[index].previous);
        std::iter::from_fn(|| part.take_edge(&mut others)).any(|other| {
            other.bounds().touches(&edge.bounds())
                && (other.contains(edge.a) || (other.a != edge.b && other.crosses(&edge)))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::part::Vertex;
    use crate::shape::rings::normalize;

    #[test]
    fn it_gives_what_the_sweep_gives_or_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut answered = 0;
        for _ in 0..20_000 {
            let count = random.usize(0..10);
            let mut coordinate = || f64::from(random.u8(0..6)) * 0.1;
            let ring: Vec<DVec2> = (0..count).map(|_| DVec2::new(coordinate(), coordinate())).collect();
            if let Some(part) = simple_polygon(&ring).unwrap() {
                let expected = normalize(std::slice::from_ref(&ring)).unwrap();
                let points = |vertices: &[Vertex]| vertices.iter().map(|v| v.point).collect::<Vec<_>>();
                assert_eq!(points(&part.vertices), points(&expected), "{ring:?}");
                answered += 1;
            }
        }
        assert!(answered > 3000, "{answered}");
    }
}
