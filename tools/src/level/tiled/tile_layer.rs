//! Turns a tile layer into one item for each way in which its tiles block.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Rect, Vec2};

use super::super::{Figure, Item, Label, Placement, Role, Tiles};
use super::cells::{self, Chunk};
use super::projection::Orientation;
use super::properties::properties;
use super::tileset::unflipped;
use super::{Layer, Reader};
use crate::problem::Result;
use hitpoly::limits::MAX_POINTS;

/// The shape of each gid, from its place's top-left corner.
type Shapes = BTreeMap<u32, Figure>;

impl Reader<'_> {
    pub(super) fn tile_layer(&mut self, layer: &Layer) -> Result<Vec<Item>> {
        let chunks = cells::unpack(layer.data, self.is_infinite)?;
        let mut gids = BTreeSet::new();
        for (_, gid) in chunks.iter().flat_map(Chunk::tiles) {
            if gids.insert(gid) {
                self.drafter.bench.spend(16)?;
            }
        }
        let mut by_role = BTreeMap::<Role, Shapes>::new();
        for gid in gids {
            for (role, figures) in self.tile_figures(gid, layer.role)? {
                by_role.entry(role).or_default().extend(Figure::joined(figures)?.map(|figure| (gid, figure)));
            }
        }

        let label = Label {
            name: layer.data.text("name").into(),
            class: layer.data.text("class").into(),
            ..Label::default()
        };
        let properties = properties(&[layer.data]);
        let mut items = Vec::new();
        for (role, shapes) in by_role.into_iter().filter(|(_, shapes)| !shapes.is_empty()) {
            let (corner, figures) = match self.projection.pitch() {
                Some(pitch) => {
                    self.as_tiles(&chunks, shapes, pitch).map(|(corner, tiles)| (corner, vec![tiles]))?
                }
                None => ([0, 0], self.as_compounds(&chunks, &shapes)?),
            };
            for figure in figures {
                let options = Placement::new(self.projection.corner(corner) + layer.offset, 0.0, role)?;
                items.push(self.allowance.item(&label, figure, options, &properties)?);
            }
        }
        Ok(items)
    }

    fn tile_figures(&mut self, gid: u32, role: Role) -> Result<BTreeMap<Role, Vec<Figure>>> {
        let tile = self.library.tile(&self.shelf, gid)?;
        let role = role.with_properties(&properties(&[tile.data()]));
        if tile.fills_by_default() {
            return Ok(BTreeMap::from([(role, self.cell.clone())]));
        }
        let size = if tile.set.fits_grid { self.projection.tile } else { tile.size() };
        let target = Rect::from_origin_size(self.projection.foot() - (0.0, size.height), size);
        tile.collision(tile.laid_into(target, self.projection.turns_by_sixths()), role, &mut self.drafter)
    }

    /// Also returns the place of its first cell.
    fn as_tiles(&mut self, chunks: &[Chunk], mut shapes: Shapes, pitch: Vec2) -> Result<([i64; 2], Figure)> {
        let projection = self.projection;
        let is_square = projection.orientation == Orientation::Orthogonal;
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
        let mut cells = vec![0; self.allowance.take_cells(columns, rows)?];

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
        Ok((
            first,
            Figure::tiles(Tiles { columns, rows, tile_width: pitch.x, tile_height: pitch.y, cells, shapes })?,
        ))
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
