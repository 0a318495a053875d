//! The spatial index inside a shape. It finds the edges of a part, or the children of a compound, that may
//! touch a box in local space. The number of items decides its form: nothing, bit masks or a box tree.

use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, BoxTree, SweptAabb, TreeWalk};
use crate::memory::{Fallible, try_box};

/// Up to this many items are quicker to test than to look up.
const FEW: usize = 4;
const BANDS: usize = 16;
/// The most items that a bit mask can hold.
pub(super) const MAX_BAND_ITEMS: usize = 64;

pub(crate) enum ShapeIndex {
    /// Every item is a candidate. The number has a bit set for each.
    Few(u8),
    Bands(Box<Bands>),
    Tree(Box<BoxTree>),
}

/// A range-encoded bitmap index of up to 64 items, which is enough for most sprites. Each axis is divided
/// into equal bands, and four table look-ups give the candidates as a bit mask.
pub(crate) struct Bands {
    origin: DVec2,
    bands_per_pixel: DVec2,
    /// For each axis and band, the items that start in or before it.
    starts_by: [[u64; BANDS]; 2],
    /// For each axis and band, the items that end in or after it.
    ends_from: [[u64; BANDS]; 2],
}

impl Bands {
    /// The band of a point on each axis. Items and queries both use this monotonic function, so rounding
    /// cannot lose a candidate.
    #[inline]
    fn band(&self, point: DVec2) -> [usize; 2] {
        let place = ((point - self.origin) * self.bands_per_pixel)
            .max(DVec2::ZERO)
            .min(DVec2::splat((BANDS - 1) as f64));
        // The remainder changes nothing, but spares the tables their bounds checks.
        [round_to_u32(place.x) as usize % BANDS, round_to_u32(place.y) as usize % BANDS]
    }

    /// The items that a ray from the point towards larger x may touch.
    #[inline]
    pub fn right_of(&self, point: DVec2) -> u64 {
        let [column, row] = self.band(point);
        self.ends_from[0][column] & self.starts_by[1][row] & self.ends_from[1][row]
    }

    #[inline]
    pub fn near(&self, bounds: &Aabb) -> u64 {
        let [left, top] = self.band(bounds.min);
        let [right, bottom] = self.band(bounds.max);
        self.starts_by[0][right]
            & self.ends_from[0][left]
            & self.starts_by[1][bottom]
            & self.ends_from[1][top]
    }
}

impl ShapeIndex {
    pub fn new(count: usize, extent: &Aabb, bounds_of: impl Fn(u32) -> Aabb) -> Fallible<Self> {
        if count <= FEW {
            return Ok(Self::Few((1 << count) - 1));
        }
        if count > MAX_BAND_ITEMS {
            return try_box(BoxTree::from_fn(count, &bounds_of)?).map(Self::Tree);
        }
        let mut bands = try_box(Bands {
            origin: extent.min,
            bands_per_pixel: (BANDS - 1) as f64 / (extent.size() + 1e-9),
            starts_by: [[0; BANDS]; 2],
            ends_from: [[0; BANDS]; 2],
        })?;
        for item in 0..count as u32 {
            let bounds = bounds_of(item);
            let (first, last) = (bands.band(bounds.min), bands.band(bounds.max));
            for axis in 0..2 {
                bands.starts_by[axis][first[axis]] |= 1 << item;
                bands.ends_from[axis][last[axis]] |= 1 << item;
            }
        }
        // So far each item is only in the bands where it starts and ends. Running unions fill in the rest.
        for axis in 0..2 {
            for band in 1..BANDS {
                bands.starts_by[axis][band] |= bands.starts_by[axis][band - 1];
                bands.ends_from[axis][BANDS - 1 - band] |= bands.ends_from[axis][BANDS - band];
            }
        }
        Ok(Self::Bands(bands))
    }

    /// The items that may touch a box. `bounds` is called only if the index needs the box.
    #[inline]
    pub fn near(&self, bounds: impl Fn() -> Aabb) -> Candidates<'_> {
        match self {
            Self::Few(all) => Candidates { bits: u64::from(*all), walk: None },
            Self::Bands(bands) => Candidates { bits: bands.near(&bounds()), walk: None },
            Self::Tree(tree) => Candidates { bits: 0, walk: Some(tree.near(&bounds())) },
        }
    }

    /// The candidates as a bit mask. The index must have at most `MAX_BAND_ITEMS` items.
    #[inline]
    pub fn bits(&self, look_up: impl FnOnce(&Bands) -> u64) -> u64 {
        debug_assert!(self.tree().is_none());
        match self {
            Self::Bands(bands) => look_up(bands),
            Self::Few(all) => u64::from(*all),
            Self::Tree(_) => 0,
        }
    }

    /// Visits the items that the moving box may touch, as `BoxTree::along` does.
    pub fn along(&self, swept_aabb: &SweptAabb, max_time: f64, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        match self {
            Self::Tree(tree) => tree.along(swept_aabb, u32::MAX, max_time, visit),
            Self::Few(_) | Self::Bands(_) => {
                self.near(|| swept_aabb.bounds(max_time)).fold(max_time, |_, item| visit(item))
            }
        }
    }

    pub fn tree(&self) -> Option<&BoxTree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }
}

/// The items that an index found: a bit mask, or a traversal of its tree.
pub(crate) struct Candidates<'a> {
    bits: u64,
    walk: Option<TreeWalk<'a>>,
}

impl Iterator for Candidates<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return self.walk.as_mut()?.next();
        }
        let item = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(item)
    }
}
