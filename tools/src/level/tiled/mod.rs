//! Tiled maps, as XML or JSON, in the pixels where Tiled shows them.

mod cells;
mod form;
mod layers;
mod object;
mod projection;
mod properties;
mod tile;
mod tile_layer;
mod tileset;
mod xml;

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Affine, Rect};

use super::backdrop::{Coverage, LayerContent, LayerOrder, without_backdrops};
use super::figure::Drafter;
use super::tile_tracing::TileTracer;
use super::{Budget, Figure, LayerFilter, Level, LevelOptions, Levels};
use crate::data::{Data, Files, read_linked};
use crate::problem::{Note, Result, note};
use cells::Chunk;
use layers::Layer;
use object::Template;
use projection::Projection;
use properties::Classes;
use tileset::{TilesetCache, TilesetList};

pub fn from_tiled(bytes: &[u8], files: Files, options: &LevelOptions) -> Result<Levels> {
    let map = xml::parse(bytes)?;
    let (projection, is_infinite) = (Projection::of(&map)?, map.get("infinite").is_true());
    let project = options.project.as_deref().map(|path| read_linked(files, path, Classes::from_project));
    let classes = project.transpose()?.unwrap_or_default();
    let (mut warnings, mut left_out) = (Vec::new(), Vec::new());
    let mut filter = LayerFilter::new(options);
    let mut layers = layers::picked(&map, &classes, &mut filter)?;
    let takes_all = filter.takes_all();
    filter.finish(&mut warnings)?;
    if takes_all {
        layers::drop_decoration(&mut layers, &mut warnings, &mut left_out);
    }

    let chunks = unpack_layers(&layers, is_infinite)?;
    let mut drafter = Drafter::new(options.tolerance);
    let mut reader = Reader {
        files,
        classes: &classes,
        projection,
        is_infinite,
        takes_all,
        has_solid_layer: takes_all && layers.iter().any(|layer| layer.is_solid == Some(true)),
        cell: drafter.draw(&projection.cell(), Affine::IDENTITY)?,
        tilesets: TilesetList::new(map.get("tilesets").items(), "", &classes)?,
        tileset_cache: TilesetCache::new(files, &classes),
        templates: HashMap::new(),
        tracer: options.trace_tiles.map(|tracing| TileTracer::new(files, tracing)),
        coverage: Coverage::new(map_bounds(&map, is_infinite, &chunks)),
        shapeless_tiles: Vec::new(),
        drafter,
        budget: Budget::default(),
    };
    let mut contents = Vec::new();
    for (layer, chunks) in layers.iter().zip(chunks) {
        let content = layer.naming(reader.layer(layer, &chunks))?;
        if content.items.is_empty() && layer.has_tiles() {
            let notes = if takes_all { &mut left_out } else { &mut warnings };
            notes.push(note!("noSolidTiles", name = layer.name()));
        }
        contents.push(content);
    }
    warnings.extend(reader.shapeless_tiles_warning());
    let items = without_backdrops(
        contents,
        LayerOrder::BottomFirst,
        &reader.coverage,
        note!("markWallsInTiled"),
        &mut warnings,
    );
    Ok(Levels { levels: vec![Level { name: None, origin: None, items, left_out }], warnings })
}

/// The cells of each layer. An object layer has none.
fn unpack_layers(layers: &[Layer], is_infinite: bool) -> Result<Vec<Vec<Chunk>>> {
    let mut stored = Budget::default();
    for layer in layers.iter().filter(|layer| layer.has_tiles()) {
        layer.naming(cells::reserve(layer.data, is_infinite, &mut stored))?;
    }
    let unpack = |layer: &Layer| {
        if layer.has_tiles() { layer.naming(cells::unpack(layer.data, is_infinite)) } else { Ok(Vec::new()) }
    };
    layers.iter().map(unpack).collect()
}

/// In cells. An infinite map ends where its tiles do.
fn map_bounds(map: &Data, is_infinite: bool, layers: &[Vec<Chunk>]) -> Rect {
    if is_infinite {
        let cells = layers.iter().flatten().flat_map(Chunk::tiles);
        let squares = cells.map(|([x, y], _)| Rect::from_origin_size((x as f64, y as f64), (1.0, 1.0)));
        return squares.reduce(|a, b| a.union(b)).unwrap_or_default();
    }
    let [columns, rows] = ["width", "height"].map(|key| map.count(key).unwrap_or_default().into());
    Rect::new(0.0, 0.0, columns, rows)
}

struct Reader<'a> {
    files: Files<'a>,
    classes: &'a Classes,
    projection: Projection,
    is_infinite: bool,
    /// The caller has named no layers.
    takes_all: bool,
    /// The maker has marked some layer as solid, which makes the unmarked ones decoration.
    has_solid_layer: bool,
    /// A full cell.
    cell: Vec<Figure>,
    tilesets: TilesetList,
    tileset_cache: TilesetCache<'a>,
    templates: HashMap<String, Rc<Template>>,
    tracer: Option<TileTracer<'a>>,
    coverage: Coverage,
    /// By layer, how many cells were left empty only because other tiles of their tileset have collision
    /// shapes.
    shapeless_tiles: Vec<(String, usize)>,
    drafter: Drafter,
    budget: Budget,
}

impl Reader<'_> {
    fn layer(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<LayerContent> {
        if layer.has_tiles() { self.tile_layer(layer, chunks) } else { self.object_layer(layer) }
    }

    fn shapeless_tiles_warning(&self) -> Option<Note> {
        let count: usize = self.shapeless_tiles.iter().map(|(_, count)| count).sum();
        let names: Vec<_> = self.shapeless_tiles.iter().map(|(name, _)| name.as_str()).collect();
        (count > 0).then(|| note!("shapelessTiles", count, names = names.join(", ")))
    }
}
