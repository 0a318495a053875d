//! Finds the way out for a mover that is inside solids. That way must never take the mover through a solid.
//!
//! The first choice is the minimum translation vector (MTV) out of the parts that the mover overlaps. If
//! other solids are in that way, the MTV out of all of them is taken, provided that it is short. Otherwise
//! the mover is stuck. A push counts as going through a solid if the mover's anchor does: the point of the
//! mover that is nearest to the centre of its box.
//!
//! A one-way part never pushes out. But if a push would come down onto one, that part is solid for the rest
//! of the search, so that a ceiling cannot press a mover through its plank.
//!
//! A stuck mover gets a `Squeeze`, whose proxies are copies of the mover at the pushes that could not be
//! made.

use std::f64::consts::TAU;
use std::ops::Range;

use super::push_out::{PushLimits, PushOutcome};
use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::geometry::tolerance::{EPSILON, MARGIN, REST_DEPTH, SKIN, SWEPT_INSET};
use crate::geometry::{Aabb, SweptAabb, normalize_or_zero};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::penetration::{self, LineOfSight, Mtv, MtvRounding};
use crate::query::{self, SweepOptions, penetrates_part};
use crate::shape::{Parts, PlacedPart, PlacedShape, cos_sin};
use crate::store::Body;
use crate::{ColliderId, DVec2, Error, Impact};

/// A wedge squeezes a mover out by up to this many times the depth, so its sides must open by about 7°.
pub(super) const MAX_WEDGE_RATIO: f64 = 8.0;
/// An MTV may be this many pixels longer than the true shortest move.
const MTV_TOLERANCE: f64 = 0.01;
/// How many rays look for the sides of a crack.
const CRACK_RAYS: u8 = 16;

/// The mover's own point that is nearest to the centre of its box.
pub(super) fn anchor_of(mover: &PlacedShape) -> DVec2 {
    query::nearest_point(mover, query::tight_bounds(mover).centre()).unwrap_or(mover.position)
}

/// Makes room in gaps that fit exactly, unless the mover has a polyline that could then hide in the seams.
pub(super) fn inset_obstacles(mover: &PlacedShape, parts: &mut [PlacedPart], inset: f64) {
    if inset > 0.0 && !mover.posed.shape.has_lines() {
        parts.iter_mut().for_each(|part| *part = part.inset(inset));
    }
}

/// A mover that is inside one or more solids.
pub(super) struct Depenetration<'a> {
    mover: PlacedShape<'a>,
    solids: Solids<'a>,
    /// The one-way parts that have turned out to be in the way.
    planks: Vec<PlacedPart<'a>>,
    /// Relative to the mover's position. `None` if the anchor is itself inside a solid.
    pub anchor: Option<DVec2>,
    /// The longest push that is considered.
    pub reach: f64,
}

/// The parts that block the push: the solids and the planks.
impl<'a> Parts<'a> for Depenetration<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.solids.any_near(bounds, test) || self.planks.any_near(bounds, test)
    }

    fn along(&self, swept: &SweptAabb, max_time: f64, visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64) -> f64 {
        self.planks.along(swept, self.solids.along(swept, max_time, visit), visit)
    }
}

impl<'a> Depenetration<'a> {
    /// `solids` must have all the colliders within `reach` of the mover.
    pub fn new(mover: PlacedShape<'a>, solids: Solids<'a>, reach: f64) -> Self {
        let anchor = anchor_of(&mover);
        let is_buried = query::contains_point(&solids, anchor, false);
        let anchor = (!is_buried).then_some(anchor - mover.position);
        Self { mover, solids, planks: Vec::new(), anchor, reach }
    }

