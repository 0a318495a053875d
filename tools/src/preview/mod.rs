//! Draws an outline over its art, enlarged enough to judge.

mod canvas;
mod level;

use super::outline::{Outline, edges, vectors};
use super::picture::{Picture, Pixel};
use super::problem::Result;
use canvas::{Canvas, blend, rounded};
use hitpoly::DVec2;
pub use level::preview_level;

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
    let mut canvas = Canvas::new(min, max)?;
    canvas.paint_each(|[x, y], at| {
        let is_on_page = page.is_none_or(|size| at.min_element() >= 0.0 && at.cmplt(size).all());
        let mut pixel = if is_on_page { CHECKS[(x / 8 + y / 8) % 2] } else { OUTSIDE };
        blend(&mut pixel, art.and_then(|art| art.pixel_at(at.x, at.y)).unwrap_or_default(), 1.0);
        pixel
    });
    let rings: Vec<_> = outline.rings().map(|ring| vectors(ring)).collect();
    let circles =
        outline.circles.iter().map(|&[x, y, radius]| rounded(DVec2::new(x, y), DVec2::new(x, y), radius));
    let circles: Vec<_> = circles.collect();
    for area in std::iter::once(&rings[..]).chain(circles.chunks(1)) {
        canvas.fill(area, TINT);
    }
    for (a, b) in rings.iter().chain(&circles).flat_map(|ring| edges(ring)) {
        canvas.stroke(a, b, 0.9, LINE);
    }
    for &corner in rings.iter().flatten() {
        canvas.stroke(corner, corner, 2.2, DOT);
    }
    Ok(canvas.picture)
}
