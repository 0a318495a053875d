//! `separate`, which eases a crowd apart.
//!
//! It gathers the members, and frees those that the game has moved into a solid. Each round then finds the
//! pairs that hit or nearly do with one grid, runs the solver's passes over them, and slides each member by
//! its pushes. Nothing in the world changes until all of that has succeeded.

use super::contacts::{ShapeContacts, constraint_of};
use super::history::{CrowdHistory, MemberRecord};
use super::solid_cache::SolidCaches;
use super::solver::{PairConstraint, Particle, part_circles};
use super::walls::Walls;
use crate::broad_phase::{BoundingCircle, BroadPhase, HierarchicalGrid, ProxyKey};
use crate::character::MoveScratch;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, fast_min, try_sort_by};
use crate::limits::{MAX_COORDINATE, check_size};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PlacedShape, Primitive};
use crate::store::Store;
use crate::{ColliderId, DVec2, Error};

/// The pairs are found again after this many iterations, since the pushes make new ones.
const ITERATIONS_PER_ROUND: u32 = 2;
/// In a pile, a member is paired with at most this many of its own size that follow it in the grid. Time and
/// memory then follow the number of members, not its square.
const MAX_PAIRS_PER_MEMBER: usize = 16;
/// A game's move of more than this many times a member's radius is not a step that a neighbour could block.
const MAX_STEP_IN_RADII: f64 = 4.0;
/// Pairs are looked for this much of a member's step beyond its outline, since its neighbour may take a step
/// back. The margin is limited to a part of the radius, so that one fast member does not widen the grid's
/// cells.
const MARGIN_IN_STEPS: f64 = 0.45;
const MAX_MARGIN_IN_RADII: f64 = 0.3;
/// Pairs that are this far apart in the grid's order are projected one after the other.
const PAIR_STRIDE: usize = 8;
/// A crowd gets one more pass that blocks steps for each of these that its mean step exceeds.
const EXTRA_BLOCKING_STEPS_IN_RADII: [f64; 3] = [0.02, 0.24, 0.4];

/// How [`World::separate`](crate::World::separate) parts a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeparateOptions {
    /// How many times it goes over the pairs: 2 by default.
    pub iterations: u32,
    /// How much of an overlap each iteration removes: 1, or all of it, by default.
    pub strength: f64,
    /// The layers of the colliders that block the pushes and are never pushed: none by default.
    pub solids: u32,
}

impl Default for SeparateOptions {
    fn default() -> Self {
        Self { iterations: 2, strength: 1.0, solids: 0 }
    }
}

pub(super) struct Member {
    pub id: ColliderId,
    /// See `Store::index_in_pool`.
    pub index_in_pool: usize,
    jumps: u16,
    pub primitive: Primitive,
    /// Where it stands at the start of the round.
    pub position: DVec2,
    /// The part of its particle's `motion` that `position` includes.
    pub applied_motion: DVec2,
    /// Its bounding circle, relative to its position.
    pub centre_offset: DVec2,
    pub radius: f64,
}

impl Member {
    #[inline]
    pub fn centre(&self) -> DVec2 {
        self.position + self.centre_offset
    }

    pub fn shape<'a>(&self, store: &'a Store) -> PlacedShape<'a> {
        store.get(self.id.slot()).expect("no member is removed during a call").1.at(self.position)
    }
}

#[derive(Default)]
pub(crate) struct Crowd {
    pub history: CrowdHistory,
    pub solid_caches: SolidCaches,
    solve: CrowdSolve,
}

/// The state of one call. It is kept for its memory.
#[derive(Default)]
struct CrowdSolve {
    members: Vec<Member>,
    /// These two have an entry for each member. The circle of a member that is on the move has a margin.
    particles: Vec<Particle>,
    circles: Vec<BoundingCircle>,
    /// The sum over the members of their step, along x plus along y, divided by their radius.
    total_steps_in_radii: f64,
    grid: HierarchicalGrid,
    shape_contacts: ShapeContacts,
    constraints: Vec<PairConstraint>,
    /// In a continuous world, the points that the members pass through.
    waypoints: Vec<Waypoint>,
    bends: Vec<DVec2>,
}

/// What the pass does that runs while the pairs are being found.
#[derive(Clone, Copy, PartialEq)]
enum FirstPass {
    BlockSteps,
    ShareOverlaps,
    /// It shares overlaps, and is the whole call's only pass. So no member has a step or a margin.
    Only,
}

#[derive(Clone, Copy)]
struct Waypoint {
    slot: usize,
    point: DVec2,
}

