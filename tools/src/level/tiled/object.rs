//! Turns an object into an item, with what it takes from its template and its tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{Rect, Size};

use super::super::{Figure, Item, Label, Placement, Role};
use super::form::{Fields, shaping};
use super::projection::Orientation;
use super::properties::{class, properties};
use super::tileset::{Shelf, Tile};
use super::{Layer, Reader, xml};
use crate::data::{Data, bad_field, read_linked};
use crate::problem::Result;

pub(super) struct Template {
    object: Data,
    shelf: Shelf,
}

impl Reader<'_> {
    /// There are several only if a tile's collision shapes block in several ways.
    pub(super) fn object(&mut self, object: &Data, layer: &Layer) -> Result<Vec<Item>> {
        let template = object.has("template").then(|| self.template(object.text("template"))).transpose()?;
        let base = template.as_ref().map_or(&Data::Null, |template| &template.object);
        let fields = Fields([object, base]);
        let gid = fields.owner("gid");
        let shelf =
            template.as_ref().filter(|_| !object.has("gid")).map_or(&self.shelf, |template| &template.shelf);
        let tile = match if gid.has("gid") { gid.count("gid")? } else { 0 } {
            0 => None,
            gid => Some(self.library.tile(shelf, gid)?),
        };
        let owners = [object, base, tile.as_ref().map_or(&Data::Null, Tile::data)];
        let properties = properties(&owners);
        // What is no obstacle is still worth finding, so it stays as a sensor.
        let role = |is_obstacle: bool| {
            Role { sensor: layer.role.sensor || !is_obstacle, ..layer.role }.with_properties(&properties)
        };

        let by_role = match (&tile, fields.form()?) {
            (Some(tile), _) => self.tile_object(tile, fields.size()?, role)?,
            (None, Some(form)) => {
                let place = if fields.is_text() {
                    kurbo::Affine::IDENTITY
                } else {
                    shaping(self.projection.objects())
                };
                BTreeMap::from([(role(!fields.is_text()), self.drafter.draw(&form, place)?)])
            }
            (None, None) => BTreeMap::from([(role(false), Vec::new())]),
        };

        let label = Label {
            name: [object, base]
                .map(|owner| owner.text("name"))
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or_default()
                .into(),
            class: class(&owners),
            id: object.get("id").as_number().map(Data::Number),
            layer: Some(layer.data.text("name").into()),
        };
        let at = self.projection.objects() * fields.position()? + layer.offset;
        let item = |(role, figures)| {
            let shape = Figure::joined(figures)?.unwrap_or_else(Figure::speck);
            self.allowance.item(
                &label,
                shape,
                Placement::new(at, fields.number("rotation")?, role)?,
                &properties,
            )
        };
        by_role.into_iter().map(item).collect()
    }

    fn tile_object(
        &mut self,
        tile: &Tile,
        given: Size,
        role: impl Fn(bool) -> Role,
    ) -> Result<BTreeMap<Role, Vec<Figure>>> {
        let or_own = |given: f64, own| if given == 0.0 { own } else { given };
        let size =
            Size::new(or_own(given.width, tile.size().width), or_own(given.height, tile.size().height));
        let alignment = match tile.set.alignment.as_str() {
            "" | "unspecified" if matches!(self.projection.orientation, Orientation::Isometric { .. }) => {
                "bottom"
            }
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let share = |start, end| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let corner = (-size.width * share("left", "right"), -size.height * share("top", "bottom"));
        let place = tile.laid_into(Rect::from_origin_size(corner, size), self.projection.turns_by_sixths());
        let mut by_role = tile.collision(place, role(true), &mut self.drafter)?;
        if by_role.is_empty() {
            by_role.insert(role(tile.fills_by_default()), self.drafter.draw(&tile.picture(), place)?);
        }
        Ok(by_role)
    }

    fn template(&mut self, path: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(path) {
            let template = read_linked(self.files, path, |bytes| {
                let file = xml::parse(bytes)?;
                let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
                let tilesets =
                    if file.has("tileset") { std::slice::from_ref(file.get("tileset")) } else { &[] };
                let object = file
                    .has("object")
                    .then(|| file.get("object").clone())
                    .ok_or_else(|| bad_field("object"))?;
                Ok(Template { object, shelf: Shelf::new(tilesets, folder)? })
            })?;
            self.templates.insert(path.into(), Rc::new(template));
        }
        Ok(self.templates[path].clone())
    }
}
