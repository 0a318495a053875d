//! Hits, gaps, points and rays, against `geo`.

use geo::{Distance, Euclidean, Geometry, Intersects, Line, Point, Rect};
use hitpoly::{AreaOptions, DVec2, Filter, Pose, World};

use crate::check;
use crate::figures::*;

#[check]
fn polygons_and_polylines_on_a_tiny_grid_hit_when_their_interiors_meet() {
    let (mut hits, mut touches) = (0, 0);
    for (seed, mut random) in seeds(12_000) {
        let (a, b) = (Figure::grid_straight(&mut random, 4), Figure::grid_straight(&mut random, 4));
        let pose = Pose { scale: at([1, -1][random.usize(0..2)], 1), pivot: at(2, 0), rotation: 0.0 };
        let position = on_grid(&mut random, 4) - at(0, 2);
        let mut world = World::new();
        let (first, second) =
            (a.add_to(&mut world, DVec2::ZERO, Pose::default()), b.add_to(&mut world, position, pose));
        let (left, right) = (&a.oracle(DVec2::ZERO, Pose::default())[0].0, &b.oracle(position, pose)[0].0);

        let expected = interiors_meet(left, right);
        assert_eq!(world.overlaps(first, second), Ok(expected), "seed {seed}: {left:?} {right:?}");
        assert_eq!(world.overlaps(second, first), Ok(expected), "seed {seed}");
        assert_eq!(world.distance(first, second) == Ok(0.0), left.intersects(right), "seed {seed}");
        hits += usize::from(expected);
        touches += usize::from(!expected && left.intersects(right));
    }
    assert!(hits > 3000 && touches > 800, "{hits} hits and {touches} touches");
}

#[check]
fn outlines_of_a_sprites_size_hit_the_rects_that_geo_says() {
    let (mut hits, mut touches) = (0, 0);
    for (seed, mut random) in seeds(600) {
        let count = random.u32(7..30);
        let outline: Vec<DVec2> =
            star(&mut random, DVec2::ZERO, count, 5.0, 14.0).into_iter().map(DVec2::round).collect();
        if !is_valid(&outline, &[]) {
            continue;
        }
        let (figure, mut world) = (Figure::Area(outline, vec![]), World::new());
        let position = on_grid(&mut random, 9) + [0.0, 9e8][random.usize(0..2)];
        let flat = Pose { scale: at([1.0, -0.5][random.usize(0..2)], 1), pivot: at(2, 3), rotation: 0.0 };
        let pose = if seed % 3 == 0 { any_pose(&mut random) } else { flat };
        figure.add_to(&mut world, position, pose);
        let area = &figure.oracle(position, pose)[0].0;
        for _ in 0..30 {
            let (corner, size) = (position + on_grid(&mut random, 36) - 22.0, on_grid(&mut random, 6) + 1.0);
            let rect = Rect::new(corner.to_array(), (corner + size).to_array()).to_polygon().into();
            let expected = interiors_meet(area, &rect);
            assert_eq!(
                world.query_rect(corner, size, Filter::default()).unwrap().len() == 1,
                expected,
                "seed {seed}"
            );
            hits += usize::from(expected);
            touches += usize::from(!expected && area.intersects(&rect));
        }
    }
    assert!(hits > 1500 && touches > 100, "{hits} hits and {touches} touches");
}

#[check]
fn circles_and_capsules_on_a_tiny_grid_do_not_hit_what_they_touch() {
    let mut touches = 0;
    for (seed, mut random) in seeds(6000) {
        let (start, radius) = (on_grid(&mut random, 10) - 3.0, f64::from(random.i32(1..6)) / 2.0);
        let round =
            Figure::Round(start, [start, start + on_grid(&mut random, 4)][random.usize(0..2)], radius);
        let other = Figure::grid_any(&mut random, 5);
        let mut world = World::new();
        let [a, b] = [&round, &other].map(|figure| figure.add_to(&mut world, DVec2::ZERO, Pose::default()));
        let gap = oracle_gap(
            &round.oracle(DVec2::ZERO, Pose::default()),
            &other.oracle(DVec2::ZERO, Pose::default()),
        );
        // On so small a grid, a gap is either 0 or far above rounding.
        assert_eq!(
            [world.overlaps(a, b), world.overlaps(b, a)].map(Result::unwrap),
            [gap < -1e-9; 2],
            "seed {seed}"
        );
        assert_eq!(world.distance(a, b) == Ok(0.0), gap < 1e-9, "seed {seed}");
        touches += usize::from(gap.abs() < 1e-9);
    }
    assert!(touches > 150, "{touches} touches");
}