    /// If the mover is stuck, `stuck` gets the colliders that hold it.
    pub fn resolve(&mut self, limits: PushLimits, stuck: &mut Vec<ColliderId>) -> Result<PushOutcome, Error> {
        let start = self.mover.position;
        let mut squeeze = Squeeze { proxy_offsets: Vec::new(), anchor: self.anchor };
        let mut blocked_at = start;
        match self.mtv_out_of(self.penetrated_parts()?, 0.0..self.reach)? {
            Some(mtv) if !self.runs_along_a_crack(&mtv) => {
                if mtv.depth <= limits.max_push + EPSILON && self.anchor.is_some() {
                    if let Some(position) = self.free_position_after(&mtv, limits)? {
                        return Ok(PushOutcome::Freed(position));
                    }
                    blocked_at = mtv.position;
                }
                squeeze.proxy_offsets.try_push(mtv.position - start)?;
            }
            _ if self.anchor.is_some() => self.add_proxy_for_each_side(&mut squeeze.proxy_offsets)?,
            _ => {}
        }
        for (body, shape) in (Solids { includes_one_way: true, ..self.solids }) {
            let is_plank = |plank: &PlacedPart| plank.owner as usize == body.id.slot();
            if (!body.is_one_way() || self.planks.iter().any(is_plank))
                && [start, blocked_at]
                    .into_iter()
                    .any(|at| query::penetrates_shape(&self.mover.at(at), &shape))
            {
                stuck.try_push(body.id)?;
            }
        }
        Ok(PushOutcome::Stuck(squeeze))
    }

