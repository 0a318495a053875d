//! Outlines a picture by its alpha: find the pixel edges, smooth their stairs, take out points.

mod contours;
mod point_grid;
mod simplify;
mod smooth;

use serde::Deserialize;

use super::outline::{Outline, Part};
use super::picture::Picture;
use super::problem::{Note, Problem, Result, note};
use contours::{Contour, Crossings, too_intricate};
use hitpoly::DVec2;
use simplify::Simplifier;

/// Bounds the time and memory of simplifying.
const MAX_CORNERS: usize = 4_000_000;
const DEFAULT_THRESHOLD: u8 = 128;
/// A pixel with less alpha than this is too faint to be missed from an outline.
const LEAST_VISIBLE_ALPHA: u8 = 32;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceOptions {
    /// The least alpha that is solid. The default is 128, or half the highest alpha of a picture that
    /// gives no outline at 128, such as a shadow or a glow.
    pub threshold: Option<u8>,
    pub tolerance: f64,
    pub max_points: Option<usize>,
    pub min_area: f64,
    pub holes: bool,
}

pub fn trace(picture: &Picture, options: &TraceOptions) -> Result<Outline> {
    let (contours, warning) = choose_contours(picture, options)?;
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
    outline.warnings.extend(warning);
    if lost > 0 {
        outline.warnings.push(note!("capLeftOut", lost, all = contours.len()));
    }
    Ok(outline)
}

/// The edges of the solid pixels, and a warning if the threshold was lowered or drops most of the art.
fn choose_contours(picture: &Picture, options: &TraceOptions) -> Result<(Vec<Contour>, Option<Note>)> {
    let alphas = || picture.pixels().iter().map(|pixel| pixel[3]);
    let alpha = alphas().max().filter(|&alpha| alpha > 0).ok_or(Problem::shape(note!("pictureEmpty")))?;
    // A solid picture of one pixel is no speck: games stretch it into walls and bars.
    let min_area = options.min_area.min(picture.pixels().len() as f64);
    let contours_at =
        |threshold| -> Result<_> { Ok(Crossings::of(picture, threshold)?.contours(min_area, options.holes)) };
    let threshold = options.threshold.unwrap_or(DEFAULT_THRESHOLD);
    let contours = contours_at(threshold)?;
    if !contours.is_empty() {
        let solid = alphas().filter(|&alpha| alpha >= threshold).count();
        let visible = alphas().filter(|&alpha| alpha >= LEAST_VISIBLE_ALPHA).count();
        let warning = (visible > 2 * solid).then(|| {
            note!("mostlyFaint", share = 100 * (visible - solid) as u64 / visible as u64, threshold)
        });
        return Ok((contours, warning));
    }
    if options.threshold.is_none() {
        let threshold = alpha.div_ceil(2);
        let contours = contours_at(threshold)?;
        if !contours.is_empty() {
            return Ok((contours, Some(note!("thresholdLowered", alpha, threshold))));
        }
    } else if alpha < threshold {
        return Err(Problem::shape(note!("nothingSolid", alpha, threshold)));
    }
    Err(Problem::shape(note!("onlySpecks", area = options.min_area)))
}
