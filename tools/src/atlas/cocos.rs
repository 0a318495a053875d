//! Cocos property lists. A frame's keys tell its format, since the number in the file may be wrong.

use super::{Atlas, each_frame, mesh, pixels, stated_size};
use crate::data::{Data, bad_field};
use crate::picture::Frame;
use crate::problem::{Problem, Result, note};

/// Each alias is a copy of its frame, mesh and all.
const MAX_ALIAS_COST: usize = 1_000_000;

pub(super) fn read(file: &Data) -> Result<Atlas> {
    let entries = file.get("frames").entries();
    let mut frames = each_frame(entries.iter().map(|(name, entry)| (name.as_str(), entry)), frame)?;
    let mut cost = 0;
    for (index, (name, entry)) in entries.iter().enumerate() {
        for alias in
            entry.get("aliases").items().iter().filter_map(Data::as_text).filter(|alias| alias != name)
        {
            cost += 1 + frames[index].mesh.len();
            if cost > MAX_ALIAS_COST {
                return Err(Problem::limit(note!("tooMuchData")));
            }
            frames.push(Frame { name: alias.into(), ..frames[index].clone() });
        }
    }
    let metadata = file.get("metadata");
    let mut images = ["textureFileName", "realTextureFileName"].into_iter().map(|key| metadata.text(key));
    let size = metadata.numbers("size").and_then(|size| pixels(size, "size")).ok();
    let image = images.find(|image| !image.is_empty()).unwrap_or_default();
    Ok(Atlas::of_one_page(image, size.or_else(|| stated_size(file.get("texture"))), frames))
}

fn frame(name: &str, entry: &Data) -> Result<Frame> {
    let ([x, y, width, height], shift, untrimmed) = if entry.has("textureRect") {
        let [x, y, width, height] = entry.numbers("textureRect")?;
        let [width, height] =
            if entry.has("spriteSize") { entry.numbers("spriteSize")? } else { [width, height] };
        ([x, y, width, height], entry.numbers("spriteOffset")?, entry.numbers("spriteSourceSize")?)
    } else if entry.has("frame") {
        (entry.numbers("frame")?, entry.numbers("offset")?, entry.numbers("sourceSize")?)
    } else {
        let (width, height) = (entry.number("width")?, entry.number("height")?);
        let shift = [entry.number_or("offsetX", 0.0)?, entry.number_or("offsetY", 0.0)?];
        // Early tools wrote these with a minus sign, which the engine drops.
        let untrimmed =
            [entry.number_or("originalWidth", width)?, entry.number_or("originalHeight", height)?];
        ([entry.number("x")?, entry.number("y")?, width, height], shift, untrimmed.map(f64::abs))
    };
    let list = |key| {
        if entry.has(key) { entry.get(key).as_numbers().ok_or_else(|| bad_field(key)) } else { Ok(vec![]) }
    };
    Ok(Frame {
        name: name.into(),
        at: pixels([x, y], "frame")?,
        size: pixels([width, height], "frame")?,
        turns: (entry.get("rotated").is_true() || entry.get("textureRotated").is_true()).into(),
        // The shift is from centre to centre, with y up.
        offset: [(untrimmed[0] - width) / 2.0 + shift[0], (untrimmed[1] - height) / 2.0 - shift[1]],
        untrimmed,
        mesh: mesh(&list("verticesUV")?, &list("triangles")?)?,
        may_overhang: false,
        padding: 0,
    })
}
