//! A sparse grid that lists the convex pieces of the solids near each cell, so that a member of a crowd finds
//! its walls with one look-up. A cell is filled when it is first needed, and kept until the solids change.
//!
//! There is a level of cells for each power of two, and a look-up uses the finest level that covers its
//! reach. The cells are in a hash table with linear probing.

use crate::DVec2;
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::shape::{Parts, PlacedPart};

/// With cells this large, a column or a row always fits in 32 bits.
const MIN_LEVEL: u32 = 1;
const MIN_TABLE_SIZE: usize = 256;
/// These bound the memory. When either is reached, the cells are forgotten and filled again as needed.
const MAX_TABLE_SIZE: usize = 1 << 15;
const MAX_PIECES: usize = 1 << 14;

/// A convex piece of a solid, or of a solid's outline.
#[derive(Clone, Copy)]
pub(super) struct SolidPiece {
    form: PieceForm,
    /// How far the solid reaches beyond `closest_to`: the radius of a circle or a capsule, or 0.
    pub radius: f64,
    pub is_one_way: bool,
    /// A circle round the piece.
    middle: DVec2,
    outer_radius: f64,
}

#[derive(Clone, Copy)]
enum PieceForm {
    Box(Aabb),
    Edge { start: DVec2, direction: DVec2, inverse_length_squared: f64 },
}

impl SolidPiece {
    fn new(form: PieceForm, radius: f64, is_one_way: bool) -> Self {
        let (corner, diagonal) = match form {
            PieceForm::Box(bounds) => (bounds.min, bounds.size()),
            PieceForm::Edge { start, direction, .. } => (start, direction),
        };
        let outer_radius = 0.5 * diagonal.length() + radius + MARGIN;
        Self { form, radius, is_one_way, middle: corner + 0.5 * diagonal, outer_radius }
    }

    /// A quick test of whether all of the piece is surely farther than `distance` from the point.
    #[inline]
    pub fn is_beyond(&self, point: DVec2, distance: f64) -> bool {
        let reach = self.outer_radius + distance;
        point.distance_squared(self.middle) > reach * reach
    }

    #[inline]
    pub fn closest_to(&self, point: DVec2) -> DVec2 {
        match &self.form {
            PieceForm::Box(bounds) => bounds.closest_to(point),
            &PieceForm::Edge { start, direction, inverse_length_squared } => {
                let along = (point - start).dot(direction) * inverse_length_squared;
                start + direction * fast_min(fast_max(along, 0.0), 1.0)
            }
        }
    }

    /// Grows a box by the next one, if the two together are a box. A straight wall of tiles is then one
    /// piece.
    fn absorb(&mut self, next: &Self) -> bool {
        let (PieceForm::Box(own), PieceForm::Box(other)) = (self.form, &next.form) else { return false };
        let are_aligned = (own.min.cmpeq(other.min) & own.max.cmpeq(other.max)).any();
        let can_merge = are_aligned && own.touches(other) && self.is_one_way == next.is_one_way;
        if can_merge {
            *self = Self::new(PieceForm::Box(own.union(other)), 0.0, self.is_one_way);
        }
        can_merge
    }
}

/// Names a cell. At level `n`, cells are `2 << n` wide, and list the pieces within `1 << n` of them.
#[derive(Clone, Copy, Default, PartialEq)]
struct CellKey {
    column: u32,
    row: u32,
    /// 0 marks an unused entry of the table.
    level: u32,
}

impl CellKey {
    #[inline]
    fn at(point: DVec2, level: u32) -> Self {
        let cell = point / Self::cell_size(level);
        Self { column: round_to_u32(cell.x), row: round_to_u32(cell.y), level }
    }

    #[inline]
    fn cell_size(level: u32) -> f64 {
        (2_u64 << level) as f64
    }

    /// The box in which the cell lists every piece.
    #[inline]
    fn region(&self) -> Aabb {
        let size = Self::cell_size(self.level);
        let centre = DVec2::new(f64::from(self.column as i32), f64::from(self.row as i32)) * size;
        Aabb::around(centre, DVec2::splat(size))
    }

    /// Fibonacci hashing. The high bits are the best mixed.
    #[inline]
    fn hash(&self) -> usize {
        let mixed = self.row.wrapping_mul(0x1_0DCD).wrapping_add(self.column).wrapping_add(self.level << 26);
        (mixed.wrapping_mul(0x9E37_79B1) >> 16) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct CellEntry {
    key: CellKey,
    /// The cell's range in `SolidCells::pieces`.
    start: u32,
    end: u32,
    is_filled: bool,
    has_polygon: bool,
}

/// What a look-up finds.
pub(super) struct CellContents<'a> {
    /// Every piece that reaches into `region`.
    pub pieces: &'a [SolidPiece],
    pub region: Aabb,
    /// Whether some of `region` may be inside a polygon. The pieces hold only a polygon's edges.
    pub has_polygon: bool,
}

#[derive(Default)]
pub(super) struct SolidCells {
    /// Its length is 0 or a power of two, and at most half of its entries are used.
    table: Vec<CellEntry>,
    used_entries: usize,
    pieces: Vec<SolidPiece>,
    /// A bit for each level that has a cell.
    levels: u64,
}

impl SolidCells {
    pub fn clear(&mut self) {
        if self.used_entries > 0 {
            self.table.fill(CellEntry::default());
        }
        self.used_entries = 0;
        self.pieces.clear();
        self.levels = 0;
    }

