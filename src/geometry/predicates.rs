//! Exact geometric predicates: orientation tests, and comparisons of distances with radii.
//!
//! Each has a floating-point filter. It evaluates in plain floats first, and falls back on exact arithmetic
//! only when rounding could have changed the sign.

use std::cmp::Ordering;
use std::ops::Neg;

use super::Segment;
use super::expansion::FloatExpansion;
use crate::DVec2;

/// The filters' relative error bound. It is far more than the error of the few operations in any formula
/// here.
const ERROR_BOUND: f64 = 1e-14;

/// The result of an orientation test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Right = -1,
    On = 0,
    Left = 1,
}

impl Side {
    /// The side that the sign of a cross product stands for.
    #[inline]
    fn of(value: f64) -> Self {
        if value > 0.0 {
            Self::Left
        } else if value < 0.0 {
            Self::Right
        } else {
            Self::On
        }
    }

    /// Whether one is left and the other right.
    #[inline]
    pub fn opposes(self, other: Self) -> bool {
        (self as i32) * (other as i32) < 0
    }
}

impl Neg for Side {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::On => Self::On,
            Self::Left => Self::Right,
        }
    }
}

/// Which side of the line from `a` to `b` the point is on.
pub(crate) fn side(a: DVec2, b: DVec2, point: DVec2) -> Side {
    let (u, v) = (a - point, b - point);
    let (left, right) = (u.x * v.y, u.y * v.x);
    if (left - right).abs() >= ERROR_BOUND * (left + right).abs() {
        return Side::of(left - right);
    }
    exact_side(a, b, point)
}

#[cold]
fn exact_side(a: DVec2, b: DVec2, point: DVec2) -> Side {
    let coord = |p: DVec2| robust::Coord { x: p.x, y: p.y };
    Side::of(robust::orient2d(coord(a), coord(b), coord(point)))
}

/// Whether the direction of `to` is a left turn or a right turn from the direction of `from`.
pub(crate) fn turn(from: &Segment, to: &Segment) -> Side {
    let (u, v) = (from.direction(), to.direction());
    let (left, right) = (u.x * v.y, u.y * v.x);
    // Products that are zero or of opposite signs pass the filter, which is the common case on a tile map.
    if (left - right).abs() >= ERROR_BOUND * (left + right).abs() {
        return Side::of(left - right);
    }
    match exact_cross(from, to).sign() {
        Ordering::Less => Side::Right,
        Ordering::Equal => Side::On,
        Ordering::Greater => Side::Left,
    }
}

/// Two radii whose sum is to be taken without rounding.
#[derive(Clone, Copy)]
pub(crate) struct Radii(pub f64, pub f64);

impl Radii {
    pub fn sum(self) -> f64 {
        self.0 + self.1
    }

    fn exact(self) -> FloatExpansion {
        FloatExpansion::difference(self.0, -self.1)
    }
}

/// Compares the distance from `point` to `segment` with the sum of the radii.
pub(crate) fn compare_distance(point: DVec2, segment: &Segment, radii: Radii) -> Ordering {
    let (from_start, from_end) = (Segment::new(segment.a, point), Segment::new(segment.b, point));
    if !segment.is_acute_to(&from_start) {
        compare_length(&from_start, radii)
    } else if !segment.reversed().is_acute_to(&from_end) {
        compare_length(&from_end, radii)
    } else {
        compare_offset(segment, &from_start, radii)
    }
}

/// Compares the segment's length with the sum of the radii.
pub(crate) fn compare_length(segment: &Segment, radii: Radii) -> Ordering {
    let length_squared = segment.direction().length_squared();
    let radius_squared = radii.sum() * radii.sum();
    if (length_squared - radius_squared).abs() > ERROR_BOUND * (length_squared + radius_squared) {
        return if length_squared < radius_squared { Ordering::Less } else { Ordering::Greater };
    }
    exactly_compare_length(segment, radii)
}

#[cold]
fn exactly_compare_length(segment: &Segment, radii: Radii) -> Ordering {
    let mut excess = exact_length_squared(segment);
    excess.add_product(-1.0, &radii.exact(), &radii.exact());
    excess.sign()
}

/// Compares the component of `offset` that is perpendicular to `along` with the sum of the radii.
pub(crate) fn compare_offset(along: &Segment, offset: &Segment, radii: Radii) -> Ordering {
    let (u, v) = (along.direction(), offset.direction());
    let area = u.perp_dot(v).abs();
    let limit = radii.sum() * u.length();
    if (area - limit).abs() > ERROR_BOUND * ((u.x * v.y).abs() + (u.y * v.x).abs() + limit) {
        return area.total_cmp(&limit);
    }
    let area = exact_cross(along, offset);
    let mut radius_squared = FloatExpansion::ZERO;
    radius_squared.add_product(1.0, &radii.exact(), &radii.exact());
    FloatExpansion::products(&area, &area, -1.0, &radius_squared, &exact_length_squared(along)).sign()
}

fn exact_direction(segment: &Segment) -> [FloatExpansion; 2] {
    [
        FloatExpansion::difference(segment.b.x, segment.a.x),
        FloatExpansion::difference(segment.b.y, segment.a.y),
    ]
}

#[cold]
fn exact_cross(u: &Segment, v: &Segment) -> FloatExpansion {
    let [ux, uy] = &exact_direction(u);
    let [vx, vy] = &exact_direction(v);
    FloatExpansion::products(ux, vy, -1.0, uy, vx)
}

#[cold]
fn exact_length_squared(segment: &Segment) -> FloatExpansion {
    exact_cross(segment, &segment.quarter_turned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Near-ties among integers so large that their products round, checked in i128.
    #[test]
    fn near_ties_agree_with_integer_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        let vector = |x: i64, y: i64| Segment::new(DVec2::ONE, DVec2::new(x as f64, y as f64) + 1.0);
        for _ in 0..5000 {
            let (m, n) = (random.i64(9_000..20_000), random.i64(1..9_000));
            let (x, y, length) = (m * m - n * n, 2 * m * n, m * m + n * n);
            let (dx, dy) = (random.i64(-1..=1), random.i64(-1..=1));
            let cross = |vx: i64, vy: i64| i128::from(x) * i128::from(vy) - i128::from(y) * i128::from(vx);

            let (vx, vy) = (2 * x + dx, 2 * y + dy);
            assert_eq!(turn(&vector(x, y), &vector(vx, vy)) as i128, cross(vx, vy).signum());

            let radii = Radii(length as f64 - 7.0, 7.0);
            let (vx, vy) = (x - y + dx, y + x + dy);
            let squared = i128::from(length).pow(2);
            assert_eq!(compare_offset(&vector(x, y), &vector(vx, vy), radii), cross(vx, vy).cmp(&squared));
            let reach = i128::from(x + dx).pow(2) + i128::from(y + dy).pow(2);
            assert_eq!(compare_length(&vector(x + dx, y + dy), radii), reach.cmp(&squared));
        }
    }

    #[test]
    fn a_difference_of_one_in_a_product_of_sixty_bits_is_seen() {
        let big = 999_999_999.0;
        let vector = |x: f64, y: f64| Segment::new(DVec2::ZERO, DVec2::new(x, y));
        assert_eq!(turn(&vector(big, big - 1.0), &vector(big + 1.0, big)), Side::Left);
        assert_eq!(compare_length(&vector(big, 1.0), Radii(big, 0.0)), Ordering::Greater);
    }
}
