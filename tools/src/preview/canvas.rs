//! A tiny-skia pixmap that is framed and scaled to fit what a preview shows.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::picture::{Picture, Pixel};
use crate::problem::{Problem, Result, note};
use hitpoly::DVec2;

/// Small art is enlarged by a whole factor towards this size.
const COMFORTABLE: f64 = 640.0;
const LARGEST: f64 = 2048.0;
const BORDER: f64 = 12.0;
/// What one call to the rasteriser costs, in pixels.
const CALL_COST: f32 = 200.0;

pub(super) struct Canvas {
    pub pixmap: Pixmap,
    pub scale: f64,
    /// Roughly the pixels touched so far.
    pub work: f64,
    min: DVec2,
}

impl Canvas {
    /// With room for all that lies between two corners.
    pub fn new(min: DVec2, max: DVec2, background: Pixel) -> Result<Self> {
        let longest = (max - min).max_element();
        let scale = (COMFORTABLE / longest).floor().max(1.0).min(LARGEST / longest);
        let size = ((max - min) * scale + 2.0 * BORDER).ceil();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)
            .ok_or_else(|| Problem::limit(note!("previewTooIntricate")))?;
        pixmap.fill(colour_of(background));
        Ok(Self { pixmap, scale, work: 0.0, min })
    }

    /// From a shape's coordinates to the canvas's, before they lose precision as `f32`.
    fn place(&self, point: DVec2) -> [f32; 2] {
        ((point - self.min) * self.scale + BORDER).to_array().map(|at| at as f32)
    }

    /// Maps the pixels of a picture whose top-left corner is at `origin`.
    pub fn transform_at(&self, origin: DVec2) -> Transform {
        let [x, y] = self.place(origin);
        Transform::from_scale(self.scale as f32, self.scale as f32).post_translate(x, y)
    }

    pub fn rect(&self, min: DVec2, max: DVec2) -> Option<Rect> {
        let ([left, top], [right, bottom]) = (self.place(min), self.place(max));
        Rect::from_ltrb(left, top, right, bottom)
    }

    pub fn path(&self, rings: &[Vec<DVec2>], is_closed: bool) -> Option<Path> {
        let mut builder = PathBuilder::new();
        for ring in rings {
            for (index, [x, y]) in ring.iter().map(|&point| self.place(point)).enumerate() {
                if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
            }
            if is_closed {
                builder.close();
            }
        }
        builder.finish()
    }

    /// By the even-odd rule, with hard edges so that neighbouring tiles show no seam.
    pub fn fill(&mut self, path: &Path, colour: Pixel) {
        self.work +=
            f64::from(CALL_COST + (path.bounds().width() + path.len() as f32) * path.bounds().height());
        let paint = Paint { anti_alias: false, ..paint_of(colour) };
        self.pixmap.fill_path(path, &paint, FillRule::EvenOdd, Transform::identity(), None);
    }

    /// `width` is in the canvas's pixels.
    pub fn stroke(&mut self, path: &Path, width: f32, colour: Pixel) {
        let length: f32 = path.points().windows(2).map(|edge| edge[0].distance(edge[1])).sum();
        self.work += f64::from(CALL_COST * path.len() as f32 + 16.0 * length);
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint_of(colour), &stroke, Transform::identity(), None);
    }

    /// `radius` is in the canvas's pixels.
    pub fn dot(&mut self, centre: DVec2, radius: f32, colour: Pixel) {
        let [x, y] = self.place(centre);
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.pixmap.fill_path(&circle, &paint_of(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn into_picture(self) -> Result<Picture> {
        // The background is opaque, so premultiplied pixels are plain ones.
        Picture::new(self.pixmap.width(), self.pixmap.height(), self.pixmap.take())
    }
}

fn colour_of([red, green, blue, alpha]: Pixel) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint_of(colour: Pixel) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour_of(colour));
    paint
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