    /// Forgets the cells whose regions touch the box.
    pub fn invalidate(&mut self, bounds: &Aabb) {
        let levels = self.levels;
        for level in (MIN_LEVEL..u64::BITS - levels.leading_zeros()).filter(|level| levels >> level & 1 != 0)
        {
            let size = CellKey::cell_size(level);
            let reached = bounds.inflated(size);
            if (reached.size() / size + 1.0).element_product() > self.table.len() as f64 {
                return self.clear();
            }
            let (first, last) = (CellKey::at(reached.min, level), CellKey::at(reached.max, level));
            for row in first.row as i32..=last.row as i32 {
                for column in first.column as i32..=last.column as i32 {
                    let index = self.index_of(&CellKey { column: column as u32, row: row as u32, level });
                    self.table[index].is_filled = false;
                }
            }
        }
    }

    /// The index of the key's entry, or of the unused entry where it belongs.
    #[inline]
    fn index_of(&self, key: &CellKey) -> usize {
        let mask = self.table.len() - 1;
        let mut index = key.hash() & mask;
        while self.table[index].key != *key && self.table[index].key.level != 0 {
            index = (index + 1) & mask;
        }
        index
    }

    /// A cell whose region holds the circle of radius `reach` about the point.
    #[inline]
    pub fn look_up(
        &mut self,
        broad_phase: &mut BroadPhase,
        filter: &QueryFilter,
        point: DVec2,
        reach: f64,
    ) -> Fallible<CellContents<'_>> {
        // The exponent of a float is its logarithm, rounded down.
        let exponent = (reach.to_bits() >> 52) as i32 - 1023;
        let key = CellKey::at(point, (exponent + 1).max(MIN_LEVEL as i32) as u32);
        if 2 * self.used_entries >= self.table.len() || self.pieces.len() > MAX_PIECES {
            self.make_room()?;
        }
        let index = self.index_of(&key);
        if !self.table[index].is_filled {
            self.fill(index, key, broad_phase, filter)?;
        }
        let CellEntry { start, end, has_polygon, .. } = self.table[index];
        Ok(CellContents {
            pieces: &self.pieces[start as usize..end as usize],
            region: key.region(),
            has_polygon,
        })
    }

    /// Forgets every cell, and doubles the table if that was half full.
    fn make_room(&mut self) -> Fallible {
        let growth = if 2 * self.used_entries >= self.table.len() { 2 } else { 1 };
        self.clear();
        let size = (growth * self.table.len()).clamp(MIN_TABLE_SIZE, MAX_TABLE_SIZE);
        self.table.try_resize(size, CellEntry::default())
    }

    fn fill(
        &mut self,
        index: usize,
        key: CellKey,
        broad_phase: &mut BroadPhase,
        filter: &QueryFilter,
    ) -> Fallible {
        let region = key.region();
        let start = self.pieces.len();
        let mut has_polygon = false;
        broad_phase.search(&region, filter)?;
        for (body, shape) in broad_phase.candidates() {
            out_of_memory_if(shape.any_near(&region, &mut |part| {
                has_polygon |= part.kind.is_area() && !part.is_box;
                self.add_part(part, body.is_one_way(), &region, start).is_err()
            }))?;
        }
        if self.table[index].key.level == 0 {
            self.used_entries += 1;
        }
        self.levels |= 1 << key.level;
        self.table[index] = CellEntry {
            key,
            start: start as u32,
            end: self.pieces.len() as u32,
            is_filled: true,
            has_polygon,
        };
        Ok(())
    }

    /// Adds the pieces of a part to the cell whose pieces begin at `start`.
    fn add_part(&mut self, part: &PlacedPart, is_one_way: bool, region: &Aabb, start: usize) -> Fallible {
        let piece = |form| SolidPiece::new(form, part.radius, is_one_way);
        if part.is_box {
            let piece = piece(PieceForm::Box(part.bounds));
            // Tiles come row by row, so a neighbour that can absorb this one is among the last few pieces.
            let mut recent = self.pieces[start..].iter_mut().rev().take(4);
            if !part.bounds.overlaps(region) || recent.any(|other| other.absorb(&piece)) {
                return Ok(());
            }
            return self.pieces.try_push(piece);
        }
        let reach = region.inflated(part.radius);
        let edges = part.edges_near(&reach).map(|index| part.true_edge(index));
        let near = edges.filter(|edge| reach.may_touch_segment(edge.a, edge.direction()));
        self.pieces.try_extend(near.map(|edge| {
            let direction = edge.direction();
            // A circle's edge has no length.
            let inverse_length_squared = fast_min(direction.length_squared().recip(), f64::MAX);
            piece(PieceForm::Edge { start: edge.a, direction, inverse_length_squared })
        }))
    }
}
