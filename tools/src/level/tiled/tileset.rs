//! Tilesets, embedded in a map or in files of their own.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use kurbo::{Size, Vec2};

use super::super::solidity::solid_property;
use super::super::tile_tracing::{Ring, Sheet};
use super::form::Fields;
use super::projection::Projection;
use super::properties::{Classes, class_of};
use super::tile::{Tile, unflipped};
use super::xml;
use crate::data::{Data, Files, read_linked};
use crate::problem::{Problem, Result, note};

/// Opens each external tileset once, and only when one of its tiles is used.
pub(super) struct TilesetCache<'a> {
    files: Files<'a>,
    classes: &'a Classes,
    opened: HashMap<String, Rc<Tileset>>,
}

/// The tilesets of a map or a template, by their first gid.
pub(super) struct TilesetList(BTreeMap<u32, Source>);

enum Source {
    Embedded(Rc<Tileset>),
    External(String),
}

impl TilesetList {
    /// `folder` is where the file that lists them is, from the map's.
    pub fn new(entries: &[Data], folder: &str, classes: &Classes) -> Result<Self> {
        let entry = |entry: &Data| {
            let source = match entry.text("source") {
                "" => Source::Embedded(Rc::new(Tileset::new(entry, folder, classes)?)),
                path => Source::External(path_from(folder, path)),
            };
            Ok((entry.count("firstgid")?, source))
        };
        entries.iter().map(entry).collect::<Result<_>>().map(Self)
    }
}

impl<'a> TilesetCache<'a> {
    pub fn new(files: Files<'a>, classes: &'a Classes) -> Self {
        Self { files, classes, opened: HashMap::new() }
    }

    pub fn tile(&mut self, tilesets: &TilesetList, gid: u32) -> Result<Tile> {
        let id = unflipped(gid);
        let (first, source) =
            tilesets.0.range(..=id).next_back().ok_or_else(|| Problem::file(note!("noTileset", id)))?;
        let set = match source {
            Source::Embedded(set) => set,
            Source::External(path) => {
                if !self.opened.contains_key(path) {
                    let set = read_linked(self.files, path, |bytes| {
                        Tileset::new(&xml::parse(bytes)?, folder_of(path), self.classes)
                    })?;
                    self.opened.insert(path.clone(), Rc::new(set));
                }
                &self.opened[path]
            }
        };
        Ok(Tile { set: set.clone(), id: id - first, gid })
    }
}

pub(super) struct Tileset {
    pub tile_size: Size,
    pub offset: Vec2,
    /// Where its collision editor is isometric.
    pub grid: Option<Projection>,
    pub alignment: String,
    /// Tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// Some tile has a collision shape.
    pub has_collision: bool,
    /// Some tile has a true `collides` or `solid` property, which makes the unmarked ones decoration.
    pub has_solid_tile: bool,
    /// What such a property of the tileset itself says.
    pub is_solid: Option<bool>,
    pub tiles: HashMap<u32, Data>,
    /// Where its file is, from the map's folder.
    pub folder: String,
    /// The picture that holds all its tiles. In a collection of images, each tile has its own instead.
    pub sheet: Option<Sheet>,
    margin: f64,
    spacing: f64,
    /// The tiles that have been traced, by id.
    pub outlines: RefCell<HashMap<u32, Vec<Ring>>>,
}

impl Tileset {
    fn new(data: &Data, folder: &str, classes: &Classes) -> Result<Self> {
        let mut tiles = HashMap::new();
        for tile in data.get("tiles").items() {
            tiles.insert(tile.count("id")?, tile.clone());
        }
        // Old JSON has them by id, and their properties apart.
        for (id, tile) in data.get("tiles").entries() {
            tiles.extend(id.parse().ok().map(|id: u32| (id, tile.clone())));
        }
        for (id, properties) in data.get("tileproperties").entries() {
            if let Ok(Data::Map(tile)) = id.parse().map(|id| tiles.entry(id).or_insert(Data::Map(Vec::new())))
            {
                tile.push(("properties".into(), properties.clone()));
            }
        }
        let (offset, grid) = (data.get("tileoffset"), data.get("grid"));
        let grid_size = Size::new(grid.number_or("width", 0.0)?, grid.number_or("height", 0.0)?);
        let is_isometric = grid.text("orientation") == "isometric" && grid_size.min_side() > 0.0;
        // Points mark spots, and are no shapes.
        let has_collision =
            tiles.values().flat_map(collision_objects).any(|object| !matches!(object.form(), Ok(None)));
        let mut has_solid_tile = false;
        for tile in tiles.values() {
            has_solid_tile |= solid_property(&classes.properties(&[tile], class_of(&[tile]))?) == Some(true);
        }
        Ok(Self {
            tile_size: Size::new(data.number("tilewidth")?, data.number("tileheight")?),
            offset: Vec2::new(offset.number_or("x", 0.0)?, offset.number_or("y", 0.0)?),
            grid: is_isometric.then(|| Projection::isometric(grid_size, 1.0)),
            alignment: data.text("objectalignment").into(),
            fits_grid: data.text("tilerendersize") == "grid",
            keeps_aspect: data.text("fillmode") == "preserve-aspect-fit",
            has_collision,
            has_solid_tile,
            is_solid: solid_property(&classes.properties(&[data], data.text("class"))?),
            tiles,
            folder: folder.into(),
            sheet: sheet_of(data, folder),
            margin: data.number_or("margin", 0.0)?,
            spacing: data.number_or("spacing", 0.0)?,
            outlines: RefCell::default(),
        })
    }

    /// Where a tile starts in the sheet. As in Tiled, the columns follow from the picture's real width.
    pub fn corner_of(&self, id: u32, sheet_width: f64) -> [f64; 2] {
        let pitch = self.tile_size.to_vec2() + Vec2::splat(self.spacing);
        let columns = (((sheet_width - self.margin + self.spacing) / pitch.x) as u32).max(1);
        [f64::from(id % columns) * pitch.x, f64::from(id / columns) * pitch.y].map(|at| self.margin + at)
    }
}

/// The picture that a tileset or a tile names, by the keys of JSON or of XML.
pub(super) fn sheet_of(owner: &Data, folder: &str) -> Option<Sheet> {
    let text = |keys: [&str; 2]| keys.into_iter().map(|key| owner.text(key)).find(|text| !text.is_empty());
    let colour = text(["transparentcolor", "imagetrans"]);
    let colour_key = colour.and_then(|hex| u32::from_str_radix(hex.trim_start_matches('#'), 16).ok());
    let colour_key = colour_key.map(u32::to_be_bytes).map(|[_, rgb @ ..]| rgb);
    Some(Sheet { path: path_from(folder, text(["image", "imagesource"])?), colour_key })
}

/// With its last slash.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

fn path_from(folder: &str, path: &str) -> String {
    let is_absolute = path.starts_with('/') || path.contains(':');
    if is_absolute { path.into() } else { format!("{folder}{path}") }
}

pub(super) fn collision_objects(tile: &Data) -> impl Iterator<Item = Fields<'_>> {
    tile.get("objectgroup").get("objects").items().iter().map(|object| Fields([object, &Data::Null]))
}
