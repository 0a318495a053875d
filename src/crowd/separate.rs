//! `separate`, which eases a crowd apart.
//!
//! It gathers the members, and frees those that the game has moved into a solid. Each round then finds the
//! pairs that hit or nearly do with one grid, runs the solver's passes over them, and slides each member by
//! its pushes. Most members are far from every solid, and take their last pushes once nothing can fail. The
//! other moves are made at once, and undone if the call fails.

use super::contacts::{ShapeContacts, constraint_of};
use super::history::{Arrival, CrowdHistory};
use super::jams::JamRules;
use super::journal::MoveJournal;
use super::member::Member;
use super::solid_cache::SolidCaches;
use super::solver::{PairConstraint, Particle, block_steps, part_circles, share_overlaps};
use super::walls::Walls;
use crate::broad_phase::{BoundingCircle, BroadPhase, HierarchicalGrid, ProxyKey};
use crate::character::MoveScratch;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, fast_max, fast_min};
use crate::limits::{MAX_COORDINATE, check_size};
use crate::memory::{Fallible, TryGrow};
use crate::shape::Primitive;
use crate::store::Store;
use crate::{DVec2, Error};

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

#[derive(Default)]
pub(crate) struct Crowd {
    pub history: CrowdHistory,
    pub solid_caches: SolidCaches,
    /// The state of one call of `separate`. It is kept for its memory.
    solve: CrowdSolve,
}

#[derive(Default)]
struct CrowdSolve {
    /// These two have an entry for each member. The circle of a member that is on the move has a margin.
    particles: Vec<Particle>,
    circles: Vec<BoundingCircle>,
    /// The mean of the members' steps, along x plus along y, divided by their radii.
    mean_step_in_radii: f64,
    grid: HierarchicalGrid,
    shape_contacts: ShapeContacts,
    constraints: Vec<PairConstraint>,
    jam_rules: JamRules,
    /// The points that the member which is being moved passes through.
    path: Vec<DVec2>,
}

impl Crowd {
    /// The caller must finish the journal.
    pub fn separate(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: u32,
        SeparateOptions { iterations, strength, solids }: SeparateOptions,
        scratch: &mut MoveScratch,
        journal: &mut MoveJournal,
    ) -> Result<(), Error> {
        check_size(strength)?;
        if iterations == 0 || !broad_phase.has_dynamic_on(layers) {
            return Ok(());
        }
        let Self { history, solid_caches, solve } = self;
        let solid_layers = solids | broad_phase.layers_with_fixed(layers);
        let has_solids = broad_phase.has_static_on(solid_layers) || broad_phase.has_dynamic_on(solid_layers);
        let cache = has_solids.then(|| solid_caches.open(broad_phase, solid_layers, solids)).transpose()?;
        let mut walls = cache.map(|cache| Walls { cache, scratch });
        history.reserve(&broad_phase.store)?;

        // A single iteration leaves no time to calm the crowd, so it ignores the steps and just shares
        // overlaps.
        let is_single_pass = iterations == 1;
        solve.gather(&mut broad_phase.store, layers, solids, history, !is_single_pass)?;
        if let Some(walls) = &mut walls {
            solve.free_members(broad_phase, walls, history, journal)?;
        }
        for done in (0..iterations).step_by(ITERATIONS_PER_ROUND as usize) {
            let passes = ITERATIONS_PER_ROUND.min(iterations - done);
            solve.find_constraints(&broad_phase.store, history, is_single_pass.then_some(strength))?;
            // After the first round, a member's motion is no longer its own step, so nothing is blocked.
            if done == 0 && !is_single_pass {
                solve.prevent_jams(broad_phase, walls.as_mut())?;
                solve.block_steps(strength);
            }
            for _ in 0..passes {
                share_overlaps(&solve.constraints, &mut solve.particles, strength);
            }
            let defers_free_pushes = done + passes == iterations && !broad_phase.store.is_continuous;
            if walls.is_some() || !defers_free_pushes {
                solve.apply_pushes(broad_phase, walls.as_mut(), journal, defers_free_pushes)?;
            }
        }
        solve.commit(broad_phase, history);
        Ok(())
    }
}

