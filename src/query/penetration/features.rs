//! The features (corners and edges) that one round of the search can meet, placed once and indexed.
//!
//! The index is a bounding volume hierarchy. Each node also has bit masks of the directions under it, which
//! serve as normal cones: they rule out a corner and an edge that face the wrong way to touch. Pairs of
//! features are found by a dual-tree walk of the mover's hierarchy and the obstacles'.

use std::ops::Range;

use super::budget::{self, Budget};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, Corner, Segment};
use crate::memory::{Fallible, TryGrow};
use crate::query::closed_form::boxes::minkowski_difference;
use crate::shape::{PartKind, PlacedPart};

const FAN_OUT: usize = 8;

/// A corner, and the edge that starts there.
pub(super) struct Feature {
    pub edge: Segment,
    /// The vertex before the corner.
    pub previous: DVec2,
    pub radius: f64,
    /// Computed only by `FeatureTree::build`, since many boxes are merged away before that.
    pub directions: DirectionMasks,
    pub kind: PartKind,
    /// The position of this feature in its list.
    pub index: u32,
    /// The index of the first feature of the same part.
    pub first_of_part: u32,
}

impl Feature {
    /// Whether this is an axis-aligned edge of a polyline. Nothing else can lie between two flush boxes.
    pub fn fits_between_boxes(&self) -> bool {
        self.kind.is_line() && !self.edge.is_point() && self.edge.direction().abs().min_element() <= SKIN
    }
}

/// Sets of directions, with a bit for each 64th of a turn. A corner can touch an edge only if its `corner`
/// mask shares a bit with the edge's `edge` mask.
#[derive(Clone, Copy)]
pub(super) struct DirectionMasks {
    /// The directions that the outline turns through at a convex corner.
    pub corner: u64,
    /// The direction opposite to that of the edge.
    pub edge: u64,
}

impl DirectionMasks {
    const ALL: Self = Self { corner: u64::MAX, edge: u64::MAX };

    fn new(corner: &Corner, kind: PartKind) -> Self {
        if kind.is_round() || corner.is_end() {
            return Self::ALL;
        }
        let (from, to) = (pseudo_angle(corner.at - corner.previous), pseudo_angle(corner.next - corner.at));
        let along = mask_between(to, to);
        let is_reflex = corner.is_reflex();
        let turned = if is_reflex { mask_between(to, from) } else { mask_between(from, to) };
        if kind.is_line() {
            // A polyline has two sides, so each corner is convex on one of them. 32 bits are half a turn.
            Self { corner: turned | turned.rotate_left(32), edge: along | along.rotate_left(32) }
        } else {
            Self { corner: if is_reflex { 0 } else { turned }, edge: along.rotate_left(32) }
        }
    }
}

/// The directions from one pseudo-angle to another, with a margin for edges that are almost parallel.
fn mask_between(from: f64, to: f64) -> u64 {
    let (first, last) = (round_to_u32(64.0 * from - 1e-3), round_to_u32(64.0 * to + 1e-3));
    (u64::MAX >> (63 - last.wrapping_sub(first) % 64)).rotate_left(first)
}

/// A number from 0 to 1 that grows with the angle, and is cheaper. Opposite directions are 0.5 apart.
fn pseudo_angle(direction: DVec2) -> f64 {
    let rise = 0.25 * direction.x / (direction.abs().element_sum() + f64::MIN_POSITIVE);
    if direction.y < 0.0 { 0.75 + rise } else { 0.25 - rise }
}

/// The bounds and the directions of all the features under a node.
struct FeatureNode {
    bounds: Aabb,
    directions: DirectionMasks,
}

#[derive(Default)]
pub(super) struct FeatureTree {
    /// The features of one part lie together, in the order of its outline.
    pub list: Vec<Feature>,
    /// A leaf for each feature, and then a parent for each run of `FAN_OUT` nodes, up to the root, which is
    /// last. Neighbours on an outline lie near each other, so nothing needs sorting.
    nodes: Vec<FeatureNode>,
    /// The sum of the angles of the convex corners, in turns.
    pub total_turns: f64,
    /// The boxes at the end of `list`, which the next box may be merged with.
    trailing_boxes: Vec<Aabb>,
}

