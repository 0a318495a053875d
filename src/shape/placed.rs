//! A shape seen in world coordinates, and the walks that find its parts.
//!
//! Queries decide on placed points and never in one shape's own frame, which is why `a` against `b` always
//! equals `b` against `a`.

use super::outline::{Content, Member, Shape};
use super::part::{Part, PartKind};
use super::placed_part::PlacedPart;
use super::pose::Basis;
use super::tiles::{Tile, Tiles};
use super::transform::Transform;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb, normalize_or_zero};
use crate::limits::{MAX_REACH, MAX_STRETCHED_RADIUS};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::{Cause, DVec2, Error, Pose};

/// What a whole posed shape comes to, as far as the quickest closed forms care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Primitive {
    Circle,
    /// An upright rectangle, which is all of its reach.
    Box,
    Other,
}

/// A shape with its pose worked out, which lacks only a position.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct PosedShape {
    /// Its box, from its position.
    pub local_bounds: Aabb,
    /// Of a circle round it, about the centre of `reach`. For a circle, its own.
    pub radius: f64,
    pub primitive: Primitive,
    /// Whether it is not turned, scaled, skewed or given a pivot.
    is_unposed: bool,
    pub shape: Shape,
    pub basis: Basis,
}

impl PosedShape {
    /// Refuses a pose that is beyond the limits for this shape.
    #[inline]
    pub fn new(shape: Shape, basis: Basis) -> Result<Self, Error> {
        let mut posed = Self {
            shape,
            basis,
            local_bounds: Aabb::EMPTY,
            radius: 0.0,
            primitive: Primitive::Other,
            is_unposed: false,
        };
        posed.work_out()?;
        Ok(posed)
    }

    fn work_out(&mut self) -> Result<(), Error> {
        let roundness = self.shape.0.largest_radius * self.basis.stretch();
        if roundness > MAX_STRETCHED_RADIUS && !self.basis.is_uniform() {
            return Err(Cause::StretchedTooFar(roundness).into());
        }
        self.turn_and_scale(self.basis.pose.rotation, self.basis.pose.scale)?;
        let reach = self.local_bounds.magnitude();
        if reach > MAX_REACH { Err(Cause::ScaledTooFar(reach).into()) } else { Ok(()) }
    }

    /// For a rotation and a scale that are known to be within the limits.
    pub fn turn_and_scale(&mut self, rotation: f64, scale: DVec2) -> Fallible {
        let (outline, pivot) = (&*self.shape.0, self.basis.pose.pivot);
        let basis = Basis::unchecked(Pose { rotation, scale, pivot }, self.basis.skew);
        let (stretch, is_uniform, is_axis_aligned) =
            (basis.stretch(), basis.is_uniform(), basis.is_axis_aligned());
        let (bounds, mut radius) = (&outline.bounds, outline.span * stretch);
        let reach = if is_axis_aligned {
            Aabb::spanning(basis.apply(bounds.min - pivot), basis.apply(bounds.max - pivot))
        } else {
            let half = basis.apply_to_extent(bounds.size() * 0.5).min(DVec2::splat(radius));
            Aabb::around(basis.apply(bounds.centre() - pivot), half + MARGIN)
        };
        if !is_uniform {
            radius = radius.min(reach.size().length() * 0.5);
            if !basis.is_collapsed() {
                self.shape.flatten(stretch)?;
            }
        }
        self.primitive = match self.shape.only_part() {
            Some(part) if part.is_box && is_axis_aligned => Primitive::Box,
            Some(part) if part.len() == 1 && is_uniform => Primitive::Circle,
            _ => Primitive::Other,
        };
        self.is_unposed =
            is_axis_aligned && (basis.x_axis, basis.y_axis, pivot) == (DVec2::X, DVec2::Y, DVec2::ZERO);
        // A round part's placed radius is rounded apart from its centre.
        self.local_bounds =
            if outline.largest_radius * stretch > 0.0 { reach.inflated(MARGIN) } else { reach };
        // Field by field, as WebAssembly 1.0 copies a large struct by a call.
        (self.basis.pose.rotation, self.basis.pose.scale) = (rotation, scale);
        (self.basis.x_axis, self.basis.y_axis, self.radius) = (basis.x_axis, basis.y_axis, radius);
        Ok(())
    }

    /// How far it reaches from its position, however it is turned, with no scale over `scale`. `None` if such
    /// a pose may be beyond the limits.
    pub fn max_radius(&self, scale: f64) -> Option<f64> {
        let (outline, stretch) = (&*self.shape.0, scale * self.basis.shear_stretch());
        let max_radius = (outline.bounds.centre().distance(self.basis.pose.pivot) + outline.span) * stretch;
        let is_safe = max_radius < MAX_REACH / 2.0 && outline.largest_radius * stretch < MAX_STRETCHED_RADIUS;
        is_safe.then_some(max_radius + 4.0 * MARGIN)
    }

