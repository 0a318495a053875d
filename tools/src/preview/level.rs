//! Draws a level: what is solid in pink, what is one-way in blue, and sensors in yellow.

use glam::DAffine2;

use super::canvas::{Canvas, rounded};
use crate::level::{Figure, Level, Placement, Tiles};
use crate::outline::{bounds, vectors};
use crate::picture::Picture;
use crate::problem::{Problem, Result, note};
use hitpoly::DVec2;

const SOLID: [u8; 3] = [255, 0, 128];
const ONE_WAY: [u8; 3] = [0, 112, 255];
const SENSOR: [u8; 3] = [224, 160, 0];
const FILL_ALPHA: u8 = 72;
/// Tiles under so many pixels wide get no lines, which would hide all else.
const LEAST_LINED: f64 = 6.0;
const MAX_WORK: f64 = 2e9;

/// An area or a line, in the level's pixels.
struct Mark {
    rings: Vec<Vec<DVec2>>,
    is_closed: bool,
}

pub fn preview_level(level: &Level) -> Result<Picture> {
    let corners = level.items.iter().flat_map(|item| {
        let (min, max) = extent(&item.shape);
        [min, max, DVec2::new(min.x, max.y), DVec2::new(max.x, min.y)]
            .map(|corner| placing(&item.options).transform_point2(corner))
    });
    let (min, max) = bounds(corners.chain([DVec2::ZERO, DVec2::ONE]));
    let mut canvas = Canvas::new(min, max, [u8::MAX; 4])?;
    for item in &level.items {
        let [red, green, blue] = match item.options {
            Placement { sensor: true, .. } => SENSOR,
            Placement { one_way: Some(_), .. } => ONE_WAY,
            _ => SOLID,
        };
        let has_lines =
            !matches!(&item.shape, Figure::Tiles(tiles) if tiles.tile_width * canvas.scale < LEAST_LINED);
        each_mark(&item.shape, placing(&item.options), !has_lines, &mut |Mark { rings, is_closed }| {
            let Some(path) = canvas.path(&rings, is_closed) else { return Ok(()) };
            if is_closed {
                canvas.fill(&path, [red, green, blue, FILL_ALPHA]);
            }
            if has_lines || !is_closed {
                canvas.stroke(&path, 1.4, [red, green, blue, u8::MAX]);
            }
            if canvas.work > MAX_WORK { Err(Problem::limit(note!("previewTooIntricate"))) } else { Ok(()) }
        })?;
        // A point would be lost on a large map.
        if matches!(item.shape, Figure::Circle { radius, .. } if radius * canvas.scale < 3.0) {
            let centre = placing(&item.options)
                .transform_point2(extent(&item.shape).0.midpoint(extent(&item.shape).1));
            canvas.dot(centre, 3.0, [red, green, blue, u8::MAX]);
        }
    }
    canvas.into_picture()
}

fn placing(options: &Placement) -> DAffine2 {
    DAffine2::from_angle_translation(options.rotation.unwrap_or_default(), DVec2::new(options.x, options.y))
}

/// Two corners that the figure lies between.
fn extent(figure: &Figure) -> (DVec2, DVec2) {
    let of_all = |figures: &mut dyn Iterator<Item = &Figure>| {
        bounds(figures.flat_map(|part| <[DVec2; 2]>::from(extent(part))))
    };
    match figure {
        Figure::Compound { parts } => of_all(&mut parts.iter()),
        Figure::Tiles(Tiles { columns, rows, tile_width, tile_height, shapes, .. }) => {
            let (cell, (min, max)) = (DVec2::new(*tile_width, *tile_height), of_all(&mut shapes.values()));
            (
                min.min(DVec2::ZERO),
                max.max(cell) + cell * DVec2::new(*columns as f64 - 1.0, *rows as f64 - 1.0),
            )
        }
        _ => bounds(rings(figure).into_iter().flatten()),
    }
}

fn rings(figure: &Figure) -> Vec<Vec<DVec2>> {
    match figure {
        &Figure::Rect { x, y, width, height } => {
            vec![vectors(&[[x, y], [x + width, y], [x + width, y + height], [x, y + height]])]
        }
        &Figure::Circle { x, y, radius } => vec![rounded(DVec2::new(x, y), DVec2::new(x, y), radius)],
        &Figure::Capsule { points: [a, b], radius } => vec![rounded(a.into(), b.into(), radius)],
        Figure::Polygon { points, holes } => {
            std::iter::once(points).chain(holes).map(|ring| vectors(ring)).collect()
        }
        Figure::Polyline { points } => vec![vectors(points)],
        Figure::Compound { .. } | Figure::Tiles(_) => Vec::new(),
    }
}

/// With `joins_cells`, full cells that follow each other in a row are one mark.
fn each_mark(
    figure: &Figure,
    place: DAffine2,
    joins_cells: bool,
    draw: &mut dyn FnMut(Mark) -> Result<()>,
) -> Result<()> {
    match figure {
        Figure::Compound { parts } => {
            parts.iter().try_for_each(|part| each_mark(part, place, joins_cells, draw))
        }
        Figure::Tiles(tiles) => {
            let cell = DVec2::new(tiles.tile_width, tiles.tile_height);
            let is_full = |id: &u32| *id != 0 && !tiles.shapes.contains_key(id);
            for (row, ids) in tiles.cells.chunks(tiles.columns).enumerate() {
                let mut column = 0;
                for run in ids.chunk_by(|a, b| joins_cells && is_full(a) && is_full(b)) {
                    if run[0] != 0 {
                        let corner = DAffine2::from_translation(DVec2::new(column as f64, row as f64) * cell);
                        let full =
                            Figure::Rect { x: 0.0, y: 0.0, width: run.len() as f64 * cell.x, height: cell.y };
                        each_mark(
                            tiles.shapes.get(&run[0]).unwrap_or(&full),
                            place * corner,
                            joins_cells,
                            draw,
                        )?;
                    }
                    column += run.len();
                }
            }
            Ok(())
        }
        _ => {
            let mut rings = rings(figure);
            rings.iter_mut().flatten().for_each(|point| *point = place.transform_point2(*point));
            draw(Mark { rings, is_closed: !matches!(figure, Figure::Polyline { .. }) })
        }
    }
}
