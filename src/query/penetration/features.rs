//! The corners and edges that a round of the search can meet, placed once, in a tree that knows where they
//! lie and which way they run.

use super::budget::{self, Budget};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, Corner, Segment};
use crate::memory::{Fallible, TryGrow};
use crate::query::closed::boxes::blocked_moves;
use crate::shape::{PartKind, PlacedPart};

const FAN_OUT: usize = 8;

/// A corner, and the edge that starts there.
pub(super) struct Feature {
    pub edge: Segment,
    /// The vertex before the corner.
    pub previous: DVec2,
    pub radius: f64,
    /// Worked out with the tree, since many boxes are joined away before that.
    pub headings: Headings,
    pub kind: PartKind,
    pub index: u32,
    /// The index of its part's first feature.
    pub part: u32,
}

impl Feature {
    /// Whether it is an upright line, which alone can lie between flush boxes.
    pub fn fits_a_seam(&self) -> bool {
        self.kind == PartKind::Line
            && !self.edge.is_point()
            && self.edge.direction().abs().min_element() <= SKIN
    }
}

/// A bit for each 64th of a turn. A corner can touch an edge only if they share one.
#[derive(Clone, Copy)]
pub(super) struct Headings {
    /// Those that the corner turns through.
    pub corner: u64,
    /// Those against the edge.
    pub edge: u64,
}

impl Headings {
    const ALL: Self = Self { corner: u64::MAX, edge: u64::MAX };

    fn new(corner: &Corner, kind: PartKind) -> Self {
        if kind == PartKind::Round || corner.is_end() {
            return Self::ALL;
        }
        let (from, to) = (bearing(corner.at - corner.previous), bearing(corner.next - corner.at));
        let (along, is_reflex) = (between(to, to), corner.is_reflex());
        let turned = if is_reflex { between(to, from) } else { between(from, to) };
        if kind == PartKind::Line {
            // It is an outline both forwards and backwards, so each of its corners is convex on one side.
            Self { corner: turned | turned.rotate_left(32), edge: along | along.rotate_left(32) }
        } else {
            Self { corner: if is_reflex { 0 } else { turned }, edge: along.rotate_left(32) }
        }
    }
}

/// The headings from one bearing to another, with a margin for edges that are all but parallel.
fn between(from: f64, to: f64) -> u64 {
    let (first, last) = (round_to_u32(64.0 * from - 1e-3), round_to_u32(64.0 * to + 1e-3));
    (u64::MAX >> (63 - last.wrapping_sub(first) % 64)).rotate_left(first)
}

/// Like the angle in turns, from 0 to 1, but cheaper. Opposite directions are a half apart.
pub(super) fn bearing(direction: DVec2) -> f64 {
    let rise = 0.25 * direction.x / (direction.abs().element_sum() + f64::MIN_POSITIVE);
    if direction.y < 0.0 { 0.75 + rise } else { 0.25 - rise }
}

/// What holds for all the features under it.
struct Node {
    bounds: Aabb,
    headings: Headings,
}

#[derive(Default)]
pub(super) struct Features {
    /// Those of one part lie together, in the order of its outline.
    pub list: Vec<Feature>,
    /// A leaf for each feature, and then a parent for each `FAN_OUT` nodes in turn. Neighbours on an outline
    /// lie near each other, so nothing needs sorting.
    nodes: Vec<Node>,
    /// How far the corners turn in all.
    pub turns: f64,
    /// The last few parts, if they are boxes that the next may be flush with.
    boxes: Vec<Aabb>,
}

impl Features {
    /// Those of the part that may touch the window.
    pub fn add_part(&mut self, part: &PlacedPart, window: &Aabb, budget: &Budget) -> Fallible {
        let (first, mut near) = (self.list.len(), Vec::new());
        self.boxes.clear();
        if !budget.has_some_left() {
            return Ok(());
        }
        // The index gives them in an order of its own, so each sets a bit.
        near.try_resize(part.len() / 32 + 1, 0_u32)?;
        let mut count = 0;
        for index in part.edges_near(window) {
            near.get_mut(index / 32).into_iter().for_each(|bits| *bits |= 1 << (index % 32));
            count += 1;
        }
        // A corner that is drawn in is far dearer to place.
        if !budget.spend(count * budget::FEATURE * if part.inset > 0.0 { 4 } else { 1 }) {
            return Ok(());
        }
        self.list.try_grow(count)?;
        for (word, bits) in near.iter_mut().enumerate() {
            while *bits != 0 {
                let corner = part.corner(32 * word + bits.trailing_zeros() as usize);
                if part.kind == PartKind::Round || Aabb::spanning(corner.at, corner.next).touches(window) {
                    self.add(&corner, part.radius, part.kind, first)?;
                }
                *bits &= *bits - 1;
            }
        }
        Ok(())
    }

    /// If it may, it joins it with the boxes before it where they make one box, as tiles do.
    pub fn add_box(&mut self, mut bounds: Aabb, may_join: bool) -> Fallible {
        if !may_join {
            self.boxes.clear();
        }
        while let Some(last) = self.boxes.last() {
            let in_line = last.min.cmpeq(bounds.min) & last.max.cmpeq(bounds.max);
            if !in_line.any() || !last.inflated(SKIN).touches(&bounds) {
                break;
            }
            bounds = bounds.union(last);
            self.boxes.pop();
            self.list.truncate(self.list.len() - 4);
        }
        self.boxes.try_push(bounds)?;
        let (Aabb { min, max }, first) = (bounds, self.list.len());
        let ring = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        while let index @ 0..4 = self.list.len() - first {
            let corner =
                Corner { previous: ring[(index + 3) % 4], at: ring[index], next: ring[(index + 1) % 4] };
            self.add(&corner, 0.0, PartKind::Area, first)?;
        }
        Ok(())
    }

