//! A static bounding volume hierarchy: a packed Hilbert R-tree with four children to a node.
//!
//! No crate is used because a box query here needs no stack, so that a frame allocates nothing, and because
//! distance queries and sweeps need traversals of their own.

use super::rounding::round_to_u32;
use super::{Aabb, SweptAabb};
use crate::DVec2;
use crate::memory::{Fallible, try_with_capacity};

const FAN_OUT: usize = 4;

/// A box in single precision, as left, top, right and bottom. It is rounded outwards, so no candidate is
/// lost.
#[derive(Clone, Copy)]
struct CompactAabb([f32; 4]);

impl CompactAabb {
    const EMPTY: Self = Self([f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY]);

    fn around(bounds: &Aabb) -> Self {
        let margin = |corner: DVec2| corner.abs() * f64::from(f32::EPSILON) + 1e-30;
        let (min, max) = (bounds.min - margin(bounds.min), bounds.max + margin(bounds.max));
        Self([min.x as f32, min.y as f32, max.x as f32, max.y as f32])
    }

    #[inline]
    fn touches(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
    }

    fn to_aabb(self) -> Aabb {
        let [left, top, right, bottom] = self.0.map(f64::from);
        Aabb { min: DVec2::new(left, top), max: DVec2::new(right, bottom) }
    }

    fn union(self, other: &Self) -> Self {
        let (a, b) = (self.0, other.0);
        // Plain comparisons, because `f32::min` and `max` are calls in WebAssembly.
        let low = |i: usize| if a[i] < b[i] { a[i] } else { b[i] };
        let high = |i: usize| if a[i] > b[i] { a[i] } else { b[i] };
        Self([low(0), low(1), high(2), high(3)])
    }
}

/// An implicit tree, laid out as a heap. A group is the boxes of four sibling nodes. Node `n` is box `n % 4`
/// of group `n / 4`, and its children are group `n + 1`. Branches come first, and leaves after them.
#[derive(Default)]
pub(crate) struct BoxTree {
    groups: Vec<[CompactAabb; FAN_OUT]>,
    /// For each leaf, its item in the low 32 bits and its position on the Hilbert curve in the high 32.
    leaves: Vec<u64>,
    /// The number of nodes that are not leaves.
    branches: usize,
    /// For each group, the layers of everything in and below it. Empty unless `index_layers` was called.
    layers: Vec<u32>,
}

/// A node of a `BoxTree`: a leaf, or a branch over a group.
#[derive(Clone, Copy)]
pub(crate) struct Node(usize);

impl BoxTree {
    /// `leaves` holds the items, each under 2³², which leaves room for a sort key in the high bits.
    /// `bounds_of` is called three times for each item, to save a copy of the boxes.
    pub fn new(mut leaves: Vec<u64>, bounds_of: &dyn Fn(u32) -> Aabb) -> Fallible<Self> {
        debug_assert!(leaves.iter().all(|&item| item >> 32 == 0));
        let centres = leaves.iter().map(|&item| Aabb::at(bounds_of(item as u32).centre()));
        let extent = centres.fold(Aabb::EMPTY, |extent, centre| extent.union(&centre));
        let scale = 65_535.0 / (extent.size().max_element() + 1e-9);
        for leaf in &mut leaves {
            let cell = (bounds_of(*leaf as u32).centre() - extent.min) * scale;
            *leaf |= u64::from(hilbert_index(round_to_u32(cell.x), round_to_u32(cell.y))) << 32;
        }
        leaves.sort_unstable();

        // The fewest branches whose groups, with the top one, have room for every leaf.
        let branches = leaves.len().saturating_sub(FAN_OUT).div_ceil(FAN_OUT - 1);
        // Leaves lie on two levels. A traversal meets the deeper ones first, but they are stored last, so the
        // leaves are rotated to keep the traversal in Hilbert order.
        let mut first_deep_node = 0;
        while (first_deep_node + 1) * FAN_OUT < branches + leaves.len() {
            first_deep_node = (first_deep_node + 1) * FAN_OUT;
        }
        let shallow_leaves = first_deep_node.saturating_sub(branches).min(leaves.len());
        leaves.rotate_right(shallow_leaves);

        let mut groups = try_with_capacity(branches + 1)?;
        groups.resize(branches + 1, [CompactAabb::EMPTY; FAN_OUT]);
        for (index, &leaf) in leaves.iter().enumerate() {
            groups.as_flattened_mut()[branches + index] = CompactAabb::around(&bounds_of(leaf as u32));
        }
        for branch in (0..branches).rev() {
            let around = groups[branch + 1].iter().fold(CompactAabb::EMPTY, CompactAabb::union);
            groups.as_flattened_mut()[branch] = around;
        }
        Ok(Self { groups, leaves, branches, layers: Vec::new() })
    }

