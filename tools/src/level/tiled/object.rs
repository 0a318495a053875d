//! Turns an object into an item, with what it takes from its template and its tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::super::backdrop::LayerContent;
use super::super::solidity::{Role, collides};
use super::super::{Figure, Item, Label, Placement};
use super::form::{Fields, shaping};
use super::projection::Orientation;
use super::properties::class_of;
use super::tile::Tile;
use super::tileset::{TilesetList, folder_of};
use super::{Layer, Reader, xml};
use crate::data::{Data, bad_field, read_linked};
use crate::problem::Result;

pub(super) struct Template {
    object: Data,
    tilesets: TilesetList,
}

impl Reader<'_> {
    pub(super) fn object_layer(&mut self, layer: &Layer) -> Result<LayerContent> {
        let mut items = Vec::new();
        for object in layer.data.get("objects").items() {
            items.extend(self.object(object, layer)?);
        }
        let to_cells =
            Affine::scale_non_uniform(1.0 / self.projection.tile.width, 1.0 / self.projection.tile.height);
        let solid = || {
            let is_plain = |at: &Placement| at.rotation.is_none() && at.one_way.is_none() && !at.sensor;
            items.iter().filter(move |item| is_plain(&item.options))
        };
        let in_cells = |item: &Item, rect: Rect| {
            to_cells.transform_rect_bbox(rect + Vec2::new(item.options.x, item.options.y))
        };
        let rectangle = |item: &Item| match item.shape {
            Figure::Rect { x, y, width, height } => {
                Some(in_cells(item, Rect::from_origin_size((x, y), (width, height))))
            }
            _ => None,
        };
        let polygon_bounds = |item: &Item| {
            let Figure::Polygon { points, .. } = &item.shape else { return None };
            let corners = points.iter().map(|&[x, y]| Rect::new(x, y, x, y));
            Some(in_cells(item, corners.reduce(|a, b| a.union(b))?))
        };
        let mut solid_share = 0.0;
        if self.is_orthogonal() {
            self.coverage.add_partial_cells(solid().filter_map(polygon_bounds));
            solid_share = self.coverage.add_layer(|| solid().filter_map(rectangle));
        }
        // An infinite map ends where its tiles do, so a lone floor fills it. Objects stand above such a
        // floor.
        let is_foreground = !items.is_empty() && !self.is_infinite;
        Ok(LayerContent {
            name: layer.name().into(),
            items,
            is_foreground,
            solid_share,
            may_be_backdrop: false,
        })
    }

    /// There are several only if a tile's collision shapes block in several ways.
    fn object(&mut self, object: &Data, layer: &Layer) -> Result<Vec<Item>> {
        let template = object.has("template").then(|| self.template(object.text("template"))).transpose()?;
        let base = template.as_ref().map_or(&Data::Null, |template| &template.object);
        let fields = Fields([object, base]);
        let gid = fields.owner("gid");
        let tilesets = template
            .as_ref()
            .filter(|_| !object.has("gid"))
            .map_or(&self.tilesets, |template| &template.tilesets);
        let tile = match if gid.has("gid") { gid.count("gid")? } else { 0 } {
            0 => None,
            gid => Some(self.tileset_cache.tile(tilesets, gid)?),
        };
        let owners = [object, base, tile.as_ref().map_or(&Data::Null, Tile::data)];
        let class = class_of(&owners);
        let properties = self.classes.properties(&owners, class)?;
        let own_mark = tile.as_ref().map_or_else(|| collides(&properties), |tile| tile.collides(&properties));
        let mark = if layer.is_solid == Some(false) { layer.is_solid } else { own_mark.or(layer.is_solid) };
        // What is no obstacle is still worth finding, so it stays as a sensor.
        let role = |is_obstacle: bool| {
            let sensor = layer.role.sensor || !is_obstacle || mark == Some(false);
            Role { sensor, ..layer.role }.with_properties(&properties)
        };

        let by_role = match (&tile, fields.form()?) {
            (Some(tile), _) => {
                let is_plain = !tile.set.has_collision && !tile.set.has_solid_tile;
                self.tile_object(tile, fields.size()?, role(true), role(mark.unwrap_or(is_plain)))?
            }
            (None, Some(form)) => {
                let place =
                    if fields.is_text() { Affine::IDENTITY } else { shaping(self.projection.objects()) };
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
            class: class.into(),
            id: object.get("id").as_number().map(Data::Number),
            layer: Some(layer.name().into()),
        };
        let at = self.projection.objects() * fields.position()? + layer.offset;
        let item = |(role, figures)| {
            let shape = Figure::joined(figures)?.unwrap_or_else(Figure::speck);
            self.budget.item(
                &label,
                shape,
                Placement::new(at, fields.number("rotation")?, role)?,
                &properties,
            )
        };
        by_role.into_iter().map(item).collect()
    }

    /// The tile's collision shapes take `role`. If it has none, its picture takes `picture_role`.
    fn tile_object(
        &mut self,
        tile: &Tile,
        given: Size,
        role: Role,
        picture_role: Role,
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
        let mut by_role = tile.collision(place, role, self.classes, &mut self.drafter)?;
        if by_role.is_empty() {
            let mut figures = self.traced(tile, place, false)?;
            if figures.is_empty() {
                figures = self.drafter.draw(&tile.rectangle(), place)?;
            }
            by_role.insert(picture_role, figures);
        }
        Ok(by_role)
    }

    fn template(&mut self, path: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(path) {
            let template = read_linked(self.files, path, |bytes| {
                let file = xml::parse(bytes)?;
                let tilesets =
                    if file.has("tileset") { std::slice::from_ref(file.get("tileset")) } else { &[] };
                let object = file
                    .has("object")
                    .then(|| file.get("object").clone())
                    .ok_or_else(|| bad_field("object"))?;
                Ok(Template { object, tilesets: TilesetList::new(tilesets, folder_of(path), self.classes)? })
            })?;
            self.templates.insert(path.into(), Rc::new(template));
        }
        Ok(self.templates[path].clone())
    }
}
