//! Seeded random shapes, each of which can be given both to hitpoly and to `geo`, the independent oracle.

use std::f64::consts::TAU;

use fastrand::Rng;
use geo::coordinate_position::CoordPos;
use geo::dimensions::Dimensions;
use geo::{Distance, Euclidean, Geometry, LineString, Point, Polygon, Relate, Validation};
use hitpoly::{ColliderId, DVec2, Pose, Shape, World};

pub fn at(x: impl Into<f64>, y: impl Into<f64>) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

pub fn points(pairs: &[(i32, i32)]) -> Vec<DVec2> {
    pairs.iter().map(|&(x, y)| at(x, y)).collect()
}

pub fn u_outline() -> Vec<DVec2> {
    points(&[(0, 0), (30, 0), (30, 100), (70, 100), (70, 0), (100, 0), (100, 130), (0, 130)])
}

pub fn rect(width: impl Into<f64>, height: impl Into<f64>) -> Shape {
    Shape::rect(DVec2::ZERO, at(width, height)).unwrap()
}

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

pub fn anywhere(random: &mut Rng, reach: f64) -> DVec2 {
    at(between(random, -reach, reach), between(random, -reach, reach))
}

pub fn on_grid(random: &mut Rng, size: i32) -> DVec2 {
    at(random.i32(0..=size), random.i32(0..=size))
}

/// The same seeds on every run, unless HITPOLY_CASES asks for that many times more.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let times = std::env::var("HITPOLY_CASES").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(|seed| (seed, Rng::with_seed(seed)))
}

#[derive(Clone, Debug)]
pub enum Figure {
    Area(Vec<DVec2>, Vec<Vec<DVec2>>),
    Line(Vec<DVec2>),
    Round(DVec2, DVec2, f64),
    Compound(Vec<Figure>),
}

impl Figure {
    /// A valid polygon on a tiny grid, where touching and collinear edges are common.
    pub fn grid_area(random: &mut Rng, size: i32) -> Self {
        loop {
            let (a, b) = (on_grid(random, size), on_grid(random, size));
            let outline = match random.u8(0..4) {
                0 => vec![a, at(b.x, a.y), b, at(a.x, b.y)],
                _ => (0..random.usize(3..8)).map(|_| on_grid(random, size)).collect(),
            };
            if !is_valid(&outline, &[]) {
                continue;
            }
            let holes = vec![(0..3).map(|_| on_grid(random, size)).collect()];
            return if is_valid(&outline, &holes) {
                Self::Area(outline, holes)
            } else {
                Self::Area(outline, vec![])
            };
        }
    }

    /// A polygon or an open polyline on a tiny grid.
    pub fn grid_straight(random: &mut Rng, size: i32) -> Self {
        let line: Vec<DVec2> = (0..random.usize(2..5)).map(|_| on_grid(random, size)).collect();
        if random.u8(0..3) == 0 && line.first() != line.last() {
            Self::Line(line)
        } else {
            Self::grid_area(random, size)
        }
    }

    /// Any kind, on a tiny grid.
    pub fn grid_any(random: &mut Rng, size: i32) -> Self {
        let (a, b, radius) =
            (on_grid(random, size), on_grid(random, size), f64::from(random.i32(1..5)) / 2.0);
        match random.u8(0..8) {
            0 => Self::Round(a, a, radius),
            1 => Self::Round(a, b, radius),
            2 => Self::Compound(vec![Self::grid_any(random, size), Self::grid_any(random, size)]),
            _ => Self::grid_straight(random, size),
        }
    }

