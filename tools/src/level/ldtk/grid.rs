//! Turns an IntGrid layer, a tile layer or an auto-layer into one item for each way in which its cells block.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Rect, Vec2};

use super::super::backdrop::{Coverage, LayerContent};
use super::super::solidity::{Role, collides, solid_property};
use super::super::tile_tracing::{Sheet, Stamp, plainest_form, weld};
use super::super::{Figure, Label, Placement, TileInfo, Tiles};
use super::{Reader, definition};
use crate::data::{Data, bad_field};
use crate::problem::Result;

/// What the project says of each id of a layer.
type Infos = BTreeMap<u32, TileInfo>;

/// The cells of a layer.
struct Grid {
    tiles: Tiles,
    infos: Infos,
    roles: BTreeMap<u32, Role>,
}

/// The enum tags and the custom data of a tileset's tiles, by their ids in a layer. A tag counts as a true
/// property.
fn tile_infos(tileset: &Data) -> Infos {
    let mut properties = BTreeMap::<u32, Vec<_>>::new();
    let mut add = |tile: &Data, name: &str, value| {
        if let Some(tile) = tile.as_count() {
            properties.entry(tile.saturating_add(1)).or_default().push((name.into(), value));
        }
    };
    for tag in tileset.get("enumTags").items() {
        for tile in tag.get("tileIds").items() {
            add(tile, tag.text("enumValueId"), Data::Flag(true));
        }
    }
    for custom in tileset.get("customData").items() {
        add(custom.get("tileId"), "customData", custom.get("data").clone());
    }
    let info = |properties| TileInfo {
        name: String::new(),
        class: String::new(),
        properties: Data::Map(properties),
    };
    properties.into_iter().map(|(id, properties)| (id, info(properties))).collect()
}

/// The names of an IntGrid's values. A value's group is its class.
fn value_infos(layer_definition: &Data) -> Infos {
    let groups = layer_definition.get("intGridValuesGroups").items().iter();
    let groups: BTreeMap<_, _> =
        groups.map(|group| (group.get("uid").as_count(), group.text("identifier"))).collect();
    let info = |value: &Data| {
        let class = groups.get(&value.get("groupUid").as_count()).copied().unwrap_or_default().into();
        let name = value.text("identifier").into();
        Some((value.get("value").as_count()?, TileInfo { name, class, properties: Data::Map(Vec::new()) }))
    };
    layer_definition.get("intGridValues").items().iter().filter_map(info).collect()
}

/// From the bottom up.
fn drawn_tiles(layer: &Data) -> impl Iterator<Item = &Data> {
    ["gridTiles", "autoLayerTiles"].into_iter().flat_map(|key| layer.get(key).items())
}

fn tile_id(tile: &Data) -> Result<u32> {
    Ok(tile.count("t")?.saturating_add(1))
}