#[check]
fn posed_shapes_of_every_kind_have_the_gaps_that_geo_finds() {
    let mut hits = 0;
    for (seed, mut random) in seeds(2500) {
        let (mut world, far) = (World::new(), [0.0, 1e7][usize::from(seed % 5 == 0)]);
        let [(a, left), (b, right)] = [(); 2].map(|()| {
            let (figure, position, pose) =
                (Figure::any(&mut random), anywhere(&mut random, 70.0) + far, any_pose(&mut random));
            (figure.add_to(&mut world, position, pose), figure.oracle(position, pose))
        });
        let is_uneven = |id| world.pose(id).unwrap().scale.abs().dot(at(1, -1)) != 0.0;
        let tolerance = if is_uneven(a) || is_uneven(b) { 0.01 } else { 1e-6 };
        let gap = oracle_gap(&left, &right);
        assert!((world.distance(a, b).unwrap() - gap.max(0.0)).abs() < tolerance, "seed {seed}");
        assert_eq!(world.overlaps(a, b), world.overlaps(b, a), "seed {seed}");
        if gap == 0.0 || gap.abs() > tolerance {
            assert_eq!(world.overlaps(a, b), Ok(gap <= 0.0), "seed {seed}");
        }
        hits += usize::from(gap <= 0.0);
    }
    assert!(hits > 600, "{hits} hits");
}

#[check]
fn points_rects_and_rays_on_a_tiny_grid_agree_with_geo() {
    for (seed, mut random) in seeds(6000) {
        let figure = Figure::grid_any(&mut random, 5);
        let mut world = World::new();
        figure.add_to(&mut world, DVec2::ZERO, Pose::default());
        let parts = figure.oracle(DVec2::ZERO, Pose::default());
        let gap_to = |probe: &Geometry| oracle_gap(&parts, &[(probe.clone(), 0.0)]);
        let point = |p: DVec2| Geometry::from(Point::from(p.to_array()));
        let hits = |probe: &Geometry| {
            parts.iter().any(|(part, radius)| match (part, probe) {
                _ if *radius > 0.0 => Euclidean.distance(part, probe) < radius - 1e-9,
                (Geometry::LineString(_), Geometry::Point(_)) => false,
                _ => interiors_meet(part, probe),
            })
        };

        let (corner, size) = (on_grid(&mut random, 8) - 2.0, on_grid(&mut random, 2) + 1.0);
        let rect = Rect::new(corner.to_array(), (corner + size).to_array()).to_polygon().into();
        // The inside of a compound is that of its union, which takes in the seams of flush parts.
        let is_in_seam = (0..400).all(|step| {
            let beside = point(corner + DVec2::from_angle(f64::from(step) / 63.0 + 0.001) * 1e-3);
            parts.len() > 1 && parts.iter().any(|(part, radius)| *radius == 0.0 && part.intersects(&beside))
        });
        for (probe, size, is_in_seam) in [(point(corner), DVec2::ZERO, is_in_seam), (rect, size, false)] {
            let mut finds = |filter| !world.query_rect(corner, size, filter).unwrap().is_empty();
            assert_eq!(
                finds(AreaOptions::default()),
                hits(&probe) || is_in_seam,
                "seed {seed}: {figure:?} {probe:?}"
            );
            assert_eq!(
                finds(AreaOptions { touching: true, ..AreaOptions::default() }),
                gap_to(&probe) < 1e-9,
                "seed {seed}"
            );
        }

        let end = on_grid(&mut random, 8) - 2.0;
        let up_to =
            |time: f64| Geometry::from(Line::new(corner.to_array(), corner.lerp(end, time).to_array()));
        let found = world.raycast(corner, end, Filter::default()).unwrap();
        assert_eq!(found.is_some(), gap_to(&up_to(1.0)) < 1e-9, "seed {seed}: {figure:?} {corner} {end}");
        if let Some((_, impact)) = found {
            assert!(gap_to(&point(impact.point)) < 1e-7, "seed {seed}: {impact:?}");
            assert!(impact.point.distance(corner.lerp(end, impact.time)) < 1e-7, "seed {seed}: {impact:?}");
            assert!((impact.normal.length() - 1.0).abs() < 1e-9, "seed {seed}: {impact:?}");
            if impact.time > 0.0 {
                assert!(gap_to(&up_to(impact.time - 1e-4)) > 0.0, "seed {seed}: {figure:?} {corner} {end}");
                assert!(impact.normal.dot(end - corner) < 1e-6, "seed {seed}: {impact:?}");
            }
        }
    }
}

#[check]
fn a_shape_shrunk_to_a_speck_or_a_sliver_still_hits_what_it_is_inside() {
    let mut world = World::new();
    let big = Figure::Area(u_outline(), vec![]).add_to(&mut world, DVec2::ZERO, Pose::default());
    for scale in [DVec2::splat(1e-20), at(6e-17, 0.1), at(1e-90, -1e-90)] {
        for (position, expected) in [(at(15, 50), true), (at(50, 50), false)] {
            for figure in [Figure::Area(u_outline(), vec![]), Figure::Round(DVec2::ZERO, DVec2::X, 5.0)] {
                let small =
                    figure.add_to(&mut world, position, Pose { scale, rotation: 0.1, pivot: DVec2::ZERO });
                assert_eq!(world.overlaps(small, big), Ok(expected), "{scale} {figure:?}");
            }
        }
    }
}