    /// Any kind, about 100 px across, with sizes that reach each kind of index.
    pub fn any(random: &mut Rng) -> Self {
        let centre = anywhere(random, 20.0);
        match random.u8(0..12) {
            0 => Self::Round(centre, centre, between(random, 2.0, 30.0)),
            1 => Self::Round(centre, anywhere(random, 40.0), between(random, 2.0, 20.0)),
            2 | 3 => Self::Line((0..random.usize(2..10)).map(|_| anywhere(random, 50.0)).collect()),
            4 => Self::Compound((0..random.usize(2..4)).map(|_| Self::any(random)).collect()),
            5 => {
                let count = [8, 70][usize::from(random.u8(0..4) == 0)];
                let mut speck = || {
                    let centre = anywhere(random, 50.0);
                    Self::Area(star(random, centre, 5, 2.0, 6.0), vec![])
                };
                Self::Compound((0..count).map(|_| speck()).collect())
            }
            6 => Self::Area(star(random, centre, 12, 40.0, 55.0), vec![star(random, centre, 7, 15.0, 30.0)]),
            7 => {
                let far = centre + anywhere(random, 40.0);
                Self::Area(vec![centre, at(far.x, centre.y), far, at(centre.x, far.y)], vec![])
            }
            kind => {
                Self::Area(star(random, centre, [5, 12, 30, 80][usize::from(kind - 8)], 12.0, 50.0), vec![])
            }
        }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Area(outline, holes) => Shape::polygon(outline, holes),
            Self::Line(line) => Shape::polyline(line),
            Self::Round(a, b, radius) => Shape::capsule(*a, *b, *radius),
            Self::Compound(parts) => Shape::compound(parts.iter().map(Self::shape).collect()),
        }
        .unwrap()
    }

    /// Each part as `geo` sees it, with the radius round it.
    pub fn oracle(&self, position: DVec2, pose: Pose) -> Vec<(Geometry, f64)> {
        let place =
            |&p: &DVec2| position + DVec2::from_angle(pose.rotation).rotate((p - pose.pivot) * pose.scale);
        let chain = |ring: &[DVec2]| line_string(&ring.iter().map(place).collect::<Vec<_>>());
        match self {
            Self::Area(outline, holes) => {
                vec![(
                    Polygon::new(chain(outline), holes.iter().map(|hole| chain(hole)).collect()).into(),
                    0.0,
                )]
            }
            Self::Line(line) => vec![(chain(line).into(), 0.0)],
            &Self::Round(a, b, radius) if pose.scale.x.abs() != pose.scale.y.abs() => {
                let rim = (0..900).map(|step| DVec2::from_angle(TAU * f64::from(step) / 900.0));
                let ring = rim.map(|out| out * radius + if out.dot(b - a) > 0.0 { b } else { a }).collect();
                Self::Area(ring, vec![]).oracle(position, pose)
            }
            Self::Round(a, b, radius) => {
                let spine =
                    if a == b { Point::from(place(a).to_array()).into() } else { chain(&[*a, *b]).into() };
                vec![(spine, radius * pose.scale.x.abs())]
            }
            Self::Compound(parts) => parts.iter().flat_map(|part| part.oracle(position, pose)).collect(),
        }
    }

    pub fn add_to(&self, world: &mut World, position: DVec2, pose: Pose) -> ColliderId {
        let id = world.add(self.shape(), position).unwrap();
        world.set_pose(id, pose).unwrap();
        id
    }
}

pub fn star(random: &mut Rng, centre: DVec2, count: u32, inner: f64, outer: f64) -> Vec<DVec2> {
    let angle = |step: u32| TAU * f64::from(step) / f64::from(count);
    (0..count).map(|step| centre + DVec2::from_angle(angle(step)) * between(random, inner, outer)).collect()
}

pub fn any_pose(random: &mut Rng) -> Pose {
    let mut flip = || if random.u8(0..4) == 0 { -1.0 } else { 1.0 };
    let (flips, even) = (at(flip(), flip()), between(random, 0.4, 1.6));
    Pose {
        rotation: [0.0, TAU / 4.0, between(random, -9.0, 9.0), between(random, -9.0, 9.0)]
            [random.usize(0..4)],
        scale: flips * at(even, if random.u8(0..4) == 0 { between(random, 0.4, 1.6) } else { even }),
        pivot: anywhere(random, 15.0),
    }
}

