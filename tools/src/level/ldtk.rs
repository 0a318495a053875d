//! LDtk projects and their separate level files.

use std::collections::{BTreeMap, HashMap};

use kurbo::{Affine, Point, Rect, Vec2};

use super::figure::{Drafter, Form};
use super::{Allowance, Figure, Item, Label, Level, LevelOptions, Levels, Picker, Placement, Role, Tiles};
use crate::data::{Data, Files, bad_field, read_linked, text_of};
use crate::problem::{Problem, Result, note};

pub fn from_ldtk(bytes: &[u8], files: Files, options: &LevelOptions) -> Result<Levels> {
    let project = Data::from_json(text_of(bytes)?)?;
    let definitions = |kind| {
        let all = project.get("defs").get(kind).items().iter();
        all.filter_map(|definition| Some((definition.get("uid").as_count()?, definition))).collect()
    };
    let mut reader = Reader {
        layers: definitions("layers"),
        entities: definitions("entities"),
        picker: Picker::new(options),
        drafter: Drafter::new(options.tolerance),
        allowance: Allowance::default(),
    };
    let worlds = project.get("worlds").items();
    let mut levels = Vec::new();
    for world in std::iter::once(&project).chain(worlds) {
        // A level's own file has no list of levels.
        let is_level = world.has("layerInstances");
        for level in if is_level { std::slice::from_ref(world) } else { world.get("levels").items() } {
            let own_name = level.text("identifier");
            // Names are unique only within a world.
            let name = if worlds.len() > 1 {
                format!("{}/{own_name}", world.text("identifier"))
            } else {
                own_name.into()
            };
            let items = if level.has("layerInstances") {
                reader.level(level)
            } else {
                let path =
                    level.get("externalRelPath").as_text().ok_or_else(|| bad_field("layerInstances"))?;
                read_linked(files, path, |bytes| reader.level(&Data::from_json(text_of(bytes)?)?))
            };
            levels.push(Level {
                items: items.map_err(|problem| problem.within("inLevel", &name))?,
                name: Some(name),
            });
        }
    }
    if levels.is_empty() {
        return Err(Problem::file(note!("noLevels")));
    }
    let mut warnings = Vec::new();
    reader.picker.finish(&mut warnings)?;
    Ok(Levels { levels, warnings })
}

/// By their `uid`.
type Definitions<'a> = HashMap<u32, &'a Data>;

fn definition<'a>(definitions: &Definitions<'a>, uid: &Data) -> &'a Data {
    uid.as_count().and_then(|uid| definitions.get(&uid).copied()).unwrap_or(&Data::Null)
}

struct Reader<'a> {
    layers: Definitions<'a>,
    entities: Definitions<'a>,
    picker: Picker<'a>,
    drafter: Drafter,
    allowance: Allowance,
}

impl Reader<'_> {
    fn level(&mut self, level: &Data) -> Result<Vec<Item>> {
        let Data::List(layers) = level.get("layerInstances") else { return Err(bad_field("layerInstances")) };
        let mut items = Vec::new();
        for layer in layers {
            items.extend(
                self.layer(layer).map_err(|problem| problem.within("inLayer", layer.text("__identifier")))?,
            );
        }
        Ok(items)
    }

    fn layer(&mut self, layer: &Data) -> Result<Vec<Item>> {
        let (name, kind) = (layer.text("__identifier"), layer.text("__type"));
        // Layers of pictures are decoration, unless they are asked for.
        if !(self.picker.names(name) || self.picker.takes_all() && matches!(kind, "IntGrid" | "Entities")) {
            return Ok(Vec::new());
        }
        let offset =
            Vec2::new(layer.number_or("__pxTotalOffsetX", 0.0)?, layer.number_or("__pxTotalOffsetY", 0.0)?);
        if kind != "Entities" {
            return self.grid(layer, offset);
        }
        let entities = layer.get("entityInstances").items().iter();
        entities.map(|entity| self.entity(entity, name, offset)).collect()
    }

    fn grid(&mut self, layer: &Data, offset: Vec2) -> Result<Vec<Item>> {
        let (columns, rows, side) =
            (layer.count("__cWid")?, layer.count("__cHei")?, layer.number("__gridSize")?);
        let count = self.allowance.take_cells(columns.into(), rows.into())?;
        let cells = if layer.text("__type") == "IntGrid" {
            let values =
                layer.get("intGridCsv").items().iter().map(Data::as_count).collect::<Option<Vec<_>>>();
            values.filter(|values| values.len() == count).ok_or_else(|| bad_field("intGridCsv"))?
        } else {
            let mut cells = vec![0; count];
            for tile in ["gridTiles", "autoLayerTiles"].into_iter().flat_map(|key| layer.get(key).items()) {
                let [column, row] = tile.numbers("px")?.map(|pixels: f64| (pixels / side).floor());
                if (0.0..columns.into()).contains(&column) && (0.0..rows.into()).contains(&row) {
                    cells[row as usize * columns as usize + column as usize] =
                        tile.count("t")?.saturating_add(1);
                }
            }
            cells
        };

        // A grid has no properties, so the names of its values say what they are.
        let values = definition(&self.layers, layer.get("layerDefUid")).get("intGridValues").items().iter();
        let roles: HashMap<_, _> = values
            .map(|value| {
                (value.get("value").as_count(), Role::default().with(value.text("identifier"), true))
            })
            .collect();
        let mut by_role = BTreeMap::new();
        for (index, &value) in cells.iter().enumerate().filter(|(_, value)| **value != 0) {
            let role = roles.get(&Some(value)).copied().unwrap_or_default();
            by_role.entry(role).or_insert_with(|| vec![0; count])[index] = value;
        }
        let label = Label { name: layer.text("__identifier").into(), ..Label::default() };
        let (columns, rows) = (columns as usize, rows as usize);
        let item = |(role, cells)| {
            let tiles =
                Tiles { columns, rows, tile_width: side, tile_height: side, cells, shapes: BTreeMap::new() };
            let options = Placement::new(offset.to_point(), 0.0, role)?;
            self.allowance.item(&label, Figure::tiles(tiles)?, options, &Data::Map(Vec::new()))
        };
        by_role.into_iter().map(item).collect()
    }

    fn entity(&mut self, entity: &Data, layer: &str, offset: Vec2) -> Result<Item> {
        let ([x, y], [across, down]) = (entity.numbers("px")?, entity.numbers("__pivot")?);
        let (width, height) = (entity.number("width")?, entity.number("height")?);
        let bounds = Rect::from_origin_size((-across * width, -down * height), (width, height));
        let is_round = definition(&self.entities, entity.get("defUid")).text("renderMode") == "Ellipse";
        let form = if is_round { Form::Ellipse(bounds) } else { Form::Rect(bounds) };
        let shape =
            Figure::joined(self.drafter.draw(&form, Affine::IDENTITY)?)?.unwrap_or_else(Figure::speck);

        let fields = entity.get("fieldInstances").items().iter();
        let properties = Data::Map(
            fields.map(|field| (field.text("__identifier").into(), field.get("__value").clone())).collect(),
        );
        let tags = entity.get("__tags").items().iter().filter_map(Data::as_text);
        let role = tags.fold(Role::default(), |role, tag| role.with(tag, true)).with_properties(&properties);
        let name = entity.text("__identifier");
        let id = entity.get("iid").as_text().map(|id| Data::Text(id.into()));
        let label = Label { name: name.into(), class: name.into(), id, layer: Some(layer.into()) };
        self.allowance.item(&label, shape, Placement::new(Point::new(x, y) + offset, 0.0, role)?, &properties)
    }
}
