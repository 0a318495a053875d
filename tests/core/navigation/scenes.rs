//! Seeded scenes of solids, each given both to a world and to the oracle.

use fastrand::Rng;
use hitpoly::{DVec2, Pose, Shape, World};

use super::oracle::Solids;
use crate::figures::{Figure, any_pose, anywhere, at, between, on_grid, star};

pub struct Scene {
    pub world: World,
    pub solids: Solids,
    pub radius: f64,
    centre: DVec2,
    reach: f64,
}

fn rectangle(corner: DVec2, far: DVec2) -> Figure {
    Figure::Area(vec![corner, at(far.x, corner.y), far, at(corner.x, far.y)], vec![])
}

impl Scene {
    /// Each kind of scene in turn, near the origin or far from it.
    pub fn any(seed: u64, random: &mut Rng) -> Self {
        let centre =
            [DVec2::ZERO, anywhere(random, 300.0), at(256, 512), anywhere(random, 1e7)][random.usize(0..4)];
        let radius = [0.0, 4.0, 8.02, 12.0, between(random, 0.5, 20.0)][random.usize(0..5)];
        let mut scene = Self { world: World::new(), solids: Solids::default(), radius, centre, reach: 220.0 };
        match seed % 4 {
            0 => scene.add_figures(random),
            1 => scene.add_tiles(random),
            2 => scene.add_aligned_figures(random),
            _ => scene.add_traced_outlines(random),
        }
        scene
    }

    fn add(&mut self, figure: &Figure, offset: DVec2, pose: Pose) {
        figure.add_to(&mut self.world, self.centre + offset, pose);
        self.solids.extend(figure.oracle(self.centre + offset, pose));
    }

    fn add_figures(&mut self, random: &mut Rng) {
        for _ in 0..random.usize(1..8) {
            let (figure, mut pose) = (Figure::any(random), any_pose(random));
            // The oracle would give an ellipse too many points.
            pose.scale.y = pose.scale.x.copysign(pose.scale.y);
            self.add(&figure, anywhere(random, 150.0), pose);
        }
    }

    /// Enough tiles for several chunks, and sometimes turned.
    fn add_tiles(&mut self, random: &mut Rng) {
        let size = [at(32, 32), at(16, 16), at(24.04, 24.04), at(between(random, 10.0, 40.0), 27.3)]
            [random.usize(0..4)];
        let (side, density) = (22, between(random, 0.1, 0.35));
        let cells: Vec<u32> = (0..side * side).map(|_| u32::from(random.f64() < density)).collect();
        let pose = Pose {
            rotation: [0.0, 0.0, 0.0, 0.4][random.usize(0..4)],
            pivot: size * 11.0,
            ..Pose::default()
        };
        let map =
            self.world.add_static(Shape::tiles(side, side, size, &cells, &[]).unwrap(), self.centre).unwrap();
        self.world.set_pose(map, pose).unwrap();
        for index in (0..cells.len()).filter(|&index| cells[index] != 0) {
            let place = at((index % side) as u32, (index / side) as u32);
            self.solids.extend(rectangle(place * size, (place + 1.0) * size).oracle(self.centre, pose));
        }
        self.reach = 12.0 * size.max_element();
    }

    /// On a coarse grid, where grown solids touch, line up and lie along the borders of chunks.
    fn add_aligned_figures(&mut self, random: &mut Rng) {
        self.radius = [8.02, 16.02, 8.0][random.usize(0..3)];
        let pose = Pose { scale: DVec2::splat(8.0), ..Pose::default() };
        for _ in 0..random.usize(5..90) {
            let figure = match random.u8(0..3) {
                0 => Figure::grid_any(random, 4),
                _ => rectangle(DVec2::ZERO, on_grid(random, 4) + 1.0),
            };
            self.add(&figure, (on_grid(random, 64) - 32.0) * 8.0, pose);
        }
        self.reach = 280.0;
    }

    fn add_traced_outlines(&mut self, random: &mut Rng) {
        let cave = Figure::Area(
            star(random, DVec2::ZERO, 8, 330.0, 400.0),
            vec![star(random, DVec2::ZERO, 150, 190.0, 215.0)],
        );
        self.add(&cave, DVec2::ZERO, Pose::default());
        for _ in 0..4 {
            let rock = Figure::Area(star(random, DVec2::ZERO, 50, 38.0, 44.0), vec![]);
            self.add(&rock, anywhere(random, 150.0), any_pose(random));
        }
    }

    /// Any point in or near the scene. Half of them are whole numbers, which often lie on edges of the mesh.
    pub fn any_point(&self, random: &mut Rng) -> DVec2 {
        let offset = anywhere(random, self.reach);
        self.centre + if random.bool() { (offset / 8.0).round() * 8.0 } else { offset }
    }

    /// A point where the circle has this much room to spare, if one is found soon.
    pub fn free_point(&self, random: &mut Rng, spare: f64) -> Option<DVec2> {
        (0..200)
            .map(|_| self.any_point(random))
            .find(|&point| self.solids.clearance(point) > self.radius + spare)
    }
}
