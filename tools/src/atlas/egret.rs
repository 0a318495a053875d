//! Egret's sprite sheets, and the textures of its movie clips.

use super::{Atlas, each_frame, pixels};
use crate::data::Data;
use crate::picture::Frame;
use crate::problem::Result;

pub(super) fn read(file: &Data) -> Result<Atlas> {
    let entries = file.get(if file.has("mc") { "res" } else { "frames" }).entries();
    let frames = each_frame(entries.iter().map(|(name, entry)| (name.as_str(), entry)), frame)?;
    Ok(Atlas::of_one_page(file.text("file"), None, frames))
}

fn frame(name: &str, entry: &Data) -> Result<Frame> {
    let (width, height) = (entry.number("w")?, entry.number("h")?);
    let offset = [entry.number_or("offX", 0.0)?, entry.number_or("offY", 0.0)?];
    let untrimmed =
        [entry.number_or("sourceW", offset[0] + width)?, entry.number_or("sourceH", offset[1] + height)?];
    let at = pixels([entry.number("x")?, entry.number("y")?], "x, y")?;
    Ok(Frame { offset, untrimmed, ..Frame::whole(name.into(), at, pixels([width, height], "w, h")?) })
}
