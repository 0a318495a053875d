//! Tilesets: each tile's collision shapes, and how Tiled lays a tile's picture into a box.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::super::figure::{Drafter, Form};
use super::super::{Figure, Role};
use super::form::{Fields, shaping};
use super::projection::Projection;
use super::properties::properties;
use super::xml;
use crate::data::{Data, Files, read_linked};
use crate::problem::{Problem, Result, note};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map, a turn by 60°.
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

/// A global tile id without its flips.
pub(super) fn unflipped(gid: u32) -> u32 {
    gid & (TURN_120 - 1)
}

/// Opens each external tileset once, and only when one of its tiles is used.
pub(super) struct Library<'a> {
    files: Files<'a>,
    opened: HashMap<String, Rc<Tileset>>,
}

/// The tilesets of a map or a template, by their first gid.
pub(super) struct Shelf(BTreeMap<u32, Source>);

enum Source {
    Embedded(Rc<Tileset>),
    External(String),
}

impl Shelf {
    /// `folder` is where the file that lists them is, from the map's.
    pub fn new(entries: &[Data], folder: &str) -> Result<Self> {
        let entry = |entry: &Data| {
            let source = match entry.text("source") {
                "" => Source::Embedded(Rc::new(Tileset::new(entry)?)),
                path if path.starts_with('/') || path.contains(':') => Source::External(path.into()),
                path => Source::External(format!("{folder}{path}")),
            };
            Ok((entry.count("firstgid")?, source))
        };
        entries.iter().map(entry).collect::<Result<_>>().map(Self)
    }
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self { files, opened: HashMap::new() }
    }

    pub fn tile(&mut self, shelf: &Shelf, gid: u32) -> Result<Tile> {
        let id = unflipped(gid);
        let (first, source) =
            shelf.0.range(..=id).next_back().ok_or_else(|| Problem::file(note!("noTileset", id)))?;
        let set = match source {
            Source::Embedded(set) => set,
            Source::External(path) => {
                if !self.opened.contains_key(path) {
                    let set = read_linked(self.files, path, |bytes| Tileset::new(&xml::parse(bytes)?))?;
                    self.opened.insert(path.clone(), Rc::new(set));
                }
                &self.opened[path]
            }
        };
        Ok(Tile { set: set.clone(), id: id - first, gid })
    }
}

pub(super) struct Tileset {
    tile_size: Size,
    offset: Vec2,
    /// Where its collision editor is isometric.
    grid: Option<Projection>,
    pub alignment: String,
    /// Tiles are drawn at the size of the map's cells.
    pub fits_grid: bool,
    keeps_aspect: bool,
    has_collision: bool,
    tiles: HashMap<u32, Data>,
}

impl Tileset {
    fn new(data: &Data) -> Result<Self> {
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
        Ok(Self {
            tile_size: Size::new(data.number("tilewidth")?, data.number("tileheight")?),
            offset: Vec2::new(offset.number_or("x", 0.0)?, offset.number_or("y", 0.0)?),
            grid: is_isometric.then(|| Projection::isometric(grid_size, 1.0)),
            alignment: data.text("objectalignment").into(),
            fits_grid: data.text("tilerendersize") == "grid",
            keeps_aspect: data.text("fillmode") == "preserve-aspect-fit",
            has_collision,
            tiles,
        })
    }
}

fn collision_objects(tile: &Data) -> impl Iterator<Item = Fields<'_>> {
    tile.get("objectgroup").get("objects").items().iter().map(|object| Fields([object, &Data::Null]))
}

pub(super) struct Tile {
    pub set: Rc<Tileset>,
    id: u32,
    gid: u32,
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

    /// Whether it is solid all over if it has no collision shape of its own.
    pub fn fills_by_default(&self) -> bool {
        !self.set.has_collision
    }

    pub fn picture(&self) -> Form {
        Form::Rect(self.size().to_rect())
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
            let role = role.with_properties(&properties(&object.0));
            by_role.entry(role).or_default().extend(drafter.draw(&form, place * own)?);
        }
        by_role.retain(|_, figures| !figures.is_empty());
        Ok(by_role)
    }
}
