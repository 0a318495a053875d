//! LDtk projects and their separate level files.

mod grid;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kurbo::{Affine, Point, Rect, Vec2};

use super::backdrop::{Coverage, LayerContent, LayerOrder, without_backdrops};
use super::figure::{Drafter, Form};
use super::solidity::{Role, collides};
use super::tile_tracing::TileTracer;
use super::{
    Budget, Figure, Item, Label, LayerFilter, Level, LevelOptions, Levels, Placement, TileInfo, Vector,
};
use crate::data::{Data, Files, bad_field, read_linked, text_of};
use crate::problem::{Note, Problem, Result, note};

pub fn from_ldtk(bytes: &[u8], files: Files, options: &LevelOptions) -> Result<Levels> {
    let project = Data::from_json(text_of(bytes)?)?;
    let definitions = |kind| {
        let all = project.get("defs").get(kind).items().iter();
        all.filter_map(|definition| Some((definition.get("uid").as_count()?, definition))).collect()
    };
    let mut reader = Reader {
        layers: definitions("layers"),
        entities: definitions("entities"),
        tilesets: definitions("tilesets"),
        tileset_infos: HashMap::new(),
        filter: LayerFilter::new(options),
        parallax_layers: BTreeSet::new(),
        tracer: options.trace_tiles.map(|tracing| TileTracer::new(files, tracing)),
        drafter: Drafter::new(options.tolerance),
        budget: Budget::default(),
    };
    let worlds = project.get("worlds").items();
    let (mut levels, mut warnings) = (Vec::new(), Vec::new());
    for world in std::iter::once(&project).chain(worlds) {
        // A level's own file has no list of levels.
        let is_level = world.has("layerInstances");
        let listed = if is_level { std::slice::from_ref(world) } else { world.get("levels").items() };
        for (level, origin) in listed.iter().zip(origins(listed, world.text("worldLayout"))) {
            let own_name = level.text("identifier");
            // Names are unique only within a world.
            let name = if worlds.len() > 1 {
                format!("{}/{own_name}", world.text("identifier"))
            } else {
                own_name.into()
            };
            let mut own_warnings = Vec::new();
            let read = if level.has("layerInstances") {
                reader.level(level, &mut own_warnings)
            } else {
                let path =
                    level.get("externalRelPath").as_text().ok_or_else(|| bad_field("layerInstances"))?;
                read_linked(files, path, |bytes| {
                    reader.level(&Data::from_json(text_of(bytes)?)?, &mut own_warnings)
                })
            };
            let (items, left_out) = read.map_err(|problem| problem.within("inLevel", &name))?;
            warnings
                .extend(own_warnings.into_iter().map(|cause| note!("inLevel", name = name.as_str(), cause)));
            levels.push(Level { name: Some(name), origin, left_out, items });
        }
    }
    if levels.is_empty() {
        return Err(Problem::file(note!("noLevels")));
    }
    warnings.extend(reader.parallax_layers.into_iter().map(|name| note!("parallaxLeftOut", name)));
    reader.filter.finish(&mut warnings)?;
    Ok(Levels { levels, warnings })
}

/// Where a world puts each of its levels. A linear world records no places, so its levels are laid end to
/// end.
fn origins(levels: &[Data], layout: &str) -> Vec<Option<Vector>> {
    let mut end = 0.0;
    let origin = |level: &Data| {
        let number = |key| level.get(key).as_number();
        let mut advance = |key| {
            let start = end;
            end += number(key).unwrap_or_default();
            start
        };
        match layout {
            "LinearHorizontal" => Some(Vector { x: advance("pxWid"), y: 0.0 }),
            "LinearVertical" => Some(Vector { x: 0.0, y: advance("pxHei") }),
            _ => {
                let (x, y) = number("worldX").zip(number("worldY"))?;
                // A level file of a linear world, read without its project, has -1 for both.
                (!layout.is_empty() || [x, y] != [-1.0; 2]).then_some(Vector { x, y })
            }
        }
    };
    levels.iter().map(origin).collect()
}

/// Layers may differ in their grids, so coverage is recorded on the finest. Also returns its cell's size in
/// pixels.
fn coverage_of(layers: &[Data]) -> (Coverage, f64) {
    let grid_of = |layer: &Data| {
        let [columns, rows] = ["__cWid", "__cHei"].map(|key| layer.get(key).as_count());
        Some((layer.get("__gridSize").as_count()?.max(1), columns?, rows?))
    };
    let grids = layers.iter().filter(|layer| layer.text("__type") != "Entities").filter_map(grid_of);
    let (side, columns, rows) = grids.min().unwrap_or((1, 0, 0));
    (Coverage::new(Rect::new(0.0, 0.0, columns.into(), rows.into())), side.into())
}

