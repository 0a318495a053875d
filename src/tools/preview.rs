//! Draws an outline over its art, enlarged enough to judge.

use super::outline::{Outline, edges, squared_distance_to_segment};
use super::picture::{Picture, Pixel};
use super::problem::Result;
use crate::DVec2;

/// Small art is enlarged by a whole factor towards this size.
const COMFORTABLE: f64 = 640.0;
const LARGEST: f64 = 2048.0;
const BORDER: f64 = 12.0;

const OUTSIDE: Pixel = [176, 180, 188, 255];
const CHECKS: [Pixel; 2] = [[255, 255, 255, 255], [232, 232, 236, 255]];
const TINT: Pixel = [255, 0, 128, 40];
const LINE: Pixel = [255, 0, 128, 255];
const DOT: Pixel = [20, 20, 60, 255];

pub fn preview(outline: &Outline, art: Option<&Picture>) -> Result<Picture> {
    let page = outline.size.map(DVec2::from);
    let (mut min, mut max) = outline.bounds();
    if let Some(page) = page {
        (min, max) = (min.min(DVec2::ZERO), max.max(page));
    }
    let longest = (max - min).max_element();
    let scale = (COMFORTABLE / longest).floor().max(1.0).min(LARGEST / longest);
    let size = ((max - min) * scale + 2.0 * BORDER).ceil();
    let mut picture = Picture::blank(size.x as u32, size.y as u32)?;
    let mut canvas = Canvas { pixels: picture.pixels_mut(), width: size.x as usize };

    for (index, pixel) in canvas.pixels.iter_mut().enumerate() {
        let (x, y) = (index % canvas.width, index / canvas.width);
        let at = (DVec2::new(x as f64, y as f64) + 0.5 - BORDER) / scale + min;
        let within = |size: DVec2| at.min_element() >= 0.0 && at.cmplt(size).all();
        *pixel = if page.is_none_or(within) { CHECKS[(x / 8 + y / 8) % 2] } else { OUTSIDE };
        if let Some(art) = art.filter(|art| within(art.size().into())) {
            blend(pixel, art.pixels()[at.y as usize * art.size()[0] as usize + at.x as usize], 1.0);
        }
    }
    let place = |point: [f64; 2]| (DVec2::from(point) - min) * scale + BORDER;
    let sides: Vec<_> =
        outline.rings().flat_map(|ring| edges(ring)).map(|(a, b)| (place(a), place(b))).collect();
    canvas.fill(&sides, TINT);
    for &(a, b) in &sides {
        canvas.stroke(a, b, 0.9, LINE);
    }
    for &(a, _) in &sides {
        canvas.stroke(a, a, 2.2, DOT);
    }
    Ok(picture)
}

struct Canvas<'a> {
    pixels: &'a mut [Pixel],
    width: usize,
}

/// Everything drawn lies inside the border, so nothing needs clipping.
impl Canvas<'_> {
    /// By the even-odd rule: marks where each side crosses each row, then sweeps.
    fn fill(&mut self, sides: &[(DVec2, DVec2)], colour: Pixel) {
        let mut flips = vec![false; self.pixels.len()];
        for &(a, b) in sides {
            for y in a.y.min(b.y).round() as usize..a.y.max(b.y).round() as usize {
                flips[y * self.width + x_at(a, b, y as f64 + 0.5).round() as usize] ^= true;
            }
        }
        let mut inside = false;
        for (pixel, flip) in self.pixels.iter_mut().zip(flips) {
            inside ^= flip;
            if inside {
                blend(pixel, colour, 1.0);
            }
        }
    }

    fn stroke(&mut self, a: DVec2, b: DVec2, radius: f64, colour: Pixel) {
        let reach = radius + 1.0;
        for y in (a.y.min(b.y) - reach) as usize..=(a.y.max(b.y) + reach) as usize {
            let middle = y as f64 + 0.5;
            let (from, to) = if a.y == b.y {
                (a.x, b.x)
            } else {
                (x_at(a, b, middle - reach), x_at(a, b, middle + reach))
            };
            for x in (from.min(to) - reach) as usize..=(from.max(to) + reach) as usize {
                let distance = squared_distance_to_segment(DVec2::new(x as f64 + 0.5, middle), a, b).sqrt();
                blend(
                    &mut self.pixels[y * self.width + x],
                    colour,
                    (radius + 0.5 - distance).clamp(0.0, 1.0),
                );
            }
        }
    }
}

/// Of the point of a segment that is nearest to height `y`.
fn x_at(a: DVec2, b: DVec2, y: f64) -> f64 {
    a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0)
}

fn blend(under: &mut Pixel, over: Pixel, coverage: f64) {
    let share = coverage * f64::from(over[3]) / 255.0;
    for (old, new) in under.iter_mut().zip(over).take(3) {
        *old = (f64::from(*old) + (f64::from(new) - f64::from(*old)) * share + 0.5) as u8;
    }
}