impl Crowd {
    pub fn separate(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: u32,
        SeparateOptions { iterations, strength, solids }: SeparateOptions,
        scratch: &mut MoveScratch,
    ) -> Result<(), Error> {
        check_size(strength)?;
        if iterations == 0 || !broad_phase.has_dynamic_on(layers) {
            return Ok(());
        }
        let solid_layers = solids | broad_phase.layers_with_fixed(layers);
        let has_solids = broad_phase.has_static_on(solid_layers) || broad_phase.has_dynamic_on(solid_layers);
        let mut cache =
            has_solids.then(|| self.solid_caches.open(broad_phase, solid_layers, solids)).transpose()?;
        self.history.reserve(&broad_phase.store)?;

        let solve = &mut self.solve;
        // A single iteration leaves no time to calm the crowd, so it ignores the steps and just shares
        // overlaps.
        let history = (iterations > 1).then_some(&self.history);
        solve.gather(&mut broad_phase.store, layers, solids, history)?;
        if let Some(cache) = &mut cache {
            solve.free_members(&mut Walls { cache, broad_phase, scratch }, &self.history)?;
        }
        let is_continuous = broad_phase.store.is_continuous;
        for done in (0..iterations).step_by(ITERATIONS_PER_ROUND as usize) {
            let passes = ITERATIONS_PER_ROUND.min(iterations - done);
            // After the first round, a member's motion is no longer its own step, so nothing is blocked.
            let blocks_steps = done == 0 && passes > 1;
            let passes_left = if blocks_steps { passes } else { passes - 1 };
            if done > 0 {
                solve.update_circles();
            }
            let first_pass = match (iterations, blocks_steps) {
                (1, _) => FirstPass::Only,
                (_, true) => FirstPass::BlockSteps,
                (_, false) => FirstPass::ShareOverlaps,
            };
            solve.project_near_pairs(&broad_phase.store, strength, first_pass)?;
            if blocks_steps {
                solve.block_steps_again(strength);
            }
            for _ in 0..passes_left {
                for constraint in &solve.constraints {
                    constraint.share_overlap(&mut solve.particles, strength);
                }
            }
            // With no walls and no paths to record, `commit` applies the last round's pushes.
            if cache.is_some() || is_continuous || done + passes < iterations {
                let walls = cache.as_mut().map(|cache| Walls { cache, broad_phase, scratch });
                solve.apply_pushes(walls, is_continuous)?;
            }
        }
        Ok(solve.commit(broad_phase, &mut self.history)?)
    }
}

impl CrowdSolve {
    /// Lists the members. Their steps are measured from `history`, and count as none without it.
    fn gather(
        &mut self,
        store: &mut Store,
        layers: u32,
        solids: u32,
        history: Option<&CrowdHistory>,
    ) -> Fallible {
        let Self { members, particles, circles, waypoints, total_steps_in_radii, .. } = self;
        *total_steps_in_radii = 0.0;
        members.clear();
        particles.clear();
        circles.clear();
        waypoints.clear();
        store.try_each_dynamic_page(|page| {
            page.refresh_all(layers)?;
            page.try_each(layers, |row, body, position| {
                // A circle is no tile map, and that is quicker to tell.
                let is_fixed = body.posed.primitive != Primitive::Circle && body.is_fixed();
                if body.is_sensor || body.layer & solids != 0 || is_fixed {
                    return Ok(());
                }
                let index_in_pool = page.first_index_in_pool + row;
                let radius = body.posed.radius;
                let mut particle = Particle { weight: body.weight, ..Particle::default() };
                let mut margin = 0.0;
                if let Some(record) = history.map(|history| &history.records[index_in_pool])
                    && record.describes(body)
                    && let step = position - record.position
                    && let length = step.abs().element_sum()
                    && length <= MAX_STEP_IN_RADII * radius
                {
                    *total_steps_in_radii += length / radius;
                    particle.motion = step;
                    particle.last_motion = record.motion;
                    particle.was_blocked = record.was_blocked;
                    margin = fast_min(MARGIN_IN_STEPS * length, MAX_MARGIN_IN_RADII * radius);
                }
                let centre_offset = body.posed.local_bounds.centre();
                let key =
                    ProxyKey::numbered(members.len(), body.id, body.posed.primitive == Primitive::Circle);
                circles.try_push(BoundingCircle {
                    centre: position + centre_offset,
                    radius: radius + MARGIN + margin,
                    key,
                })?;
                members.try_push(Member {
                    id: body.id,
                    index_in_pool,
                    jumps: body.jumps,
                    primitive: body.posed.primitive,
                    position,
                    applied_motion: particle.motion,
                    centre_offset,
                    radius,
                })?;
                particles.try_push(particle)
            })
        })
    }

    fn free_members(&mut self, walls: &mut Walls, history: &CrowdHistory) -> Result<(), Error> {
        for (number, member) in self.members.iter_mut().enumerate() {
            if walls.cache.is_known_clear(member.index_in_pool, member.centre(), member.radius) {
                continue;
            }
            let Some(freed) = walls.free(member, history)? else { continue };
            if walls.broad_phase.store.is_continuous {
                add_waypoints(&mut self.waypoints, member, &[], freed)?;
            }
            // The wall has taken back some of the member's step, if it made one.
            if member.applied_motion != DVec2::ZERO {
                member.applied_motion += freed - member.position;
                self.particles[number].motion = member.applied_motion;
            }
            member.position = freed;
            self.circles[number].centre = member.centre();
        }
        Ok(())
    }

