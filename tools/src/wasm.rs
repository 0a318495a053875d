//! The exports of the tools' wasm file. A refusal is thrown as a plain `{ code, note }`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{self as tools, Levels, Problem};

type Exported<T> = Result<T, JsValue>;

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        to_js(&problem).unwrap_or_else(|error| error)
    }
}

fn to_js(value: &impl Serialize) -> Exported<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Exported<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Pixels that stay in wasm memory, so that an atlas is decoded once for all its frames.
#[wasm_bindgen]
pub struct Picture(tools::Picture);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Exported<Self> {
        Ok(Self(tools::Picture::new(width, height, rgba)?))
    }

    pub fn decode(bytes: &[u8]) -> Exported<Self> {
        Ok(Self(tools::Picture::decode(bytes)?))
    }

    #[wasm_bindgen(js_name = fromPsd)]
    pub fn from_psd(bytes: &[u8]) -> Exported<Option<Self>> {
        Ok(tools::psd_picture(bytes)?.map(Self))
    }

    pub fn size(&self) -> Exported<JsValue> {
        to_js(&self.0.size())
    }

    #[wasm_bindgen(js_name = isOpaque)]
    pub fn is_opaque(&self) -> bool {
        self.0.is_opaque()
    }

    pub fn cells(&self, grid: JsValue) -> Exported<JsValue> {
        to_js(&self.0.cells(&from_js(grid)?)?)
    }

    pub fn frame(&self, frame: JsValue) -> Exported<Self> {
        Ok(Self(self.0.frame(&from_js(frame)?)?))
    }

    pub fn trace(&self, options: JsValue) -> Exported<JsValue> {
        to_js(&tools::trace(&self.0, &from_js(options)?)?)
    }

    #[wasm_bindgen(js_name = toPng)]
    pub fn to_png(&self) -> Exported<Vec<u8>> {
        Ok(self.0.to_png()?)
    }

    /// A PNG of the outline over this picture.
    pub fn preview(&self, outline: JsValue) -> Exported<Vec<u8>> {
        Ok(tools::preview(&from_js(outline)?, Some(&self.0))?.to_png()?)
    }
}

/// A PNG of an outline that has no picture.
#[wasm_bindgen]
pub fn preview(outline: JsValue) -> Exported<Vec<u8>> {
    Ok(tools::preview(&from_js(outline)?, None)?.to_png()?)
}

#[wasm_bindgen(js_name = readAtlas)]
pub fn read_atlas(format: JsValue, bytes: &[u8]) -> Exported<JsValue> {
    to_js(&tools::read_atlas(from_js(format)?, bytes)?)
}

#[wasm_bindgen(js_name = fromSvg)]
pub fn from_svg(text: &str, tolerance: f64, with_strokes: bool) -> Exported<JsValue> {
    to_js(&tools::from_svg(text, tolerance, with_strokes)?)
}

#[wasm_bindgen(js_name = fromPsd)]
pub fn from_psd(bytes: &[u8], tolerance: f64) -> Exported<JsValue> {
    to_js(&tools::from_psd(bytes, tolerance)?)
}

#[wasm_bindgen(js_name = parsePoints)]
pub fn parse_points(text: &str) -> Exported<JsValue> {
    to_js(&tools::parse_points(text)?)
}

#[wasm_bindgen(js_name = typedRings)]
pub fn typed_rings(text: &str) -> Exported<JsValue> {
    to_js(&tools::read_points(text)?.0)
}

#[wasm_bindgen]
extern "C" {
    /// The files beside the one being read. Its methods never throw.
    pub type Neighbours;

    #[wasm_bindgen(method, js_name = bytesOf)]
    fn bytes_of(this: &Neighbours, path: &str) -> Option<Vec<u8>>;

    /// The pictures that PhysicsEditor's bodies are named after. Its methods never throw.
    pub type BodyPictures;

    /// The width and height of a body's picture.
    #[wasm_bindgen(method, js_name = sizeOf)]
    fn size_of(this: &BodyPictures, body: &str) -> Option<Vec<f64>>;
}

#[wasm_bindgen(js_name = fromPhysicsEditor)]
pub fn from_physics_editor(bytes: &[u8], is_plist: bool, pictures: &BodyPictures) -> Exported<JsValue> {
    let size_of = |name: &str| pictures.size_of(name)?.try_into().ok();
    to_js(&tools::from_physics_editor(bytes, is_plist, &size_of)?)
}

/// Levels stay in wasm memory until they have been drawn.
#[wasm_bindgen]
pub struct LevelSet(Levels);

#[wasm_bindgen]
impl LevelSet {
    #[wasm_bindgen(js_name = fromTiled)]
    pub fn from_tiled(bytes: &[u8], neighbours: &Neighbours, options: JsValue) -> Exported<Self> {
        Ok(Self(tools::from_tiled(bytes, &|path| neighbours.bytes_of(path), &from_js(options)?)?))
    }

    #[wasm_bindgen(js_name = fromLdtk)]
    pub fn from_ldtk(bytes: &[u8], neighbours: &Neighbours, options: JsValue) -> Exported<Self> {
        Ok(Self(tools::from_ldtk(bytes, &|path| neighbours.bytes_of(path), &from_js(options)?)?))
    }

    /// All but the items.
    pub fn contents(&self) -> Exported<JsValue> {
        to_js(&self.0)
    }

    /// As JSON, which is quicker for millions of cells, and keeps any name of a property a plain key.
    pub fn items(&self, index: usize) -> String {
        serde_json::to_string(&self.0.levels[index].items).unwrap_or_default()
    }

    pub fn preview(&self, index: usize) -> Exported<Vec<u8>> {
        Ok(tools::preview_level(&self.0.levels[index])?.to_png()?)
    }
}
