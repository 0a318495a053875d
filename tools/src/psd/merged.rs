//! The flattened picture at the end of a Photoshop file: one plane for each channel, row by row.

use super::document::Document;
use super::reader::{Reader, damaged};
use crate::picture::Picture;
use crate::problem::Result;

const GRAYSCALE: u64 = 1;
const RGB: u64 = 3;

pub(super) struct Merged<'a> {
    rows: Vec<&'a [u8]>,
    is_packed: bool,
}

impl<'a> Merged<'a> {
    /// Finds every row, which also shows that the file is whole. Zipped pictures give `None`.
    pub fn locate(document: &Document<'a>) -> Result<Option<Self>> {
        let mut data = document.merged;
        let count = document.channels * u64::from(document.height);
        let compression = data.number(2)?;
        let rows: Result<_> = match compression {
            0 => (0..count)
                .map(|_| data.take((u64::from(document.width) * document.depth).div_ceil(8)))
                .collect(),
            1 => {
                let width = if document.is_large { 4 } else { 2 };
                let mut lengths = Reader(data.take(count * width)?);
                (0..count).map(|_| data.take(lengths.number(width)?)).collect()
            }
            2 | 3 => return Ok(None),
            _ => Err(damaged("psdCompression")),
        };
        Ok(Some(Self { rows: rows?, is_packed: compression == 1 }))
    }

    /// `None` unless it is RGB or grayscale, of 8 or 16 bits.
    pub fn decode(&self, document: &Document) -> Result<Option<Picture>> {
        let (mut planes, alpha) = match (document.color_mode, document.depth) {
            (GRAYSCALE, 8 | 16) => (vec![0, 0, 0], 1),
            (RGB, 8 | 16) if document.channels >= 3 => (vec![0, 1, 2], 3),
            _ => return Ok(None),
        };
        if document.has_transparency && document.channels > alpha as u64 {
            planes.push(alpha);
        }
        let mut picture = Picture::blank(document.width, document.height)?;
        picture.pixels_mut().fill([u8::MAX; 4]);
        let (width, height) = (document.width as usize, document.height as usize);
        let sample_size = document.depth as usize / 8;
        for (channel, plane) in planes.into_iter().enumerate() {
            for (pixels, &row) in picture.pixels_mut().chunks_mut(width).zip(&self.rows[plane * height..]) {
                let samples = if self.is_packed { unpack(row, width * sample_size)? } else { row.to_vec() };
                for (pixel, &sample) in pixels.iter_mut().zip(samples.iter().step_by(sample_size)) {
                    pixel[channel] = sample;
                }
            }
        }
        Ok(Some(picture))
    }
}

/// PackBits.
fn unpack(row: &[u8], length: usize) -> Result<Vec<u8>> {
    let (mut packed, mut bytes) = (Reader(row), Vec::with_capacity(length));
    while bytes.len() < length {
        match packed.number(1)? {
            count @ ..128 => bytes.extend(packed.take(count + 1)?),
            128 => {}
            count => bytes.extend(std::iter::repeat_n(packed.number(1)? as u8, 257 - count as usize)),
        }
    }
    Ok(bytes)
}
