//! Series of cuts on colliders of every kind, against the same operations in `geo` and against a raster.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use geo::{Area, BooleanOps, Centroid, Contains, Distance, Euclidean, Geometry, MultiPolygon, OpType, Point};
use hitpoly::{ColliderId, DVec2, Filter, Pose, Shape, World, clip};

use super::{to_geo, winding_number};
use crate::check;
use crate::figures::{Figure, any_pose, anywhere, at, between, rect, seeds, star};

fn has_curves(figure: &Figure) -> bool {
    match figure {
        Figure::Round(..) => true,
        Figure::Compound(parts) => parts.iter().any(has_curves),
        Figure::Area(..) | Figure::Line(_) => false,
    }
}

/// Even seeds are on a tiny grid, where cuts run through vertices and along edges.
fn straight_figure(random: &mut Rng, seed: u64) -> Figure {
    loop {
        let figure = if seed.is_multiple_of(2) { Figure::grid_any(random, 6) } else { Figure::any(random) };
        if !has_curves(&figure) {
            return figure;
        }
    }
}

fn region(figure: &Figure, position: DVec2, pose: Pose) -> MultiPolygon {
    figure.oracle(position, pose).into_iter().fold(MultiPolygon::empty(), |sum, part| match part.0 {
        Geometry::Polygon(polygon) => sum.union(&polygon),
        _ => sum,
    })
}

/// A map with full tiles, ramps and sometimes tiles that overhang, and the same as a compound.
fn tile_map(random: &mut Rng, size: DVec2) -> (Shape, Figure) {
    let overhang = if random.bool() { 1.0 } else { 1.5 };
    let ramp = vec![at(0, size.y), at(size.x * overhang, 0), size];
    let block = vec![DVec2::ZERO, at(size.x, 0), size, at(0, size.y)];
    let cells: Vec<u32> = (0..30).map(|cell| if cell == 0 { 1 } else { random.u32(0..4) }).collect();
    let tiles = (0..30).filter(|&cell| cells[cell] != 0).map(|cell| {
        let corner = at((cell % 6) as u32, (cell / 6) as u32) * size;
        Figure::Area(
            if cells[cell] == 2 { &ramp } else { &block }.iter().map(|&p| p + corner).collect(),
            vec![],
        )
    });
    let shape = Shape::tiles(6, 5, size, &cells, &[(2, Shape::polygon(&ramp, &[]).unwrap())]).unwrap();
    (shape, Figure::Compound(tiles.collect()))
}

struct Case {
    seed: u64,
    world: World,
    id: ColliderId,
    /// What the collider should cover in the world.
    expected: MultiPolygon,
    size: f64,
}

impl Case {
    /// `None` for the rare figure that trips an assertion in `geo`.
    fn new(seed: u64, random: &mut Rng) -> Option<Self> {
        let is_grid = seed.is_multiple_of(2);
        let (shape, figure) = if seed % 6 < 2 {
            tile_map(random, if is_grid { at(1, 1) } else { at(12.8, 17.1) })
        } else {
            let figure = straight_figure(random, seed);
            (figure.shape(), figure)
        };
        let (position, pose) =
            if is_grid { (DVec2::ZERO, Pose::default()) } else { (anywhere(random, 20.0), any_pose(random)) };
        let mut world = World::new();
        let id = world.add(shape, position).unwrap();
        world.set_pose(id, pose).unwrap();
        let expected = catch_unwind(AssertUnwindSafe(|| region(&figure, position, pose))).ok()?;
        Some(Self { seed, world, id, expected, size: if is_grid { 7.0 } else { 100.0 } })
    }

    fn assert_area(&self, found: f64, expected: f64, what: &str) {
        assert!(
            (found - expected).abs() < 1e-6 * self.size * self.size,
            "seed {}: {what} is {found}, not {expected}",
            self.seed
        );
    }

    fn cut(&mut self, random: &mut Rng) {
        let figure = straight_figure(random, self.seed);
        let (position, pose) = if self.seed.is_multiple_of(2) {
            (anywhere(random, 2.0).round(), Pose::default())
        } else {
            (anywhere(random, 50.0), any_pose(random))
        };
        let (operation, cut): (OpType, fn(&mut World, _, &Shape, _, _) -> _) = match random.u8(0..9) {
            0 => (OpType::Intersection, World::intersect),
            1..5 => (OpType::Union, World::unite),
            _ => (OpType::Difference, World::subtract),
        };
        // A rare cut trips an assertion in `geo`, and is skipped.
        let oracle = || self.expected.boolean_op(&region(&figure, position, pose), operation);
        let Ok(next) = catch_unwind(AssertUnwindSafe(oracle)) else { return };
        let changed = cut(&mut self.world, self.id, &figure.shape(), position, pose);
        self.assert_area(
            changed.unwrap(),
            (next.unsigned_area() - self.expected.unsigned_area()).abs(),
            "the change",
        );
        self.expected = next;
        self.assert_area(self.world.area(self.id).unwrap(), self.expected.unsigned_area(), "the area");
    }

