//! Gives Tiled's XML the layout of its JSON, so that one reader serves both.

use usvg::roxmltree::Node;

use crate::data::{Data, parse_xml, text_of};
use crate::problem::Result;

/// A map, a tileset or a template, in either form.
pub(super) fn parse(bytes: &[u8]) -> Result<Data> {
    let text = text_of(bytes)?;
    if text.starts_with('<') { Ok(convert(parse_xml(text)?.root_element())) } else { Data::from_json(text) }
}

fn text(value: &str) -> Data {
    Data::Text(value.into())
}

fn elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}

fn attributes(node: Node) -> Vec<(String, Data)> {
    node.attributes().map(|field| (field.name().into(), text(field.value()))).collect()
}

fn convert(node: Node) -> Data {
    let mut fields = attributes(node);
    let mut lists = ["layers", "tilesets", "tiles", "objects"].map(|name| (name, Vec::new()));
    for child in elements(node) {
        let mut set = |name: &str, value| fields.push((name.into(), value));
        match (node.tag_name().name(), child.tag_name().name()) {
            ("map" | "group", kind @ ("layer" | "objectgroup" | "group" | "imagelayer")) => {
                let Data::Map(mut layer) = convert(child) else { continue };
                layer.insert(0, ("type".into(), text(if kind == "layer" { "tilelayer" } else { kind })));
                lists[0].1.push(Data::Map(layer));
            }
            ("map", "tileset") => lists[1].1.push(convert(child)),
            ("tileset", "tile") => lists[2].1.push(convert(child)),
            ("objectgroup", "object") => lists[3].1.push(convert(child)),
            (_, "properties") => set("properties", Data::List(elements(child).map(property).collect())),
            (_, name @ ("ellipse" | "point" | "capsule")) => set(name, Data::Flag(true)),
            (_, name @ ("polygon" | "polyline")) => {
                set(name, text(child.attribute("points").unwrap_or_default()))
            }
            (_, "image") => {
                fields.extend(
                    attributes(child).into_iter().map(|(name, value)| (format!("image{name}"), value)),
                );
            }
            (_, "data") => {
                let chunks: Vec<_> = (elements(child).filter(|chunk| chunk.has_tag_name("chunk")))
                    .map(|chunk| Data::Map([attributes(chunk), vec![("data".into(), cells(chunk))]].concat()))
                    .collect();
                if chunks.is_empty() {
                    set("data", cells(child))
                } else {
                    set("chunks", Data::List(chunks))
                }
                fields.extend(attributes(child));
            }
            (_, name) => set(name, convert(child)),
        }
    }
    fields.extend(
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(name, list)| (name.into(), Data::List(list))),
    );
    Data::Map(fields)
}

/// Encoded text, or an element for each cell.
fn cells(node: Node) -> Data {
    let gid = |tile: Node| tile.attribute("gid").map_or(Data::Number(0.0), text);
    let tiles: Vec<_> = elements(node).map(gid).collect();
    if tiles.is_empty() { Data::Text(inner_text(node)) } else { Data::List(tiles) }
}

fn inner_text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// A property, or an item of a list.
fn property(node: Node) -> Data {
    let value = if node.attribute("type") == Some("list") {
        Data::List(elements(node).map(property).collect())
    } else {
        value(node)
    };
    let mut fields = attributes(node);
    fields.insert(0, ("value".into(), value));
    Data::Map(fields)
}

/// The members of a class are a map from name to value, with no types.
fn members(node: Node) -> Data {
    let named = |member: Node| (member.attribute("name").unwrap_or_default().into(), value(member));
    Data::Map(elements(node).map(named).collect())
}

fn value(property: Node) -> Data {
    let given = property.attribute("value").map_or_else(|| Data::Text(inner_text(property)), text);
    match property.attribute("type") {
        Some("bool") => Data::Flag(given.is_true()),
        Some("int" | "float" | "object") => given.as_number().map_or(given, Data::Number),
        Some("class") => elements(property).next().map_or(Data::Map(Vec::new()), members),
        Some("list") => Data::List(elements(property).map(value).collect()),
        _ => given,
    }
}