    fn update_circles(&mut self) {
        for (circle, member) in self.circles.iter_mut().zip(&self.members) {
            circle.centre = member.centre();
        }
    }

    /// Finds the pairs that hit or nearly do, and makes the first pass over them as they are found.
    fn project_near_pairs(
        &mut self,
        store: &Store,
        strength: f64,
        first_pass: FirstPass,
    ) -> Result<(), Error> {
        let Self { members, particles, circles, grid, shape_contacts, constraints, .. } = self;
        grid.fill(circles, |_| 0.0)?;
        shape_contacts.clear();
        constraints.clear();
        let members = &members[..];
        let swept_aabb_of = |circle: &BoundingCircle| members[circle.key.number()].shape(store).swept_aabb();
        grid.find_pairs(MAX_PAIRS_PER_MEMBER, &swept_aabb_of, &mut |pairs| {
            let particles = &mut particles[..];
            // Pairs that follow each other share a member, so each would have to wait for the one before.
            for mut index in 0..pairs.len().min(PAIR_STRIDE) {
                while let Some(&pair) = pairs.get(index) {
                    index += PAIR_STRIDE;
                    if first_pass == FirstPass::Only && part_circles(pair, particles, strength) {
                        continue;
                    }
                    let Some(constraint) = constraint_of(pair, members, particles, store, shape_contacts)?
                    else {
                        continue;
                    };
                    if first_pass == FirstPass::BlockSteps {
                        constraint.block_steps(particles, strength);
                    } else {
                        constraint.share_overlap(particles, strength);
                    }
                    constraints.try_push(constraint)?;
                }
            }
            Ok(())
        })
    }

    /// A member that one neighbour has turned aside may now be stepping into another. That would add up to
    /// deep overlaps, so steps are blocked again: the more often, the faster the crowd is for its size.
    fn block_steps_again(&mut self, strength: f64) {
        let mean_step = self.total_steps_in_radii / self.members.len() as f64;
        for _ in EXTRA_BLOCKING_STEPS_IN_RADII.iter().filter(|&&step| mean_step > step) {
            for constraint in &self.constraints {
                constraint.block_steps(&mut self.particles, strength);
            }
        }
    }

    /// Moves each member by the pushes of this round, as far as the walls let it.
    fn apply_pushes(&mut self, mut walls: Option<Walls>, is_continuous: bool) -> Result<(), Error> {
        for (member, particle) in self.members.iter_mut().zip(&mut self.particles) {
            let push = particle.motion - member.applied_motion;
            if push == DVec2::ZERO {
                continue;
            }
            let end = match &mut walls {
                Some(walls) if !walls.is_known_clear(member, push) => {
                    walls.slide(member, member.position, push, is_continuous.then_some(&mut self.bends))?
                }
                _ => member.position + push,
            };
            if is_continuous {
                add_waypoints(&mut self.waypoints, member, &self.bends, end)?;
                self.bends.clear();
            }
            member.applied_motion += end - member.position;
            member.position = end;
            particle.motion = member.applied_motion;
        }
        Ok(())
    }

    fn commit(&mut self, broad_phase: &mut BroadPhase, history: &mut CrowdHistory) -> Fallible {
        try_sort_by(&mut self.waypoints, |a, b| a.slot.cmp(&b.slot))?;
        for path in self.waypoints.chunk_by(|a, b| a.slot == b.slot) {
            broad_phase.store.reserve_path(path[0].slot, path.len())?;
        }

        // Nothing fails from here on.
        for waypoint in &self.waypoints {
            broad_phase.store.extend_path(waypoint.slot, &[waypoint.point]);
        }
        broad_phase.expect_moves(self.members.len());
        for (member, particle) in self.members.iter().zip(&self.particles) {
            let mut position = member.position + (particle.motion - member.applied_motion);
            if position.length_squared() > MAX_COORDINATE * MAX_COORDINATE {
                position = Aabb::around(DVec2::ZERO, DVec2::splat(MAX_COORDINATE)).closest_to(position);
            }
            broad_phase.set_position(member.id.slot(), position);
            history.records[member.index_in_pool] = MemberRecord {
                id: member.id,
                jumps: member.jumps,
                was_blocked: particle.is_blocked,
                position,
                motion: particle.motion,
            };
        }
        Ok(())
    }
}

/// Records a member's path from its position, through `bends`, to `end`.
fn add_waypoints(waypoints: &mut Vec<Waypoint>, member: &Member, bends: &[DVec2], end: DVec2) -> Fallible {
    for &point in std::iter::once(&member.position).chain(bends).chain([&end]) {
        waypoints.try_push(Waypoint { slot: member.id.slot(), point })?;
    }
    Ok(())
}
