//! Cuts one sprite out of a picture that holds many.

use serde::{Deserialize, Serialize};

use super::Picture;
use crate::tools::problem::{Problem, Result};

const MAX_CELLS: u64 = 100_000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    pub name: String,
    /// The top-left corner of its pixels in the sheet.
    pub at: [u32; 2],
    /// Of those pixels, before any turn.
    pub size: [u32; 2],
    /// The sheet holds it turned 90° clockwise.
    pub rotated: bool,
    /// Where those pixels lie in the untrimmed sprite.
    pub offset: [u32; 2],
    pub untrimmed: [u32; 2],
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
        let [[left, top], [width, height], [dx, dy], [full_width, full_height]] =
            [frame.at, frame.size, frame.offset, frame.untrimmed].map(|pair| pair.map(u64::from));
        let (across, down) = if frame.rotated { (height, width) } else { (width, height) };
        if left + across > self.width as u64 || top + down > self.height as u64 {
            return Err(Problem::file(format!(
                "The frame reaches ({}, {}), outside its {} × {} picture: export the atlas again.",
                left + across,
                top + down,
                self.width,
                self.height
            )));
        }
        if full_width == 0 || full_height == 0 {
            return Err(Problem::shape("The frame is empty: it has no width or no height."));
        }
        let mut sprite = Picture::blank(frame.untrimmed[0], frame.untrimmed[1])?;
        if dx + width > full_width || dy + height > full_height {
            return Err(Problem::file(format!(
                "The frame's {width} × {height} pixels at ({dx}, {dy}) do not fit its sourceSize of \
                 {full_width} × {full_height}: export the atlas again."
            )));
        }
        let (from, to) = (self.pixels(), sprite.pixels_mut());
        for y in 0..height {
            for x in 0..width {
                let (u, v) = if frame.rotated { (height - 1 - y, x) } else { (x, y) };
                to[((dy + y) * full_width + dx + x) as usize] =
                    from[(top + v) as usize * self.width + (left + u) as usize];
            }
        }
        Ok(sprite)
    }

    /// The whole cells, named by their number in reading order, and a warning if pixels are left over.
    pub fn cells(&self, grid: &Grid) -> Result<(Vec<Frame>, Option<String>)> {
        let (margin, spacing) = (u64::from(grid.margin), u64::from(grid.spacing));
        let fit = |side: usize, cell: u32| {
            let room = (side as u64 + spacing).saturating_sub(margin);
            let pitch = (u64::from(cell) + spacing).max(1);
            (room / pitch, room % pitch > margin + spacing)
        };
        let [width, height] = grid.cell;
        let ((columns, spare_x), (rows, spare_y)) = (fit(self.width, width), fit(self.height, height));
        let sizes = format!("Cells of {width} × {height} in a picture of {} × {}", self.width, self.height);
        if columns * rows == 0 {
            return Err(Problem::argument(format!("{sizes} do not fit: give the size of one sprite.")));
        }
        if columns * rows > MAX_CELLS {
            return Err(Problem::limit(format!(
                "{sizes} are over {MAX_CELLS}: give the size of one sprite."
            )));
        }
        let start = |index: u64, cell: u32| (margin + index * (u64::from(cell) + spacing)) as u32;
        let frames = (0..columns * rows).map(|index| Frame {
            name: index.to_string(),
            at: [start(index % columns, width), start(index / columns, height)],
            size: grid.cell,
            rotated: false,
            offset: [0, 0],
            untrimmed: grid.cell,
        });
        let warning = (spare_x || spare_y).then(|| format!("{sizes} leave pixels over: check the grid."));
        Ok((frames.collect(), warning))
    }
}
