//! Tests each closed form and floating-point filter against the general path. Even seeds are on a tiny grid,
//! where touches and ties are common, and odd ones are in any pose.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;
use crate::query::penetration::{MtvRounding, mtv_from_parts};
use crate::shape::{Basis, PlacedShape, PosedShape};
use crate::{Pose, Shape};

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

fn point(random: &mut Rng, is_grid: bool) -> DVec2 {
    let mut number = || if is_grid { f64::from(random.i32(-3..=3)) } else { between(random, -30.0, 30.0) };
    DVec2::new(number(), number())
}

fn shape(random: &mut Rng, is_grid: bool) -> Shape {
    let kind = random.u8(0..9);
    loop {
        let (a, b, count) = (point(random, is_grid), point(random, is_grid), random.u32(3..9));
        let radius = if is_grid { f64::from(random.i32(1..6)) / 2.0 } else { between(random, 1.0, 25.0) };
        let mut ring = |count: u32, least: f64| -> Vec<DVec2> {
            let corner = |step: u32| {
                let direction = DVec2::from_angle(TAU * (f64::from(step) + random.f64()) / f64::from(count));
                let corner = direction * between(random, least, 1.0);
                if is_grid { (corner * 4.0).round() } else { corner * 30.0 }
            };
            (0..count).map(corner).collect()
        };
        let made = match kind {
            0 | 1 => Shape::circle(a, radius),
            2 | 3 => Shape::rect(a.min(b), (a - b).abs()),
            4 => Shape::capsule(a, b, radius),
            5 => Shape::polygon(&ring(count, 1.0), &[]),
            6 => Shape::polygon(&ring(2 * count, 0.3), &[]),
            7 => Shape::polygon(&ring(8, 0.9), &[ring(3, 1.0).iter().map(|&corner| corner / 2.0).collect()]),
            _ => Shape::polyline(&ring(count, 0.0)),
        };
        if let Ok(shape) = made {
            return shape;
        }
    }
}

fn basis(random: &mut Rng, is_grid: bool) -> Basis {
    let flip = DVec2::new(if random.bool() { -1.0 } else { 1.0 }, 1.0);
    let (quarters, pivot) = (f64::from(random.u8(0..4)) * TAU / 4.0, point(random, is_grid));
    let (angle, even) = (between(random, -9.0, 9.0), DVec2::splat(between(random, 0.4, 1.6)));
    let uneven = even.with_y(between(random, 0.4, 1.6));
    let (rotation, scale, skew) = match random.u8(0..8) {
        0 => return Basis::IDENTITY,
        _ if is_grid => (quarters, DVec2::ONE, 0.0),
        1 | 2 => (quarters, even, 0.0),
        3 => (quarters, uneven, 0.0),
        4 | 5 => (angle, even, 0.0),
        6 => (angle, uneven, 0.0),
        _ => (angle, uneven, between(random, -1.0, 1.0)),
    };
    Basis::new(Pose { rotation, scale: scale * flip, pivot }, skew).unwrap()
}

struct PairCase<'a> {
    seed: u64,
    mover: PlacedShape<'a>,
    a: PlacedPart<'a>,
    b: PlacedPart<'a>,
    /// From somewhere near `b` to somewhere else near it.
    line: Segment,
}

impl PairCase<'_> {
    fn form(&self) -> &'static str {
        match classify(&self.a, &self.b) {
            PairKind::Circles => "circles",
            PairKind::CircleAndBox => "circle and box",
            PairKind::BoxAndCircle => "box and circle",
            PairKind::Boxes => "boxes",
            PairKind::Convex => "convex",
            PairKind::General => "general",
        }
    }
}

fn is_decided<T>(verdict: Verdict<T>) -> bool {
    !matches!(verdict, Verdict::Undecided)
}

const FORMS: [&str; 5] = ["circles", "circle and box", "box and circle", "boxes", "convex"];

