//! Reads TexturePacker's JSON: frames as a hash or an array, and Phaser's multi-atlas.

use std::fmt;

use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Frame;
use crate::tools::problem::{Problem, Result};

/// One picture of an atlas.
#[derive(Debug, Serialize)]
pub struct Page {
    pub image: Option<String>,
    /// What the atlas says the picture measures.
    pub size: Option<[u32; 2]>,
    pub frames: Vec<Frame>,
}

pub fn read_atlas(text: &str) -> Result<Vec<Page>> {
    let atlas: Atlas = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let fault = if error.is_eof() { "cut short" } else { "not TexturePacker JSON" };
        Problem::file(format!("The atlas is {fault} ({error}): export it again as JSON (Hash or Array)."))
    })?;
    let Meta { image, size } = atlas.meta.unwrap_or_default();
    let single = atlas.frames.map(|frames| Texture { image, size, frames });
    let pages: Vec<_> = (single.into_iter().chain(atlas.textures))
        .map(|Texture { image, size, frames }| Page { image, size: size.map(Size::pair), frames: frames.0 })
        .collect();
    if pages.iter().all(|page| page.frames.is_empty()) {
        return Err(Problem::file("The atlas lists no frames: export it again as JSON (Hash or Array)."));
    }
    Ok(pages)
}

#[derive(Deserialize)]
struct Atlas {
    frames: Option<Frames>,
    meta: Option<Meta>,
    #[serde(default)]
    textures: Vec<Texture>,
}

#[derive(Default, Deserialize)]
struct Meta {
    image: Option<String>,
    size: Option<Size>,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    size: Option<Size>,
    frames: Frames,
}

/// Some tools write 72 as 72.0.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if f64::from(number as u32) == number {
        Ok(number as u32)
    } else {
        Err(D::Error::custom(format!("{number} is not a count of pixels")))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "{ w, h }")]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

impl Size {
    fn pair(self) -> [u32; 2] {
        [self.w, self.h]
    }
}

#[derive(Deserialize)]
#[serde(expecting = "{ x, y, w, h }")]
struct Rect {
    #[serde(deserialize_with = "whole")]
    x: u32,
    #[serde(deserialize_with = "whole")]
    y: u32,
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Entry {
    filename: Option<String>,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
}

impl Entry {
    fn named(self, name: String) -> Frame {
        let Rect { x, y, w, h } = self.frame;
        let [dx, dy] = self.sprite_source_size.map_or([0, 0], |trim| [trim.x, trim.y]);
        let untrimmed = self.source_size.map_or([dx.saturating_add(w), dy.saturating_add(h)], Size::pair);
        Frame { name, at: [x, y], size: [w, h], rotated: self.rotated, offset: [dx, dy], untrimmed }
    }
}

/// Read entry by entry: a map would lose the order, and one of two frames that share a name.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Frames(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a hash or an array of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, entry)) = map.next_entry::<String, Entry>()? {
            self.0.push(entry.named(name));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> std::result::Result<Self, A::Error> {
        while let Some(mut entry) = list.next_element::<Entry>()? {
            let name = entry.filename.take().unwrap_or_else(|| self.0.len().to_string());
            self.0.push(entry.named(name));
        }
        Ok(self)
    }
}
