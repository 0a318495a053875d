//! Fills and lines on a picture, for previews.

use crate::outline::{edges, squared_distance_to_segment};
use crate::picture::{Picture, Pixel};
use crate::problem::Result;
use hitpoly::DVec2;

/// Small art is enlarged by a whole factor towards this size.
const COMFORTABLE: f64 = 640.0;
const LARGEST: f64 = 2048.0;
const BORDER: f64 = 12.0;

/// Everything drawn lies inside the border, so nothing needs clipping.
pub(super) struct Canvas {
    pub picture: Picture,
    pub scale: f64,
    /// The pixels touched so far.
    pub work: u64,
    width: usize,
    min: DVec2,
}

impl Canvas {
    /// With room for all that lies between two corners.
    pub fn new(min: DVec2, max: DVec2) -> Result<Self> {
        let longest = (max - min).max_element();
        let scale = (COMFORTABLE / longest).floor().max(1.0).min(LARGEST / longest);
        let size = ((max - min) * scale + 2.0 * BORDER).ceil();
        let picture = Picture::blank(size.x as u32, size.y as u32)?;
        Ok(Self { picture, scale, work: 0, width: size.x as usize, min })
    }

    /// `colour` is given the canvas's pixel, and the point that is at its centre.
    pub fn paint_each(&mut self, colour: impl Fn([usize; 2], DVec2) -> Pixel) {
        for (index, pixel) in self.picture.pixels_mut().iter_mut().enumerate() {
            let (x, y) = (index % self.width, index / self.width);
            *pixel = colour([x, y], (DVec2::new(x as f64, y as f64) + 0.5 - BORDER) / self.scale + self.min);
        }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        (point - self.min) * self.scale + BORDER
    }

    fn blend_at(&mut self, x: usize, y: usize, colour: Pixel, coverage: f64) {
        self.work += 1;
        blend(&mut self.picture.pixels_mut()[y * self.width + x], colour, coverage);
    }

    /// By the even-odd rule.
    pub fn fill(&mut self, rings: &[Vec<DVec2>], colour: Pixel) {
        let mut crossings = Vec::new();
        for (a, b) in rings.iter().flat_map(|ring| edges(ring)) {
            let (a, b) = (self.place(a), self.place(b));
            let rows = a.y.min(b.y).round() as usize..a.y.max(b.y).round() as usize;
            crossings.extend(rows.map(|y| (y as u32, x_at(a, b, y as f64 + 0.5).round() as u32)));
        }
        self.work += 16 + crossings.len() as u64;
        crossings.sort_unstable();
        for &[(y, from), (_, to)] in crossings.as_chunks().0 {
            (from..to).for_each(|x| self.blend_at(x as usize, y as usize, colour, 1.0));
        }
    }

    /// `radius` is in the canvas's pixels.
    pub fn stroke(&mut self, a: DVec2, b: DVec2, radius: f64, colour: Pixel) {
        let (a, b, reach) = (self.place(a), self.place(b), radius + 1.0);
        for y in (a.y.min(b.y) - reach) as usize..=(a.y.max(b.y) + reach) as usize {
            let middle = y as f64 + 0.5;
            let (from, to) = if a.y == b.y {
                (a.x, b.x)
            } else {
                (x_at(a, b, middle - reach), x_at(a, b, middle + reach))
            };
            for x in (from.min(to) - reach) as usize..=(from.max(to) + reach) as usize {
                let distance = squared_distance_to_segment(DVec2::new(x as f64 + 0.5, middle), a, b).sqrt();
                self.blend_at(x, y, colour, (radius + 0.5 - distance).clamp(0.0, 1.0));
            }
        }
    }
}

/// The edge of a capsule, or of a circle if its ends are one.
pub(super) fn rounded(a: DVec2, b: DVec2, radius: f64) -> Vec<DVec2> {
    const STEPS: u32 = 24;
    let across = (b - a).normalize_or(DVec2::X).perp() * radius;
    let half = |centre: DVec2, from: DVec2| {
        (0..=STEPS).map(move |i| {
            centre + DVec2::from_angle(std::f64::consts::PI * f64::from(i) / f64::from(STEPS)).rotate(from)
        })
    };
    half(a, across).chain(half(b, -across)).collect()
}

/// Of the point of a segment that is nearest to height `y`.
fn x_at(a: DVec2, b: DVec2, y: f64) -> f64 {
    a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0)
}

pub(super) fn blend(under: &mut Pixel, over: Pixel, coverage: f64) {
    let share = coverage * f64::from(over[3]) / 255.0;
    for (old, new) in under.iter_mut().zip(over).take(3) {
        *old = (f64::from(*old) + (f64::from(new) - f64::from(*old)) * share + 0.5) as u8;
    }
}
