//! Where each engine's atlas keeps its frames.

mod cocos;
mod egret;
mod libgdx;
mod starling;
mod texture_packer;

use serde::{Deserialize, Serialize};

use super::data::{Data, bad_field, text_of};
use super::picture::{Frame, Triangle};
use super::problem::{Note, Problem, Result, note};

/// As tools/js/formats.ts names them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AtlasFormat {
    TexturePacker,
    Laya,
    Cocos,
    Libgdx,
    Starling,
    DragonBones,
    Egret,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Atlas {
    pub pages: Vec<Page>,
    /// What LayaAir puts before each frame's name.
    pub prefix: Option<String>,
    pub warnings: Vec<Note>,
}

/// One picture of an atlas.
#[derive(Debug, Serialize)]
pub struct Page {
    pub image: Option<String>,
    /// What the atlas says the picture measures.
    pub size: Option<[u32; 2]>,
    pub frames: Vec<Frame>,
}

pub fn read_atlas(format: AtlasFormat, bytes: &[u8]) -> Result<Atlas> {
    let atlas = match format {
        AtlasFormat::TexturePacker => texture_packer::read(text_of(bytes)?, false)?,
        AtlasFormat::Laya => texture_packer::read(text_of(bytes)?, true)?,
        AtlasFormat::Cocos => cocos::read(&Data::from_plist(bytes)?)?,
        AtlasFormat::Libgdx => libgdx::read(text_of(bytes)?)?,
        AtlasFormat::Starling => starling::read_xml(text_of(bytes)?)?,
        AtlasFormat::DragonBones => starling::read(&Data::from_json(text_of(bytes)?)?)?,
        AtlasFormat::Egret => egret::read(&Data::from_json(text_of(bytes)?)?)?,
    };
    if atlas.pages.iter().all(|page| page.frames.is_empty()) {
        return Err(Problem::file(note!("noFrames")));
    }
    Ok(atlas)
}

impl Atlas {
    fn of(pages: Vec<Page>) -> Self {
        Self { pages, prefix: None, warnings: Vec::new() }
    }

    fn of_one_page(image: &str, size: Option<[u32; 2]>, frames: Vec<Frame>) -> Self {
        Self::of(vec![Page { image: (!image.is_empty()).then(|| image.into()), size, frames }])
    }
}

/// Reads each named entry, and names the one that is at fault.
fn each_frame<'a>(
    entries: impl IntoIterator<Item = (&'a str, &'a Data)>,
    read: impl Fn(&str, &Data) -> Result<Frame>,
) -> Result<Vec<Frame>> {
    let frame = |(name, entry)| read(name, entry).map_err(|problem: Problem| problem.within("inFrame", name));
    entries.into_iter().map(frame).collect()
}

fn stated_size(data: &Data) -> Option<[u32; 2]> {
    Some([data.get("width").as_count()?, data.get("height").as_count()?])
}

fn pixels<const N: usize>(numbers: [f64; N], field: &str) -> Result<[u32; N]> {
    let is_sound = numbers.iter().all(|number| (0.0..=f64::from(u32::MAX)).contains(number));
    if is_sound { Ok(numbers.map(|number| number.round() as u32)) } else { Err(bad_field(field)) }
}

/// From the flat lists of a polygon-packed frame.
fn mesh(vertices: &[f64], indices: &[f64]) -> Result<Vec<Triangle>> {
    if vertices.is_empty() {
        return Ok(Vec::new());
    }
    let vertex = |index: f64| vertices.as_chunks().0.get(index as usize).filter(|_| index >= 0.0).copied();
    let triangle = |&[a, b, c]: &[f64; 3]| Some([vertex(a)?, vertex(b)?, vertex(c)?]);
    let (triangles, rest) = indices.as_chunks();
    let mesh: Option<_> = triangles.iter().map(triangle).collect();
    mesh.filter(|_| rest.is_empty()).ok_or_else(|| bad_field("triangles"))
}