impl Reader<'_> {
    /// `is_named` says that the caller has asked for this layer.
    pub(super) fn grid_layer(
        &mut self,
        layer: &Data,
        offset: Vec2,
        is_named: bool,
        coverage: &mut Coverage,
        coverage_cell: f64,
    ) -> Result<LayerContent> {
        let name = layer.text("__identifier");
        let is_int_grid = layer.text("__type") == "IntGrid";
        let grid = if is_int_grid { Some(self.int_grid(layer)?) } else { self.tile_grid(layer, is_named)? };
        let mut content = LayerContent {
            name: name.into(),
            items: Vec::new(),
            is_foreground: false,
            solid_share: 0.0,
            may_be_backdrop: !is_named,
        };
        let Some(Grid { tiles, infos, roles }) = grid else { return Ok(content) };
        let role_of = |id: u32| roles.get(&id).copied().unwrap_or_default();

        let cell_size = tiles.tile_width / coverage_cell;
        content.solid_share = coverage.add_layer(|| {
            let cells = tiles.cells.iter().enumerate();
            let solid = cells
                .filter(|&(_, &id)| id != 0 && role_of(id) == Role::SOLID && !tiles.shapes.contains_key(&id));
            solid.map(|(index, _)| {
                let corner = ((index % tiles.columns) as f64, (index / tiles.columns) as f64);
                Rect::from_origin_size(corner, (1.0, 1.0)).scale_from_origin(cell_size)
            })
        });

        let mut by_role = BTreeMap::new();
        for (index, &id) in tiles.cells.iter().enumerate().filter(|(_, id)| **id != 0) {
            by_role.entry(role_of(id)).or_insert_with(|| vec![0; tiles.cells.len()])[index] = id;
        }
        let label = Label { name: name.into(), ..Label::default() };
        for (role, cells) in by_role {
            let shapes = tiles.shapes.iter().filter(|(id, _)| role_of(**id) == role);
            let shapes = shapes.map(|(id, figure)| (*id, figure.clone())).collect();
            let shape = Figure::tiles(Tiles { cells, shapes, ..tiles })?;
            let options = Placement::new(offset.to_point(), 0.0, role)?;
            let item = self.budget.item(&label, shape, options, &Data::Map(Vec::new()))?;
            content.items.push(self.budget.with_tiles(item, |id| infos.get(&id).cloned())?);
        }
        content.is_foreground = !content.items.is_empty();
        Ok(content)
    }

    fn empty_tiles(&mut self, layer: &Data) -> Result<Tiles> {
        let (columns, rows, side) =
            (layer.count("__cWid")?, layer.count("__cHei")?, layer.number("__gridSize")?);
        let cells = vec![0; self.budget.take_cells(columns.into(), rows.into())?];
        let (columns, rows) = (columns as usize, rows as usize);
        Ok(Tiles { columns, rows, tile_width: side, tile_height: side, cells, shapes: BTreeMap::new() })
    }

    fn int_grid(&mut self, layer: &Data) -> Result<Grid> {
        let mut tiles = self.empty_tiles(layer)?;
        let values = layer.get("intGridCsv").items().iter().map(Data::as_count).collect::<Option<Vec<_>>>();
        tiles.cells = values
            .filter(|values| values.len() == tiles.cells.len())
            .ok_or_else(|| bad_field("intGridCsv"))?;
        let infos = value_infos(definition(&self.layers, layer.get("layerDefUid")));
        self.drafter.bench.spend(infos.len())?;
        // A grid has no properties, so the names of its values and of their groups say how they block.
        let role = |info: &TileInfo| Role::SOLID.with(&info.class, true).with(&info.name, true);
        let roles = infos.iter().map(|(&id, info)| (id, role(info))).collect();
        let mut grid = Grid { tiles, infos, roles };
        if self.tracer.is_some() {
            let stamps = self.stamps(layer, &grid.tiles, |_| true)?;
            // Auto-layer rules often draw little or nothing on the inside of a wall.
            let on_surface = stamps.into_iter().filter(|&(index, _)| grid.is_on_surface(index)).collect();
            self.trace_cells(layer, &mut grid, on_surface)?;
        }
        Ok(grid)
    }

    /// A layer of pictures is decoration, but for its tagged tiles. If none is tagged solid, naming it takes
    /// all.
    fn tile_grid(&mut self, layer: &Data, is_named: bool) -> Result<Option<Grid>> {
        let infos = self.tileset_infos.entry(layer.get("__tilesetDefUid").as_count());
        let infos =
            infos.or_insert_with(|| tile_infos(definition(&self.tilesets, layer.get("__tilesetDefUid"))));
        let used: BTreeSet<_> = drawn_tiles(layer).filter_map(|tile| tile_id(tile).ok()).collect();
        let infos: Infos = used.iter().filter_map(|id| Some((*id, infos.get(id)?.clone()))).collect();
        let takes_all = is_named && infos.values().all(|info| solid_property(&info.properties).is_none());
        let is_taken = |id: u32| {
            takes_all || infos.get(&id).is_some_and(|info| collides(&info.properties) == Some(true))
        };
        if !used.iter().any(|&id| is_taken(id)) {
            return Ok(None);
        }

        let mut tiles = self.empty_tiles(layer)?;
        for tile in drawn_tiles(layer) {
            let [column, row] = tile.numbers("px")?.map(|pixels: f64| (pixels / tiles.tile_width).floor());
            let is_inside =
                (0.0..tiles.columns as f64).contains(&column) && (0.0..tiles.rows as f64).contains(&row);
            if is_inside && is_taken(tile_id(tile)?) {
                tiles.cells[row as usize * tiles.columns + column as usize] = tile_id(tile)?;
            }
        }
        let stamps =
            if self.tracer.is_some() { self.stamps(layer, &tiles, is_taken)? } else { BTreeMap::new() };
        let roles =
            infos.iter().map(|(&id, info)| (id, Role::SOLID.with_properties(&info.properties))).collect();
        let mut grid = Grid { tiles, infos, roles };
        self.trace_cells(layer, &mut grid, stamps)?;
        Ok(Some(grid))
    }

    /// By the index of each cell that is not empty, the parts of the tileset's picture that are drawn in it.
    fn stamps(
        &mut self,
        layer: &Data,
        tiles: &Tiles,
        is_taken: impl Fn(u32) -> bool,
    ) -> Result<BTreeMap<usize, Vec<Stamp>>> {
        let cell = i64::from(layer.count("__gridSize")?.max(1));
        let tileset = definition(&self.tilesets, layer.get("__tilesetDefUid"));
        let side = tileset.count("tileGridSize").unwrap_or(cell as u32);
        let pixels = |tile: &Data, key| Ok(tile.numbers(key)?.map(|at: f64| i64::from(at as i32)));
        let mut stamps = BTreeMap::<_, Vec<_>>::new();
        for tile in drawn_tiles(layer) {
            if !is_taken(tile_id(tile)?) {
                continue;
            }
            let ([x, y], source) = (pixels(tile, "px")?, pixels(tile, "src")?);
            let flips = [1, 2].map(|bit| tile.count("f").unwrap_or_default() & bit != 0);
            let covered = |start: i64, count: usize| {
                start.div_euclid(cell).max(0)
                    ..((start + i64::from(side) - 1).div_euclid(cell) + 1).min(count as i64)
            };
            for (column, row) in covered(y, tiles.rows)
                .flat_map(|row| covered(x, tiles.columns).map(move |column| (column, row)))
            {
                self.drafter.bench.spend(1)?;
                let index = row as usize * tiles.columns + column as usize;
                if tiles.cells[index] != 0 {
                    let target = [x - column * cell, y - row * cell];
                    stamps.entry(index).or_default().push(Stamp { source, size: [side; 2], target, flips });
                }
            }
        }
        Ok(stamps)
    }

    /// Gives each cell the outline of what is drawn in it.
    ///
    /// One value or tile can be drawn in many ways, so each outline that is not a full cell gets an id of its
    /// own.
    fn trace_cells(
        &mut self,
        layer: &Data,
        grid: &mut Grid,
        stamps: BTreeMap<usize, Vec<Stamp>>,
    ) -> Result<()> {
        let (Some(tracer), Some(path)) = (&mut self.tracer, layer.get("__tilesetRelPath").as_text()) else {
            return Ok(());
        };
        let (sheet, side) = (Sheet { path: path.into(), colour_key: None }, layer.count("__gridSize")?);
        let full = Figure::Rect { x: 0.0, y: 0.0, width: side.into(), height: side.into() };
        let mut ids = BTreeMap::new();
        for (index, stamps) in stamps {
            let key = (grid.tiles.cells[index], stamps);
            if !ids.contains_key(&key) {
                let mut figures = Vec::new();
                for ring in tracer.trace(&sheet, &key.1, [side; 2])? {
                    figures.extend(self.drafter.draw(&plainest_form(ring), Affine::IDENTITY)?);
                }
                let outline = Figure::joined(figures)?.filter(|figure| *figure != full);
                ids.insert(key.clone(), outline.map_or(key.0, |figure| grid.add_outline(key.0, figure)));
            }
            grid.tiles.cells[index] = ids[&key];
        }
        let traced = grid.tiles.shapes.keys().copied().collect();
        weld(&mut grid.tiles, &traced, tracer.tolerance(), &mut self.drafter)
    }
}

