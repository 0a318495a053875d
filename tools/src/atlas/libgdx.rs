//! The text atlas of libGDX and Spine, old and new: a name on a line, then its `key: values` lines.
//! The first name after a blank line is a page's picture, and the others are its regions.

use super::{Atlas, Page, pixels};
use crate::data::{Data, bad_field};
use crate::picture::Frame;
use crate::problem::{Note, Result, note};

/// Bounds the search for regions that overlap.
const MAX_COMPARED: usize = 5000;

pub(super) fn read(text: &str) -> Result<Atlas> {
    let mut pages: Vec<Page> = Vec::new();
    let mut lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).peekable();
    let mut starts_page = true;
    while let Some(name) = lines.next() {
        // Fields before the first page are a header.
        if name.is_empty() || pages.is_empty() && name.contains(':') {
            starts_page = true;
            continue;
        }
        let fields = std::iter::from_fn(|| lines.next_if(|line| line.contains(':'))?.split_once(':'));
        let fields = Data::Map(
            fields.map(|(key, value)| (key.trim().into(), Data::Text(value.trim().into()))).collect(),
        );
        match pages.last_mut().filter(|_| !starts_page) {
            Some(page) => {
                page.frames.push(frame(name, &fields).map_err(|fault| fault.within("inFrame", name))?)
            }
            None => {
                let size = fields.numbers("size").and_then(|size| pixels(size, "size")).ok();
                let size = size.filter(|&size| size != [0, 0]);
                pages.push(Page { image: Some(name.into()), size, frames: Vec::new() });
            }
        }
        starts_page = false;
    }
    let warnings = pages.iter().find_map(overlap).into_iter().collect();
    Ok(Atlas { warnings, ..Atlas::of(pages) })
}

fn frame(name: &str, fields: &Data) -> Result<Frame> {
    let joined = |first, second| {
        let ([a, b], [c, d]) = (fields.numbers(first)?, fields.numbers(second)?);
        Ok([a, b, c, d])
    };
    let [x, y, width, height] =
        if fields.has("xy") { joined("xy", "size")? } else { fields.numbers("bounds")? };
    let [left, bottom, across, down] = match (fields.has("offsets"), fields.has("orig")) {
        (true, _) => fields.numbers("offsets")?,
        (_, true) => joined("offset", "orig")?,
        _ => [0.0; 4],
    };
    let untrimmed = if [across, down] == [0.0; 2] { [width, height] } else { [across, down] };
    Ok(Frame {
        // The packer took the index from the end of the picture's name.
        name: fields.get("index").as_count().map_or_else(|| name.into(), |index| format!("{name}_{index}")),
        at: pixels([x, y], "bounds")?,
        size: pixels([width, height], "bounds")?,
        // These turns are anticlockwise.
        turns: match fields.text("rotate") {
            "" | "false" | "0" => 0,
            "true" | "90" => 3,
            "180" => 2,
            "270" => 1,
            _ => return Err(bad_field("rotate")),
        },
        offset: [left, untrimmed[1] - height - bottom],
        untrimmed,
        mesh: Vec::new(),
        may_overhang: false,
        padding: 0,
    })
}

/// Spine can pack by polygons, which it keeps in the skeleton and not here.
fn overlap(page: &Page) -> Option<Note> {
    let frames = &page.frames[..page.frames.len().min(MAX_COMPARED)];
    let starts_within =
        |a: &Frame, b: &Frame| (0..2).all(|i| a.at[i] < b.at[i].saturating_add(b.extent()[i]));
    frames.iter().enumerate().find_map(|(index, a)| {
        let is_alias = |b: &Frame| (a.at, a.extent()) == (b.at, b.extent());
        let b =
            frames[..index].iter().find(|b| starts_within(a, b) && starts_within(b, a) && !is_alias(b))?;
        Some(note!("framesOverlap", name = a.name.as_str(), other = b.name.as_str()))
    })
}
