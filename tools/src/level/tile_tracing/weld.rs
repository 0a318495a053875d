//! Welds the outlines of neighbouring tiles, so that no step is left where a surface crosses from one to the
//! next.
//!
//! Wherever the layer puts two tiles side by side, their joints that nearly meet are put in one set, and all
//! the joints of a set move to one place. A slope's stairs start a pixel or so from a corner of its cell, so
//! that place is a corner where it can be. The corners themselves, and shapes that a person drew, never move.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Point, Rect};

use super::super::figure::{Drafter, Figure, Tiles};
use super::joints::{Constraint, EPSILON, Joint, JointSets, Side, slack};
use super::outline::{Ring, area_ratio, plainest_form};
use crate::problem::Result;

/// A side of a tile, and what lies across it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contact {
    id: u32,
    side: Side,
    /// The id beside it, between the two diagonal ones.
    others: [u32; 3],
}

/// `traced` lists the ids whose shapes may move, and `tolerance` is the one that they were traced with.
pub(in super::super) fn weld(
    tiles: &mut Tiles,
    traced: &BTreeSet<u32>,
    tolerance: f64,
    drafter: &mut Drafter,
) -> Result<()> {
    let cell = [tiles.tile_width, tiles.tile_height];
    let full = Figure::Rect { x: 0.0, y: 0.0, width: cell[0], height: cell[1] };
    let contacts = contacts(tiles, |id| traced.contains(&id) && tiles.shapes.contains_key(&id));
    let movable: BTreeSet<_> = contacts.iter().map(|contact| contact.id).collect();
    let neighbours: BTreeSet<_> = contacts.iter().flat_map(|contact| contact.others).collect();
    let mut welder = Welder::new(cell, tolerance);
    for &id in movable.union(&neighbours).filter(|&&id| id != 0) {
        welder.add_tile(id, &rings(tiles.shapes.get(&id).unwrap_or(&full)), movable.contains(&id));
    }
    for contact in &contacts {
        welder.join(contact, drafter)?;
    }
    for id in movable {
        let mut parts = Vec::new();
        for ring in rings(&tiles.shapes[&id]) {
            parts.extend(drafter.draw(&plainest_form(welder.moved(id, ring)), Affine::IDENTITY)?);
        }
        tiles.shapes.extend(Figure::joined(parts)?.map(|figure| (id, figure)));
    }
    tiles.shapes.retain(|_, figure| *figure != full);
    Ok(())
}

/// For an outline that has no neighbours to agree with: moves its joints to the corners that they are near.
pub(in super::super) fn snap_to_corners(rings: Vec<Ring>, size: [f64; 2], tolerance: f64) -> Vec<Ring> {
    let mut welder = Welder::new(size, tolerance);
    welder.add_tile(1, &rings, true);
    rings.into_iter().map(|ring| welder.moved(1, ring)).collect()
}

struct Welder {
    cell: [f64; 2],
    tolerance: f64,
    /// The highest step that is taken for a flaw of the art or of the tracing.
    reach: f64,
    /// By id and side.
    joints: BTreeMap<(u32, Side), Vec<Joint>>,
    sets: JointSets,
}

impl Welder {
    fn new(cell: [f64; 2], tolerance: f64) -> Self {
        // Two outlines can stray in opposite directions. Yet on a tile of 16 px, a step of a quarter is
        // meant.
        let shorter = cell[0].min(cell[1]);
        let reach = (2.0 * tolerance).min((shorter / 5.0).max(2.0)).max(shorter / 16.0).max(tolerance);
        Self { cell, tolerance, reach, joints: BTreeMap::new(), sets: JointSets::default() }
    }

    fn add_tile(&mut self, id: u32, rings: &[Ring], can_move: bool) {
        for (side, ring) in Side::ALL.into_iter().flat_map(|side| rings.iter().map(move |ring| (side, ring)))
        {
            for first in 0..ring.len() {
                let [before, a, b, after] = [0, 1, 2, 3].map(|step| ring[(first + step) % ring.len()]);
                let Some((from, to)) = side.position_of(a, self.cell).zip(side.position_of(b, self.cell))
                else {
                    continue;
                };
                for (point, inner, ends) in [(a, before, [from, to]), (b, after, [to, from])] {
                    let joint = self.joint(side, [point, inner], ends, can_move);
                    self.joints.entry((id, side)).or_default().push(joint);
                }
            }
        }
    }