impl FeatureTree {
    /// Adds the features of the part that may touch the window.
    pub fn add_part(&mut self, part: &PlacedPart, window: &Aabb, budget: &Budget) -> Fallible {
        let first = self.list.len();
        self.trailing_boxes.clear();
        if !budget.can_continue() {
            return Ok(());
        }
        // The edge index gives edges in no order. A bit set puts them in the order of the outline.
        let mut near = Vec::new();
        near.try_resize(part.len() / 32 + 1, 0_u32)?;
        let mut count = 0;
        for index in part.edges_near(window) {
            near[index / 32] |= 1 << (index % 32);
            count += 1;
        }
        // An inset corner costs far more to place.
        if !budget.spend(count * budget::FEATURE * if part.inset > 0.0 { 4 } else { 1 }) {
            return Ok(());
        }
        self.list.try_grow(count)?;
        let mut last = None;
        for (word, bits) in near.iter_mut().enumerate() {
            while *bits != 0 {
                let index = 32 * word + bits.trailing_zeros() as usize;
                let corner = match last {
                    // Two of the three points are known from the corner before.
                    Some((before, Corner { at, next, .. }))
                        if part.kind.is_area() && part.following(before) == index =>
                    {
                        Corner { previous: at, at: next, next: part.start(part.following(index)) }
                    }
                    _ => part.corner(index),
                };
                last = Some((index, corner));
                if part.kind.is_round() || Aabb::spanning(corner.at, corner.next).touches(window) {
                    self.add(&corner, part.radius, part.kind, first)?;
                }
                *bits &= *bits - 1;
            }
        }
        Ok(())
    }

    /// With `may_merge`, the box is merged with the boxes before it wherever their union is a box, as with a
    /// row of tiles.
    pub fn add_box(&mut self, mut bounds: Aabb, may_merge: bool) -> Fallible {
        if !may_merge {
            self.trailing_boxes.clear();
        }
        while let Some(last) = self.trailing_boxes.last() {
            let same_range = last.min.cmpeq(bounds.min) & last.max.cmpeq(bounds.max);
            if !same_range.any() || !last.inflated(SKIN).touches(&bounds) {
                break;
            }
            bounds = bounds.union(last);
            self.trailing_boxes.pop();
            self.list.truncate(self.list.len() - 4);
        }
        self.trailing_boxes.try_push(bounds)?;
        let first = self.list.len();
        let ring = bounds.corners();
        for index in 0..4 {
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
            directions: DirectionMasks::ALL,
            kind,
            index: self.list.len() as u32,
            first_of_part: first as u32,
        })
    }

    /// Builds the hierarchy, once all the features have been added.
    pub fn build(&mut self) -> Fallible {
        debug_assert!(self.nodes.is_empty());
        self.nodes.try_grow(self.list.len() * 5 / 4 + 1)?;
        for feature in &mut self.list {
            let corner = Corner { previous: feature.previous, at: feature.edge.a, next: feature.edge.b };
            feature.directions = DirectionMasks::new(&corner, feature.kind);
            // The corner of a polyline has each direction twice, once for each side.
            let sides = if feature.kind.is_line() { 2 } else { 1 };
            let turned = feature.directions.corner.count_ones() / sides;
            self.total_turns += f64::from(turned.saturating_sub(1)) / 64.0;
            let bounds = feature.edge.bounds().inflated(feature.radius + MARGIN);
            self.nodes.try_push(FeatureNode { bounds, directions: feature.directions })?;
        }
        let mut first_child = 0;
        while first_child + 1 < self.nodes.len() {
            let mut parent =
                FeatureNode { bounds: Aabb::EMPTY, directions: DirectionMasks { corner: 0, edge: 0 } };
            for child in self.nodes[first_child..].iter().take(FAN_OUT) {
                parent.bounds = parent.bounds.union(&child.bounds);
                parent.directions.corner |= child.directions.corner;
                parent.directions.edge |= child.directions.edge;
            }
            self.nodes.try_push(parent)?;
            first_child += FAN_OUT;
        }
        Ok(())
    }

    fn parent_of(&self, node: usize) -> usize {
        self.list.len() + node / FAN_OUT
    }

    fn children_of(&self, parent: usize) -> Range<usize> {
        let first = FAN_OUT * (parent - self.list.len());
        first..parent.min(first + FAN_OUT)
    }
}

