//! Pixels, and the ways to get them: from a PNG, or as a frame of a sheet or an atlas.

mod atlas;
mod frame;
mod png_file;

pub use atlas::read_atlas;
pub use frame::{Frame, Grid};

use super::problem::{Problem, Result};

pub(crate) const MAX_SIDE: u32 = 8192;

/// Red, green, blue and alpha, not premultiplied.
pub(crate) type Pixel = [u8; 4];

pub struct Picture {
    width: usize,
    height: usize,
    rgba: Vec<u8>,
}

impl Picture {
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if rgba.is_empty() || rgba.len() != width * height * 4 {
            let bytes = rgba.len();
            return Err(Problem::argument(format!("{bytes} bytes are not {width} × {height} RGBA pixels.")));
        }
        Ok(Self { width, height, rgba })
    }

    /// A transparent picture.
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        Self::new(width, height, vec![0; width as usize * height as usize * 4])
    }

    pub fn size(&self) -> [f64; 2] {
        [self.width as f64, self.height as f64]
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel[3] == u8::MAX)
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
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    if width > MAX_SIDE || height > MAX_SIDE {
        return Err(Problem::limit(format!(
            "The picture is {width} × {height}, and the limit is {MAX_SIDE} × {MAX_SIDE}: \
             scale it down or split it."
        )));
    }
    Ok(())
}