fn line_string(line: &[DVec2]) -> LineString {
    line.iter().map(|point| (point.x, point.y)).collect()
}

/// By the rules of `geo`, which are stricter than hitpoly's.
pub fn is_valid(outline: &[DVec2], holes: &[Vec<DVec2>]) -> bool {
    let has_no_flat_corner = |ring: &[DVec2]| {
        let corner = |i: usize| ring[i % ring.len()];
        (0..ring.len()).all(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1)) != 0.0)
    };
    has_no_flat_corner(outline)
        && holes.iter().all(|hole| has_no_flat_corner(hole))
        && Polygon::new(line_string(outline), holes.iter().map(|hole| line_string(hole)).collect()).is_valid()
}

pub fn interiors_meet(a: &Geometry, b: &Geometry) -> bool {
    a.relate(b).get(CoordPos::Inside, CoordPos::Inside) != Dimensions::Empty
}

/// The least distance between parts, less their radii: 0 or below on a hit.
pub fn oracle_gap(a: &[(Geometry, f64)], b: &[(Geometry, f64)]) -> f64 {
    let gaps = a.iter().flat_map(|a| b.iter().map(move |b| Euclidean.distance(&a.0, &b.0) - a.1 - b.1));
    gaps.fold(f64::INFINITY, f64::min)
}

/// A mover and what is in its way, to be probed with the overlap test alone.
pub struct Rig {
    pub world: World,
    pub mover: ColliderId,
    pub start: DVec2,
    pub obstacles: Vec<ColliderId>,
    pub figures: Vec<Figure>,
}

impl Rig {
    /// Even seeds are on the tiny grid and unposed, and odd ones are anything. Gives the scene's size too.
    pub fn random(
        mut world: World,
        seed: u64,
        random: &mut Rng,
        obstacles: usize,
        spread: f64,
    ) -> (Self, f64) {
        let is_grid = seed.is_multiple_of(2);
        let (mut ids, mut figures) = (vec![], vec![]);
        for _ in 0..=obstacles {
            let figure = if is_grid { Figure::grid_any(random, 4) } else { Figure::any(random) };
            ids.push(if is_grid {
                figure.add_to(&mut world, (anywhere(random, 3.0) * spread).round(), Pose::default())
            } else {
                figure.add_to(&mut world, anywhere(random, 60.0) * spread, any_pose(random))
            });
            figures.push(figure);
        }
        let mover = ids.remove(0);
        let start = world.position(mover).unwrap();
        (Self { world, mover, start, obstacles: ids, figures }, if is_grid { 5.0 } else { 100.0 })
    }

    pub fn hits_at(&mut self, position: DVec2) -> bool {
        let before = self.world.position(self.mover).unwrap();
        self.world.move_to(self.mover, position).unwrap();
        let hits = self.obstacles.iter().any(|&other| self.world.overlaps(self.mover, other).unwrap());
        self.world.move_to(self.mover, before).unwrap();
        hits
    }

    /// On the grid, polylines can hit each other for one instant only. They have a test of their own.
    pub fn has_two_lines(&self) -> bool {
        fn has_line(figure: &Figure) -> bool {
            matches!(figure, Figure::Line(_))
                || matches!(figure, Figure::Compound(parts) if parts.iter().any(has_line))
        }
        has_line(&self.figures[0]) && self.figures[1..].iter().any(has_line)
    }

    pub fn describe(&self, seed: u64) -> String {
        let places: Vec<_> = self.obstacles.iter().map(|&id| self.world.position(id).unwrap()).collect();
        let figures: String = format!("{:?}", self.figures).replace("DVec2", "").chars().take(700).collect();
        format!("seed {seed}: from {} among {places:?}: {figures}", self.start)
    }
}
