//! The area of one Photoshop path: records of 26 bytes, which make subpaths, which make components.

use kurbo::{BezPath, Point};

use super::document::NamedPath;
use super::reader::damaged;
use crate::problem::Result;
use crate::region::{FillRule, Operation, Region, Workbench};

type Record = [u8; 26];

/// Subpaths that are filled together, then combined with all that came before.
struct Component {
    operation: Operation,
    rule: FillRule,
    curves: BezPath,
}

pub(super) fn region_of(path: &NamedPath, page: [f64; 2], bench: &mut Workbench) -> Result<Region> {
    let components = components(path.records, page)?;
    if components.is_empty() {
        return Ok(Region::default());
    }
    // A run of unions is made in one go.
    let mut so_far = Vec::new();
    for (index, Component { operation, rule, curves }) in components.into_iter().enumerate() {
        let region = bench.fill(&curves, rule)?;
        let before = match (index, operation) {
            (0, Operation::Difference) => bench.rect(page)?,
            (0, _) | (_, Operation::Union) => {
                so_far.push(region);
                continue;
            }
            _ => bench.union(std::mem::take(&mut so_far))?,
        };
        so_far.push(bench.combine(before, operation, region)?);
    }
    let region = bench.union(so_far)?;
    if path.inverted {
        let page = bench.rect(page)?;
        return bench.combine(page, Operation::Difference, region);
    }
    Ok(region)
}

fn components(bytes: &[u8], page: [f64; 2]) -> Result<Vec<Component>> {
    let mut components: Vec<Component> = Vec::new();
    let mut records: &[Record] = bytes.as_chunks().0;
    while let [record, rest @ ..] = records {
        records = rest;
        let is_closed = match word(record, 0) {
            0 => true,
            3 => false,
            // The fill settings and the clipboard.
            6..=8 => continue,
            _ => return Err(damaged("psdPath")),
        };
        let (knots, rest) = (records.split_at_checked(word(record, 1).into()))
            .filter(|(knots, _)| knots.iter().all(|knot| matches!(word(knot, 0), 1 | 2 | 4 | 5)))
            .ok_or_else(|| damaged("psdPath"))?;
        records = rest;
        let operation = match word(record, 2) {
            0 => Some(Operation::Xor),
            1 => Some(Operation::Union),
            2 => Some(Operation::Difference),
            3 => Some(Operation::Intersection),
            // It belongs to the component before it.
            0xffff => components.is_empty().then_some(Operation::Union),
            _ => return Err(damaged("psdPath")),
        };
        if let Some(operation) = operation {
            let rule = if word(record, 3) == 2 { FillRule::NonZero } else { FillRule::EvenOdd };
            components.push(Component { operation, rule, curves: BezPath::new() });
        }
        if let Some(component) = components.last_mut() {
            add_subpath(&mut component.curves, knots, is_closed, page);
        }
    }
    Ok(components)
}

fn add_subpath(curves: &mut BezPath, knots: &[Record], is_closed: bool, [width, height]: [f64; 2]) {
    const HANDLE_IN: usize = 2;
    const ANCHOR: usize = 10;
    const HANDLE_OUT: usize = 18;
    // y comes first, and each is a share of the page with 24 binary places.
    let point = |knot: &Record, at: usize| {
        let share = |i: usize| i32::from_be_bytes([knot[i], knot[i + 1], knot[i + 2], knot[i + 3]]);
        Point::new(
            f64::from(share(at + 4)) * width / 16_777_216.0,
            f64::from(share(at)) * height / 16_777_216.0,
        )
    };
    let Some(first) = knots.first() else { return };
    curves.move_to(point(first, ANCHOR));
    for (from, to) in knots.iter().zip(knots[1..].iter().chain(is_closed.then_some(first))) {
        let (out, into, end) = (point(from, HANDLE_OUT), point(to, HANDLE_IN), point(to, ANCHOR));
        if out == point(from, ANCHOR) && into == end {
            curves.line_to(end);
        } else {
            curves.curve_to(out, into, end);
        }
    }
}

fn word(record: &Record, index: usize) -> u16 {
    u16::from_be_bytes([record[2 * index], record[2 * index + 1]])
}