    fn to_local(&self, point: DVec2) -> DVec2 {
        let pose = self.world.pose(self.id).unwrap();
        let offset = point - self.world.position(self.id).unwrap();
        pose.pivot + DVec2::from_angle(-pose.rotation).rotate(offset) / pose.scale
    }

    fn area_scale(&self) -> f64 {
        self.world.pose(self.id).unwrap().scale.element_product().abs()
    }
}

fn after_cuts(count: u64, mut test: impl FnMut(&mut Case, &mut Rng)) {
    for (seed, mut random) in seeds(count) {
        let Some(mut case) = Case::new(seed, &mut random) else { continue };
        for _ in 0..random.usize(0..9) {
            case.cut(&mut random);
        }
        test(&mut case, &mut random);
    }
}

#[check]
fn queries_see_what_the_cuts_have_left() {
    after_cuts(400, |case, random| {
        let Case { seed, id, size, .. } = *case;
        if let Some(centroid) =
            case.expected.centroid().filter(|_| case.expected.unsigned_area() > 0.01 * size)
        {
            let found = case.world.centroid(id).unwrap().unwrap();
            assert!(found.distance(at(centroid.x(), centroid.y())) < 1e-3, "seed {seed}");
        }
        for _ in 0..40 {
            let point = anywhere(random, size);
            let is_inside = !case.world.query_point(point, Filter::default()).unwrap().is_empty();
            assert_eq!(
                is_inside,
                case.expected.contains(&Point::from(point.to_array())),
                "seed {seed} at {point}"
            );
        }
        let radius = between(random, 0.01, 0.2) * size;
        let ball = case.world.add(Shape::circle(DVec2::ZERO, radius).unwrap(), DVec2::ZERO).unwrap();
        let has_lines = case.world.outline(id).unwrap().iter().any(|stroke| !stroke.is_closed);
        for _ in (0..10).filter(|_| !has_lines && !case.expected.0.is_empty()) {
            let centre = anywhere(random, size);
            case.world.move_to(ball, centre).unwrap();
            let gap = (Euclidean.distance(&case.expected, &Point::from(centre.to_array())) - radius).max(0.0);
            // `geo` may keep a sliver that has been dropped here, so only a gap that is too small is a fault.
            assert!(case.world.distance(id, ball).unwrap() > gap - 1e-4, "seed {seed} at {centre}");
        }
    });
}

#[check]
fn islands_triangles_and_convex_parts_each_tile_the_collider() {
    after_cuts(400, |case, random| {
        let Case { seed, id, size, .. } = *case;
        let area = case.expected.unsigned_area();
        let islands = case.world.islands(id).unwrap();
        assert!(islands.is_sorted_by(|a, b| a.area >= b.area));
        case.assert_area(islands.iter().map(|island| island.area).sum(), area, "the islands' area");
        for island in &islands {
            assert!(Shape::polygon(&island.polygon[0], &island.polygon[1..]).is_ok(), "seed {seed}");
        }
        let outlines: Vec<_> = islands.into_iter().flat_map(|island| island.polygon).collect();

        let mesh = case.world.triangles(id, None).unwrap();
        let triangles: Vec<Vec<_>> = mesh
            .indices
            .chunks(3)
            .map(|corners| corners.iter().map(|&i| mesh.vertices[i as usize]).collect())
            .collect();
        let unsigned = triangles.chunks(1).map(|triangle| clip::area(triangle).abs()).sum::<f64>();
        case.assert_area(unsigned * case.area_scale(), area, "the triangles' area");

        let max_points = random.usize(3..9);
        let parts = case.world.convex_parts(id, max_points).unwrap();
        for part in &parts {
            let corner = |i: usize| part[i % part.len()];
            assert!((3..=max_points).contains(&part.len()), "seed {seed}");
            assert!(
                (0..part.len())
                    .all(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i)) > 0.0)
            );
        }
        for _ in 0..40 {
            let point = anywhere(random, size);
            let expected = i32::from(case.expected.contains(&Point::from(point.to_array())));
            let point = case.to_local(point);
            assert_eq!(winding_number(&outlines, point), expected, "seed {seed}");
            assert_eq!(winding_number(&triangles, point), expected, "seed {seed}");
            if winding_number(&parts, point) != expected {
                let oracle = to_geo(&parts.chunks(1).map(<[_]>::to_vec).collect::<Vec<_>>());
                let is_in_sliver =
                    size < 10.0 || Euclidean.distance(&oracle, &Point::from(point.to_array())) < 3.0;
                assert!(winding_number(&parts, point) == 0 && is_in_sliver, "seed {seed}");
            }
        }
    });
}

