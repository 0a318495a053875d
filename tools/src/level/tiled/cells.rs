//! Unpacks the cells of a tile layer, in every encoding and compression.

use std::io::Read;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::super::Budget;
use crate::data::{Data, bad_field};
use crate::problem::{Problem, Result, detail, note};

/// A rectangle of cells: a whole layer, or a piece of an infinite one.
pub(super) struct Chunk {
    corner: [i64; 2],
    pub size: [i64; 2],
    gids: Vec<u32>,
}

impl Chunk {
    /// The column, row and gid of each cell that holds a tile.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let ([left, top], [columns, _]) = (self.corner, self.size);
        let filled =
            (0..).zip(self.gids.iter().copied()).filter(|&(_, gid)| super::tile::unflipped(gid) != 0);
        filled.map(move |(index, gid): (i64, u32)| ([left + index % columns, top + index / columns], gid))
    }
}

fn pieces(layer: &Data, is_infinite: bool) -> &[Data] {
    let is_blank = layer.get("data").as_text().is_some_and(|text| text.trim().is_empty());
    if layer.has("chunks") || is_infinite && is_blank {
        layer.get("chunks").items()
    } else {
        std::slice::from_ref(layer)
    }
}

/// Counts what a layer says it holds, so that too much is refused before anything is unpacked.
pub(super) fn reserve(layer: &Data, is_infinite: bool, budget: &mut Budget) -> Result<()> {
    for piece in pieces(layer, is_infinite) {
        budget.take_cells(piece.count("width")?.into(), piece.count("height")?.into())?;
    }
    Ok(())
}

pub(super) fn unpack(layer: &Data, is_infinite: bool) -> Result<Vec<Chunk>> {
    let chunk = |piece: &Data| {
        let size = [piece.count("width")?, piece.count("height")?].map(i64::from);
        let corner = [piece.number_or("x", 0.0)?, piece.number_or("y", 0.0)?].map(|at| i64::from(at as i32));
        let count = (size[0] * size[1]) as usize;
        let gids = match (piece.get("data"), layer.text("encoding")) {
            (Data::List(gids), _) => gids.iter().map(Data::as_count).collect(),
            (Data::Text(text), "base64") => Some(decode(text, layer.text("compression"), count)?),
            (Data::Text(text), "csv" | "") => {
                text.trim().split_terminator(',').map(|gid| gid.trim().parse().ok()).collect()
            }
            (Data::Text(_), _) => return Err(bad_field("encoding")),
            _ => None,
        };
        let gids: Vec<u32> = gids.ok_or_else(|| bad_field("data"))?;
        if gids.len() != count {
            let key = if gids.len() < count { "tooFewCells" } else { "tooManyCells" };
            return Err(Problem::file(note!(key, columns = size[0] as u64, rows = size[1] as u64)));
        }
        Ok(Chunk { corner, size, gids })
    };
    pieces(layer, is_infinite).iter().map(chunk).collect()
}

/// Stops one cell past `count`, however much more the data would swell to.
fn decode(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let damaged =
        |error: &dyn std::fmt::Display| Problem::file(note!("cellsDamaged", detail = detail(error)));
    let packed =
        STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|error| damaged(&error))?;
    let packed = packed.as_slice();
    let source: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        _ => return Err(bad_field("compression")),
    };
    let mut bytes = Vec::new();
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
