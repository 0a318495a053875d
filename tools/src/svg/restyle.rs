//! Writes an SVG again with its CSS turned into attributes, which is the form that usvg reads in full.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use svgtypes::{Transform, ViewBox};
use usvg::roxmltree::{Document, Node};

use super::css::{Sheet, style_text, without_comments};
use super::css_values::{self, Variables, is_unsupported_length, pixels, substitute, without_rems};
use super::numbers::{check_attribute, is_readable};
use super::workload::{MAX_DEPTH, too_large};
use crate::problem::{Note, Problem, Result, excerpt, note};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const DEFAULT_FONT_SIZE: f64 = 16.0;
const MAX_WARNINGS: usize = 5;
const MAX_OUTPUT: usize = 512 << 20;

/// The properties that say where an element is, and how much of it there is.
const SHAPING: [&str; 25] = [
    "clip-path",
    "clip-rule",
    "cx",
    "cy",
    "d",
    "display",
    "fill-rule",
    "font-size",
    "height",
    "offset-path",
    "overflow",
    "r",
    "rotate",
    "rx",
    "ry",
    "scale",
    "stroke-width",
    "transform",
    "transform-box",
    "transform-origin",
    "translate",
    "visibility",
    "width",
    "x",
    "y",
];
const PAINTING: [&str; 10] = [
    "color",
    "fill",
    "fill-opacity",
    "opacity",
    "stroke",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-opacity",
    "vector-effect",
];

fn is_shaping(property: &str) -> bool {
    SHAPING.contains(&property)
}

/// The new text, and a warning for each thing that could not be applied.
pub(super) fn restyle(document: &Document, with_strokes: bool) -> Result<(String, Vec<Note>)> {
    let root = document.root_element();
    if root.tag_name().name() != "svg" || !is_svg(root) {
        return Err(Problem::file(note!("notSvg")));
    }
    let text = style_text(document);
    let sheet = Sheet::parse(&text);
    let side = |name| pixels(root.attribute(name)?, None);
    let view =
        root.attribute("viewBox").and_then(|view| view.parse().ok()).map(|view: ViewBox| [view.w, view.h]);
    let mut writer = Writer {
        sheet: &sheet,
        view: view.or_else(|| Some([side("width")?, side("height")?])),
        with_strokes,
        root_font_size: DEFAULT_FONT_SIZE,
        set_by_use: HashSet::new(),
        shaping_variables: Vec::new(),
        text: String::new(),
        warnings: Vec::new(),
    };
    for (head, body) in &sheet.skipped {
        if body
            .split(['{', ';'])
            .any(|line| line.split_once(':').is_some_and(|(name, _)| is_shaping(name.trim())))
        {
            writer.warn(head);
        }
    }
    writer.element(root, &Variables::new(), 0)?;
    // The copy that a <use> makes would see its variables, which the original here does not.
    for value in std::mem::take(&mut writer.shaping_variables) {
        if value.split(['(', ',', ')']).any(|word| writer.set_by_use.contains(word.trim())) {
            writer.warn(&value);
        }
    }
    Ok((writer.text, writer.warnings))
}

/// Editors keep elements of their own, in other namespaces.
fn is_svg(node: Node) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|namespace| namespace == SVG)
}

type Attributes<'a> = BTreeMap<&'a str, String>;

struct Writer<'a> {
    sheet: &'a Sheet<'a>,
    view: Option<[f64; 2]>,
    with_strokes: bool,
    root_font_size: f64,
    set_by_use: HashSet<String>,
    /// The values of shaping properties that have variables in them.
    shaping_variables: Vec<String>,
    text: String,
    warnings: Vec<Note>,
}

