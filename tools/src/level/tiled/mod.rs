//! Tiled maps, as XML or JSON, in the pixels where Tiled shows them.

mod cells;
mod form;
mod object;
mod projection;
mod properties;
mod tile_layer;
mod tileset;
mod xml;

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Affine, Vec2};

use super::figure::Drafter;
use super::{Allowance, Figure, Item, Level, LevelOptions, Levels, Picker, Role};
use crate::data::{Data, Files};
use crate::problem::{Result, note};
use object::Template;
use projection::Projection;
use properties::properties;
use tileset::{Library, Shelf};

pub fn from_tiled(bytes: &[u8], files: Files, options: &LevelOptions) -> Result<Levels> {
    let map = xml::parse(bytes)?;
    let (projection, is_infinite) = (Projection::of(&map)?, map.get("infinite").is_true());
    let mut picker = Picker::new(options);
    let mut layers = Vec::new();
    let root = Layer { data: &map, offset: Vec2::ZERO, role: Role::default() };
    root.gather(picker.takes_all(), &mut picker, &mut layers)?;
    let (mut warnings, takes_all) = (Vec::new(), picker.takes_all());
    picker.finish(&mut warnings)?;

    let mut stored = Allowance::default();
    for layer in layers.iter().filter(|layer| layer.has_tiles()) {
        layer.naming(cells::reserve(layer.data, is_infinite, &mut stored))?;
    }
    let mut drafter = Drafter::new(options.tolerance);
    let mut reader = Reader {
        files,
        projection,
        is_infinite,
        cell: drafter.draw(&projection.cell(), Affine::IDENTITY)?,
        shelf: Shelf::new(map.get("tilesets").items(), "")?,
        library: Library::new(files),
        templates: HashMap::new(),
        drafter,
        allowance: Allowance::default(),
    };
    let mut items = Vec::new();
    for layer in &layers {
        let found = layer.naming(reader.layer(layer))?;
        if found.is_empty() && layer.has_tiles() && !takes_all {
            warnings.push(note!("noSolidTiles", name = layer.data.text("name")));
        }
        items.extend(found);
    }
    Ok(Levels { levels: vec![Level { name: None, items }], warnings })
}

/// With what it takes from the groups round it.
struct Layer<'a> {
    data: &'a Data,
    offset: Vec2,
    role: Role,
}

impl<'a> Layer<'a> {
    /// Lists the picked layers inside this one, from the bottom up. Hidden ones count: collision often is.
    fn gather(&self, is_picked: bool, picker: &mut Picker, found: &mut Vec<Layer<'a>>) -> Result<()> {
        for data in self.data.get("layers").items() {
            let is_picked = picker.names(data.text("name")) || is_picked;
            let offset =
                self.offset + Vec2::new(data.number_or("offsetx", 0.0)?, data.number_or("offsety", 0.0)?);
            let layer = Layer { data, offset, role: self.role.with_properties(&properties(&[data])) };
            layer.gather(is_picked, picker, found)?;
            found.extend(is_picked.then_some(layer));
        }
        Ok(())
    }

    fn has_tiles(&self) -> bool {
        self.data.text("type") == "tilelayer"
    }

    fn naming<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|problem| problem.within("inLayer", self.data.text("name")))
    }
}

struct Reader<'a> {
    files: Files<'a>,
    projection: Projection,
    is_infinite: bool,
    /// A full cell.
    cell: Vec<Figure>,
    shelf: Shelf,
    library: Library<'a>,
    templates: HashMap<String, Rc<Template>>,
    drafter: Drafter,
    allowance: Allowance,
}

impl Reader<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<Vec<Item>> {
        if layer.has_tiles() {
            return self.tile_layer(layer);
        }
        let mut items = Vec::new();
        for object in layer.data.get("objects").items() {
            items.extend(self.object(object, layer)?);
        }
        Ok(items)
    }
}
