//! The area that an SVG's paths fill. usvg resolves styles, units, shapes and references.

mod numbers;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;
use usvg::{ClipPath, Group, ImageHrefResolver, Node, Options, Transform, Tree};

use super::outline::Outline;
use super::problem::{Problem, Result};
use super::region::{FillRule, OverlayRule, Region, Workbench};

const MAX_DEPTH: u32 = 200;
const MAX_NODES: u32 = 1_000_000;

/// Decoration is no part of an outline, and is where a file could ask for endless work.
const UNDECORATED: &str = "* { stroke: none !important; filter: none !important; mask: none !important; \
    marker-start: none !important; marker-mid: none !important; marker-end: none !important } \
    pattern > * { display: none !important } clipPath > * { clip-path: none !important }";
const ALL_FILLED: &str = "* { fill: black !important }";

/// What is left out, and what to tell someone whose file has it.
const IGNORED: [(&str, &str); 3] = [
    ("text", "Text is left out: convert it to paths first."),
    ("image", "Pictures in the SVG are left out: trace them as PNG files."),
    ("mask", "Masks are ignored: what they hide is part of the outline."),
];

pub fn from_svg(text: &str, tolerance: f64) -> Result<Outline> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => too_large(),
        _ => Problem::file(format!("The SVG is damaged or cut short ({error}): export it again.")),
    })?;
    if document.root_element().tag_name().name() != "svg" {
        return Err(Problem::file("This is XML, but its outermost element is not <svg>."));
    }
    numbers::check_numbers(&document)?;
    // usvg forgets the fill rule and the visibility of a path with no fill, so a second reading, with
    // everything filled, supplies those. The two trees have the same nodes.
    let styled = read(&document, UNDECORATED.into())?;
    let filled = read(&document, format!("{UNDECORATED} {ALL_FILLED}"))?;

    let size =
        [styled.size().width(), styled.size().height()].map(|side| (f64::from(side) * 1e3).round() / 1e3);
    let page = Rect::new(0.0, 0.0, size[0], size[1]);
    let mut walk = Walk { bench: Workbench::new(tolerance), page, skipped_border: false };
    let mut region = walk.group(filled.root(), styled.root(), Affine::IDENTITY)?;
    let mut warnings: Vec<String> = (IGNORED.iter())
        .filter(|(tag, _)| document.descendants().any(|node| node.tag_name().name() == *tag))
        .map(|(_, warning)| warning.to_string())
        .collect();
    if document.descendants().any(is_clipped_clip) {
        warnings.push("A clip on a shape inside a clip path is ignored.".into());
    }
    if walk.skipped_border && region.is_empty() {
        region = walk.bench.rect(size)?;
    } else if walk.skipped_border {
        warnings.push("An unfilled rectangle round the whole page is left out.".into());
    }
    if region.is_empty() {
        warnings.insert(0, "The SVG has no filled or closed path that encloses an area.".into());
        return Err(Problem::shape(warnings.join(" ")));
    }

    let mut outline = region.into_outline(size)?;
    let (min, max) = outline.bounds();
    if !page.inflate(0.5, 0.5).contains_rect(Rect::new(min.x, min.y, max.x, max.y)) {
        warnings.push(format!(
            "The drawing spans ({}, {}) to ({}, {}), outside its viewBox of {} × {} px. It is kept where it is.",
            min.x, min.y, max.x, max.y, size[0], size[1]
        ));
    }
    outline.warnings = warnings;
    Ok(outline)
}

fn is_clipped_clip(node: usvg::roxmltree::Node) -> bool {
    node.parent().is_some_and(|parent| parent.tag_name().name() == "clipPath")
        && (node.has_attribute("clip-path")
            || node.attribute("style").is_some_and(|s| s.contains("clip-path")))
}

fn read(document: &Document, style_sheet: String) -> Result<Tree> {
    let options = Options {
        // Nothing that the file names is ever opened.
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        style_sheet: Some(style_sheet),
        max_depth: MAX_DEPTH,
        ..Options::default()
    };
    Tree::from_xmltree(document, &options).map_err(|error| match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => too_large(),
        _ => Problem::file(format!("The SVG cannot be read ({error}): export it again.")),
    })
}

fn too_large() -> Problem {
    Problem::limit(format!(
        "The SVG has over {MAX_NODES} elements, or nests them over {MAX_DEPTH} deep: keep only the outline."
    ))
}

struct Walk {
    bench: Workbench,
    page: Rect,
    skipped_border: bool,
}

impl Walk {
    fn group(&mut self, filled: &Group, styled: &Group, outer: Affine) -> Result<Region> {
        self.bench.spend(1 + filled.children().len())?;
        let transform = outer * affine(filled.transform());
        let mut regions = Vec::new();
        for pair in filled.children().iter().zip(styled.children()) {
            match pair {
                (Node::Group(filled), Node::Group(styled)) => {
                    regions.push(self.group(filled, styled, transform)?)
                }
                (Node::Path(path), Node::Path(styled)) if path.is_visible() => {
                    let has_fill = styled.fill().is_some();
                    let curves = transform * curves(path, has_fill);
                    if !has_fill && self.is_border(&curves) {
                        self.skipped_border = true;
                        continue;
                    }
                    let rule = match path.fill().map(usvg::Fill::rule) {
                        Some(usvg::FillRule::EvenOdd) => FillRule::EvenOdd,
                        _ => FillRule::NonZero,
                    };
                    regions.push(self.bench.fill(&curves, rule)?);
                }
                _ => {}
            }
        }
        let region = self.bench.union(regions)?;
        self.clip(region, filled.clip_path(), transform)
    }

    fn clip(&mut self, mut region: Region, mut next: Option<&ClipPath>, transform: Affine) -> Result<Region> {
        while let Some(clip) = next {
            let window = self.group(clip.root(), clip.root(), transform * affine(clip.transform()))?;
            region = self.bench.combine(region, OverlayRule::Intersect, window)?;
            next = clip.clip_path();
        }
        Ok(region)
    }

    /// Icon sets and artboards mark the page with a rectangle that has no fill.
    fn is_border(&self, curves: &BezPath) -> bool {
        let fits = self.page.inflate(0.01, 0.01).contains_rect(curves.control_box());
        fits && (curves.area().abs() / self.page.area() - 1.0).abs() < 1e-4
    }
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// The subpaths that enclose something: all of a filled path's, and the closed ones of any other.
fn curves(path: &usvg::Path, has_fill: bool) -> BezPath {
    let point = |p: usvg::tiny_skia_path::Point| Point::new(p.x.into(), p.y.into());
    let elements: Vec<_> = (path.data().segments())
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