    /// A tree of the items from 0 up to `count`.
    pub fn from_fn(count: usize, bounds_of: &dyn Fn(u32) -> Aabb) -> Fallible<Self> {
        let mut items = try_with_capacity(count)?;
        items.extend(0..count as u64);
        Self::new(items, bounds_of)
    }

    /// Records each group's layers, so that a query with a layer mask can skip whole subtrees.
    pub fn index_layers(&mut self, layers_of: &dyn Fn(usize) -> u32) -> Fallible {
        let mut layers = try_with_capacity(self.groups.len())?;
        layers.resize(self.groups.len(), 0);
        for node in (0..self.branches + self.leaves.len()).rev() {
            layers[node / FAN_OUT] |= self.item(Node(node)).map_or_else(|| layers[node + 1], layers_of);
        }
        self.layers = layers;
        Ok(())
    }

    #[inline]
    fn is_masked_out(&self, group: usize, mask: u32) -> bool {
        self.layers.get(group).is_some_and(|layers| layers & mask == 0)
    }

    pub fn len(&self) -> usize {
        self.leaves.len()
    }

    /// The items whose boxes may touch `bounds`.
    #[inline]
    pub fn near(&self, bounds: &Aabb) -> TreeWalk<'_> {
        self.near_in_layers(bounds, u32::MAX)
    }

    /// The items whose boxes may touch `bounds`, skipping the subtrees that have no layer in `mask`.
    #[inline]
    pub fn near_in_layers(&self, bounds: &Aabb, mask: u32) -> TreeWalk<'_> {
        let query = CompactAabb::around(bounds);
        let pending = self.groups.first().map_or(0, |group| touching_bits(group, &query));
        TreeWalk { tree: self, query, mask, group: 0, pending }
    }

    /// Visits the items that the moving box may touch by `max_time`, roughly the nearest first. `visit`
    /// returns a new `max_time`, which prunes the rest of the search. The last one is returned.
    pub fn along(
        &self,
        swept_aabb: &SweptAabb,
        mask: u32,
        max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        self.descend(None, swept_aabb, mask, max_time, visit)
    }

    fn descend(
        &self,
        branch: Option<Node>,
        swept_aabb: &SweptAabb,
        mask: u32,
        mut max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        // The children that the box touches, kept in order of entry time by insertion sort.
        let mut touched = [(0.0, Node(0)); FAN_OUT];
        let mut count = 0;
        for node in self.children(branch) {
            let Some(entry) = swept_aabb.entry(&self.bounds(node), max_time) else { continue };
            let mut place = count;
            while place > 0 && touched[place - 1].0 > entry {
                touched[place] = touched[place - 1];
                place -= 1;
            }
            touched[place] = (entry, node);
            count += 1;
        }
        for &(entry, node) in &touched[..count] {
            if entry > max_time {
                break;
            }
            max_time = match self.item(node) {
                Some(item) => visit(item),
                None if self.is_masked_out(node.0 + 1, mask) => max_time,
                None => self.descend(Some(node), swept_aabb, mask, max_time, visit),
            };
        }
        max_time
    }

    /// Visits each item under `below`, or under the root for `None`, whose box and whose ancestors' boxes all
    /// pass `wanted`.
    pub fn search(&self, below: Option<Node>, wanted: &dyn Fn(&Aabb) -> bool, visit: &mut dyn FnMut(usize)) {
        for node in self.children(below).filter(|&node| wanted(&self.bounds(node))) {
            match self.item(node) {
                Some(item) => visit(item),
                None => self.search(Some(node), wanted, visit),
            }
        }
    }

    /// The children of a branch, or of the root for `None`.
    pub fn children(&self, branch: Option<Node>) -> impl Iterator<Item = Node> + use<> {
        let first = branch.map_or(0, |node| (node.0 + 1) * FAN_OUT);
        (first..(first + FAN_OUT).min(self.branches + self.leaves.len())).map(Node)
    }

    pub fn bounds(&self, node: Node) -> Aabb {
        self.groups.as_flattened()[node.0].to_aabb()
    }

    /// The item of a leaf, or `None` for a branch.
    #[inline]
    pub fn item(&self, node: Node) -> Option<usize> {
        self.leaves.get(node.0.wrapping_sub(self.branches)).map(|&leaf| leaf as u32 as usize)
    }
}

