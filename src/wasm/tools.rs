//! The exports of the tools' wasm file. A refusal is thrown as a plain `{ code, message }`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::tools::{self, Problem};

type Exported<T> = Result<T, JsValue>;

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        to_js(&problem).unwrap_or_else(|error| error)
    }
}

fn to_js(value: &impl Serialize) -> Exported<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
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

    #[wasm_bindgen(js_name = fromPng)]
    pub fn from_png(bytes: &[u8]) -> Exported<Self> {
        Ok(Self(tools::Picture::from_png(bytes)?))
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
pub fn read_atlas(text: &str) -> Exported<JsValue> {
    to_js(&tools::read_atlas(text)?)
}

#[wasm_bindgen(js_name = fromSvg)]
pub fn from_svg(text: &str, tolerance: f64) -> Exported<JsValue> {
    to_js(&tools::from_svg(text, tolerance)?)
}

#[wasm_bindgen(js_name = fromPsd)]
pub fn from_psd(bytes: &[u8], tolerance: f64) -> Exported<JsValue> {
    to_js(&tools::from_psd(bytes, tolerance)?)
}

#[wasm_bindgen(js_name = parsePoints)]
pub fn parse_points(text: &str) -> Exported<JsValue> {
    to_js(&tools::parse_points(text)?)
}
