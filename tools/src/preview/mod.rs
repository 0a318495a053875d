//! Draws an outline over its art, enlarged enough to judge.

mod canvas;
mod level;

use tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, PixmapPaint, SpreadMode, Transform};

use super::outline::{Outline, vectors};
use super::picture::{Picture, Pixel};
use super::problem::Result;
use canvas::{Canvas, rounded};
use hitpoly::DVec2;
pub use level::preview_level;

const OUTSIDE: Pixel = [176, 180, 188, 255];
const CHECKS: [Pixel; 2] = [[255, 255, 255, 255], [232, 232, 236, 255]];
/// The side of a check, in the canvas's pixels.
const CHECK_SIZE: f32 = 8.0;
const TINT: Pixel = [255, 0, 128, 40];
const LINE: Pixel = [255, 0, 128, 255];
const DOT: Pixel = [20, 20, 60, 255];

pub fn preview(outline: &Outline, art: Option<&Picture>) -> Result<Picture> {
    let page = outline.size.map(DVec2::from);
    let (mut min, mut max) = outline.bounds();
    if let Some(page) = page {
        (min, max) = (min.min(DVec2::ZERO), max.max(page));
    }
    let mut canvas = Canvas::new(min, max, OUTSIDE)?;
    draw_checks(&mut canvas, page);
    if let Some(art) = art {
        draw_art(&mut canvas, art);
    }
    let rings: Vec<_> = outline.rings().map(|ring| vectors(ring)).collect();
    let circles =
        outline.circles.iter().map(|&[x, y, radius]| rounded(DVec2::new(x, y), DVec2::new(x, y), radius));
    let circles: Vec<_> = circles.collect();
    for area in std::iter::once(&rings[..]).chain(circles.chunks(1)) {
        if let Some(path) = canvas.path(area, true) {
            canvas.fill(&path, TINT);
        }
    }
    // One ring at a time, as the rasteriser is slow on a path of many thousands of edges.
    for ring in rings.chunks(1).chain(circles.chunks(1)) {
        if let Some(path) = canvas.path(ring, true) {
            canvas.stroke(&path, 1.8, LINE);
        }
    }
    for &corner in rings.iter().flatten() {
        canvas.dot(corner, 2.2, DOT);
    }
    canvas.into_picture()
}

/// Over the page, or over the whole canvas if the outline has no page.
fn draw_checks(canvas: &mut Canvas, page: Option<DVec2>) {
    let whole =
        tiny_skia::Rect::from_xywh(0.0, 0.0, canvas.pixmap.width() as f32, canvas.pixmap.height() as f32);
    let area = page.map_or(whole, |size| canvas.rect(DVec2::ZERO, size));
    let [light, dark] = CHECKS;
    let Some((area, checks)) = area.zip(pixmap_of(&[light, dark, dark, light], 2)) else { return };
    let enlarged = Transform::from_scale(CHECK_SIZE, CHECK_SIZE);
    let shader = Pattern::new(checks.as_ref(), SpreadMode::Repeat, FilterQuality::Nearest, 1.0, enlarged);
    canvas.pixmap.fill_rect(
        area,
        &Paint { shader, anti_alias: false, ..Paint::default() },
        Transform::identity(),
        None,
    );
}

fn draw_art(canvas: &mut Canvas, art: &Picture) {
    let Some(pixmap) = pixmap_of(art.pixels(), art.rows().count()) else { return };
    let transform = canvas.transform_at(art.origin().into());
    canvas.pixmap.draw_pixmap(0, 0, pixmap.as_ref(), &PixmapPaint::default(), transform, None);
}

fn pixmap_of(pixels: &[Pixel], rows: usize) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new((pixels.len() / rows) as u32, rows as u32)?;
    for (target, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(pixels) {
        *target = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}
