//! Turns a tile layer into one item for each way in which its tiles block.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Rect, Vec2};

use super::super::backdrop::LayerContent;
use super::super::solidity::Role;
use super::super::tile_tracing::weld;
use super::super::{Figure, Label, Placement, TileInfo, Tiles};
use super::cells::Chunk;
use super::projection::Orientation;
use super::properties::class_of;
use super::tile::{Tile, unflipped};
use super::{Layer, Reader};
use crate::data::Data;
use crate::problem::Result;
use hitpoly::limits::MAX_POINTS;

/// The shape of each gid, from its place's top-left corner.
type Shapes = BTreeMap<u32, Figure>;

/// What one tile of a layer is solid as.
enum TileBody {
    /// Its collision shapes, by how they block.
    Drawn(BTreeMap<Role, Vec<Figure>>),
    /// The outline of its picture.
    Traced(Role, Vec<Figure>),
    /// The rectangle that it is drawn in, or its cell.
    Filled(Role, Vec<Figure>),
    /// Nothing, as its maker has said.
    Empty,
    /// Nothing, because only other tiles of its tileset have collision shapes. Its maker may have meant it to
    /// be full.
    Shapeless,
}

/// The different tiles of one layer.
#[derive(Default)]
struct Palette {
    by_role: BTreeMap<Role, Shapes>,
    traced: BTreeSet<u32>,
    shapeless: BTreeSet<u32>,
    /// By gid, the rectangle that is wholly solid, measured in cells from the tile's own.
    solid_cells: BTreeMap<u32, Rect>,
    /// By gid without its flips.
    infos: BTreeMap<u32, TileInfo>,
}