/// A bit for each box of the group that touches the query.
#[inline]
fn touching_bits(group: &[CompactAabb; FAN_OUT], query: &CompactAabb) -> u64 {
    let bit = |index: usize| u32::from(group[index].touches(query)) << index;
    u64::from(bit(0) | bit(1) | bit(2) | bit(3))
}

/// A depth-first traversal that yields the items near a box. A bit set takes the place of a stack.
pub(crate) struct TreeWalk<'a> {
    tree: &'a BoxTree,
    query: CompactAabb,
    mask: u32,
    group: usize,
    /// The boxes still to visit: four bits for this group, the next four for its parent, and so on up.
    pending: u64,
}

impl Iterator for TreeWalk<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (mut group, mut pending) = (self.group, self.pending);
        while pending != 0 {
            while pending & 15 == 0 {
                pending >>= FAN_OUT;
                group = (group - 1) / FAN_OUT;
            }
            let node = group * FAN_OUT + pending.trailing_zeros() as usize;
            pending &= pending - 1;
            if let Some(item) = self.tree.item(Node(node)) {
                (self.group, self.pending) = (group, pending);
                return Some(item);
            }
            // The empty boxes that pad the last group touch an infinite query box, but have no children.
            if let Some(children) = self.tree.groups.get(node + 1)
                && !self.tree.is_masked_out(node + 1, self.mask)
            {
                group = node + 1;
                pending = pending << FAN_OUT | touching_bits(children, &self.query);
            }
        }
        self.pending = 0;
        None
    }
}

/// The position of a cell on a Hilbert curve through a grid of 65,536 by 65,536.
fn hilbert_index(mut x: u32, mut y: u32) -> u32 {
    let mut place = 0;
    for bit in (0..16).rev() {
        let (x_bit, y_bit) = (x >> bit & 1, y >> bit & 1);
        place = place << 2 | ((3 * x_bit) ^ y_bit);
        if y_bit == 0 {
            (x, y) = if x_bit == 1 { (!y, !x) } else { (y, x) };
        }
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_plain_scan_finds_at_every_size() {
        let mut random = fastrand::Rng::with_seed(2);
        for count in (0..90).chain([255, 256, 257, 1000]) {
            let mut random_box = || {
                let corner = DVec2::new(f64::from(random.i32(-40..40)), f64::from(random.i32(-40..40)));
                Aabb::spanning(corner, corner + f64::from(random.i32(0..12)))
            };
            let boxes: Vec<Aabb> = (0..count).map(|_| random_box()).collect();
            let tree = BoxTree::from_fn(count, &|item| boxes[item as usize]).unwrap();
            for query in (0..20).map(|_| random_box()).chain([Aabb::EVERYTHING]) {
                let expected: Vec<usize> = (0..boxes.len()).filter(|&i| boxes[i].touches(&query)).collect();
                let mut walked: Vec<usize> = tree.near(&query).collect();
                let mut searched = Vec::new();
                tree.search(None, &|bounds| bounds.touches(&query), &mut |item| searched.push(item));
                assert_eq!(walked, searched);
                walked.sort_unstable();
                assert_eq!(walked, expected);
            }
            let swept_aabb = SweptAabb::of_box(&random_box(), random_box().min);
            let mut touched = Vec::new();
            tree.along(&swept_aabb, u32::MAX, 1.0, &mut |item| {
                touched.push(item);
                1.0
            });
            touched.sort_unstable();
            assert!(
                touched.into_iter().eq((0..count).filter(|&i| swept_aabb.entry(&boxes[i], 1.0).is_some()))
            );
        }
    }
}
