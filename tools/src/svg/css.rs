//! Style sheets and their cascade. usvg's own reader stops at custom properties and at nested brackets.

use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::{Document, Node};

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    is_important: bool,
}

pub(super) struct Sheet<'a> {
    /// In rising order of precedence.
    rules: Vec<(Selector<'a>, &'a str)>,
    /// The head and body of each rule that may hold in a browser, and is not applied here.
    pub skipped: Vec<(&'a str, &'a str)>,
}

/// All of a document's `<style>` elements.
pub(super) fn style_text(document: &Document) -> String {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let texts = styles.filter(|node| node.attribute("type").is_none_or(is_css)).map(|node| {
        without_comments(
            &node.children().filter(Node::is_text).filter_map(|child| child.text()).collect::<String>(),
        )
    });
    // The selector parser lacks :root. This has its weight too.
    texts.collect::<Vec<_>>().join("\n").replace("svg:root", ":root").replace(":root", "svg:first-child")
}

pub(super) fn without_comments(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, comment)) = text.split_once("/*") {
        kept += before;
        text = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + text
}

impl<'a> Sheet<'a> {
    pub fn parse(mut text: &'a str) -> Self {
        let mut sheet = Self { rules: Vec::new(), skipped: Vec::new() };
        while let Some(end) = find_outside(text, b"{;") {
            let (head, rest) = (text[..end].trim(), &text[end + 1..]);
            if text.as_bytes()[end] == b';' {
                text = rest;
                continue;
            }
            let end = find_outside(rest, b"}").unwrap_or(rest.len());
            let body = &rest[..end];
            text = rest.get(end + 1..).unwrap_or_default();
            if head.starts_with('@') {
                let holds_rules =
                    ["@media", "@supports", "@layer", "@container"].iter().any(|at| head.starts_with(at));
                sheet.skipped.extend(holds_rules.then_some((head, body)));
                continue;
            }
            for selector in split_outside(head, b",") {
                match Selector::parse(selector) {
                    Some(selector) => sheet.rules.push((selector, body)),
                    None => sheet.skipped.push((selector, body)),
                }
            }
        }
        sheet.rules.sort_by_key(|(selector, _)| selector.specificity());
        sheet
    }

    /// The winning declaration of each property of an element, whose `style` attribute is `inline`.
    pub fn cascade(&self, node: Node, inline: &'a str) -> Vec<Declaration<'a>> {
        let matching = self.rules.iter().filter(|(selector, _)| selector.matches(&Element(node)));
        let mut all: Vec<_> =
            matching.map(|&(_, body)| body).chain([inline]).flat_map(declarations).collect();
        all.sort_by_key(|declaration| (declaration.name, declaration.is_important));
        all.chunk_by(|a, b| a.name == b.name).map(|rivals| rivals[rivals.len() - 1]).collect()
    }
}

fn declarations(body: &str) -> impl Iterator<Item = Declaration<'_>> {
    split_outside(body, b";").filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let important = value.rsplit_once('!').filter(|(_, word)| word.trim() == "important");
        let value = important.map_or(value, |(value, _)| value).trim();
        (!value.is_empty()).then(|| Declaration {
            name: name.trim(),
            value,
            is_important: important.is_some(),
        })
    })
}

/// The first of `marks` that is in no quotes and no brackets.
pub(super) fn find_outside(text: &str, marks: &[u8]) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    text.bytes().position(|byte| {
        match (byte, quote) {
            (_, Some(end)) => quote = (byte != end).then_some(end),
            _ if depth == 0 && marks.contains(&byte) => return true,
            (b'"' | b'\'', _) => quote = Some(byte),
            (b'(' | b'[' | b'{', _) => depth += 1,
            (b')' | b']' | b'}', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}

fn split_outside<'a>(text: &'a str, marks: &[u8]) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside(text, marks);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    })
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