    /// At least how far it reaches from its position.
    pub fn arm(&self) -> f64 {
        self.local_bounds.min.abs().max(self.local_bounds.max.abs()).length()
    }

    /// At least how far any of its points goes from where it is, in a turn by up to this angle.
    pub fn max_turn_displacement(&self, angle: f64) -> f64 {
        self.arm() * angle.abs().min(2.0)
    }

    /// A direction of the shape's own as a normal's guide in the world: a face's normal has a positive
    /// product with one where it has with the other.
    pub fn direction_to_world(&self, direction: DVec2) -> DVec2 {
        normalize_or_zero(self.basis.apply(direction))
    }

    #[inline]
    pub fn at(&self, position: DVec2) -> PlacedShape<'_> {
        PlacedShape { posed: self, position }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    pub posed: &'a PosedShape,
    pub position: DVec2,
}

/// A part, as far as moves care. The box and index of an upright box cost far less to make than the part.
pub(crate) struct Piece<'a> {
    pub bounds: Aabb,
    pub index: u32,
    /// Unless it is all of its bounds.
    pub outline: Option<&'a PlacedPart<'a>>,
}

/// Parts in the world: those of one shape, or a list of those of several.
pub(crate) trait Parts<'a> {
    /// Stops, with true, at the first part whose box touches `bounds` and that passes the test.
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool;

    /// Visits the parts that the beam may touch up to a time. `visit` gives the latest time that is still of
    /// interest, and so does this.
    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64;

    fn for_each_near(&self, bounds: &Aabb, visit: &mut dyn FnMut(&PlacedPart<'a>)) {
        self.any_near(bounds, &mut |part| {
            visit(part);
            false
        });
    }

    fn list_near(&self, bounds: &Aabb, list: &mut Vec<PlacedPart<'a>>) -> Fallible {
        out_of_memory_if(self.any_near(bounds, &mut |part| list.try_push(*part).is_err()))
    }
}

impl<'a> Parts<'a> for PlacedShape<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        match self.only_part() {
            Some(part) => part.any_near(bounds, test),
            None => self.branch().any_near(bounds, test),
        }
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        match self.only_part() {
            _ if swept_aabb.entry(&self.bounds(), max_time).is_none() => max_time,
            Some(part) => visit(&part),
            None => self.branch().along(swept_aabb, max_time, visit),
        }
    }
}

impl<'a> Parts<'a> for PlacedPart<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.bounds.touches(bounds) && test(self)
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        swept_aabb.entry(&self.bounds, max_time).map_or(max_time, |_| visit(self))
    }
}

impl<'a> Parts<'a> for Vec<PlacedPart<'a>> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.iter().any(|part| part.any_near(bounds, test))
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        self.iter().fold(max_time, |max_time, part| part.along(swept_aabb, max_time, visit))
    }
}

impl<'a> PlacedShape<'a> {
    #[inline]
    pub fn at(&self, position: DVec2) -> Self {
        Self { position, ..*self }
    }

    #[inline]
    pub fn primitive(&self) -> Primitive {
        self.posed.primitive
    }

