//! Counts what an SVG swells to through `use` and `clip-path`, before usvg follows them.

use std::collections::HashMap;

use usvg::roxmltree::{Document, Node, NodeId};

use crate::problem::{Problem, Result, note};

pub(super) const MAX_DEPTH: u32 = 200;
pub(super) const MAX_NODES: u32 = 1_000_000;
/// Elements within elements, links included. Well inside what the stack holds.
const MAX_LINKED_DEPTH: u32 = 1000;

/// In elements. Such a clip is built anew for each of its users, where others are shared.
const REFITTED_CLIP_COST: u32 = 20;

pub(super) fn too_large() -> Problem {
    Problem::limit(note!("svgTooLarge", nodes = MAX_NODES, depth = MAX_DEPTH))
}

pub(super) fn check_workload(document: &Document) -> Result<()> {
    let named = document.descendants().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut count = Count { targets: named.collect(), known: HashMap::new() };
    count.of(document.root_element(), 0, false).map(drop)
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: u32,
    depth: u32,
}

struct Count<'a, 'input> {
    targets: HashMap<&'a str, Node<'a, 'input>>,
    known: HashMap<NodeId, Size>,
}

impl<'a, 'input> Count<'a, 'input> {
    fn of(&mut self, node: Node<'a, 'input>, depth: u32, is_in_clip: bool) -> Result<Size> {
        let known = self.known.get(&node.id()).copied();
        if depth + known.unwrap_or_default().depth > MAX_LINKED_DEPTH {
            return Err(if is_in_clip { Problem::file(note!("svgClipsTooDeep")) } else { too_large() });
        }
        if let Some(size) = known {
            return Ok(size);
        }
        // A link that leads back here counts for nothing, as usvg drops it.
        self.known.insert(node.id(), Size::default());
        let is_drawn = |child: &Node| !matches!(child.tag_name().name(), "defs" | "clipPath" | "symbol");
        let is_refitted = node.attribute("clipPathUnits") == Some("objectBoundingBox");
        let mut size = Size { nodes: if is_refitted { REFITTED_CLIP_COST } else { 1 }, depth: 1 };
        for next in node.children().filter(is_drawn).chain(self.links(node).into_iter().flatten()) {
            let inner = self.of(next, depth + 1, is_in_clip || next.has_tag_name("clipPath"))?;
            size = Size { nodes: size.nodes + inner.nodes, depth: size.depth.max(inner.depth + 1) };
            if size.nodes > MAX_NODES {
                return Err(too_large());
            }
        }
        self.known.insert(node.id(), size);
        Ok(size)
    }

    fn links(&self, node: Node<'a, 'input>) -> [Option<Node<'a, 'input>>; 2] {
        let copied = node.attribute("href").filter(|_| node.has_tag_name("use"));
        let clip = node.attribute("clip-path").filter(|_| !is_clip_child(node));
        let ids = [
            copied.and_then(|link| Some(svgtypes::IRI::from_str(link).ok()?.0)),
            clip.and_then(|link| Some(svgtypes::FuncIRI::from_str(link).ok()?.0)),
        ];
        ids.map(|id| self.targets.get(id?).copied())
    }
}

/// The clips of these are not followed.
pub(super) fn is_clip_child(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.has_tag_name("clipPath"))
}
