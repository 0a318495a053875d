//! Reads JPEG.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{MAX_SIDE, Picture};
use crate::problem::{Problem, Result, detail, note};

pub(super) fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error: DecodeErrors| Problem::file(note!("jpegDamaged", detail = detail(error)));
    let options = (DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB))
        .set_max_width(MAX_SIDE as usize)
        .set_max_height(MAX_SIDE as usize);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let info = decoder.info().unwrap_or_default();
    let mut picture = Picture::blank(info.width.into(), info.height.into())?;
    let length = picture.width * picture.height * 3;
    decoder.decode_into(&mut picture.rgba[..length]).map_err(damaged)?;
    picture.widen(|[red, green, blue]| [red, green, blue, u8::MAX]);
    picture.oriented(decoder.exif().map(Vec::as_slice))
}