    /// The joint at `point`, whose edge leaves the side for `inner`, and whose interval runs to `other_end`.
    fn joint(
        &mut self,
        side: Side,
        [point, inner]: [Point; 2],
        [position, other_end]: [f64; 2],
        can_move: bool,
    ) -> Joint {
        let (length, is_start) = (self.cell[side.along()], position < other_end);
        if !can_move || position < EPSILON || position > length - EPSILON {
            return Joint {
                position,
                is_start,
                slack: position..=position,
                element: self.sets.add(Constraint::fixed(position)),
            };
        }
        let slack = slack(side, point, inner, length, self.tolerance);
        // It cannot pass the other end of its interval.
        let [least, most] = if is_start { [0.0, other_end] } else { [other_end, length] };
        let allowed = [
            slack.start().min(position - self.reach).max(least),
            slack.end().max(position + self.reach).min(most),
        ];
        // A short bevel must not tilt the long level edge beside it.
        let farthest_collapse = point.distance(inner).max(self.tolerance);
        let is_near = |corner: &f64| *corner != other_end || (corner - position).abs() <= farthest_collapse;
        let corners = if position < length / 2.0 { [0.0, length] } else { [length, 0.0] };
        let corner = corners
            .into_iter()
            .find(|corner| slack.contains(corner) && is_near(corner) && (least..=most).contains(corner));
        let constraint =
            Constraint { spread: [position; 2], allowed, corner, collapses: corner == Some(other_end) };
        Joint { position, is_start, slack, element: self.sets.add(constraint) }
    }

    fn join(
        &mut self,
        &Contact { id, side, others: [before, beside, after] }: &Contact,
        drafter: &mut Drafter,
    ) -> Result<()> {
        let joints_of = |id, side| self.joints.get(&(id, side)).map_or(&[][..], Vec::as_slice);
        let length = self.cell[side.along()];
        for joint in joints_of(id, side) {
            let facing =
                |id| joints_of(id, side.opposite()).iter().filter(|other| other.is_start == joint.is_start);
            drafter.bench.spend(joints_of(beside, side.opposite()).len())?;
            let gap = |other: &Joint| (other.position - joint.position).abs();
            // A shallow slope crosses the side of two tiles a whole stair apart.
            let is_partner = |other: &&Joint| {
                gap(other) <= self.reach
                    || joint.slack.contains(&other.position) && other.slack.contains(&joint.position)
            };
            // The foot of a slope meets the ground in the cell that is diagonally next to it.
            let (diagonal, own_corner) = if joint.is_start { (after, length) } else { (before, 0.0) };
            let is_at_corner = |other: &Joint| (other.position + own_corner - length).abs() < EPSILON;
            if let Some(partner) = facing(beside).filter(is_partner).min_by(|a, b| gap(a).total_cmp(&gap(b)))
            {
                self.sets.unite(joint.element, partner.element);
            } else if (joint.position - own_corner).abs() <= self.reach && facing(diagonal).any(is_at_corner)
            {
                let corner = self.sets.add(Constraint::fixed(own_corner));
                self.sets.unite(joint.element, corner);
            }
        }
        Ok(())
    }

    /// The ring with its joints at their targets, unless that leaves next to nothing of it, as of a thin
    /// plank.
    fn moved(&mut self, id: u32, ring: Ring) -> Ring {
        let mut moved = ring.clone();
        for (point, original) in moved.iter_mut().zip(&ring) {
            for side in Side::ALL {
                let Some(position) = side.position_of(*original, self.cell) else { continue };
                let mut joints = self.joints.get(&(id, side)).into_iter().flatten();
                if let Some(joint) = joints.find(|joint| joint.position == position) {
                    *point = side.slide(*point, self.sets.target(joint.element, self.cell[side.along()]));
                }
            }
        }
        if area_ratio(&moved, &ring) > 0.1 { moved } else { ring }
    }
}

/// The different surroundings of each side of each tile that can move.
fn contacts(tiles: &Tiles, can_move: impl Fn(u32) -> bool) -> BTreeSet<Contact> {
    let id_at = |[column, row]: [isize; 2]| {
        let is_inside =
            (0..tiles.columns as isize).contains(&column) && (0..tiles.rows as isize).contains(&row);
        if is_inside { tiles.cells[row as usize * tiles.columns + column as usize] } else { 0 }
    };
    let mut found = BTreeSet::new();
    for (index, &id) in tiles.cells.iter().enumerate().filter(|&(_, &id)| can_move(id)) {
        for side in Side::ALL {
            let others = [-1, 0, 1].map(|shift| {
                let mut place = [(index % tiles.columns) as isize, (index / tiles.columns) as isize];
                place[side.across] += if side.is_far { 1 } else { -1 };
                place[side.along()] += shift;
                id_at(place)
            });
            found.insert(Contact { id, side, others });
        }
    }
    found
}

/// The outer rings of the parts that have straight edges.
fn rings(figure: &Figure) -> Vec<Ring> {
    match figure {
        &Figure::Rect { x, y, width, height } => {
            let Rect { x0, y0, x1, y1 } = Rect::from_origin_size((x, y), (width, height));
            vec![[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).into()]
        }
        Figure::Polygon { points, .. } => vec![points.iter().map(|&[x, y]| Point::new(x, y)).collect()],
        Figure::Compound { parts } => parts.iter().flat_map(rings).collect(),
        Figure::Circle { .. } | Figure::Capsule { .. } | Figure::Polyline { .. } | Figure::Tiles(_) => {
            Vec::new()
        }
    }
}
