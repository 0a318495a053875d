//! Cuts one sprite out of a picture that holds many.

use serde::{Deserialize, Serialize};

use super::{MAX_PIXELS, Picture};
use crate::outline::edges;
use crate::problem::{Note, Problem, Result, note};

const MAX_CELLS: u64 = 100_000;

pub type Triangle = [[f64; 2]; 3];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub name: String,
    /// The top-left corner of its pixels in the sheet.
    pub at: [u32; 2],
    /// Of those pixels, before any turn.
    pub size: [u32; 2],
    /// The sheet holds it turned clockwise by so many quarters.
    pub turns: u8,
    /// Where those pixels lie in the untrimmed sprite.
    pub offset: [f64; 2],
    pub untrimmed: [f64; 2],
    /// If there are any, only the pixels of the sheet that they cover are the frame's.
    pub mesh: Vec<Triangle>,
    /// Whether it may reach past the sheet. LayaAir's packer crops a sheet's transparent right and bottom.
    pub may_overhang: bool,
    /// Aseprite's inner padding on each side, which `at` and `size` leave out, and which engines draw.
    pub padding: u32,
}

impl Frame {
    /// Neither trimmed nor turned.
    pub(crate) fn whole(name: String, at: [u32; 2], size: [u32; 2]) -> Self {
        Self {
            name,
            at,
            size,
            turns: 0,
            offset: [0.0; 2],
            untrimmed: size.map(f64::from),
            mesh: Vec::new(),
            may_overhang: false,
            padding: 0,
        }
    }

    /// Its width and height in the sheet.
    pub(crate) fn extent(&self) -> [u32; 2] {
        if self.turns % 2 == 1 { [self.size[1], self.size[0]] } else { self.size }
    }

    /// Whether the mesh covers the centre of each pixel of its rectangle in the sheet.
    fn coverage(&self) -> Result<Vec<bool>> {
        let [across, down] = self.extent().map(|side| side as usize);
        let mut covered = vec![false; across * down];
        let mut work = 0;
        for triangle in &self.mesh {
            // Pixels' centres are whole numbers here.
            let corners = triangle.map(|corner| [0, 1].map(|i| corner[i] - f64::from(self.at[i]) - 0.5));
            for y in indices_between(corners.iter().map(|corner| corner[1]), down) {
                let crossings = edges(&corners).filter_map(|([ax, ay], [bx, by])| {
                    let share = (y as f64 - ay) / (by - ay);
                    (0.0..=1.0).contains(&share).then_some(ax + (bx - ax) * share)
                });
                let span = indices_between(crossings, across);
                work += 16 + span.len() as u64;
                covered[y * across..][span].fill(true);
            }
            if work > 4 * MAX_PIXELS {
                return Err(Problem::limit(note!("tooMuchData")));
            }
        }
        Ok(covered)
    }
}

/// Those under `count` that lie from the least of `bounds` to the greatest.
fn indices_between(bounds: impl Iterator<Item = f64>, count: usize) -> std::ops::Range<usize> {
    let (least, most) = bounds.fold((f64::MAX, f64::MIN), |(least, most), at| (least.min(at), most.max(at)));
    let end = ((most + 1e-9).floor() + 1.0).min(count as f64) as usize;
    ((least - 1e-9).ceil() as usize).min(end)..end
}

/// Cells of one size, in rows.
#[derive(Deserialize)]
pub struct Grid {
    pub cell: [u32; 2],
    /// Round the whole sheet.
    pub margin: u32,
    /// Between cells.
    pub spacing: u32,
}

impl Picture {
    /// The sprite as it was before it was trimmed, turned and packed.
    pub fn frame(&self, frame: &Frame) -> Result<Picture> {
        let [x, y] = [0, 1].map(|i| u64::from(frame.at[i]) + u64::from(frame.extent()[i]));
        if !frame.may_overhang && (x > self.width as u64 || y > self.height as u64) {
            return Err(Problem::file(note!("frameOutside", x, y, width = self.width, height = self.height)));
        }
        if frame.untrimmed.iter().any(|&side| side <= 0.0) {
            return Err(Problem::shape(note!("frameEmpty")));
        }
        // The canvas takes in the untrimmed sprite, and whatever pixels hang over its edge.
        let margin = frame.offset.map(|offset| offset.floor().max(0.0));
        let origin = [0, 1].map(|i| frame.offset[i] - margin[i]);
        let [canvas_width, canvas_height] =
            [0, 1].map(|i| frame.untrimmed[i].ceil().max(margin[i] + f64::from(frame.size[i])) as u32);
        let mut sprite = Self { origin, size: frame.untrimmed, ..Self::blank(canvas_width, canvas_height)? };

        let [[left, top], [width, height], [across, _]] =
            [frame.at, frame.size, frame.extent()].map(|pair| pair.map(|number| number as usize));
        let covered = if frame.mesh.is_empty() { None } else { Some(frame.coverage()?) };
        let (from, to) = (self.pixels(), sprite.pixels_mut());
        for y in 0..height {
            let row = &mut to[(margin[1] as usize + y) * canvas_width as usize + margin[0] as usize..];
            for (x, pixel) in row[..width].iter_mut().enumerate() {
                let (u, v) = match frame.turns % 4 {
                    0 => (x, y),
                    1 => (height - 1 - y, x),
                    2 => (width - 1 - x, height - 1 - y),
                    _ => (y, width - 1 - x),
                };
                let is_in_sheet = u < self.width.saturating_sub(left) && v < self.height.saturating_sub(top);
                if is_in_sheet && covered.as_ref().is_none_or(|covered| covered[v * across + u]) {
                    *pixel = from[(top + v) * self.width + left + u];
                }
            }
        }
        Ok(sprite)
    }

    /// The whole cells, named by their number in reading order, and a warning if pixels are left over.
    pub fn cells(&self, grid: &Grid) -> Result<(Vec<Frame>, Option<Note>)> {
        let (margin, spacing) = (u64::from(grid.margin), u64::from(grid.spacing));
        let fit = |side: usize, cell: u32| {
            let room = (side as u64 + spacing).saturating_sub(margin);
            let pitch = (u64::from(cell) + spacing).max(1);
            (room / pitch, room % pitch > margin + spacing)
        };
        let [width, height] = grid.cell;
        let ((columns, spare_x), (rows, spare_y)) = (fit(self.width, width), fit(self.height, height));
        let say = |key| note!(key, width, height, across = self.width, down = self.height);
        if columns * rows == 0 {
            return Err(Problem::argument(say("gridTooLarge")));
        }
        if columns * rows > MAX_CELLS {
            return Err(Problem::limit(say("gridTooFine")));
        }
        let start = |index: u64, cell: u32| (margin + index * (u64::from(cell) + spacing)) as u32;
        let frames = (0..columns * rows).map(|index| {
            let at = [start(index % columns, width), start(index / columns, height)];
            Frame::whole(index.to_string(), at, grid.cell)
        });
        let warning = (spare_x || spare_y).then(|| say("gridLeftOver"));
        Ok((frames.collect(), warning))
    }
}
