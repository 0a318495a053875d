//! The pen paths and shape layers of a Photoshop file.

mod document;
mod merged;
mod path;
mod reader;

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::outline::Outline;
use super::picture::Picture;
use super::problem::{Problem, Result, quote};
use super::region::Workbench;
use document::Document;
use merged::Merged;

#[derive(Debug, Serialize)]
pub struct PsdOutlines {
    pub outlines: Vec<(String, Outline)>,
    pub warnings: Vec<String>,
}

pub fn from_psd(bytes: &[u8], tolerance: f64) -> Result<PsdOutlines> {
    let document = Document::read(bytes)?;
    Merged::locate(&document)?;
    let mut bench = Workbench::new(tolerance);
    let (mut outlines, mut warnings) = (Vec::new(), Vec::new());
    let given: HashSet<_> = document.paths.iter().map(|path| path.name.as_str()).collect();
    let mut uses = HashMap::new();
    for path in &document.paths {
        let own_name = if path.name.is_empty() { "Path" } else { &path.name };
        let region = path::region_of(path, document.size(), &mut bench)?;
        if region.is_empty() {
            warnings.push(format!("{} encloses nothing, and is left out.", quote(own_name)));
            continue;
        }
        // Photoshop lets layers share a name.
        let count = uses.entry(own_name).or_insert(0);
        let name = loop {
            *count += 1;
            if *count == 1 {
                break own_name.to_string();
            }
            let numbered = format!("{own_name} ({count})");
            if !given.contains(numbered.as_str()) {
                warnings.push(format!(
                    "Another path is named {}: it is {}.",
                    quote(own_name),
                    quote(&numbered)
                ));
                break numbered;
            }
        };
        outlines.push((name, region.into_outline(document.size())?));
    }
    if outlines.is_empty() {
        return Err(Problem::shape(
            "The Photoshop file has no path or shape layer that encloses an area: \
             draw one with the pen, or export the art as a PNG and trace that.",
        ));
    }
    Ok(PsdOutlines { outlines, warnings })
}

/// The flattened picture, where it is in a form that is read here.
pub fn psd_picture(bytes: &[u8]) -> Result<Option<Picture>> {
    let document = Document::read(bytes)?;
    Merged::locate(&document)?.map_or(Ok(None), |merged| merged.decode(&document))
}
