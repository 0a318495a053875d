//! Pixels, and the ways to get them: from a file, or as a frame of a sheet or an atlas.

mod exif;
mod frame;
mod jpeg_file;
mod png_file;
mod webp_file;

pub use frame::{Frame, Grid, Triangle};

use super::problem::{Problem, Result, note};

const MAX_PIXELS: u64 = 8192 * 8192;
/// The tracer keeps a column in 16 bits.
const MAX_SIDE: u32 = u16::MAX as u32;

/// Red, green, blue and alpha, not premultiplied.
pub(crate) type Pixel = [u8; 4];

pub struct Picture {
    width: usize,
    height: usize,
    rgba: Vec<u8>,
    /// Where the pixels start in the sprite. An atlas can place them between pixels, or over the edge.
    origin: [f64; 2],
    /// Of the sprite.
    size: [f64; 2],
}

impl Picture {
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_size(width, height)?;
        let size = [width.into(), height.into()];
        let (width, height) = (width as usize, height as usize);
        if rgba.is_empty() || rgba.len() != width * height * 4 {
            return Err(Problem::argument(note!("notPixels", bytes = rgba.len(), width, height)));
        }
        Ok(Self { width, height, rgba, origin: [0.0; 2], size })
    }

    /// A PNG, WebP or JPEG, the way up that a browser shows it.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => png_file::decode(bytes),
            [b'R', b'I', b'F', b'F', ..] => webp_file::decode(bytes),
            [0xff, 0xd8, ..] => jpeg_file::decode(bytes),
            _ => Err(Problem::file(note!("notPicture"))),
        }
    }

    /// A transparent picture.
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        Self::new(width, height, vec![0; width as usize * height as usize * 4])
    }

    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    pub(crate) fn origin(&self) -> [f64; 2] {
        self.origin
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel[3] == u8::MAX)
    }

    /// The pixel that covers a point of the sprite.
    pub(crate) fn pixel_at(&self, x: f64, y: f64) -> Option<Pixel> {
        let (x, y) = (x - self.origin[0], y - self.origin[1]);
        let is_within = x >= 0.0 && y >= 0.0 && x < self.width as f64 && y < self.height as f64;
        is_within.then(|| self.pixels()[y as usize * self.width + x as usize])
    }

    pub(crate) fn pixels(&self) -> &[Pixel] {
        self.rgba.as_chunks().0
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.rgba.as_chunks_mut().0
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels().chunks_exact(self.width)
    }

    /// Spreads samples that a decoder has packed at the start, `N` to a pixel.
    fn widen<const N: usize>(&mut self, to_pixel: impl Fn([u8; N]) -> Pixel) {
        // From the end, so that nothing is overwritten before it is read.
        for i in (0..self.width * self.height).rev() {
            let samples = self.rgba.as_chunks().0[i];
            self.pixels_mut()[i] = to_pixel(samples);
        }
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(Problem::limit(note!("pictureTooLarge", width, height)));
    }
    Ok(())
}
