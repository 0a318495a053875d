//! Style sheets and their cascade. cssparser reads the syntax, and simplecss matches the selectors.
//! usvg's own reader is not enough, as it stops at custom properties and at nested brackets.

use std::ops::Range;

use cssparser::{
    AtRuleParser, CowRcStr, Delimiter, ParseError, Parser, ParserState, QualifiedRuleParser,
    StyleSheetParser, Token, parse_important,
};
use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::{Document, Node};

type Parsed<T> = Result<T, ParseError<()>>;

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
    pub skipped: Vec<(String, &'a str)>,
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

pub(super) fn without_comments(css: &str) -> String {
    replace_tokens(css, |token, _| matches!(token, Token::Comment(_)).then(String::new))
}

/// Replaces each token for which `replace` gives a text. `replace` also gets the token's source, which
/// for a function or a block runs to its closing bracket.
pub(super) fn replace_tokens(css: &str, mut replace: impl FnMut(&Token, &str) -> Option<String>) -> String {
    let mut edits = Vec::new();
    find_edits(&mut Parser::new(css), &mut replace, &mut edits);
    let (mut result, mut copied) = (String::new(), 0);
    for (range, text) in edits {
        result += &css[copied..range.start];
        result += &text;
        copied = range.end;
    }
    result + &css[copied..]
}

fn find_edits(
    input: &mut Parser,
    replace: &mut impl FnMut(&Token, &str) -> Option<String>,
    edits: &mut Vec<(Range<usize>, String)>,
) {
    let mut start = input.position();
    while let Ok(token) = input.next_including_whitespace_and_comments().cloned() {
        let earlier_edits = edits.len();
        if opens_block(&token) {
            // This fails only past the parser's limit on nesting, and the block is then left as it is.
            let _: Parsed<()> = input.parse_nested_block(|inner| {
                find_edits(inner, replace, edits);
                Ok(())
            });
        }
        if let Some(text) = replace(&token, input.slice_from(start)) {
            edits.truncate(earlier_edits);
            edits.push((start.byte_index()..input.position().byte_index(), text));
        }
        start = input.position();
    }
}

fn opens_block(token: &Token) -> bool {
    matches!(
        token,
        Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock
    )
}

/// Consumes the rest of the input, and returns it without the spaces round it.
fn remainder<'a>(input: &mut Parser<'a>) -> &'a str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

impl<'a> QualifiedRuleParser<'a> for Sheet<'a> {
    type Prelude = Vec<&'a str>;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'a>) -> Parsed<Vec<&'a str>> {
        input.parse_comma_separated(|selector| Ok(remainder(selector)))
    }

    fn parse_block(
        &mut self,
        selectors: Vec<&'a str>,
        _: &ParserState,
        input: &mut Parser<'a>,
    ) -> Parsed<()> {
        let body = remainder(input);
        for selector in selectors {
            match Selector::parse(selector) {
                Some(selector) => self.rules.push((selector, body)),
                None => self.skipped.push((selector.into(), body)),
            }
        }
        Ok(())
    }
}

impl<'a> AtRuleParser<'a> for Sheet<'a> {
    /// The rule's head, if it is of a kind that holds style rules.
    type Prelude = Option<String>;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'a>, input: &mut Parser<'a>) -> Parsed<Option<String>> {
        let head = format!("@{name} {}", remainder(input));
        Ok(["media", "supports", "layer", "container"].contains(&&*name).then_some(head))
    }

    fn parse_block(&mut self, head: Option<String>, _: &ParserState, input: &mut Parser<'a>) -> Parsed<()> {
        let body = remainder(input);
        self.skipped.extend(head.map(|head| (head, body)));
        Ok(())
    }
}

impl<'a> Sheet<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut sheet = Self { rules: Vec::new(), skipped: Vec::new() };
        // Each rule adds itself to the sheet. A faulty rule is dropped, as it is in a browser.
        StyleSheetParser::new(&mut Parser::new(text), &mut sheet).for_each(drop);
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

/// A faulty declaration is dropped, as it is in a browser.
fn declarations(body: &str) -> Vec<Declaration<'_>> {
    let (mut input, mut found) = (Parser::new(body), Vec::new());
    while !input.is_exhausted() {
        found.extend(input.parse_until_after(Delimiter::Semicolon, declaration));
    }
    found.retain(|declaration| !declaration.value.is_empty());
    found
}

fn declaration<'a>(input: &mut Parser<'a>) -> Parsed<Declaration<'a>> {
    let start = input.position();
    input.expect_ident()?;
    let name = input.slice_from(start).trim();
    input.expect_colon()?;
    let value = input.parse_until_before(Delimiter::Bang, |value| Parsed::Ok(remainder(value)))?;
    Ok(Declaration { name, value, is_important: input.try_parse(parse_important).is_ok() })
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
