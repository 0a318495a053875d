//! Gathers the area of usvg's tree.
//!
//! usvg forgets the fill rule and the visibility of a path with no fill. So the walk takes two readings
//! that have the same nodes: `styled` has the file's own fills, and `filled` has everything filled.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{ClipPath, Group, Node, Transform};

use crate::problem::Result;
use crate::region::{FillRule, Operation, Region, Workbench};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    Fills,
    Strokes,
    Both,
}

pub(super) struct Walk {
    pub bench: Workbench,
    pub skipped_border: bool,
    tolerance: f64,
    page: Rect,
    /// Many elements may share a clip, or a chain of them.
    windows: HashMap<(*const ClipPath, [u64; 6]), Region>,
}

/// What a node takes from the groups round it.
#[derive(Clone, Copy)]
struct Context {
    transform: Affine,
    paint: Paint,
    is_transparent: bool,
}

impl Walk {
    pub fn new(tolerance: f64, page: Rect) -> Self {
        Self {
            bench: Workbench::new(tolerance),
            skipped_border: false,
            tolerance,
            page,
            windows: HashMap::new(),
        }
    }

    pub fn area(&mut self, filled: &Group, styled: &Group, paint: Paint) -> Result<Region> {
        self.group(filled, styled, Context { transform: Affine::IDENTITY, paint, is_transparent: false })
    }

    fn group(&mut self, filled: &Group, styled: &Group, outer: Context) -> Result<Region> {
        self.bench.spend(1 + filled.children().len())?;
        let context = Context {
            transform: outer.transform * affine(filled.transform()),
            is_transparent: outer.is_transparent || styled.opacity().get() == 0.0,
            ..outer
        };
        let mut regions = Vec::new();
        for pair in filled.children().iter().zip(styled.children()) {
            match pair {
                (Node::Group(filled), Node::Group(styled)) => {
                    regions.push(self.group(filled, styled, context)?)
                }
                (Node::Path(filled), Node::Path(styled)) if filled.is_visible() => {
                    regions.extend(self.fill(filled, styled, context)?);
                    regions.extend(self.stroke(filled, context)?);
                }
                _ => {}
            }
        }
        let region = self.bench.union(regions)?;
        match filled.clip_path().filter(|_| !region.is_empty()) {
            Some(clip) => {
                let window = self.window(clip, context.transform)?;
                self.bench.combine(region, Operation::Intersection, window)
            }
            None => Ok(region),
        }
    }

    fn fill(&mut self, filled: &usvg::Path, styled: &usvg::Path, context: Context) -> Result<Option<Region>> {
        let has_fill = styled.fill().is_some();
        let is_unseen =
            context.is_transparent || styled.fill().is_none_or(|fill| fill.opacity().get() == 0.0);
        // Where strokes count, a ring that is drawn with one stays a ring.
        let is_ring = context.paint == Paint::Both && is_unseen && visible_stroke(filled, context).is_some();
        if context.paint == Paint::Strokes || is_ring {
            return Ok(None);
        }
        let curves = context.transform * curves(filled.data(), has_fill);
        if is_unseen && self.is_border(&curves, has_fill) {
            self.skipped_border = true;
            return Ok(None);
        }
        let rule = match filled.fill().map(usvg::Fill::rule) {
            Some(usvg::FillRule::EvenOdd) => FillRule::EvenOdd,
            _ => FillRule::NonZero,
        };
        self.bench.fill(&curves, rule).map(Some)
    }

    fn stroke(&mut self, path: &usvg::Path, context: Context) -> Result<Option<Region>> {
        let Some(stroke) = visible_stroke(path, context).filter(|_| context.paint != Paint::Fills) else {
            return Ok(None);
        };
        // The stroker keeps within a quarter of a unit over this.
        let precision = context.transform.spectral_norm() / self.tolerance;
        let edge = path.data().stroke(&stroke.to_tiny_skia(), precision as f32);
        edge.map(|edge| self.bench.fill(&(context.transform * curves(&edge, true)), FillRule::NonZero))
            .transpose()
    }

    /// What a clip and those chained to it let through.
    fn window(&mut self, first: &ClipPath, transform: Affine) -> Result<Region> {
        let key = |clip: &ClipPath| (std::ptr::from_ref(clip), transform.as_coeffs().map(f64::to_bits));
        let chain = std::iter::successors(Some(first), |clip| clip.clip_path());
        let unknown: Vec<_> = chain.take_while(|clip| !self.windows.contains_key(&key(clip))).collect();
        for clip in unknown.into_iter().rev() {
            let transform = transform * affine(clip.transform());
            let context = Context { transform, paint: Paint::Fills, is_transparent: false };
            let mut window = self.group(clip.root(), clip.root(), context)?;
            if let Some(next) = clip.clip_path() {
                window =
                    self.bench.combine(window, Operation::Intersection, self.windows[&key(next)].clone())?;
            }
            self.windows.insert(key(clip), window);
        }
        Ok(self.windows[&key(first)].clone())
    }

    /// Icon sets and artboards mark the page with a rectangle that cannot be seen.
    fn is_border(&self, curves: &BezPath, may_be_larger: bool) -> bool {
        let bounds = curves.control_box();
        let fills = |area: Rect| (curves.area().abs() / area.area() - 1.0).abs() < 1e-4;
        self.page.inflate(0.01, 0.01).contains_rect(bounds) && fills(self.page)
            || may_be_larger && bounds.inflate(0.01, 0.01).contains_rect(self.page) && fills(bounds)
    }
}

fn visible_stroke(path: &usvg::Path, context: Context) -> Option<&usvg::Stroke> {
    path.stroke().filter(|stroke| stroke.opacity().get() > 0.0 && !context.is_transparent)
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// The subpaths that enclose something: all of a filled path's, and the closed ones of any other.
fn curves(path: &tiny_skia_path::Path, has_fill: bool) -> BezPath {
    let point = |p: tiny_skia_path::Point| Point::new(p.x.into(), p.y.into());
    let elements: Vec<_> = (path.segments())
        .map(|segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
            PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => {
                PathEl::CurveTo(point(first), point(second), point(to))
            }
            PathSegment::Close => PathEl::ClosePath,
        })
        .collect();
    let is_closed =
        |subpath: &[PathEl]| match (subpath[0].end_point(), subpath[subpath.len() - 1].end_point()) {
            (Some(start), Some(end)) => start.distance(end) < 1e-3,
            _ => true,
        };
    (elements.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))))
        .filter(|subpath| has_fill || is_closed(subpath))
        .flatten()
        .copied()
        .collect()
}
