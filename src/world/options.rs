//! The options of each kind of query. Each has a [`Filter`], and a filter alone converts to any of them.

use crate::ColliderId;
use crate::broad_phase::QueryFilter;
use crate::store::Body;

/// Chooses the colliders that a call sees. By default a collider's call sees what its own mask does, and a
/// world's call sees everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    pub(crate) mask: Option<u32>,
    pub(crate) ignored: &'a [ColliderId],
}

/// Whether a call sees sensors.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sensors {
    Included,
    Skipped,
}

impl Sensors {
    pub fn included_if(is_included: bool) -> Self {
        if is_included { Self::Included } else { Self::Skipped }
    }
}

impl<'a> Filter<'a> {
    /// Sees these layers, in place of the calling collider's own mask.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Does not see these colliders.
    pub fn ignoring(self, ignored: &'a [ColliderId]) -> Self {
        Self { ignored, ..self }
    }

    /// The filter for the broad phase. `source` is the collider whose call this is: it never sees itself,
    /// and it sees nothing while it is disabled or at scale 0.
    pub(super) fn query_filter(&self, source: Option<&Body>, sensors: Sensors) -> QueryFilter<'a> {
        let mask = match source {
            Some(body) if !body.is_active() => 0,
            Some(body) => self.mask.unwrap_or(body.mask),
            None => self.mask.unwrap_or(u32::MAX),
        };
        QueryFilter {
            mask,
            movable_mask: u32::MAX,
            source: source.map(|body| body.id),
            ignored: self.ignored,
            sees_sensors: sensors == Sensors::Included,
        }
    }
}

/// The options of [`World::overlapping`](crate::World::overlapping).
#[derive(Clone, Copy, Debug, Default)]
pub struct OverlapOptions<'a> {
    /// The colliders to test.
    pub filter: Filter<'a>,
    /// Only hits that are deeper than this count.
    pub min_depth: f64,
}

/// The options of [`World::query_rect`](crate::World::query_rect) and the other queries of an area.
#[derive(Clone, Copy, Debug, Default)]
pub struct AreaOptions<'a> {
    /// The colliders to test.
    pub filter: Filter<'a>,
    /// Only hits that are deeper than this count. Above 0 it overrides `touching`.
    pub min_depth: f64,
    /// Whether a collider that only touches the area counts too.
    pub touching: bool,
}

/// The options of [`World::raycast`](crate::World::raycast).
#[derive(Clone, Copy, Debug, Default)]
pub struct RayOptions<'a> {
    /// The colliders that may stop the ray.
    pub filter: Filter<'a>,
    /// Whether the ray passes whatever it starts on or in until it has left it, as a reflected ray must.
    pub skip_start: bool,
    /// Whether sensors stop the ray too.
    pub sensors: bool,
}

/// The options of [`World::cast`](crate::World::cast).
#[derive(Clone, Copy, Debug, Default)]
pub struct CastOptions<'a> {
    /// The colliders that may stop the cast.
    pub filter: Filter<'a>,
    /// The collider also turns by so many radians during the move, at an even rate.
    pub turn: f64,
    /// Whether the cast passes whatever it starts inside, until it has left that.
    pub skip_start: bool,
    /// Whether sensors stop the cast too.
    pub sensors: bool,
}

impl<'a> From<Filter<'a>> for OverlapOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}

impl<'a> From<Filter<'a>> for AreaOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}

impl<'a> From<Filter<'a>> for RayOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}

impl<'a> From<Filter<'a>> for CastOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}