    fn add(&mut self, corner: &Corner, radius: f64, kind: PartKind, first: usize) -> Fallible {
        self.list.try_push(Feature {
            edge: Segment::new(corner.at, corner.next),
            previous: corner.previous,
            radius,
            headings: Headings::ALL,
            kind,
            index: self.list.len() as u32,
            part: first as u32,
        })
    }

    pub fn build_tree(&mut self) -> Fallible {
        self.nodes.try_grow(self.list.len() * 5 / 4 + 1)?;
        let mut first = 0;
        loop {
            let mut node = Node { bounds: Aabb::EMPTY, headings: Headings { corner: 0, edge: 0 } };
            let index = self.nodes.len();
            if let Some(feature) = self.list.get_mut(index) {
                let corner = Corner { previous: feature.previous, at: feature.edge.a, next: feature.edge.b };
                feature.headings = Headings::new(&corner, feature.kind);
                node.bounds = feature.edge.bounds().inflated(feature.radius + MARGIN);
                node.headings = feature.headings;
                // A line's corners have each heading twice.
                let headings =
                    feature.headings.corner.count_ones() >> u32::from(feature.kind == PartKind::Line);
                self.turns += f64::from(headings.saturating_sub(1)) / 64.0;
            } else if first + 1 >= self.nodes.len() {
                return Ok(());
            } else {
                for child in self.nodes.get(first..self.nodes.len().min(first + FAN_OUT)).unwrap_or_default()
                {
                    node.bounds = node.bounds.union(&child.bounds);
                    node.headings.corner |= child.headings.corner;
                    node.headings.edge |= child.headings.edge;
                }
                first += FAN_OUT;
            }
            self.nodes.try_push(node)?;
        }
    }
}

/// A walk down the mover's tree and the obstacles' together.
pub(super) struct Descent<'a> {
    pub sides: &'a [Features; 2],
    /// A box round the moves that are looked among.
    pub near: Aabb,
    /// For corners that can touch edges: a closer test of a box of moves. Without it the descent is for edges
    /// that cross, which they may whatever their headings.
    pub has_tracks_among: Option<&'a dyn Fn(&Aabb) -> bool>,
    pub test: &'a mut dyn FnMut(&Feature, &Feature) -> bool,
    pub budget: &'a Budget,
}

impl Descent<'_> {
    /// Stops, with true, at the first two features that pass the test, or when the budget is spent. It looks
    /// first near the two given: among their siblings, and at each with all of the other side.
    pub fn any(&mut self, hint: Option<[usize; 2]>) -> bool {
        let [moving, still] = self.sides;
        let roots = [moving.nodes.len().wrapping_sub(1), still.nodes.len().wrapping_sub(1)];
        hint.is_some_and(|[own, other]| {
            self.any_under(moving.list.len() + own / FAN_OUT, still.list.len() + other / FAN_OUT)
                || (self.budget.is_dear()
                    && (self.any_under(own, roots[1]) || self.any_under(roots[0], other)))
        }) || self.any_under(roots[0], roots[1])
    }

    fn any_under(&mut self, own: usize, other: usize) -> bool {
        let [moving, still] = self.sides;
        let (Some(a), Some(b)) = (moving.nodes.get(own), still.nodes.get(other)) else { return false };
        if !self.budget.spend(budget::NODE) {
            return true;
        }
        let leaves = (moving.list.get(own), still.list.get(other));
        let is_ruled_out = match (self.has_tracks_among, leaves.0.or(leaves.1)) {
            (Some(test), _) => !test(&blocked_moves(&a.bounds, &b.bounds)),
            // The corners of the box round a circle take in a lot.
            (None, Some(&Feature { radius, .. })) => {
                radius > 0.0 && blocked_moves(&a.bounds, &b.bounds).inflated(-radius).gap(&self.near) > radius
            }
            (None, None) => false,
        };
        let opens_own = match leaves {
            _ if is_ruled_out => return false,
            (Some(a), Some(b)) => return (self.test)(a, b),
            (None, None) => a.bounds.size().element_sum() > b.bounds.size().element_sum(),
            (own, _) => own.is_none(),
        };
        // Where a child must lie, and which way it must head.
        let (side, parent, place, facing) = if opens_own {
            (moving, own, blocked_moves(&self.near, &b.bounds), b)
        } else {
            (still, other, Aabb { min: a.bounds.min + self.near.min, max: a.bounds.max + self.near.max }, a)
        };
        let facing = if self.has_tracks_among.is_some() { facing.headings } else { Headings::ALL };
        let first = FAN_OUT * (parent - side.list.len());
        let children = side.nodes.get(first..parent.min(first + FAN_OUT)).unwrap_or_default();
        for (child, Node { bounds, headings }) in children.iter().enumerate() {
            if bounds.touches(&place)
                && (headings.corner & facing.edge) | (headings.edge & facing.corner) != 0
                && if opens_own {
                    self.any_under(first + child, other)
                } else {
                    self.any_under(own, first + child)
                }
            {
                return true;
            }
        }
        false
    }
}
