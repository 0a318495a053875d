//! Reads WebP.

use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};

use super::Picture;
use crate::problem::{Problem, Result, detail, note};

/// Of an animation, this is the first frame. Browsers do not apply a WebP's Exif orientation.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error: DecodingError| Problem::file(note!("webpDamaged", detail = detail(error)));
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let mut picture = Picture::blank(width, height)?;
    let length = decoder.output_buffer_size().unwrap_or_default();
    decoder.read_image(&mut picture.rgba[..length]).map_err(damaged)?;
    if !decoder.has_alpha() {
        picture.widen(|[red, green, blue]| [red, green, blue, u8::MAX]);
    }
    Ok(picture)
}
