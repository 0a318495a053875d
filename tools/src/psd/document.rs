//! Walks the sections of a PSD or PSB file and picks out its paths.

use super::reader::{Reader, damaged};
use crate::picture::check_size;
use crate::problem::{Problem, Result, note};

const WORK_PATH: u64 = 1025;
const SAVED_PATHS: std::ops::RangeInclusive<u64> = 2000..=2997;

/// In a PSB, the blocks whose length takes 8 bytes.
const WIDE_BLOCKS: [&[u8]; 21] = [
    b"Alph", b"FELS", b"FEid", b"FMsk", b"FXid", b"LMsk", b"Layr", b"Lr16", b"Lr32", b"Mt16", b"Mt32",
    b"Mtrn", b"PxSD", b"artd", b"cinf", b"extd", b"extn", b"lnk2", b"lnk3", b"lnkE", b"pths",
];

pub(super) struct NamedPath<'a> {
    pub name: String,
    pub records: &'a [u8],
    /// The path marks what is hidden.
    pub inverted: bool,
}

pub(super) struct Document<'a> {
    pub width: u32,
    pub height: u32,
    pub channels: u64,
    pub depth: u64,
    pub color_mode: u64,
    pub is_large: bool,
    /// The first channel after the colours is the merged picture's alpha.
    pub has_transparency: bool,
    pub paths: Vec<NamedPath<'a>>,
    pub merged: Reader<'a>,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"8BPS") {
            return Err(Problem::file(note!("notPsd")));
        }
        let mut file = Reader(&bytes[4..]);
        let version = file.number(2)?;
        file.take(6)?;
        let (channels, height, width) = (file.number(2)?, file.number(4)? as u32, file.number(4)? as u32);
        let (depth, color_mode) = (file.number(2)?, file.number(2)?);
        check_size(width, height)?;
        let is_sound = matches!((version, channels, depth), (1 | 2, 1..=56, 1 | 8 | 16 | 32));
        if !is_sound || width == 0 || height == 0 {
            return Err(damaged("psdHeader"));
        }
        let is_large = version == 2;
        let _palette = file.section(4)?;
        let resources = file.section(4)?;
        let layers = file.section(if is_large { 8 } else { 4 })?;
        let mut document = Self {
            width,
            height,
            channels,
            depth,
            color_mode,
            is_large,
            has_transparency: false,
            paths: Vec::new(),
            merged: file,
        };
        let saved = document.read_resources(resources)?;
        if !layers.0.is_empty() {
            document.read_layer_section(layers, &saved)?;
        }
        Ok(document)
    }

    pub fn size(&self) -> [f64; 2] {
        [self.width.into(), self.height.into()]
    }

    fn length_width(&self) -> u64 {
        if self.is_large { 8 } else { 4 }
    }

    /// Returns where the saved paths are in `paths`.
    fn read_resources(&mut self, mut resources: Reader<'a>) -> Result<Vec<usize>> {
        let mut saved = Vec::new();
        while !resources.0.is_empty() {
            let (signature, id, name) = (resources.take(4)?, resources.number(2)?, resources.legacy_name(2)?);
            if !signature.iter().all(u8::is_ascii_alphanumeric) {
                return Err(damaged("psdResource"));
            }
            let records = resources.section(4)?.0;
            resources.align(records.len(), 2);
            if signature == b"8BIM" && id == WORK_PATH {
                self.paths.push(NamedPath { name: "Work Path".into(), records, inverted: false });
            } else if signature == b"8BIM" && SAVED_PATHS.contains(&id) {
                saved.push(self.paths.len());
                self.paths.push(NamedPath { name, records, inverted: false });
            }
        }
        Ok(saved)
    }

    fn read_layer_section(&mut self, mut section: Reader<'a>, saved: &[usize]) -> Result<()> {
        let layers = section.section(self.length_width())?;
        self.read_layers(layers)?;
        if section.0.len() >= 4 {
            let _global_mask = section.section(4)?;
        }
        while let Some((key, block)) = self.next_block(&mut section)? {
            match key {
                // Deeper documents keep their layers here.
                b"Layr" | b"Lr16" | b"Lr32" => self.read_layers(block)?,
                b"pths" => {
                    for (&path, name) in saved.iter().zip(unicode_path_names(block)?) {
                        self.paths[path].name = name;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_layers(&mut self, mut layers: Reader<'a>) -> Result<()> {
        if layers.0.is_empty() {
            return Ok(());
        }
        let count = layers.number(2)? as i16;
        self.has_transparency |= count < 0;
        for _ in 0..count.unsigned_abs() {
            let _bounds = layers.take(16)?;
            let channels = layers.number(2)?;
            layers.take(channels * (2 + self.length_width()))?;
            if !layers.take(12)?.starts_with(b"8BIM") {
                return Err(damaged("psdLayer"));
            }
            let mut extra = layers.section(4)?;
            let (_mask, _blending_ranges) = (extra.section(4)?, extra.section(4)?);
            let mut name = extra.legacy_name(4)?;
            let mut vector_mask = None;
            while let Some((key, mut block)) = self.next_block(&mut extra)? {
                match key {
                    b"luni" => name = block.unicode_name()?,
                    b"vmsk" | b"vsms" => vector_mask = Some(block),
                    _ => {}
                }
            }
            if let Some(mut mask) = vector_mask {
                let (_version, flags) = (mask.number(4)?, mask.number(4)?);
                self.paths.push(NamedPath { name, records: mask.0, inverted: flags & 1 != 0 });
            }
        }
        Ok(())
    }

    fn next_block(&self, blocks: &mut Reader<'a>) -> Result<Option<(&'a [u8], Reader<'a>)>> {
        // Writers disagree on how blocks are padded, but all pad with zeros.
        blocks.take(blocks.0.iter().take_while(|&&byte| byte == 0).count() as u64)?;
        if blocks.0.len() < 4 {
            return Ok(None);
        }
        let (signature, key) = (blocks.take(4)?, blocks.take(4)?);
        if !matches!(signature, b"8BIM" | b"8B64") {
            return Err(damaged("psdLayer"));
        }
        let is_wide = self.is_large && (signature == b"8B64" || WIDE_BLOCKS.contains(&key));
        Ok(Some((key, blocks.section(if is_wide { 8 } else { 4 })?)))
    }
}

/// The block is a descriptor that lists the saved paths in order. Only this one key is needed from it.
fn unicode_path_names(mut block: Reader) -> Result<Vec<String>> {
    const KEY: &[u8] = b"pathUnicodeNameTEXT";
    let mut names = Vec::new();
    while let Some(start) = block.0.windows(KEY.len()).position(|window| window == KEY) {
        block.take((start + KEY.len()) as u64)?;
        names.push(block.unicode_name()?);
    }
    Ok(names)
}