impl Reader<'_> {
    pub(super) fn tile_layer(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<LayerContent> {
        let placed = || chunks.iter().flat_map(Chunk::tiles);
        let Palette { by_role, traced, shapeless, solid_cells, infos } = self.palette(layer, chunks)?;
        if !shapeless.is_empty() {
            let count = placed().filter(|(_, gid)| shapeless.contains(gid)).count();
            self.shapeless_tiles.push((layer.name().into(), count));
        }
        let traced_cells =
            placed().filter(|(_, gid)| traced.contains(gid)).map(|([x, y], _)| (x as f64, y as f64));
        self.coverage
            .add_partial_cells(traced_cells.map(|corner| Rect::from_origin_size(corner, (1.0, 1.0))));
        let solid_share = self.coverage.add_layer(|| {
            placed().filter_map(|([x, y], gid)| Some(*solid_cells.get(&gid)? + Vec2::new(x as f64, y as f64)))
        });

        let label =
            Label { name: layer.name().into(), class: layer.data.text("class").into(), ..Label::default() };
        let mut items = Vec::new();
        for (role, shapes) in by_role.into_iter().filter(|(_, shapes)| !shapes.is_empty()) {
            let (corner, figures) = match self.projection.pitch() {
                Some(pitch) => {
                    let (corner, mut tiles) = self.as_tiles(chunks, shapes, pitch)?;
                    if let Some(tracer) = self.tracer.as_ref().filter(|_| self.is_orthogonal()) {
                        weld(&mut tiles, &traced, tracer.tolerance(), &mut self.drafter)?;
                    }
                    (corner, vec![Figure::tiles(tiles)?])
                }
                None => ([0, 0], self.as_compounds(chunks, &shapes)?),
            };
            for figure in figures {
                let options = Placement::new(self.projection.corner(corner) + layer.offset, 0.0, role)?;
                let item = self.budget.item(&label, figure, options, &layer.properties)?;
                items.push(self.budget.with_tiles(item, |gid| infos.get(&unflipped(gid)).cloned())?);
            }
        }
        Ok(LayerContent {
            name: label.name,
            items,
            is_foreground: placed().next().is_some(),
            solid_share,
            may_be_backdrop: self.takes_all && layer.is_solid != Some(true),
        })
    }

    pub(super) fn is_orthogonal(&self) -> bool {
        self.projection.orientation == Orientation::Orthogonal
    }

    fn palette(&mut self, layer: &Layer, chunks: &[Chunk]) -> Result<Palette> {
        let mut gids = BTreeSet::new();
        for (_, gid) in chunks.iter().flat_map(Chunk::tiles) {
            if gids.insert((unflipped(gid), gid)) {
                self.drafter.bench.spend(16)?;
            }
        }
        let mut palette = Palette::default();
        for (id, gid) in gids {
            let tile = self.tileset_cache.tile(&self.tilesets, gid)?;
            let class = class_of(&[tile.data()]);
            let properties = self.classes.properties(&[tile.data()], class)?;
            let body = self.tile_body(&tile, &properties, layer)?;
            palette.infos.insert(id, TileInfo { name: String::new(), class: class.into(), properties });
            palette.traced.extend(matches!(body, TileBody::Traced(..)).then_some(gid));
            palette.shapeless.extend(matches!(body, TileBody::Shapeless).then_some(gid));
            let is_drawn = matches!(body, TileBody::Drawn(_));
            let by_role = match body {
                TileBody::Drawn(by_role) => by_role,
                TileBody::Traced(role, figures) | TileBody::Filled(role, figures) => {
                    BTreeMap::from([(role, figures)])
                }
                TileBody::Empty | TileBody::Shapeless => continue,
            };
            let solid_cells =
                by_role.get(&Role::SOLID).and_then(|figures| self.solid_cells(figures, is_drawn));
            palette.solid_cells.extend(solid_cells.map(|cells| (gid, cells)));
            for (role, figures) in by_role {
                palette
                    .by_role
                    .entry(role)
                    .or_default()
                    .extend(Figure::joined(figures)?.map(|figure| (gid, figure)));
            }
        }
        Ok(palette)
    }

    fn tile_body(&mut self, tile: &Tile, properties: &Data, layer: &Layer) -> Result<TileBody> {
        let role = layer.role.with_properties(properties);
        // A layer that is marked as not solid gets here only by being named, which overrules the mark.
        let mark = tile.collides(properties).or(layer.is_solid.filter(|&is_solid| is_solid));
        let mark = if role.sensor { Some(true) } else { mark };
        let size = if tile.set.fits_grid { self.projection.tile } else { tile.size() };
        let target = Rect::from_origin_size(self.projection.foot() - (0.0, size.height), size);
        let place = tile.laid_into(target, self.projection.turns_by_sixths());

        let mut drawn = tile.collision(place, role, self.classes, &mut self.drafter)?;
        if mark == Some(false) {
            drawn.retain(|role, _| role.sensor);
        }
        if !drawn.is_empty() {
            return Ok(TileBody::Drawn(drawn));
        }
        let is_decoration = tile.set.has_solid_tile || self.has_solid_layer && !layer.role.one_way;
        if !mark.unwrap_or(!is_decoration) {
            return Ok(TileBody::Empty);
        }
        let rectangle = self.drafter.draw(&tile.rectangle(), place)?;
        let traced = self.traced(tile, place, rectangle == self.cell)?;
        Ok(if !traced.is_empty() {
            TileBody::Traced(role, traced)
        } else if self.tracer.is_some() && mark.is_none() && tile.has_picture() {
            // A blank picture is an invisible wall only if its maker says so.
            TileBody::Empty
        } else if mark.is_none() && tile.set.has_collision {
            TileBody::Shapeless
        } else if self.is_orthogonal() {
            TileBody::Filled(role, rectangle)
        } else {
            // The picture of a diamond or a hexagon is mostly clear corners, or the height of a block.
            TileBody::Filled(role, self.cell.clone())
        })
    }

    /// The outline of a tile's picture. There is none unless the caller has asked for tiles to be traced.
    pub(super) fn traced(&mut self, tile: &Tile, place: Affine, is_welded: bool) -> Result<Vec<Figure>> {
        self.tracer
            .as_mut()
            .map_or(Ok(Vec::new()), |tracer| tile.traced(place, is_welded, tracer, &mut self.drafter))
    }

    /// The cells that a tile's figures fill, counted from its own.
    fn solid_cells(&self, figures: &[Figure], is_drawn: bool) -> Option<Rect> {
        let cell = self.projection.tile;
        match *figures {
            [Figure::Rect { x, y, width, height }] if self.is_orthogonal() => {
                let [x0, y0] = [x / cell.width, y / cell.height].map(|cells| (cells - 1e-6).ceil());
                let [x1, y1] = [(x + width) / cell.width, (y + height) / cell.height]
                    .map(|cells| (cells + 1e-6).floor());
                (x0 < x1 && y0 < y1).then_some(Rect { x0, y0, x1, y1 })
            }
            _ => (figures == self.cell || !self.is_orthogonal() && !is_drawn)
                .then_some(Rect::new(0.0, 0.0, 1.0, 1.0)),
        }
    }

    /// Also returns the place of its first cell.
    fn as_tiles(&mut self, chunks: &[Chunk], mut shapes: Shapes, pitch: Vec2) -> Result<([i64; 2], Tiles)> {
        let projection = self.projection;
        let is_square = self.is_orthogonal();
        let placed = || {
            let used = chunks.iter().flat_map(Chunk::tiles).filter(|(_, gid)| shapes.contains_key(gid));
            used.map(|(cell, gid)| (projection.place(cell), gid))
        };
        // A plain map keeps its own columns and rows.
        let (mut first, mut last) = match chunks {
            [whole] if is_square && !self.is_infinite => ([0; 2], whole.size.map(|side| side - 1)),
            _ => ([i64::MAX; 2], [i64::MIN; 2]),
        };
        for (place, _) in placed() {
            (first, last) = ([0, 1].map(|i| first[i].min(place[i])), [0, 1].map(|i| last[i].max(place[i])));
        }
        let [columns, rows] = [0, 1].map(|i| (last[i] - first[i] + 1) as u64);
        let mut cells = vec![0; self.budget.take_cells(columns, rows)?];

        // A full cell needs no shape, and no flips unless the tile has a shape when it is not flipped.
        let is_full = |figure: &Figure| is_square && self.cell.first() == Some(figure);
        let id = |gid: u32| {
            if [gid, unflipped(gid)].iter().all(|gid| shapes.get(gid).is_none_or(is_full)) {
                unflipped(gid)
            } else {
                gid
            }
        };
        for ([x, y], gid) in placed() {
            cells[(y - first[1]) as usize * columns as usize + (x - first[0]) as usize] =
                if gid == unflipped(gid) { gid } else { id(gid) };
        }
        shapes.retain(|_, figure| !is_full(figure));
        let (columns, rows) = (columns as usize, rows as usize);
        Ok((first, Tiles { columns, rows, tile_width: pitch.x, tile_height: pitch.y, cells, shapes }))
    }

    /// As few as hold all the points.
    fn as_compounds(&mut self, chunks: &[Chunk], shapes: &Shapes) -> Result<Vec<Figure>> {
        let (mut compounds, mut parts, mut points) = (Vec::new(), Vec::new(), 0);
        for (cell, gid) in chunks.iter().flat_map(Chunk::tiles) {
            let Some(figure) = shapes.get(&gid) else { continue };
            self.drafter.bench.spend(figure.point_count())?;
            if points + figure.point_count() > MAX_POINTS {
                compounds.extend(Figure::joined(std::mem::take(&mut parts))?);
                points = 0;
            }
            points += figure.point_count();
            parts.push(figure.moved(self.projection.corner(cell).to_vec2())?);
        }
        compounds.extend(Figure::joined(parts)?);
        Ok(compounds)
    }
}