/// Runs `check` on random cases. It reports each closed form that answered, and the test fails unless each of
/// `forms` answered often, both on the grid and off it.
fn check_cases(count: u64, forms: &[&str], check: impl Fn(&PairCase, &mut dyn FnMut(&'static str))) {
    let times = std::env::var("HITPOLY_CASES").map_or(1, |times| times.parse().unwrap());
    let mut taken = BTreeMap::new();
    for seed in 0..count * times {
        let (random, is_grid) = (&mut Rng::with_seed(seed), seed % 2 == 0);
        let [a, b] =
            [(); 2].map(|()| PosedShape::new(shape(random, is_grid), basis(random, is_grid)).unwrap());
        let [start, place, from, to] = [(); 4].map(|()| point(random, is_grid));
        let (mover, line) = (a.at(start), Segment::new(place + from * 2.0, place + to));
        let (a, b) = (mover.only_part().unwrap(), b.at(place).only_part().unwrap());
        check(&PairCase { seed, mover, a, b, line }, &mut |form| {
            *taken.entry((form, is_grid)).or_insert(0) += 1
        });
    }
    for key in forms.iter().flat_map(|&form| [(form, false), (form, true)]) {
        assert!(taken.get(&key).is_some_and(|&count| count >= 20), "{key:?} is seldom taken: {taken:?}");
    }
}

#[test]
fn overlaps_agree() {
    let forms = [&FORMS[..], &["touch", "outline filter", "box filter"]].concat();
    check_cases(40_000, &forms, |case @ PairCase { seed, a, b, line, .. }, take| {
        let expected = a.bounds.touches(&b.bounds) && overlap::parts_overlap(a, b);
        assert_eq!((overlaps(a, b), overlaps(b, a)), (expected, expected), "seed {seed}");
        take(case.form());
        if !expected && let Some(nearest) = nearest::nearest_edges(a, b, f64::INFINITY) {
            // Moved into touch, where only rounding decides.
            let gap = nearest.distance - a.radius - b.radius;
            let position = case.mover.position + nearest.link.direction().normalize_or_zero() * gap;
            let a = case.mover.at(position).only_part().unwrap();
            assert_eq!(overlaps(&a, b), overlap::parts_overlap(&a, b), "seed {seed}, in touch");
            take("touch");
        }
        let mut check = |form: &'static str, answer: Option<bool>, expected: bool| {
            if let Some(answer) = answer {
                assert_eq!(answer, expected, "seed {seed}: {form}");
                take(form);
            }
        };
        if can_filter(a) && can_filter(b) && a.kind.is_area() && a.bounds.touches(&b.bounds) {
            check("outline filter", outline::overlaps(a.part, &a.transform, b.part, &b.transform), expected);
        }
        let (bounds, expected) = (line.bounds(), overlap::part_overlaps_box(b, &line.bounds()));
        assert_eq!(overlaps_box(b, &bounds), expected, "seed {seed}");
        if can_filter(b) {
            check("box filter", outline::overlaps_box(b.part, &b.transform, &bounds), expected);
        }
    });
}

#[test]
fn gaps_agree() {
    check_cases(20_000, &FORMS, |case @ PairCase { seed, a, b, .. }, take| {
        if !overlaps(a, b) {
            let [found, expected] = [gap, general_gap].map(|gap| gap(a, b, f64::INFINITY).unwrap());
            assert!((found - expected).abs() < 1e-9, "seed {seed}: {found} for {expected}");
            assert_eq!(found == 0.0, expected == 0.0, "seed {seed}");
            if case.form() != "convex"
                || (have_few_vertices(a, b) && convex::signed_penetration(a, b).is_some())
            {
                take(case.form());
            }
        }
    });
}

#[test]
fn penetrations_agree_with_the_search() {
    check_cases(24_000, &FORMS, |case @ PairCase { seed, mover, a, b, .. }, take| {
        let Some(closed) = overlaps(a, b).then(|| penetration(a, b)).flatten() else { return };
        let searched =
            mtv_from_parts(mover, b, MtvRounding::Position, f64::INFINITY, &|_| true).unwrap().unwrap();
        assert!(
            (closed.depth - searched.depth).abs() < 1e-6,
            "seed {seed}: {} for {}",
            closed.depth,
            searched.depth
        );
        let apart = (closed.normal * closed.depth).distance(searched.normal * searched.depth);
        assert!(closed.is_tied || apart < 1e-3, "seed {seed}: {} for {}", closed.normal, searched.normal);
        let freed = mover.at(mover.position + closed.normal * (closed.depth + 1e-8)).only_part().unwrap();
        assert!(!overlap::parts_overlap(&freed, b), "seed {seed}");
        take(case.form());
    });
}

#[test]
fn sweeps_agree() {
    check_cases(30_000, &FORMS, |case @ PairCase { seed, a, b, line, .. }, take| {
        let motion = (line.b - case.mover.position) * 2.0;
        if overlaps(a, b) || motion == DVec2::ZERO {
            return;
        }
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        sweep_hits(a, motion, b, 1.0, &mut |sweep_hit| {
            found.push(sweep_hit.impact);
            1.0
        });
        general::sweep::sweep_hits(a, motion, b, &mut |sweep_hit| {
            expected.push(sweep_hit.impact);
            1.0
        });
        let [time, expected_time] =
            [&found, &expected].map(|impacts| impacts.iter().fold(1.0, |time, impact| impact.time.min(time)));
        assert!((time - expected_time).abs() < 1e-9, "seed {seed}: {found:?} for {expected:?}");
        for impact in found.iter().filter(|impact| impact.time == time && time < 1.0 - 1e-9) {
            let mut at_once = expected.iter().filter(|other| other.time < time + 1e-9);
            assert!(
                at_once.any(|other| other.normal.distance(impact.normal) < 1e-6),
                "seed {seed}: {impact:?}"
            );
            for part in [&a.translated(motion * time), b] {
                let nearest = nearest::nearest_edge(impact.point, part, f64::INFINITY).unwrap();
                assert!((nearest.distance - part.radius).abs() < 1e-6, "seed {seed}: {impact:?}");
            }
            if matches!(case.form(), "circles" | "boxes")
                || (have_few_vertices(a, b)
                    && case.form() != "general"
                    && is_decided(convex::sweep(a, motion, b)))
            {
                take(case.form());
            }
        }
    });
}

#[test]
fn rays_agree() {
    check_cases(20_000, &["circle", "box"], |PairCase { seed, b, line, .. }, take| {
        match (raycast(b, line), general::ray::raycast(b, line)) {
            (None, None) | (Some(PartRayHit::StartsInside), Some(PartRayHit::StartsInside)) => {}
            (Some(PartRayHit::Face(found)), Some(PartRayHit::Face(expected)))
            | (Some(PartRayHit::Corner(found)), Some(PartRayHit::Corner(expected))) => {
                let error = found.point.distance(expected.point) + found.normal.distance(expected.normal);
                assert!(
                    error + (found.time - expected.time).abs() < 1e-8,
                    "seed {seed}: {found:?} {expected:?}"
                );
                if b.is_circle() && is_decided(Circle::of_part(b).raycast(line)) {
                    take("circle");
                } else if b.is_box && is_decided(boxes::raycast(&b.bounds, line)) {
                    take("box");
                }
            }
            _ => panic!("seed {seed}: they reach it in different ways"),
        }
    });
}
