//! The orientation that a camera or an editor notes beside the pixels.

use super::Picture;
use crate::problem::Result;

const ORIENTATION_TAG: u32 = 0x112;

impl Picture {
    /// Exif data that is damaged changes nothing, as in a browser.
    pub(super) fn upright(self, exif: Option<&[u8]>) -> Result<Self> {
        let Some(orientation @ 2..=8) = exif.and_then(orientation) else { return Ok(self) };
        let is_transposed = orientation >= 5;
        let (mirror_x, mirror_y) =
            (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
        let (width, height) =
            if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let mut turned = Self::blank(width as u32, height as u32)?;
        for (index, pixel) in turned.pixels_mut().iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            let (u, v) = if is_transposed { (y, x) } else { (x, y) };
            let u = if mirror_x { self.width - 1 - u } else { u };
            let v = if mirror_y { self.height - 1 - v } else { v };
            *pixel = self.pixels()[v * self.width + u];
        }
        Ok(turned)
    }
}

/// Exif is a TIFF header and a directory of 12-byte entries.
fn orientation(exif: &[u8]) -> Option<u32> {
    let is_big_endian = exif.starts_with(b"MM");
    let number = |at: usize, size: usize| {
        let bytes = exif.get(at..)?.get(..size)?.iter();
        let join = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
        Some(if is_big_endian { bytes.fold(0, join) } else { bytes.rev().fold(0, join) })
    };
    let directory = number(4, 4).filter(|_| number(2, 2) == Some(42))? as usize;
    let mut entries = (0..number(directory, 2)? as usize).map(|index| directory + 2 + 12 * index);
    number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
