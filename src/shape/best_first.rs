//! Branch-and-bound search over the parts of a shape, for the nearest part or the one that reaches farthest.

use super::cut::{KdContent, KdNode};
use super::data::{CompoundChild, Content};
use super::occupancy::CellBlock;
use super::placed::PlacedShape;
use super::placed_part::PlacedPart;
use super::subshape::Subshape;
use super::tiles::TileMap;
use crate::geometry::{Aabb, BoxTree, Node};

impl<'a> PlacedShape<'a> {
    /// Searches for the part of least cost, and visits the most promising parts first.
    ///
    /// `lower_bound` gives a cost that no part inside a box in world space can be under. `visit` returns the
    /// least cost so far, and boxes that cannot improve on that are skipped.
    pub fn best_first(
        &self,
        lower_bound: &dyn Fn(&Aabb) -> f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) {
        BestFirst { lower_bound, visit, best: f64::INFINITY }.shape(&self.subshape());
    }
}

struct BestFirst<'a, 'b> {
    lower_bound: &'b dyn Fn(&Aabb) -> f64,
    visit: &'b mut dyn FnMut(&PlacedPart<'a>) -> f64,
    best: f64,
}

impl<'a> BestFirst<'a, '_> {
    fn shape(&mut self, subshape: &Subshape<'a>) {
        match &subshape.shape.0.content {
            Content::Single(part) => {
                if let Some(part) = subshape.placed(part)
                    && (self.lower_bound)(&part.bounds) < self.best
                {
                    self.best = (self.visit)(&part);
                }
            }
            Content::Compound(children, index) => match index.tree() {
                Some(tree) => self.box_tree(subshape, children, tree, None),
                None => children.iter().for_each(|child| self.shape(&subshape.child(child))),
            },
            Content::TileMap(tiles) => {
                if let Some(root) = tiles.occupancy().root() {
                    self.tile_block(subshape, tiles, root);
                }
            }
            Content::Cut(cut) => {
                if let Some(tree) = &cut.tree {
                    self.kd_node(subshape, tree);
                }
                subshape.outside_tree(cut).for_each(|rest| self.shape(&rest));
            }
        }
    }

    fn box_tree(
        &mut self,
        subshape: &Subshape<'a>,
        children: &'a [CompoundChild],
        tree: &BoxTree,
        branch: Option<Node>,
    ) {
        let nodes = tree.children(branch).map(|node| (tree.bounds(node), node));
        self.in_order(subshape, nodes, |search, node| match tree.item(node) {
            Some(child) => search.shape(&subshape.child(&children[child])),
            None => search.box_tree(subshape, children, tree, Some(node)),
        });
    }

    fn tile_block(&mut self, subshape: &Subshape<'a>, tiles: &'a TileMap, block: CellBlock) {
        if block.is_leaf() {
            return tiles.tiles_in(block).for_each(|tile| self.shape(&subshape.tile(&tile)));
        }
        let blocks = tiles.occupancy().children(block).map(|child| (tiles.block_bounds(child), child));
        self.in_order(subshape, blocks, |search, child| search.tile_block(subshape, tiles, child));
    }

    fn kd_node(&mut self, subshape: &Subshape<'a>, node: &'a KdNode) {
        match &node.content {
            KdContent::Leaf(polygons) => {
                polygons.iter().for_each(|polygon| self.shape(&subshape.child(polygon)))
            }
            KdContent::Split { children, .. } => {
                let nodes = children.iter().flatten().map(|child| (child.bounds, &**child));
                self.in_order(subshape, nodes, |search, child| search.kd_node(subshape, child));
            }
        }
    }

    /// Descends into up to four nodes, given with their local boxes, in order of their lower bounds.
    fn in_order<T: Copy>(
        &mut self,
        subshape: &Subshape<'a>,
        mut nodes: impl Iterator<Item = (Aabb, T)>,
        descend: impl Fn(&mut Self, T),
    ) {
        let mut pending = [(f64::INFINITY, None); 4];
        for (slot, (bounds, node)) in pending.iter_mut().zip(&mut nodes) {
            *slot = ((self.lower_bound)(&subshape.transform.box_to_world(&bounds)), Some(node));
        }
        debug_assert!(nodes.next().is_none());
        while let Some((bound, node)) = pending.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0))
            && *bound < self.best
        {
            *bound = f64::INFINITY;
            node.iter().for_each(|&node| descend(self, node));
        }
    }
}