    fn penetrated_parts(&self) -> Fallible<Vec<PlacedPart<'a>>> {
        let mover = &self.mover;
        let mut parts = Vec::new();
        for (body, shape) in self.solids.each().filter(|(_, shape)| query::penetrates_shape(mover, shape)) {
            let is_in_seam = query::is_in_seam(mover, &shape);
            out_of_memory_if(shape.any_near(&mover.bounds().inflated(MARGIN), &mut |part| {
                (is_in_seam || penetrates_part(mover, part))
                    && parts.try_push(part.owned_by(body.id.slot() as u32)).is_err()
            }))?;
        }
        Ok(parts)
    }

    /// The end of the MTV if that is free. Otherwise the way out of a wedge, or a short way to the side.
    fn free_position_after(&mut self, mtv: &Mtv, limits: PushLimits) -> Result<Option<DVec2>, Error> {
        if !self.add_planks_on_way_to(mtv.position)?
            && !self.solids.are_penetrated_by(&self.mover.at(mtv.position))
        {
            return Ok(Some(mtv.position));
        }
        let limit =
            (MAX_WEDGE_RATIO * mtv.depth).max(limits.max_sideways).min(limits.max_push).min(self.reach);
        // More obstacles never make the way out shorter.
        let min_depth = (mtv.depth - MTV_TOLERANCE).max(0.0);
        let is_allowed = |other: &Mtv| {
            other.depth <= limits.max_sideways + EPSILON
                || other.normal.dot(mtv.normal) * MAX_WEDGE_RATIO >= 1.0
        };
        loop {
            let mut parts = Vec::new();
            self.list_near(&self.mover.bounds().inflated(limit + 1.0), &mut parts)?;
            let Some(other) = self.mtv_out_of(parts, min_depth..limit)? else { return Ok(None) };
            if !self.add_planks_on_way_to(other.position)? {
                return Ok(is_allowed(&other).then_some(other.position));
            }
        }
    }

    /// If a straight move would land on a one-way part, adds that part to `planks`, and all the one-way parts
    /// that are no higher, such as the other tiles of its row. Tells whether any of them is new.
    fn add_planks_on_way_to(&mut self, position: DVec2) -> Fallible<bool> {
        let Self { mover, planks, reach, .. } = self;
        let colliders = Solids { includes_one_way: true, ..self.solids };
        let mut landing = None;
        for (body, shape) in colliders {
            let Some(side) = body.one_way() else { continue };
            let options = SweepOptions { inset: SWEPT_INSET, one_way: Some(side) };
            query::sweep(mover, position - mover.position, &shape, options, 1.0, &mut |hit| {
                if !colliders.is_crossing_row(mover, hit.impact.point, side) {
                    landing = Some((hit.impact.point, side));
                }
                1.0
            });
        }
        let Some((point, side)) = landing else { return Ok(false) };
        let known = planks.len();
        out_of_memory_if(colliders.any_near(&mover.bounds().inflated(*reach), &mut |part| {
            colliders.owner(part.owner).is_some_and(Body::is_one_way)
                && (part.bounds.inflated(MARGIN).contains(point)
                    || part.extent_along(side) < point.dot(side) + MARGIN)
                && !query::is_crossing_part(mover, part)
                && !planks.iter().any(|plank| plank.owner == part.owner && plank.bounds == part.bounds)
                && planks.try_push(*part).is_err()
        }))?;
        Ok(planks.len() > known)
    }

    /// Whether a push to the position passes through no solid, and through no plank from above.
    pub fn has_clear_way_to(&mut self, position: DVec2) -> Fallible<bool> {
        Ok(self.anchor.is_none()
            || (self.keeps_its_side(position) && !self.add_planks_on_way_to(position)?))
    }

    /// Whether a straight move to the position takes the anchor through no solid.
    fn keeps_its_side(&self, position: DVec2) -> bool {
        self.anchor.is_none()
            || LineOfSight::new(self.anchor_point(), self).is_clear(position - self.mover.position)
    }

    /// The shortest move out of these parts that takes the anchor through no solid. The caller knows that
    /// none is shorter than the start of `depths`.
    fn mtv_out_of(&self, mut parts: Vec<PlacedPart<'a>>, depths: Range<f64>) -> Result<Option<Mtv>, Error> {
        if let [only] = &parts[..]
            && let Some(mtv) = penetration::closed_form_mtv(&self.mover, only, MtvRounding::Position)
            && self.keeps_its_side(mtv.position)
        {
            return Ok((mtv.depth <= depths.end + EPSILON).then_some(mtv));
        }
        inset_obstacles(&self.mover, &mut parts, REST_DEPTH);
        if self.anchor.is_none() {
            return penetration::mtv_from_parts(
                &self.mover,
                &parts,
                MtvRounding::Position,
                depths.end,
                &|_| true,
            );
        }
        let sight = LineOfSight::new(self.anchor_point(), self);
        penetration::mtv_in_line_of_sight(&self.mover, &parts, depths, &sight)
    }

    /// Whether the mover is held from two sides with its anchor between them, so that the MTV is a long move
    /// along the crack.
    fn runs_along_a_crack(&self, mtv: &Mtv) -> bool {
        self.anchor.is_some()
            && mtv.depth > self.extent_along(-mtv.normal) + MARGIN
            && self.face_towards(mtv.normal.perp()).is_some()
            && self.face_towards(-mtv.normal.perp()).is_some()
    }

    /// Adds the push that each side of a crack would give alone. Rays from the anchor find the sides.
    fn add_proxy_for_each_side(&self, offsets: &mut Vec<DVec2>) -> Fallible {
        for ray in 0..CRACK_RAYS {
            let direction = cos_sin(TAU * f64::from(ray) / f64::from(CRACK_RAYS));
            let Some(Impact { point, normal, .. }) = self.face_towards(direction) else { continue };
            let depth = query::extent_along(&self.mover, -normal) + point.dot(normal);
            if depth > SKIN && !offsets.iter().any(|offset| normalize_or_zero(*offset).dot(normal) > 0.99) {
                offsets.try_push(normal * depth)?;
            }
        }
        Ok(())
    }

    fn anchor_point(&self) -> DVec2 {
        self.mover.position + self.anchor.unwrap_or_default()
    }

    /// How far the mover reaches from its anchor along a unit vector.
    fn extent_along(&self, direction: DVec2) -> f64 {
        query::extent_along(&self.mover, direction) - self.anchor_point().dot(direction)
    }

    /// The face that a ray from the anchor hits within the mover's own extent.
    fn face_towards(&self, direction: DVec2) -> Option<Impact> {
        let extent = self.extent_along(direction);
        let (_, impact) =
            self.solids.raycast(self.anchor_point(), direction * extent).filter(|_| extent > MARGIN)?;
        Some(impact)
    }
}
