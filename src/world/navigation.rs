//! The calls that find routes round solids. `crate::navigation` has the method.

use super::state::World;
use crate::broad_phase::BroadPhase;
use crate::limits::{check_point, check_size};
use crate::memory::{Fallible, TryGrow, try_box, try_collect};
use crate::navigation::{Planner, Route, Steering};
use crate::store::next_serial;
use crate::{Cause, ColliderId, DVec2, Error};

/// Names a navigation. It never comes to name another, in any world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NavigationId(pub(crate) u64);

/// All that the answers of a navigation depend on, apart from the colliders. A snapshot keeps only this.
#[derive(Clone, Copy)]
pub(super) struct NavigationSettings {
    id: NavigationId,
    solids: u32,
    radius: f64,
    goal: Option<DVec2>,
}

struct Navigation {
    settings: NavigationSettings,
    /// `None` until a navigation that a restore has brought back is used.
    planner: Option<Box<Planner>>,
}

#[derive(Default)]
pub(super) struct Navigations(Vec<Navigation>);

impl Navigations {
    pub fn save(&self, saved: &mut Vec<NavigationSettings>) -> Fallible {
        saved.try_extend(self.0.iter().map(|navigation| navigation.settings))
    }

    /// The navigations of a snapshot, with no planners yet.
    pub fn from_saved(saved: &[NavigationSettings]) -> Fallible<Self> {
        try_collect(saved.iter().map(|&settings| Navigation { settings, planner: None })).map(Self)
    }

    /// Replaces these navigations. Those that remain keep their meshes, so a restore rebuilds only what it
    /// changed.
    pub fn restore(&mut self, mut restored: Self) {
        for navigation in &mut restored.0 {
            navigation.planner = self.find(navigation.settings.id).ok().and_then(|old| old.planner.take());
        }
        *self = restored;
    }

    fn find(&mut self, id: NavigationId) -> Result<&mut Navigation, Cause> {
        self.0.iter_mut().find(|navigation| navigation.settings.id == id).ok_or(Cause::NavigationReleased)
    }

    /// The navigation's planner, which is up to date with the solids, and its settings.
    fn updated(
        &mut self,
        id: NavigationId,
        broad_phase: &mut BroadPhase,
    ) -> Result<(&mut Planner, &mut NavigationSettings), Error> {
        let Navigation { settings, planner } = self.find(id)?;
        let planner = match planner {
            Some(planner) => planner,
            None => planner.insert(try_box(Planner::new(settings.solids, settings.radius))?),
        };
        planner.update(broad_phase)?;
        Ok((planner, settings))
    }

    /// `None` if the navigation has no goal yet. See `Planner::steering`.
    fn steering(
        &mut self,
        id: NavigationId,
        broad_phase: &mut BroadPhase,
        member_limit: usize,
    ) -> Result<Option<Steering<'_>>, Error> {
        let (planner, settings) = self.updated(id, broad_phase)?;
        let Some(goal) = settings.goal else { return Ok(None) };
        Ok(planner.steering(goal, member_limit)?)
    }
}

impl World {
    /// Prepares routes for a circle of `radius` round the enabled colliders on the layers `solids`, sensors
    /// apart. Every later call sees those colliders as they are then.
    pub fn navigation(&mut self, solids: u32, radius: f64) -> Result<NavigationId, Error> {
        check_size(radius)?;
        let mut planner = try_box(Planner::new(solids, radius))?;
        planner.update(&mut self.broad_phase)?;
        self.navigations.0.try_grow(1)?;
        let id = NavigationId(next_serial());
        let settings = NavigationSettings { id, solids, radius, goal: None };
        self.navigations.0.push(Navigation { settings, planner: Some(planner) });
        Ok(id)
    }

    /// Frees the navigation's memory, if it has not been released already.
    pub fn release_navigation(&mut self, id: NavigationId) {
        self.navigations.0.retain(|navigation| navigation.settings.id != id);
    }

    /// The shortest route from `start` to `goal`, or to the nearest place that can be reached.
    pub fn path(&mut self, id: NavigationId, start: DVec2, goal: DVec2) -> Result<Route, Error> {
        check_point(start)?;
        check_point(goal)?;
        Ok(self.navigations.updated(id, &mut self.broad_phase)?.0.path(start, goal)?)
    }

    /// Sets the goal that [`direction`](Self::direction) and [`directions`](Self::directions) lead to.
    pub fn set_goal(&mut self, id: NavigationId, goal: DVec2) -> Result<(), Error> {
        check_point(goal)?;
        self.navigations.updated(id, &mut self.broad_phase)?.1.goal = Some(goal);
        Ok(())
    }

    /// The unit direction in which the shortest route to the goal starts. It is zero on arrival, and with no
    /// goal.
    pub fn direction(&mut self, id: NavigationId, from: DVec2) -> Result<DVec2, Error> {
        check_point(from)?;
        let Some(mut steering) = self.navigations.steering(id, &mut self.broad_phase, 0)? else {
            return Ok(DVec2::ZERO);
        };
        Ok(steering.direction(from)?)
    }

    /// The [`direction`](Self::direction) from the position of each member. A removed member gets zero.
    ///
    /// A member that others held up in the last [`separate`](Self::separate) aims wide of the next corner, so
    /// that a crowd rounds it side by side.
    pub fn directions(&mut self, id: NavigationId, members: &[ColliderId]) -> Result<Vec<DVec2>, Error> {
        let slot_of = |&member: &ColliderId| if self.contains(member) { member.slot() } else { usize::MAX };
        let slots = try_collect(members.iter().map(slot_of))?;
        let mut directions = try_collect(members.iter().map(|_| [0.0; 2]))?;
        self.steer_slots(id, slots.into_iter(), &mut directions)?;
        Ok(try_collect(directions.into_iter().map(DVec2::from_array))?)
    }

    /// As `directions`, with the members named by slot. A slot that holds no collider gets zero.
    pub(crate) fn steer_slots(
        &mut self,
        id: NavigationId,
        slots: impl Iterator<Item = usize>,
        directions: &mut [[f64; 2]],
    ) -> Result<(), Error> {
        let member_limit = self.broad_phase.store.pools.dynamics.capacity();
        let Some(mut steering) = self.navigations.steering(id, &mut self.broad_phase, member_limit)? else {
            directions.fill([0.0; 2]);
            return Ok(());
        };
        let store = &self.broad_phase.store;
        for (slot, direction) in slots.zip(directions) {
            *direction = match store.position(slot) {
                Some(position) => {
                    // Static members are rare, so they all share one number.
                    let member = if store.is_static(slot) { 0 } else { store.index_in_pool(slot) };
                    let is_held_up = || self.crowd.history.is_held_up(member, position);
                    steering.member_direction(member, position, is_held_up)?.to_array()
                }
                None => [0.0; 2],
            };
        }
        Ok(())
    }
}
