//! The area that an SVG's paths fill. usvg resolves units, shapes and references.

mod css;
mod css_values;
mod numbers;
mod restyle;
mod walk;
mod workload;

use kurbo::Rect;
use usvg::roxmltree::{self, Document, ParsingOptions};
use usvg::{ImageHrefResolver, Options, Tree};

use super::outline::Outline;
use super::problem::{Note, Problem, Result, detail, note};
use super::region::{Operation, Region};
use walk::{Paint, Walk};
use workload::{MAX_DEPTH, MAX_NODES, check_workload, is_clip_child, too_large};

/// Decoration is no part of an outline, and is where a file could ask for endless work.
const UNDECORATED: &str = "* { filter: none !important; mask: none !important; \
    marker-start: none !important; marker-mid: none !important; marker-end: none !important; \
    stroke-dasharray: none !important; paint-order: normal !important } \
    pattern > * { display: none !important } clipPath > * { clip-path: none !important }";
const NO_STROKES: &str = "* { stroke: none !important }";
const ALL_FILLED: &str = "* { fill: black !important }";

/// What is left out, and the message for someone whose file has it.
const IGNORED: [(&str, &str); 3] = [("text", "svgText"), ("image", "svgPictures"), ("mask", "svgMasks")];

pub fn from_svg(text: &str, tolerance: f64, with_strokes: bool) -> Result<Outline> {
    let original = parse(text.trim_start_matches('\u{feff}').trim_start())?;
    let (text, css_warnings) = restyle::restyle(&original, with_strokes)?;
    let document = parse(&text)?;
    check_workload(&document)?;
    let styled = read(&document, NO_STROKES)?;
    let filled = read(&document, ALL_FILLED)?;

    let size =
        [styled.size().width(), styled.size().height()].map(|side| (f64::from(side) * 1e3).round() / 1e3);
    let page = Rect::new(0.0, 0.0, size[0], size[1]);
    let mut walk = Walk::new(tolerance, page);
    let mut region =
        walk.area(filled.root(), styled.root(), if with_strokes { Paint::Both } else { Paint::Fills })?;
    let mut warnings = [left_out(&document), css_warnings].concat();
    // Strokes that are too intricate to measure are worth a word too.
    if !with_strokes && strokes_add_to(&region, &filled, tolerance, page).unwrap_or(true) {
        warnings.push(note!("svgStrokes"));
    }
    if walk.skipped_border && region.is_empty() {
        region = walk.bench.rect(size)?;
    } else if walk.skipped_border {
        warnings.push(note!("svgBorder"));
    }
    if region.is_empty() {
        return Err(Problem::shape(note!("svgEmpty", hints = warnings)));
    }

    let mut outline = region.into_outline(Some(size))?;
    let (min, max) = outline.bounds();
    if !page.inflate(0.5, 0.5).contains_rect(Rect::new(min.x, min.y, max.x, max.y)) {
        let ([left, top], [right, bottom], [width, height]) = (min.to_array(), max.to_array(), size);
        warnings.push(note!("svgOutside", left, top, right, bottom, width, height));
    }
    outline.warnings = warnings;
    Ok(outline)
}

fn left_out(document: &Document) -> Vec<Note> {
    let has = |tag: &str| document.descendants().any(|node| node.has_tag_name(tag));
    let mut warnings: Vec<_> =
        IGNORED.iter().filter(|(tag, _)| has(tag)).map(|(_, key)| note!(key)).collect();
    let is_clipped = |node: roxmltree::Node| node.attribute("clip-path").is_some_and(|clip| clip != "none");
    if document.descendants().any(|node| is_clip_child(node) && is_clipped(node)) {
        warnings.push(note!("svgClipInClip"));
    }
    warnings
}

fn strokes_add_to(fills: &Region, tree: &Tree, tolerance: f64, page: Rect) -> Result<bool> {
    let mut walk = Walk::new(tolerance, page);
    let strokes = walk.area(tree.root(), tree.root(), Paint::Strokes)?;
    if strokes.is_empty() {
        return Ok(false);
    }
    Ok(walk.bench.combine(strokes, Operation::Difference, fills.clone())?.is_thicker_than(tolerance))
}

fn parse(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_large(),
        _ => Problem::file(note!("svgDamaged", detail = detail(error))),
    })
}

fn read(document: &Document, style_sheet: &str) -> Result<Tree> {
    let options = Options {
        // Nothing that the file names is ever opened.
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| None),
        },
        style_sheet: Some(format!("{UNDECORATED} {style_sheet}")),
        max_depth: MAX_DEPTH,
        ..Options::default()
    };
    Tree::from_xmltree(document, &options).map_err(|error| match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => too_large(),
        _ => Problem::file(note!("svgUnreadable", detail = detail(error))),
    })
}
