//! The orientation that a camera or an editor notes beside the pixels.

use ::exif::{In, Reader, Tag};

use super::Picture;
use crate::problem::Result;

impl Picture {
    /// Exif data that is damaged changes nothing, as in a browser.
    pub(super) fn oriented(self, exif: Option<&[u8]>) -> Result<Self> {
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

/// A fault in another field of the Exif data does not hide the orientation.
fn orientation(exif: &[u8]) -> Option<u32> {
    let parsed = Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let fields = parsed.or_else(|error| error.distill_partial_result(drop)).ok()?;
    fields.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}
