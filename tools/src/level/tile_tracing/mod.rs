//! Gives a tile the outline of its picture, so that it meets its neighbours flush.
//!
//! `outline` simplifies one tile's pixel edges and keeps them on its border. `weld` then closes the steps
//! that remain between tiles which lie side by side in a layer.

mod joints;
mod outline;
mod weld;

use std::rc::Rc;

use kurbo::Rect;

use crate::data::{Files, read_linked};
use crate::picture::Picture;
use crate::problem::{Code, Problem, Result, note};
use crate::trace::{TraceOptions, trace};
pub(super) use outline::{Ring, plainest_form};
pub(super) use weld::{snap_to_corners, weld};

/// Pixels decoded and copied, over a whole file.
const MAX_PIXELS: u64 = 1 << 31;

/// A rectangle of a tileset's picture, and how it is drawn into a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp {
    pub source: [i64; 2],
    pub size: [u32; 2],
    /// Where its top-left corner goes in the tile.
    pub target: [i64; 2],
    /// Across, and up and down.
    pub flips: [bool; 2],
}

/// A tileset's picture.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sheet {
    /// From the map's folder.
    pub path: String,
    /// Pixels of this colour count as clear.
    pub colour_key: Option<[u8; 3]>,
}

pub(super) struct TileTracer<'a> {
    files: Files<'a>,
    options: TraceOptions,
    /// Tiles are traced in the order of their ids, so one decoded picture at a time is enough.
    last_decoded: Option<(Sheet, Rc<Picture>)>,
    pixels_spent: u64,
}

impl<'a> TileTracer<'a> {
    pub fn new(files: Files<'a>, options: TraceOptions) -> Self {
        Self { files, options, last_decoded: None, pixels_spent: 0 }
    }

    /// How far an outline may lie from the edge of the pixels, as for any traced picture.
    pub fn tolerance(&self) -> f64 {
        self.options.tolerance + 0.5
    }

    pub fn decode(&mut self, sheet: &Sheet) -> Result<Rc<Picture>> {
        if let Some((_, picture)) = self.last_decoded.as_ref().filter(|(last, _)| last == sheet) {
            return Ok(picture.clone());
        }
        let mut picture = read_linked(self.files, &sheet.path, Picture::decode)?;
        self.spend(picture.pixels().len() as u64)?;
        for pixel in picture.pixels_mut() {
            if sheet.colour_key.is_some_and(|key| pixel[..3] == key) {
                pixel[3] = 0;
            }
        }
        Ok(self.last_decoded.insert((sheet.clone(), Rc::new(picture))).1.clone())
    }

    /// The islands of a tile of this size that holds these stamps, with their holes filled. A blank tile has
    /// none.
    pub fn trace(&mut self, sheet: &Sheet, stamps: &[Stamp], [width, height]: [u32; 2]) -> Result<Vec<Ring>> {
        let picture = self.decode(sheet)?;
        let mut tile = Picture::blank(width, height)?;
        for stamp in stamps {
            self.spend(tile.pixels().len() as u64)?;
            for (index, pixel) in (0..).zip(tile.pixels_mut()) {
                let alpha = stamp.alpha_at(&picture, [index % i64::from(width), index / i64::from(width)]);
                pixel[3] = pixel[3].max(alpha);
            }
        }
        let pixel_edges = TraceOptions { tolerance: 0.0, max_points: None, holes: false, ..self.options };
        let islands = match trace(&tile, &pixel_edges) {
            Ok(outline) => outline.parts,
            Err(problem) if problem.code == Code::InvalidShape => Vec::new(),
            Err(problem) => return Err(problem),
        };
        let border = Rect::new(0.0, 0.0, width.into(), height.into());
        Ok(islands.iter().map(|island| outline::simplify(&island.points, border, self.tolerance())).collect())
    }

    fn spend(&mut self, pixels: u64) -> Result<()> {
        self.pixels_spent += pixels;
        if self.pixels_spent > MAX_PIXELS { Err(Problem::limit(note!("tooMuchData"))) } else { Ok(()) }
    }
}

impl Stamp {
    fn alpha_at(&self, picture: &Picture, in_tile: [i64; 2]) -> u8 {
        let in_picture = |axis: usize| {
            let (at, side) = (in_tile[axis] - self.target[axis], i64::from(self.size[axis]));
            let unflipped = if self.flips[axis] { side - 1 - at } else { at };
            (0..side).contains(&at).then_some((self.source[axis] + unflipped) as f64)
        };
        in_picture(0).zip(in_picture(1)).and_then(|(x, y)| picture.pixel_at(x, y)).map_or(0, |pixel| pixel[3])
    }
}