#[check]
fn slices_and_overlaps_have_the_areas_that_geo_finds() {
    after_cuts(300, |case, random| {
        let Case { seed, id, size, .. } = *case;
        let through = anywhere(random, size * 0.3).round();
        let along = DVec2::from_angle(between(random, 0.0, 7.0)) * size * 9.0;
        let pieces = case.world.slice(id, &[through - along, through + along]).unwrap();
        let left = [
            through - along,
            through + along,
            through + along + along.perp(),
            through - along + along.perp(),
        ];
        if !pieces.is_empty() {
            case.assert_area(
                pieces.iter().map(|piece| piece.area).sum(),
                case.expected.unsigned_area(),
                "the sum",
            );
            let is_left = |piece: &&hitpoly::Island| along.perp_dot(piece.centroid - through) > 0.0;
            let expected = case.expected.intersection(&to_geo(&[vec![left.to_vec()]])).unsigned_area();
            let found: f64 = pieces.iter().filter(is_left).map(|piece| piece.area).sum();
            assert!((found - expected).abs() < 1e-5 * size * size, "seed {seed}: {found}, not {expected}");
        }

        let figure = straight_figure(random, seed);
        let other = figure.add_to(&mut case.world, through, Pose::default());
        let expected = case.expected.intersection(&region(&figure, through, Pose::default())).unsigned_area();
        case.assert_area(case.world.overlap_area(id, other).unwrap(), expected, "the overlap");
    });
}

#[check]
fn thousands_of_dabs_agree_with_a_raster() {
    const SIDE: usize = 200;
    for (seed, mut random) in seeds(2) {
        let mut world = World::new();
        let ground = world.add_static(rect(SIDE as u32, SIDE as u32), DVec2::ZERO).unwrap();
        let pixel = |index: usize| at((index % SIDE) as u32, (index / SIDE) as u32) + at(0.5137, 0.3719);
        let mut raster = vec![true; SIDE * SIDE];
        let mut area = world.area(ground).unwrap();
        for _ in 0..2000 {
            let centre = anywhere(&mut random, 100.0) + 100.0;
            let outline = star(&mut random, centre, 9, 2.0, 9.0);
            let outline: Vec<_> =
                outline.iter().map(|&p| if seed.is_multiple_of(2) { p.round() } else { p }).collect();
            let brush = Shape::filled(&outline, &[], clip::FillRule::NonZero).unwrap();
            let is_added = random.u8(0..3) == 0;
            area += if is_added {
                world.unite(ground, &brush, DVec2::ZERO, Pose::default()).unwrap()
            } else {
                -world.subtract(ground, &brush, DVec2::ZERO, Pose::default()).unwrap()
            };
            let outline = [outline];
            let rows = (centre.y as usize).saturating_sub(11)..SIDE.min(centre.y as usize + 11);
            for index in
                (rows.start * SIDE..rows.end * SIDE).filter(|&i| (pixel(i).x - centre.x).abs() < 11.0)
            {
                if winding_number(&outline, pixel(index)) != 0 {
                    raster[index] = is_added;
                }
            }
        }
        assert!((world.area(ground).unwrap() - area).abs() < 1e-6);
        for (index, &is_solid) in raster.iter().enumerate() {
            let found = world.query_point(pixel(index), Filter::default()).unwrap();
            assert_eq!(!found.is_empty(), is_solid, "seed {seed} at {}", pixel(index));
        }
        for island in world.islands(ground).unwrap() {
            Shape::polygon(&island.polygon[0], &island.polygon[1..]).unwrap();
        }
    }
}

#[check]
fn slanted_brushes_that_are_flush_leave_no_wall_between_them() {
    for (seed, mut random) in seeds(300) {
        let mut world = World::new();
        let ground = world.add(rect(300, 300), at(-150, -150)).unwrap();
        let pose = Pose { rotation: between(&mut random, 0.0, 7.0), ..Pose::default() };
        let heading = DVec2::from_angle(pose.rotation);
        let start = anywhere(&mut random, 20.0) - heading * 240.0;
        let width = between(&mut random, 10.0, 200.0);
        let mut steps: Vec<u32> = (0..16).collect();
        random.shuffle(&mut steps);
        for step in steps {
            world.subtract(ground, &rect(30, width), start + heading * 30.0 * f64::from(step), pose).unwrap();
        }
        for _ in 0..20 {
            let from = start + heading.perp() * between(&mut random, 0.01, 0.99) * width;
            let hit = world.raycast(from, from + heading * 479.0, Filter::default()).unwrap();
            assert!(hit.is_none(), "seed {seed}: {hit:?}");
        }
    }
}
