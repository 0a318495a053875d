//! The nearest edges of two parts, by descending both edge trees and skipping whatever is too far to matter.

use crate::DVec2;
use crate::geometry::{Aabb, Node, Segment};
use crate::shape::PlacedPart;

pub(in crate::query) struct Nearest {
    pub distance: f64,
    pub edges: [Segment; 2],
    /// From the nearest point of the first edge to that of the second.
    pub link: Segment,
}

/// A part, a branch of its edge tree or one of its edges.
#[derive(Clone, Copy)]
enum Piece {
    Branch(Option<Node>),
    Edge(Segment),
}

struct Search<'a> {
    parts: [&'a PlacedPart<'a>; 2],
    within: f64,
    nearest: Option<Nearest>,
}

/// The nearest two edges, if they are nearer than `within`. Radii are left aside.
pub(in crate::query) fn nearest_edges(a: &PlacedPart, b: &PlacedPart, within: f64) -> Option<Nearest> {
    let mut search = Search { parts: [a, b], within, nearest: None };
    search.descend([Piece::Branch(None); 2], [a.bounds, b.bounds]);
    search.nearest
}

/// The part's nearest edge to the point, if that is nearer than `within`.
pub(in crate::query) fn nearest_edge(point: DVec2, part: &PlacedPart, within: f64) -> Option<Nearest> {
    let mut search = Search { parts: [part; 2], within, nearest: None };
    search.descend(
        [Piece::Edge(Segment::new(point, point)), Piece::Branch(None)],
        [Aabb::at(point), part.bounds],
    );
    search.nearest
}

impl Search<'_> {
    fn descend(&mut self, mut pieces: [Piece; 2], mut boxes: [Aabb; 2]) {
        let extent = |side: usize| boxes[side].size().element_sum();
        let (side, branch) = match pieces {
            [Piece::Edge(a), Piece::Edge(b)] => return self.measure(&[a, b]),
            [Piece::Branch(branch), Piece::Edge(_)] => (0, branch),
            [Piece::Branch(branch), _] if extent(0) > extent(1) => (0, branch),
            [_, Piece::Branch(branch)] => (1, branch),
        };
        let (part, other) = (self.parts[side], boxes[1 - side]);
        // The nearest child goes first, so that its answer rules out most of the rest.
        let mut least = f64::INFINITY;
        for_each_child(part, branch, &mut |_, bounds| least = least.min(bounds.gap(&other)));
        for nearest_only in [true, false] {
            for_each_child(part, branch, &mut |piece, bounds| {
                let gap = bounds.gap(&other);
                if (gap == least) == nearest_only && gap < self.within {
                    (pieces[side], boxes[side]) = (piece, bounds);
                    self.descend(pieces, boxes);
                }
            });
        }
    }

    fn measure(&mut self, edges: &[Segment; 2]) {
        let [a, b] = edges;
        if !a.is_point() && a.crosses(b) {
            let point = a.crossing(b);
            return self.offer(edges, point, point);
        }
        self.offer(edges, a.a, b.closest_to(a.a));
        self.offer(edges, a.b, b.closest_to(a.b));
        self.offer(edges, a.closest_to(b.a), b.a);
        self.offer(edges, a.closest_to(b.b), b.b);
    }

    fn offer(&mut self, edges: &[Segment; 2], from: DVec2, to: DVec2) {
        let distance = to.distance(from);
        if distance < self.within {
            self.within = distance;
            self.nearest = Some(Nearest { distance, edges: *edges, link: Segment::new(from, to) });
        }
    }
}

fn for_each_child(part: &PlacedPart, branch: Option<Node>, visit: &mut dyn FnMut(Piece, Aabb)) {
    let Some(tree) = part.edge_tree() else {
        return (0..part.len())
            .map(|index| part.edge(index))
            .for_each(|edge| visit(Piece::Edge(edge), edge.bounds()));
    };
    for node in tree.children(branch) {
        match tree.item(node).map(|index| part.edge(index)) {
            Some(edge) => visit(Piece::Edge(edge), edge.bounds()),
            None => visit(Piece::Branch(Some(node)), part.transform.box_to_world(&tree.bounds(node))),
        }
    }
}
