//! Finds the edges of a part, or the parts of a shape, that may touch a box in the shape's own pixels.

use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, BoxTree, SweptAabb, TreeWalk};
use crate::memory::{Fallible, try_box};

/// Up to this many are quicker to test than to look up.
const FEW: usize = 4;
const BANDS: usize = 16;

pub(super) enum Index {
    /// A bit for each item.
    Few(u8),
    Bands(Box<Bands>),
    Tree(Box<BoxTree>),
}

/// For up to 64 items, which is most sprites: four table look-ups give the candidates as bits.
pub(super) struct Bands {
    origin: DVec2,
    bands_a_pixel: DVec2,
    /// For each axis and band, the items that start in or before it.
    started: [[u64; BANDS]; 2],
    /// And those that end in or after it.
    unfinished: [[u64; BANDS]; 2],
}

impl Bands {
    /// Items and queries go through this one rising function, so rounding cannot part them.
    #[inline]
    fn band(&self, point: DVec2) -> [usize; 2] {
        let place = ((point - self.origin) * self.bands_a_pixel).max(DVec2::ZERO).min(DVec2::splat(15.0));
        [round_to_u32(place.x) as usize % BANDS, round_to_u32(place.y) as usize % BANDS]
    }

    /// The items that a ray from the point towards larger x may touch.
    #[inline]
    pub fn right_of(&self, point: DVec2) -> u64 {
        let [column, row] = self.band(point);
        self.unfinished[0][column] & self.started[1][row] & self.unfinished[1][row]
    }

    #[inline]
    pub fn near(&self, bounds: &Aabb) -> u64 {
        let ([left, top], [right, bottom]) = (self.band(bounds.min), self.band(bounds.max));
        self.started[0][right] & self.unfinished[0][left] & self.started[1][bottom] & self.unfinished[1][top]
    }
}

impl Index {
    pub fn new(count: usize, extent: &Aabb, bounds_of: &dyn Fn(u32) -> Aabb) -> Fallible<Self> {
        if count <= FEW {
            return Ok(Self::Few((1 << count) - 1));
        }
        if count > 64 {
            return try_box(BoxTree::counting(count, bounds_of)?).map(Self::Tree);
        }
        let mut bands = try_box(Bands {
            origin: extent.min,
            bands_a_pixel: (BANDS - 1) as f64 / (extent.size() + 1e-9),
            started: [[0; BANDS]; 2],
            unfinished: [[0; BANDS]; 2],
        })?;
        for item in 0..count as u32 {
            let bounds = bounds_of(item);
            let (first, last) = (bands.band(bounds.min), bands.band(bounds.max));
            for axis in 0..2 {
                bands.started[axis][first[axis]..].iter_mut().for_each(|items| *items |= 1 << item);
                bands.unfinished[axis][..=last[axis]].iter_mut().for_each(|items| *items |= 1 << item);
            }
        }
        Ok(Self::Bands(bands))
    }

    /// `bounds` is worked out only if it is needed.
    #[inline]
    pub fn near(&self, bounds: impl Fn() -> Aabb) -> Near<'_> {
        match self {
            Self::Few(all) => Near { bits: u64::from(*all), walk: None },
            Self::Bands(bands) => Near { bits: bands.near(&bounds()), walk: None },
            Self::Tree(tree) => Near { bits: 0, walk: Some(tree.near(&bounds())) },
        }
    }

    /// The candidates as bits, unless it is a tree.
    #[inline]
    pub fn bits(&self, look_up: impl FnOnce(&Bands) -> u64) -> u64 {
        match self {
            Self::Bands(bands) => look_up(bands),
            Self::Few(all) => u64::from(*all),
            Self::Tree(_) => 0,
        }
    }

    /// As `BoxTree::along`.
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

pub(crate) struct Near<'a> {
    bits: u64,
    walk: Option<TreeWalk<'a>>,
}

impl Iterator for Near<'_> {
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