    #[inline]
    pub fn transform(&self) -> Transform<'a> {
        Transform::new(&self.posed.basis, self.position)
    }

    /// A box round it, which for a turned or round shape may have room to spare.
    pub fn bounds(&self) -> Aabb {
        self.posed.local_bounds.translated(self.position)
    }

    /// The centre of its own box, placed. For a circle this is exact.
    pub fn centre(&self) -> DVec2 {
        let shape = &self.posed.shape;
        self.transform()
            .to_world(shape.only_part().map_or_else(|| shape.0.bounds.centre(), |part| part.centre))
    }

    pub fn only_part(&self) -> Option<PlacedPart<'a>> {
        Some(PlacedPart::new(self.posed.shape.only_part()?, self.transform(), self.bounds(), 0))
    }

    pub fn for_each_part(&self, visit: &mut dyn FnMut(&PlacedPart<'a>)) {
        self.for_each_near(&self.bounds().inflated(MARGIN), visit);
    }

    /// For a tile map that is only moved: whether each tile that may overlap `bounds` fills its cell and
    /// passes the test, which is given its box and its index.
    #[inline]
    pub fn all_cells_in(&self, bounds: &Aabb, test: &mut impl FnMut(&Aabb, u32) -> bool) -> Option<bool> {
        Some(!self.unposed_tiles()?.any_near(&bounds.translated(-self.position).inflated(MARGIN), |tile| {
            !(tile.fills_cell && test(&tile.bounds.translated(self.position), tile.index))
        }))
    }

    /// Most maps are only moved, and then their tiles' boxes take two additions.
    #[inline]
    fn unposed_tiles(&self) -> Option<&'a Tiles<Shape>> {
        match &self.posed.shape.0.content {
            Content::Tiles(tiles) if self.posed.is_unposed => Some(tiles),
            _ => None,
        }
    }

    /// As `any_near`.
    #[inline]
    pub fn any_piece_near(&self, bounds: &Aabb, mut test: impl FnMut(&Piece) -> bool) -> bool {
        let transform = self.transform();
        let test_part = |part: &PlacedPart, test: &mut dyn FnMut(&Piece) -> bool| {
            test(&Piece { bounds: part.bounds, index: part.index, outline: (!part.is_box).then_some(part) })
        };
        match self.unposed_tiles() {
            _ if self.primitive() == Primitive::Box => {
                let own = self.bounds();
                own.touches(bounds) && test(&Piece { bounds: own, index: 0, outline: None })
            }
            Some(tiles) => tiles.any_near(&bounds.translated(-self.position), |tile| {
                let (own, part) = match &tile.shape.0.content {
                    _ if tile.fills_cell => (tile.bounds, None),
                    Content::One(part) if part.kind != PartKind::Round => {
                        (part.bounds.translated(tile.bounds.min), Some(part).filter(|part| !part.is_box))
                    }
                    _ => {
                        let branch = self.branch().tile(&tile);
                        return branch.any_near(bounds, &mut |part| test_part(part, &mut test));
                    }
                };
                let own = own.translated(self.position);
                own.touches(bounds)
                    && match part {
                        None => test(&Piece { bounds: own, index: tile.index, outline: None }),
                        Some(part) => test_part(
                            &PlacedPart::new(part, transform.within(tile.bounds.min), own, tile.index),
                            &mut test,
                        ),
                    }
            }),
            _ => self.any_near(bounds, &mut |part| test_part(part, &mut test)),
        }
    }

    /// A beam that covers it, along its length. For something long, thin and slanting, that is far less than
    /// its box.
    pub fn swept_aabb(&self) -> SweptAabb {
        self.only_part().and_then(|part| part.swept_aabb()).unwrap_or_else(|| {
            let (transform, bounds) = (self.transform(), self.posed.shape.0.bounds);
            let scaled = bounds.size() * transform.basis.pose.scale.abs();
            let length = bounds.size() * if scaled.x > scaled.y { DVec2::X } else { DVec2::Y };
            let half = transform.basis.apply_to_extent((bounds.size() - length) * 0.5);
            SweptAabb::new(
                transform.to_world(bounds.centre() - length * 0.5),
                transform.basis.apply(length),
                half,
            )
        })
    }

    fn branch(&self) -> Branch<'a> {
        Branch { shape: &self.posed.shape, transform: self.transform(), index: None, cell: None }
    }
}

/// A shape, or one of those inside it, on the way down to its parts.
struct Branch<'a> {
    shape: &'a Shape,
    transform: Transform<'a>,
    /// Its index in the outermost shape.
    index: Option<u32>,
    /// The placed box of the cell that it fills.
    cell: Option<Aabb>,
}

impl<'a> Branch<'a> {
    fn tile(&self, tile: &Tile<'a, Shape>) -> Self {
        let cell = tile.fills_cell.then(|| self.transform.box_to_world(&tile.bounds));
        Self {
            shape: tile.shape,
            transform: self.transform.within(tile.bounds.min),
            index: self.index.or(Some(tile.index)),
            cell,
        }
    }

    fn member(&self, member: &'a Member) -> Self {
        Self { shape: &member.shape, index: self.index.or(Some(member.part)), ..*self }
    }

    fn placed(&self, part: &'a Part) -> PlacedPart<'a> {
        let bounds = self.cell.unwrap_or_else(|| self.transform.box_to_world(&part.bounds));
        let bounds = if part.radius > 0.0 { bounds.inflated(MARGIN) } else { bounds };
        PlacedPart::new(part, self.transform, bounds, self.index.unwrap_or(0))
    }

    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        match &self.shape.0.content {
            Content::One(part) => self.placed(part).any_near(bounds, test),
            Content::Many(members, index) => index
                .near(|| self.transform.box_to_local(bounds))
                .any(|member| self.member(&members[member]).any_near(bounds, test)),
            Content::Tiles(tiles) => tiles.any_near(&self.transform.box_to_local(bounds), |tile| {
                self.tile(&tile).any_near(bounds, test)
            }),
        }
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        match &self.shape.0.content {
            Content::One(part) => self.placed(part).along(swept_aabb, max_time, visit),
            Content::Many(members, index) => {
                index.along(&self.transform.swept_aabb_to_local(swept_aabb), max_time, &mut |member| {
                    max_time = self.member(&members[member]).along(swept_aabb, max_time, visit);
                    max_time
                })
            }
            Content::Tiles(tiles) => {
                tiles.along(&self.transform.swept_aabb_to_local(swept_aabb), max_time, &mut |tile| {
                    max_time = self.tile(&tile).along(swept_aabb, max_time, visit);
                    max_time
                })
            }
        }
    }
}