/// By their `uid`.
type Definitions<'a> = HashMap<u32, &'a Data>;

fn definition<'a>(definitions: &Definitions<'a>, uid: &Data) -> &'a Data {
    uid.as_count().and_then(|uid| definitions.get(&uid).copied()).unwrap_or(&Data::Null)
}

struct Reader<'a> {
    layers: Definitions<'a>,
    entities: Definitions<'a>,
    tilesets: Definitions<'a>,
    /// By the `uid` of each tileset that has been used, what it says of its tiles.
    tileset_infos: HashMap<Option<u32>, BTreeMap<u32, TileInfo>>,
    filter: LayerFilter<'a>,
    /// The layers that were left out for their parallax. Every level has them, so each is reported once.
    parallax_layers: BTreeSet<String>,
    tracer: Option<TileTracer<'a>>,
    drafter: Drafter,
    budget: Budget,
}

impl Reader<'_> {
    /// Returns its items, and notes on the layers of pictures that were left out.
    fn level(&mut self, level: &Data, warnings: &mut Vec<Note>) -> Result<(Vec<Item>, Vec<Note>)> {
        let Data::List(layers) = level.get("layerInstances") else { return Err(bad_field("layerInstances")) };
        let (mut coverage, coverage_cell) = coverage_of(layers);
        let (mut contents, mut decoration) = (Vec::new(), Vec::new());
        for layer in layers {
            let name = layer.text("__identifier");
            let is_named = self.filter.names(name);
            if !is_named && !self.filter.takes_all() {
                continue;
            }
            let is_picture_layer = !matches!(layer.text("__type"), "IntGrid" | "Entities");
            if !is_named && self.has_parallax(layer) {
                if is_picture_layer {
                    decoration.push(name);
                } else {
                    self.parallax_layers.insert(name.into());
                }
                continue;
            }
            let content = self.layer(layer, is_named, &mut coverage, coverage_cell);
            let content = content.map_err(|problem| problem.within("inLayer", name))?;
            decoration.extend((is_picture_layer && !is_named && content.items.is_empty()).then_some(name));
            contents.push(content);
        }
        let left_out =
            (!decoration.is_empty()).then(|| note!("picturesLeftOut", names = decoration.join(", ")));
        Ok((
            without_backdrops(contents, LayerOrder::TopFirst, &coverage, note!("markWallsInLdtk"), warnings),
            Vec::from_iter(left_out),
        ))
    }

    fn has_parallax(&self, layer: &Data) -> bool {
        let definition = definition(&self.layers, layer.get("layerDefUid"));
        let factors = ["parallaxFactorX", "parallaxFactorY"].map(|key| definition.get(key).as_number());
        factors.into_iter().flatten().any(|factor| factor != 0.0)
    }

    fn layer(
        &mut self,
        layer: &Data,
        is_named: bool,
        coverage: &mut Coverage,
        coverage_cell: f64,
    ) -> Result<LayerContent> {
        let name = layer.text("__identifier");
        let offset =
            Vec2::new(layer.number_or("__pxTotalOffsetX", 0.0)?, layer.number_or("__pxTotalOffsetY", 0.0)?);
        if layer.text("__type") != "Entities" {
            return self.grid_layer(layer, offset, is_named, coverage, coverage_cell);
        }
        let entities = layer.get("entityInstances").items().iter();
        let items: Vec<_> =
            entities.map(|entity| self.entity(entity, name, offset)).collect::<Result<_>>()?;
        Ok(LayerContent {
            name: name.into(),
            is_foreground: !items.is_empty(),
            items,
            solid_share: 0.0,
            may_be_backdrop: false,
        })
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
        let untagged = Role { sensor: collides(&properties) == Some(false), one_way: false };
        let role = tags.fold(untagged, |role, tag| role.with(tag, true)).with_properties(&properties);
        let name = entity.text("__identifier");
        let id = entity.get("iid").as_text().map(|id| Data::Text(id.into()));
        let label = Label { name: name.into(), class: name.into(), id, layer: Some(layer.into()) };
        self.budget.item(&label, shape, Placement::new(Point::new(x, y) + offset, 0.0, role)?, &properties)
    }
}
