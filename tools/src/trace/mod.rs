//! Outlines a picture by its alpha: find the pixel edges, smooth their stairs, take out points.

mod contours;
mod point_grid;
mod simplify;
mod smooth;

use serde::Deserialize;

use super::outline::{Outline, Part};
use super::picture::Picture;
use super::problem::{Problem, Result, note};
use contours::{Crossings, too_intricate};
use hitpoly::DVec2;
use simplify::Simplifier;

/// Bounds the time and memory of simplifying.
const MAX_CORNERS: usize = 4_000_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceOptions {
    pub threshold: u8,
    pub tolerance: f64,
    pub max_points: Option<usize>,
    pub min_area: f64,
    pub holes: bool,
}

pub fn trace(picture: &Picture, options: &TraceOptions) -> Result<Outline> {
    let crossings = Crossings::of(picture, options.threshold)?;
    if crossings.is_empty() {
        return Err(nothing_solid(picture, options.threshold));
    }
    let contours = crossings.contours(options.min_area, options.holes);
    drop(crossings);
    if contours.is_empty() {
        return Err(Problem::shape(note!("onlySpecks", area = options.min_area)));
    }
    if contours.iter().map(|contour| contour.corners.len()).sum::<usize>() > MAX_CORNERS {
        return Err(too_intricate());
    }

    // Someone who asks for less than smoothing costs wants the pixels themselves.
    let cut_steps = options.tolerance >= smooth::CUT;
    let rings = contours.iter().map(|contour| smooth::smooth(&contour.corners, cut_steps));
    let mut simplifier = Simplifier::new(rings.collect());
    simplifier.within(options.tolerance);
    if let Some(count) = options.max_points {
        simplifier.down_to(count.max(3));
    }

    let mut parts: Vec<Part> = Vec::new();
    let mut part_of = vec![0; contours.len()];
    let mut lost = 0_usize;
    let origin = DVec2::from(picture.origin());
    for (index, ring) in simplifier.rings().into_iter().enumerate() {
        let points: Vec<_> = ring.into_iter().map(|point| (point.pixels() + origin).to_array()).collect();
        match contours[index].hole_of {
            _ if points.is_empty() => lost += 1,
            Some(island) => parts[part_of[island]].holes.push(points),
            None => {
                part_of[index] = parts.len();
                parts.push(Part { points, holes: Vec::new() });
            }
        }
    }
    let mut outline = Outline::new(parts, Some(picture.size()), "tooManyTracedPoints")?;
    outline.error = Some(simplifier.error() + smooth::CUT);
    if lost > 0 {
        outline.warnings.push(note!("capLeftOut", lost, all = contours.len()));
    }
    Ok(outline)
}

fn nothing_solid(picture: &Picture, threshold: u8) -> Problem {
    Problem::shape(match picture.rows().flatten().map(|pixel| pixel[3]).max() {
        Some(alpha @ 1..) => note!("nothingSolid", alpha, threshold),
        _ => note!("pictureEmpty"),
    })
}
