//! The nearest pair of edges of two parts, by branch and bound over both edge trees: a pair of nodes is
//! skipped when their boxes are farther apart than the best pair so far.

use crate::DVec2;
use crate::geometry::{Aabb, Node, Segment};
use crate::shape::PlacedPart;

pub(in crate::query) struct NearestEdges {
    pub distance: f64,
    pub edges: [Segment; 2],
    /// From the nearest point of the first edge to the nearest point of the second.
    pub link: Segment,
}

/// What the search has narrowed one part down to.
#[derive(Clone, Copy)]
enum EdgeGroup {
    /// A node of the edge tree, or with `None` the whole part.
    Subtree(Option<Node>),
    Edge(Segment),
}

struct NearestEdgeSearch<'a> {
    parts: [&'a PlacedPart<'a>; 2],
    /// Only a pair that is nearer than this can improve the answer.
    max_distance: f64,
    nearest: Option<NearestEdges>,
}

/// The nearest two edges, if they are nearer than `max_distance`. Radii are ignored.
pub(in crate::query) fn nearest_edges(
    a: &PlacedPart,
    b: &PlacedPart,
    max_distance: f64,
) -> Option<NearestEdges> {
    let mut search = NearestEdgeSearch { parts: [a, b], max_distance, nearest: None };
    search.descend([EdgeGroup::Subtree(None); 2], [a.bounds, b.bounds]);
    search.nearest
}

/// The part's nearest edge to the point, if that is nearer than `max_distance`. The point is the first "edge"
/// of the result.
pub(in crate::query) fn nearest_edge(
    point: DVec2,
    part: &PlacedPart,
    max_distance: f64,
) -> Option<NearestEdges> {
    let mut search = NearestEdgeSearch { parts: [part; 2], max_distance, nearest: None };
    search.descend(
        [EdgeGroup::Edge(Segment::new(point, point)), EdgeGroup::Subtree(None)],
        [Aabb::at(point), part.bounds],
    );
    search.nearest
}

impl NearestEdgeSearch<'_> {
    /// Splits the larger of the two groups. `boxes` are their bounds.
    fn descend(&mut self, mut groups: [EdgeGroup; 2], mut boxes: [Aabb; 2]) {
        let extent = |side: usize| boxes[side].size().element_sum();
        let (side, subtree) = match groups {
            [EdgeGroup::Edge(a), EdgeGroup::Edge(b)] => return self.measure(&[a, b]),
            [EdgeGroup::Subtree(subtree), EdgeGroup::Edge(_)] => (0, subtree),
            [EdgeGroup::Subtree(subtree), _] if extent(0) > extent(1) => (0, subtree),
            [_, EdgeGroup::Subtree(subtree)] => (1, subtree),
        };
        let part = self.parts[side];
        let other_box = boxes[1 - side];
        // The nearest child goes first, so that its answer rules out most of the others.
        let mut least_gap = f64::INFINITY;
        for_each_child(part, subtree, &mut |_, bounds| least_gap = least_gap.min(bounds.gap(&other_box)));
        for visits_nearest in [true, false] {
            for_each_child(part, subtree, &mut |child, bounds| {
                let gap = bounds.gap(&other_box);
                if (gap == least_gap) == visits_nearest && gap < self.max_distance {
                    groups[side] = child;
                    boxes[side] = bounds;
                    self.descend(groups, boxes);
                }
            });
        }
    }

    /// Two segments that do not cross are nearest at an end of one of them.
    fn measure(&mut self, edges: &[Segment; 2]) {
        let [a, b] = edges;
        if !a.is_point() && a.crosses(b) {
            let point = a.crossing(b);
            return self.keep_if_nearer(edges, point, point);
        }
        self.keep_if_nearer(edges, a.a, b.closest_to(a.a));
        self.keep_if_nearer(edges, a.b, b.closest_to(a.b));
        self.keep_if_nearer(edges, a.closest_to(b.a), b.a);
        self.keep_if_nearer(edges, a.closest_to(b.b), b.b);
    }

    fn keep_if_nearer(&mut self, edges: &[Segment; 2], from: DVec2, to: DVec2) {
        let distance = to.distance(from);
        if distance < self.max_distance {
            self.max_distance = distance;
            self.nearest = Some(NearestEdges { distance, edges: *edges, link: Segment::new(from, to) });
        }
    }
}

/// Visits each child with its bounds in the world. The children of a part that has no tree are its edges.
fn for_each_child(part: &PlacedPart, subtree: Option<Node>, visit: &mut dyn FnMut(EdgeGroup, Aabb)) {
    let Some(tree) = part.edge_tree() else {
        for index in 0..part.len() {
            let edge = part.edge(index);
            visit(EdgeGroup::Edge(edge), edge.bounds());
        }
        return;
    };
    for node in tree.children(subtree) {
        match tree.item(node).map(|index| part.edge(index)) {
            Some(edge) => visit(EdgeGroup::Edge(edge), edge.bounds()),
            None => visit(EdgeGroup::Subtree(Some(node)), part.transform.box_to_world(&tree.bounds(node))),
        }
    }
}