impl Grid {
    /// Whether a cell lies beside an empty one, the level's edge, or one that blocks in another way.
    fn is_on_surface(&self, index: usize) -> bool {
        let Tiles { columns, cells, .. } = &self.tiles;
        let role_at = |index: usize| {
            (cells[index] != 0).then(|| self.roles.get(&cells[index]).copied().unwrap_or_default())
        };
        let neighbours = [
            index.checked_sub(*columns),
            Some(index + columns).filter(|&below| below < cells.len()),
            (!index.is_multiple_of(*columns)).then(|| index - 1),
            Some(index + 1).filter(|right| !right.is_multiple_of(*columns)),
        ];
        neighbours.into_iter().any(|other| other.and_then(role_at) != role_at(index))
    }

    /// Returns an id that has this outline, and is like `plain_id` in all else. Its low bits are `plain_id`.
    fn add_outline(&mut self, plain_id: u32, outline: Figure) -> u32 {
        let mut variants =
            (1..=u32::from(u16::MAX)).filter_map(|variant| plain_id.checked_add(variant << 16));
        let is_usable = |id: &u32| self.tiles.shapes.get(id).is_none_or(|other| *other == outline);
        let Some(id) = variants.find(is_usable) else { return plain_id };
        self.tiles.shapes.insert(id, outline);
        self.infos.extend(self.infos.get(&plain_id).cloned().map(|info| (id, info)));
        self.roles.extend(self.roles.get(&plain_id).map(|&role| (id, role)));
        id
    }
}
