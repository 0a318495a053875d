//! Finds where two versions of a shape differ. Edits copy only what they change, so comparing pointers skips
//! the rest, and the cost follows the change.

use super::cut::{KdContent, KdTree};
use super::data::{CompoundChild, Content, Shape};
use crate::geometry::Aabb;
use crate::memory::Shared;

impl Shape {
    /// Whether the two are clones of one shape, with no edit since.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Shared::ptr_eq(&self.0, &other.0)
    }

    /// Visits boxes in local space that together cover every difference from `old`. If neither shape came
    /// from the other by cuts or by setting tiles, those are the bounds of both.
    pub(crate) fn for_each_change(&self, old: &Self, visit: &mut dyn FnMut(&Aabb)) {
        if self.is_same(old) {
            return;
        }
        let new = CutView::of(self);
        let old = CutView::of(old);
        visit_tree_changes(new.tree, old.tree, visit);
        visit_uncut_changes(new.uncut, old.uncut, visit);
        visit_uncut_changes(new.lines, old.lines, visit);
    }
}

/// The three things that a `CutShape` consists of. A shape that was never cut has an empty tree.
struct CutView<'a> {
    lines: Option<&'a Shape>,
    uncut: Option<&'a Shape>,
    tree: &'a KdTree,
}

impl<'a> CutView<'a> {
    fn of(shape: &'a Shape) -> Self {
        match shape.as_cut() {
            Some(cut) => Self { lines: cut.lines(), uncut: cut.uncut.as_ref(), tree: &cut.tree },
            None => Self { lines: shape.has_lines().then_some(shape), uncut: Some(shape), tree: &None },
        }
    }
}

fn visit_uncut_changes(new: Option<&Shape>, old: Option<&Shape>, visit: &mut dyn FnMut(&Aabb)) {
    if let (Some(new), Some(old)) = (new, old) {
        match (&new.0.content, &old.0.content) {
            _ if new.is_same(old) => return,
            (Content::TileMap(new), Content::TileMap(old)) if new.is_version_of(old) => {
                return new.for_each_changed_cell(old, visit);
            }
            (Content::Compound(new, _), Content::Compound(old, _)) => return visit_unshared(new, old, visit),
            _ => {}
        }
    }
    new.into_iter().chain(old).for_each(|shape| visit(&shape.bounds()));
}

fn visit_tree_changes(new: &KdTree, old: &KdTree, visit: &mut dyn FnMut(&Aabb)) {
    if let (Some(new), Some(old)) = (new, old) {
        match (&new.content, &old.content) {
            _ if Shared::ptr_eq(new, old) => return,
            (KdContent::Leaf(new), KdContent::Leaf(old)) => return visit_unshared(new, old, visit),
            (
                KdContent::Split { axis, at, children },
                KdContent::Split { axis: old_axis, at: old_at, children: old },
            ) if (axis, at) == (old_axis, old_at) => {
                return children.iter().zip(old).for_each(|(new, old)| visit_tree_changes(new, old, visit));
            }
            _ => {}
        }
    }
    new.iter().chain(old).for_each(|node| visit(&node.bounds));
}

/// Visits the bounds of the children that only one list has. Edits remove children and append new ones, but
/// keep their order, so one pass over both lists matches them up.
fn visit_unshared(new: &[CompoundChild], old: &[CompoundChild], visit: &mut dyn FnMut(&Aabb)) {
    let (shorter, longer) = if new.len() <= old.len() { (new, old) } else { (old, new) };
    let mut unmatched = shorter.iter().peekable();
    for child in longer {
        if unmatched.next_if(|other| other.shape.is_same(&child.shape)).is_none() {
            visit(&child.shape.bounds());
        }
    }
    unmatched.for_each(|child| visit(&child.shape.bounds()));
}
