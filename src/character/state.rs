//! What each character remembers from one walk to the next, in a sparse set keyed by its collider's slot.

use glam::DAffine2;

use super::pose_record::PoseRecord;
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::store::Body;
use crate::{ColliderId, DVec2};

/// Where a character stood when its last walk ended.
#[derive(Clone, Copy)]
pub(super) struct FloorContact {
    pub pose: PoseRecord,
    pub point: DVec2,
    pub normal: DVec2,
    /// The floor's part, if the next walk may reuse this contact in place of a probe.
    pub reusable_part: Option<u32>,
}

/// A collider near a character, which may run into the character before its next walk.
#[derive(Clone, Copy)]
pub(super) struct NearbySolid {
    pub pose: PoseRecord,
    /// How far it moved between the character's last two walks.
    pub last_step: DVec2,
    /// Whether it is one-way, and the character was on its way through it.
    pub is_being_crossed: bool,
}

pub(super) struct CharacterState {
    id: ColliderId,
    /// The character's own `Body::jumps`. After a teleport or a disabling, this state is out of date.
    jumps: u16,
    /// The values of `CharacterStates::walk_count` at the last walk and at the walk before it, or 0.
    walk_times: [u64; 2],
    /// Where the last walk ended.
    pub position: DVec2,
    /// How far the walks of other characters have pushed this one since then.
    pub pushed_by_others: DVec2,
    /// The layers that blocked the last walk.
    pub mask: u32,
    /// Whether the last walk had the option `carry`.
    pub is_carried: bool,
    pub floor: Option<FloorContact>,
    /// In the order added.
    pub nearby: Vec<NearbySolid>,
}

impl CharacterState {
    fn new(body: &Body) -> Self {
        Self {
            id: body.id,
            jumps: body.jumps,
            walk_times: [0; 2],
            position: DVec2::ZERO,
            pushed_by_others: DVec2::ZERO,
            mask: 0,
            is_carried: false,
            floor: None,
            nearby: Vec::new(),
        }
    }

    #[inline]
    fn belongs_to(&self, body: &Body) -> bool {
        self.id == body.id && self.jumps == body.jumps
    }

    /// False until the first walk after the character was added, teleported or enabled.
    pub fn has_walked(&self) -> bool {
        self.walk_times[0] != 0
    }

    /// Whether the game still walks this character as often as the other, in whatever order.
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.walk_times[0] > other.walk_times[1]
    }

    pub fn nearby_solid(&self, id: ColliderId) -> Option<&NearbySolid> {
        let index = self.nearby.binary_search_by_key(&id, |solid| solid.pose.id).ok()?;
        self.nearby.get(index)
    }
}

/// The states of all the colliders of a world that have walked.
#[derive(Default)]
pub(crate) struct CharacterStates {
    /// At most one for each slot. A removed collider's state stays until another walker takes its slot.
    states: Vec<CharacterState>,
    /// For each slot, an index into `states`. It is valid only if the state there has that slot.
    index_by_slot: Vec<u32>,
    walk_count: u64,
}

impl CharacterStates {
    #[inline]
    fn index_of(&self, slot: usize) -> Option<usize> {
        let index = *self.index_by_slot.get(slot)? as usize;
        self.states.get(index).is_some_and(|state| state.id.slot() == slot).then_some(index)
    }

    /// `None` unless the collider has walked since it was added, teleported or enabled.
    #[inline]
    pub(super) fn get(&self, body: &Body) -> Option<&CharacterState> {
        let state = &self.states[self.index_of(body.id.slot())?];
        (state.belongs_to(body) && state.has_walked()).then_some(state)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, body: &Body) -> Option<&mut CharacterState> {
        let index = self.index_of(body.id.slot())?;
        Some(&mut self.states[index]).filter(|state| state.belongs_to(body))
    }

    /// The collider's state, which starts afresh if the collider is new, or was teleported or disabled.
    pub(super) fn entry(&mut self, body: &Body) -> Fallible<&CharacterState> {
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
        if !state.belongs_to(body) {
            *state = CharacterState::new(body);
        }
        Ok(state)
    }

    /// Counts a walk of a collider that has an entry, and gives the entry for the caller to update.
    #[inline]
    pub(super) fn record_walk(&mut self, body: &Body) -> Option<&mut CharacterState> {
        self.walk_count += 1;
        let time = self.walk_count;
        let state = self.get_mut(body)?;
        state.walk_times = [time, state.walk_times[0]];
        Some(state)
    }

    /// The collider that this one stood on when its last walk ended.
    pub fn floor_of(&self, body: &Body) -> Option<ColliderId> {
        Some(self.get(body)?.floor.as_ref()?.pose.id)
    }

    /// Tells a character that it and its surroundings were all moved by `map`, as when their container
    /// scrolls. Its next walk then counts only the motion beyond that.
    pub fn move_reference_frame(&mut self, body: &Body, map: &DAffine2) {
        let Some(state) = self.get_mut(body) else { return };
        state.position = map.transform_point2(state.position);
        state.pushed_by_others = map.transform_vector2(state.pushed_by_others);
        if let Some(floor) = &mut state.floor {
            floor.pose.transform(map);
            floor.point = map.transform_point2(floor.point);
            floor.reusable_part = None;
        }
        for solid in &mut state.nearby {
            solid.pose.transform(map);
            solid.last_step = map.transform_vector2(solid.last_step);
        }
    }

    /// A copy for a snapshot, or from one.
    pub fn try_clone(&self) -> Fallible<Self> {
        let mut copy = Self { walk_count: self.walk_count, ..Self::default() };
        try_extend_from_slice(&mut copy.index_by_slot, &self.index_by_slot)?;
        for state in &self.states {
            let mut nearby = Vec::new();
            try_extend_from_slice(&mut nearby, &state.nearby)?;
            copy.states.try_push(CharacterState { nearby, ..*state })?;
        }
        Ok(copy)
    }
}
