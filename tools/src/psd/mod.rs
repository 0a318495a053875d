//! The pen paths and shape layers of a Photoshop file.

mod document;
mod merged;
mod path;
mod reader;

use std::collections::{HashMap, HashSet};

use super::outline::NamedOutlines;
use super::picture::Picture;
use super::problem::{Problem, Result, note};
use super::region::Workbench;
use document::Document;
use merged::Merged;

pub fn from_psd(bytes: &[u8], tolerance: f64) -> Result<NamedOutlines> {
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
            warnings.push(note!("enclosesNothing", name = own_name));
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
                warnings.push(note!("pathRenamed", name = own_name, other = numbered.as_str()));
                break numbered;
            }
        };
        outlines.push((name, region.into_outline(Some(document.size()))?));
    }
    if outlines.is_empty() {
        return Err(Problem::shape(note!("psdNoPaths")));
    }
    Ok(NamedOutlines { outlines, warnings })
}

/// The flattened picture, where it is in a form that is read here.
pub fn psd_picture(bytes: &[u8]) -> Result<Option<Picture>> {
    let document = Document::read(bytes)?;
    Merged::locate(&document)?.map_or(Ok(None), |merged| merged.decode(&document))
}
