//! Finds a `proof` that a move is blocked: among those that it has kept, from edges that meet, or from one
//! part being inside another.

use super::budget::{self, Budget};
use super::features::{Descent, Feature, Features};
use super::known::Known;
use super::proof::{Chain, Proof};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, BoxTree, Segment};
use crate::query::closed::boxes::blocked_moves;
use crate::query::general::nearest::nearest_edge;
use crate::query::general::point::{Location, locate};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape};

/// How many pairs of chains are tried for one proof.
const CHAINS_TRIED: usize = 8;

/// In pixels. A point that is buried less deep proves too little to be worth a jump.
const LEAST_BURIAL: f64 = 0.1;

/// What a round of the search looks at.
pub(super) struct Scene<'a> {
    pub mover: &'a PlacedShape<'a>,
    pub obstacles: &'a [PlacedPart<'a>],
    /// Of the obstacles.
    pub tree: BoxTree,
    /// The mover's, and the obstacles'.
    pub sides: &'a [Features; 2],
    pub budget: &'a Budget,
}

impl Scene<'_> {
    /// Stops, with true, at the first two parts whose boxes touch and that pass the test.
    pub fn any_pair(&self, position: DVec2, test: &mut dyn FnMut(&PlacedPart, &PlacedPart) -> bool) -> bool {
        let moved = self.mover.at(position);
        self.tree.near(&moved.bounds()).any(|index| {
            let still = &self.obstacles[index];
            self.budget.spend(2 * budget::STEP);
            moved.any_near(&still.bounds, &mut |part| {
                self.budget.spend(3 * budget::STEP);
                test(part, still)
            })
        })
    }
}

pub(super) struct Prover<'a> {
    scene: &'a Scene<'a>,
    pub known: Known,
    /// What the last look through the features cost.
    pub work_on_edges: usize,
    /// The two features that met last, near which the next two often are.
    met: Option<[usize; 2]>,
    /// What is to be proved: that the moves within the margin of this one are blocked.
    shift: DVec2,
    margin: f64,
}

impl<'a> Prover<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, known: Known::default(), work_on_edges: 0, met: None, shift: DVec2::ZERO, margin: 0.0 }
    }

    /// That the moves within the margin of this one are blocked.
    pub fn prove(&mut self, shift: DVec2, margin: f64) -> Option<&Proof> {
        let budget = self.scene.budget;
        if !self.known.has_one_for(shift, margin, budget) {
            (self.shift, self.margin) = (shift, margin);
            let before = budget.spent();
            let is_proved = self.by_features();
            self.work_on_edges = budget.spent() - before;
            if !is_proved && !self.by_parts() {
                return None;
            }
        }
        self.known.serve()
    }

    /// Keeps it if it proves enough. With no memory for that, the search does without.
    fn offer(&mut self, proof: &Proof) -> bool {
        proof.depth(self.shift) > self.margin && self.known.add(proof).is_ok()
    }

    fn by_features(&mut self) -> bool {
        let (Scene { sides, budget, .. }, near) = (self.scene, Aabb::at(self.shift));
        let (met, mut chains_tried, mut is_proved) = (self.met, 0, false);
        let test = &mut |moving: &Feature, still: &Feature| {
            is_proved = self.by_edges(moving, still, &mut chains_tried);
            if is_proved {
                self.met = Some([moving.index as usize, still.index as usize]);
            }
            is_proved
        };
        Descent { sides, near, has_tracks_among: None, test, budget }.any(met);
        is_proved
    }

    /// From two edges that cross, or come too close.
    fn by_edges(&mut self, moving: &Feature, still: &Feature, chains_tried: &mut usize) -> bool {
        let (a, b, radius, shift) = (&moving.edge, &still.edge, moving.radius + still.radius, self.shift);
        // Most pairs fail here, where it is cheap.
        if is_to_one_side(a, shift, b, radius + MARGIN) || is_to_one_side(b, -shift, a, radius + MARGIN) {
            return false;
        }
        let Scene { sides: [own, other], budget, .. } = self.scene;
        budget.spend(budget::STEP);
        if radius > 0.0 {
            // The moves that lay the start of either edge on the other. Their other ends start edges too.
            for moves in &[b.translated(-a.a), Segment::new(b.a - a.a, b.a - a.b)] {
                let centre = moves.closest_to(shift);
                // A disc does not reach the true boundary beside an edge.
                if centre.distance(shift) < radius
                    && (self.offer(&Proof::BoundingCircle { centre, radius })
                        || self.offer(&Proof::beside(moves, radius)))
                {
                    return true;
                }
            }
            if a.is_point() || b.is_point() {
                return false;
            }
        }
        let mut reach = 0.0;
        loop {
            let chains = [
                Chain::around(moving, &own.list, reach, budget),
                Chain::around(still, &other.list, reach, budget),
            ];
            let mut proof = Proof::of_chains(&chains[0], &chains[1]);
            if self.margin < MARGIN {
                proof.deepen([moving.kind, still.kind], shift, 2.0 * self.margin);
            }
            if self.offer(&proof) {
                return true;
            }
            // Short edges stay crossed over too small a region for a wide margin, where chains of them may
            // not.
            reach = 3.0 * (reach + self.margin);
            if self.margin < MARGIN || reach > 20.0 * self.margin || *chains_tried == CHAINS_TRIED {
                return false;
            }
            *chains_tried += 1;
        }
    }

    fn by_parts(&mut self) -> bool {
        let (scene, shift) = (self.scene, self.shift);
        scene.budget.has_some_left()
            && scene.any_pair(scene.mover.position + shift, &mut |moved, still| {
                if moved.is_box && still.is_box {
                    return self.offer(&Proof::of_box(&blocked_moves(
                        &moved.bounds.translated(-shift),
                        &still.bounds,
                    )));
                }
                self.by_burial(moved, still) || self.by_burial(still, moved)
            })
    }

    /// A point that is deep inside the other part stays inside for any move shorter than that depth.
    fn by_burial(&mut self, inner: &PlacedPart, outer: &PlacedPart) -> bool {
        let budget = self.scene.budget;
        // Any point will do that is unlikely to lie on the other outline. A line's last edge is only its end.
        let point = inner.edge(budget.spent() % (inner.len() - 1).max(1)).at(0.382);
        if outer.kind != PartKind::Area || !outer.bounds.contains(point) {
            return false;
        }
        // The more edges lie on a ray, the dearer both questions are.
        let work = budget::STEP * (2 + outer.edges_on_a_ray(point).1.count());
        budget.spend(work)
            && locate(outer, point) == Location::Inside
            && budget.spend(6 * work + outer.len().min(500))
            && nearest_edge(point, outer, f64::INFINITY).is_some_and(|nearest| {
                let radius = nearest.distance + inner.radius;
                radius > LEAST_BURIAL && self.offer(&Proof::BoundingCircle { centre: self.shift, radius })
            })
    }
}

/// Whether all of an edge, after the move, is surely farther than `radius` from the other's line.
#[inline]
fn is_to_one_side(edge: &Segment, shift: DVec2, other: &Segment, radius: f64) -> bool {
    let along = other.direction();
    let (start, change) = (along.perp_dot(edge.a + shift - other.a), along.perp_dot(edge.direction()));
    (2.0 * start + change).abs() - change.abs() > 2.0 * radius * along.abs().element_sum()
}
