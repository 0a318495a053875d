//! Clipping and cutting, against `geo` and against a raster.

mod colliders;
mod polygons;

use geo::{LineString, MultiPolygon};
use hitpoly::DVec2;

fn to_geo(polygons: &[Vec<Vec<DVec2>>]) -> MultiPolygon {
    let ring = |ring: &Vec<DVec2>| ring.iter().map(|point| (point.x, point.y)).collect::<LineString>();
    polygons
        .iter()
        .map(|rings| geo::Polygon::new(ring(&rings[0]), rings[1..].iter().map(ring).collect()))
        .collect()
}

fn winding_number(rings: &[Vec<DVec2>], point: DVec2) -> i32 {
    let edges = rings.iter().flat_map(|ring| (0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()])));
    edges
        .map(|(a, b)| match (a.y <= point.y, b.y <= point.y, (b - a).perp_dot(point - a) > 0.0) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        })
        .sum()
}