/// Descends the mover's tree and the obstacles' tree together, to find the pairs of features that can meet.
pub(super) struct DualTreeWalk<'a> {
    /// The mover's features, and then the obstacles'.
    pub features: &'a [FeatureTree; 2],
    /// Two features are visited only if they can meet after some translation in this box.
    pub shifts: Aabb,
    /// With a filter, the walk looks for corners that can touch edges, and the filter is a tighter test of a
    /// box of translations. Without one, it looks for edges that cross, whatever their directions.
    pub convolution_filter: Option<&'a dyn Fn(&Aabb) -> bool>,
    pub test: &'a mut dyn FnMut(&Feature, &Feature) -> bool,
    pub budget: &'a Budget,
}

impl DualTreeWalk<'_> {
    /// Returns true as soon as two features pass the test, or the budget is spent.
    ///
    /// `hint` is a pair of features near which to look first: among their siblings, and, in an expensive
    /// search, at each of the two against the whole other side.
    pub fn any(&mut self, hint: Option<[usize; 2]>) -> bool {
        let [moving, fixed] = self.features;
        if moving.nodes.is_empty() || fixed.nodes.is_empty() {
            return false;
        }
        let (moving_root, fixed_root) = (moving.nodes.len() - 1, fixed.nodes.len() - 1);
        hint.is_some_and(|[moving_leaf, fixed_leaf]| {
            self.any_under(moving.parent_of(moving_leaf), fixed.parent_of(fixed_leaf))
                || (self.budget.is_expensive()
                    && (self.any_under(moving_leaf, fixed_root) || self.any_under(moving_root, fixed_leaf)))
        }) || self.any_under(moving_root, fixed_root)
    }

    fn any_under(&mut self, moving_node: usize, fixed_node: usize) -> bool {
        let [moving, fixed] = self.features;
        // The only leaf of a tree has no parent.
        let (Some(a), Some(b)) = (moving.nodes.get(moving_node), fixed.nodes.get(fixed_node)) else {
            return false;
        };
        if !self.budget.spend(budget::NODE) {
            return true;
        }
        let leaves = (moving.list.get(moving_node), fixed.list.get(fixed_node));
        let difference = || minkowski_difference(&a.bounds, &b.bounds);
        let is_ruled_out = match (self.convolution_filter, leaves.0.or(leaves.1)) {
            (Some(filter), _) => !filter(&difference()),
            // The box round a circle has empty corners, so a round feature is tested with those rounded off.
            (None, Some(&Feature { radius, .. })) => {
                radius > 0.0 && difference().inflated(-radius).gap(&self.shifts) > radius
            }
            (None, None) => false,
        };
        if is_ruled_out {
            return false;
        }
        let splits_moving = match leaves {
            (Some(a), Some(b)) => return (self.test)(a, b),
            (None, Some(_)) => true,
            (Some(_), None) => false,
            (None, None) => a.bounds.size().element_sum() > b.bounds.size().element_sum(),
        };
        // A child is visited only if it touches `target`, and faces the node of the other side.
        let (tree, parent, target, other) = if splits_moving {
            (moving, moving_node, minkowski_difference(&self.shifts, &b.bounds), b)
        } else {
            let swept = Aabb { min: a.bounds.min + self.shifts.min, max: a.bounds.max + self.shifts.max };
            (fixed, fixed_node, swept, a)
        };
        let facing = if self.convolution_filter.is_some() { other.directions } else { DirectionMasks::ALL };
        let children = tree.children_of(parent);
        for (child, FeatureNode { bounds, directions }) in children.clone().zip(&tree.nodes[children]) {
            if bounds.touches(&target)
                && (directions.corner & facing.edge) | (directions.edge & facing.corner) != 0
            {
                let pair = if splits_moving { (child, fixed_node) } else { (moving_node, child) };
                if self.any_under(pair.0, pair.1) {
                    return true;
                }
            }
        }
        false
    }
}
