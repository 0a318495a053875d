//! The bodies that PhysicsEditor exports, with their convex pieces joined again.
//!
//! Its JSON counts from the picture's top-left corner. Its property lists count from the anchor, with y up.

use kurbo::{Affine, Point};

use super::data::{Data, bad_field, text_of};
use super::outline::{NamedOutlines, Outline};
use super::problem::{Problem, Result, note};
use super::region::{FillRule, Workbench};

/// `size_of` gives the size of the picture that a body is named after, if that is at hand.
pub fn from_physics_editor(
    bytes: &[u8],
    is_plist: bool,
    size_of: &dyn Fn(&str) -> Option<[f64; 2]>,
) -> Result<NamedOutlines> {
    let file = if is_plist { Data::from_plist(bytes)? } else { Data::from_json(text_of(bytes)?)? };
    let bodies = if is_plist { file.get("bodies") } else { &file };
    let mut found = NamedOutlines::default();
    let mut bench = Workbench::new(1.0);
    for (name, body) in bodies.entries().iter().filter(|(_, body)| body.as_text().is_none()) {
        read_body(name, body, is_plist, size_of(name), &mut bench, &mut found)
            .map_err(|problem| problem.within("inBody", name))?;
    }
    if found.outlines.is_empty() {
        return Err(Problem::shape(note!("noBodies")));
    }
    Ok(found)
}

fn read_body(
    name: &str,
    body: &Data,
    is_from_anchor: bool,
    size: Option<[f64; 2]>,
    bench: &mut Workbench,
    found: &mut NamedOutlines,
) -> Result<()> {
    let place = match size {
        _ if !is_from_anchor => Affine::IDENTITY,
        Some([width, height]) => {
            let [x, y] = if body.has("anchorpoint") { body.numbers("anchorpoint")? } else { [0.0; 2] };
            Affine::translate((x * width, (1.0 - y) * height)) * Affine::FLIP_Y
        }
        None => Affine::FLIP_Y,
    };
    let fixtures = if body.has("fixtures") { body.get("fixtures") } else { body };
    let is_sensor = |fixture: &&Data| fixture.get("isSensor").is_true();
    let (sensors, solids): (Vec<_>, Vec<_>) = fixtures.items().iter().partition(is_sensor);
    let mut outlines =
        [join(&solids, place, size, bench)?, join(&sensors, place, size, bench)?].into_iter().flatten();
    let Some(mut outline) = outlines.next() else {
        found.warnings.push(note!("enclosesNothing", name));
        return Ok(());
    };
    if is_from_anchor && size.is_none() {
        outline.warnings.push(note!("bodyFromAnchor", name));
    }
    found.outlines.push((name.into(), outline));
    if let Some(sensors) = outlines.next() {
        let other = format!("{name}.sensor");
        found.warnings.push(note!("sensorsApart", name, other = other.as_str()));
        found.outlines.push((other, sensors));
    }
    Ok(())
}

fn join(
    fixtures: &[&Data],
    place: Affine,
    size: Option<[f64; 2]>,
    bench: &mut Workbench,
) -> Result<Option<Outline>> {
    let (mut regions, mut circles) = (Vec::new(), Vec::new());
    for &fixture in fixtures {
        let circle = if fixture.has("circle") { fixture.get("circle") } else { fixture };
        if circle.has("radius") {
            let centre = if circle.has("position") { circle.get("position") } else { circle };
            let Point { x, y } = place * point(centre).ok_or_else(|| bad_field("circle"))?;
            circles.push([x, y, circle.number("radius")?].map(|number| (number * 1e3).round() / 1e3 + 0.0));
            continue;
        }
        let key =
            ["polygons", "vertices", "shape"].into_iter().find(|key| fixture.has(key)).unwrap_or("polygons");
        let pieces = match fixture.get(key) {
            Data::List(pieces) if pieces.iter().all(|piece| matches!(piece, Data::List(_))) => pieces,
            piece => std::slice::from_ref(piece),
        };
        for piece in pieces {
            let corners = corners(piece).ok_or_else(|| bad_field(key))?;
            regions.push(bench.polygon(corners.into_iter().map(|corner| place * corner), FillRule::NonZero)?);
        }
    }
    circles.retain(|&[_, _, radius]| radius > 0.0);
    let region = bench.union(regions)?;
    if region.is_empty() && circles.is_empty() {
        return Ok(None);
    }
    region.into_outline(size)?.with_circles(circles).map(Some)
}

/// `[x, y, x, y, ...]`, or a list of points.
fn corners(piece: &Data) -> Option<Vec<Point>> {
    let Data::List(items) = piece else { return None };
    let Some(numbers) = piece.as_numbers() else { return items.iter().map(point).collect() };
    let (pairs, odd) = numbers.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|&[x, y]| Point::new(x, y)).collect())
}

/// `{ x, y }`, `[x, y]` or the text `{ 1,2 }`.
fn point(data: &Data) -> Option<Point> {
    match data.as_numbers().as_deref() {
        Some(&[x, y]) => Some(Point::new(x, y)),
        _ => Some(Point::new(data.get("x").as_number()?, data.get("y").as_number()?)),
    }
}