impl CrowdSolve {
    /// Lists the members. Unless `measures_steps` is set, none counts as having made a step.
    fn gather(
        &mut self,
        store: &mut Store,
        layers: u32,
        solids: u32,
        history: &mut CrowdHistory,
        measures_steps: bool,
    ) -> Fallible {
        let mut count = 0;
        let mut total_steps_in_radii = 0.0;
        store.try_each_dynamic_page(|page| {
            page.refresh_all(layers)?;
            // Entries of the last call are overwritten, which is quicker than pushing new ones.
            if self.circles.len() < count + page.len {
                self.particles.try_resize(count + page.len, Particle::default())?;
                self.circles.try_resize(count + page.len, BoundingCircle::default())?;
            }
            let (particles, circles) = (&mut self.particles[..], &mut self.circles[..]);
            let records = &mut history.records[..];
            page.try_each(layers, |row, body, position| {
                // A circle is no tile map, and that is quicker to tell.
                let is_circle = body.posed.primitive == Primitive::Circle;
                if body.is_sensor || body.layer & solids != 0 || (!is_circle && body.is_fixed()) {
                    return Ok(());
                }
                let index_in_pool = page.first_index_in_pool + row;
                let record = &mut records[index_in_pool];
                record.follow(body);
                let radius = body.posed.radius;
                let (mut step, mut margin, mut was_blocked) = (DVec2::ZERO, 0.0, false);
                if measures_steps
                    && record.arrival != Arrival::Jumped
                    && let length = (position - record.position).abs().element_sum()
                    && length <= MAX_STEP_IN_RADII * radius
                {
                    total_steps_in_radii += length / radius;
                    step = position - record.position;
                    margin = fast_min(MARGIN_IN_STEPS * length, MAX_MARGIN_IN_RADII * radius);
                    was_blocked = record.arrival == Arrival::Blocked;
                }
                circles[count] = BoundingCircle {
                    centre: position + body.posed.local_bounds.centre(),
                    radius: radius + MARGIN + margin,
                    key: ProxyKey::numbered(count, body.id, is_circle),
                };
                particles[count] = Particle {
                    motion: step,
                    applied_motion: step,
                    radius,
                    weight: body.weight,
                    free_distance: 0.0,
                    slot: body.id.slot(),
                    index_in_pool,
                    was_blocked,
                    is_blocked: false,
                };
                count += 1;
                Ok(())
            })
        })?;
        self.particles.truncate(count);
        self.circles.truncate(count);
        self.mean_step_in_radii = total_steps_in_radii / count as f64;
        Ok(())
    }

    /// Takes the members that are in a solid out of it, and finds how far the others are from the solids.
    fn free_members(
        &mut self,
        broad_phase: &mut BroadPhase,
        walls: &mut Walls,
        history: &CrowdHistory,
        journal: &mut MoveJournal,
    ) -> Result<(), Error> {
        for (particle, circle) in self.particles.iter_mut().zip(&mut self.circles) {
            let free_distance = walls.known_free_distance(particle, circle.centre);
            if free_distance > 0.0 {
                particle.free_distance = free_distance;
                continue;
            }
            let member = Member::in_slot(&broad_phase.store, particle.slot);
            let came_from = history.records[particle.index_in_pool].position;
            let Some(freed) = walls.free(broad_phase, &member, came_from)? else { continue };
            journal.record(&broad_phase.store, particle.slot, member.position)?;
            broad_phase.travel(particle.slot, &[member.position, freed], within_limits(freed))?;
            // The wall has taken back some of the member's step, if it made one.
            if particle.motion != DVec2::ZERO {
                particle.motion += freed - member.position;
                particle.applied_motion = particle.motion;
            }
            circle.centre = freed + member.centre_offset;
        }
        Ok(())
    }

    /// Lists the pairs that hit or nearly do. If the call makes only one pass, whose strength is given, pairs
    /// of circles are parted as they are found instead.
    fn find_constraints(
        &mut self,
        store: &Store,
        history: &CrowdHistory,
        single_pass_strength: Option<f64>,
    ) -> Result<(), Error> {
        let Self { particles, circles, grid, shape_contacts, constraints, .. } = self;
        grid.fill(circles, |_| 0.0)?;
        shape_contacts.clear();
        constraints.clear();
        let swept_aabb_of = |circle: &BoundingCircle| {
            Member::in_slot(store, circle.key.id().slot()).shape(store).swept_aabb()
        };
        grid.find_pairs(MAX_PAIRS_PER_MEMBER, &swept_aabb_of, &mut |pairs| {
            let particles = &mut particles[..];
            // Pairs that follow each other share a member, so each would have to wait for the one before.
            for mut index in 0..pairs.len().min(PAIR_STRIDE) {
                while let Some(&pair) = pairs.get(index) {
                    index += PAIR_STRIDE;
                    if let Some(strength) = single_pass_strength
                        && part_circles(pair, particles, strength)
                    {
                        continue;
                    }
                    if let Some(constraint) = constraint_of(pair, particles, history, store, shape_contacts)?
                    {
                        constraints.try_push(constraint)?;
                    }
                }
            }
            Ok(())
        })
    }

