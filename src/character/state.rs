//! What each character remembers from one walk to the next, in a sparse set keyed by its collider's slot.

use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::shape::PlacedShape;
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

/// A point that is fixed to a collider, and where in the world that point was at the last walk.
#[derive(Clone, Copy)]
pub(super) struct SurfaceAnchor {
    pub id: ColliderId,
    /// The collider's `Body::jumps`. A teleport changes it, and so is never taken for a move.
    jumps: u16,
    local_point: DVec2,
    pub world_point: DVec2,
}

impl SurfaceAnchor {
    pub fn new(body: &Body, shape: &PlacedShape, point: DVec2) -> Self {
        let local_point = shape.transform().to_local(point);
        let world_point = shape.transform().to_world(local_point);
        Self { id: body.id, jumps: body.jumps, local_point, world_point }
    }

    /// How far the point has moved. `None` if its collider was teleported, disabled or removed.
    pub fn displacement(&self, store: &mut Store) -> Fallible<Option<DVec2>> {
        store.refresh(self.id.slot())?;
        let found = store
            .get(self.id.slot())
            .filter(|(body, _)| body.id == self.id && body.jumps == self.jumps && body.is_active());
        Ok(found.map(|(_, shape)| shape.transform().to_world(self.local_point) - self.world_point))
    }
}

/// The ground contact that a walk ended with. The next walk reuses it if nothing has moved.
#[derive(Clone, Copy)]
pub(super) struct CachedContact {
    pub position: DVec2,
    pub part: u32,
    pub normal: DVec2,
}

/// What one character remembers of its last walk.
pub(super) struct CharacterState {
    id: ColliderId,
    /// The character's own `Body::jumps`. After a teleport or a disabling, this state is out of date.
    jumps: u16,
    /// False until the first walk after the character was added, teleported or enabled.
    pub has_walked: bool,
    pub floor: Option<SurfaceAnchor>,
    pub contact: Option<CachedContact>,
    /// Two anchors on each one-way collider nearby, which may rise past the feet before the next walk.
    pub platforms: Vec<SurfaceAnchor>,
}

impl CharacterState {
    fn new(body: &Body) -> Self {
        Self {
            id: body.id,
            jumps: body.jumps,
            has_walked: false,
            floor: None,
            contact: None,
            platforms: Vec::new(),
        }
    }
}

/// The states of all the colliders of a world that have walked.
#[derive(Default)]
pub(crate) struct CharacterStates {
    /// At most one for each slot. A removed collider's state stays until another walker takes its slot.
    states: Vec<CharacterState>,
    /// For each slot, an index into `states`. It is valid only if the state there has that slot.
    index_by_slot: Vec<u32>,
}

impl CharacterStates {
    fn index_of(&self, slot: usize) -> Option<usize> {
        let index = *self.index_by_slot.get(slot)? as usize;
        self.states.get(index).is_some_and(|state| state.id.slot() == slot).then_some(index)
    }

    /// The collider's state, which starts afresh if the collider is new, or was teleported or disabled.
    pub(super) fn entry(&mut self, body: &Body) -> Fallible<&mut CharacterState> {
        let slot = body.id.slot();
        let index = match self.index_of(slot) {
            Some(index) => index,
            None => {
                self.index_by_slot.try_resize(self.index_by_slot.len().max(slot + 1), 0)?;
                self.states.try_push(CharacterState::new(body))?;
                self.index_by_slot[slot] = self.states.len() as u32 - 1;
                self.states.len() - 1
            }
        };
        let state = &mut self.states[index];
        if state.id != body.id || state.jumps != body.jumps {
            *state = CharacterState::new(body);
        }
        Ok(state)
    }

    /// A copy for a snapshot, or from one.
    pub fn try_clone(&self) -> Fallible<Self> {
        let mut copy = Self::default();
        try_extend_from_slice(&mut copy.index_by_slot, &self.index_by_slot)?;
        for state in &self.states {
            let mut platforms = Vec::new();
            try_extend_from_slice(&mut platforms, &state.platforms)?;
            copy.states.try_push(CharacterState { platforms, ..*state })?;
        }
        Ok(copy)
    }
}
