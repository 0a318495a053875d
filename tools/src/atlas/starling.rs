//! Starling's XML, and DragonBones' JSON, which has the same fields.

use usvg::roxmltree::Node;

use super::{Atlas, each_frame, pixels, stated_size};
use crate::data::{Data, parse_xml};
use crate::picture::Frame;
use crate::problem::Result;

pub(super) fn read_xml(text: &str) -> Result<Atlas> {
    let attributes = |node: Node| -> Vec<_> {
        node.attributes().map(|field| (field.name().into(), Data::Text(field.value().into()))).collect()
    };
    let document = parse_xml(text)?;
    let root = document.root_element();
    let textures = root.children().filter(|node| node.has_tag_name("SubTexture"));
    let mut file = attributes(root);
    file.push(("SubTexture".into(), Data::List(textures.map(|node| Data::Map(attributes(node))).collect())));
    read(&Data::Map(file))
}

pub(super) fn read(file: &Data) -> Result<Atlas> {
    let frames =
        each_frame(file.get("SubTexture").items().iter().map(|entry| (entry.text("name"), entry)), frame)?;
    Ok(Atlas::of_one_page(file.text("imagePath"), stated_size(file), frames))
}

fn frame(name: &str, entry: &Data) -> Result<Frame> {
    let at = pixels([entry.number("x")?, entry.number("y")?], "x, y")?;
    let is_turned = entry.get("rotated").is_true();
    // These measure the rectangle in the sheet, after the turn.
    let mut size = pixels([entry.number("width")?, entry.number("height")?], "width, height")?;
    if is_turned {
        size.reverse();
    }
    let mut frame = Frame { turns: is_turned.into(), ..Frame::whole(name.into(), at, size) };
    let untrimmed = [entry.number_or("frameWidth", 0.0)?, entry.number_or("frameHeight", 0.0)?];
    if untrimmed.iter().all(|&side| side > 0.0) {
        frame.untrimmed = untrimmed;
        frame.offset = [0.0 - entry.number_or("frameX", 0.0)?, 0.0 - entry.number_or("frameY", 0.0)?];
    }
    Ok(frame)
}