impl Writer<'_> {
    fn warn(&mut self, css: &str) {
        let warning = note!("cssIgnored", css = excerpt(css, 60));
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn element(&mut self, node: Node, inherited: &Variables, depth: u32) -> Result<()> {
        if depth > MAX_DEPTH || self.text.len() > MAX_OUTPUT {
            return Err(too_large());
        }
        let tag = node.tag_name().name();
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let declarations = self.sheet.cascade(node, &inline);
        let mut variables = Cow::Borrowed(inherited);
        for variable in declarations.iter().filter(|declaration| declaration.name.starts_with("--")) {
            variables.to_mut().insert(variable.name.into(), variable.value.into());
            self.set_by_use.extend((tag == "use").then(|| variable.name.into()));
        }
        if depth == 0 {
            let styled = declarations.iter().find(|declaration| declaration.name == "font-size");
            let size = styled.map(|declaration| declaration.value).or(node.attribute("font-size"));
            let size = size.and_then(|size| self.resolve("font-size", size, &variables));
            self.root_font_size =
                size.and_then(|size| pixels(&size, Some(DEFAULT_FONT_SIZE))).unwrap_or(DEFAULT_FONT_SIZE);
        }

        let mut attributes = self.own_attributes(node, &variables)?;
        let mut style = Attributes::new();
        for declaration in &declarations {
            style.extend(
                self.resolve(declaration.name, declaration.value, &variables)
                    .map(|value| (declaration.name, value)),
            );
        }
        self.apply(node, style, &mut attributes)?;
        if depth == 0 {
            attributes.insert("xmlns", SVG.into());
        }

        self.text += &format!("<{tag}");
        for (name, value) in attributes {
            let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
            self.text += &format!(" {name}=\"{value}\"");
        }
        self.text += ">";
        for child in node.children().filter(|&child| is_svg(child) && !child.has_tag_name("style")) {
            self.element(child, &variables, depth + 1)?;
        }
        self.text += &format!("</{tag}>");
        Ok(())
    }

    fn own_attributes<'a>(&mut self, node: Node<'_, 'a>, variables: &Variables) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::new();
        attributes.extend(node.attribute((XLINK, "href")).map(|link| ("href", link.into())));
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let name = attribute.name();
            if let Some(value) = self.resolve(name, attribute.value(), variables).filter(|_| name != "style")
            {
                check_attribute(node, name, &value)?;
                attributes.insert(name, value);
            }
        }
        Ok(attributes)
    }

    /// With its variables and rems replaced. `None` for a value that has to be left out.
    fn resolve(&mut self, name: &str, value: &str, variables: &Variables) -> Option<String> {
        if !is_shaping(name) {
            // A colour that the page round the SVG would supply is still a colour.
            return substitute(value, variables).or_else(|| Some(value.into()));
        }
        if value.contains("var(") {
            self.shaping_variables.push(value.into());
        }
        let resolved = substitute(value, variables).filter(|value| !is_unsupported_length(value.trim()));
        if resolved.is_none() {
            self.warn(&format!("{name}: {value}"));
        }
        resolved.map(
            |value| if value.contains("rem") { without_rems(&value, self.root_font_size) } else { value },
        )
    }

    fn apply<'a>(
        &mut self,
        node: Node,
        style: Attributes<'a>,
        attributes: &mut Attributes<'a>,
    ) -> Result<()> {
        let tag = node.tag_name().name();
        let is_boxed =
            style.get("transform-box").or(attributes.get("transform-box")).is_some_and(|to| to != "view-box");
        let view = self.view.filter(|_| !is_boxed);
        // These three come before `transform`, in this order.
        let mut moves = [const { String::new() }; 3];
        for (name, value) in style {
            let converted = match (name, tag) {
                ("transform", _) if value == "none" || value.parse::<Transform>().is_ok() => {
                    Some(value.clone())
                }
                ("transform", _) => css_values::transform(&value, view),
                ("translate" | "rotate" | "scale" | "offset-path", _) if value == "none" => continue,
                ("translate" | "rotate" | "scale", _) => {
                    css_values::transform(&format!("{name}({value})"), view)
                }
                ("d", "path") if value == "none" => Some(String::new()),
                ("d", "path") => {
                    value.strip_prefix("path(").map(|path| path.trim_matches([' ', '"', '\'', ')']).into())
                }
                ("x" | "y" | "width" | "height" | "rx" | "ry", "rect")
                | ("cx" | "cy" | "r", "circle")
                | ("cx" | "cy" | "rx" | "ry", "ellipse") => Some(value.clone()),
                ("x" | "y" | "width" | "height" | "cx" | "cy" | "r" | "rx" | "ry" | "d", _) => continue,
                ("offset-path", _) => None,
                _ if is_shaping(name) || PAINTING.contains(&name) => Some(value.clone()),
                // usvg takes these from a style alone.
                ("font" | "isolation" | "mix-blend-mode", _) => {
                    *attributes.entry("style").or_default() += &format!("{name}:{value};");
                    continue;
                }
                _ => continue,
            };
            let Some(converted) = converted.filter(|converted| is_readable(tag, name, converted)) else {
                self.warn(&format!("{name}: {value}"));
                continue;
            };
            check_attribute(node, name, &converted)?;
            match ["translate", "rotate", "scale"].iter().position(|&other| other == name) {
                Some(order) => moves[order] = converted,
                None => drop(attributes.insert(name, converted)),
            }
        }
        attributes.retain(|&name, value| name != "transform" || value != "none");
        if moves.iter().any(|step| !step.is_empty()) {
            attributes.entry("transform").or_default().insert_str(0, &moves.concat());
        }
        self.warn_of_unread(attributes, is_boxed);
        Ok(())
    }

    /// What usvg takes and then does nothing with.
    fn warn_of_unread(&mut self, attributes: &Attributes, is_boxed: bool) {
        for (&name, value) in attributes {
            let is_unread = match name {
                "transform-box" => is_boxed && attributes.contains_key("transform"),
                "clip-path" => {
                    !value.trim().starts_with("url(") && !matches!(value.trim(), "" | "none" | "inherit")
                }
                "vector-effect" => self.with_strokes && value != "none",
                _ => false,
            };
            if is_unread {
                self.warn(&format!("{name}: {value}"));
            }
        }
    }
}
