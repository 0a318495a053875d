//! Finds the layers that would make a whole level solid.
//!
//! A backdrop is a tile layer that is solid in every cell of its map: a sky, or the floor of a top-down game.
//! Makers often leave it unpainted where the ground hides it, so the bottom layer counts too if the others
//! fill its gaps.

use kurbo::Rect;

use super::{Item, MAX_FILE_CELLS};
use crate::problem::{Note, note};
use hitpoly::limits::MAX_CELLS;

/// Records which cells of a map its layers make solid.
pub(super) struct Coverage {
    /// The map's columns and rows.
    bounds: Rect,
    /// For each cell, the number of the last layer that covered it, from 1.
    last_layer: Vec<u32>,
    layer_count: u32,
    has_solid_layer: bool,
    /// The cells that are covered by layers which do not fill the map alone.
    covered: Vec<bool>,
    /// The cells of traced tiles and of polygons above the bottom layer. They may be solid only in part, yet
    /// they hide a gap in a backdrop.
    partial: Vec<bool>,
    /// Bounds the time that large tiles can take, each of which covers many cells.
    steps_left: usize,
}

impl Coverage {
    pub fn new(bounds: Rect) -> Self {
        let count = if bounds.area() <= MAX_CELLS as f64 { bounds.area() as usize } else { 0 };
        let steps_left = 4 * MAX_FILE_CELLS as usize;
        Self {
            bounds,
            last_layer: vec![0; count],
            layer_count: 0,
            has_solid_layer: false,
            covered: vec![false; count],
            partial: vec![false; count],
            steps_left,
        }
    }

    /// Returns the share of the map that a layer fills. `solid` lists its solid rectangles, measured in
    /// cells.
    pub fn add_layer<I: Iterator<Item = Rect>>(&mut self, solid: impl Fn() -> I) -> f64 {
        if self.covered.is_empty() {
            return 0.0;
        }
        self.layer_count += 1;
        let (bounds, mut count) = (self.bounds, 0);
        let steps = self.steps_left;
        let cells = || solid().flat_map(|rect| cells_in(rect, bounds)).take(steps);
        for cell in cells() {
            self.steps_left -= 1;
            count += usize::from(
                std::mem::replace(&mut self.last_layer[cell], self.layer_count) != self.layer_count,
            );
        }
        self.has_solid_layer |= count > 0;
        if count < self.covered.len() {
            cells().for_each(|cell| self.covered[cell] = true);
        }
        count as f64 / self.covered.len() as f64
    }

    /// Call this before `add_layer`, for layers that come from the bottom up.
    pub fn add_partial_cells(&mut self, rects: impl Iterator<Item = Rect>) {
        if self.has_solid_layer {
            let bounds = self.bounds;
            for cell in rects.flat_map(|rect| cells_in(rect, bounds)).take(self.steps_left) {
                self.partial[cell] = true;
                self.steps_left -= 1;
            }
        }
    }

    /// Whether the layers that do not fill the map alone do so between them.
    fn is_filled_jointly(&self) -> bool {
        !self.covered.is_empty() && !self.covered.contains(&false)
    }

    /// The share of the map in which none of those layers has anything solid.
    fn open_share(&self) -> f64 {
        let open =
            self.covered.iter().zip(&self.partial).filter(|&(&covered, &partial)| !covered && !partial);
        open.count() as f64 / self.covered.len().max(1) as f64
    }
}

/// The indices of the cells of `bounds` whose centres are in `rect`.
fn cells_in(rect: Rect, bounds: Rect) -> impl Iterator<Item = usize> {
    let Rect { x0, y0, x1, y1 } = rect.round().intersect(bounds) - bounds.origin().to_vec2();
    let (columns, stride) = (x0 as usize..x1 as usize, bounds.width() as usize);
    let rows = if columns.is_empty() { 0..0 } else { y0 as usize..y1 as usize };
    rows.flat_map(move |row| columns.clone().map(move |column| row * stride + column))
}

/// What was read from one layer.
pub(super) struct LayerContent {
    pub name: String,
    pub items: Vec<Item>,
    /// Whether it has tiles or objects that could stand in front of a backdrop, solid or not.
    pub is_foreground: bool,
    /// The share of the map's cells that it makes solid.
    pub solid_share: f64,
    /// It is a tile layer that was neither named by the caller nor marked as solid by its maker.
    pub may_be_backdrop: bool,
}

/// The order in which an editor lists its layers.
#[derive(Clone, Copy)]
pub(super) enum LayerOrder {
    BottomFirst,
    TopFirst,
}

/// The index of the bottom layer with solid cells, if it covers most of the map and other layers cover most
/// of the rest.
fn backdrop_with_gaps(layers: &[LayerContent], order: LayerOrder, open_share: f64) -> Option<usize> {
    let mut solid = layers.iter().enumerate().filter(|(_, layer)| layer.solid_share > 0.0);
    let (index, bottom) = match order {
        LayerOrder::BottomFirst => solid.next(),
        LayerOrder::TopFirst => solid.next_back(),
    }?;
    let gaps = 1.0 - bottom.solid_share;
    (bottom.may_be_backdrop && gaps > 0.0 && gaps < 0.5 && open_share <= gaps / 4.0).then_some(index)
}

/// The items of all layers but the backdrops. Warns of each backdrop, and of a level that is still solid
/// everywhere.
///
/// `remedy` tells how to mark walls in the map's editor.
pub(super) fn without_backdrops(
    mut layers: Vec<LayerContent>,
    order: LayerOrder,
    coverage: &Coverage,
    remedy: Note,
    warnings: &mut Vec<Note>,
) -> Vec<Item> {
    let with_gaps =
        backdrop_with_gaps(&layers, order, coverage.open_share()).map(|index| layers.remove(index));
    let is_filled_jointly = coverage.is_filled_jointly() && with_gaps.is_none();
    let is_backdrop = |layer: &LayerContent| layer.solid_share == 1.0 && layer.may_be_backdrop;
    let has_foreground = layers.iter().any(|layer| layer.is_foreground && !is_backdrop(layer));
    let (backdrops, kept): (Vec<_>, Vec<_>) =
        layers.into_iter().partition(|layer| has_foreground && is_backdrop(layer));
    warnings.extend(
        with_gaps.into_iter().chain(backdrops).map(|layer| note!("backdropLeftOut", name = layer.name)),
    );
    if let Some(layer) = kept.iter().find(|layer| layer.solid_share == 1.0) {
        warnings.push(note!("filledByLayer", name = layer.name.as_str(), remedy));
    } else if is_filled_jointly {
        let solid = kept.iter().filter(|layer| layer.solid_share > 0.0);
        let names = solid.map(|layer| layer.name.as_str()).collect::<Vec<_>>().join(", ");
        warnings.push(note!("filledByLayers", names, remedy));
    }
    kept.into_iter().flat_map(|layer| layer.items).collect()
}
