//! Levels: the layers and objects of a map, each as a shape and the options that place it.

mod figure;
mod ldtk;
mod tiled;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::data::Data;
use super::problem::{Note, Problem, Result, note};
pub(crate) use figure::{Figure, Tiles};
use hitpoly::limits::{MAX_CELLS, MAX_COORDINATE};
pub use ldtk::from_ldtk;
pub use tiled::from_tiled;

/// Over all the layers of a file, as they are stored and again as they are written.
const MAX_FILE_CELLS: u64 = 2 * MAX_CELLS as u64;
/// Templates and tiles lend their properties to every object that uses them.
const MAX_PROPERTY_BYTES: usize = 200 << 20;

#[derive(Deserialize)]
pub struct LevelOptions {
    /// The names of those that are wanted. Otherwise all are.
    pub layers: Option<Vec<String>>,
    pub tolerance: f64,
}

#[derive(Debug)]
pub struct Levels {
    pub levels: Vec<Level>,
    pub warnings: Vec<Note>,
}

#[derive(Debug)]
pub struct Level {
    /// A Tiled map has none, and is named after its file.
    pub name: Option<String>,
    pub items: Vec<Item>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    #[serde(flatten)]
    pub(crate) label: Label,
    pub(crate) shape: Figure,
    pub(crate) options: Placement,
    pub(crate) properties: Data,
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
    pub one_way: Option<Direction>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sensor: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Direction {
    x: i8,
    y: i8,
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
        let one_way = role.one_way.then_some(Direction { x: 0, y: -1 });
        Ok(Self { x, y, rotation, one_way, sensor: role.sensor })
    }
}

/// How something blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Role {
    sensor: bool,
    one_way: bool,
}

impl Role {
    /// Editors and their users spell these names in many ways.
    fn with(mut self, name: &str, is_on: bool) -> Self {
        match name.replace(['_', '-', ' '], "").to_ascii_lowercase().as_str() {
            "oneway" => self.one_way = is_on,
            "sensor" => self.sensor = is_on,
            _ => {}
        }
        self
    }

    fn with_properties(self, properties: &Data) -> Self {
        properties.entries().iter().fold(self, |role, (name, value)| role.with(name, value.is_true()))
    }
}

/// Picks layers by name, and remembers the names that it has met.
struct Picker<'a> {
    wanted: Option<&'a [String]>,
    met: BTreeSet<String>,
}

impl<'a> Picker<'a> {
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
struct Allowance {
    cells: u64,
    property_bytes: usize,
}

impl Allowance {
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
        self.property_bytes += properties.weight()
            + label.id.as_ref().map_or(0, Data::weight)
            + [&label.name, &label.class].into_iter().chain(&label.layer).map(String::len).sum::<usize>();
        if self.property_bytes > MAX_PROPERTY_BYTES {
            return Err(Problem::limit(note!("tooMuchData")));
        }
        Ok(Item { label: label.clone(), shape, options, properties: properties.clone() })
    }
}
