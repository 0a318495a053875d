//! One tile: its collision shapes or its traced picture, and how Tiled lays that picture into a box.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::super::Figure;
use super::super::figure::{Drafter, Form};
use super::super::solidity::{Role, collides};
use super::super::tile_tracing::{Ring, Stamp, TileTracer, plainest_form, snap_to_corners};
use super::form::shaping;
use super::properties::{Classes, class_of};
use super::tileset::{Tileset, collision_objects, sheet_of};
use crate::data::Data;
use crate::problem::Result;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map, a turn by 60°.
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

/// A global tile id without its flips.
pub(super) fn unflipped(gid: u32) -> u32 {
    gid & (TURN_120 - 1)
}

pub(super) struct Tile {
    pub set: Rc<Tileset>,
    /// Within its tileset.
    pub id: u32,
    pub gid: u32,
}

impl Tile {
    pub fn data(&self) -> &Data {
        self.set.tiles.get(&self.id).unwrap_or(&Data::Null)
    }

    /// Of its picture.
    pub fn size(&self) -> Size {
        let side = |keys: [&str; 2]| {
            keys.iter().find_map(|key| self.data().get(key).as_number().filter(|&side| side > 0.0))
        };
        Size::new(
            side(["width", "imagewidth"]).unwrap_or(self.set.tile_size.width),
            side(["height", "imageheight"]).unwrap_or(self.set.tile_size.height),
        )
    }

    /// What its own properties, or else those of its tileset, say about whether it collides.
    pub fn collides(&self, properties: &Data) -> Option<bool> {
        collides(properties).or(self.set.is_solid)
    }

    pub fn has_picture(&self) -> bool {
        self.set.sheet.is_some() || sheet_of(self.data(), "").is_some()
    }

    pub fn rectangle(&self) -> Form {
        Form::Rect(self.size().to_rect())
    }

    /// The outline of its picture, mapped by `place`. A blank tile has none, nor has one without a picture.
    /// `is_welded` says that the outline will be welded to its neighbours, which then decide where its edges
    /// end.
    pub fn traced(
        &self,
        place: Affine,
        is_welded: bool,
        tracer: &mut TileTracer,
        drafter: &mut Drafter,
    ) -> Result<Vec<Figure>> {
        let mut outlines = self.set.outlines.borrow_mut();
        let rings = match outlines.entry(self.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(self.trace(tracer)?),
        };
        let size = [self.size().width, self.size().height];
        let rings =
            if is_welded { rings.clone() } else { snap_to_corners(rings.clone(), size, tracer.tolerance()) };
        let mut figures = Vec::new();
        for ring in rings {
            figures.extend(drafter.draw(&plainest_form(ring), place)?);
        }
        Ok(figures)
    }

    fn trace(&self, tracer: &mut TileTracer) -> Result<Vec<Ring>> {
        let (own, size) =
            (self.data(), [self.size().width, self.size().height].map(|side| side.max(1.0) as u32));
        let (sheet, source) = match (sheet_of(own, &self.set.folder), &self.set.sheet) {
            (Some(sheet), _) => (sheet, [own.number_or("x", 0.0)?, own.number_or("y", 0.0)?]),
            (None, Some(sheet)) => {
                (sheet.clone(), self.set.corner_of(self.id, tracer.decode(sheet)?.size()[0]))
            }
            (None, None) => return Ok(Vec::new()),
        };
        let source = source.map(|at| i64::from(at as i32));
        tracer.trace(&sheet, &[Stamp { source, size, target: [0; 2], flips: [false; 2] }], size)
    }

    /// From the pixels of its picture to where they are drawn, flipped and turned, for this box.
    pub fn laid_into(&self, target: Rect, turns_by_sixths: bool) -> Affine {
        let size = self.size();
        let mut scale = Vec2::new(target.width() / size.width, target.height() / size.height);
        if self.set.keeps_aspect {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let mut centre =
            target.center().to_vec2() + Vec2::new(self.set.offset.x * scale.x, self.set.offset.y * scale.y);
        let has = |flag: u32| self.gid & flag != 0;
        let (mut flip_x, mut flip_y, mut degrees) = (has(FLIP_X), has(FLIP_Y), 0.0);
        if turns_by_sixths {
            degrees = 60.0 * f64::from(u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120)));
        } else if has(FLIP_DIAGONAL) {
            (flip_x, flip_y, degrees) = (flip_y, !flip_x, 90.0);
            // The bottom-left corner stays where it is.
            centre += Vec2::splat((target.height() - target.width()) / 2.0);
        }
        let signed = |scale: f64, is_flipped| if is_flipped { -scale } else { scale };
        Affine::translate(centre)
            * Affine::rotate(f64::to_radians(degrees))
            * Affine::scale_non_uniform(signed(scale.x, flip_x), signed(scale.y, flip_y))
            * Affine::translate(-size.to_vec2() / 2.0)
    }

    /// Its collision shapes, mapped from its picture by `place`. Each one's own properties amend `role`.
    pub fn collision(
        &self,
        place: Affine,
        role: Role,
        classes: &Classes,
        drafter: &mut Drafter,
    ) -> Result<BTreeMap<Role, Vec<Figure>>> {
        let projection = self.set.grid.map_or(Affine::IDENTITY, |grid| {
            Affine::translate((0.0, self.size().height - grid.tile.height)) * grid.objects()
        });
        let mut by_role = BTreeMap::<_, Vec<_>>::new();
        for object in collision_objects(self.data()) {
            drafter.bench.spend(1)?;
            let Some(form) = object.form()? else { continue };
            let own = Affine::translate((projection * object.position()?).to_vec2())
                * Affine::rotate(object.number("rotation")?.to_radians())
                * shaping(projection);
            let properties = classes.properties(&object.0, class_of(&object.0))?;
            let role = Role { sensor: role.sensor || collides(&properties) == Some(false), ..role };
            let role = role.with_properties(&properties);
            by_role.entry(role).or_default().extend(drafter.draw(&form, place * own)?);
        }
        by_role.retain(|_, figures| !figures.is_empty());
        Ok(by_role)
    }
}
