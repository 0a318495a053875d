//! TexturePacker's JSON, with frames as a hash or an array, and its dialects: Phaser's multi-atlas,
//! Aseprite's and LayaAir's.

use std::fmt;

use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Atlas, Page, mesh};
use crate::data::bad_field;
use crate::picture::Frame;
use crate::problem::{Problem, Result, detail, note};

pub(super) fn read(text: &str, is_laya: bool) -> Result<Atlas> {
    let file: File = serde_json::from_str(text).map_err(|error| {
        let key = if error.is_eof() { "jsonDamaged" } else { "notTexturePacker" };
        Problem::file(note!(key, detail = detail(error)))
    })?;
    let Meta { image, size, prefix } = file.meta.unwrap_or_default();
    let single = file.frames.map(|frames| Texture { image, size, frames });
    let mut atlas = Atlas::of(Vec::new());
    atlas.prefix = prefix.as_str().map(String::from);
    let has_laya_rules = is_laya || atlas.prefix.is_some();
    for Texture { image, size, frames } in single.into_iter().chain(file.textures) {
        // LayaAir lists its pages with commas between.
        let has_pages = is_laya || frames.0.iter().any(|(_, entry)| entry.frame.idx > 0);
        let images = match image {
            Some(list) if has_pages => list.split(',').map(|image| Some(image.to_string())).collect(),
            image => vec![image],
        };
        let size = size.map(Size::pair);
        let mut pages: Vec<_> =
            images.into_iter().map(|image| Page { image, size, frames: Vec::new() }).collect();
        for (key, mut entry) in frames.0 {
            // LayaAir prefers `filename` to the key, and takes no notice of `trimmed`.
            let name = entry.filename.take().filter(|name| has_laya_rules && !name.is_empty()).unwrap_or(key);
            if entry.trimmed == false && !has_laya_rules {
                entry.forget_trim();
            }
            let index = if pages.len() == 1 && !is_laya { 0 } else { entry.frame.idx as usize };
            let page = pages.get_mut(index).ok_or_else(|| bad_field("idx").within("inFrame", &name))?;
            page.frames.push(
                entry.frame(&name, has_laya_rules).map_err(|problem| problem.within("inFrame", &name))?,
            );
        }
        atlas.pages.extend(pages);
    }
    Ok(atlas)
}

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    meta: Option<Meta>,
    #[serde(default)]
    textures: Vec<Texture>,
}

#[derive(Default, Deserialize)]
struct Meta {
    image: Option<String>,
    size: Option<Size>,
    #[serde(default)]
    prefix: Value,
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
    /// LayaAir's page.
    #[serde(default, deserialize_with = "whole")]
    idx: u32,
}

#[derive(Deserialize)]
#[serde(expecting = "{ x, y }")]
struct Trim {
    x: f64,
    y: f64,
    w: Option<f64>,
    h: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Entry {
    filename: Option<String>,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    trimmed: Value,
    sprite_source_size: Option<Trim>,
    source_size: Option<Size>,
    #[serde(default, rename = "verticesUV")]
    vertices_uv: Value,
    #[serde(default)]
    triangles: Value,
}

impl Entry {
    /// "Crop, keep position" records an offset with `trimmed: false`, and engines then ignore it.
    fn forget_trim(&mut self) {
        if let Some(trim) = &mut self.sprite_source_size {
            (trim.x, trim.y, self.source_size) = (0.0, 0.0, None);
        }
    }

    fn frame(&self, name: &str, may_overhang: bool) -> Result<Frame> {
        let padding = self.inner_padding();
        let at = [self.frame.x, self.frame.y].map(|edge| edge.saturating_add(padding));
        let size = [self.frame.w, self.frame.h].map(|side| side - 2 * padding);
        let offset = self.sprite_source_size.as_ref().map_or([0.0; 2], |trim| [trim.x, trim.y]);
        let reach = [0, 1].map(|i| offset[i] + f64::from(size[i]));
        let untrimmed = self.source_size.map_or(reach, |size| size.pair().map(f64::from));
        // A scaled atlas rounds each number by itself, which can put the pixels one over the edge.
        if (0..2).any(|i| untrimmed[i] > 0.0 && (offset[i] < -1.0 || reach[i] > untrimmed[i] + 1.0)) {
            let ([width, height], [x, y], [across, down]) = (size, offset, untrimmed);
            return Err(Problem::file(note!("frameOverflows", width, height, x, y, across, down)));
        }
        let mesh = mesh(&flattened(&self.vertices_uv), &flattened(&self.triangles))?;
        Ok(Frame {
            name: name.into(),
            at,
            size,
            turns: self.rotated.into(),
            offset,
            untrimmed,
            mesh,
            may_overhang,
            padding,
        })
    }

    /// Aseprite counts the padding on all four sides in `frame`, and not in `spriteSourceSize`.
    fn inner_padding(&self) -> u32 {
        let Some(Trim { w: Some(width @ 0.0..), h: Some(height @ 0.0..), .. }) = self.sprite_source_size
        else {
            return 0;
        };
        let padding = (f64::from(self.frame.w) - width) / 2.0;
        let is_even = padding.fract() == 0.0 && f64::from(self.frame.h) - height == 2.0 * padding;
        if is_even { padding as u32 } else { 0 }
    }
}

/// Exporters write a mesh's numbers in groups, or in one list.
fn flattened(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(flattened).collect(),
        _ => Vec::from_iter(value.as_f64()),
    }
}

/// Read entry by entry: a map would lose the order, and one of two frames that share a name.
struct Frames(Vec<(String, Entry)>);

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
            self.0.push((name, entry));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> std::result::Result<Self, A::Error> {
        while let Some(mut entry) = list.next_element::<Entry>()? {
            let name = entry.filename.take().unwrap_or_else(|| self.0.len().to_string());
            self.0.push((name, entry));
        }
        Ok(self)
    }
}