    fn prevent_jams(&mut self, broad_phase: &mut BroadPhase, mut walls: Option<&mut Walls>) -> Fallible {
        let Self { jam_rules, constraints, particles, circles, .. } = self;
        if walls.is_none() && !constraints.iter().any(|pair| pair.allows_shove) {
            return Ok(());
        }
        jam_rules.apply(constraints, particles, |member, distance| {
            let Some(walls) = &mut walls else { return Ok(false) };
            let index_in_pool = particles[member].index_in_pool;
            walls.has_solid_within(broad_phase, index_in_pool, circles[member].centre, distance)
        })
    }

    /// A member that one neighbour has turned aside may now be stepping into another. That would add up to
    /// deep overlaps, so the faster the crowd is for its size, the more passes block its steps.
    fn block_steps(&mut self, strength: f64) {
        let extra_passes =
            EXTRA_BLOCKING_STEPS_IN_RADII.iter().filter(|&&step| self.mean_step_in_radii > step);
        for _ in 0..1 + extra_passes.count() {
            block_steps(&self.constraints, &mut self.particles, strength);
        }
    }

    /// Moves each member by the pushes of this round, as far as the walls let it. `defers_free_pushes` leaves
    /// to `commit` the pushes that are known to meet no wall.
    fn apply_pushes(
        &mut self,
        broad_phase: &mut BroadPhase,
        mut walls: Option<&mut Walls>,
        journal: &mut MoveJournal,
        defers_free_pushes: bool,
    ) -> Result<(), Error> {
        let path = &mut self.path;
        for (particle, circle) in self.particles.iter_mut().zip(&mut self.circles) {
            let push = particle.pending_push();
            let is_free = push.length_squared() <= particle.free_distance * particle.free_distance;
            if is_free && (defers_free_pushes || push == DVec2::ZERO) {
                continue;
            }
            let member = Member::in_slot(&broad_phase.store, particle.slot);
            path.clear();
            path.try_push(member.position)?;
            let end = within_limits(match &mut walls {
                Some(walls) if !is_free => {
                    walls.slide(broad_phase, &member, member.position, push, Some(path))?
                }
                _ => member.position + push,
            });
            path.try_push(end)?;
            journal.record(&broad_phase.store, particle.slot, member.position)?;
            broad_phase.travel(particle.slot, path, end)?;
            // This adds exactly zero for a free push, so the bits are the same as if `commit` had applied it.
            particle.motion += end - (member.position + push);
            particle.applied_motion = particle.motion;
            particle.free_distance = fast_max(particle.free_distance - push.length(), 0.0);
            circle.centre = end + member.centre_offset;
        }
        Ok(())
    }

    /// Applies the pushes that are left, and records where each member ends.
    fn commit(&self, broad_phase: &mut BroadPhase, history: &mut CrowdHistory) {
        broad_phase.expect_moves(self.particles.len());
        let records = &mut history.records[..];
        for particle in &self.particles {
            let (page, row) = broad_phase.store.page_and_row(particle.slot);
            let position = within_limits(page.columns.positions[row] + particle.pending_push());
            broad_phase.set_position(particle.slot, position);
            let record = &mut records[particle.index_in_pool];
            record.arrival = if particle.is_blocked { Arrival::Blocked } else { Arrival::Stepped };
            record.position = position;
            record.motion = particle.motion;
        }
    }
}

#[inline]
fn within_limits(position: DVec2) -> DVec2 {
    if position.length_squared() <= MAX_COORDINATE * MAX_COORDINATE {
        return position;
    }
    Aabb::around(DVec2::ZERO, DVec2::splat(MAX_COORDINATE)).closest_to(position)
}
