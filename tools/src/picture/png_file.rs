//! Reads and writes PNG.

use std::io::Cursor;

use png::{ColorType, DecodeOptions, Decoder, DecodingError, Transformations};

use super::{Picture, check_size};
use crate::problem::{Problem, Result, detail, note};

const SIGNATURE_LENGTH: usize = 8;
const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// Of an animated PNG, this is the picture that a plain viewer shows.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture> {
    match bytes.get(12..24).map(|header| header.as_chunks::<4>().0) {
        Some([[b'I', b'H', b'D', b'R'], width, height]) => {
            check_size(u32::from_be_bytes(*width), u32::from_be_bytes(*height))?;
        }
        Some([[b'C', b'g', b'B', b'I'], ..]) => return Err(Problem::file(note!("pngFromXcode"))),
        _ => {}
    }
    let (essentials, exif) = essential_chunks(bytes)?;
    let mut options = DecodeOptions::default();
    // Transparency can live in an optional chunk, so damage to that one must not pass unseen.
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = Decoder::new_with_options(Cursor::new(essentials), options);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(|error| damaged(cause(error)))?;
    let (width, height) = reader.info().size();
    let mut picture = Picture::blank(width, height)?;
    let bad_pixels =
        |error: DecodingError| Problem::file(note!("pngPixelsDamaged", width, height, detail = cause(error)));
    let frame = reader.next_frame(&mut picture.rgba).map_err(bad_pixels)?;
    reader.finish().map_err(bad_pixels)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        picture.widen(|[gray, alpha]| [gray, gray, gray, alpha]);
    }
    picture.oriented(exif)
}

/// The file with only what makes its pixels, and its Exif data. Browsers overlook faults in all the rest.
fn essential_chunks(bytes: &[u8]) -> Result<(Vec<u8>, Option<&[u8]>)> {
    let cut_short = || Problem::file(note!("pngCutShort"));
    let (signature, mut rest) = bytes.split_at_checked(SIGNATURE_LENGTH).ok_or_else(cut_short)?;
    let (mut kept, mut exif, mut has_pixels) = (signature.to_vec(), None, false);
    while !has_pixels || rest.get(4..8) == Some(b"IDAT") {
        let length = u32::from_be_bytes(*rest.first_chunk().ok_or_else(cut_short)?) as usize;
        let (chunk, after) = rest.split_at_checked(length.saturating_add(12)).ok_or_else(cut_short)?;
        let (name, data) = (&chunk[4..8], &chunk[8..8 + length]);
        let is_sound_as = |name: &[u8]| {
            let mut crc = flate2::Crc::new();
            crc.update(name);
            crc.update(data);
            chunk.ends_with(&crc.sum().to_be_bytes())
        };
        if !name[0].is_ascii_lowercase() || name == b"tRNS" {
            kept.extend(chunk);
        } else if [b"tRNS", b"PLTE", b"IDAT"].iter().any(|essential| is_sound_as(*essential)) {
            return Err(damaged(String::from_utf8_lossy(name).into()));
        } else if name == b"eXIf" && is_sound_as(name) {
            exif = exif.or(Some(data));
        }
        has_pixels |= name == b"IDAT";
        rest = after;
    }
    kept.extend(END_CHUNK);
    Ok((kept, exif))
}

/// Without the dump of the chunk's flags that follows.
fn cause(error: DecodingError) -> String {
    detail(error.to_string().split([':', '{']).next().unwrap_or_default())
}

fn damaged(detail: String) -> Problem {
    Problem::file(note!("pngDamaged", detail))
}

impl Picture {
    /// The whole sprite, to the nearest pixel.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let [width, height] = self.size.map(|side| side.ceil() as u32);
        let pixel = |i: u32| self.pixel_at(f64::from(i % width) + 0.5, f64::from(i / width) + 0.5);
        let rgba: Vec<_> = (0..width * height).flat_map(|i| pixel(i).unwrap_or_default()).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&rgba)?;
            writer.finish()
        });
        written.map_err(|error| Problem::limit(note!("pngNotWritten", detail = detail(error))))?;
        Ok(bytes)
    }
}
