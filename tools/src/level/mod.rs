//! Levels: the layers and objects of a map, each as a shape and the options that place it.

mod backdrop;
mod figure;
mod ldtk;
mod solidity;
mod tile_tracing;
mod tiled;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::data::Data;
use super::problem::{Note, Problem, Result, note};
use super::trace::TraceOptions;
pub(crate) use figure::{Figure, Tiles};
use hitpoly::limits::{MAX_CELLS, MAX_COORDINATE};
pub use ldtk::from_ldtk;
use solidity::Role;
pub use tiled::from_tiled;

/// Over all the layers of a file, as they are stored and again as they are written.
const MAX_FILE_CELLS: u64 = 2 * MAX_CELLS as u64;
/// Templates and tiles lend their properties to every object that uses them.
const MAX_PROPERTY_BYTES: usize = 200 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelOptions {
    /// The names of the layers to read. Otherwise all are read but those that are plainly decoration.
    pub layers: Option<Vec<String>>,
    pub tolerance: f64,
    /// How to trace the pictures of tiles that have no collision shape. Otherwise no picture is opened.
    pub trace_tiles: Option<TraceOptions>,
    /// The path of Tiled's project file, from the map's folder.
    pub project: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Levels {
    pub levels: Vec<Level>,
    pub warnings: Vec<Note>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// A Tiled map has none, and is named after its file.
    pub name: Option<String>,
    /// Where an LDtk world puts the level's top-left corner.
    pub(crate) origin: Option<Vector>,
    /// The layers that gave nothing, as their maker would expect. Those that may surprise are warnings.
    pub left_out: Vec<Note>,
    /// JavaScript fetches these apart, as JSON.
    #[serde(skip)]
    pub items: Vec<Item>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    #[serde(flatten)]
    pub(crate) label: Label,
    pub(crate) shape: Figure,
    pub(crate) options: Placement,
    pub(crate) properties: Data,
    /// Of a tile layer, by the ids in its cells.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    tiles: BTreeMap<u32, TileInfo>,
}

/// What the map says of one kind of tile, besides its shape.
#[derive(Clone, Debug, Serialize)]
struct TileInfo {
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    class: String,
    properties: Data,
}

impl TileInfo {
    fn is_empty(&self) -> bool {
        self.name.is_empty() && self.class.is_empty() && self.properties.entries().is_empty()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Label {
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    class: String,
    /// Of an object, so that properties can refer to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Data>,
    /// That an object is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<String>,
}

/// The options of `world.add`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Placement {
    pub x: f64,
    pub y: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_way: Option<Vector>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sensor: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Vector {
    x: f64,
    y: f64,
}

impl Placement {
    fn new(at: kurbo::Point, degrees: f64, role: Role) -> Result<Self> {
        if let Some(value) =
            [at.x, at.y, degrees].into_iter().find(|value| !(0.0..=MAX_COORDINATE).contains(&value.abs()))
        {
            return Err(Problem::limit(note!("outOfRange", value)));
        }
        let [x, y] = figure::tidy(at);
        let rotation = (degrees != 0.0).then(|| degrees.to_radians());
        // `oneWay` turns with its shape, so the turn is undone to leave it pointing up.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let [up_x, up_y] = figure::tidy(kurbo::Point::new(-sin, -cos));
        let one_way = role.one_way.then_some(Vector { x: up_x, y: up_y });
        Ok(Self { x, y, rotation, one_way, sensor: role.sensor })
    }
}

/// Picks layers by name, and remembers the names that it has met.
struct LayerFilter<'a> {
    wanted: Option<&'a [String]>,
    met: BTreeSet<String>,
}

impl<'a> LayerFilter<'a> {
    fn new(options: &'a LevelOptions) -> Self {
        Self { wanted: options.layers.as_deref(), met: BTreeSet::new() }
    }

    fn takes_all(&self) -> bool {
        self.wanted.is_none()
    }

    fn names(&mut self, layer: &str) -> bool {
        self.met.insert(layer.into());
        self.wanted.is_some_and(|wanted| wanted.iter().any(|name| name == layer))
    }

    /// A name that matches nothing is likely to be a slip.
    fn finish(self, warnings: &mut Vec<Note>) -> Result<()> {
        let wanted = self.wanted.unwrap_or_default();
        let missing: Vec<_> = wanted.iter().filter(|name| !self.met.contains(*name)).cloned().collect();
        if missing.is_empty() {
            return Ok(());
        }
        let layers = Vec::from_iter(self.met).join(", ");
        let note = note!("noSuchLayer", names = missing.join(", "), layers);
        if missing.len() == wanted.len() {
            return Err(Problem::argument(note));
        }
        warnings.push(note);
        Ok(())
    }
}

/// Bounds what one file can swell to.
#[derive(Default)]
struct Budget {
    cells: u64,
    property_bytes: usize,
}

impl Budget {
    /// Returns how many cells that is.
    fn take_cells(&mut self, columns: u64, rows: u64) -> Result<usize> {
        let count = columns.saturating_mul(rows);
        self.cells = self.cells.saturating_add(count);
        if count > MAX_CELLS as u64 {
            Err(Problem::limit(note!("layerTooLarge", columns, rows)))
        } else if self.cells > MAX_FILE_CELLS {
            Err(Problem::limit(note!("mapTooLarge")))
        } else {
            Ok(count as usize)
        }
    }

    fn item(&mut self, label: &Label, shape: Figure, options: Placement, properties: &Data) -> Result<Item> {
        self.take_bytes(
            properties.weight()
                + label.id.as_ref().map_or(0, Data::weight)
                + [&label.name, &label.class].into_iter().chain(&label.layer).map(String::len).sum::<usize>(),
        )?;
        Ok(Item {
            label: label.clone(),
            shape,
            options,
            properties: properties.clone(),
            tiles: BTreeMap::new(),
        })
    }

    /// `item`, with the information on those of its tiles that have any.
    fn with_tiles(&mut self, mut item: Item, info_of: impl Fn(u32) -> Option<TileInfo>) -> Result<Item> {
        let Figure::Tiles(tiles) = &item.shape else { return Ok(item) };
        let mut ids = BTreeSet::new();
        for &id in tiles.cells.iter().filter(|&&id| id != 0 && ids.insert(id)) {
            let Some(info) = info_of(id).filter(|info| !info.is_empty()) else { continue };
            self.take_bytes(info.properties.weight() + info.name.len() + info.class.len())?;
            item.tiles.insert(id, info);
        }
        Ok(item)
    }

    fn take_bytes(&mut self, bytes: usize) -> Result<()> {
        self.property_bytes += bytes;
        if self.property_bytes > MAX_PROPERTY_BYTES {
            Err(Problem::limit(note!("tooMuchData")))
        } else {
            Ok(())
        }
    }
}
