//! Reads and writes PNG.

use std::io::Cursor;

use png::{ColorType, DecodeOptions, Decoder, DecodingError, Transformations};

use super::{Picture, check_size};
use crate::tools::problem::{Problem, Result};

impl Picture {
    /// Of an animated PNG, this is the picture that a plain viewer shows.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        match bytes.get(12..24).map(|header| header.as_chunks::<4>().0) {
            Some([[b'I', b'H', b'D', b'R'], width, height]) => {
                check_size(u32::from_be_bytes(*width), u32::from_be_bytes(*height))?;
            }
            Some([[b'C', b'g', b'B', b'I'], ..]) => {
                return Err(Problem::file("This PNG was rewritten by Xcode for iOS: use the original."));
            }
            _ => {}
        }
        let mut options = DecodeOptions::default();
        // Transparency can live in an optional chunk, so damage to one must not pass unseen.
        options.set_skip_ancillary_crc_failures(false);
        options.set_ignore_text_chunk(true);
        options.set_ignore_iccp_chunk(true);
        let mut decoder = Decoder::new_with_options(Cursor::new(bytes), options);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut picture = Self::blank(reader.info().width, reader.info().height)?;
        let frame = reader.next_frame(&mut picture.rgba).map_err(unreadable)?;
        reader.finish().map_err(unreadable)?;
        if (frame.width as usize, frame.height as usize) != (picture.width, picture.height) {
            return Err(damaged("its first frame is not the size of the picture"));
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            // From the end, so that nothing is overwritten before it is read.
            for i in (0..picture.width * picture.height).rev() {
                let (gray, alpha) = (picture.rgba[2 * i], picture.rgba[2 * i + 1]);
                picture.pixels_mut()[i] = [gray, gray, gray, alpha];
            }
        }
        Ok(picture)
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.rgba)?;
            writer.finish()
        });
        written.map_err(|error| Problem::limit(format!("The PNG could not be written: {error}.")))?;
        Ok(bytes)
    }
}

fn unreadable(error: DecodingError) -> Problem {
    match error {
        DecodingError::IoError(_) => Problem::file("The PNG is cut short: copy or export it again."),
        _ => damaged(error.to_string().trim_end_matches('.')),
    }
}

fn damaged(cause: &str) -> Problem {
    Problem::file(format!("The PNG is damaged ({cause}): copy or export it again."))
}
